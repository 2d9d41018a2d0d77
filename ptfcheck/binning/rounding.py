"""The least-squares rounding of a series to at most B bins, in exact rationals."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from ..core.errors import expect
from ..core.numbers import Exact, lowest
from ..core.piecewise import exact


class Rounding(NamedTuple):
    cuts: tuple[int, ...]  # the number of values before each cut
    means: tuple[Exact, ...]
    cost: Exact


def best_rounding(
    values: Iterable[Any], bins: int, weights: Iterable[Any] | None = None, min_size: int = 1
) -> Rounding:
    """Weights are positive. Of equal costs, the fewest bins win, and then the earliest cuts."""
    v = [exact(x, "a value") for x in values]
    w = [1] * len(v) if weights is None else [exact(x, "a weight") for x in weights]
    n = len(v)
    expect(len(w) == n and all(x > 0 for x in w), "each value needs a positive weight")
    expect(bins >= 1 and 1 <= min_size <= n, "no rounding has these bins")
    mass = [0, *accumulate(w)]
    total = [0, *accumulate(a * b for a, b in zip(v, w, strict=True))]

    def gain(i: int, j: int) -> Fraction:
        return Fraction((total[j] - total[i]) ** 2, mass[j] - mass[i])

    row = {i: (-gain(i, n), tuple[int, ...]()) for i in range(n - min_size + 1)}
    best = row[0]
    for b in range(2, min(bins, n // min_size) + 1):
        row = {
            i: min((row[j][0] - gain(i, j), (j, *row[j][1])) for j in row if j >= i + min_size)
            for i in range(n - b * min_size + 1)
        }
        best = row[0] if row[0][0] < best[0] else best
    edges = pairwise((0, *best[1], n))
    means = tuple(lowest(Fraction(total[j] - total[i], mass[j] - mass[i])) for i, j in edges)
    cost = best[0] + sum(a * a * b for a, b in zip(v, w, strict=True))
    return Rounding(best[1], means, lowest(cost))
