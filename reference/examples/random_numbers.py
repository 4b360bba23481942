"""Random numbers: one small generator, the same in every language."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from reference.examples import Item, Table
from reference.numerics import SplitMix64
from reference.plot import Panels, Plot, Points


def picture(count: int = 400, seed: int = 0) -> Panels:
    """Plot pairs of draws, before and after the bits are mixed."""
    rng = SplitMix64(seed)
    steps = [(rng.uniform(), rng.state / 2**64) for _ in range(2 * count)]
    mixed, plain = zip(*steps)
    plots = [
        Plot(
            Points(u[::2], u[1::2], size=2),
            title=title,
            x_label="one draw",
            y_label="the next",
        )
        for title, u in [("The counter alone", plain), ("Mixed", mixed)]
    ]
    return Panels(*plots, caption=f"{count} pairs from the seed {seed}.")


def first_draws(seed: int = 1234567) -> Table:
    """List the first outputs, and what each becomes."""
    a, b, c = (SplitMix64(seed) for _ in range(3))
    return Table(
        f"The stream of the seed {seed}",
        ["next_u64()", "uniform()", "below(6)"],
        [[a.next_u64(), b.uniform(), c.below(6)] for _ in range(5)],
    )


def careless_shuffle() -> Table:
    """Count the orders given by every run of choices, right and wrong."""

    def shuffled(places: range, choices: tuple[int, ...]) -> str:
        order = list("abc")
        for i, j in zip(places, choices):
            order[i], order[j] = order[j], order[i]
        return "".join(order)

    right = Counter(
        shuffled(range(2, 0, -1), run) for run in product(range(3), range(2))
    )
    wrong = Counter(
        shuffled(range(3), run) for run in product(range(3), repeat=3)
    )
    return Table(
        "The chance of each order of three items",
        ["order", "Fisher–Yates", "swap each with any"],
        [[o, f"{right[o]}/6", f"{wrong[o]}/27"] for o in sorted(right)],
    )


def run() -> Iterator[Item]:
    """Yield the whole example."""
    yield picture()
    yield first_draws()
    yield careless_shuffle()
