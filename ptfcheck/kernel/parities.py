"""Shared by the kinds about parities. A parity is -1 where an odd number of its variables are 1."""

from itertools import pairwise

from ..core import document as doc
from ..core.document import Json
from ..core.errors import expect
from ..core.examples import Examples


def read_positions(value: Json, what: str, most: int) -> list[int]:
    """A set of variables or of rows: their numbers, from 1, in increasing order."""
    found = [doc.index(item, f"each of {what}", 1, most) for item in doc.array(value, what)]
    expect(all(a < b for a, b in pairwise(found)), f"{what} must increase, with no repeat")
    return found


def mapping(data: Examples) -> str:
    odd, even = data.classes
    return f"with the label {odd!r} as odd and {even!r} as even"


def label_facts(data: Examples) -> dict[str, Json]:
    return {"odd": data.classes[0], "even": data.classes[1]}
