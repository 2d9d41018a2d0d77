"""Roundings by brute force, and small series to try them on."""

from fractions import Fraction
from itertools import combinations, pairwise

from hypothesis import strategies as st


def cost(values, weights, cuts):
    """The weighted squared error, straight from its definition."""
    total = Fraction(0)
    for i, j in pairwise((0, *cuts, len(values))):
        pairs = list(zip(values[i:j], weights[i:j], strict=True))
        mean = Fraction(sum(v * w for v, w in pairs), sum(weights[i:j]))
        total += sum(w * (v - mean) ** 2 for v, w in pairs)
    return total


def all_cuts(size, bins, min_size):
    """Every partition: the fewest bins first, and then the earliest cuts."""
    for count in range(min(bins, size)):
        for cuts in combinations(range(1, size), count):
            if all(j - i >= min_size for i, j in pairwise((0, *cuts, size))):
                yield cuts


def brute_force(values, weights, bins, min_size):
    """The cuts and the cost of the best rounding. `min` keeps the first of equals."""
    cuts = min(all_cuts(len(values), bins, min_size), key=lambda c: cost(values, weights, c))
    return cuts, cost(values, weights, cuts)


VALUES = [
    st.integers(0, 1),
    st.integers(-3, 3),
    st.fractions(-5, 5, max_denominator=12),
    st.integers(0, 3).map(lambda k: 10**30 + k),
    st.builds(lambda k, j: k + Fraction(j, 10**40), st.integers(0, 1), st.integers(0, 2)),
    st.sampled_from([0, 1, 2, 10**200, -(10**400)]),
]
WEIGHTS = [st.just(1), st.integers(1, 3), st.sampled_from([Fraction(1, 7), 1, 10**20])]


@st.composite
def problems(draw, most=8):
    """(values, weights, bins, min_size), rich in runs, ties and numbers that floats confuse."""
    size = draw(st.integers(1, most))
    runs = st.tuples(draw(st.sampled_from(VALUES)), st.sampled_from([1, 1, 1, 2, 5]))
    drawn = draw(st.lists(runs, min_size=size, max_size=size))
    values = [value for value, length in drawn for _ in range(length)][:size]
    weights = draw(st.lists(draw(st.sampled_from(WEIGHTS)), min_size=size, max_size=size))
    return values, weights, draw(st.integers(1, size + 1)), draw(st.integers(1, min(size, 3)))
