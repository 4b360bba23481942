"""Register and time benchmarks. A module named bench_* adds its own."""

import random
import timeit
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass

BENCHMARKS = []


@dataclass(frozen=True)
class Benchmark:
    """`prepare(size)` gives calls by name: "ours", and any rivals.

    `time` is the power of the size at which the chapter says time grows.
    """

    name: str
    sizes: tuple[int, ...]
    time: float
    prepare: Callable


def benchmark(name, sizes, time):
    def register(prepare):
        BENCHMARKS.append(Benchmark(name, sizes, time, prepare))
        return prepare

    return register


def seconds(calls, rounds=3):
    """Return the best time of each call. Rivals take turns, to share noise."""
    repeats = {name: _repeats(call) for name, call in calls.items()}
    best = dict.fromkeys(calls, float("inf"))
    for _ in range(rounds):
        for name, call in calls.items():
            taken = timeit.timeit(call, "gc.enable()", number=repeats[name])
            best[name] = min(best[name], taken / repeats[name])
    return best


def _repeats(call):
    return max(1, int(0.03 / timeit.timeit(call, number=1)))


def peak_bytes(call):
    tracemalloc.start()
    call()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def normal_rows(m, n, seed=0):
    rng = random.Random(seed)
    return [[rng.gauss(0, 1) for _ in range(n)] for _ in range(m)]


def regression_problem(m, n, seed=0):
    """Return X, with an intercept among its n columns, and a noisy y."""
    rows = normal_rows(m, n, seed)
    return [[1.0, *row[1:]] for row in rows], [sum(row) for row in rows]
