"""Forge certificates of any kind, and see what the kernel makes of them."""

import copy
import re
from fractions import Fraction

from hypothesis import strategies as st

from ptfcheck.api.result import checked
from ptfcheck.core import document as doc
from ptfcheck.core import exits
from ptfcheck.core.errors import InputError, LimitError
from ptfcheck.kernel import certificate, verdict
from ptfcheck.kernel.proof import Options


def document(result):
    """A result's certificate, as JSON that a test may edit."""
    return doc.parse(doc.dump(checked(result).certificate.to_json()))


def judge(value, method="auto"):
    """The exit code, and the verdict if there is one, for JSON or for its text. A crash fails."""
    try:
        parsed = doc.parse(value if isinstance(value, str | bytes) else doc.compact(value))
        found = verdict.verify(certificate.from_json(parsed), Options(method))
    except InputError:
        return exits.BAD_INPUT, None
    except LimitError:
        return exits.UNDECIDED, None
    return exits.CODES[found.verdict], found


def code(value, method="auto"):
    return judge(value, method)[0]


def edited(value, path, new):
    """A copy with the field at `path` replaced."""
    changed = copy.deepcopy(value)
    parent = changed
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = new
    return changed


def fields(value, path=()):
    """Every field at every depth, as (path, value)."""
    if isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key), child
            yield from fields(child, (*path, key))


def near_misses(value):
    """Values of the same type, which are the ones that get past the reader."""
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1, value - 1, -value, 0, 2 * value, 10**12]
    if isinstance(value, str) and re.fullmatch(r"-?[0-9]+(/[0-9]+)?", value):
        x = Fraction(value)
        return [str(y) for y in (x + 1, x - 1, -x, 0, 2 * x, x / 2)]
    if isinstance(value, str):
        return ["", value[:-1], value + "0", value[::-1]]
    if isinstance(value, list):
        return [[], value[1:], value[:-1], value[::-1], value + value[-1:], value[:1] + value]
    if isinstance(value, dict):
        shorter = [{k: v for k, v in value.items() if k != key} for key in value]
        return [{}, {**value, "extra": 1}, *shorter]
    return ["0", "1", 0]


WRONG_TYPES = [None, True, 1.5, "1", 1, [], [[]], {}, {"a": 1}]


def alterations(value):
    """Every certificate that differs from this one in one field."""
    for path, old in fields(value):
        for new in near_misses(old) + WRONG_TYPES:
            if new != old or type(new) is not type(old):
                yield edited(value, path, new)


@st.composite
def altered(draw, value):
    """A strategy: the certificate with one field changed, mostly to a near miss."""
    path, old = draw(st.sampled_from(list(fields(value))))
    return edited(value, path, draw(st.sampled_from(near_misses(old) * 4 + WRONG_TYPES)))


def truncations(value):
    """The file, cut at every byte."""
    data = doc.dump(value).encode()
    return (data[:size] for size in range(len(data)))
