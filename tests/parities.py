"""Small parity problems, and brute force on them."""

from itertools import combinations

from hypothesis import strategies as st

from ptfcheck.core.examples import Examples
from ptfcheck.core.variables import numbered
from ptfcheck.learners.parity.system import System


def fits(system, parity):
    x = parity | 1 << system.n
    return not any((equation & x).bit_count() % 2 for equation in system.equations)


def fitting(system, most=None):
    """Every parity that fits, smallest first."""
    sizes = range((system.n if most is None else most) + 1)
    subsets = (chosen for size in sizes for chosen in combinations(range(system.n), size))
    return [x for x in (sum(1 << j for j in chosen) for chosen in subsets) if fits(system, x)]


def labelled(rows, n, parity):
    return System([row | (row & parity).bit_count() % 2 << n for row in rows], n)


def as_examples(system):
    n = system.n
    rows = tuple(equation % 2**n for equation in system.equations)
    labels = tuple(-1 if equation >> n else 1 for equation in system.equations)
    return Examples(numbered(n), rows, labels, ("1", "0"))


@st.composite
def systems(draw, most=9):
    """Some columns are zero or repeat, and some labels come from no parity."""
    n, m = draw(st.integers(1, most)), draw(st.integers(1, 12))
    random = draw(st.randoms(use_true_random=True))
    columns = []
    for _ in range(n):
        plain = draw(st.integers(0, 5))
        columns.append(random.getrandbits(m) if plain else random.choice([0, *columns]))
    rows = [sum((column >> i & 1) << j for j, column in enumerate(columns)) for i in range(m)]
    if draw(st.integers(0, 3)):
        return labelled(rows, n, random.getrandbits(n))
    return System([row | random.getrandbits(1) << n for row in rows], n)
