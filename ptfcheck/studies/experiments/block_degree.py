"""The degree that each construction needs for a block of a given size."""

from ...api.ptf import build
from ...constructions.chebyshev import block_degree
from ...core import progress
from ...core.functions import oddmaxbit
from ..study import Study

_SIZES = (2, 5, 10, 20, 50, 100, 200, 343, 500, 750, 1000, 1500, 2000)


def run(seed: int, quick: bool) -> Study:
    sizes = _SIZES[:8] if quick else _SIZES
    rows = []
    for h in progress.track(sizes, "Building", len(sizes)):
        tuned = build(oddmaxbit(2 * h), "tuned", block=h, method="structural")
        degrees = {"outer": h, "composed": block_degree(h), "tuned": int(tuned.degree)}
        rows.append({"block": h, **degrees})
    saving = [h for h in range(2, sizes[-1] + 1) if block_degree(h) < h]
    steady = 1 + max(set(range(sizes[-1] + 1)) - set(saving))
    last = rows[-1]
    findings = (
        f"Chebyshev first saves degree at {saving[0]} rules a block, and does so at every size "
        f"from {steady} to {sizes[-1]:,}.",
        f"At {last['block']:,} rules the composed degree is {last['composed']}, and the tuned "
        f"degree is {last['tuned']}.",
    )
    setting = (
        "The degree of a full block of single literals: by the paper's formulas for the outer and "
        "composed constructions, and from a verified polynomial for two blocks for the tuned one."
    )
    return Study("block-degree", setting, tuple(rows), findings)
