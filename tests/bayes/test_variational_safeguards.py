"""The nodes, the line search and the starts, as the chapter states them."""

import math

import pytest

from reference.bayes.log_odds import _log_mixture, beta_nodes, resolution
from reference.bayes.variational import (
    Trial,
    _better,
    _evaluate,
    _line_search,
    _narrow_at,
    _peaks,
)
from reference.numerics import log_beta, trigamma
from reference.probability import Beta, Laplace, kl_divergence
from tests.closeness import close

EPSILON = 2**-52


def trial(height, slope=1.0, noise=0.0, a=1, da=0.0):
    return Trial(Beta(a, 1), height, da, 0.0, slope, noise)


def edges(nodes):
    """Return the z at which one panel of 33 nodes meets another."""
    z = list(nodes.u - nodes.v)
    return sorted({round(end, 9) for end in z[::33] + z[32::33]})


def test_the_resolution_is_the_rounding_of_theta_in_standard_deviations():
    # Beta(4, 4) has mean 1/2 and sd 1/6.
    assert resolution(Beta(4, 4)) == close(16 * EPSILON * (1 + 3))
    assert resolution(Beta(1e40, 1e40)) == 1


def test_panels_double_from_three_sds_and_have_an_edge_at_each_corner():
    # Here w = 0.15, and the odds of 0.21 are 84/79 of those of the mean.
    nodes = beta_nodes(Beta(500, 2000), lambda u, v: 0, [0.21, 0.9])
    cuts = [k * 0.15 for k in (-4, -2, -1, 0, 1, 2, 4)]
    expected = {round(z, 9) for z in [*cuts, math.log(84 / 79)]}
    assert expected <= set(edges(nodes))
    assert (min(edges(nodes)), max(edges(nodes))) == (-0.6, 0.6)


@pytest.mark.equation("log-odds-density")
def test_a_mixture_of_two_tiny_parts_keeps_its_digits():
    exact = math.log(1e-30 + math.exp(-70))
    assert _log_mixture(1e-30, 1.0, -70) == close(exact)


def test_a_wide_q_has_its_first_edges_at_three():
    found = edges(beta_nodes(Beta(1, 1), lambda u, v: 0, []))
    assert {-48, -24, -12, -6, -3, 0, 3, 6, 12, 24, 48} <= set(found)


@pytest.mark.parametrize("h_at_mean", [-1e3, -1, 0, 1e3])
def test_the_error_of_the_nodes_is_a_share_of_the_lifted_mean(h_at_mean):
    def h(u, v):  # a corner with no edge at it, so panels must be halved
        return h_at_mean + max(u - 0.1, 0)

    nodes = beta_nodes(Beta(8, 4), h, [])
    allowed = 1e-10 * (nodes.w @ nodes.h + 1 + 2 * abs(h_at_mean))
    # Halving a panel with a corner divides its error by about four.
    assert allowed / 10 < nodes.error <= allowed


def test_the_noise_is_the_rounding_level_plus_the_error_of_the_nodes():
    q, shape, prior = Beta(400, 900), Beta(3, 2), Beta(50, 1)
    mu = 400 / 1300
    nodes = beta_nodes(q, lambda u, v: prior.log_pdf(mu) + 49 * u, [])
    sd = 49 * math.sqrt(trigamma(400) - trigamma(1300))
    sizes = 1 + abs(nodes.w @ nodes.h) + kl_divergence(q, shape) + 20
    level = resolution(q) * sd + 16 * EPSILON * sizes
    noise = _evaluate(shape, prior, [], q).noise
    assert noise - nodes.error == close(level, 1e-3)  # the error is rounding


def test_a_slope_below_the_rounding_level_is_no_slope():
    found = _evaluate(Beta(8, 4), Beta(2, 2), [], Beta(9 + 1e-14, 5))
    assert found.slope == 0
    assert found.height == close(
        log_beta(9, 5) - log_beta(2, 2) - log_beta(8, 4), 1e-10
    )


def test_of_two_level_trials_the_flatter_is_the_better():
    old = trial(-10, slope=2, noise=0.5)
    assert _better(trial(-11, slope=1, noise=0.5), old)
    assert not _better(trial(-12, slope=1, noise=0.5), old)
    assert not _better(trial(-9, slope=2, noise=0.5), old)
    assert _better(trial(-8, slope=3, noise=0.5), old)


@pytest.mark.equation("natural-step")
def test_the_step_is_halved_to_stay_positive_and_then_while_that_helps():
    tried = []

    def evaluate(q):
        tried.append(q.a)
        return trial(-abs(q.a - 6), a=q.a)

    best = _line_search(trial(-2, a=8, da=-8), evaluate)
    assert (tried, best.q.a) == ([4, 6, 7], 6)


def test_where_no_step_helps_only_a_slight_slope_counts_as_settled():
    def worse(q):
        return trial(-1)

    assert _line_search(trial(0, slope=1e-6), worse) == trial(0, slope=0)
    assert _line_search(trial(0, slope=2e-6), worse) is None


@pytest.mark.parametrize(
    ("x", "a", "b"), [(0.2, 1e8, 4e8), (0.5, 1e8, 1e8), (0.8, 4e8, 1e8)]
)
def test_a_further_start_is_a_narrow_q_at_a_peak(x, a, b):
    (peak,) = _peaks(Beta(1, 1), Laplace(location=x, scale=0.1))
    q = _narrow_at(peak)
    assert (q.a, q.b) == close((a, b))


@pytest.mark.parametrize("x", [-1, 2])
def test_a_peak_at_an_end_gives_no_start(x):
    assert _peaks(Beta(1, 1), Laplace(location=x)) == []
