"""A function as arrays, and its outputs on one block as bitmaps, a 64-bit word for each row."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..core.functions import DecisionList, DecisionTree, Function, TruthTable
from .jit import inner
from .terms import LEAF_BITS, ROW_BITS, Array
from .vectors import LANES, load, ones, splat, store

RULES, COUNTS, TABLE = range(3)
# What `paint` returns, besides -1 and +1 for a function that is constant on the block.
MIXED, PARTIAL = 0, 2

_LEAF = ROW_BITS + LEAF_BITS  # a leaf's bitmap is one vector of words
_NONE = np.zeros(0, np.int64)


class Signs(NamedTuple):
    kind: int
    # RULES: a rule fires where index & tested == wanted. The last one always fires.
    tested: Array = _NONE
    wanted: Array = _NONE
    outputs: Array = _NONE
    # RULES: where each rule's condition holds in a leaf, going by the leaf's own variables.
    # COUNTS: where f is -1 in a row, by the number of ones in the row's number.
    # TABLE: where f is -1.
    words: Array = _NONE
    patterns: Array = _NONE  # RULES: where each rule's vector starts in `words`
    blanks: Array = _NONE  # TABLE: the don't-cares, if there are any


def signs_of(f: Function) -> Signs:
    n = len(f.variables)
    if isinstance(f, DecisionList):
        return _rules(zip(f.conditions, f.outputs, strict=True), f.default, n)
    if isinstance(f, DecisionTree):
        return _rules([(path, -1) for path, output in f.paths() if output < 0], 1, n)
    if isinstance(f, TruthTable):
        plus, blanks = f.packed
        minus = _reversed(plus, n)
        np.invert(minus, out=minus)
        return Signs(TABLE, words=minus, blanks=_reversed(blanks, n) if f.dont_cares else _NONE)
    minus = np.array([f((1,) * min(s, n) + (0,) * (n - s)) < 0 for s in range(n + 2 * _LEAF)])
    in_row = np.bitwise_count(np.arange(1 << ROW_BITS))
    return Signs(COUNTS, words=_words(minus[np.arange(n + _LEAF)[:, None] + in_row]))


def _rules(rules: Iterable[tuple[Iterable[int], int]], default: int, n: int) -> Signs:
    first: dict[tuple[int, int], int] = {}
    for literals, output in rules:
        true = sum([1 << (n - v) for v in literals if v > 0])
        false = sum([1 << (n + v) for v in literals if v < 0])
        if not true & false:
            first.setdefault((true | false, true), output)
    first.setdefault((0, 0), default)
    tested, wanted = np.array(list(first), np.int64).T.copy()
    low = (1 << _LEAF) - 1
    distinct, which = np.unique((tested & low) << _LEAF | (wanted & low), return_inverse=True)
    holds = (np.arange(low + 1) & (distinct >> _LEAF)[:, None]) == (distinct & low)[:, None]
    outputs = np.array(list(first.values()), np.int64)
    return Signs(RULES, tested, wanted, outputs, _words(holds), which.astype(np.int64) * LANES)


def _words(bits: Array) -> Array:
    return np.packbits(bits.ravel(), bitorder="little").view("<i8").astype(np.int64)


def _reversal(bits: int) -> Array:
    return np.arange(1 << bits).reshape((2,) * bits).T.ravel()


def _reversed(table: bytes, n: int) -> Array:
    """A table has variable 1 as the lowest bit of an index, and a sweep as the highest."""
    if n < 2 * ROW_BITS:
        bits = np.zeros(max(1 << n, 1 << _LEAF), np.uint8)
        bits[: 1 << n] = np.unpackbits(np.frombuffer(table, np.uint8), bitorder="little")[
            _reversal(n)
        ]
        return _words(bits)
    # The top six bits change places with the six inside a word: transpose 64 x 64 bit matrices.
    source = np.frombuffer(table, "<u8").reshape(64, -1)
    result = np.empty(source.shape, np.uint64)
    middle, six = _reversal(n - 2 * ROW_BITS), _reversal(ROW_BITS)
    for start in range(0, len(middle), 512):
        part = source[six, start : start + 512].astype(np.uint64, copy=False)
        for step in (32, 16, 8, 4, 2, 1):
            pairs = part.reshape(-1, 2, step * part.shape[1])
            swapped = (pairs[:, 0] >> np.uint64(step)) ^ pairs[:, 1]
            swapped &= np.uint64((2**64 - 1) // (2**step + 1))
            pairs[:, 1] ^= swapped
            pairs[:, 0] ^= swapped << np.uint64(step)
        result[six, start : start + 512] = part
    for row in result:
        row[:] = row[middle]
    return result.ravel().view(np.int64)


@inner
def paint(f: Signs, block: int, first: int, last: int, minus: Array, blank: Array) -> int:
    """Mark where f is -1 on a block, and where it is blank: unspecified, or outside first..last.

    `minus` is filled if the result is MIXED or PARTIAL, and `blank` only if it is PARTIAL.
    """
    rows = len(minus)
    start = block * rows
    if f.kind == RULES:
        state = _paint_rules(f, start << ROW_BITS, minus)
    elif f.kind == COUNTS:
        state = MIXED
        for row in range(rows):
            minus[row] = f.words[ones(start + row)]
    else:
        state = PARTIAL if len(f.blanks) else MIXED
        for row in range(0, rows, LANES):
            store(minus, row, load(f.words, start + row))
            if state == PARTIAL:
                store(blank, row, load(f.blanks, start + row))
    if last - first + 1 >= rows << ROW_BITS:
        return state
    for row in range(rows):  # the sub-cube is smaller than a leaf
        if state == 1 or state == -1:
            minus[row] = state >> 1
        if state != PARTIAL:
            blank[row] = 0
        for bit in range(1 << ROW_BITS):
            if not first <= ((start + row) << ROW_BITS) + bit <= last:
                blank[row] |= 1 << bit
    return PARTIAL


@inner
def _paint_rules(f: Signs, start: int, minus: Array) -> int:
    """Find the first rule that fires on the whole block, then paint the earlier ones over it."""
    inside = (len(minus) << ROW_BITS) - 1
    rule = 0
    while f.tested[rule] & inside or start & f.tested[rule] != f.wanted[rule]:
        rule += 1
    state: int = f.outputs[rule]
    while rule:
        rule -= 1
        if f.outputs[rule] == state or (start ^ f.wanted[rule]) & f.tested[rule] & ~inside:
            continue
        if state != MIXED:
            for row in range(0, len(minus), LANES):
                store(minus, row, splat(minus, state >> 1))
            state = MIXED
        holds, colour = load(f.words, f.patterns[rule]), splat(minus, f.outputs[rule] >> 1)
        leaves = len(minus) - LANES  # the bits of a row's number that name its leaf
        wanted, untested = f.wanted[rule] >> ROW_BITS & leaves, ~f.tested[rule] >> ROW_BITS & leaves
        subset = 0
        while True:
            old = load(minus, wanted | subset)
            store(minus, wanted | subset, old ^ ((old ^ colour) & holds))
            subset = (subset - untested) & untested
            if not subset:
                break
    return state
