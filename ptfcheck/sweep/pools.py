"""Hand sub-cubes to threads or to a cluster, a bounded number at a time."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import NamedTuple

from ..core.cube import Minimum
from .problem import Problem, Solver

_TASK_SECONDS = 0.5  # long beside a scheduler's overhead, and short beside a person's patience
_MOST_CUBES = 1024  # in one task


class Batch(NamedTuple):
    minima: list[Minimum]
    seconds: float
    worker: str | None  # its address, if it is not this process


class Pool(NamedTuple):
    submit: Callable[[Sequence[int]], Future[Batch]]
    threads: Callable[[], int]  # a cluster may grow and shrink


def solve(solver: Solver, cubes: Sequence[int], worker: str | None = None) -> Batch:
    start = time.perf_counter()
    minima = [solver.minimum(cube) for cube in cubes]
    return Batch(minima, time.perf_counter() - start, worker)


@contextmanager
def own_threads(problem: Problem, count: int) -> Iterator[Pool]:
    solver = Solver(problem)
    solver.compile()
    executor = ThreadPoolExecutor(count, "ptfcheck-sweep")
    try:
        yield Pool(lambda cubes: executor.submit(solve, solver, cubes), lambda: count)
    finally:
        solver.stop()
        executor.shutdown(cancel_futures=True)


def batches(pool: Pool, cubes: Sequence[int]) -> Iterator[Batch]:
    """Each sub-cube's minimum once, with at most two tasks pending for each thread."""
    pending: set[Future[Batch]] = set()
    given, size = 0, 1
    while pending or given < len(cubes):
        room = 2 * pool.threads()
        while len(pending) < room and given < len(cubes):
            # Tasks shrink towards the end, so that the threads finish together.
            share = max(1, min(size, (len(cubes) - given) // room))
            pending.add(pool.submit(cubes[given : given + share]))
            given += share
        done, pending = wait(pending, _TASK_SECONDS, FIRST_COMPLETED)
        for future in done:
            batch = future.result()
            wanted = _TASK_SECONDS * max(1, room // 32)  # keeps a large cluster's tasks few
            fitting = int(len(batch.minima) * wanted / max(batch.seconds, 1e-6))
            size = max(1, min(fitting, 2 * size, _MOST_CUBES))
            yield batch
