"""The speeds that we set out to reach, as Markdown tables."""

import math
import sys

from tests.benchmarks.harness import peak_bytes, seconds

NUMPY = "numpy, given arrays"


def lead(factor):
    """Python 3.11 lacks `math.sumprod`, so there the goal is twice a peer."""
    return factor if sys.version_info >= (3, 12) else 2


# A benchmark, its rival, and the least ratio of the rival's time to ours.
GOALS = {
    "product, n × n": ("matrixa", lead(3)),
    "solve, n × n": ("matrixa", lead(3)),
    "svd, n × n": ("mpmath", lead(5)),
    "svd, m × 10": ("mpmath", lead(5)),
    "least squares, m × 10": ("mpmath", lead(20)),
    "batch descent, 50 passes, m × 10": ("bare loop", 1 / 1.5),
    "stochastic descent, 50 passes, m × 10": ("bare loop", 1 / 3),
    "start to first fit, m × 3": ("scikit-learn", 10),
}

# A benchmark, a size, and the most seconds and megabytes that it may take.
AIMS = {
    "lasso path, 50 points, diabetes rows": (442, 1, None),
    "200 local predictions, m × 2": (200, 1, None),
    "random-walk Metropolis, with diagnostics": (100_000, 1, None),
    "fit command, m × 10, --report": (100_000, 10, 500),
    "fit command, m × 10, --report --ridge cv": (100_000, 10, 500),
    "fit command, m × 10, --report --lasso cv": (100_000, 10, 500),
}


def against_rivals(cases):
    head("Task", "Size", "Our time", "Rival", "We are", "Goal", "Met", "NumPy")
    for case in in_order(cases, GOALS):
        rival, goal = GOALS[case.name]
        for size in case.sizes:
            calls = case.prepare(size)
            wanted = {k: calls[k] for k in ("ours", rival, NUMPY)}
            times = seconds(wanted, rounds=7, patience=3)
            ours = times["ours"]
            row(
                case.name,
                f"{size:,}",
                duration(ours),
                rival,
                pace(times[rival] / ours),
                pace(goal),
                "yes" if times[rival] / ours >= goal else "no",
                pace(ours / times[NUMPY]),
            )
    print("\nNumPy is set beside us, and is given its arrays ready made.")


def against_the_clock(cases):
    head("Task", "Size", "Measured", "Aim", "Met")
    for case in in_order(cases, AIMS):
        size, most_seconds, most_megabytes = AIMS[case.name]
        call = case.prepare(size)["ours"]
        found = [(seconds({0: call}, patience=3)[0], most_seconds, "s")]
        if most_megabytes:
            found.append((peak_bytes(call) / 1e6, most_megabytes, "MB"))
        row(
            case.name,
            f"{size:,}",
            ", ".join(f"{x:.3g} {unit}" for x, _, unit in found),
            ", ".join(f"{most} {unit}" for _, most, unit in found),
            "yes" if all(x <= most for x, most, _ in found) else "no",
        )


def in_order(cases, names):
    return [case for name in names for case in cases if case.name == name]


def head(*titles):
    row(*titles)
    row(*["---"] * len(titles))


def row(*cells):
    print(f"| {' | '.join(cells)} |")


def duration(taken):
    return f"{rounded(1000 * taken, 3)} ms"


def pace(ratio):
    word = "faster" if ratio >= 1 else "slower"
    return f"{rounded(max(ratio, 1 / ratio), 2)}× {word}"


def rounded(x, digits):
    return f"{round(x, digits - 1 - math.floor(math.log10(x))):,g}"
