"""Seeded polynomials and functions with no structure, for tests and benchmarks."""

import random
from itertools import combinations

from ptfcheck.core.functions import DecisionList, DecisionTree, TruthTable
from ptfcheck.core.polynomial import Polynomial


def coefficient(rng, bits):
    """Exactly this many bits, and either sign."""
    return rng.choice((-1, 1)) * rng.randrange(1 << (bits - 1), 1 << bits)


def dense(n, degree, bits, basis="01", seed=0):
    rng = random.Random(seed)
    monomials = [m for d in range(degree + 1) for m in combinations(range(1, n + 1), d)]
    return Polynomial(n, {m: coefficient(rng, bits) for m in monomials}, basis)


def scattered(n, count, degree, bits, basis="01", seed=0):
    rng, terms = random.Random(seed), {}
    while len(terms) < count:
        monomial = tuple(sorted(rng.sample(range(1, n + 1), rng.randint(0, degree))))
        terms[monomial] = coefficient(rng, bits)
    return Polynomial(n, terms, basis)


def tied(n, bits, basis="01", seed=0):
    """1 + x_n q(x) for a dense positive quadratic q: half of all inputs share the least value."""
    q = {m: abs(c) for m, c in dense(n - 1, 2, bits, basis, seed).terms}
    if basis == "01":
        return Polynomial(n, {(): 1, **{(*m, n): c for m, c in q.items()}})
    q[()] = sum(q.values())
    return Polynomial(n, {**q, **{(*m, n): -c for m, c in q.items()}, (): q[()] + 1}, basis)


def constant(n, output=1):
    return DecisionList(n, (), (), output)


def conjunctions(n, rules=100, size=3, seed=0):
    rng = random.Random(seed)
    chosen = [rng.sample(range(1, n + 1), size) for _ in range(rules)]
    conditions = [[v * rng.choice((-1, 1)) for v in variables] for variables in chosen]
    return DecisionList(n, conditions, [rng.choice((-1, 1)) for _ in chosen], 1)


def table(n, dont_cares=False, seed=0):
    rng = random.Random(seed)
    blank = rng.getrandbits(1 << n) if dont_cares else 0
    return TruthTable(n, rng.getrandbits(1 << n) & ~blank, blank)


def tree(n, depth, seed=0):
    rng, nodes = random.Random(seed), []

    def grow(left):
        here = len(nodes)
        nodes.append(rng.choice((-1, 1)))
        if left:
            nodes[here] = (rng.randint(1, n), grow(left - 1), grow(left - 1))
        return here

    grow(depth)
    return DecisionTree(n, nodes)
