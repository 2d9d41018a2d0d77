"""The fast engine. Importing it loads neither numba nor numpy."""

import os
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor

from ..core.cube import Minimum
from ..core.files import FilePath
from ..core.functions import Function
from ..core.polynomial import Polynomial


class FastEngine:
    free = 25

    def __init__(
        self,
        threads: int | None = None,
        checkpoint: FilePath | None = None,
        scheduler: str | None = None,
    ) -> None:
        self._threads = threads or os.cpu_count() or 1

    def seconds(self, n: int, terms: int, bits: int) -> float:
        limbs = 1 + bits // 45
        return float(limbs * (2**n * (1e-9 + terms * 1e-14) + terms * 1e-6))

    def trusted(self) -> tuple[str, ...]:
        return ("the compiled sweep (numba)",)

    def minima(self, f: Function, p: Polynomial, free: int) -> Generator[Minimum, None, None]:
        from .problem import Solver, prepare

        solver = Solver(prepare(f, p, free))
        solver.compile()
        pool = ThreadPoolExecutor(self._threads)
        try:
            for found in pool.map(
                solver.minima, ([c] for c in range(1 << len(f.variables) - free))
            ):
                yield from found
        finally:
            solver.stop()
            pool.shutdown(cancel_futures=True)
