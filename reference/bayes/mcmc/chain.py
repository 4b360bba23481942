"""The record that a sampler returns, and the loop that fills it."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

from reference.bayes.mcmc.diagnostics import Estimate, chain_estimate
from reference.errors import DomainError, MathError, ShapeError
from reference.linalg import (
    Matrix,
    Number,
    Vector,
    VectorLike,
    as_number,
    as_vector,
    whole_number,
)
from reference.linalg.checks import as_items

Result = TypeVar("Result")

MOST_NUMBERS = 10**7  # steps times coordinates, in one run
UNTRUSTED = (
    "Not to be trusted: the chain is stuck, too short, still drifting\nfrom "
    "its start, or at odds with itself. Change the step or the start,\nor "
    "raise burn_in or draws."
)


@dataclass(frozen=True, repr=False)
class Chain:
    """Draws, a row each, with what they are worth for each coordinate.

    `parts` is the number of chains of equal length that lie end to end.
    """

    samples: Matrix
    acceptance_rate: float
    parts: int = 1

    @cached_property
    def estimates(self) -> tuple[Estimate, ...]:
        """The mean of each coordinate, with its diagnostics."""
        return tuple(map(self._estimate, self.samples.columns))

    @property
    def theta(self) -> Vector:
        """The last draw. To go on, start there with the same generator."""
        return self.samples[-1]

    @property
    def mean(self) -> Vector:
        """The mean of the draws."""
        return Vector(e.mean for e in self.estimates)

    @property
    def sd(self) -> Vector:
        """The spread of the draws, which estimates that of the posterior."""
        return Vector(e.sd for e in self.estimates)

    @property
    def ess(self) -> tuple[float, ...]:
        """The effective sample size."""
        return tuple(e.ess for e in self.estimates)

    @property
    def mc_error(self) -> tuple[float, ...]:
        """The standard error of `mean`; infinite if the draws cannot tell."""
        return tuple(e.mc_error for e in self.estimates)

    @property
    def r_hat(self) -> tuple[float, ...]:
        """Split R̂, which is near 1 if the halves of all parts agree."""
        return tuple(e.r_hat for e in self.estimates)

    @property
    def trusted(self) -> bool:
        """Whether every coordinate has settled, and so has an error."""
        return all(map(math.isfinite, self.mc_error))

    def expect(self, g: Callable[[Vector], Number]) -> Estimate:
        """Return the mean of g(θ) over the draws, with its diagnostics."""
        f = guarded(g, "g")
        # eq: chain-average
        x = [f(theta) for theta in self.samples]

        return self._estimate(tuple(Vector(x, "g(θ)")))

    def _estimate(self, x: tuple[Number, ...]) -> Estimate:
        n = len(x) // self.parts
        return chain_estimate(x[i : i + n] for i in range(0, len(x), n))

    def __repr__(self) -> str:
        lines = [
            f"{len(self.samples)} draws, {self.acceptance_rate:.1%} accepted",
            f"{'mean':>22}{'sd':>12}{'ESS':>9}{'MC error':>10}{'R-hat':>8}",
        ]
        lines += [
            f"{f'theta[{j}]':9}{e.mean:13.6g}{e.sd:12.4g}{e.ess:9.0f}"
            f"{e.mc_error:10.2g}{e.r_hat:8.3f}"
            for j, e in enumerate(self.estimates)
        ]
        return "\n".join(lines if self.trusted else [*lines, UNTRUSTED])


def pool_chains(chains: Iterable[Chain]) -> Chain:
    """Join chains of one length, so that R̂ compares them with each other."""
    items = as_items(chains, "chains")
    if not all(isinstance(c, Chain) and c.parts == 1 for c in items):
        raise DomainError("chains must be a list of the results of samplers")
    if len({c.samples.shape for c in items}) > 1:
        raise ShapeError("the chains differ in length or in dimension")
    if len({c.samples.rows for c in items}) < len(items):
        raise DomainError(
            "two chains are the same; give each its own seed and start"
        )
    samples = Matrix.computed(row for c in items for row in c.samples.rows)
    rate = sum(c.acceptance_rate for c in items) / len(items)
    return Chain(samples, rate, parts=len(items))


def record(
    steps: Iterator[tuple[Iterable[Number], bool]],
    n: int,
    draws: int,
    burn_in: int | None,
) -> Chain:
    """Drop the first steps, by default a tenth of `draws`; keep the next."""
    draws = whole_number(draws, "draws", minimum=1)
    skip = draws // 10 if burn_in is None else whole_number(burn_in, "burn_in")
    if (skip + draws) * n > MOST_NUMBERS:
        raise DomainError(
            f"a run is limited to {MOST_NUMBERS:,} numbers, counting every "
            "coordinate of every draw and of the burn-in; take fewer draws"
        )
    rows, accepted = [], 0
    for theta, moved in islice(steps, skip, skip + draws):
        rows.append(tuple(theta))
        accepted += moved
    return Chain(Matrix.computed(rows), accepted / draws)


def as_state(start: VectorLike) -> Vector:
    """Check a start. Whole numbers stay whole, as they may index a table."""
    return Vector(as_number(t, "start") for t in as_vector(start, "start"))


def guarded(
    f: Callable[..., Result],
    name: str,
    check: Callable[[Result, str, Vector], Result] = lambda value, *_: value,
) -> Callable[..., Result]:
    """Return a caller's function of θ, changed to say where it fails."""
    if not callable(f):
        raise DomainError(f"{name} must be a function, not {f!r}")

    def guarded_f(*arguments: Any) -> Result:
        try:
            value = f(*arguments)
        except MathError:
            raise
        except (ArithmeticError, ValueError, TypeError, IndexError) as error:
            raise DomainError(
                f"{name} failed at θ = {arguments[0]} ({error}); θ is a "
                "vector, even in one dimension, and outside the support a "
                "log density should return -math.inf"
            ) from error
        return check(value, name, arguments[0])

    return guarded_f
