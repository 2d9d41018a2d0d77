"""The stand-alone checker's command line, in this process."""

import json
import sys

import pytest

from ptfcheck.core.document import dump
from ptfcheck.core.functions import Parity, oddmaxbit
from ptfcheck.core.polynomial import Polynomial
from ptfcheck.kernel import checker
from ptfcheck.kernel.plain import PlainEngine

from .proving import decide


@pytest.fixture
def check(monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)
    for name, constant in (("true", 1), ("false", -1)):
        value = decide(Parity(0), Polynomial(0, {(): constant})).certificate.to_json()
        (tmp_path / name).write_text(dump(value))
    linear = decide(oddmaxbit(1), Polynomial(1, {(): 1, (1,): -2}))
    (tmp_path / "linear").write_text(dump(linear.certificate.to_json()))
    (tmp_path / "bad").write_text(dump(value | {"version": 2}))

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["checker", *arguments])
        return checker.main(), *capsys.readouterr()

    return run


def test_the_worst_verdict_is_the_exit_code(check):
    code, out, _ = check("true")
    assert (code, out.split(":")[0]) == (0, "verified")
    code, out, _ = check("true", "false", "--json")
    verdicts = [json.loads(line)["verdict"] for line in out.splitlines()]
    assert (code, verdicts) == (1, ["verified", "rejected"])
    code, _, err = check("true", "bad")
    assert (code, err[:11]) == (2, "error: bad:")


def test_the_options_reach_the_kernel(check):
    sha256 = json.loads(check("true", "--json")[1])["subject_sha256"]
    assert check("true", "--subject-sha256", sha256.upper())[0] == 0
    assert check("true", "--subject-sha256", sha256[::-1])[0] == 1
    assert check("true", "--method", "structural")[0] == 3
    assert check("linear", "--method", "structural")[0] == 0


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(10, ""), (11, "11 seconds"), (120, "2 minutes"), (18_000, "5 hours"), (10**6, "12 days")],
)
def test_a_long_sweep_is_announced(check, monkeypatch, seconds, words):
    monkeypatch.setattr(PlainEngine, "seconds", lambda *_: seconds)
    assert check("true", "--method", "exhaustive")[2].partition("about ")[2].strip() == words
