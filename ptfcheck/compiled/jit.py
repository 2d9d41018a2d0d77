"""How numba compiles and caches our loops."""

import hashlib
from collections.abc import Callable
from functools import cache
from importlib import resources
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
from llvmlite import binding

F = TypeVar("F", bound=Callable[..., Any])

# Loops that allocate nothing can do without reference counts.
_BARE = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}


def inner(function: F) -> F:
    """Compile a function that only compiled code calls."""
    return cast(F, numba.njit(no_cpython_wrapper=True, **_BARE)(function))


def inline(function: F) -> F:
    """Like `inner`, for a function whose vectors must stay in registers."""
    return cast(F, numba.njit(no_cpython_wrapper=True, forceinline=True, **_BARE)(function))


def entry(function: F, variant: object = None) -> F:
    """Compile a function that Python calls. A variant is for one set of argument types."""
    return cast(F, _cached(function, variant, nogil=True, **_BARE))


def allocating(function: F) -> F:
    """Like `entry`, for a function that makes arrays."""
    return cast(F, _cached(function, None))


@cache
def fingerprint(package: str) -> str:
    """Names the sources of a package's compiled code, and of the arrays that it reads."""
    folders = map(resources.files, (package, str(__package__)))
    sources = [path for folder in folders for path in folder.iterdir() if path.name.endswith(".py")]
    return hashlib.sha256(b"".join(sorted(path.read_bytes() for path in sources))).hexdigest()


@cache
def _cached(function: Callable[..., Any], variant: object, **options: object) -> Any:
    # numba names cache files after the function. It overlooks a change in another source file, and
    # processes that save different machine code under one name at once can swap it.
    source = fingerprint(function.__module__.rpartition(".")[0])
    identity = (source, binding.get_host_cpu_name(), numba.__version__, variant)
    own = FunctionType(function.__code__, function.__globals__, argdefs=function.__defaults__)
    own.__qualname__ = (
        f"{function.__name__}_{hashlib.sha256(repr(identity).encode()).hexdigest()[:12]}"
    )
    try:
        return numba.njit(cache=True, **options)(own)
    except RuntimeError:  # there is nowhere to write
        return numba.njit(**options)(own)
