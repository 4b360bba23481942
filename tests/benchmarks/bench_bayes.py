"""Estimates and exact posteriors, beside peers and bare formulas."""

import math
import statistics

import numpy as np
from scipy import integrate, optimize

from reference import bayes, regression
from reference.probability import Beta, Dirichlet, Normal
from tests.benchmarks.harness import benchmark, normal_rows, regression_problem

PRIOR = Normal(mean=0.5, sd=0.1)
DRAWS = (10, 10**4, 10**7)
VALUES = (10, 1000, 30_000)


def balls(draws):
    """Return the counts, and their log posterior less a constant."""
    s, f = 7 * draws // 10, 3 * draws // 10
    likelihood = bayes.bernoulli_log_likelihood(s, f)
    return s, f, lambda t: likelihood(t) + PRIOR.log_pdf(t)


@benchmark("MAP under a normal prior, N draws", sizes=DRAWS, time=0, memory=0)
def bernoulli_map(draws):
    s, f, log_joint = balls(draws)
    return {
        "ours": lambda: bayes.bernoulli_map(s, f, PRIOR),
        "scipy, on a grid of 400": lambda: optimize.brute(
            lambda t: -log_joint(float(t[0])), [(0.001, 0.999)], Ns=400
        ),
    }


@benchmark(
    "posterior mean by quadrature, N draws", sizes=DRAWS, time=0, memory=0
)
def quadrature(draws):
    s, f, log_joint = balls(draws)
    peak = bayes.bernoulli_map(s, f, PRIOR)
    top, near = log_joint(peak), min(0.2, 5 / math.sqrt(draws))

    def moment(k):
        return integrate.quad(
            lambda t: t**k * math.exp(log_joint(t) - top),
            0,
            1,
            points=[peak - near, peak, peak + near],
        )[0]

    return {
        "ours": lambda: bayes.bernoulli_posterior(s, f, PRIOR).mean,
        "scipy, told the peak": lambda: moment(1) / moment(0),
    }


@benchmark("beta update and evidence, N draws", sizes=DRAWS, time=0, memory=0)
def beta_binomial(draws):
    s, f, _ = balls(draws)
    prior = Beta(2, 2)
    return {
        "ours": lambda: (
            bayes.beta_binomial(prior, s, f),
            bayes.beta_log_evidence(prior, s, f),
        ),
        "bare formula": lambda: (
            sum(map(math.lgamma, (s + 2, f + 2, 4)))
            - sum(map(math.lgamma, (draws + 4, 2, 2)))
        ),
    }


@benchmark("Dirichlet update and predictive, K", (3, 100, 10_000), time=1)
def dirichlet_multinomial(k):
    prior, counts = Dirichlet([1] * k), list(range(k))

    def bare_loop():
        alpha = [1 + n for n in counts]
        total = sum(alpha)
        return [a / total for a in alpha]

    return {
        "ours": lambda: bayes.dirichlet_predictive(
            bayes.dirichlet_multinomial(prior, counts)
        ),
        "bare loop": bare_loop,
    }


@benchmark("normal MLE, m values", sizes=VALUES, time=1)
def normal_mle(m):
    (x,) = normal_rows(1, m)
    return {
        "ours": lambda: bayes.normal_mle(x),
        "statistics": lambda: (statistics.fmean(x), statistics.pvariance(x)),
    }


@benchmark("normal–normal and normal–gamma, m values", sizes=VALUES, time=1)
def normal_updates(m):
    (x,) = normal_rows(1, m)
    prior = bayes.NormalGamma(mu=0, kappa=1, a=1, b=1)
    return {
        "ours": lambda: (
            bayes.normal_normal(PRIOR, x, noise_sd=1),
            bayes.normal_gamma(prior, x),
        ),
        "statistics": lambda: (statistics.mean(x), statistics.pvariance(x)),
    }


@benchmark("linear posterior, m × 10", sizes=(20, 200, 2000), time=1)
def linear_posterior(m):
    X, y = regression_problem(m, 10)

    def with_numpy():
        A = np.array(X)
        precision = A.T @ A + np.eye(10)
        Sigma = np.linalg.inv(precision)
        return Sigma @ (A.T @ y), Sigma, np.linalg.slogdet(precision)

    return {
        "ours": lambda: bayes.linear_posterior(X, y, noise_sd=1, prior_sd=1),
        "least squares alone": lambda: regression.least_squares(X, y),
        "numpy": with_numpy,
    }


@benchmark("MAP weights under both priors, m × 10", (20, 200, 2000), time=1)
def map_weights(m):
    X, y = regression_problem(m, 10)
    return {
        "ours": lambda: (
            bayes.normal_prior_map(X, y, noise_sd=1, prior_sd=1),
            bayes.laplace_prior_map(X, y, noise_sd=1, prior_scale=1),
        ),
        "ridge and lasso": lambda: (
            regression.ridge(X, y, 1),
            regression.lasso(X, y, 1),
        ),
    }


@benchmark("MAP and posterior of any model, N draws", DRAWS, time=0, memory=0)
def any_model(draws):
    s, f, _ = balls(draws)
    model = bayes.bernoulli_log_likelihood(s, f), PRIOR, 0, 1
    return {
        "ours": lambda: (
            bayes.map_estimate(*model),
            bayes.quadrature_posterior(*model).mean,
        ),
        "for counts alone": lambda: (
            bayes.bernoulli_map(s, f, PRIOR),
            bayes.bernoulli_posterior(s, f, PRIOR).mean,
        ),
    }


@benchmark("Bernoulli MLE and predictive, N draws", DRAWS, time=0, memory=0)
def next_draw(draws):
    s, f, _ = balls(draws)
    return {
        "ours": lambda: (
            bayes.bernoulli_mle(s, f),
            bayes.beta_predictive(Beta(s, f)).pdf(1),
        )
    }


@benchmark("categorical MLE and evidence, K", sizes=(3, 3000), time=1)
def categorical(k):
    prior, counts = Dirichlet([1] * k), list(range(k))
    return {
        "ours": lambda: (
            bayes.categorical_mle(counts),
            bayes.dirichlet_log_evidence(prior, counts),
        ),
        "bare formula": lambda: sum(math.lgamma(1 + n) for n in counts),
    }


@benchmark("normal evidences and predictives, m values", VALUES, time=1)
def normal_evidence(m):
    (x,) = normal_rows(1, m)
    prior = bayes.NormalGamma(mu=0, kappa=1, a=1, b=1)
    return {
        "ours": lambda: (
            bayes.normal_log_evidence(PRIOR, x, noise_sd=1),
            bayes.normal_gamma_log_evidence(prior, x),
            bayes.normal_predictive(PRIOR, noise_sd=1),
            bayes.normal_gamma_predictive(prior),
        ),
        "statistics": lambda: (statistics.mean(x), statistics.pvariance(x)),
    }
