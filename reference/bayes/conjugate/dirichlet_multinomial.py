"""A Dirichlet prior on the chances of several categories."""

from reference.bayes.conjugate.checks import require_family
from reference.bayes.conjugate.normalisers import log_B
from reference.errors import ShapeError
from reference.linalg import Vector, VectorLike, non_negative, precise, promote
from reference.probability import Categorical, Dirichlet
from reference.probability.checks import all_checked


def dirichlet_multinomial(prior: Dirichlet, counts: VectorLike) -> Dirichlet:
    """Return the posterior of the chances of the categories.

    >>> dirichlet_multinomial(Dirichlet([1, 1, 1]), [5, 3, 0]).alpha
    Vector([6, 4, 1])
    """
    alpha, n = _matched(prior, counts)
    # eq: dirichlet-update
    return Dirichlet(alpha + n)


@precise
def dirichlet_log_evidence(prior: Dirichlet, counts: VectorLike) -> float:
    """Return the log probability of the draws, in a given order.

    >>> import math
    >>> flat = Dirichlet([1, 1, 1])
    >>> round(1 / math.exp(dirichlet_log_evidence(flat, [2, 0, 1])), 9)
    30.0
    """
    alpha, n, _ = promote(*_matched(prior, counts), 0.0)  # to answer in floats
    # eq: dirichlet-evidence
    return log_B(alpha + n) - log_B(alpha)


def dirichlet_predictive(belief: Dirichlet) -> Categorical:
    """Return the distribution of the category of the next draw.

    >>> dirichlet_predictive(Dirichlet([6, 3, 1])).p
    Vector([0.6, 0.3, 0.1])
    """
    alpha = require_family(belief, Dirichlet).alpha
    # eq: dirichlet-predictive
    return Categorical(alpha / sum(alpha))


def _matched(prior: Dirichlet, counts: VectorLike) -> tuple[Vector, Vector]:
    alpha = require_family(prior, Dirichlet).alpha
    n = all_checked(counts, "counts", non_negative)
    if len(alpha) != len(n):
        raise ShapeError(
            f"the prior has {len(alpha)} categories, but there are {len(n)} "
            "counts; give a 0 for each category that was not seen"
        )
    return alpha, n
