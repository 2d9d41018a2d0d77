"""How claims are held against a proof, whatever the kind, and how the envelope is read."""

import re

import pytest

from ptfcheck.core.errors import InputError, InternalError
from ptfcheck.core.figure import Figure, exactly
from ptfcheck.kernel import certificate, kinds
from ptfcheck.kernel.certificate import Certificate
from ptfcheck.kernel.proof import Codec, Kind, Options, Proof
from ptfcheck.kernel.verdict import prove, verify

EMPTY = Certificate("made-up", 1, None, {}, None)


@pytest.fixture
def proving(monkeypatch):
    """Makes every kind one that must claim a size, may claim a depth, and proves these figures."""

    def install(figures, further=None):
        proof = Proof("it holds", figures, (), further=further)
        kind = Kind(1, Codec(str, str), ("size",), ("depth",), lambda *_: proof)
        monkeypatch.setattr(kinds, "named", lambda name: kind)

    return install


@pytest.mark.parametrize(
    ("claims", "false", "words"),
    [
        ({"size": Figure(None, 8)}, False, "but all that is proved is that it is between 5 and 9"),
        ({"size": Figure(6, None)}, False, "but all that is proved is that it is between 5 and 9"),
        ({"size": Figure(5, 9), "depth": exactly(1)}, False, "its evidence says nothing of that"),
        ({"size": exactly(10)}, True, "which is false: it is between 5 and 9"),
        ({"depth": exactly(1), "size": exactly(4)}, True, "which is false: it is between 5 and 9"),
    ],
)
def test_a_claim_that_does_not_follow_is_never_verified(proving, claims, false, words):
    proving({"size": Figure(5, 9)})
    found = verify(EMPTY._replace(claims=claims), Options())
    assert found.verdict == "rejected"
    assert found.proof.statement.endswith(words)
    proving({"size": Figure(5, 9)}, further="more work would tell")
    found = verify(EMPTY._replace(claims=claims), Options())
    assert found.verdict == ("rejected" if false else "undecided")


def test_long_figures_that_print_alike_are_told_apart(proving):
    proving({"size": exactly(10**400)})
    found = verify(EMPTY._replace(claims={"size": exactly(10**400 + 1)}), Options())
    assert found.proof.statement.endswith("(the two differ in later digits)")


def test_a_kind_proves_just_the_figures_that_it_can_claim(proving):
    for names in (["size"], ["size", "depth"]):
        proving(dict.fromkeys(names, exactly(1)))
        assert list(prove("made-up", "", None, Options()).certificate.claims) == names
    for names in ([], ["depth"], ["size", "colour"]):
        proving(dict.fromkeys(names, exactly(1)))
        with pytest.raises(InternalError):
            prove("made-up", "", None, Options())


def test_an_unknown_method_is_bad_input(proving):
    proving({"size": exactly(1)})
    with pytest.raises(InputError, match="the method is one of"):
        prove("made-up", "", None, Options("sampling"))


@pytest.mark.parametrize("change", [{"claims": []}, {"version": 0}])
def test_a_bad_envelope_is_refused(change):
    with pytest.raises(InputError):
        certificate.from_json(EMPTY.to_json() | change)


def test_a_bad_file_is_named(tmp_path):
    (path := tmp_path / "cut.json").write_text("{")
    with pytest.raises(InputError, match=re.escape(str(path))):
        certificate.load(path)
