"""What FUNCTION can be: a named family, or a file."""

import os
import random
import re

from ..core import limits
from ..core.errors import InputError, expect
from ..core.files import FilePath
from ..core.functions import DecisionList, Function, Majority, Parity, TruthTable, oddmaxbit
from ..core.numbers import from_digits
from ..core.variables import numbered
from .lists import parse_list
from .text import decode, read_text

FAMILIES = {
    "oddmaxbit": "oddmaxbit:K",
    "random": "random:K:SEED",
    "parity": "parity:K",
    "majority": "majority:K",
    "table": "table:N:HEX",
}


def read_function(
    source: FilePath,
    *,
    format: str | None = None,
    positive: str | None = None,
    target: str | int | None = None,
) -> Function:
    """A family such as `oddmaxbit:28`, a file, or the text of a list."""
    if isinstance(source, str) and not os.path.exists(source):
        if source.partition(":")[0].lower() in FAMILIES:
            return _family(source)
        if re.match(r"\s*(#|(if|else)\s)", source, re.IGNORECASE):
            return parse_list(decode(source.encode(errors="replace")))
        raise InputError(
            f"{source[:200]}: no such file, and not one of {', '.join(FAMILIES.values())}"
        )
    text = read_text(source)
    try:
        return parse_list(text)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def random_list(k: int, seed: int) -> DecisionList:
    """A list on x1..xk in order, with random negations and outputs."""
    variables, bit = numbered(k), random.Random(seed).getrandbits
    rules = [(v * (1 - 2 * bit(1)), 1 - 2 * bit(1)) for v in range(1, k + 1)]
    conditions = tuple((literal,) for literal, _ in rules)
    return DecisionList(variables, conditions, tuple(b for _, b in rules), 1 - 2 * bit(1))


def _family(spelling: str) -> Function:
    name, _, arguments = spelling.lower().partition(":")
    second = {"random": ":([0-9]+)", "table": ":(?:0x)?([0-9a-f]+)"}.get(name, "")
    match = re.fullmatch("([0-9]+)" + second, arguments)
    if not match:
        raise InputError(f"{spelling[:60]}: write {FAMILIES[name]}, with whole numbers from 0")
    size = from_digits(match[1])
    if name == "random":
        return random_list(size, from_digits(match[2]))
    if name == "table":
        limits.TABLE_VARIABLES.check(size)
        ones = int(match[2], 16)
        expect(
            ones.bit_length() <= 1 << size,
            f"{spelling[:60]}: more bits than the {1 << size} inputs",
        )
        return TruthTable(numbered(size), ones)
    if name == "oddmaxbit":
        return oddmaxbit(size)
    return Parity(numbered(size)) if name == "parity" else Majority(numbered(size))
