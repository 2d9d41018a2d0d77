"""Recall against bins, learned and of equal width."""

from matplotlib.figure import Figure
from matplotlib.ticker import ScalarFormatter

from ...studies.study import Study
from ..canvas import new_axes


def draw(study: Study) -> Figure:
    axes = new_axes()
    for method, style in (("learned", "o-"), ("equal-width", "s-")):
        points = [(row["bins"], row["recall"]) for row in study.rows if row["method"] == method]
        axes.plot(*zip(*points, strict=True), style, ms=4, label=f"{method} bins", clip_on=False)
    axes.set(xscale="log", xlabel="bins in all", ylabel="recall at 95% precision, %", ylim=(0, 100))
    axes.xaxis.set_major_formatter(ScalarFormatter())
    axes.set_title("Seeded sequences in place of the malware data", loc="left")
    axes.legend(frameon=False, loc="lower right")
    figure: Figure = axes.figure
    return figure
