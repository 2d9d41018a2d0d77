"""What the kernel asks of a sweep engine.

An input is an index whose top bit is variable 1. Fixing all but the last `free` variables gives a
sub-cube: number c holds the indices from c * 2^free up to (c + 1) * 2^free.
"""

from collections.abc import Generator
from typing import NamedTuple, Protocol

from .functions import Function
from .polynomial import Polynomial


class Minimum(NamedTuple):
    """The least f(x) p(x) on one sub-cube, and the least index that attains it.

    Both are None if f is specified nowhere on the sub-cube.
    """

    cube: int
    value: int | None
    at: int | None


class Engine(Protocol):
    @property
    def free(self) -> int:
        """The number of free variables that suits one of its sub-cubes."""

    def seconds(self, n: int, terms: int, bits: int) -> float:
        """A rough time on one core. It decides only whether an optional sweep is worth running."""

    def minima(self, f: Function, p: Polynomial, free: int) -> Generator[Minimum, None, None]:
        """One Minimum for each sub-cube, in any order. Closing the generator stops the work."""

    def trusted(self) -> tuple[str, ...]:
        """What the last sweep relied on beyond the kernel, in words."""


def point(index: int, n: int) -> tuple[int, ...]:
    """
    >>> point(0b100, 3)
    (1, 0, 0)
    """
    return tuple([index >> shift & 1 for shift in range(n - 1, -1, -1)])


def masks(p: Polynomial) -> list[tuple[int, int]]:
    """Each term with its monomial as an index."""
    n = len(p.variables)
    bit = [1 << (n - v) for v in range(n + 1)]
    return [(sum([bit[v] for v in monomial]), c) for monomial, c in p.terms]
