import math
import statistics
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from reference.bayes import (
    bernoulli_log_likelihood,
    bernoulli_map,
    bernoulli_mle,
    categorical_mle,
    map_estimate,
    normal_mle,
)
from reference.errors import DomainError, MathError
from reference.probability import (
    Beta,
    Categorical,
    Gamma,
    Laplace,
    Normal,
    StudentT,
    Uniform,
)
from tests.strategies import units


def balance(s, f, mean, sd):
    """The MAP under a normal prior, by bisecting its slope in fractions."""
    low, high, mean, sd = map(Fraction, (0, 1, mean, sd))
    for _ in range(70):
        t = (low + high) / 2
        rising = s / t - f / (1 - t) > (t - mean) / sd**2
        low, high = (t, high) if rising else (low, t)
    return float(low)


def test_an_end_is_certain_or_impossible():
    places, no = (-0.1, 0, 1, 1.1), -math.inf
    assert list(map(bernoulli_log_likelihood(3, 0), places)) == [no, no, 0, no]
    assert list(map(bernoulli_log_likelihood(0, 3), places)) == [no, 0, no, no]


@given(units, st.sampled_from([0, 1e8, 2.0**52]))
def test_units_and_offsets_cost_the_variance_no_digits(unit, offset):
    x = [unit * (offset + d) for d in (0, 1, 1, 4, 7)]
    found = normal_mle(x)
    expected = statistics.mean(x), statistics.pvariance(x)  # in fractions
    assert found == approx(expected, rel=1e-15, abs=0)
    assert found.sd == approx(statistics.pstdev(x), rel=1e-15, abs=0)


@pytest.mark.parametrize("x", [[0.7] * 3, [0.1] * 49, [1e-300]])
def test_equal_values_have_no_variance(x):
    assert normal_mle(x) == (x[0], 0)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: bernoulli_mle(0, 0), "no data"),
        (lambda: bernoulli_log_likelihood(7, 3)("0.7"), "theta"),
        (lambda: bernoulli_log_likelihood(7, 3)(math.nan), "theta"),
        (lambda: categorical_mle([0, 0, 0]), "no data"),
        (lambda: normal_mle([]), "data is empty"),
        (lambda: normal_mle([1, 2], ddof=-1), "ddof"),
        (lambda: bernoulli_mle(-1, 3), "successes"),
        (lambda: bernoulli_mle(1, "3"), "failures"),
        (lambda: categorical_mle([1, -1]), r"counts\[1\]"),
        (lambda: normal_mle([1], ddof=1), "ddof"),
        (lambda: normal_mle([1e-200, 2e-200]), "smaller units"),
        (lambda: normal_mle([1e200, 2e200]), "larger units"),
        (lambda: normal_mle([1e308, 1e308, 0]), "larger units"),
    ],
)
def test_an_mle_that_cannot_be_given_is_refused(call, cause):
    with pytest.raises(MathError, match=cause):
        call()


@given(
    st.sampled_from([0, 1, 7, 10**4, 7 * 10**6, 10**12]),
    st.sampled_from([0, 3, 10**3, 3 * 10**6, 10**12]),
    st.sampled_from([-2, 0, 1e-12, 0.123, 0.5, 1, 5]),
    st.sampled_from([1e-9, 1e-4, 0.1, 10]),
)
def test_spikes_and_conflicts_leave_the_map_where_the_slope_vanishes(
    s, f, mean, sd
):
    expected = approx(balance(s, f, mean, sd), abs=3e-8 * max(1, sd))
    assert bernoulli_map(s, f, Normal(mean=mean, sd=sd)) == expected


@pytest.mark.parametrize(
    ("s", "f", "prior", "end"),
    [
        (60, 0, Normal(mean=0.5, sd=0.1), 1),
        (0, 60, Normal(mean=0.5, sd=0.1), 0),
        (0, 3, Normal(mean=1e-12, sd=0.1), 0),
        (0, 3, Beta(0.5, 0.5), 0),
        (0, 3, Gamma(shape=0.5, rate=1), 0),
        (0, 3, lambda t: -math.log(t * (1 - t)) / 2, 0),
        (7, 3, Uniform(0.3, 0.300001), 0.300001),
        (3, 0, lambda t: -1000 - math.log(1 - t) / 2, 1),
    ],
)
def test_a_maximum_at_an_end_is_that_end(s, f, prior, end):
    assert bernoulli_map(s, f, prior) == end


@pytest.mark.parametrize(
    ("prior", "expected"),
    [
        (Beta(0.5, 0.5).log_pdf, 6.5 / 9),  # ∞ − ∞ at both ends
        (lambda t: math.log(t) + math.log(1 - t), 8 / 12),  # log 0 at both
        (
            Laplace(location=0.5, scale=0.1),
            0.5,
        ),  # the corner holds against a slope of 8
    ],
)
def test_a_prior_need_not_be_smooth_or_have_values_at_the_ends(
    prior, expected
):
    assert bernoulli_map(7, 3, prior) == approx(expected, abs=1e-9)


def test_a_spike_between_grid_points_is_found_from_its_centre_or_a_hint():
    def spike_and_slab(t):
        return math.log1p(1e9 * math.exp(-(((t - 0.1234) / 1e-9) ** 2)))

    heavy = StudentT(1, location=0.6012, scale=1e-12)
    assert bernoulli_map(1400, 600, heavy) == approx(0.6012, abs=1e-15)
    found = bernoulli_map(7, 3, spike_and_slab, hints=[0.1234])
    assert found == approx(0.1234, abs=1e-15)


@pytest.mark.parametrize("unit", [1e-20, 1, 1e20])
def test_the_whole_line_is_searched_in_any_units(unit):
    likelihood = Normal(mean=50 * unit, sd=unit).log_pdf
    found = map_estimate(likelihood, Normal(mean=0, sd=2 * unit))
    assert found == approx(40 * unit, rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("s", "f", "prior", "cause"),
    [
        (0, 0, Beta(1, 1), "unique"),
        (0, 0, Beta(0.5, 0.5), "unique"),
        (0, 0, Beta(0.5, 0.5).log_pdf, "unique"),
        (0, 0, lambda t: -math.log(t * (1 - t)) / 2, "unique"),
        (0, 0, Uniform(0, 1), "unique"),
        (0, 0, Uniform(0.2, 0.3), "unique"),
        (5, 5, lambda t: -200 * (abs(t - 0.5) - 0.3) ** 2, "unique"),
        (7, 3, Uniform(2, 3), "no weight"),
        (7, 3, Uniform(1, 3), "no weight"),
        (7, 3, lambda t: -math.inf, "-inf at every"),
        (7, 3, lambda t: math.nan, "nan"),
        (7, 3, Categorical([0.5, 0.5]), "continuous"),
        (7, 3, 0.5, "continuous"),
        (7, 3, Normal, "continuous"),
        (7, 3, lambda t: None, "None"),
    ],
)
def test_a_map_that_is_not_one_point_is_refused(s, f, prior, cause):
    with pytest.raises(MathError, match=cause):
        bernoulli_map(s, f, prior)


@pytest.mark.parametrize(("height", "gap"), [(0, 5e-13), (-1e6, 1e-9)])
def test_peaks_that_differ_only_by_rounding_are_a_tie(height, gap):
    def two_peaks(t):
        return height + max(-((t + 1) ** 2), gap - (t - 1) ** 2)

    with pytest.raises(DomainError, match="not unique"):
        map_estimate(two_peaks, lambda t: 0, -2, 2, hints=[0])


def test_a_hint_at_an_end_is_harmless_and_one_of_text_is_refused():
    found = bernoulli_map(7, 3, Uniform(0, 1), hints=[0, 1])
    assert found == bernoulli_map(7, 3, Uniform(0, 1))
    with pytest.raises(DomainError, match="one of the hints"):
        bernoulli_map(7, 3, Uniform(0, 1), hints=["0.7"])


def test_decimals_are_taken_as_numbers():
    assert bernoulli_mle(Decimal(7), 3) == Decimal("0.7")
    assert normal_mle([Decimal("0.1"), Decimal("0.3")]).sd == Decimal("0.1")
    prior = Normal(mean=0.5, sd=0.1)
    assert bernoulli_map(Decimal(7), 3, prior) == bernoulli_map(7, 3, prior)


def test_the_mle_of_one_colour_is_an_end():
    assert (bernoulli_mle(0, 3), bernoulli_mle(3, 0)) == (0, 1)


def test_house_prices_outweigh_a_cauchy_prior_in_other_units():
    def log_likelihood(t):
        return -47 * ((t - 340412.66) / 125000) ** 2 / 2

    # The slope 47 (x̄ − t) / 125000² − 2/t vanishes at the root of a quadratic.
    root = 170206.33 + math.sqrt(170206.33**2 - 2 * 125000**2 / 47)
    assert map_estimate(log_likelihood, StudentT(1, scale=2.5)) == approx(
        root, rel=1e-9
    )


def test_the_largest_serial_number_is_the_map():
    def log_likelihood(t):
        return -8 * math.log(t) if t >= 314 else -math.inf

    found = map_estimate(log_likelihood, lambda t: -math.log(t), 0)
    assert found == approx(314, rel=1e-14)


@pytest.mark.parametrize("c", [1.03e6, 1.2e6, 1.37e6])
def test_a_spike_of_either_term_is_found_on_the_slope_of_the_other(c):
    def spike(t):
        return -10 * math.log1p((t - c) ** 2)

    bell = Normal(
        mean=0, sd=c / 22
    )  # 242 lower at c, where the spike is 277 higher
    assert map_estimate(spike, bell) == approx(c, abs=1e-4)
    assert map_estimate(bell.log_pdf, spike) == approx(c, abs=1e-4)


@pytest.mark.parametrize(
    "prior",
    [Normal(mean=0, sd=1e6), Uniform(0, 1e6), Gamma(shape=1, rate=1e-6)],
)
def test_spikes_on_level_ground_are_refused_until_they_are_hinted(prior):
    data, noise = [3.4, 3.5, 3399, 3400, 3401], Normal(mean=0, sd=2)

    def log_likelihood(t):  # an outlier has a constant density
        return sum(math.log(noise.pdf(x - t) + 1e-6) for x in data)

    with pytest.raises(DomainError, match="as hints"):
        map_estimate(log_likelihood, prior)
    found = map_estimate(log_likelihood, prior, 3390, 3410)  # none is level
    assert found == approx(3400, abs=1e-5)
    found = map_estimate(log_likelihood, prior, hints=data)
    assert found == approx(3400, abs=1e-5)  # the prior moves it by 4e-6 / 3


@pytest.mark.parametrize("level", [0, -5])
@pytest.mark.parametrize("high", [1e6, math.inf])
def test_a_spike_that_no_point_of_the_search_touches_is_refused(level, high):
    bump, prior = Normal(mean=3456.7, sd=0.01), Normal(mean=0, sd=1e4)

    def log_likelihood(t):
        return level + math.log1p(100 * bump.pdf(t))

    with pytest.raises(DomainError, match="as hints"):
        map_estimate(log_likelihood, prior, 0, high)
    found = map_estimate(log_likelihood, prior, 0, high, hints=[3456.7])
    assert found == approx(3456.7)


@pytest.mark.parametrize(
    ("log_likelihood", "expected"),
    [
        (lambda t: 0, 1),  # no data
        (lambda t: sum(abs(x - t) for x in []) - 5, 1),
        (lambda t: -5 if 2 <= t <= 1e99 else -math.inf, 2),
        (lambda t: min(t - 9, -5), 2),
        (lambda t: max(min(t - 9, -5), -10), 2),
    ],
)
def test_a_likelihood_that_only_levels_off_needs_no_hints(
    log_likelihood, expected
):
    found = map_estimate(log_likelihood, Normal(mean=1, sd=1))
    assert found == approx(expected, rel=1e-9)


@pytest.mark.parametrize("sd", [10, 1e3, 1e5])
def test_a_vague_prior_chooses_the_nearest_of_many_medians(sd):
    def log_likelihood(theta):  # level from 3 to 8
        return -sum(abs(x - theta) for x in (1, 3, 8, 9))

    found = map_estimate(log_likelihood, Normal(mean=0, sd=sd))
    rounding, slope = 8 * 26 * math.ulp(1), 3 / sd**2  # heights are near −26
    assert found == approx(3, abs=rounding / slope)
