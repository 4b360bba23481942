import math
from math import exp, inf, log, pi, sqrt

import pytest

from reference.errors import (
    ConvergenceError,
    DivergenceError,
    DomainError,
    IllConditionedError,
)
from reference.numerics import integrate, ln, log_beta, log_integrate
from reference.numerics.panels import clenshaw_curtis, panel, refined
from reference.probability import Beta, Gamma, Normal, StudentT, Uniform
from tests.closeness import close, counted

TOLERANCE = 1e-10  # the default, which is the promise
GAP = 2**-52  # between the floats from 1 to 2


@pytest.mark.parametrize("n", [2, 16, 32])
def test_the_rule_is_exact_for_polynomials_up_to_degree_n_plus_one(n):
    nodes, weights = clenshaw_curtis(n)
    assert len(nodes) == len(weights) == n + 1
    assert min(weights) > 0
    for k in range(n + 2):
        total = math.fsum(w * t**k for t, w in zip(nodes, weights))
        assert total == pytest.approx((k % 2 == 0) * 2 / (k + 1), abs=1e-15)


def test_a_panel_reports_the_error_of_the_coarser_rule():
    # At the 17 coarse nodes T₃₂ is 1, so that rule gives the width, 4.
    def g(s):
        return math.cos(32 * math.acos((s - 3) / 2)) - 2

    result, exact = panel(g, 1, 5), 4 / (1 - 32**2)
    assert result.value == close(exact - 8)
    assert result.size == close(8 - exact)
    assert result.error == close(4 - exact)


def test_a_late_cosine_adds_its_area_to_the_error():
    # The coarse rule takes T₂₄ for T₈, whose integral is 2 / (1 − 8²).
    result = panel(lambda s: -math.cos(24 * math.acos((s - 3) / 2)), 1, 5)
    assert result.error == close(4 / 63 - 4 / 575 + 4)


@pytest.mark.parametrize("c", [0.007184567252270457, 0.20797804000401565])
def test_a_corner_at_which_the_two_rules_agree_is_still_resolved(c):
    exact = (c**2 + (1 - c) ** 2) / 2
    assert integrate(lambda x: abs(x - c), 0, 1) == close(exact, TOLERANCE)


def test_halving_goes_only_where_the_corner_is():
    panels = refined([panel(lambda s: 1e9 * abs(s - 2), 1, 5)], TOLERANCE)
    assert sorted((p.a, p.b) for p in panels) == [(1, 2), (2, 3), (3, 5)]
    assert sum(p.value for p in panels) == close(5e9)


@pytest.mark.parametrize(
    ("f", "low", "high", "exact"),
    [
        (math.sin, 0, pi, 2),
        (lambda x: math.sin(x) + 1, 0, 300, 301 - math.cos(300)),
        (lambda x: float(x < 0.4991), 0, 1, 0.4991),
        (lambda x: 1e-200 * abs(x - 0.3), 0, 1, 0.29e-200),
        (log, 0, 1, -1),
        (lambda x: 1 / (1 + exp(x)), 0, inf, log(2)),
        (exp, -inf, 1, math.e),
        (lambda x: 1 / (1 + x * x), -inf, inf, pi),
        (lambda x: exp(-1e30 * x), 0, inf, 1e-30),
        (lambda x: exp(-1e-20 * x), 0, inf, 1e20),
    ],
)
def test_integrals_known_by_hand(f, low, high, exact):
    assert integrate(f, low, high) == close(exact, TOLERANCE)


@pytest.mark.parametrize("p", [1, 0.5])
def test_a_spike_a_thousand_floats_wide_is_right_beside_one(p):
    area = integrate(lambda x: (1 - x) ** (p - 1) * exp(1e13 * (x - 1)), 0, 1)
    assert area == close(math.gamma(p) / 1e13**p, TOLERANCE)


def test_a_bell_one_millisecond_wide_is_right_at_a_timestamp():
    t = 1.8e12
    area = integrate(lambda x: exp(-((x - t) ** 2) / 2), 0, inf, breaks=[t])
    assert area == close(sqrt(2 * pi), TOLERANCE)


def test_f_is_never_called_at_an_end_or_a_break():
    f = counted(lambda x: abs(x - 0.3) ** -0.5)
    area = integrate(f, 0, 1, breaks=iter([5, 0.3, 0.3, 1]))
    assert area == close(2 * sqrt(0.3) + 2 * sqrt(0.7), TOLERANCE)
    assert all(0 < x < 1 and x != 0.3 for x in f.calls)


def test_a_spike_is_right_with_a_break_and_refused_without():
    def f(x):
        return exp(-(((x - 0.3123) / 1e-9) ** 2))

    area = integrate(f, 0, 1, breaks=[0.3123])
    assert area == close(1e-9 * sqrt(pi), TOLERANCE)
    with pytest.raises(DomainError, match="spike"):
        integrate(f, 0, 1)
    assert integrate(lambda x: 0, 0, 1, breaks=[0.5]) == 0


@pytest.mark.parametrize(
    ("a", "b"),
    [(8, 4), (0.5, 3.5), (3.5, 0.5), (7e6, 3e6), (0.5, 1e7), (1e7, 1)],
)
def test_the_log_of_the_beta_integral_is_right_for_any_counts(a, b):
    found = log_integrate(
        lambda x: (a - 1) * log(x) + (b - 1) * math.log1p(-x), 0, 1
    )
    exact = log_beta(a, b)  # a large logarithm is known to a few roundings
    assert found == pytest.approx(exact, rel=2e-15, abs=TOLERANCE)


def test_every_spike_that_matters_is_counted():
    def log_f(x):
        return max(-1e12 * (x - 0.2123) ** 2, -3 - 1e12 * (x - 0.777) ** 2)

    exact = log(1e-6 * sqrt(pi) * (1 + exp(-3)))
    assert log_integrate(log_f, 0, 1) == close(exact, TOLERANCE)


def test_a_spike_is_found_far_out_on_an_infinite_range():
    found = log_integrate(lambda x: -5000 - (x - 1e9) ** 2, -inf, inf)
    assert found + 5000 == close(log(pi) / 2, TOLERANCE)


@pytest.mark.parametrize(
    ("f", "low", "high", "place"),
    [
        (lambda x: 1 / x, 0, 1, "close to 0"),
        (lambda x: 1 / x, 1, inf, "far out"),
        (lambda x: 1, 0, inf, "far out"),
    ],
)
def test_an_infinite_integral_is_refused(f, low, high, place):
    with pytest.raises(DivergenceError, match=f"infinite {place}"):
        integrate(f, low, high)


def test_a_remainder_that_is_no_steady_power_is_refused():
    with pytest.raises(IllConditionedError, match="change the variable"):
        integrate(lambda x: log(1 - x) * (1 - x) ** -0.9, 0, 1)


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_the_height_of_a_singularity_may_be_in_any_units(unit):
    area = integrate(lambda x: unit * (1 - x) ** -0.9, 0, 1)
    assert area == close(10 * unit, TOLERANCE)


@pytest.mark.parametrize("scale", [1e-200, 1e290])
def test_a_scale_brings_a_tail_of_any_width_within_reach(scale):
    def log_f(x):
        return -2 * (log(scale + x) - log(scale))

    exact = pytest.approx(log(scale), abs=TOLERANCE)
    assert log_integrate(log_f, 0, inf, scale=scale) == exact


def test_a_noisy_curve_is_integrated_under_a_larger_tolerance():
    found = log_integrate(
        lambda x: -x + 1e-6 * math.sin(1e9 * x), 0, 1, tolerance=1e-4
    )
    assert found == pytest.approx(log(1 - 1 / math.e), abs=1e-4)


def test_endless_oscillation_is_refused(monkeypatch):
    monkeypatch.setattr("reference.numerics.panels.MOST_HALVINGS", 20)
    with pytest.raises(ConvergenceError, match="oscillates"):
        integrate(math.sin, 0, inf)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: integrate(lambda x: math.nan, 0, 1), "nan"),
        (lambda: integrate(lambda x: inf, 0, 1), "as a break"),
        (lambda: integrate(lambda x: 1e308, 0, 100), "overflows"),
        (lambda: integrate(abs, 0, 1, breaks=0.5), "list"),
        (lambda: integrate(abs, 0, 1, breaks=[math.nan]), "breaks is nan"),
        (lambda: integrate(abs, 0, 1, scale=0), "scale must be positive"),
        (lambda: integrate(abs, 1, 1 + 16 * GAP), "too few floats"),
        (lambda: log_integrate(abs, 0, 1, tolerance=0), "tolerance must be"),
        (lambda: integrate(abs, 0, 1, tolerance=0), "tolerance must be"),
        (lambda: log_integrate(lambda x: ln(0), 0, 1), "every point"),
        (lambda: log_integrate(lambda x: -1e30 * abs(x - 0.3), 0, 1), "gap"),
        (lambda: log_integrate(lambda x: -1e15 * abs(x - 0.3), 0, 1), "gap"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(call, words):
    with pytest.raises((DomainError, IllConditionedError), match=words):
        call()


@pytest.mark.parametrize(
    ("f", "high", "area"),
    [
        (lambda x: x**-30 * exp(-1 / x), inf, math.factorial(28)),
        (
            lambda x: 1e20 * exp(-1e20 * x) + exp(-1e4 * (x - 0.5) ** 2),
            1,
            1 + sqrt(pi) / 100,
        ),
        (lambda x: (1 + exp(x / 50)) ** -1, inf, 50 * log(2)),
    ],
)
def test_a_stretch_goes_on_past_a_valley_and_stops_at_an_overflow(
    f, high, area
):
    assert integrate(f, 0, high) == close(area, TOLERANCE)


def test_a_pole_that_is_written_as_impossible_keeps_its_area():
    def log_f(x):
        return -0.999 * log(x) - x if x > 0 else -inf

    assert log_integrate(log_f, 0, inf) == close(math.lgamma(0.001), TOLERANCE)


def test_a_height_that_contradicts_the_peaks_is_refused():
    def log_f(x):  # the box lies between the points of the search
        return 5 if 0.5005 < x < 0.5045 else -x

    with pytest.raises(IllConditionedError, match="as a hint"):
        log_integrate(log_f, 0, 1, breaks=[0.5])
    area = 1 - exp(-1) - exp(-0.5005) + exp(-0.5045) + 0.004 * exp(5)
    found = log_integrate(log_f, 0, 1, hints=[0.502])
    assert found == pytest.approx(log(area), abs=TOLERANCE)


@pytest.mark.parametrize(
    "d",
    [
        Normal(mean=0, sd=1),
        Beta(700, 800),
        Gamma(shape=0.5, rate=1e6),
        StudentT(1),
    ],
    ids=str,
)
@pytest.mark.parametrize("start", [0.001, 0.21, 0.503, 0.68, 0.93])
def test_an_expectation_sees_any_window_above_its_resolution(d, start):
    a, b = d.quantile(start), d.quantile(start + 0.0021)
    assert d.expect(lambda x: float(a < x < b)) == close(0.0021, 1e-9)


def test_a_finer_resolution_or_breaks_reveal_a_narrower_window():
    d, a, b = Uniform(0, 1), 0.3123, 0.3126
    for help_ in {"resolution": 2e-4}, {"breaks": [a, b]}:
        found = d.expect(lambda x: float(a < x < b), **help_)
        assert found == close(b - a, 1e-9)
