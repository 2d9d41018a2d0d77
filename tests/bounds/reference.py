"""Optima from SciPy on the whole cube, with none of the package's search."""

from collections import Counter
from itertools import combinations, permutations

import numpy as np
from scipy.optimize import LinearConstraint, milp

from ..strategies import cube


def optimum(f, degree, basis="01", relaxed=False):
    """The least weight, or infinity if no polynomial has so low a degree."""
    n = len(f.variables)
    monomials = [m for size in range(min(degree, n) + 1) for m in combinations(range(n), size)]
    inputs = [x for x in cube(n) if f(x)]
    values = np.array(inputs).reshape(len(inputs), n)
    values = values if basis == "01" else 1 - 2 * values
    rows = np.array([values[:, list(m)].prod(axis=1) for m in monomials]).T
    rows = rows * np.array([[f(x)] for x in inputs])
    ones = np.ones(2 * len(monomials))
    constraints = LinearConstraint(np.hstack([rows, -rows]), 1)
    found = milp(ones, constraints=constraints, integrality=ones * (not relaxed))
    if not found.success:
        assert found.status == 2, found.message
        return float("inf")
    return found.fun if relaxed else round(found.fun)


def linear_optimum(outputs, default):
    """At degree 1, for the list "if x_i": each rule must just outweigh the later opposing ones."""
    total = {1: 0, -1: 0}
    for b in reversed(outputs):
        total[b] += max(0, total[-b] + 1 - b * default)
    return 1 + total[1] + total[-1]


def symmetry_classes(n):
    """One truth table, and the number like it, up to permuting and negating the variables."""
    tables, inputs = np.arange(2**2**n), np.arange(2**n)
    least = tables
    for order in permutations(range(n)):
        moved = sum((inputs >> old & 1) << new for new, old in enumerate(order))
        for flips in inputs:
            image = sum((tables >> old & 1) << new for new, old in enumerate(moved ^ flips))
            least = np.minimum(least, image)
    return Counter(least.tolist())
