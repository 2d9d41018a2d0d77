"""Every error that ptfcheck raises on purpose."""


class PtfcheckError(Exception):
    """The root of ptfcheck's errors."""


class InputError(PtfcheckError, ValueError):
    """Bad input or usage. The message names the cause."""


class LimitError(PtfcheckError):
    """Valid input that is past a limit, out of time, or beyond the method."""


class InternalError(PtfcheckError):
    """A bug of ours, such as two exact methods that disagree."""


def expect(condition: object, message: str) -> None:
    """Raise InputError unless the condition holds. Unlike assert, it survives `python -O`."""
    if not condition:
        raise InputError(message)
