"""Special functions: huge counts and tiny tails, with all their digits."""

import math
from collections.abc import Iterator

from reference.examples import Item, Table
from reference.linalg import EPSILON
from reference.numerics import incomplete_beta, normal_tails
from reference.numerics.gamma import log_beta_kernel
from reference.plot import Line, Plot


def picture(largest_power: int = 14) -> Plot:
    """Draw the error in the peak of a beta density, computed in two ways."""
    counts = [10.0**k for k in range(3, largest_power + 1)]
    plain, stable = [], []
    for n in counts:
        # The series for ln(4⁻ⁿ / B(n, n)); its next term is below 1e-17.
        exact = math.log(n / math.pi / 4) / 2 - 1 / (8 * n) + n**-3 / 192
        direct = math.lgamma(2 * n) - 2 * math.lgamma(n) - n * math.log(4)
        kernel = log_beta_kernel((n, n), (0.5, 0.5))
        plain.append(max(abs(direct - exact), EPSILON))
        stable.append(max(abs(kernel - exact), EPSILON))
    return Plot(
        Line(counts, plain, label="differences of lgamma", markers=True),
        Line(counts, stable, label="this chapter", markers=True),
        x_log=True,
        y_log=True,
        x_label="count n",
        y_label="error in the logarithm",
        caption="The error in the log density of Beta(n, n) at ½. At "
        f"n = {counts[-1]:.0e} it is {plain[-1]:.1g} one way and "
        f"{stable[-1]:.0e} the other.",
    )


def by_hand() -> Table:
    """Check the incomplete beta function against tosses of a fair coin."""
    rows = []
    for a in 8, 10, 11:
        ways = sum(math.comb(11, k) for k in range(a, 12))
        tail = incomplete_beta(a, 12 - a, 0.5).lower
        rows.append([a, f"{ways}/2048", ways / 2048, tail])
    return Table(
        "At least a heads in 11 tosses",
        ["a", "by counting", "as a decimal", "I(a, 12 − a) at ½"],
        rows,
        digits=12,
    )


def far_tails() -> Table:
    """Take the normal's upper tail by subtraction, directly, and as a log."""
    tails = {z: normal_tails(z) for z in (2, 6, 8, 10, 40, 1000)}
    return Table(
        "The chance that a standard normal exceeds z",
        ["z", "1 − lower", "upper", "log_upper"],
        [[z, 1 - t.lower, t.upper, t.log_upper] for z, t in tails.items()],
        digits=9,
    )


def run() -> Iterator[Item]:
    """Yield the whole example."""
    yield picture()
    yield by_hand()
    yield far_tails()
