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
from reference.numerics.stretches import Stretch
from tests.closeness import close, counted

TOLERANCE = 1e-10  # the default, which is the promise


@pytest.mark.equation("clenshaw-curtis")
@pytest.mark.parametrize("n", [2, 16, 32])
def test_the_rule_is_exact_for_polynomials_up_to_degree_n_plus_one(n):
    nodes, weights = clenshaw_curtis(n)
    assert len(nodes) == n + 1
    assert min(weights) > 0
    for k in range(n + 2):
        total = math.fsum(w * t**k for t, w in zip(nodes, weights))
        assert total == pytest.approx((k % 2 == 0) * 2 / (k + 1), abs=1e-15)


@pytest.mark.equation("panel")
def test_a_panel_reports_the_error_of_the_coarser_rule():
    # At the 17 coarse nodes T₃₂ is 1, so that rule gives the width, 4.
    def g(s):
        return math.cos(32 * math.acos((s - 3) / 2)) - 2

    result, exact = panel(g, 1, 5), 4 / (1 - 32**2)
    assert result.value == close(exact - 8)
    assert result.size == close(8 - exact)
    assert result.error == close(4 - exact)


@pytest.mark.equation("panel")
def test_a_late_cosine_adds_its_area_to_the_error():
    # The coarse rule takes T₂₄ for T₈, whose integral is 2 / (1 − 8²).
    result = panel(lambda s: -math.cos(24 * math.acos((s - 3) / 2)), 1, 5)
    assert result.error == close(4 / 63 - 4 / 575 + 4)


@pytest.mark.equation("panel")
@pytest.mark.parametrize("c", [0.007184567252270457, 0.20797804000401565])
def test_a_corner_at_which_the_two_rules_agree_is_still_resolved(c):
    exact = (c**2 + (1 - c) ** 2) / 2
    assert integrate(lambda x: abs(x - c), 0, 1) == close(exact, TOLERANCE)


@pytest.mark.equation("adaptive-halving")
def test_halving_goes_only_where_the_corner_is():
    panels = refined([panel(lambda s: 1e9 * abs(s - 2), 1, 5)], TOLERANCE)
    assert sorted((p.a, p.b) for p in panels) == [(1, 2), (2, 3), (3, 5)]
    assert sum(p.value for p in panels) == close(5e9)


@pytest.mark.equation("adaptive-halving", "log-distance")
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


@pytest.mark.equation("between-floats", "power-remainder")
@pytest.mark.parametrize("power", [0.5, 0.1, 0.001])
def test_a_singularity_is_integrated_at_either_end_or_at_infinity(power):
    exact = close(1 / power, TOLERANCE)
    assert integrate(lambda x: x ** (power - 1), 0, 1) == exact
    assert integrate(lambda x: (8 - x) ** (power - 1), 7, 8) == exact
    assert integrate(lambda x: x ** (-power - 1), 1, inf) == exact


@pytest.mark.equation("between-floats")
def test_a_power_is_followed_between_two_floats():
    stretch, d = Stretch(lambda x: (x - 1) ** -0.7, 1.0, 1.0), 2.3 * 2**-52
    assert stretch.at_distance(d) == close(d**-0.7)


@pytest.mark.equation("between-floats")
@pytest.mark.parametrize("floats", [2.3, 2.7, -2.3, -2.7])
def test_a_power_times_a_decay_is_followed_between_floats(floats):
    def f(d):
        return abs(d) ** -0.7 * exp(-1e13 * abs(d))

    d = floats * 2**-52
    found = Stretch(lambda x: f(x - 1.5), 1.5, 1.0).at_distance(d)
    assert found == close(f(d))


@pytest.mark.equation("between-floats", "power-remainder")
@pytest.mark.parametrize("p", [1, 0.5])
def test_a_spike_a_thousand_floats_wide_is_right_beside_one(p):
    area = integrate(lambda x: (1 - x) ** (p - 1) * exp(1e13 * (x - 1)), 0, 1)
    assert area == close(math.gamma(p) / 1e13**p, TOLERANCE)


@pytest.mark.equation("between-floats")
def test_a_bell_one_millisecond_wide_is_right_at_a_timestamp():
    t = 1.8e12
    area = integrate(lambda x: exp(-((x - t) ** 2) / 2), 0, inf, breaks=[t])
    assert area == close(sqrt(2 * pi), TOLERANCE)


@pytest.mark.equation("log-distance")
def test_f_is_never_called_at_an_end_or_a_break():
    f = counted(lambda x: abs(x - 0.3) ** -0.5)
    area = integrate(f, 0, 1, breaks=iter([5, 0.3, 0.3, 1]))
    assert area == close(2 * sqrt(0.3) + 2 * sqrt(0.7), TOLERANCE)
    assert all(0 < x < 1 and x != 0.3 for x in f.calls)


@pytest.mark.equation("log-distance")
def test_a_spike_is_right_with_a_break_and_refused_without():
    def f(x):
        return exp(-(((x - 0.3123) / 1e-9) ** 2))

    area = integrate(f, 0, 1, breaks=[0.3123])
    assert area == close(1e-9 * sqrt(pi), TOLERANCE)
    with pytest.raises(DomainError, match="spike"):
        integrate(f, 0, 1)
    assert integrate(lambda x: 0, 0, 1, breaks=[0.5]) == 0


@pytest.mark.equation("log-integral")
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


@pytest.mark.equation("log-integral")
def test_every_spike_that_matters_is_counted():
    def log_f(x):
        return max(-1e12 * (x - 0.2123) ** 2, -3 - 1e12 * (x - 0.777) ** 2)

    exact = log(1e-6 * sqrt(pi) * (1 + exp(-3)))
    assert log_integrate(log_f, 0, 1) == close(exact, TOLERANCE)


@pytest.mark.equation("log-integral")
def test_a_spike_is_found_far_out_on_an_infinite_range():
    found = log_integrate(lambda x: -5000 - (x - 1e9) ** 2, -inf, inf)
    assert found + 5000 == close(log(pi) / 2, TOLERANCE)


@pytest.mark.equation("power-remainder")
@pytest.mark.parametrize(
    ("f", "low", "high"),
    [
        (lambda x: 1 / x, 0, 1),
        (lambda x: 1 / x, 1, inf),
        (lambda x: 1, 0, inf),
    ],
)
def test_an_infinite_integral_is_refused(f, low, high):
    with pytest.raises(DivergenceError, match="infinite"):
        integrate(f, low, high)


@pytest.mark.equation("power-remainder")
def test_a_remainder_that_is_no_steady_power_is_refused():
    with pytest.raises(IllConditionedError, match="change the variable"):
        integrate(lambda x: log(1 - x) * (1 - x) ** -0.9, 0, 1)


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
        (lambda: integrate(abs, 0, 1, tolerance=0), "positive"),
        (lambda: integrate(abs, 1, 1 + 1e-15), "too few floats"),
        (lambda: integrate(exp, -inf, 0, scale=1e-305), "smaller units"),
        (lambda: log_integrate(lambda x: ln(0), 0, 1), "highest value"),
        (lambda: log_integrate(lambda x: -1e50 * x, 0, inf), "far above"),
        (lambda: log_integrate(lambda x: -1e30 * abs(x - 0.3), 0, 1), "gap"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(call, words):
    with pytest.raises((DomainError, IllConditionedError), match=words):
        call()
