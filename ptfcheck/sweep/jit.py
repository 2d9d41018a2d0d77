"""How this package has numba compile and cache its loops."""

import hashlib
import pkgutil
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])

_SOURCES = ("jit", "layout", "vectors", "loops", "signs", "terms", "problem")
# Names the compiled code and the layout of the arrays that it reads.
BUILD = hashlib.sha256(
    b"".join(pkgutil.get_data(__name__, f"{name}.py") or b"" for name in _SOURCES)
).hexdigest()[:12]

# The loops allocate nothing, so they can do without reference counts.
_OPTIONS = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}


def inner(function: F) -> F:
    """Compile a function that only compiled code calls."""
    return cast(F, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inline(function: F) -> F:
    """Like `inner`, for a function whose vectors must stay in registers."""
    return cast(F, numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


def entry(function: F) -> F:
    """Compile a function that Python calls, and cache it if there is anywhere to write."""
    # numba would not notice a change in another file, but it names cache files after this.
    function.__qualname__ += f"_{BUILD}"
    try:
        return cast(F, numba.njit(nogil=True, cache=True, **_OPTIONS)(function))
    except RuntimeError:
        return cast(F, numba.njit(nogil=True, **_OPTIONS)(function))
