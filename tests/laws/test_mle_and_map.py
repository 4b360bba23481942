"""Maximum likelihood and MAP."""

import math
import statistics
from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from reference.bayes import (
    bernoulli_log_likelihood,
    bernoulli_map,
    bernoulli_mle,
    categorical_mle,
    map_estimate,
    normal_mle,
)
from reference.probability import Beta, Normal, Uniform
from tests.closeness import close
from tests.strategies import fractions

counts = st.integers(1, 40)


@pytest.mark.equation("bernoulli-likelihood")
@given(counts, counts, st.integers(1, 15))
def test_the_likelihood_is_a_product_over_the_trials(s, f, k):
    product = Fraction(k, 16) ** s * Fraction(16 - k, 16) ** f
    assert bernoulli_log_likelihood(s, f)(k / 16) == close(math.log(product))


@pytest.mark.equation("bernoulli-mle")
def test_the_MLE_of_7_white_and_3_black_is_0_7():
    """The MLE of 7 white balls and 3 black is 0.7."""
    assert bernoulli_mle(7, 3) == 0.7
    assert bernoulli_mle(Fraction(7), 3) == Fraction(7, 10)


@pytest.mark.equation("categorical-mle")
@given(st.lists(st.tuples(counts, counts), min_size=2, max_size=4))
def test_no_other_chances_make_the_counts_likelier(pairs):
    n, weights = zip(*pairs)
    best = categorical_mle(map(Fraction, n))
    other = [Fraction(w, sum(weights)) for w in weights]
    assert math.prod(map(pow, best, n)) >= math.prod(map(pow, other, n))
    assert list(categorical_mle(n)) == [n_j / sum(n) for n_j in n]


@pytest.mark.equation("scatter", "normal-mle")
@given(st.lists(fractions, min_size=2, max_size=6))
@example([Fraction(1), 2, 6])
def test_the_normal_MLE_is_the_mean_and_the_mean_squared_deviation(x):
    assert normal_mle(x) == (statistics.mean(x), statistics.pvariance(x))
    assert normal_mle(x, ddof=1).variance == statistics.variance(x)
    assert normal_mle(map(float, x)).variance == close(statistics.pvariance(x))


@pytest.mark.equation("map", "bernoulli-likelihood")
def test_the_MAP_under_a_normal_prior_is_0_558():
    """The MAP under a normal prior of mean 0.5 and sd 0.1 is 0.558."""
    theta = bernoulli_map(7, 3, Normal(mean=0.5, sd=0.1))
    assert theta == pytest.approx(0.5576914710, abs=1e-10)


@pytest.mark.equation("map")
def test_two_equally_sure_normals_peak_half_way():
    ell, prior = Normal(mean=8, sd=3).log_pdf, Normal(mean=2, sd=3)
    assert map_estimate(ell, prior) == close(5, 1e-9)


@pytest.mark.equation("map")
def test_a_variance_is_no_sd():
    """Under a normal prior of variance 0.1, the MAP is 0.663."""
    theta = bernoulli_map(7, 3, Normal(mean=0.5, sd=math.sqrt(0.1)))
    assert theta == pytest.approx(0.6634963437, abs=1e-10)


@pytest.mark.equation("map")
def test_the_prior_fades_as_the_data_grow():
    prior = Normal(mean=0.5, sd=0.1)
    thetas = [bernoulli_map(7 * k, 3 * k, prior) for k in (10, 100, 10**10)]
    assert thetas == pytest.approx([0.663496344, 0.695854910, 0.7], abs=1e-9)


@pytest.mark.equation("map", "bernoulli-mle")
@settings(max_examples=20)
@given(counts, counts)
def test_under_a_flat_prior_the_MAP_is_the_MLE(s, f):
    assert bernoulli_map(s, f, Beta(1, 1)) == bernoulli_mle(s, f)
    assert bernoulli_map(s, f, Uniform(0, 1)) == close(s / (s + f), 1e-9)
