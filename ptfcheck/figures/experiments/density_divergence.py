"""The divergence and the bins of three density estimators, against the size of the sample."""

from matplotlib.figure import Figure

from ...studies.experiments.density_divergence import METHODS
from ...studies.study import Study
from ..canvas import new_axes


def draw(study: Study) -> Figure:
    panels = new_axes(1, 2, size=(5, 3.8))
    for axes, key in zip(panels, ("divergence", "bins"), strict=True):
        for method, marker in zip(METHODS, "os^", strict=True):
            points = [(row["samples"], row[key]) for row in study.rows if row["method"] == method]
            axes.plot(*zip(*points, strict=True), marker=marker, ms=4, label=method)
        axes.set(xscale="log", xlabel="samples")
    panels[0].set(yscale="log", ylabel="KL divergence, nats")
    panels[0].legend(frameon=False)
    panels[1].set(ylabel="bins", ylim=(0, None))
    figure: Figure = panels[0].figure
    return figure
