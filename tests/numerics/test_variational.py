"""Variational inference: hard input and refusals."""

import math
import pickle
from decimal import Decimal

import pytest

from reference.bayes import bernoulli_posterior, lower_bound, variational_beta
from reference.bayes.variational.beta import Trial, at_peaks, line_search
from reference.bayes.variational.elbo import ascend
from reference.errors import ConvergenceError, DomainError, IllConditionedError
from reference.probability import Beta, Laplace, Normal, StudentT, Uniform
from tests.laws.test_variational import FLAT, PRIOR


@pytest.mark.parametrize(
    ("s", "f", "mean", "sd"),
    [
        (0, 1e12, 0.5, 0.1),
        (1e12, 0, 0.5, 0.1),
        (7, 3, 0.5, 1e-6),
        (7, 3, 0.99, 1e-5),
        (7, 3, -1, 1e-3),
        (7e8, 3e8, 0.2, 1e-5),
    ],
)
def test_large_counts_and_narrow_priors(s, f, mean, sd):
    prior = Normal(mean=mean, sd=sd)
    q = variational_beta(s, f, prior).q
    exact = bernoulli_posterior(s, f, prior)
    # These posteriors are betas but for terms in 1 / (a + b) or 1 / min(a, b).
    assert q.mean == pytest.approx(exact.mean, rel=0, abs=1e-5 * exact.sd)
    assert q.variance / exact.variance == pytest.approx(1, rel=1e-5)


def test_nothing_is_lost_next_to_one():
    up, down = (
        variational_beta(s, f, PRIOR).q for s, f in [(1e12, 0), (0, 1e12)]
    )
    assert (up.a, up.b) == pytest.approx((down.b, down.a), rel=1e-9)


def test_a_start_that_rounds_to_one_is_not_taken_for_the_answer():
    q = variational_beta(7, 3, lambda t: 0.1, start=Beta(1e40, 1)).q
    assert (q.a, q.b) == pytest.approx((8, 4))


def test_a_prior_with_a_kink():
    q = variational_beta(
        0, 0, Laplace(location=0.5, scale=1e-4), start=Beta(6e6, 6e6)
    ).q
    # q is all but normal, and the best normal has variance π scale² / 2.
    assert q.variance == pytest.approx(math.pi * 1e-8 / 2, rel=1e-6)


def test_a_corner_in_the_prior_does_not_stall_the_ascent():
    prior = Laplace(location=0.61, scale=1e-3)
    run = variational_beta(1060, 641, prior)
    exact = bernoulli_posterior(1060, 641, prior)
    kl = -run.q.entropy - run.q.expect(exact.log_pdf, breaks=[0.61])
    assert run.bound + kl == pytest.approx(exact.log_evidence, abs=1e-9)


def test_the_higher_of_two_peaks_is_found():
    spike = StudentT(3, location=0.2, scale=1e-4)
    low = variational_beta(21, 9, spike, start=Beta(15, 8))
    best = variational_beta(21, 9, spike)
    assert low.q.mean > 0.5
    assert best.theta[0] == pytest.approx(0.2, abs=1e-5)
    assert best.bound > low.bound


@pytest.mark.parametrize(("s", "f"), [(21, 9), (1, 400)])
def test_an_ascent_also_starts_from_the_peak_of_the_posterior(s, f):
    (q,) = at_peaks(s, f, lambda t: 10 * math.log(t), edges=[0, 1])
    assert q.mean == pytest.approx((s + 10) / (s + 10 + f))


@pytest.mark.parametrize(("slope", "ends"), [(1e-8, True), (1, False)])
def test_if_no_step_helps_only_a_tiny_slope_counts_as_level(slope, ends):
    here = Trial(Beta(1, 1), -1.0, [1, 1], slope)
    worse = here._replace(L=-2.0, slope=0.0)
    found = line_search(here, lambda q: worse)
    assert found == (here._replace(slope=0) if ends else None)


def test_the_prior_is_never_asked_at_an_end():
    q = variational_beta(7, 3, lambda t: math.log(t) + math.log1p(-t)).q
    assert (q.a, q.b) == pytest.approx((9, 5))


def test_an_ascent_prints_its_bound_and_its_q():
    run = variational_beta(1, 0, FLAT)
    assert str(run) == "bound -0.693147181 at step 1\nBeta(a=2, b=1)"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: variational_beta(-1, 3, PRIOR), "negative"),
        (lambda: variational_beta(6e12, 6e12, PRIOR), "1e13"),
        (lambda: variational_beta(7, 3, "flat"), "prior"),
        (lambda: variational_beta(7, 3, Uniform(0.1, 1)), "every θ"),
        (lambda: variational_beta(7, 3, Uniform(0.1, 1).log_pdf), "every θ"),
        (
            lambda: variational_beta(
                7, 3, Uniform(0.1, 1), start=Beta(1e4, 1e4)
            ),
            "every θ",
        ),
        (lambda: variational_beta(7, 3, PRIOR, start=(1, 1)), "Beta"),
        (lambda: lower_bound([0.5, 0.5], abs), "distribution"),
        (lambda: lower_bound(FLAT, lambda t: math.nan), "log_joint.*nan"),
        (lambda: lower_bound(FLAT, lambda t: math.inf), "infinite"),
    ],
)
def test_bad_input_is_refused(call, cause):
    with pytest.raises(DomainError, match=cause):
        call()


@pytest.mark.parametrize("start", [Beta(1e-11, 1), Beta(1e25, 1e25)])
def test_a_q_that_floats_cannot_follow_is_refused(start):
    with pytest.raises(IllConditionedError, match="less extreme"):
        variational_beta(7, 3, PRIOR, start=start)


def test_a_million_million_trials_add_the_slope_of_the_prior():
    # The mean moves by h' times the variance, and h'(0.7) = -20.
    q, flat = variational_beta(7e11, 3e11, PRIOR).q, Beta(7e11 + 1, 3e11 + 1)
    assert q.mean - flat.mean == pytest.approx(-20 * flat.variance, rel=1e-3)


def test_an_ascent_that_no_step_helps_says_so():
    with pytest.raises(ConvergenceError, match="step 0; try another start"):
        ascend(iter([(FLAT, -1, 2e-9)]), limit=1)


def test_an_ascent_takes_decimals_and_can_be_pickled():
    run = variational_beta(Decimal(7), 3, Beta(Decimal(2), 2))
    assert list(run.theta) == pytest.approx([9 / 14])
    assert pickle.loads(pickle.dumps(run)) == run
