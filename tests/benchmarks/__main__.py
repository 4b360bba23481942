"""Time the library beside its peers: python -m tests.benchmarks [WORD]."""

import argparse
import importlib
import math
import platform
from pathlib import Path

from tests.benchmarks.harness import BENCHMARKS, peak_bytes, seconds


def compare(case):
    for size in case.sizes:
        times = seconds(case.prepare(size))
        ours = times.pop("ours")
        rivals = "  ".join(f"{k} {t / ours:.3g}x" for k, t in times.items())
        print(f"{case.name:44}{size:>8}{1000 * ours:>11.3f} ms  {rivals}")


def growth(case):
    large = case.sizes[-1]
    calls = [case.prepare(size)["ours"] for size in (large // 10, large)]
    times = seconds(dict(enumerate(calls)), rounds=2)
    time = math.log10(times[1] / times[0])
    memory = math.log10(peak_bytes(calls[1]) / peak_bytes(calls[0]))
    print(
        f"{case.name:44}time ^{time:.2f} (stated {case.time})"
        f"  memory ^{memory:.2f}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word", nargs="?", default="", help="part of a name")
    parser.add_argument(
        "--growth",
        action="store_true",
        help="show the power at which time and memory grow with the size",
    )
    arguments = parser.parse_args()
    for path in sorted(Path(__file__).parent.glob("bench_*.py")):
        importlib.import_module(f"tests.benchmarks.{path.stem}")
    print(f"Python {platform.python_version()}; 3x means ours is 3x faster")
    for case in BENCHMARKS:
        if arguments.word in case.name:
            (growth if arguments.growth else compare)(case)


if __name__ == "__main__":
    main()
