"""The lower bound on the evidence, and the record of its ascent."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic, TypeVar

from reference.errors import ConvergenceError, DomainError
from reference.linalg import Vector, as_number, whole_number
from reference.numerics.functions import Function, checked
from reference.probability import Continuous, Discrete

Q = TypeVar("Q")

TOLERANCE = 1e-9  # of the distance left to go, which has no units


def lower_bound(q: Continuous | Discrete, log_joint: Function) -> float:
    """Return L(q), given the function θ ↦ log p(D, θ).

    It is −inf if q allows what the model rules out.

    >>> from reference.probability import Categorical
    >>> q, joint = Categorical([0.25, 0.75]), [0.1, 0.3]
    >>> round(math.exp(lower_bound(q, lambda k: math.log(joint[k]))), 9)
    0.4
    """
    if not isinstance(q, Continuous | Discrete):
        raise DomainError(f"q must be a distribution of one number, not {q!r}")
    f = checked(log_joint, "log_joint")

    def log_p(theta: float) -> float:
        if (value := f(theta)) == math.inf:
            raise DomainError(f"log_joint is infinite at {theta}")
        if value == -math.inf:
            raise _RuledOutError
        return value

    E_q = q.expect
    try:
        # eq: lower-bound
        return E_q(log_p) + q.entropy
    except _RuledOutError:
        return -math.inf


class _RuledOutError(Exception):
    """The joint density is zero at a θ that q allows."""


@dataclass(frozen=True, repr=False)
class Ascent(Generic[Q]):
    """Every q that an ascent visited, from its start, and the bound there.

    A mean-field q is a tuple of independent factors.
    """

    path: tuple[Q, ...]
    bounds: tuple[float, ...]

    @property
    def q(self) -> Q:
        """The last q, which stands in for the posterior."""
        return self.path[-1]

    @property
    def bound(self) -> float:
        """The last bound, which is at most the log evidence."""
        return self.bounds[-1]

    @property
    def theta(self) -> Vector:
        """The mean of q."""
        means = [factor.mean for factor in self._factors]
        parts = [m if isinstance(m, Vector) else [m] for m in means]
        return Vector(mean for part in parts for mean in part)

    @property
    def iterations(self) -> int:
        """The number of steps that were taken."""
        return len(self.path) - 1

    def divergence(self, log_evidence: float) -> float:
        """Return KL(q‖posterior), if the evidence is known some other way."""
        L, log_evidence = self.bound, as_number(log_evidence, "log_evidence")
        # eq: evidence-gap
        return log_evidence - L

    @property
    def _factors(self) -> tuple[Any, ...]:
        return self.q if isinstance(self.q, tuple) else (self.q,)

    def __repr__(self) -> str:
        head = f"bound {self.bound:.9g} at step {self.iterations}"
        return "\n".join([head, *map(str, self._factors)])


def ascend(steps: Iterator[tuple[Q, float, float]], limit: int) -> Ascent[Q]:
    """Record each (q, bound, distance left), until that is negligible."""
    visited = []
    for q, bound, distance in islice(steps, whole_number(limit, "limit") + 1):
        visited.append((q, bound))
        if distance <= TOLERANCE:
            return Ascent(*zip(*visited))
    remedy = "raise limit" if len(visited) > limit else "try another start"
    raise ConvergenceError(
        f"q has not settled by step {len(visited) - 1}; {remedy}, or use "
        "a sampler",
        Ascent(*zip(*visited)),
    )


def highest(ascents: Iterable[Ascent[Q]]) -> Ascent[Q]:
    """Return the ascent that ends highest. Of level ones, the first."""
    runs = list(ascents)
    top = max(run.bound for run in runs)
    return next(run for run in runs if level(run.bound, top))


def level(L: float, other: float) -> bool:
    """Say whether two bounds are too close to tell apart."""
    return abs(L - other) <= TOLERANCE * (1 + abs(other))
