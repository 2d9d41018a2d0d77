"""Run the command line, in this process or in a new one."""

import json
import subprocess
import sys
from pathlib import Path

from typer.testing import CliRunner

from ptfcheck import write_checker
from ptfcheck.cli.app import app

ROOT = Path(__file__).parents[1]


def run(*arguments):
    """In this process. The result has `exit_code`, `stdout` and `stderr`."""
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def run_json(*arguments, code=0):
    """The one object that --json prints, from a run that must exit with `code`."""
    result = run(*arguments, "--json")
    assert result.exit_code == code, result.output
    return json.loads(result.stdout)


def spawn(*arguments, flags=(), **options):
    """In a new process, for what only a whole process shows."""
    command = [sys.executable, *flags, "-m", "ptfcheck", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, **{"cwd": ROOT, **options})


def spawn_checker(folder, *arguments):
    """The stand-alone checker, on a Python with no packages and no asserts."""
    write_checker(folder / "checker.pyz")
    command = [sys.executable, "-I", "-S", "-O", "checker.pyz", *arguments]
    return subprocess.run(command, capture_output=True, text=True, cwd=folder)
