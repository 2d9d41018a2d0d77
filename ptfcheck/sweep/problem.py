"""One sweep, laid out for the compiled loops, and the exact minimum on any of its sub-cubes."""

from concurrent.futures import CancelledError
from typing import Any, NamedTuple

import numpy as np

from ..core.cube import Minimum
from ..core.functions import Function
from ..core.polynomial import Polynomial
from . import loops, terms
from .signs import Signs, signs_of
from .terms import LEAF_BITS, ROW_BITS, Array, Rows, Terms


class Problem(NamedTuple):
    f: Signs
    rounded: Terms
    exact: Terms
    pad: int
    rows: Rows
    pm1: bool | None
    free: int
    block: int  # the variables of a sub-cube that are evaluated together


def block_size(count: int, free: int) -> int:
    """Large enough to spread the cost of reading every term, and small enough for the cache."""
    return max(ROW_BITS + LEAF_BITS, min(free, max(16, min(20, count.bit_length() + 1))))


def prepare(f: Function, p: Polynomial, free: int) -> Problem:
    masks, coefficients = terms.monomials(p), [c for _, c in p.terms]
    block = block_size(len(masks), free)
    return Problem(
        signs_of(f),
        terms.rounded(masks, coefficients, p.weight, block),
        *terms.exact(masks, coefficients, block),
        terms.live_rows(masks, block),
        True if p.basis == "pm1" else None,
        free,
        block,
    )


class Solver:
    """Solves sub-cubes of one problem, on any number of threads at once."""

    def __init__(self, problem: Problem) -> None:
        self._problem, self._stop = problem, np.zeros(1, np.uint8)

    def stop(self) -> None:
        self._stop[0] = 1

    def compile(self) -> None:
        """Compile or load the loops on this thread, where Ctrl-C can interrupt that."""
        self._solve(0, np.zeros(0, np.int64), *self._memory())

    def minima(self, cubes: list[int]) -> list[Minimum]:
        memory, outer = self._memory(), self._problem.free - self._problem.block
        count = 1 << max(0, outer)
        firsts = [cube << outer if outer >= 0 else cube >> -outer for cube in cubes]
        return [
            self._solve(cube, np.arange(first, first + count), *memory)
            for cube, first in zip(cubes, firsts, strict=True)
        ]

    def _memory(self) -> tuple[loops.Scratch, loops.Scratch, Array]:
        size = 1 << self._problem.block
        minus, blank = _zeros(size >> ROW_BITS, np.int64), _zeros(size >> ROW_BITS, np.int64)
        shared = (np.zeros(64, np.int64), minus, blank, minus.view(np.uint8), blank.view(np.uint8))
        narrow, wide = (loops.Scratch(_zeros(2 * size, t), *shared) for t in (np.int32, np.int64))
        return narrow, wide, _zeros(size, np.int64)

    def _solve(
        self, cube: int, blocks: Array, narrow: loops.Scratch, wide: loops.Scratch, totals: Array
    ) -> Minimum:
        f, rounded, exact, pad, rows, pm1, free, _ = self._problem
        place = (rows, pm1, cube << free, ((cube + 1) << free) - 1)
        rough = np.zeros(len(blocks), np.int64)
        loops.screen(f, rounded, *place, blocks, narrow, self._stop, rough)
        near = blocks[rough <= rough.min(initial=rounded.ceiling) + rounded.doubt]
        doubtful = near if rounded.doubt else near[:1]
        digits, best = np.zeros((2, len(exact.limbs) - 1), np.int64)
        at = loops.settle(f, exact, *place, doubtful, wide, self._stop, totals, digits, best)
        if self._stop[0]:
            raise CancelledError
        if at < 0:
            return Minimum(cube, None, None)
        return Minimum(cube, _number(best.tolist(), exact.width) >> pad, at)


def _zeros(size: int, dtype: Any) -> Array:
    """Aligned, so that no vector straddles two cache lines."""
    spare = np.zeros(size + 64, dtype)
    skip = -spare.ctypes.data % 64 // spare.itemsize
    return spare[skip : skip + size]


def _number(digits: list[int], width: int) -> int:
    if len(digits) == 1:
        return digits[0]
    half = len(digits) // 2
    return (_number(digits[:-half], width) << width * half) + _number(digits[-half:], width)
