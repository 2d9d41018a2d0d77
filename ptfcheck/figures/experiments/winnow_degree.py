"""Mistakes against the degree of Expanded-Winnow."""

from typing import cast

from matplotlib.figure import Figure

from ...studies.study import Study
from ..canvas import new_axes
from ..mistakes import draw_mistakes


def draw(study: Study) -> Figure:
    axes = new_axes()
    draw_mistakes(axes, study, "degree", "degree of Expanded-Winnow")
    degrees = [row["degree"] for row in study.rows]
    axes.set(yscale="log", xticks=degrees, title=f"Learning ODDMAXBIT on {degrees[-1]} variables")
    return cast(Figure, axes.figure)
