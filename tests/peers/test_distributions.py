"""The distributions beside SciPy, and beside mpmath where SciPy is off."""

import mpmath
import numpy as np
import pytest
from scipy import special, stats

from reference import numerics
from reference.probability import (
    Beta,
    BetaBinomial,
    Binomial,
    Dirichlet,
    DirichletMultinomial,
    FisherF,
    Gamma,
    Laplace,
    MultivariateNormal,
    Normal,
    StudentT,
    Uniform,
)
from tests.closeness import close

AGREEMENT = 1e-10
SHAPES = [1e-3, 0.5, 1, 3.5, 40, 2500]
PAIRS = [
    (Normal(mean=3, sd=2), stats.norm(3, 2)),
    (Laplace(location=3, scale=2), stats.laplace(3, 2)),
    (Uniform(0, 4), stats.uniform(0, 4)),
    *((Beta(a, b), stats.beta(a, b)) for a in SHAPES for b in SHAPES),
    *((FisherF(a, b), stats.f(a, b)) for a in SHAPES[1:] for b in SHAPES[1:]),
    *((Gamma(shape=a, rate=4), stats.gamma(a, scale=1 / 4)) for a in SHAPES),
    *((StudentT(df), stats.t(df)) for df in SHAPES[1:]),
]


@pytest.mark.parametrize(
    ("ours", "theirs"), PAIRS, ids=[str(d) for d, _ in PAIRS]
)
def test_densities_tails_and_entropies_agree_with_scipy(ours, theirs):
    for p in 1e-30, 1e-6, 0.05, 0.4:
        for x in ours.quantile(p), ours.upper_quantile(p):
            if abs(x) < 1e-250 or abs(x - ours.support[1]) < 1e-12:
                continue  # the quantile has rounded to an end of the support
            assert ours.pdf(x) == close(theirs.pdf(x), AGREEMENT)
            assert ours.cdf(x) == close(theirs.cdf(x), AGREEMENT)
            assert ours.sf(x) == close(theirs.sf(x), AGREEMENT)
    assert ours.entropy == pytest.approx(
        theirs.entropy(), AGREEMENT, AGREEMENT
    )


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (Beta(7e6, 3e6), stats.beta(7e6, 3e6)),
        (StudentT(3), stats.t(3)),
        (StudentT(1e7), stats.t(1e7)),
        (FisherF(4, 17), stats.f(4, 17)),
        (Gamma(shape=0.3, rate=1), stats.gamma(0.3)),
        (Binomial(10**7, 0.3), stats.binom(10**7, 0.3)),
        (BetaBinomial(50, 2.5, 7), stats.betabinom(50, 2.5, 7)),
    ],
)
def test_quantiles_agree_with_scipy(ours, theirs):
    for p in 1e-12, 0.025, 0.4, 0.999:
        x = theirs.ppf(p)
        assert ours.quantile(p) == close(x, AGREEMENT)
        assert ours.cdf(x) == close(theirs.cdf(x), AGREEMENT)


def test_vectors_agree_with_scipy_and_may_be_arrays():
    alpha, x = np.array([0.5, 2, 30]), np.array([0.1, 0.2, 0.7])
    ours, theirs = Dirichlet(alpha), stats.dirichlet(alpha)
    assert ours.log_pdf(x) == close(theirs.logpdf(x), AGREEMENT)
    assert ours.entropy == close(theirs.entropy(), AGREEMENT)
    counts = np.array([1, 4, 15])
    mass = stats.dirichlet_multinomial(alpha, 20).pmf(counts)
    assert DirichletMultinomial(20, alpha).pdf(counts) == close(
        mass, AGREEMENT
    )
    S = np.eye(3) + np.outer(alpha, alpha)
    density = stats.multivariate_normal(alpha, S).logpdf(x)
    assert MultivariateNormal(alpha, S).log_pdf(x) == close(density, AGREEMENT)


@pytest.mark.parametrize("x", np.geomspace(1e-8, 1e12, 21))
def test_special_functions_agree_with_scipy(x):
    assert numerics.digamma(x) == close(special.digamma(x))
    assert numerics.trigamma(x) == close(special.polygamma(1, x))
    assert numerics.normal_tails(-x).log_lower == close(special.log_ndtr(-x))


@pytest.mark.parametrize("z", [-30, -5.6, -1, 0.3, 8, 30])
def test_shapes_in_the_millions_agree_with_mpmath(z):
    a, b = 7_000_000, 3_000_000
    gamma, beta = Gamma(shape=a, rate=1), Beta(a, b)
    x, t = (d.mean + z * d.variance**0.5 for d in (gamma, beta))
    with mpmath.workdps(40):
        X, T = mpmath.mpf(x), mpmath.mpf(t)
        density = X ** (a - 1) * mpmath.exp(-X) / mpmath.gamma(a)
        assert gamma.pdf(x) == close(float(density), AGREEMENT)
        series = mpmath.hyp1f1(1, a + 1, X, maxterms=10**6)
        assert gamma.cdf(x) == close(
            float(density * X / a * series), AGREEMENT
        )
        density = T ** (a - 1) * (1 - T) ** (b - 1) / mpmath.beta(a, b)
        assert beta.pdf(t) == close(float(density), AGREEMENT)
