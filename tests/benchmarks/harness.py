"""Register and time benchmarks. A module named bench_* adds its own.

Times are processor times, so other work on the machine matters little. Unless
its name says otherwise, a rival starts from the same lists as we do.
"""

import gc
import os
import random
import resource
import subprocess
import sys
import time
import timeit
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass

BENCHMARKS = {}

BATCH = 0.01  # seconds; a quick call is repeated for about this long
PATIENCE = 0.5  # seconds; a call that has had this long gets no more rounds

# A child's peak counts its parent's memory, so a small process starts it.
PEAK_OF_CHILD = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(peak if sys.platform == "darwin" else 1024 * peak)
"""


@dataclass(frozen=True)
class Benchmark:
    """`prepare(size)` gives calls by name: "ours", and any rivals.

    `time` and `memory` are the powers of the size at which they should grow.
    They are checked between a tenth of `large` and `large`, unless there is
    just one size. Where a chapter is silent on memory, it should grow like
    the input and the output together.
    """

    name: str
    sizes: tuple[int, ...]
    time: float
    memory: float
    large: int
    prepare: Callable


def benchmark(name, sizes, time, memory=1, large=None):
    def register(prepare):
        BENCHMARKS[name] = Benchmark(
            name, sizes, time, memory, large or sizes[-1], prepare
        )
        return prepare

    return register


class Python:
    """A call that runs a new interpreter, with its bytecode cache allowed."""

    def __init__(self, *words):
        self.command = [sys.executable, *words]

    def __call__(self):
        self._output(self.command)

    def warmed(self):
        self()
        return self

    def peak_bytes(self):
        watcher = [sys.executable, "-c", PEAK_OF_CHILD]
        return int(self._output(watcher + self.command))

    @staticmethod
    def _output(command):
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
        return subprocess.check_output(command, env=env)


def clock():
    """Return the processor time of this process and its finished children."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def seconds(calls, rounds=3, patience=PATIENCE):
    """Return the best time of each call. Rivals take turns, to share noise."""
    best = {name: _time(call, 1) for name, call in calls.items()}
    for done in range(1, rounds + 1):
        for name, call in calls.items():
            if done * best[name] < patience:
                repeats = 1 + int(BATCH / max(best[name], 1e-6))
                best[name] = min(best[name], _time(call, repeats))
    return best


def _time(call, repeats):
    return timeit.timeit(call, "gc.enable()", clock, repeats) / repeats


def peak_bytes(call):
    if isinstance(call, Python):
        return call.peak_bytes()
    gc.collect()  # empties the free lists, whose reuse would not be counted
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
