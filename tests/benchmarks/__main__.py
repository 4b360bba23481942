"""Time the library beside its peers: python -m tests.benchmarks [WORD]."""

import argparse
import importlib
import math
import os
import platform
from pathlib import Path

from tests.benchmarks import goals
from tests.benchmarks.harness import BENCHMARKS, peak_bytes, seconds

ABOVE = 0.3  # in the power: twice the stated cost, at ten times the size
BELOW = 0.7  # fixed costs and lower terms always hold the power down a little


def compare(cases):
    print("3x means that ours is 3 times faster")
    for case in cases:
        for size in case.sizes:
            times = seconds(case.prepare(size))
            ours = times.pop("ours")
            rivals = "  ".join(
                f"{name} {taken / ours:.3g}x" for name, taken in times.items()
            )
            print(f"{case.name:48}{size:>10}{1000 * ours:>11.3f} ms  {rivals}")


def growth(cases):
    print("The power of the size, as measured and (as stated)")
    print("WORSE: grows too fast. less: lower terms still rule at this size")
    for case in (case for case in cases if len(case.sizes) > 1):
        sizes = case.large // 10, case.large
        calls = {size: case.prepare(size)["ours"] for size in sizes}
        time = power(*seconds(calls, rounds=2).values(), case.time)
        memory = power(*map(peak_bytes, calls.values()), case.memory)
        print(
            f"{case.name:48}{sizes[0]:>10} to {sizes[1]:<11}"
            f"time {time:20}memory {memory}"
        )


def power(small, large, stated):
    found = math.log10(max(large, 1e-9) / max(small, 1e-9))
    flag = " WORSE" * (found > stated + ABOVE)
    flag += " less" * (found < stated - BELOW)
    return f"{found:5.2f} ({stated:.2g}){flag}"


REPORTS = {
    "--growth": (growth, "how time and memory grow at ten times the size"),
    "--goals": (goals.against_rivals, "the goals against rivals, in Markdown"),
    "--aims": (goals.against_the_clock, "the aims in seconds, in Markdown"),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word", nargs="?", default="", help="part of a name")
    parser.set_defaults(report=compare)
    for flag, (report, text) in REPORTS.items():
        parser.add_argument(
            flag, dest="report", action="store_const", const=report, help=text
        )
    arguments = parser.parse_args()
    # Idle threads would be charged to NumPy, so everyone gets one core.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    for path in sorted(Path(__file__).parent.glob("bench_*.py")):
        importlib.import_module(f"tests.benchmarks.{path.stem}")
    print(f"Python {platform.python_version()}, processor time on one core\n")
    arguments.report(
        [case for name, case in BENCHMARKS.items() if arguments.word in name]
    )


if __name__ == "__main__":
    main()
