"""The certificates in certificates/ hold, and come out the same when they are built again.

To write them afresh: python -m tests.test_certificates
"""

import pytest

import ptfcheck as pc

from .commands import ROOT

FOLDER = ROOT / "certificates"
RULES = """
if "age<25" and priors then +1
elif not employed and priors then +1
elif employed then -1
else -1
"""
RECIPES = {
    "oddmaxbit-24-outer": lambda: pc.build("oddmaxbit:24", "outer", block=6),
    "oddmaxbit-28-composed": lambda: pc.build("oddmaxbit:28", "composed", block=14),
    "oddmaxbit-12-inner": lambda: pc.build("oddmaxbit:12", "inner"),
    "random-1000-outer": lambda: pc.build("random:1000:1", "outer"),
    "conjunctions-composed": lambda: pc.build(RULES, "composed"),
    "majority-5": lambda: pc.certify("majority:5", "x1 + x2 + x3 + x4 + x5 - 5/2"),
    "parity-3-pm1": lambda: pc.certify("parity:3", "x1*x2*x3", basis="pm1"),
}


def test_every_file_has_a_recipe():
    assert {path.stem for path in FOLDER.glob("*.json")} == set(RECIPES)


@pytest.mark.parametrize("name", RECIPES)
def test_it_holds_and_is_rebuilt_byte_for_byte(name, tmp_path):
    stored = FOLDER / f"{name}.json"
    assert pc.verify(stored).verified
    RECIPES[name]().save(tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == stored.read_bytes()


if __name__ == "__main__":
    for stem, recipe in RECIPES.items():
        recipe().save(FOLDER / f"{stem}.json")
