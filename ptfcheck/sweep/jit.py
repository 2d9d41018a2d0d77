"""How this package has numba compile and cache its loops."""

import hashlib
import pkgutil
from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
from llvmlite import binding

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


@cache
def entry(function: F, variant: object) -> F:
    """Compile a function that Python calls, and cache it if there is anywhere to write.

    A variant is for one set of argument types.
    """
    # numba names cache files after the function. It overlooks a change in another source file, and
    # processes that save different machine code under one name at once can swap it.
    machine = binding.get_host_cpu_name(), numba.__version__
    tag = hashlib.sha256(repr((BUILD, machine, variant)).encode()).hexdigest()[:12]
    own = FunctionType(function.__code__, function.__globals__)
    own.__qualname__ = f"{function.__name__}_{tag}"
    try:
        return cast(F, numba.njit(nogil=True, cache=True, **_OPTIONS)(own))
    except RuntimeError:
        return cast(F, numba.njit(nogil=True, **_OPTIONS)(own))
