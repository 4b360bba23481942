"""Public names, gathered for the package."""

from reference.bayes.any_prior import (
    bernoulli_map,
    bernoulli_posterior,
    map_estimate,
    quadrature_posterior,
)
from reference.bayes.conjugate_counts import (
    beta_binomial,
    beta_log_evidence,
    beta_predictive,
    dirichlet_log_evidence,
    dirichlet_multinomial,
    dirichlet_predictive,
)
from reference.bayes.conjugate_mean import (
    normal_log_evidence,
    normal_normal,
    normal_predictive,
)
from reference.bayes.conjugate_spread import (
    NormalGamma,
    normal_gamma,
    normal_gamma_log_evidence,
    normal_gamma_predictive,
)
from reference.bayes.likelihoods import (
    NormalEstimate,
    bernoulli_log_likelihood,
    bernoulli_mle,
    categorical_mle,
    normal_mle,
)
from reference.bayes.linear import LinearPosterior, linear_posterior
from reference.bayes.posterior import Posterior
from reference.bayes.priors import laplace_prior_map, normal_prior_map

__all__ = [
    "LinearPosterior",
    "NormalEstimate",
    "NormalGamma",
    "Posterior",
    "bernoulli_log_likelihood",
    "bernoulli_map",
    "bernoulli_mle",
    "bernoulli_posterior",
    "beta_binomial",
    "beta_log_evidence",
    "beta_predictive",
    "categorical_mle",
    "dirichlet_log_evidence",
    "dirichlet_multinomial",
    "dirichlet_predictive",
    "laplace_prior_map",
    "linear_posterior",
    "map_estimate",
    "normal_gamma",
    "normal_gamma_log_evidence",
    "normal_gamma_predictive",
    "normal_log_evidence",
    "normal_mle",
    "normal_normal",
    "normal_predictive",
    "normal_prior_map",
    "quadrature_posterior",
]
