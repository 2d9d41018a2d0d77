"""Read what a user expects a certificate to be about."""

from typing import Any, NamedTuple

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
    return function(given, format=form, positive=positive, target=target)
