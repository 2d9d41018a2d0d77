"""Compiled elimination over GF(2), by the method of four Russians.

A matrix is cut into strips of 512 columns, each stored row after row, so that a pass over a strip
reads memory in order and its tables stay in the cache. Each word of 64 columns gives up to 64
pivots. All sums of each eight pivot rows are tabulated, so eight look-ups clear that word of a row.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...compiled.jit import entry, inline, inner
from ...compiled.vectors import lanes, load, ones, splat, store

Array = NDArray[np.int64]
STRIP = 8  # words in one row of a strip, which is a cache line
TABLE_WORDS = 8 * 256 * STRIP
PANEL_WORDS = 64 + 64 + 8 * 256


@inline
def _lowest(word: Any) -> Any:
    return ones((word & -word) - 1)


@inner
def _find_pivots(
    matrix: Array, order: Array, pivots: Array, panel: Array, word: int, rank: int, eligible: int
) -> int:
    """Move the pivot rows of one word up to `rank`, and give the new rank.

    For a pivot in bit b, panel[b] is that word of its reduced row, and panel[64 + b] says which
    of the rows that were moved sum to that row.
    """
    m = len(order)
    base = (word // STRIP) * m * STRIP + word % STRIP
    for b in range(128):
        panel[b] = 0
    taken, count = 0, 0
    for row in range(rank, eligible):
        value, made = matrix[base + row * STRIP], 1 << count
        known = value & taken
        while known:
            b = _lowest(known)
            value ^= panel[b]
            made ^= panel[64 + b]
            known &= known - 1
        if value == 0:
            continue
        bit = _lowest(value)
        for b in range(bit):
            has = -(panel[b] >> bit & 1)
            panel[b] ^= value & has
            panel[64 + b] ^= made & has
        panel[bit], panel[64 + bit] = value, made
        taken |= 1 << bit
        to = rank + count
        pivots[to] = 64 * word + bit
        order[to], order[row] = order[row], order[to]
        for strip in range(word // STRIP * m * STRIP, len(matrix), m * STRIP):
            for at in range(strip, strip + STRIP, lanes(matrix)):
                moved = load(matrix, at + row * STRIP)
                store(matrix, at + row * STRIP, load(matrix, at + to * STRIP))
                store(matrix, at + to * STRIP, moved)
        count += 1
        if count == 64:
            break
    return rank + count


@inner
def _choose_sums(
    matrix: Array, sums: Array, pivots: Array, panel: Array, word: int, first: int, rank: int
) -> None:
    """For each row from `first`, the pivot rows whose sum reduces it."""
    m = len(sums)
    base = (word // STRIP) * m * STRIP + word % STRIP
    for byte in range(8):
        at = 128 + 256 * byte
        panel[at] = 0
        for b in range(8):
            for i in range(1 << b):
                panel[at + (1 << b) + i] = panel[at + i] ^ panel[64 + 8 * byte + b]
    for row in range(first, rank):
        sums[row] = panel[64 + pivots[row] % 64] ^ 1 << (row - first)
    for row in range(rank, m):
        value, chosen = matrix[base + row * STRIP], 0
        for byte in range(8):
            chosen ^= panel[128 + 256 * byte + (value >> 8 * byte & 255)]
        sums[row] = chosen


@inner
def _add_sums(matrix: Array, sums: Array, tables: Array, strip: int, first: int, rank: int) -> None:
    for byte in range(8):
        for part in range(0, STRIP, lanes(matrix)):
            at = 256 * STRIP * byte + part
            store(tables, at, splat(tables, 0))
            for b in range(min(8, rank - first - 8 * byte)):
                pivot = load(matrix, strip + (first + 8 * byte + b) * STRIP + part)
                for i in range(1 << b):
                    store(tables, at + ((1 << b) + i) * STRIP, load(tables, at + i * STRIP) ^ pivot)
    for row in range(first, len(sums)):
        chosen, at = sums[np.uint64(row)], strip + row * STRIP
        for part in range(0, STRIP, lanes(matrix)):
            total = load(matrix, at + part)
            for byte in range(8):
                place = 256 * byte + (chosen >> 8 * byte & 255)
                total = total ^ load(tables, place * STRIP + part)
            store(matrix, at + part, total)


@entry
def clear_words(
    matrix: Array,
    order: Array,
    pivots: Array,
    sums: Array,
    panel: Array,
    tables: Array,
    start: int,
    stop: int,
    rank: int,
    eligible: int,
) -> int:
    """Eliminate the columns in words `start` to `stop`, and give the rank so far.

    Only the first `eligible` rows may become pivot rows. `order` follows the rows as they move,
    and `pivots` takes the column of each pivot. `sums`, `panel` and `tables` are scratch space.
    """
    size = len(order) * STRIP
    for word in range(start, stop):
        first = rank
        rank = _find_pivots(matrix, order, pivots, panel, word, first, eligible)
        if rank > first:
            _choose_sums(matrix, sums, pivots, panel, word, first, rank)
            for strip in range(word // STRIP * size, len(matrix), size):
                _add_sums(matrix, sums, tables, strip, first, rank)
    return rank
