import math
from array import array
from dataclasses import replace
from fractions import Fraction
from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from reference.bayes import (
    NormalGamma,
    normal_gamma,
    normal_gamma_log_evidence,
    normal_gamma_predictive,
    normal_log_evidence,
    normal_normal,
    normal_predictive,
    quadrature_posterior,
)
from reference.errors import MathError
from reference.numerics import SplitMix64, integrate
from reference.probability import Beta, Gamma, Normal, kl_divergence
from tests.strategies import fractions

sizes = st.builds(Fraction, st.integers(1, 9), st.integers(1, 4))
batches = st.lists(fractions, max_size=5)
normals = st.builds(Normal, mean=fractions, sd=sizes)
beliefs = st.builds(NormalGamma, mu=fractions, kappa=sizes, a=sizes, b=sizes)
READINGS = [12, 15, 15]


def log_likelihood(data, mu, sd):
    return sum(
        -(((x - mu) / sd) ** 2) / 2 - math.log(sd * math.sqrt(2 * math.pi))
        for x in data
    )


@pytest.mark.equation("normal-update")
@given(normals, batches, sizes)
def test_precisions_add_and_weigh_the_means(prior, data, sigma):
    after = normal_normal(prior, data, noise_sd=sigma)
    assert 1 / after.variance == 1 / prior.variance + len(data) / sigma**2
    weighted = prior.mean / prior.variance + sum(data) / sigma**2
    assert after.mean / after.variance == weighted
    assert after.sd == approx(math.sqrt(after.variance), rel=1e-15)


@pytest.mark.equation("normal-update", "normal-evidence", "normal-predictive")
@given(normals, batches, sizes)
def test_a_chain_of_normal_updates_equals_one(prior, data, sigma):
    belief, total = prior, 0
    for x in reversed(data):
        total += normal_predictive(belief, noise_sd=sigma).log_pdf(x)
        belief = normal_normal(belief, [x], noise_sd=sigma)
    assert belief == normal_normal(prior, iter(data), noise_sd=sigma)
    found = normal_log_evidence(prior, data, noise_sd=sigma)
    assert found == approx(total, rel=1e-13, abs=1e-13)


@pytest.mark.equation("normal-update", "normal-evidence", "normal-predictive")
def test_the_normal_closed_forms_agree_with_quadrature():
    prior = Normal(mean=10, sd=2)
    after = normal_normal(prior, READINGS, noise_sd=3)
    summed = quadrature_posterior(
        lambda mu: log_likelihood(READINGS, mu, 3), prior
    )
    assert (after.mean, after.sd) == approx((summed.mean, summed.sd), 1e-10)
    evidence = normal_log_evidence(prior, READINGS, noise_sd=3)
    assert evidence == approx(summed.log_evidence, rel=1e-10)
    expected = summed.log_predictive(lambda mu: log_likelihood([9], mu, 3))
    found = normal_predictive(after, noise_sd=3).log_pdf(9)
    assert found == approx(expected, rel=1e-10)


@pytest.mark.equation("normal-update")
def test_an_exact_posterior_is_a_normal_like_any_other():
    after = normal_normal(Normal(mean=Fraction(0), sd=1), [2], noise_sd=1)
    expected = approx(math.log(2) / 2 + 0.25, rel=1e-14)
    assert kl_divergence(after, Normal(mean=0, sd=1)) == expected


@pytest.mark.equation("normal-update", "normal-evidence")
@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_the_normal_update_needs_no_square_to_be_a_float(unit):
    prior, data = Normal(mean=0, sd=3 * unit), [5 * unit]
    after = normal_normal(prior, data, noise_sd=4 * unit)
    expected = approx((1.8 * unit, 2.4 * unit), rel=1e-15, abs=0)
    assert (after.mean, after.sd) == expected
    found = normal_log_evidence(prior, data, noise_sd=4 * unit)
    assert found == approx(log_likelihood(data, 0, 5 * unit), rel=1e-14)


@pytest.mark.equation("normal-gamma-update", "normal-evidence")
def test_data_far_from_zero_lose_nothing_to_their_rounded_mean():
    def fit(offset):
        data = [offset + d for d in (0.0, 1.0, 3.0)]
        belief = normal_gamma(NormalGamma(mu=offset, kappa=1, a=1, b=1), data)
        prior = Normal(mean=offset, sd=1)
        return belief.b, normal_log_evidence(prior, data, noise_sd=1)

    assert fit(2.0**52) == approx(fit(0), rel=1e-15)


@pytest.mark.equation("normal-gamma-update")
@given(beliefs, batches)
def test_the_normal_gamma_update_keeps_four_sums(p, data):
    q, m = normal_gamma(p, data), len(data)
    assert (q.kappa, 2 * q.a) == (p.kappa + m, 2 * p.a + m)
    assert q.kappa * q.mu == p.kappa * p.mu + sum(data)
    squares = 2 * p.b + p.kappa * p.mu**2 + sum(x * x for x in data)
    assert 2 * q.b + q.kappa * q.mu**2 == squares
    assert q == reduce(normal_gamma, ([x] for x in reversed(data)), p)


@pytest.mark.equation(
    "normal-gamma-prior", "normal-gamma-evidence", "normal-gamma-predictive"
)
@given(beliefs, batches)
def test_the_normal_gamma_evidence_obeys_bayes_rule_and_the_chain(prior, data):
    evidence, point = normal_gamma_log_evidence(prior, data), [0.5, 0.25]
    joint = log_likelihood(data, 0.5, sd=2) + prior.log_pdf(point)
    found = normal_gamma(prior, data).log_pdf(point) + evidence
    assert found == approx(joint, rel=1e-13, abs=1e-12)
    steps = [
        normal_gamma_predictive(normal_gamma(prior, data[:i])).log_pdf(x)
        for i, x in enumerate(data)
    ]
    assert evidence == approx(sum(steps), rel=1e-13, abs=1e-12)


@pytest.mark.equation("normal-gamma-prior", "normal-gamma-marginal")
def test_integrating_the_precision_out_leaves_student_t():
    belief = NormalGamma(mu=13, kappa=4, a=2.5, b=7)
    summed = integrate(lambda tau: belief.pdf([11, tau]), 0, math.inf)
    assert belief.mean_marginal.pdf(11) == approx(summed, rel=1e-10)
    assert belief.precision_marginal == Gamma(shape=2.5, rate=7)
    assert belief.mean_given(4) == Normal(mean=13, sd=0.25)
    assert belief.pdf([13, 0]) == belief.pdf([13, -1]) == 0


@pytest.mark.equation("normal-gamma-prior")
def test_a_draw_takes_the_precision_and_then_the_mean():
    rng = SplitMix64(5)
    tau = Gamma(shape=2, rate=3).sample(rng)
    mu = Normal(mean=1, sd=(4 * tau) ** -0.5).sample(rng)
    found = NormalGamma(mu=1, kappa=4, a=2, b=3).sample(SplitMix64(5))
    assert list(found) == approx([mu, tau], rel=1e-14)


@pytest.mark.equation("normal-gamma-evidence", "normal-evidence")
def test_a_sure_precision_gives_the_normal_normal_evidence():
    sure = NormalGamma(mu=10, kappa=9 / 4, a=1e15, b=9e15)
    expected = normal_log_evidence(Normal(mean=10, sd=2), READINGS, noise_sd=3)
    assert normal_gamma_log_evidence(sure, READINGS) == approx(expected, 1e-13)


@pytest.mark.equation("normal-update", "normal-gamma-update")
@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda p, q: normal_normal(Beta(1, 1), [1], noise_sd=1), "Normal"),
        (lambda p, q: normal_normal(p, [1], noise_sd=0), "noise_sd"),
        (lambda p, q: normal_normal(p, 3, noise_sd=1), "must be a list"),
        (lambda p, q: normal_gamma(p, [1]), "NormalGamma prior"),
        (lambda p, q: normal_gamma(q, [1, math.nan]), r"data\[1\]"),
        (lambda p, q: normal_gamma(q, [1e200]), "larger units"),
        (lambda p, q: NormalGamma(mu=0, kappa=0, a=1, b=1), "kappa"),
        (lambda p, q: replace(q, mu=math.inf), "^mu"),
        (lambda p, q: replace(q, a=0), "^a must"),
        (lambda p, q: replace(q, b=0), "^b must"),
        (lambda p, q: q.mean_given(0), "^tau"),
        (lambda p, q: q.pdf([1, 2, 3]), "^x "),
    ],
)
def test_a_wrong_prior_or_reading_is_refused(call, cause):
    with pytest.raises(MathError, match=cause):
        call(Normal(mean=0, sd=1), NormalGamma(mu=0, kappa=1, a=1, b=1))


def test_the_mean_and_the_mode_of_a_normal_gamma():
    belief = NormalGamma(mu=13, kappa=4, a=Fraction(5, 2), b=13)
    assert list(belief.mean) == [13, Fraction(5, 26)]
    assert list(belief.mode) == [13, Fraction(2, 13)]
    top = belief.log_pdf(belief.mode)
    assert all(belief.log_pdf([13, 2 / 13 + h]) < top for h in (-1e-4, 1e-4))
    assert list(NormalGamma(mu=0, kappa=1, a=1, b=1).mode) == [0, 0.5]
    with pytest.raises(MathError, match="no single mode"):
        _ = NormalGamma(mu=0, kappa=1, a=0.5, b=1).mode


@pytest.mark.equation("normal-update", "normal-predictive")
@pytest.mark.parametrize("name", ["mean", "sd", "noise_sd"])
def test_one_fraction_makes_the_normal_update_exact(name):
    given = {"mean": 0, "sd": 1, "noise_sd": 1, name: Fraction(1)}
    sigma = given.pop("noise_sd")
    after = normal_normal(Normal(**given), [1, 2], noise_sd=sigma)
    assert after.variance == Fraction(1, 3)
    assert normal_predictive(after, noise_sd=1).variance == Fraction(4, 3)


@pytest.mark.equation("normal-gamma-update")
@pytest.mark.parametrize("name", ["mu", "kappa", "a", "b"])
def test_one_fraction_makes_the_normal_gamma_update_exact(name):
    given = {"mu": 1, "kappa": 1, "a": 1, "b": 1, name: Fraction(1)}
    assert normal_gamma(NormalGamma(**given), [1, 2]).mu == Fraction(4, 3)


class Array(array):
    """An array that tells its shape, as those of NumPy do."""

    @property
    def shape(self):
        return (len(self),)


@pytest.mark.equation("normal-update")
@pytest.mark.parametrize(("data", "mean"), [([], 0), ([4], 2)])
def test_a_batch_may_be_an_array_even_an_empty_one(data, mean):
    after = normal_normal(Normal(mean=0, sd=1), Array("d", data), noise_sd=1)
    assert after.mean == mean
