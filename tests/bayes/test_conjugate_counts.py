import math
from fractions import Fraction
from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from reference.bayes import (
    beta_binomial,
    beta_log_evidence,
    beta_predictive,
    dirichlet_log_evidence,
    dirichlet_multinomial,
    dirichlet_predictive,
)
from reference.errors import MathError
from reference.probability import Beta, Dirichlet, Normal

weights = st.builds(Fraction, st.integers(1, 9), st.integers(1, 4))
alphas = st.lists(weights, min_size=3, max_size=3)
draws = st.lists(st.integers(0, 2), max_size=8)
counts = st.integers(0, 9)


def urn(alpha, sequence):
    """The chance of a sequence, if each draw adds 1 to its own colour."""
    alpha, chance = list(alpha), Fraction(1)
    for j in sequence:
        chance *= Fraction(alpha[j], sum(alpha))
        alpha[j] += 1
    return chance


def tally(sequence):
    return [sequence.count(j) for j in range(3)]


@pytest.mark.equation("beta-update")
@given(weights, weights)
def test_the_balls_turn_beta_a_b_into_beta_a_plus_7_b_plus_3(a, b):
    posterior = beta_binomial(Beta(a, b), 7, 3)
    assert posterior == Beta(a + 7, b + 3)
    assert posterior.mean == (a + 7) / (a + b + 10)


@pytest.mark.equation("beta-update", "beta-evidence")
@given(weights, weights, counts, counts)
def test_the_beta_posterior_obeys_bayes_rule(a, b, s, f):
    prior, t = Beta(a, b), 0.3
    joint = s * math.log(t) + f * math.log(1 - t) + prior.log_pdf(t)
    found = beta_binomial(prior, s, f).log_pdf(t)
    assert found + beta_log_evidence(prior, s, f) == approx(joint, abs=1e-13)


@pytest.mark.equation("beta-update")
@given(weights, weights, st.lists(st.booleans()))
def test_one_beta_update_equals_many_in_any_order(a, b, trials):
    chained = reduce(
        lambda p, x: beta_binomial(p, x, not x), trials, Beta(a, b)
    )
    s = sum(trials)
    assert chained == beta_binomial(Beta(a, b), s, len(trials) - s)


@pytest.mark.equation("beta-predictive")
@given(weights, weights, counts, counts)
def test_the_predictive_adds_up_the_orders_of_the_urn(a, b, s, f):
    expected = math.comb(s + f, s) * urn([a, b], [0] * s + [1] * f)
    assert beta_predictive(Beta(a, b), s + f).pdf(s) == expected
    assert beta_predictive(Beta(a, b)).pdf(1) == a / (a + b)


@pytest.mark.equation("dirichlet-update")
@given(alphas, draws)
def test_one_dirichlet_update_equals_many_in_any_order(alpha, sequence):
    prior, n = Dirichlet(alpha), tally(sequence)
    chained = reduce(
        dirichlet_multinomial, (tally([j]) for j in sequence), prior
    )
    assert chained == dirichlet_multinomial(prior, n)
    assert list(chained.alpha) == [a + n_j for a, n_j in zip(alpha, n)]


@pytest.mark.equation(
    "dirichlet-evidence", "dirichlet-evidence-swapped", "dirichlet-predictive"
)
@given(alphas, draws)
def test_the_evidence_and_the_predictive_are_those_of_the_urn(alpha, sequence):
    prior, n, chance = Dirichlet(alpha), tally(sequence), urn(alpha, sequence)
    expected = approx(math.log(chance), abs=1e-13)
    assert dirichlet_log_evidence(prior, n) == expected
    P = dirichlet_predictive(dirichlet_multinomial(prior, n)).p
    assert list(P) == [urn(alpha, [*sequence, j]) / chance for j in range(3)]


@pytest.mark.equation(
    "dirichlet-evidence", "dirichlet-evidence-swapped", "beta-evidence"
)
def test_a_huge_prior_or_huge_counts_cost_the_evidence_no_digits():
    a, b = 10**15, 3 * 10**15
    expected = math.log(urn([a, b], [0] * 7 + [1] * 3))
    assert beta_log_evidence(Beta(a, b), 7, 3) == approx(expected, rel=1e-13)
    # From a flat prior, N successes in a row have the chance 1/(N + 1).
    for n in (10**7, 10**15):
        expected = approx(-math.log(n + 1), rel=1e-13)
        assert beta_log_evidence(Beta(1, 1), n, 0) == expected
        # From Beta(1, 2) the chance is 2/((N + 1)(N + 2)).
        expected = approx(math.log(2 / ((n + 1) * (n + 2))), rel=1e-13)
        assert beta_log_evidence(Beta(1, 2), n, 0) == expected


@pytest.mark.equation("beta-update", "dirichlet-update")
@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: beta_binomial(Normal(mean=0, sd=1), 7, 3), "Beta prior"),
        (lambda: beta_binomial(Beta(5, 5), 7, -3), "failures"),
        (lambda: beta_predictive(Beta(1, 1), -1), "trials"),
        (lambda: dirichlet_multinomial([1, 1], [7, 3]), "Dirichlet prior"),
        (lambda: dirichlet_multinomial(Dirichlet([1, 1]), [7]), "not seen"),
        (lambda: dirichlet_multinomial(Dirichlet([5, 5]), [1, -1]), "counts"),
        (lambda: dirichlet_multinomial(Dirichlet([5, 5]), []), "counts is"),
        (lambda: beta_log_evidence(Beta(1, 1), 1e308, 1), "total.*1e150"),
    ],
)
def test_a_wrong_prior_or_count_is_refused(call, cause):
    with pytest.raises(MathError, match=cause):
        call()
