"""Read what a user expects a certificate to be about."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..core.errors import expect
from ..core.examples import Examples
from ..core.functions import Function
from ..kernel.rows import Rows
from ..kernel.series import Series
from .functions import function


class Source(NamedTuple):
    """A file or a family, with the flags that say how to read it."""

    given: Any
    format: str | None = None
    positive: str | None = None
    target: str | None = None


def expected_subject(source: Any, stored: Any) -> Any:
    """The user's function or data, read as the same sort of thing as the stored subject."""
    given, form, positive, target = source if isinstance(source, Source) else Source(source)
    if isinstance(stored, Function):
        return function(given, format=form, positive=positive, target=target)
    expect(form is positive is None, "data takes no --format or --positive")
    # The certificate names its label, so the user's --target has to be checked against it.
    label = (
        stored.labels.column
        if isinstance(stored, Rows) and stored.labels
        else getattr(stored, "target", None)
    )
    expect(
        target in (None, label), f"the certificate's label is {label or 'unnamed'}, not {target}"
    )
    from . import examples, rows, series  # these load numpy

    readers: dict[type, Callable[[Any, Any], Any]] = {
        Examples: examples.examples_like,
        Rows: rows.rows_like,
        Series: series.series_like,
    }
    return readers[type(stored)](given, stored)
