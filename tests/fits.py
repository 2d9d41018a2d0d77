"""Data for the tests of learned discretization, and objectives written out the slow way."""

import csv
import sqlite3
from contextlib import closing
from fractions import Fraction

import clarabel
import numpy as np
from scipy import sparse
from scipy.linalg import block_diag
from sklearn.datasets import load_digits


def digit_sequences():
    """The digits 8 and 3 as (X, y), and each column of pixels as a sequence."""
    X, y = load_digits(return_X_y=True)
    kept = (y == 8) | (y == 3)
    return (X[kept], y[kept]), {f"column{k}": list(range(k, 65, 8)) for k in range(1, 9)}


def noisy_steps(seed, rows=40, features=2, missing=0.0):
    """Whole numbers, so that many lie on edges, and a label that depends on a band of the first."""
    random = np.random.default_rng(seed)
    X = random.integers(0, 21, (rows, features)).astype(float)
    y = (abs(X[:, 0] - 10) < 5) ^ (random.random(rows) < 0.15)
    y[:2] = True, False
    X[random.random(X.shape) < missing] = np.nan
    return X, np.where(y, "in", "out")


def write_csv(path, header, *columns):
    with open(path, "w", newline="", encoding="utf-8") as file:
        rows = np.column_stack([np.asarray(column, dtype=object) for column in columns])
        csv.writer(file).writerows([header, *(["" if x != x else x for x in row] for row in rows)])
    return path


def in_sqlite(query, header, rows, table="data"):
    """The last column of a query's result. NaN is stored as NULL."""
    quoted = ['"' + name.replace('"', '""') + '"' for name in (table, *header)]
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE {quoted[0]} ({', '.join(quoted[1:])})")
        database.executemany(
            f"INSERT INTO {quoted[0]} VALUES ({','.join('?' * len(header))})", rows
        )
        return [row[-1] for row in database.execute(query)]


def entries(feature):
    """A stored feature's values, as a list of numbers for each row."""
    items = (x if isinstance(x, list) else [x] * (x is not None) for x in feature["values"])
    return [list(map(Fraction, item)) for item in items]


def matrices(feature, function):
    """A and L as dense arrays of fractions, straight from their definitions."""
    grid, linear = list(map(Fraction, function["grid"])), function["shape"] == "linear"
    rows = entries(feature)
    size = len(grid) - 1 + linear + (not all(rows))
    A, L = np.zeros((len(rows), size), object), np.zeros((len(grid) - 2, size), object)
    for i, entry in enumerate(rows):
        A[i, -1] = int(not entry)
        for value in entry:
            x = min(max(value, grid[0]), grid[-1])
            j = sum(edge <= x for edge in grid[1:-1])
            past = (x - grid[j]) / (grid[j + 1] - grid[j]) if linear else Fraction(0)
            A[i, j] += (1 - past) / len(entry)
            A[i, j + linear] += past / len(entry)
    for j in range(len(L)):
        a, b, c = grid[j : j + 3]
        L[j, j : j + 2 + linear] = [(b - c) / (c - a), 1, (a - b) / (c - a)] if linear else [1, -1]
    return A, L


def exact_array(spellings):
    return np.array([Fraction(x) for x in spellings], object)


def stored_weights(subject):
    rows = len(subject["features"][0]["values"])
    return exact_array(subject.get("weights", {"values": ["1"] * rows})["values"])


def l1_term(fusion):
    """gamma, and the radius or None."""
    fusion = fusion or {}
    return Fraction(fusion.get("gamma", 0)), Fraction(
        fusion["radius"]
    ) if "radius" in fusion else None


def conic_optimum(P, q, blocks):
    """Clarabel's optimum of x'Px / 2 + q'x, where each block (G, h, cones) has h - Gx in cones."""
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-10
    G, h = np.vstack([b[0] for b in blocks]), np.concatenate([b[1] for b in blocks])
    P, G = sparse.csc_matrix(P), sparse.csc_matrix(G.astype(float))
    cones = [cone for block in blocks for cone in block[2]]
    return clarabel.DefaultSolver(P, q, G, h.astype(float), cones, settings).solve().obj_val


def l1_block(L, before, radius):
    """|Lv| <= e and sum e <= radius, where x is v, `before` other variables, and then e."""
    gap, eye = np.zeros((len(L), before)), np.eye(len(L))
    G, h = np.block([[L, gap, -eye], [-L, gap, -eye]]), np.zeros(2 * len(L))
    if radius is not None:
        G, h = (
            np.vstack([G, [0] * (L.shape[1] + before) + [1] * len(L)]),
            np.append(h, float(radius)),
        )
    return G, h, [clarabel.NonnegativeConeT(len(h))]


def svm_truth(certificate):
    """The exact objective of the stored solution, and Clarabel's optimum of the stored problem."""
    subject, e = certificate["subject"], certificate["evidence"]
    parts = list(map(matrices, subject["features"], e["functions"]))
    A, L = np.hstack([A for A, _ in parts]), block_diag(*(L for _, L in parts))
    v = exact_array(x for function in e["functions"] for x in function["values"])
    y, w = np.array(subject["labels"]["signs"], object), stored_weights(subject)
    lam, (gamma, radius) = Fraction(e["lambda"]), l1_term(e["fusion"])
    hinges = np.maximum(1 - y * (A @ v + Fraction(e["intercept"] or 0)), 0)
    variation = sum(abs(L @ v))
    objective = lam * (v @ v) / 2 + w @ hinges / sum(w) + gamma * variation
    assert radius is None or variation <= radius
    (m, n), k = A.shape, len(L)
    signed = y[:, None] * np.column_stack([A, [int(e["intercept"] is not None)] * m])
    G = np.block(
        [[-signed, -np.eye(m), np.zeros((m, k))], [0 * signed, -np.eye(m), np.zeros((m, k))]]
    )
    margins = G, np.repeat([-1, 0], m), [clarabel.NonnegativeConeT(2 * m)]
    P = np.diag([float(lam)] * n + [0] * (1 + m + k))
    q = np.array([0] * (n + 1) + list(w / sum(w)) + [gamma] * k, float)
    return objective, conic_optimum(P, q, [margins, l1_block(L, 1 + m, radius)])


def density_truth(certificate):
    """The objective of the stored density, and Clarabel's optimum of the stored problem."""
    subject, e = certificate["subject"], certificate["evidence"]
    A, L = matrices(subject["features"][0], e["function"])
    u, grid = exact_array(e["function"]["values"]), exact_array(e["function"]["grid"])
    w, (gamma, radius) = stored_weights(subject), l1_term(e["fusion"])
    areas = np.array(
        [np.diff(grid) @ (hat[1:] + hat[:-1]) / 2 for hat in np.eye(len(u), dtype=object)]
    )
    assert areas @ u == 1
    assert min(u) >= 0
    assert radius is None or sum(abs(L @ u)) <= radius
    assert all(grid[0] <= x <= grid[-1] for (x,) in entries(subject["features"][0]))
    A, w = A[w > 0], w[w > 0]
    objective = float(gamma * sum(abs(L @ u))) - w.astype(float) @ np.log((A @ u).astype(float))
    (m, n), k = A.shape, len(L)
    G = np.zeros((3 * m, n + m + k))  # (t, 1, Au) is in the exponential cone where t <= ln Au
    G[0::3, n : n + m], G[2::3, :n] = -np.eye(m), -A
    blocks = [
        (G, np.tile([0, 1, 0], m), [clarabel.ExponentialConeT()] * m),
        (np.array([[*areas, *[0] * (m + k)]]), np.ones(1), [clarabel.ZeroConeT(1)]),
        (-np.eye(n, n + m + k), np.zeros(n), [clarabel.NonnegativeConeT(n)]),
        l1_block(L, m, radius),
    ]
    q = np.array([0] * n + list(-w) + [gamma] * k, float)
    return objective, conic_optimum(np.zeros((len(q), len(q))), q, blocks)
