import shutil

import pytest

from ptfcheck.core.errors import InputError

from .atlas import FOLDER, INDEX, index

SAMPLE = "oddmaxbit-8-d2-least.json"


def test_every_certificate_holds_and_the_index_is_up_to_date():
    assert index() == INDEX.read_text(encoding="utf-8"), "run python -m tests.atlas"
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) < 8 * 10**6


def test_the_index_is_made_from_what_the_files_prove(tmp_path):
    path = tmp_path / SAMPLE
    shutil.copy(FOLDER / SAMPLE, path)
    assert f"| 8 | [35]({SAMPLE}) |" in index(tmp_path)
    path = path.rename(tmp_path / SAMPLE.replace("d2", "d3"))
    with pytest.raises(ValueError, match="proves something else"):
        index(tmp_path)
    path.write_text(path.read_text().replace('"lower":"35"', '"lower":"36"'))
    with pytest.raises(InputError, match="rejected"):
        index(tmp_path)
