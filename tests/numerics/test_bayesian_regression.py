import math
import pickle
from decimal import Decimal
from fractions import Fraction

import pytest

from reference.bayes import (
    laplace_prior_map,
    linear_posterior,
    normal_prior_map,
)
from reference.errors import MathError
from reference.probability import Normal
from tests import oracle
from tests.closeness import close
from tests.strategies import line


def years(degree):
    return [[t**k / 1 for k in range(degree + 1)] for t in range(2018, 2028)]


def fit(X, y, sigma=1, s=1):
    return linear_posterior(X, y, noise_sd=sigma, prior_sd=s)


TIMESTAMPS = line(1.8e12 + 1000 * i for i in range(6))
AWKWARD = {  # the rows, of which the last is for a prediction; σ; s
    "timestamps": (TIMESTAMPS, 0.5, 1e12),
    "cubic in years": (years(3), 1.0, 1e12),
    "dependent to within rounding": (years(7), 1.0, 1e3),
    "twice": ([[1e20, 1e20], [2e20, 2e20], [3e20, 3e20]], 1.0, 1.0),
    "lost in the prior": (line([1e-30, 2e-30, 4e-30, 3e-30]), 1.0, 1.0),
    "units": ([[1, 1e-30 * i, 1e30 * (i % 3)] for i in range(7)], 1.0, 2.0),
    "narrow prior": (line([1e100, 2e100, 4e100, 3e100]), 1e-3, 1e-100),
    "no noise": (line([0, 1, 2, 3]), 1e-40, 1.0),
    "wide": ([[1.0, 2.0, 3.0], [4.0, 0.0, 1e9]], 1.0, 1e6),
    "wide, in units": ([[1e40, 1, 3], [1e40, 1, 3]], 1.0, 1.0),
    "wide, in years": (years(7)[:4], 1.0, 1.0),
}


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("singly", [False, True])
def test_floats_keep_their_digits_in_one_fit_or_in_a_chain(name, singly):
    (*X, x), sigma, s = AWKWARD[name]
    y = [1.0, 3.5, 4.0, 7.25, 9.0, 8.0, 14.0, 15.5, 19.0][: len(X)]
    k = 1 if singly else len(X)
    p = fit(X[:k], y[:k], sigma, s)
    for x_i, y_i in zip(X[k:], y[k:]):
        p = p.update([x_i], [y_i])
    log_evidence, mean, variance = oracle.conditioned(X, y, sigma, s, x)
    assert p.log_evidence == close(log_evidence, rel=1e-14)
    assert p.hypothesis(x) == close((mean, variance), rel=1e-15)
    exact = fit(oracle.exact(X), map(Fraction, y), *map(Fraction, (sigma, s)))
    assert list(p.mean) == close(list(exact.mean), rel=1e-15)
    assert list(p.sd) == close(list(exact.sd), rel=1e-15)
    for found, wanted, sd in zip(p.covariance, exact.covariance, exact.sd):
        assert (found - wanted).over(exact.sd).norm_max() < 1e-15 * sd


def test_error_bars_survive_when_their_squares_underflow():
    p = fit([[1]], [5e-200], 4e-200, 3e-200)
    assert list(p.sd) == close([2.4e-200])
    assert p.predictive([1]).sd == close(math.hypot(2.4e-200, 4e-200))


@pytest.mark.parametrize("kind", [float, Fraction])
def test_draws_keep_a_correlation_that_the_rounded_covariance_loses(kind):
    X = [list(map(kind, x)) for x in TIMESTAMPS]
    p, x = fit(X, [1, 3, 5, 7, 9, 11], 1, 10**12), TIMESTAMPS[2]
    mean, variance = map(float, p.hypothesis(x))
    squares = [(theta @ x - mean) ** 2 for theta in p.samples(500, seed=2)]
    # Five standard errors of the mean of 500 squared normals.
    assert sum(squares) / 500 == close(variance, rel=5 * math.sqrt(2 / 500))


def test_the_answers_are_of_the_kind_that_was_given():
    p = fit([[Fraction(1)]] * 2, [1, 0])
    assert p.hypothesis([1]) == (Fraction(1, 3), Fraction(1, 3))
    assert p.hypothesis([1.0]) == (1 / 3, 1 / 3)
    assert list(p.update([[1.0]], [0]).mean) == [0.25]
    p = fit([[Decimal("0.1")]], [1], Decimal("0.1"))
    assert repr(p.hypothesis([1])) == repr((p.mean[0], p.covariance[0][0]))
    assert (type(p.mean[0]), p.mean[0]) == (Decimal, 5)
    assert p.predictive([1]).cdf(5.0) == 0.5
    assert type(p.log_evidence) is type(p.samples(1, 0)[0][0]) is float


def test_a_pickled_posterior_predicts_as_before():
    p = fit(TIMESTAMPS, range(6), 1, 1e12)
    again, x = pickle.loads(pickle.dumps(p)), TIMESTAMPS[0]
    assert (again, again.hypothesis(x)) == (p, p.hypothesis(x))
    assert repr(p).isascii()


def test_the_columns_of_a_frame_must_keep_their_order():
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame({"a": [1, 2], "b": [5, 3]})
    p, swapped = fit(frame, [1, 2]).update(frame, [1, 2]), frame[["b", "a"]]
    assert p.predictive(frame.iloc[0]) == p.predictive([1, 5])
    with pytest.raises(MathError, match="that order"):
        p.predictive(swapped.iloc[0])
    with pytest.raises(MathError, match="that order"):
        p.update(swapped, [1, 2])


def test_both_maps_leave_the_intercept_free_and_stay_exact():
    X, y = line([-1, 0, 1]), [Fraction(98), 100, 102]
    expected = [100, Fraction(4, 3)]
    assert list(normal_prior_map(X, y, noise_sd=3, prior_sd=3)) == expected
    assert list(laplace_prior_map(X, y, noise_sd=2, prior_scale=3)) == expected


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: fit([[1]], [1, 2]), "rows"),
        (lambda: fit([[1]], [1], sigma=0), "noise_sd"),
        (lambda: fit([[1]], [1], s=-1), "prior_sd"),
        (lambda: fit([[1] * 401], [1]), "at most 400"),
        (lambda: fit([[1e300, 1]], [1], 1e-300), "differ too much"),
        (lambda: fit([[1, 2]], [1]).predictive([2]), "data had 2"),
        (lambda: fit([[1, 2]], [1]).update([[2]], [1]), "data had 2"),
        (lambda: fit([[1]], [1]).hypothesis([1e308]), "larger units"),
        (lambda: fit([[1]], [1]).update([[1]], [1e200]), "larger units"),
        (lambda: fit([[1]], [1]).samples(-1, 0), "count"),
        (lambda: normal_prior_map([[1]], [1], noise_sd=1, prior_sd=0), "_sd"),
        (
            lambda: laplace_prior_map([[1]], [1], noise_sd=1, prior_scale=0),
            "prior_scale",
        ),
    ],
)
def test_bad_input_is_refused(call, cause):
    with pytest.raises(MathError, match=cause):
        call()


def test_one_weight_is_drawn_as_its_normal_is():
    # Three unit observations of 4 and a unit prior give mean 3, variance ¼.
    draws = [theta for (theta,) in fit([[1]] * 3, [4] * 3).samples(3, 0)]
    assert draws == close(Normal(mean=3, sd=0.5).samples(3, 0))
