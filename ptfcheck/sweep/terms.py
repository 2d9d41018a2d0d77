"""A polynomial as arrays: once rounded to 32 bits, and once exactly, in 64-bit limbs."""

from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.polynomial import Polynomial

Array = NDArray[Any]

ROW_BITS = 6  # a row is the 64 inputs that differ in the last six variables
LEAF_BITS = 3  # a leaf is eight rows, which are evaluated in registers
NARROW_CEILING = 2**31 - 1


class Terms(NamedTuple):
    """Limbs, the most significant first. A limb is a run of groups, and a group a run of terms.

    The terms of a group share the variables that a block fixes, so one test serves them all.
    """

    limbs: Array  # where each limb's groups start, and the last one's end
    fixed: Array  # a group's variables among the fixed ones
    starts: Array  # where each group's terms start, and the last one's end
    slots: Array  # a term's variables among the free ones
    digits: Array
    ceiling: int  # above the magnitude of every value of every limb
    doubt: int  # a lead of this much cannot be lost to the bits further down
    width: int  # bits from one limb to the next


class Rows(NamedTuple):
    """The rows that can be nonzero when j of a block's row variables are still free."""

    starts: Array  # level j is offsets[starts[j] : starts[j + 1]]
    offsets: Array


def monomials(p: Polynomial) -> Array:
    """Each term's monomial as an index. This is core.cube.masks, several times quicker."""
    found = [monomial for monomial, _ in p.terms]
    variables = np.frombuffer(bytes(chain.from_iterable(found)), np.uint8)
    bits = np.uint64(1) << (len(p.variables) - variables).astype(np.uint64)
    sums = np.concatenate([np.zeros(1, np.uint64), np.cumsum(bits)])  # wrapping round is harmless
    ends = np.cumsum([0, *map(len, found)])
    return np.diff(sums[ends]).astype(np.int64)


def rounded(masks: Array, coefficients: list[int], weight: int, block: int) -> Terms:
    """One 32-bit limb: p over a power of two. Each term is off by at most a half."""
    shift = 0 if weight < NARROW_CEILING else weight.bit_length() - 30
    half = 1 << shift >> 1
    # Shifting first keeps one huge coefficient from making every sum as long.
    digits = [((c >> shift - 1) + 1) >> 1 for c in coefficients] if half else coefficients
    arrays = _grouped(np.zeros_like(masks), masks, np.array(digits, np.int32), 1, block)
    return Terms(*arrays, NARROW_CEILING, len(masks) + 1 if shift else 0, 0)


def exact(masks: Array, coefficients: list[int], block: int) -> tuple[Terms, int]:
    """The limbs of p * 2^pad, and the pad, which fills the top limb.

    A digit has its coefficient's sign. Zero digits are left out, so that the arrays are in
    proportion to the polynomial however uneven its coefficients are.
    """
    count = len(masks) + 1
    width = min(56, 60 - count.bit_length())  # leaves room for sums of terms, and for `doubt`
    lengths = np.array([c.bit_length() for c in coefficients], np.int64)
    longest = int(lengths.max(initial=1))
    limbs, pad = -(-longest // width), -longest % width

    # Read each digit as the eight bytes in which it lies.
    sizes = (lengths + pad) // 8 + 8
    pairs = zip(coefficients, sizes.tolist(), strict=True)
    raw = b"".join([(abs(c) << pad).to_bytes(size, "little") for c, size in pairs]) + bytes(8)
    words: Array = np.ndarray((len(raw) - 7,), "<i8", raw, strides=(1,))
    each = -(-(lengths + pad) // width)
    term = np.repeat(np.arange(len(masks)), each)
    place = np.arange(len(term)) - (np.cumsum(each) - each)[term]
    bit = 8 * (np.cumsum(sizes) - sizes)[term] + width * place
    digits = (words[bit >> 3] >> (bit & 7)) & ((1 << width) - 1)
    digits *= np.array([-1 if c < 0 else 1 for c in coefficients], np.int64)[term]

    arrays = _grouped(limbs - 1 - place, masks[term], digits, limbs, block)
    return Terms(*arrays, count * ((1 << width) - 1), 2 * count, width), pad


def live_rows(masks: Array, block: int) -> Rows:
    live = np.zeros(1 << (block - ROW_BITS), bool)
    live[(masks >> ROW_BITS) & (len(live) - 1)] = True
    levels = [np.flatnonzero(live)]
    while len(live) > 1:
        live = live.reshape(2, -1).any(axis=0)
        levels.insert(0, np.flatnonzero(live))
    return Rows(np.cumsum([0, *map(len, levels)]), np.concatenate(levels) << ROW_BITS)


def _grouped(
    limb: Array, masks: Array, digits: Array, limbs: int, block: int
) -> tuple[Array, Array, Array, Array, Array]:
    kept = np.flatnonzero(digits)
    order = kept[np.lexsort((masks[kept] >> block, limb[kept]))]
    limb, fixed, slots = limb[order], masks[order] >> block, masks[order] & ((1 << block) - 1)
    firsts = np.flatnonzero(np.diff(limb, prepend=-1) | np.diff(fixed, prepend=-1))
    return (
        np.searchsorted(limb[firsts], np.arange(limbs + 1)),
        fixed[firsts],
        np.append(firsts, len(order)).astype(np.uint64),
        slots.astype(np.uint32),
        digits[order],
    )
