"""Public names, gathered for the package."""

from reference.bayes.ascent import Ascent, lower_bound
from reference.bayes.chain import Chain, pool_chains
from reference.bayes.conditionals import (
    gibbs,
    normal_conditionals,
    normal_gamma_conditionals,
)
from reference.bayes.mean_field import (
    mean_field_correlated,
    mean_field_normal,
)
from reference.bayes.metropolis import (
    metropolis_accepts,
    metropolis_hastings,
    random_walk_metropolis,
)
from reference.bayes.mixing import (
    Estimate,
    autocorrelation,
    chain_estimate,
    effective_sample_size,
    monte_carlo_error,
    split_r_hat,
)
from reference.bayes.transitions import metropolis_matrix
from reference.bayes.unknown_noise import mean_field_regression
from reference.bayes.variational import variational_beta

__all__ = [
    "Ascent",
    "Chain",
    "Estimate",
    "autocorrelation",
    "chain_estimate",
    "effective_sample_size",
    "gibbs",
    "lower_bound",
    "mean_field_correlated",
    "mean_field_normal",
    "mean_field_regression",
    "metropolis_accepts",
    "metropolis_hastings",
    "metropolis_matrix",
    "monte_carlo_error",
    "normal_conditionals",
    "normal_gamma_conditionals",
    "pool_chains",
    "random_walk_metropolis",
    "split_r_hat",
    "variational_beta",
]
