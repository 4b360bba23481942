import math
import statistics
from fractions import Fraction

import pytest
from hypothesis import assume, given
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
from tests.strategies import fractions, units

counts = st.integers(0, 40)


def balance(s, f, mean, sd):
    """The MAP under a normal prior, by bisecting its slope in fractions."""
    low, high, mean, sd = map(Fraction, (0, 1, mean, sd))
    for _ in range(70):
        t = (low + high) / 2
        rising = s / t - f / (1 - t) > (t - mean) / sd**2
        low, high = (t, high) if rising else (low, t)
    return float(low)


@pytest.mark.equation("bernoulli-likelihood")
@given(counts, counts, st.integers(1, 15))
def test_the_likelihood_is_a_product_over_the_trials(s, f, k):
    product = Fraction(k, 16) ** s * Fraction(16 - k, 16) ** f
    found = bernoulli_log_likelihood(s, f)(k / 16)
    assert found == approx(math.log(product), rel=1e-14)


@pytest.mark.equation("bernoulli-likelihood")
def test_an_end_is_certain_or_impossible():
    places, no = (-0.1, 0, 1, 1.1), -math.inf
    assert list(map(bernoulli_log_likelihood(3, 0), places)) == [no, no, 0, no]
    assert list(map(bernoulli_log_likelihood(0, 3), places)) == [no, 0, no, no]
    with pytest.raises(DomainError, match="theta"):
        bernoulli_log_likelihood(1, 1)(math.nan)


@pytest.mark.equation("bernoulli-mle")
def test_seven_white_and_three_black_have_mle_0_7():
    assert bernoulli_mle(7, 3) == 0.7
    assert bernoulli_mle(Fraction(7), 3) == Fraction(7, 10)
    assert (bernoulli_mle(0, 3), bernoulli_mle(3, 0)) == (0, 1)


@pytest.mark.equation("categorical-mle")
@given(st.lists(st.tuples(counts, st.integers(1, 9)), min_size=2, max_size=4))
def test_no_other_chances_make_the_counts_likelier(pairs):
    n, weights = zip(*pairs)
    assume(any(n))
    best = categorical_mle(map(Fraction, n))
    other = [Fraction(w, sum(weights)) for w in weights]
    assert list(best) == [Fraction(n_j, sum(n)) for n_j in n]
    assert math.prod(map(pow, best, n)) >= math.prod(map(pow, other, n))


@pytest.mark.equation("normal-mle", "scatter")
@given(st.lists(fractions, min_size=2, max_size=6))
def test_the_normal_estimates_are_exact_in_fractions(x):
    assert normal_mle(x) == (statistics.mean(x), statistics.pvariance(x))
    assert normal_mle(x, ddof=1).variance == statistics.variance(x)


@pytest.mark.equation("normal-mle", "scatter")
@given(units, st.sampled_from([0, 1e8, 2.0**52]))
def test_units_and_offsets_cost_the_variance_no_digits(unit, offset):
    x = [unit * (offset + d) for d in (0, 1, 1, 4, 7)]
    found = normal_mle(x)
    expected = statistics.mean(x), statistics.pvariance(x)  # in fractions
    assert found == approx(expected, rel=1e-15, abs=0)
    assert found.sd == approx(statistics.pstdev(x), rel=1e-15, abs=0)


@pytest.mark.equation("normal-mle")
@pytest.mark.parametrize("x", [[0.7] * 3, [0.1] * 49, [1e-300]])
def test_equal_values_have_no_variance(x):
    assert normal_mle(x) == (x[0], 0)


@pytest.mark.equation("bernoulli-mle", "categorical-mle", "normal-mle")
@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: bernoulli_mle(0, 0), "no data"),
        (lambda: categorical_mle([0, 0, 0]), "no data"),
        (lambda: bernoulli_mle(1e308, 1e308), "larger units"),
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


@pytest.mark.equation("map")
@pytest.mark.parametrize(
    ("s", "f", "sd", "expected"),
    [
        (7, 3, 0.1, 0.5576914710),
        (7, 3, math.sqrt(0.1), 0.6634963437),
        (70, 30, 0.1, 0.6634963437),
        (70, 30, math.sqrt(0.1), 0.6958549100),
    ],
)
def test_the_map_is_0_558_for_sd_0_1_and_0_663_for_variance_0_1(
    s, f, sd, expected
):
    found = bernoulli_map(s, f, Normal(mean=0.5, sd=sd))
    assert found == approx(expected, abs=2e-10)


@pytest.mark.equation("map", "bernoulli-mle")
@given(counts, counts)
def test_a_flat_prior_gives_the_mle(s, f):
    assume(s + f)
    assert bernoulli_map(s, f, Beta(1, 1)) == s / (s + f)
    # Heights alone fix a peak to about √ε, which is 1.5e-8.
    assert bernoulli_map(s, f, Uniform(0, 1)) == approx(s / (s + f), abs=3e-8)


@pytest.mark.equation("map")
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


@pytest.mark.equation("map")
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


@pytest.mark.equation("map")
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


@pytest.mark.equation("map")
def test_a_spike_between_grid_points_is_found_from_its_centre_or_a_hint():
    def spike_and_slab(t):
        return math.log1p(1e9 * math.exp(-(((t - 0.1234) / 1e-9) ** 2)))

    heavy = StudentT(1, location=0.6012, scale=1e-12)
    assert bernoulli_map(1400, 600, heavy) == approx(0.6012, abs=1e-15)
    found = bernoulli_map(7, 3, spike_and_slab, hints=[0.1234])
    assert found == approx(0.1234, abs=1e-15)


@pytest.mark.equation("map")
@pytest.mark.parametrize("unit", [1e-20, 1, 1e20])
def test_the_whole_line_is_searched_in_any_units(unit):
    likelihood = Normal(mean=50 * unit, sd=unit).log_pdf
    found = map_estimate(likelihood, Normal(mean=0, sd=2 * unit))
    assert found == approx(40 * unit, rel=1e-9, abs=0)


@pytest.mark.equation("map")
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
        (7, 3, lambda t: -math.inf, "zero at every"),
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


@pytest.mark.parametrize("power", [-700, 700])
def test_an_exact_variance_beyond_the_floats_still_has_its_root(power):
    unit = Fraction(2) ** power
    assert normal_mle([unit, 3 * unit]).sd == unit
    assert normal_mle([unit, unit]).sd == 0


def test_the_likelihood_refuses_what_is_no_number():
    with pytest.raises(DomainError, match="theta"):
        bernoulli_log_likelihood(7, 3)("0.7")


@pytest.mark.equation("map")
@pytest.mark.parametrize(("height", "gap"), [(0, 5e-13), (-1e6, 1e-9)])
def test_peaks_that_differ_only_by_rounding_are_a_tie(height, gap):
    def two_peaks(t):
        return height + max(-((t + 1) ** 2), gap - (t - 1) ** 2)

    with pytest.raises(DomainError, match="not unique"):
        map_estimate(two_peaks, lambda t: 0, -2, 2, hints=[0])


@pytest.mark.equation("map")
def test_the_polish_is_not_a_second_search_of_200_cells():
    asked = []
    map_estimate(lambda t: asked.append(t) or -abs(t - 0.7), lambda t: 0, 0, 3)
    assert 200 < len(asked) < 400


@pytest.mark.equation("map")
def test_a_hint_at_an_end_is_harmless_and_one_of_text_is_refused():
    found = bernoulli_map(7, 3, Uniform(0, 1), hints=[0, 1])
    assert found == bernoulli_map(7, 3, Uniform(0, 1))
    with pytest.raises(DomainError, match="one of the hints"):
        bernoulli_map(7, 3, Uniform(0, 1), hints=["0.7"])
