"""The toy problem's errors and bins against gamma."""

from matplotlib.figure import Figure

from ...studies.study import Study
from ..canvas import COLOURS, new_axes


def draw(study: Study) -> Figure:
    errors, bins = new_axes(1, 2, size=(5, 3.8))
    column = {key: [row[key] for row in study.rows] for key in study.rows[0]}
    errors.plot(column["gamma"], column["test_error"], "o-", ms=4, label="test")
    errors.plot(column["gamma"], column["training_error"], "s-", ms=4, label="training")
    errors.axhline(column["bayes_error"][0], color=COLOURS[7], linestyle="--", label="Bayes rule")
    errors.set(ylabel="error, %", ylim=(0, None))
    errors.legend(frameon=False)
    bins.plot(column["gamma"], column["bins"], "o-", ms=4, color=COLOURS[2])
    bins.set(ylabel="bins in all", ylim=(0, None))
    for axes in (errors, bins):
        axes.set_xlabel(r"$\gamma$")
    figure: Figure = errors.figure
    return figure
