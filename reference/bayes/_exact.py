"""Public names, gathered for the package."""

from reference.bayes.likelihoods import (
    NormalEstimate,
    bernoulli_log_likelihood,
    bernoulli_mle,
    categorical_mle,
    normal_mle,
)

__all__ = [
    "NormalEstimate",
    "bernoulli_log_likelihood",
    "bernoulli_mle",
    "categorical_mle",
    "normal_mle",
]
