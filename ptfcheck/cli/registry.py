"""How a function becomes a command, with our exit codes in place of Typer's."""

import functools
from collections.abc import Callable
from typing import Any

import typer

from ..core import exits, progress
from ..core.files import check_writable
from .output import error_reporter
from .progress import terminal_progress

PANELS = POLYNOMIALS, BOUNDS, LEARNING, STUDIES = (
    "Polynomials",
    "Lower bounds",
    "Learning",
    "Studies",
)
_WRITTEN = ("output", "model_file", "plot", "csv", "latex")  # parameters that name files to write

Command = Callable[..., int]

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
    context_settings={"help_option_names": ["-h", "--help"]},
)
learn = typer.Typer(no_args_is_help=True, help="Learn a parity or a decision list from examples.")
app.add_typer(learn, name="learn", rich_help_panel=LEARNING)


def command(name: str, panel: str, group: typer.Typer = app) -> Callable[[Command], Command]:
    """Register a function that returns its exit code."""

    def register(function: Command) -> Command:
        @functools.wraps(function)
        def guarded(**arguments: Any) -> None:
            def work() -> int:
                for path in filter(None, map(arguments.get, _WRITTEN)):
                    check_writable(path)
                with progress.reporting(terminal_progress):
                    return function(**arguments)

            report = error_reporter(arguments.get("as_json", False))
            raise typer.Exit(exits.run(lambda: exits.attempt(work, report)))

        # A polynomial such as `-x1 + 1` is an argument, not an option.
        settings = {"ignore_unknown_options": "polynomial" in function.__annotations__}
        group.command(name, rich_help_panel=panel, context_settings=settings)(guarded)
        return function

    return register
