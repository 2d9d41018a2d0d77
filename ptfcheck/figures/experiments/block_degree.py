"""Degree against block size, which shows where Chebyshev starts to pay."""

from typing import Any

from matplotlib.figure import Figure

from ...constructions.chebyshev import block_degree
from ...studies.study import Study
from ..canvas import COLOURS, new_axes


def draw(study: Study) -> Figure:
    axes = new_axes()
    blocks: list[Any] = [row["block"] for row in study.rows]
    sizes = range(2, blocks[-1] + 1)
    composed = list(map(block_degree, sizes))
    axes.plot(sizes, sizes, color=COLOURS[1], lw=1.3, label="outer: $h$")
    formula = r"composed: $\min(h,\ 2\lceil\sqrt{h}\,\rceil\,\lceil\log_2 h\rceil)$"
    axes.plot(sizes, composed, color=COLOURS[4], lw=1.8, label=formula)
    axes.fill_between(sizes, composed, sizes, color=COLOURS[4], alpha=0.12, linewidth=0)
    tuned = [row["tuned"] for row in study.rows]
    axes.plot(blocks, tuned, "D-", color=COLOURS[0], ms=3.5, lw=1.3, label="tuned")
    first = next(h for h in sizes if block_degree(h) < h)
    axes.annotate(
        f"Chebyshev first saves\ndegree at $h$ = {first}",
        (first, first),
        (0.04, 0.45),
        textcoords="axes fraction",
        arrowprops={"arrowstyle": "->", "color": COLOURS[7]},
        fontsize=9,
    )
    axes.set(xlabel="rules in a block, $h$", ylabel="degree", xlim=(0, None), ylim=(0, None))
    axes.legend(frameon=False, loc="upper left")
    figure: Figure = axes.figure
    return figure
