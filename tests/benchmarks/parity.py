"""Speed and memory of the parity learners: `python -m tests.benchmarks.parity`.

The comparison with M4RI needs Debian's libm4ri-dev. Times are CPU seconds on one core.
"""

import ctypes
import ctypes.util
import random
import statistics
import time
import tracemalloc

import numba
import numpy as np

from ptfcheck.learners.parity import gauss, meet
from ptfcheck.learners.parity.smallest import search
from ptfcheck.learners.parity.system import Clock, System


def timed(work):
    start = time.process_time()
    value = work()
    return time.process_time() - start, value


def planted(n, m, size, seed):
    generator = random.Random(seed)
    parity = sum(1 << j for j in generator.sample(range(n), size))
    rows = [generator.getrandbits(n) for _ in range(m)]
    return System([row | ((row & parity).bit_count() & 1) << n for row in rows], n), parity


def m4ri_times(n):
    """Each of M4RI's ways to a solution or an echelon form, on random matrices of its own."""
    name = ctypes.util.find_library("m4ri")
    if name is None:
        return {}
    library = ctypes.CDLL(name)
    library.mzd_init.restype = ctypes.c_void_p

    def matrix(columns):
        made = ctypes.c_void_p(library.mzd_init(n, columns))
        library.mzd_randomize(made)
        return made

    ways = {
        "mzd_solve_left": lambda a, b: library.mzd_solve_left(a, b, 0, 1),
        "mzd_echelonize_m4ri": lambda a, b: library.mzd_echelonize_m4ri(a, 0, 0),
        "mzd_echelonize_pluq": lambda a, b: library.mzd_echelonize_pluq(a, 0),
    }
    times = {}
    for way, work in ways.items():
        for _ in range(2):
            a, b = matrix(n), matrix(1)
            seconds, _ = timed(lambda: work(a, b))  # noqa: B023
            times[way] = min(seconds, times.get(way, seconds))
            library.mzd_free(a)
            library.mzd_free(b)
    return times


def elimination(n=16_384):
    system, _ = planted(n, n, n // 2, 0)
    ours, x = min(timed(lambda: gauss.echelon(system).solution()) for _ in range(2))
    assert not any((row & (x | 1 << n)).bit_count() & 1 for row in system.equations)
    print(f"solve {n:,} by {n:,}, from and to Python integers: {ours:.2f} s")
    times = m4ri_times(n)
    for way, seconds in times.items():
        print(f"  {way}: {seconds:.2f} s")
    if times:
        print(f"  ratio to the fastest: {ours / min(times.values()):.2f} (target: at most 1.5)")
    else:
        print("  not compared: libm4ri is not installed")


@numba.njit
def one_big_table(prints):
    """Store the sum of every three columns, then look for two that differ by the labels."""
    n, table = len(prints) - 1, np.zeros(1 << 26, np.int64)
    mask = len(table) - 1
    for probing in range(2):
        for i in range(n):
            for j in range(i):
                pair = prints[i] ^ prints[j] ^ (prints[n] if probing else 0)
                for k in range(j):
                    value = pair ^ prints[k]
                    slot = value * 0x1E3779B97F4A7C15 >> 30 & mask
                    while table[slot] != 0 and table[slot] != value:
                        slot = (slot + 1) & mask
                    if not probing:
                        table[slot] = value
                    elif table[slot] == value:
                        return True
    return False


def against_one_table(title, size):
    """The baseline, at a third full, tries size 6 alone, and does not recover the variables."""
    ours, theirs = [], []
    for seed in range(5):
        system, parity = planted(512, 80, size, seed)
        seconds, found = timed(lambda: search(system, 6, 0, Clock(), rivals=False))  # noqa: B023
        assert found.parity == (parity if size == 6 else None)
        ours.append(seconds)
        prints = meet.fingerprints(system.columns(), 0)
        seconds, matched = timed(lambda: one_big_table(prints))  # noqa: B023
        assert matched == (size == 6)
        theirs.append(seconds)
    a, b = statistics.mean(ours), statistics.mean(theirs)
    print(f"  {title}: {a:.3f} s; one big table {b:.3f} s; {b / a:.1f} times (target: at least 5)")


def size_six():
    print("size 6 among 512 variables from 80 examples, the mean of 5 problems")
    one_big_table(np.arange(1, 9))
    against_one_table("to find the parity", 6)
    against_one_table("to find that there is none", 40)
    system, parity = planted(512, 80, 6, 0)
    seconds, found = timed(lambda: search(system, 6, 0, Clock()))
    assert found == (parity, None, True)
    print(f"  to find it, and that it is the only one: {seconds:.3f} s")
    tracemalloc.start()  # the compiled loops allocate nothing, so this sees every array
    search(system, 6, 0, Clock())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"  working memory: {peak / 1e6:.1f} MB (target: at most 16)")


def size_eight():
    for title, size in (("to find the parity", 8), ("to find that there is none", 40)):
        system, parity = planted(256, 80, size, 0)
        seconds, found = timed(lambda: search(system, 8, 0, Clock()))  # noqa: B023
        assert found.parity == (parity if size == 8 else None)
        print(f"size 8 among 256, {title}: {seconds:.2f} s (target: at most 60)")


def main():
    small, _ = planted(40, 30, 4, 0)
    seconds, _ = timed(lambda: search(gauss.echelon(small).system, 4, 0, Clock()))
    print(f"compiling, or loading from the cache: {seconds:.1f} s")
    elimination()
    size_six()
    size_eight()


if __name__ == "__main__":
    main()
