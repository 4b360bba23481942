import math
import pickle
import statistics
from fractions import Fraction

import pytest
from pytest import approx  # noqa: PT013

from reference.bayes import (
    bernoulli_log_likelihood,
    bernoulli_posterior,
    quadrature_posterior,
)
from reference.errors import DivergenceError, DomainError, IllConditionedError
from reference.numerics import SplitMix64
from reference.probability import Beta, Gamma, Normal, StudentT, Uniform
from tests.closeness import counted

FLAT = Uniform(0, 1)


def log_beta(a, b):
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)


@pytest.mark.parametrize(
    ("a", "b", "s", "f"),
    [
        (0.5, 0.5, 0, 0),  # infinite at both ends
        (1, 1, 7 * 10**6, 3 * 10**6),  # the likelihood is a spike
        (1, 1, 10**7, 0),  # at an end
        (10**7, 10**8, 7, 3),  # the prior is a spike
        (10**6, 9 * 10**6, 9 * 10**6, 10**6),  # both are, far apart
    ],
)
def test_quadrature_agrees_with_the_closed_form(a, b, s, f):
    posterior, n = bernoulli_posterior(s, f, Beta(a, b)), a + b + s + f
    mean = (a + s) / n
    log_evidence = log_beta(a + s, b + f) - log_beta(a, b)
    noise = 1e-10 + 2e-15 * abs(log_evidence)  # rounding of the log density
    assert posterior.mean == approx(mean, rel=1e-10)
    variance = mean * (b + f) / n / (n + 1)
    assert posterior.variance == approx(variance, rel=10 * noise, abs=0)
    # The expected value is a difference of terms of size n log n.
    slack = 1e-10 + 1e-15 * n * math.log(n)
    assert posterior.log_evidence == approx(log_evidence, abs=slack)


@pytest.mark.parametrize(
    ("unit", "gap"), [(1e-100, 5), (1e20, 5), (1, 5000)], ids=str
)
def test_two_normals_combine_in_any_units_and_at_any_distance(unit, gap):
    likelihood = Normal(mean=gap * unit, sd=4 * unit).log_pdf
    posterior = quadrature_posterior(likelihood, Normal(mean=0, sd=3 * unit))
    log_evidence = -(gap**2) / 50 - math.log(5 * unit * math.sqrt(2 * math.pi))
    assert posterior.mean == approx(0.36 * gap * unit, rel=1e-10, abs=0)
    assert posterior.sd == approx(2.4 * unit, rel=1e-9, abs=0)
    assert posterior.log_evidence == approx(log_evidence, rel=1e-12)


def test_every_peak_counts_by_its_area():
    spike = Normal(mean=0.1234, sd=1e-9)
    posterior = quadrature_posterior(
        math.log, lambda t: math.log1p(spike.pdf(t)), 0, 1, hints=[0.1234]
    )
    assert posterior.log_evidence == approx(math.log((0.5 + 0.1234) / 2))
    assert posterior.mean == approx((1 / 3 + 0.1234**2) / (0.5 + 0.1234))


def test_tails_quantiles_and_draws_follow_the_density():
    posterior = bernoulli_posterior(2, 0, FLAT)  # the cdf is θ³
    assert posterior.cdf(0.5) == approx(1 / 8, rel=1e-10)
    assert posterior.sf(0.9) == approx(0.271, rel=1e-10)
    assert posterior.log_cdf(1e-200) == approx(-600 * math.log(10))
    assert posterior.sf(1 - 2**-53) == approx(3 * 2**-53, rel=1e-10, abs=0)
    assert posterior.quantile(1e-3) == approx(0.1, rel=1e-10)
    assert posterior.quantile(0.729) == approx(0.9, rel=1e-10)
    assert (posterior.quantile(0), posterior.quantile(1)) == (0, 1)
    u = SplitMix64(1).uniform()
    assert posterior.sample(SplitMix64(1)) == approx(u ** (1 / 3), rel=1e-10)
    assert posterior.entropy == approx(Fraction(2, 3) - math.log(3))


def test_a_prior_keeps_the_parameter_within_its_support():
    posterior = quadrature_posterior(
        lambda rate: 5 * math.log(rate) - 2 * rate, Gamma(shape=2, rate=1)
    )
    assert posterior.support == (0, math.inf)
    assert posterior.pdf(1) == approx(3**7 * math.exp(-3) / 720, rel=1e-10)
    assert (posterior.mean, posterior.mode) == approx((7 / 3, 2))


def test_a_prior_of_infinite_area_has_a_posterior_but_no_evidence():
    posterior = quadrature_posterior(Normal(mean=3, sd=2).log_pdf, lambda t: 0)
    assert posterior.mean == approx(3, rel=1e-10)
    with pytest.raises(DivergenceError, match="prior's area"):
        _ = posterior.log_evidence


def test_what_does_not_exist_is_refused():
    with pytest.raises(DivergenceError):
        quadrature_posterior(lambda t: 0, lambda t: 0)
    with pytest.raises(DivergenceError):
        _ = quadrature_posterior(lambda t: 0, StudentT(1)).mean
    with pytest.raises(IllConditionedError, match="rounding blurs"):
        bernoulli_posterior(7, 3, Normal(mean=5, sd=1e-9))
    with pytest.raises(DomainError, match="function"):
        quadrature_posterior([7, 3], FLAT)
    with pytest.raises(DomainError, match="hints"):
        bernoulli_posterior(7, 3, FLAT, hints=0.5)
    with pytest.raises(DomainError, match="breaks must be a list"):
        bernoulli_posterior(1, 0, FLAT).expect(abs, breaks=0.5)
    with pytest.raises(DomainError, match="level over most"):
        quadrature_posterior(lambda t: -5 + 0 * t, Normal(mean=0, sd=1))


@pytest.mark.parametrize(("centre", "sd"), [(1e17, 1), (0.5, 1e-20)])
def test_a_peak_that_the_floats_cannot_trace_is_refused(centre, sd):
    log_likelihood = Normal(mean=centre, sd=sd).log_pdf
    with pytest.raises(IllConditionedError, match="too narrow"):
        quadrature_posterior(log_likelihood, Normal(mean=centre, sd=1e3))


def test_the_rounding_of_a_huge_log_area_cancels():
    # The log area is −1e10 + log 3, which is rounded by about 1e-6.
    flat = quadrature_posterior(lambda t: 0, lambda t: -1e10, 0, 3)
    assert flat.expect(lambda t: t) == approx(1.5, rel=1e-10)
    assert flat.cdf(1) == approx(1 / 3, rel=1e-10)
    assert flat.interval(1 / 3) == approx((1, 2), rel=1e-10)


def test_breaks_reveal_a_narrow_window():
    a, b = 0.3, 0.3 + 2**-20
    posterior = bernoulli_posterior(1, 0, FLAT)  # the cdf is θ²
    found = posterior.expect(lambda t: float(a < t < b), breaks=[a, b])
    assert found == approx((b - a) * (b + a), rel=1e-9, abs=0)


def test_g_need_have_no_value_where_the_density_is_zero():
    posterior = quadrature_posterior(
        bernoulli_log_likelihood(1, 0), lambda t: 0, -1, 1, hints=[0]
    )
    assert posterior.expect(math.log) == approx(-1 / 2, rel=1e-10)
    assert posterior.log_cdf(-0.5) == -math.inf


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_heavy_tails_are_summed_in_the_units_of_the_prior(unit):
    cauchy = quadrature_posterior(lambda t: 0, StudentT(1, scale=unit))
    assert cauchy.pdf(0) * unit == approx(1 / math.pi, rel=1e-10)
    assert cauchy.bulk[1] / unit == approx(math.pi, rel=1e-10)
    assert cauchy.cdf(-unit) == approx(1 / 4, rel=1e-10)


def test_the_bulk_is_a_box_as_high_as_the_peak_and_of_area_one():
    assert bernoulli_posterior(2, 0, FLAT).bulk == approx((1, 1 / 3))


@pytest.mark.parametrize(
    ("log_prior", "low", "high", "heights"),
    [
        (lambda t: 0, 0, 2, [0, 1 / 2, 1 / 2, 0]),
        (lambda t: 50 + t / t, 0, 2, [0, 1 / 2, 1 / 2, 0]),  # 0/0 at an end
        (lambda t: 50 + t / t, -2, 0, [0, 1 / 2, 1 / 2, 0]),
        (lambda t: math.log(t) - 1e4, 0, 2, [0, 0, 1, 0]),
        (lambda t: math.log(t) + 1e4, 0, 2, [0, 0, 1, 0]),
    ],
)
def test_the_density_at_an_end_is_its_limit(log_prior, low, high, heights):
    posterior = quadrature_posterior(lambda t: 0, log_prior, low, high)
    found = [posterior.pdf(t) for t in (low - 1, low, high, high + 1)]
    assert found == approx(heights, rel=1e-10, abs=0)


def test_a_value_at_an_end_is_taken_as_given():
    posterior = quadrature_posterior(lambda t: 0, lambda t: int(t == 0), 0, 1)
    assert posterior.pdf(0) == approx(math.e, rel=1e-10)
    with pytest.raises(DomainError, match=r"^x is"):
        posterior.pdf("0")


@pytest.mark.parametrize("x", [1e3, 1e12])
def test_a_tail_that_underflows_keeps_its_logarithm(x):
    laplace = quadrature_posterior(lambda t: 5, lambda t: -abs(t), hints=[0])
    # Once rounding hides the tail's shape, its height stands for its area.
    expected = approx(-x - math.log(2), rel=1e-12)
    assert (laplace.log_cdf(-x), laplace.log_sf(x)) == (expected, expected)


@pytest.mark.parametrize(("slope", "end"), [(-1e13, 1), (1e13, 2)])
def test_a_steep_peak_at_an_end_is_not_called_too_narrow(slope, end):
    posterior = quadrature_posterior(
        lambda t: slope * (t - end), lambda t: 0, 1, 2
    )
    assert posterior.mode == end


def test_a_second_narrow_peak_is_found_in_tiny_units():
    unit = 1e-200
    bump = Normal(mean=3 * unit, sd=unit / 100)
    posterior = quadrature_posterior(
        lambda t: bump.log_pdf(abs(t)), Normal(mean=0, sd=unit)
    )
    # Each of the two peaks has the evidence of a normal pair.
    each = Normal(mean=0, sd=unit * math.hypot(1, 0.01)).log_pdf(3 * unit)
    assert posterior.log_evidence == approx(each + math.log(2), abs=1e-10)


def test_a_quantile_may_lie_many_widths_from_the_peak():
    laplace = quadrature_posterior(lambda t: 0, lambda t: -abs(t), hints=[0])
    assert laplace.quantile(math.exp(-10) / 2) == approx(-10, rel=1e-10)
    assert laplace.upper_quantile(math.exp(-30) / 2) == approx(30, rel=1e-10)


def test_a_tail_that_outlasts_the_panels_has_an_area_but_no_quantile():
    slow = quadrature_posterior(lambda t: 0, lambda t: -1.05 * math.log(t), 1)
    for x in 1e10, 1e60:  # a share x^(−1/20) lies above x
        assert slow.sf(x) == approx(x**-0.05, rel=1e-8)
    with pytest.raises(IllConditionedError, match="too far out"):
        slow.upper_quantile(1e-3)


def test_a_quantile_just_inside_a_far_tail():
    p = math.nextafter(1e-4, 0)
    found = bernoulli_posterior(1, 0, FLAT).quantile(p)  # the cdf is θ²
    assert found == approx(0.01, rel=1e-10)


def test_a_lesser_peak_nearer_to_zero_does_not_spoil_the_moments():
    data = [5000, 5000.1, 50000, 50001, 49999, 50000.5, 49999.5, 50000]
    noise = StudentT(4)
    posterior = quadrature_posterior(
        lambda t: sum(noise.log_pdf(x - t) for x in data), lambda t: 0
    )
    ts = [50000 + k / 20 for k in range(-400, 401)]  # the trapezium rule
    ws = [math.prod(noise.pdf(x - t) for x in data) for t in ts]
    mean = statistics.fmean(ts, ws)
    assert posterior.mean == approx(mean, abs=1e-9)
    variance = statistics.fmean([(t - mean) ** 2 for t in ts], ws)
    assert posterior.variance == approx(variance, rel=1e-9)


@pytest.mark.parametrize(
    "d", [Beta(0.1, 0.3), StudentT(1), Normal(mean=1.8e9, sd=10)], ids=str
)
def test_the_area_so_far_and_its_inverse_match_a_known_distribution(d):
    posterior = quadrature_posterior(lambda t: 0, d)
    for x in map(d.quantile, (2e-4, 0.01, 0.3, 0.6, 0.99)):
        assert posterior.cdf(x) == approx(d.cdf(x), rel=1e-9)
        assert posterior.quantile(d.cdf(x)) == approx(x, rel=1e-9, abs=0)


def test_a_tail_beside_a_pole_keeps_its_area():
    x, posterior = 1 - 1e-15, bernoulli_posterior(0, 0, Beta(0.5, 0.5))
    assert posterior.sf(x) == approx(2 / math.pi * math.sqrt(1 - x), rel=1e-6)


def test_a_tail_stops_short_of_an_overflow_but_not_of_a_fault():
    posterior = quadrature_posterior(lambda t: t - math.exp(t), lambda t: 0)
    for x in 3, 5, 600:
        assert posterior.log_sf(x) == approx(-math.exp(x), rel=1e-10)
    faulty = quadrature_posterior(
        lambda t: math.nan if 0.901 < t < 0.902 else -1000 * t,
        lambda t: 0,
        0,
        1,
    )
    with pytest.raises(DomainError, match="nan"):
        faulty.log_sf(0.9)


def test_moments_intervals_and_draws_call_the_likelihood_no_more():
    log_likelihood = counted(lambda t: -5000 * (t - 5) ** 2)
    posterior = quadrature_posterior(log_likelihood, Normal(mean=0, sd=10))
    calls = len(log_likelihood.calls)
    _ = posterior.sd, posterior.interval(), posterior.samples(100, seed=1)
    assert len(log_likelihood.calls) < calls + 200 < 2500


def test_an_expectation_sees_a_window_above_its_resolution():
    a, b = 0.6123, 0.6143
    found = bernoulli_posterior(1, 0, FLAT).expect(lambda t: float(a < t < b))
    assert found == approx(b * b - a * a, rel=1e-9)


def test_a_posterior_can_be_pickled():
    posterior = pickle.loads(pickle.dumps(bernoulli_posterior(7, 3, FLAT)))
    assert posterior.mean == approx(8 / 12, rel=1e-10)
    assert repr(posterior) == "<Posterior on [0, 1]>"


def test_a_variance_beyond_the_floats_is_refused():
    tiny = quadrature_posterior(lambda t: 0, Normal(mean=0, sd=1e-200))
    with pytest.raises(DomainError, match="units"):
        _ = tiny.sd


def test_a_spike_in_the_likelihood_of_new_data_is_found_on_a_slope():
    spike = StudentT(1, location=0.61234, scale=1e-9)
    new = bernoulli_posterior(70, 30, FLAT).log_predictive(
        lambda theta: math.log1p(spike.pdf(theta))
    )
    # The spike has area 1, and is under 1e-7 of the width of the posterior.
    assert math.exp(new) == approx(1 + Beta(71, 31).pdf(0.61234), rel=1e-7)


def test_a_hint_reveals_a_spike_under_a_prior_that_is_a_function():
    spike = Normal(mean=0.71234, sd=1e-7)
    posterior = quadrature_posterior(
        lambda t: math.log(t + spike.pdf(t)),
        lambda t: 0,
        0,
        1,
        hints=[0.71234],
    )
    assert posterior.mode == approx(0.71234, abs=1e-10)
    assert posterior.log_evidence == approx(math.log(1 / 2 + 1))


@pytest.mark.parametrize("shape", [0.001, 0.5, 1])
@pytest.mark.parametrize("days", [3, 1000])
def test_no_events_with_a_likelihood_that_has_no_value_at_zero(shape, days):
    posterior = quadrature_posterior(
        lambda t: 0 * math.log(t) - days * t, Gamma(shape=shape, rate=1)
    )
    assert posterior.mode == 0
    assert posterior.mean == approx(shape / (1 + days), rel=1e-8)
    assert posterior.sd == approx(math.sqrt(shape) / (1 + days), rel=1e-8)


@pytest.mark.parametrize("count", [300_123, 1_234_567, 20_000_003])
def test_a_likelihood_whose_large_terms_cancel_still_has_a_posterior(count):
    def poisson(rate):
        return count * math.log(rate) - rate - math.lgamma(count + 1)

    found = quadrature_posterior(poisson, Gamma(shape=2, rate=1e-6))
    a, b = count + 2, 1 + 1e-6  # the conjugate posterior is Gamma(a, b)
    noise = 10 * math.ulp(count * math.log(count))  # of the log density
    assert found.mean == approx(a / b, abs=noise * found.sd)
    assert found.sd == approx(math.sqrt(a) / b, rel=noise)
