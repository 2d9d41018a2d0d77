"""The linear equations of an interior-point step, solved by one dense Cholesky factorisation.

With M = [A; L], P diagonal, L banded and a positive diagonal G, they are

    P dx - M'dd = top,    M dx + G dd = bottom.

The factor has the order of the rows of A, or of its occupied columns, whichever are fewer.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse
from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

from ..core.limits import Limit

Vector = NDArray[np.float64]
Matrix = Any  # scipy.sparse.csr_array
Inverse = Callable[[Vector], Vector]
Solve = Callable[[Vector, Vector], tuple[Vector, Vector]]

ORDER = Limit("rows, and as many occupied cells or more", 12_000)
_DENSE = 1 / 14  # past this share of non-zero entries, a dense product is the faster
_ONE_THREAD = 1500  # below this order, threads cost more than they save
_blas = cache(ThreadpoolController)


class Equations:
    def __init__(self, curvature: Vector, A: Matrix, L: Matrix) -> None:
        self.curvature, self.A, self.L = curvature, A, L
        self.AT, self.LT = A.T.tocsr(), L.T.tocsr()
        filled = np.diff(self.AT.indptr) > 0
        self.used, self.empty = np.flatnonzero(filled), np.flatnonzero(~filled)
        self.order = min(A.shape[0], len(self.used))
        ORDER.check(self.order, "use a coarser grid")
        self.by_rows = A.shape[0] < 0.7 * len(self.used) and curvature.all()
        self.packed = self.AT[self.used]
        self.dense = self.packed.nnz > _DENSE * A.shape[0] * len(self.used)
        self.packed = self.packed.toarray() if self.dense else self.packed

    def threads(self) -> AbstractContextManager[Any]:
        limit = 1 if self.order < _ONE_THREAD else None
        context: AbstractContextManager[Any] = _blas().limit(limits=limit, user_api="blas")
        return context

    def factor(self, give: Vector) -> Solve:
        """Raises LinAlgError if rounding has made the matrix singular."""
        A, L, AT, LT, m = self.A, self.L, self.AT, self.LT, self.A.shape[0]
        hard, stiff = 1 / give[:m], 1 / give[m:]
        band = (sparse.diags_array(self.curvature) + (LT * stiff) @ L).tocsr()
        if not self.by_rows:
            inverse = self._eliminated(band, hard)

            def by_columns(top: Vector, bottom: Vector) -> tuple[Vector, Vector]:
                dx = inverse(top + AT @ (hard * bottom[:m]) + LT @ (stiff * bottom[m:]))
                return dx, (bottom - np.concatenate([A @ dx, L @ dx])) / give

            return by_columns
        unband = _banded(band)
        kernel = A @ np.ascontiguousarray(unband(AT.toarray(order="F")))
        kernel[np.diag_indices(m)] += give[:m]
        unkernel = _dense(kernel)

        def by_rows(top: Vector, bottom: Vector) -> tuple[Vector, Vector]:
            dx = unband(top + LT @ (stiff * bottom[m:]))
            dd = unkernel(bottom[:m] - A @ dx)
            dx = dx + unband(AT @ dd)
            return dx, np.concatenate([dd, stiff * (bottom[m:] - L @ dx)])

        return by_rows

    def _eliminated(self, band: Matrix, hard: Vector) -> Inverse:
        """The inverse of band + A' hard A. An empty column is tied to its neighbours only."""
        used, empty = self.used, self.empty
        if self.dense:
            gram = linalg.blas.dsyrk(1.0, (self.packed * np.sqrt(hard)).T, trans=1).T
        else:
            gram = ((self.packed * hard).tocsr() @ self.packed.T).toarray()
        inner = band[used][:, used].tocoo()
        gram[inner.row, inner.col] += inner.data
        if not len(empty):
            return _dense(gram)
        unband, ties = _banded(band[empty][:, empty]), band[empty][:, used]
        rim = np.unique(ties.indices)
        gram[np.ix_(rim, rim)] -= ties[:, rim].T @ unband(ties[:, rim].toarray(order="F"))
        ungram, back = _dense(gram), ties.T.tocsr()

        def inverse(vector: Vector) -> Vector:
            found = np.empty_like(vector)
            found[used] = ungram(vector[used] - back @ unband(vector[empty]))
            found[empty] = unband(vector[empty] - ties @ found[used])
            return found

        return inverse


def _dense(matrix: Vector) -> Inverse:
    """From the lower triangle, which it overwrites."""
    factor = linalg.cho_factor(matrix.T, overwrite_a=True, check_finite=False)
    return partial(linalg.cho_solve, factor, check_finite=False)


def _banded(matrix: Matrix) -> Inverse:
    size = matrix.shape[0]
    diagonals = np.zeros((min(3, size), size))
    for k, row in enumerate(diagonals):
        row[: size - k] = matrix.diagonal(k)
    factor = linalg.cholesky_banded(diagonals, lower=True, check_finite=False)
    return partial(linalg.cho_solve_banded, (factor, True), check_finite=False)
