"""The compiled loops of Winnow's hypothesis.

Monomials are numbered by size, and within a size in colexicographic order: with variables counted
from 0, v1 < v2 < ... comes at C(v1, 1) + C(v2, 2) + ... So monomials that differ only in their
lowest variable lie side by side, and those that an example switches on come in runs: a start,
plus each of the example's first few ones.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..compiled.jit import allocating

Array = NDArray[Any]

UNSURE = 2
_LANES = 4  # most exponents are equal, and one counter for them would serialise the loop


@allocating
def switched_on(x: Array, binomials: Array) -> tuple[Array, Array]:
    """The ones of x, and (start, length) for each run. `binomials[s, v]` is C(v, s)."""
    n, degree = len(x), len(binomials) - 1
    ones = np.empty(n + 1, np.uint32)
    k = 0
    for v in range(n):
        ones[k] = v
        k += x[v]
    count = 0
    for size in range(degree):
        count += binomials[size, k]
    runs = np.empty((count, 2), np.uint32)
    if degree:
        runs[0, 0], runs[0, 1] = 1, k
    smaller, filled = 0, 1
    for size in range(2, degree + 1):
        first = filled
        for top in range(k):
            # The runs one size down whose variables precede this one are a prefix of that size's.
            offset = binomials[size - 1, n] + binomials[size, ones[top]]
            for run in range(smaller, smaller + binomials[size - 2, top]):
                runs[filled, 0] = runs[run, 0] + offset
                runs[filled, 1] = min(runs[run, 1], top)
                filled += 1
        smaller = first
    return ones, runs


@allocating
def tally(exponents: Array, reach: int, ones: Array, runs: Array) -> Array:
    """How many of the monomials have each exponent from -reach to reach."""
    lanes = np.zeros((_LANES, 2 * reach + 1), np.int32)
    a, b, c, d = lanes[0], lanes[1], lanes[2], lanes[3]
    a[exponents[0] + reach] = 1
    for run in range(len(runs)):
        row, length = exponents[runs[run, 0] :], runs[run, 1]
        # Unsigned indices spare numba's test for negative ones.
        for group in range(length // _LANES):
            i = group * _LANES
            a[np.uint64(row[ones[np.uint64(i)]] + reach)] += 1
            b[np.uint64(row[ones[np.uint64(i + 1)]] + reach)] += 1
            c[np.uint64(row[ones[np.uint64(i + 2)]] + reach)] += 1
            d[np.uint64(row[ones[np.uint64(i + 3)]] + reach)] += 1
        for i in range(length - length % _LANES, length):
            a[np.uint64(row[ones[np.uint64(i)]] + reach)] += 1
    counts = np.empty(len(a), np.int64)
    for e in range(len(a)):
        counts[e] = a[e] + b[e] + c[e] + d[e]
    return counts


@allocating
def shift(exponents: Array, step: int, ones: Array, runs: Array) -> None:
    """Add the step to the exponent of each of the monomials."""
    exponents[0] += step
    for run in range(len(runs)):
        row = exponents[runs[run, 0] :]
        for i in range(runs[run, 1]):
            row[ones[np.uint64(i)]] += step


@allocating
def reduced(counts: Array) -> Array:
    """The integers d such that the score is (a - 1/a) times the sum of d[|m|] a^m.

    Dividing a^e - a^-e by a - 1/a beforehand avoids cancellation when a is close to 1. The last
    entry is not zero.
    """
    top = reach = len(counts) // 2
    while top and counts[reach + top] == counts[reach - top]:
        top -= 1
    d = np.zeros(top + 2, np.int64)
    for m in range(top - 1, -1, -1):
        d[m] = d[m + 2] + counts[reach + m + 1] - counts[reach - m - 1]
    return d[:top]


@allocating
def float_sign(d: Array, inverse: float) -> int:
    """The sign of the sum of d[|m|] a^m, or UNSURE. `inverse` is 1/a, correctly rounded.

    Each of Horner's 2 len(d) steps costs a term three roundings, that of 1/a included, so the
    error is under half of the tolerance. Nothing overflows, as 1/a <= 1, and underflow is
    negligible, as `size` >= 1.
    """
    if not len(d):
        return 0
    value = size = 0.0
    for m in range(1 - len(d), len(d)):
        value = value * inverse + d[abs(m)]
        size = size * inverse + abs(d[abs(m)])
    if abs(value) <= size * len(d) * 2.0**-49:
        return UNSURE
    return 1 if value > 0 else -1
