"""Read what a user expects a certificate to be about."""

from typing import Any

from .functions import function


def expected_subject(source: Any, stored: Any) -> Any:
    """The user's function or data, read as the same sort of thing as the stored subject."""
    return function(source)
