"""The degree and weight that a certificate would claim, so that producers can compare forms."""

from typing import NamedTuple

from ..core.expansion import expand_if_quick
from ..core.functions import DecisionList
from ..core.prefix import PrefixForm
from ..kernel.census import census


class Size(NamedTuple):
    weight: int
    degree: int


def measure(f: DecisionList, form: PrefixForm, expanding: bool = True) -> Size:
    """Exact for single literals on distinct variables, or if it expands quickly; else at most."""
    figures = census(form, f)
    p = expand_if_quick(form, f) if expanding and not figures["weight"].exact else None
    if p is not None:
        return Size(p.weight, p.degree)
    return Size(int(figures["weight"].upper or 0), int(figures["degree"].upper or 0))
