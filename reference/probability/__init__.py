"""Distributions, all in log space, and the divergence between two.

The files:

    base, checks           what every distribution shares
    normal, multivariate   Normal; MultivariateNormal
    elementary             Uniform, Laplace
    gamma, beta            Gamma; Beta, Dirichlet
    ratios                 StudentT, FisherF
    discrete, binomial     Categorical; Binomial, Bernoulli
    compound               BetaBinomial, DirichletMultinomial
    draws                  the draws from which the others are made
    divergence             kl_divergence
"""

from reference.probability.base import Continuous, Distribution, Univariate
from reference.probability.beta import Beta, Dirichlet
from reference.probability.binomial import Bernoulli, Binomial
from reference.probability.compound import BetaBinomial, DirichletMultinomial
from reference.probability.discrete import Categorical, Discrete
from reference.probability.divergence import kl_divergence
from reference.probability.draws import standard_normal
from reference.probability.elementary import Laplace, Uniform
from reference.probability.gamma import Gamma
from reference.probability.multivariate import MultivariateNormal
from reference.probability.normal import Normal
from reference.probability.ratios import FisherF, StudentT

__all__ = [
    "Bernoulli",
    "Beta",
    "BetaBinomial",
    "Binomial",
    "Categorical",
    "Continuous",
    "Dirichlet",
    "DirichletMultinomial",
    "Discrete",
    "Distribution",
    "FisherF",
    "Gamma",
    "Laplace",
    "MultivariateNormal",
    "Normal",
    "StudentT",
    "Uniform",
    "Univariate",
    "kl_divergence",
    "standard_normal",
]
