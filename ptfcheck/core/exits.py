"""Exit codes, shared by the command line and the stand-alone checker."""

import _thread
import os
import sys
import threading
import traceback
from collections.abc import Callable, Iterable

from .errors import InputError, LimitError

VERIFIED, REJECTED, BAD_INPUT, UNDECIDED, BUG, INTERRUPTED, CLOSED_PIPE = 0, 1, 2, 3, 70, 130, 141
CODES = {"verified": VERIFIED, "rejected": REJECTED, "undecided": UNDECIDED}


def worst(codes: Iterable[int]) -> int:
    """The code of a run over several certificates.

    >>> worst([0, 3, 1])
    1
    """
    return min(codes, key=(BUG, BAD_INPUT, REJECTED, UNDECIDED, VERIFIED).index)


def attempt(action: Callable[[], int], report: Callable[[int, str], None] | None = None) -> int:
    """The action's code. An error is told on standard error, and to `report`, and gives its own."""
    try:
        return action()
    except BrokenPipeError:
        raise
    except InputError as error:
        code, message = BAD_INPUT, str(error)
    except LimitError as error:
        code, message = UNDECIDED, str(error)
    except MemoryError:
        code, message = UNDECIDED, "out of memory; a machine with more would decide it"
    except OSError as error:
        code, message = BAD_INPUT, f"{error.filename or 'output'}: {error.strerror or error}"
    except Exception as error:
        traceback.print_exc()
        code, message = BUG, f"this is a bug in ptfcheck, and nothing was verified: {error}"
    print("undecided:" if code == UNDECIDED else "error:", message, file=sys.stderr)
    if report:
        report(code, message)
    return code


def run(main: Callable[[], int]) -> int:
    """The exit code of a whole program, whatever stops it."""

    def flushed() -> int:
        code = main()
        sys.stdout.flush()
        return code

    usual = sys.unraisablehook

    def unraisable(lost: "sys.UnraisableHookArgs") -> None:
        # Python drops a Ctrl-C that lands in a finaliser or a callback, as while numba compiles.
        if issubclass(lost.exc_type, KeyboardInterrupt):
            threading.Timer(0.05, _thread.interrupt_main).start()
        else:
            usual(lost)

    sys.unraisablehook = unraisable
    try:
        code = attempt(flushed)
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        code = INTERRUPTED
    except BrokenPipeError:
        code = CLOSED_PIPE
    finally:
        sys.unraisablehook = usual
    try:
        sys.stdout.flush()
    except OSError:
        # Python would flush again on the way out, fail again, and replace the code with 120.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return code
