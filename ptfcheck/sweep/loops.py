"""The compiled loops. docs/sweeps.md explains the method and proves its bounds.

A block's values come from one array, `work`. Its level j starts at 64 * 2^j and holds p with all
but j of the row variables fixed: a row of 64 values for each monomial in those j. A row that
cannot be nonzero is never written.

`pm1` is None for the basis 01, so that numba compiles only the basis in use.
"""

from typing import NamedTuple

from .jit import entry, inline, inner
from .signs import MIXED, PARTIAL, Signs, paint
from .terms import LEAF_BITS, ROW_BITS, Array, Rows, Terms
from .vectors import (
    LANES,
    Vector,
    choose,
    least,
    lesser,
    load,
    ones,
    raised,
    splat,
    store,
    values_01,
    values_pm1,
)

ROW = 1 << ROW_BITS
_BELOW_ALL = -(2**62)


class Scratch(NamedTuple):
    work: Array
    sources: Array  # where in `work` each level is to be read
    minus: Array
    blank: Array
    minus_bytes: Array  # the same memory, a byte for each vector
    blank_bytes: Array


@entry
def screen(
    f: Signs,
    p: Terms,
    rows: Rows,
    pm1: bool | None,
    first: int,
    last: int,
    blocks: Array,
    scratch: Scratch,
    stop: Array,
    minima: Array,
) -> None:
    """The least f p on each block, for p of one limb; its ceiling if all inputs are blank."""
    for i in range(len(blocks)):
        if raised(stop):
            return
        state = paint(f, blocks[i], first, last, scratch.minus, scratch.blank)
        _fill(p, p.limbs[0], p.limbs[1], rows, pm1, blocks[i], state, scratch.work)
        minima[i] = _walk(p, rows, pm1, state, scratch, None, first, first)


@entry
def settle(
    f: Signs,
    p: Terms,
    rows: Rows,
    pm1: bool | None,
    first: int,
    last: int,
    blocks: Array,
    scratch: Scratch,
    stop: Array,
    totals: Array,
    digits: Array,
    best: Array,
) -> int:
    """The first index where f p is least on these blocks, with that value's digits in `best`.

    The result is -1 if every input is blank.
    """
    at = -1
    for i in range(len(blocks)):
        state = paint(f, blocks[i], first, last, scratch.minus, scratch.blank)
        behind = -p.doubt if at < 0 else 0  # this block's least value minus the best, so far
        floor, cap = _BELOW_ALL, 0  # with these the first limb ignores what is in `totals`
        for limb in range(len(best)):
            if raised(stop):
                return -1
            _fill(p, p.limbs[limb], p.limbs[limb + 1], rows, pm1, blocks[i], state, scratch.work)
            floor, cap = _walk(p, rows, pm1, state, scratch, totals, floor, cap), p.doubt
            digits[limb] = floor
            if behind > -p.doubt:
                behind = (behind << p.width) + floor - best[limb]
            if limb == 0 and floor == p.ceiling:
                behind = p.doubt
            if behind >= p.doubt:
                break
        if behind < 0:
            for limb in range(len(best)):
                best[limb] = digits[limb]
            at = 0
            while totals[at] != floor:
                at += 1
            at += blocks[i] * len(totals)
    return at


@inner
def _fill(
    p: Terms,
    begin: int,
    end: int,
    rows: Rows,
    pm1: bool | None,
    block: int,
    state: int,
    work: Array,
) -> None:
    """Fill the top level from a run of groups. A constant function's sign is folded in."""
    top, depth = len(work) >> 1, len(rows.starts) - 2
    for i in range(rows.starts[depth], rows.starts[depth + 1]):
        for column in range(0, ROW, LANES):
            store(work, top + rows.offsets[i] + column, splat(work, 0))
    level = work[top:]
    for group in range(begin, end):
        negate = state == -1
        if pm1 is not None:
            negate ^= ones(p.fixed[group] & block) & 1 == 1
        elif p.fixed[group] & ~block:
            continue
        sign = -1 if negate else 1
        for term in range(p.starts[group], p.starts[group + 1]):
            level[p.slots[term]] += sign * p.digits[term]
    for i in range(rows.starts[depth], rows.starts[depth + 1]):
        at = top + rows.offsets[i]
        values = _eight(work, at, LANES, pm1)
        for k in range(8):
            row = values_01(values[k]) if pm1 is None else values_pm1(values[k])
            store(work, at + k * LANES, row)


@inner
def _walk(
    p: Terms,
    rows: Rows,
    pm1: bool | None,
    state: int,
    scratch: Scratch,
    totals: Array | None,
    floor: int,
    cap: int,
) -> int:
    """Fix the row variables depth first, and return the least f p on the block.

    With `totals`, each input's lead over `floor` there is capped and put before this limb.
    """
    work, sources, depth = scratch.work, scratch.sources, len(rows.starts) - 2
    zero, ceiling = splat(work, 0), splat(work, p.ceiling)
    floors, caps, width = splat(work, floor), splat(work, cap), splat(work, p.width)
    lowest = ceiling
    sources[depth] = ROW << depth
    for leaf in range(1 << (depth - LEAF_BITS)):
        changed = LEAF_BITS + ones(leaf ^ (leaf - 1)) if leaf else depth
        for level in range(changed - 1, LEAF_BITS - 1, -1):
            source, half = sources[level + 1], ROW << level
            true = leaf >> (level - LEAF_BITS) & 1
            if pm1 is None and not true:
                sources[level] = source
                continue
            sources[level] = half
            for i in range(rows.starts[level], rows.starts[level + 1]):
                row = rows.offsets[i]
                for column in range(ROW // LANES):
                    at = row + column * LANES
                    a, b = load(work, source + at), load(work, source + half + at)
                    store(work, half + at, a - b if pm1 is not None and true else a + b)
        source = sources[LEAF_BITS]
        for column in range(ROW // LANES):
            values = _eight(work, source + column * LANES, ROW, pm1)
            here = ceiling if totals is None else lowest
            for k in range(8):
                value, vector = values[k], (leaf * 8 + k) * (ROW // LANES) + column
                if state == MIXED or state == PARTIAL:
                    value = choose(value, zero - value, scratch.minus_bytes[vector])
                if state == PARTIAL:
                    value = choose(value, ceiling, scratch.blank_bytes[vector])
                if totals is not None:
                    value = value + (lesser(load(totals, vector * LANES) - floors, caps) << width)
                    store(totals, vector * LANES, value)
                here = lesser(here, value)
            lowest = lesser(lowest, here)
    return int(least(lowest))


@inline
def _pair(a: Vector, b: Vector, pm1: bool | None) -> tuple[Vector, Vector]:
    """a + b x where the variable x is false, and where it is true."""
    if pm1 is None:
        return a, a + b
    return a + b, a - b


@inline
def _eight(work: Array, at: int, step: int, pm1: bool | None) -> tuple[Vector, ...]:
    """The values of a polynomial in three variables, whose coefficients are `step` apart."""
    a, b = _pair(load(work, at), load(work, at + step), pm1)
    c, d = _pair(load(work, at + 2 * step), load(work, at + 3 * step), pm1)
    e, f = _pair(load(work, at + 4 * step), load(work, at + 5 * step), pm1)
    g, h = _pair(load(work, at + 6 * step), load(work, at + 7 * step), pm1)
    (a, c), (b, d) = _pair(a, c, pm1), _pair(b, d, pm1)
    (e, g), (f, h) = _pair(e, g, pm1), _pair(f, h, pm1)
    (a, e), (b, f) = _pair(a, e, pm1), _pair(b, f, pm1)
    (c, g), (d, h) = _pair(c, g, pm1), _pair(d, h, pm1)
    return a, b, c, d, e, f, g, h
