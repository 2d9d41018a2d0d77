"""Examples, time, and the success rate of Theorem 17, against the number of variables."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ...studies.study import Study
from ..canvas import COLOURS, new_axes

_LEARNERS = {
    "gauss": "Gaussian elimination",
    "restrict": "restriction (Theorem 17)",
    "meet": "meet in the middle (Theorem 18)",
}


def draw(study: Study) -> Figure:
    examples, seconds, rate = new_axes(1, 3, (4.6, 4.6))
    for (learner, label), colour in zip(_LEARNERS.items(), COLOURS, strict=False):
        at = _columns([row for row in study.rows if row.get("learner") == learner])
        n = at["variables"]
        examples.plot(n, at["examples"], "o-", color=colour, label=label)
        examples.fill_between(n, at["fewest"], at["most"], color=colour, alpha=0.15, linewidth=0)
        seconds.plot(n, at["seconds"], "o-", color=colour, label=label)
    at = _columns([row for row in study.rows if "exact_rate" in row])
    n, observed = at["variables"], at["observed_rate"]
    examples.plot(n, at["sample_size"], "--", color=COLOURS[1], label="Theorem 17's sample size")
    examples.plot(n, n, ":", color=COLOURS[-1], label="n")
    rate.plot(n, at["exact_rate"], "-", color=COLOURS[-2], label="exact")
    spread = (observed - at["rate_low"], at["rate_high"] - observed)
    rate.errorbar(n, observed, spread, fmt="o", color=COLOURS[1], label="observed, 95% interval")
    for axes, title, unit in (
        (examples, "Examples to recover the parity", "examples (median, and range)"),
        (seconds, "Time with that many examples", "CPU seconds (median)"),
        (rate, "Success of one try of Theorem 17", "probability"),
    ):
        axes.set(xscale="log", yscale="log", title=title, xlabel="variables, n", ylabel=unit)
        axes.set_xticks(n, [f"{value:,}" for value in n])
        axes.set_xticks([], minor=True)
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.16), frameon=False, fontsize=9)
    figure: Figure = examples.figure
    return figure


def _columns(rows: list[Any]) -> dict[str, Any]:
    return {key: np.array([row[key] for row in rows]) for key in rows[0]}
