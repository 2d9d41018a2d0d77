"""From a user's request to one polynomial."""

import math
from typing import NamedTuple

from ..core.errors import LimitError, expect
from ..core.functions import DecisionList
from ..core.numbers import counted
from ..core.prefix import PrefixForm
from . import chebyshev, paper
from .blocks import BUILDERS, lightest_block
from .measure import measure

CONSTRUCTIONS = ("auto", "outer", "inner", "composed")


class Built(NamedTuple):
    construction: str
    block: int  # the largest block size, or the h of the paper's formulas
    form: PrefixForm
    notes: tuple[str, ...] = ()
    scale: int | None = None  # C, for the inner approximator alone


def construct(f: DecisionList, construction: str, block: int | None, degree: int | None) -> Built:
    expect(construction in CONSTRUCTIONS, f"the construction is one of: {', '.join(CONSTRUCTIONS)}")
    expect(block is None or degree is None, "give a block size or a degree, not both")
    expect(degree is None or degree >= 0, "the degree cannot be negative")
    if construction == "inner":
        return _inner(f, block, degree)
    return _paper(f, "outer" if construction == "auto" else construction, block, degree)


def _paper(f: DecisionList, construction: str, block: int | None, degree: int | None) -> Built:
    if degree is not None:
        block = lightest_block(f, construction, degree)
    h = paper.default_block(construction, len(f.outputs)) if block is None else block
    form = BUILDERS[construction](f, h)
    return Built(construction, h, form, _saving(f, h) if construction == "composed" else ())


def _inner(f: DecisionList, block: int | None, degree: int | None) -> Built:
    h = paper.default_block("inner", len(f.outputs)) if block is None else block
    form, scale = paper.inner(f, h)
    if degree is not None and (needed := measure(f, form).degree) > degree:
        raise LimitError(f"the inner construction has degree {needed} here; ask for at least that")
    return Built("inner", h, form, _saving(f, h), scale)


def _saving(f: DecisionList, h: int) -> tuple[str, ...]:
    size, degree = min(h, len(f.outputs)), math.prod(chebyshev.parameters(h))
    if degree < size:
        return ()
    return (
        f"Chebyshev saves no degree at this size: P has degree {degree} and a block has "
        f"{counted(size, 'rule')}. It first saves some at 343 rules a block.",
    )
