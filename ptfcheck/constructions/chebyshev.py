"""The amplifier P of the inner approximator (Klivans and Servedio, 2006, Theorem 8)."""

import math
from functools import lru_cache
from typing import Any

from flint import fmpq, fmpq_poly, fmpz_poly


def parameters(h: int) -> tuple[int, int]:
    """The Chebyshev degree ceil(sqrt h), and the exponent 2 ceil(log h).

    >>> parameters(400)
    (20, 18)
    """
    return math.isqrt(h - 1) + 1, 2 * (h - 1).bit_length()


def block_degree(h: int) -> int:
    """The degree of a full block of single literals: that of P, or h if that is less.

    >>> [block_degree(h) for h in (342, 343)]
    [342, 342]
    """
    return min(h, math.prod(parameters(h)))


def chebyshev(d: int) -> Any:
    return fmpz_poly.chebyshev_t(d)


def root(h: int) -> Any:
    """T_d(a (h+1) / h^2) / T_d(1 + 1/h) as a polynomial in a. P is a power of it."""
    q = fmpq_poly(chebyshev(parameters(h)[0]))(fmpq_poly([0, fmpq(h + 1, h * h)]))
    return q / q(h)


@lru_cache(maxsize=8)
def amplifier(h: int) -> tuple[int, tuple[int, ...]]:
    """C, the least common denominator of P(0..h), and the integers C P(0..h).

    >>> amplifier(2)
    (784, (64, 1, 784))
    """
    exponent, q = parameters(h)[1], root(h)
    values = [q(a) for a in range(h + 1)]
    common = math.lcm(*(int(value.q) for value in values))
    return common**exponent, tuple(int((value * common).p ** exponent) for value in values)
