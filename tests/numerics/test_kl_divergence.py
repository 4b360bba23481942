"""The KL divergence: zeros, extremes and refusals."""

import math
from math import inf, log

import pytest

from reference.errors import MathError
from reference.probability import (
    Binomial,
    Categorical,
    Dirichlet,
    Gamma,
    MultivariateNormal,
    Normal,
    Uniform,
    kl_divergence,
)
from tests.closeness import close

EVEN, STANDARD = Categorical([0.5, 0.5]), Normal(mean=0, sd=1)
PAIR = MultivariateNormal([0, 0], [[1, 0], [0, 1]])
QUADRATURE = 1e-10


def test_zeros_and_extremes():
    assert kl_divergence(Categorical([0, 1]), EVEN) == close(log(2))
    assert kl_divergence(EVEN, Categorical([0, 1])) == inf
    tiny = Categorical([1, 1e-310])
    assert kl_divergence(EVEN, tiny) == close(356.2075422335, 1e-12)
    assert kl_divergence(tiny, EVEN) == close(log(2))
    # A mass of 2⁻²⁰⁰⁰ underflows, and is ruled out all the same.
    assert kl_divergence(Binomial(2000, 0.5), Binomial(1999, 0.5)) == inf
    # 2d², where the rounding of ½ + d is already 2e-8 of d.
    near = Categorical([0.5 + 3e-9, 0.5 - 3e-9])
    assert kl_divergence(EVEN, near) == close(1.8e-17, 1e-6)


@pytest.mark.parametrize(
    ("q", "p", "words"),
    [
        (EVEN, STANDARD, "cannot compare Categorical with Normal"),
        ([0.5, 0.5], EVEN, "cannot compare list"),
        (EVEN, Categorical([1]), "2 entries"),
        (MultivariateNormal([0], [[1]]), PAIR, "p must have 1 entries"),
        (Dirichlet([1, 1]), Dirichlet([1, 1, 1]), "2 entries"),
    ],
)
def test_unlike_things_are_refused(q, p, words):
    with pytest.raises(MathError, match=words):
        kl_divergence(q, p)


def test_spreads_that_nearly_agree_keep_their_digits():
    d = 2**-20  # the series is d² − d³/3 + …, and d is known to 2⁻⁵² / d
    q, p = Normal(mean=0, sd=2**500 * (1 + d)), Normal(mean=0, sd=2**500)
    assert kl_divergence(q, p) == close(d * d - d**3 / 3, 1e-9)


def test_a_narrow_spike_in_p_is_not_missed():
    w = 1e-6

    class Spiked(Uniform):
        """Half the mass is even, and half lies within w of the centre."""

        bulk = 0.3123, w

        def log_pdf(self, x):
            return log(0.5 + 0.25 / w * (abs(x - 0.3123) < w))

    exact = log(2) - 2 * w * math.log1p(0.5 / w)
    assert kl_divergence(Uniform(), Spiked()) == close(exact, QUADRATURE)


def test_units_far_apart_do_no_harm():
    narrow, wide = Normal(mean=0, sd=1e-200), Normal(mean=0, sd=1e200)
    assert kl_divergence(narrow, wide) == close(400 * log(10) - 0.5)
    fast, slow = Gamma(shape=1, rate=1e100), Gamma(shape=1, rate=1e-100)
    assert kl_divergence(fast, slow) == close(200 * log(10) - 1)
    with pytest.raises(MathError, match="ratio of the rates"):
        kl_divergence(fast, Gamma(shape=1, rate=1e-220))
