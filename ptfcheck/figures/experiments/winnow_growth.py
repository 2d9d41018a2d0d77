"""Mistakes against n. On the left, growth like log n is a straight line; on the right, a power."""

from typing import cast

from matplotlib.figure import Figure

from ...studies.study import Study
from ..canvas import new_axes
from ..mistakes import draw_mistakes


def draw(study: Study) -> Figure:
    left, right = new_axes(1, 2, (5.2, 4.2))
    for axes in (left, right):
        draw_mistakes(axes, study, "n", "variables, of which 3 matter")
        axes.set_xscale("log", base=2)
    left.set(ylim=(0, 1.4 * int(study.rows[-1]["bound"] or 1)), title="A straight line is log n")
    right.set(yscale="log", title="A straight line is a power of n")
    return cast(Figure, left.figure)
