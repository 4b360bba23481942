"""The checks on counts, and on the priors that meet them."""

from typing import TypeVar

from reference.errors import DomainError
from reference.linalg import (
    Number,
    Vector,
    VectorLike,
    as_vector,
    non_negative,
    promote,
)
from reference.probability.checks import finite

Family = TypeVar("Family")


def as_counts(counts: VectorLike) -> Vector:
    """Check that no count is negative. Weighted counts need not be whole."""
    counts = as_vector(counts, "counts")
    for j, count in enumerate(counts):
        non_negative(count, f"counts[{j}]")
    return counts


def two_counts(successes: Number, failures: Number) -> tuple[Number, Number]:
    """Check the counts of a yes-or-no trial, and keep their kind."""
    return (
        non_negative(successes, "successes"),
        non_negative(failures, "failures"),
    )


def observed(counts: Vector) -> Vector:
    """Promote checked counts, whose sum must be neither zero nor too large."""
    (counts,) = promote(counts)
    if finite(sum(counts)) == 0:
        raise DomainError(
            "with no data every θ is equally likely, so there is no MLE; "
            "observe something, or use a prior"
        )
    return counts


def require_family(prior: object, family: type[Family]) -> Family:
    """Return the prior, if it is of the family that the update needs."""
    if not isinstance(prior, family):
        raise DomainError(
            f"this update needs a {family.__name__} prior, not {prior!r}; "
            "quadrature_posterior takes any prior on one parameter"
        )
    return prior
