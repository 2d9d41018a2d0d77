"""Progress on standard error: on a terminal only, and only once the work has taken a moment."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ..core.progress import Advance

_PATIENCE = 0.5  # seconds
_showing = threading.Lock()  # held by the outermost task; inner ones stay silent


@contextmanager
def terminal_progress(label: str, total: int | None, seconds: float | None) -> Iterator[Advance]:
    if not sys.stderr.isatty() or not _showing.acquire(blocking=False):
        yield lambda steps: None
        return
    done, finished, started = 0, threading.Event(), time.monotonic()

    def advance(steps: int) -> None:
        nonlocal done
        done += steps

    def draw() -> None:
        if finished.wait(_PATIENCE):
            return
        from rich import progress
        from rich.console import Console

        with progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeRemainingColumn() if total else progress.TimeElapsedColumn(),
            progress.TextColumn("left" if total else ""),
            console=Console(stderr=True),
            transient=True,
            auto_refresh=False,
            redirect_stdout=False,
            speed_estimate_period=300,
        ) as bar:
            task = bar.add_task(label, total=total, completed=done)
            bar.tasks[0].start_time = started
            while not finished.wait(0.2):
                bar.update(task, completed=done, refresh=True)

    painter = threading.Thread(target=draw, daemon=True)
    try:
        painter.start()
        yield advance
    finally:
        finished.set()
        painter.join()
        _showing.release()
