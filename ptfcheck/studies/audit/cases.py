"""The lists, inputs and symbolic tests that several checks share."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

import sympy

from ...core.functions import DecisionList, oddmaxbit
from ...core.variables import numbered
from ...formats.functions import random_list
from .claim import confirm


def cube(n: int) -> Iterator[tuple[int, ...]]:
    return product((0, 1), repeat=n)


def plain_list(outputs: Sequence[int]) -> DecisionList:
    """Rule i tests x_i."""
    k = len(outputs)
    return DecisionList(numbered(k), tuple((i,) for i in range(1, k + 1)), tuple(outputs), 1)


def every_list(k: int) -> Iterator[DecisionList]:
    """On x1..xk in order: every choice of negations, outputs and default."""
    for signs, (*outputs, default) in product(
        product((1, -1), repeat=k), product((1, -1), repeat=k + 1)
    ):
        conditions = tuple((sign * i,) for i, sign in enumerate(signs, 1))
        yield DecisionList(numbered(k), conditions, tuple(outputs), default)


def some_lists(k: int) -> list[DecisionList]:
    return [oddmaxbit(k), random_list(k, k)]


def block_output(f: DecisionList, x: Sequence[int], start: int, stop: int) -> int:
    """The modified list of these rules, counted from 0, straight from its definition."""
    rules = zip(f.conditions[start:stop], f.outputs[start:stop], strict=True)
    return next((b for (v,), b in rules if x[abs(v) - 1] == (v > 0)), 0)


def identity(left: Any, right: Any, what: str) -> None:
    confirm(sympy.simplify(left - right) == 0, f"sympy does not confirm {what}")


def listed(values: Sequence[object]) -> str:
    """
    >>> listed([1, 2, 1000])
    '1, 2 and 1,000'
    """
    *rest, last = (f"{v:,}" if isinstance(v, int) else str(v) for v in values)
    return f"{', '.join(rest)} and {last}" if rest else last


def vector(values: Sequence[object]) -> str:
    return f"({', '.join(map(str, values))})"
