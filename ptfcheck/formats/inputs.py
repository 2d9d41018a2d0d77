"""One input of a function, as a user types it."""

import re

from ..core.errors import expect
from ..core.variables import Names, Point


def parse_input(text: str, variables: Names) -> Point:
    """Bits in the variables' order, or a list of `name` and `name=0|1`; unnamed ones are 0.

    >>> parse_input("010", ("a", "b", "c")), parse_input("a=0, c", ("a", "b", "c"))
    ((0, 1, 0), (0, 0, 1))
    """
    bits = re.sub(r"[\s,]", "", text)
    if re.fullmatch("[01]*", bits) and text.strip() not in variables:
        expect(
            len(bits) in (0, len(variables)),
            f"the input has {len(bits)} bits, and the function has {len(variables)} variables",
        )
        return tuple(map(int, bits or "0" * len(variables)))
    known = set(variables)
    values: dict[str, int] = {}
    for item in filter(None, map(str.strip, re.findall(r'(?:"[^"]*"|[^,])+', text))):
        name, bit = item, 1
        if item not in known and (match := re.fullmatch(r"(.*?)\s*=\s*([01])", item)):
            name, bit = match[1], int(match[2])
        name = name if name in known else name.removeprefix('"').removesuffix('"')
        expect(name in known, f"{name[:60]!r} is not a variable; write bits, or names with commas")
        expect(values.setdefault(name, bit) == bit, f"{name!r} is given as both 0 and 1")
    return tuple(values.get(name, 0) for name in variables)
