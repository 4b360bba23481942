"""The Metropolis–Hastings sampler, and its random-walk form."""

import math
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from typing import TypeAlias

from reference.bayes.mcmc.chain import Chain, as_state, guarded, record
from reference.errors import DomainError, ShapeError
from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    as_matrix,
    as_vector,
    floats,
    non_negative,
    positive,
    promote,
)
from reference.linalg.checks import built_in
from reference.numerics import SplitMix64, as_generator
from reference.numerics.logspace import as_real
from reference.probability.checks import all_checked, of_length, probabilities
from reference.probability.draws import standard_exponential, standard_normal

LogDensity: TypeAlias = Callable[[Vector], float]
Move: TypeAlias = Callable[[Vector], tuple[Vector, float]]  # θ ↦ (θ′, c)


def metropolis_hastings(
    log_density: LogDensity,
    start: VectorLike,
    *,
    propose: Callable[[Vector, SplitMix64], VectorLike],
    log_proposal: Callable[[Vector, Vector], float],
    draws: int,
    seed: int | SplitMix64,
    burn_in: int | None = None,
) -> Chain:
    """Draw from a density that is known up to a constant factor.

    `propose(θ, rng)` draws θ′, and `log_proposal(θ′, θ)` is the log density
    of doing so. Each step proposes, then takes one uniform to decide. First
    `burn_in` steps are dropped: by default, a tenth as many as are kept.
    """
    theta, rng = as_state(start), as_generator(seed)
    draw = guarded(propose, "propose")
    log_g = guarded(log_proposal, "log_proposal", _as_log_density)

    def move(theta: Vector) -> tuple[Vector, float]:
        theta_new = of_length(draw(theta, rng), len(theta), "a proposal")
        # eq: hastings-correction
        c = log_g(theta, theta_new) - log_g(theta_new, theta)

        if not c < math.inf:
            raise DomainError(
                f"propose went from {theta} to {theta_new}, which log_proposal"
                " rules out; its arguments are the new point, then the old"
            )
        return theta_new, c

    steps = metropolis_steps(log_density, theta, move, rng)
    return record(steps, len(theta), draws, burn_in)


def random_walk_metropolis(
    log_density: LogDensity,
    start: VectorLike,
    *,
    step: Number | VectorLike,
    draws: int,
    seed: int | SplitMix64,
    burn_in: int | None = None,
) -> Chain:
    """Run `metropolis_hastings`, proposing θ plus normal noise.

    `step` is the sd of the noise: one number, or one for each coordinate.
    The normals are drawn in the order of the coordinates.

    >>> chain = random_walk_metropolis(
    ...     lambda t: -((t[0] - 3) ** 2) / 2, [0], step=2, draws=999, seed=1
    ... )
    >>> abs(chain.mean[0] - 3) < 3 * chain.mc_error[0] < 0.3
    True
    """
    (theta,), rng = floats(as_vector(start, "start")), as_generator(seed)
    steps = step if isinstance(step, Iterable) else [step] * len(theta)
    h = [positive(s, "step") for s in of_length(steps, len(theta), "step")]

    def move(theta: Vector) -> tuple[Vector, float]:
        # eq: random-walk
        theta_new = [
            theta_j + h_j * standard_normal(rng)
            for theta_j, h_j in zip(theta, h)
        ]

        return Vector.trusted(tuple(theta_new)), 0.0  # it needs no correction

    walk = metropolis_steps(log_density, theta, move, rng)
    return record(walk, len(theta), draws, burn_in)


def metropolis_steps(
    log_density: LogDensity, theta: Vector, move: Move, rng: SplitMix64
) -> Iterator[tuple[Vector, bool]]:
    """Yield every state of the chain, and whether a move led to it."""
    target = guarded(log_density, "log_density", _as_log_density)
    if (log_p := target(theta)) == -math.inf:
        raise DomainError(
            f"the start {theta} is outside the support: its log density is "
            "-inf or NaN; start where the density is positive"
        )
    while True:
        theta_new, c = move(theta)
        log_p_new, e = target(theta_new), standard_exponential(rng)
        accepted = metropolis_accepts(log_p, log_p_new, c, e)
        # eq: metropolis-step
        theta = theta_new if accepted else theta

        log_p = log_p_new if accepted else log_p
        yield theta, accepted


def metropolis_accepts(
    log_p: float, log_p_new: float, correction: float, e: float
) -> bool:
    """Decide on a move, given a standard exponential draw e. NaN loses.

    `correction` is log g(θ | θ′) − log g(θ′ | θ), for the proposal g.

    >>> [metropolis_accepts(-1, -3, 0, e) for e in (1.9, 2.1)]
    [False, True]
    """
    # eq: metropolis-test
    return log_p_new - log_p + correction >= -e


def metropolis_matrix(target: VectorLike, proposal: MatrixLike) -> Matrix:
    """Return T, whose row i holds the chances of each next state from i.

    `target` holds weights, and row i of `proposal` the chances of what is
    proposed from i. Exact in fractions.

    >>> metropolis_matrix([1, 4], [[0.5, 0.5], [0.5, 0.5]])
    Matrix([[0.5, 0.5], [0.125, 0.875]])
    """
    weights = all_checked(target, "target", non_negative)
    weights, chances = promote(weights, as_matrix(proposal, "proposal"))
    p, G, states = weights.tolist(), chances.rows, range(len(weights))
    if chances.shape != (len(p), len(p)):
        raise ShapeError(f"proposal must be {len(p)} × {len(p)}, as target is")
    if not any(p):
        raise DomainError("target is all zero; give some state a weight")
    for i in states:
        probabilities(G[i], f"proposal[{i}]")

    def accepted(i: int, j: int) -> Number:
        if p[i] * G[i][j] == 0:
            return 1
        # eq: acceptance-probability
        return min(1, p[j] * G[j][i] / (p[i] * G[i][j]))

    alpha = [[accepted(i, j) for j in states] for i in states]
    # eq: transition-matrix
    T = [[G[i][j] * alpha[i][j] for j in states] for i in states]
    for i in states:
        T[i][i] = G[i][i] + sum(G[i][j] * (1 - alpha[i][j]) for j in states)

    return Matrix(T)


def _as_log_density(value: object, name: str, theta: Vector) -> float:
    """Check what a log density gave. NaN counts as −∞, and +∞ is refused."""
    if type(value) is float and value < math.inf:
        return value
    value = built_in(value)
    if isinstance(value, float | Decimal) and value != value:  # NaN
        return -math.inf
    if (log_p := as_real(value, f"the value of {name}")) == math.inf:
        raise DomainError(
            f"{name} is infinite at {theta}, and a chain could never "
            "leave; sample a transformed θ, such as its logarithm"
        )
    return log_p
