"""Files that a release wrote must open in every later one.

Nothing under tests/released/ is ever written again. A new format version gets a new folder.
"""

import json
import pkgutil
import shutil

import pytest

import ptfcheck as pc
from ptfcheck.kernel import kinds
from ptfcheck.models import kinds as model_kinds

from .commands import ROOT, run, spawn_checker

FOLDERS = sorted((ROOT / "tests/released").iterdir())


def stored(part):
    """Each file, with what it gave when it was written."""
    return [
        pytest.param(folder / part / f"{name}.json", expected, id=f"{folder.name}-{name}")
        for folder in FOLDERS
        for name, expected in json.loads((folder / "expected.json").read_bytes())[part].items()
    ]


def kinds_in(part):
    return {json.loads(case.values[0].read_bytes())["kind"] for case in stored(part)}


def test_every_kind_is_kept():
    assert kinds_in("certificates") == set(kinds.names())
    assert kinds_in("models") == {m.name for m in pkgutil.iter_modules(model_kinds.__path__)}


@pytest.mark.parametrize(("path", "expected"), stored("certificates"))
def test_a_certificate_still_proves_the_same(path, expected):
    report = pc.verify(path).to_json()
    assert {key: report[key] for key in expected} == expected


def test_every_kind_works_in_the_checker(tmp_path):
    paths = [case.values[0] for case in stored("certificates")]
    done = spawn_checker(tmp_path, *paths, "--json")
    assert done.returncode == 0
    assert [json.loads(line)["verdict"] for line in done.stdout.splitlines()] == ["verified"] * len(
        paths
    )


@pytest.mark.parametrize(("path", "expected"), stored("models"))
def test_a_model_still_predicts_the_same(path, expected, tmp_path):
    result = run("predict", path, path.parents[1] / expected["data"], "-o", tmp_path / "out.csv")
    assert result.exit_code == 0
    assert (tmp_path / "out.csv").read_text() == expected["predictions"]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_checkpoint_still_resumes(folder, tmp_path):
    checkpoint = shutil.copy(folder / "majority-27.checkpoint", tmp_path)
    vote = " + ".join(f"2*x{v}" for v in range(1, 28)) + " - 27"
    result = pc.certify("majority:27", vote, checkpoint=checkpoint)
    assert result.margin == 1
    assert "for 2 sub-cubes" in result.trusted[-1]
