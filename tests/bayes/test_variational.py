import math
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.bayes import (
    Ascent,
    bernoulli_log_likelihood,
    bernoulli_posterior,
    lower_bound,
    variational_beta,
)
from reference.bayes.ascent import ascend, highest
from reference.errors import ConvergenceError, DomainError, IllConditionedError
from reference.numerics import digamma, log_beta, trigamma
from reference.probability import (
    Beta,
    Categorical,
    Laplace,
    Normal,
    StudentT,
    Uniform,
    kl_divergence,
)

PRIOR = Normal(mean=0.5, sd=0.1)
FLAT = Beta(1, 1)
shapes = st.floats(1, 60)


def by_formula(a, b, s=7, f=3, prior=PRIOR):
    """The bound under a normal prior, from the moments of a beta."""
    q = Beta(a, b)
    logs = s * digamma(a) + f * digamma(b) - (s + f) * digamma(a + b)
    log_prior = prior.log_pdf(q.mean) - q.variance / prior.variance / 2
    return logs + log_prior + q.entropy - math.log(prior.cdf(1) - prior.cdf(0))


def gradient(a, b, s=7, f=3, prior=PRIOR):
    """Its derivatives with respect to a and b, also by hand."""
    n, d = a + b, a / (a + b) - prior.mean
    v = a * b / (n * n * (n + 1))
    shared = -(s + f + 2 - n) * trigamma(n)
    return [
        (count + 1 - x) * trigamma(x)
        + shared
        - (d * dmean + v * (1 / x - 2 / n - 1 / (n + 1)) / 2) / prior.variance
        for count, x, dmean in [(s, a, b / n**2), (f, b, -a / n**2)]
    ]


def fisher(a, b):
    both = trigamma(a + b)
    return trigamma(a) - both, -both, trigamma(b) - both


@pytest.fixture(scope="module")
def ball():
    return variational_beta(7, 3, PRIOR), bernoulli_posterior(7, 3, PRIOR)


@pytest.mark.equation("lower-bound")
@pytest.mark.parametrize(
    ("q", "bound"),
    [
        ([0.5, 0.5], -1.0601317681),
        ([0.25, 0.75], math.log(0.4)),
        ([0, 1], math.log(0.3)),
    ],
)
def test_the_bound_for_two_values(q, bound):
    found = lower_bound(Categorical(q), lambda k: math.log([0.1, 0.3][k]))
    assert found == pytest.approx(bound, abs=1e-10)


@pytest.mark.equation("lower-bound")
def test_the_bound_is_minus_infinity_if_q_allows_the_impossible():
    assert lower_bound(PRIOR, Beta(8, 4).log_pdf) == -math.inf
    assert lower_bound(Categorical([0, 1]), [-math.inf, -2].__getitem__) == -2


@pytest.mark.equation("lower-bound")
@given(shapes, shapes)
def test_the_bound_and_the_divergence_sum_to_the_log_evidence(ball, a, b):
    q, exact, log_likelihood = (
        Beta(a, b),
        ball[1],
        bernoulli_log_likelihood(7, 3),
    )
    log_area = math.log(math.erf(5 / math.sqrt(2)))
    L = lower_bound(
        q, lambda t: log_likelihood(t) + PRIOR.log_pdf(t) - log_area
    )
    # Each integral is good to 1e-10 of its size, which is below 300.
    assert L + kl_divergence(q, exact) == pytest.approx(
        exact.log_evidence, abs=6e-8
    )


@pytest.mark.equation("beta-bound", "log-odds-density")
def test_the_recorded_bounds_are_true_and_rise_towards_the_evidence(ball):
    run, exact = ball
    assert run.path[0] == FLAT
    assert run.bounds == pytest.approx(
        [by_formula(q.a, q.b) for q in run.path], abs=1e-9
    )
    assert all(new > old - 1e-13 for old, new in pairwise(run.bounds))
    assert exact.log_evidence - run.bound == pytest.approx(
        kl_divergence(run.q, exact), abs=1e-9
    )


@pytest.mark.equation("natural-gradient", "prior-regression", "natural-step")
@pytest.mark.parametrize(("a", "b"), [(1, 1), (12, 8), (30, 40)])
def test_a_step_is_the_gradient_times_the_inverse_information(a, b):
    with pytest.raises(ConvergenceError, match="raise limit") as caught:
        variational_beta(7, 3, PRIOR, start=Beta(a, b), limit=1)
    (g_a, g_b), (p, c, r) = gradient(a, b), fisher(a, b)
    det, q = p * r - c * c, caught.value.run.q
    assert q.a - a == pytest.approx((r * g_a - c * g_b) / det, rel=1e-8)
    assert q.b - b == pytest.approx((p * g_b - c * g_a) / det, rel=1e-8)


@pytest.mark.equation("natural-slope")
def test_it_stops_at_the_first_slope_below_the_tolerance(ball):
    def slope(q):
        (g_a, g_b), (p, c, r) = gradient(q.a, q.b), fisher(q.a, q.b)
        return math.sqrt(
            (r * g_a**2 - 2 * c * g_a * g_b + p * g_b**2) / (p * r - c * c)
        )

    *_, before, last = ball[0].path
    assert slope(last) <= 1e-9 < slope(before)


@pytest.mark.equation("natural-step")
def test_a_step_that_overshoots_is_halved():
    def steep(theta):
        return -1e6 * (theta - 0.5) ** 4

    q = variational_beta(0, 0, steep, start=Beta(100, 100)).q
    # By symmetry a = b, and the fourth moment is 3 / (16 (2a + 1) (2a + 3)).
    a = q.a
    pull = 3e6 / 16 * (8 * a + 8) / ((2 * a + 1) * (2 * a + 3)) ** 2
    push = (a - 1) * (2 * trigamma(a) - 4 * trigamma(2 * a))
    assert (q.b, pull) == pytest.approx((a, push), rel=1e-7)


@pytest.mark.equation("natural-gradient", "log-odds-density", "beta-bound")
@pytest.mark.parametrize(
    ("s", "f", "a", "b"),
    [
        (7, 3, 2, 2),
        (5, 0, 0.5, 0.5),
        (0, 5, 1e-3, 1e-3),
        (7, 3, 1e4, 2e4),
        (7e8, 3e8, 2, 5),
    ],
)
def test_q_is_exact_when_the_posterior_is_a_beta(s, f, a, b):
    run = variational_beta(s, f, Beta(a, b))
    assert (run.q.a, run.q.b) == pytest.approx((a + s, b + f), rel=1e-8)
    assert run.bound == pytest.approx(
        log_beta(a + s, b + f) - log_beta(a, b), rel=1e-10
    )


@pytest.mark.parametrize(
    ("s", "f", "mean", "sd"),
    [
        (7e11, 3e11, 0.5, 0.1),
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
    q, exact = (
        variational_beta(s, f, prior).q,
        bernoulli_posterior(s, f, prior),
    )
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


@pytest.mark.parametrize("prior", [Beta(1e100, 1e100), Beta(1e-30, 1e-30)])
def test_a_posterior_that_floats_cannot_follow_is_refused(prior):
    with pytest.raises(IllConditionedError, match="less extreme"):
        variational_beta(7, 0, prior)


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


@pytest.mark.parametrize(("bound", "margin"), [(0, 1e-9), (-999, 1e-6)])
def test_a_later_ascent_must_be_clearly_higher_to_win(bound, margin):
    first, level, higher = (
        Ascent((FLAT,), (bound + k * margin,)) for k in (0, 0.9, 1.1)
    )
    assert highest([first, level]) is first
    assert highest([first, higher]) is higher


def test_an_ascent_that_is_stuck_short_of_the_tolerance_says_so():
    assert ascend(iter([(FLAT, -1, 1e-9)]), limit=1).q == FLAT
    with pytest.raises(ConvergenceError, match="step 0; try another start"):
        ascend(iter([(FLAT, -1, 2e-9)]), limit=1)


@pytest.mark.parametrize(("s", "f"), [(0, 1e12), (1e12, 0)])
def test_a_beta_prior_is_read_from_the_nearer_end(s, f):
    run = variational_beta(s, f, Beta(3, 3))
    exact = log_beta(s + 3, f + 3) - log_beta(3, 3)
    assert run.bound == pytest.approx(exact, rel=1e-10)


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
        (lambda: variational_beta(7, 3, Uniform(0.1, 1)), "but Uniform"),
        (lambda: variational_beta(7, 3, Uniform(0.1, 1).log_pdf), "is -inf"),
        (lambda: variational_beta(7, 3, PRIOR, start=(1, 1)), "Beta"),
        (lambda: lower_bound([0.5, 0.5], abs), "distribution"),
        (lambda: lower_bound(FLAT, lambda t: math.nan), "nan"),
        (lambda: lower_bound(FLAT, lambda t: math.inf), "infinite"),
    ],
)
def test_bad_input_is_refused(call, cause):
    with pytest.raises(DomainError, match=cause):
        call()
