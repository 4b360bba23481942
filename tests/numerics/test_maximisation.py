import math
from contextlib import nullcontext
from math import inf

import pytest

from reference.errors import DivergenceError, DomainError
from reference.numerics import find_root, ln, maximise
from reference.numerics.maximiser import grid, polished
from tests.closeness import close, counted


def log_likelihood(s, f):
    return lambda t: s * ln(t) + f * (math.log1p(-t) if t < 1 else -inf)


@pytest.mark.parametrize("offset", [0, 1e3, 1e6])
def test_the_parabola_recovers_digits_that_a_constant_hides(offset):
    f = log_likelihood(7, 4)
    found = maximise(lambda t: offset + f(t), 0, 1)
    assert found.x == close(7 / 11, 1e-10 + 1e-14 * offset)
    assert found.value == offset + f(found.x)


def test_a_corner_is_not_rounded_off():
    found = maximise(lambda x: 1 + min(x - 0.3123, 5 * (0.3123 - x)), 0, 1)
    assert found.x == close(0.3123, 1e-14)


@pytest.mark.parametrize(
    ("f", "x"),
    [
        (lambda x: x, 1),
        (lambda x: -x * x, 0),
        (lambda x: 5 - (x - 1) ** 2, 1),
        (lambda x: -ln(x), 0),
    ],
)
def test_a_maximum_at_an_end_is_that_end_exactly(f, x):
    assert maximise(f, 0, 1) == (x, f(x))


@pytest.mark.parametrize("centre", [-1e12, -3.3, 1e-12, 7e30])
def test_an_infinite_range_is_searched_at_any_scale(centre):
    def f(x):
        return -((x / centre - 1) ** 2)

    half = (0, inf) if centre > 0 else (-inf, 0)
    assert maximise(f, -inf, inf).x == close(centre)
    assert maximise(f, *half).x == close(centre)


def test_the_higher_peak_wins_wherever_it_lies():
    def f(x):
        return max(-abs(x - 0.25), -0.1 - abs(x - 0.75))

    assert maximise(f, 0, 1) == (0.25, 0)
    assert maximise(lambda x: f(1 - x), 0, 1) == (0.75, 0)


def test_no_search_goes_out_to_where_f_is_minus_infinity():
    assert maximise(lambda x: -x if x < 1 else -inf, 0, inf) == (0, 0)


@pytest.mark.parametrize(("lead", "unique"), [(1e-13, False), (1e-11, True)])
def test_a_peak_must_lead_by_a_share_of_its_rise(lead, unique):
    def f(x):
        return max(-abs(x - 1), -lead - abs(x - 3))

    with nullcontext() if unique else pytest.raises(DomainError):
        assert maximise(f, 0, 4, cells=4).x == 1


@pytest.mark.parametrize(
    "f",
    [
        lambda x: 1,
        lambda x: min(x, 0.5),
        lambda x: min(0, -x - 1.99),
        lambda x: 0 if 0.035 < x < 0.055 else -1,
        lambda x: -((x * x - 1) ** 2),
        lambda x: -abs(x * x - 2),
        lambda x: -ln(x + 2) - ln(2.1 - x),
    ],
)
def test_a_tie_or_a_plateau_is_refused(f):
    with pytest.raises(DomainError, match="not unique"):
        maximise(f, -2, 2.1)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: maximise(lambda x: math.nan, 0, 1), "nan"),
        (lambda: maximise(lambda x: -inf, 0, 1), "every point"),
        (lambda: maximise(math.log, -1, 1), r"f\(-0.99\) failed"),
        (lambda: maximise(lambda x: None, 0, 1), "is None"),
        (lambda: maximise(3, 0, 1), "function"),
        (lambda: maximise(abs, 1, 0), "below"),
        (lambda: maximise(abs, 0, 1, cells=10**9), "at most"),
        (lambda: find_root(math.exp, 0, 1), "same sign"),
        (lambda: find_root(lambda x: -1, 0, 1), "same sign"),
        (lambda: maximise(abs, 0, 1, cells=3), "cells must be a whole"),
        (lambda: maximise(abs, math.nan, 1), "low is nan"),
        (lambda: maximise(abs, 0, math.nan), "high is nan"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, words):
    with pytest.raises(DomainError, match=words):
        call()


@pytest.mark.parametrize(
    "f", [math.log1p, math.atan, lambda x: math.atan(x) + 4e-16 * math.sin(x)]
)
def test_a_function_that_rises_for_ever_has_no_peak(f):
    with pytest.raises(DivergenceError, match="does not fall"):
        maximise(f, 0, inf)


def test_an_end_that_is_kept_twice_has_its_height_halved():
    f = counted(lambda x: x * x - 2)
    find_root(f, 1, 2)
    # The chords to (2, 2) give 4/3 and 7/5; the next is drawn to (2, 1).
    assert f.calls[2:5] == close([4 / 3, 7 / 5, 37 / 26])


def test_heights_too_far_apart_for_a_chord_are_bisected():
    f = counted(lambda x: (x - 1.25) * 1e308 * 2)
    assert find_root(f, 1, 2) == 1.25
    assert f.calls[2] == 1.5


@pytest.mark.parametrize("f", [math.sin, lambda x: -x / 2])
def test_a_root_at_an_end_is_that_end(f):
    assert find_root(f, 0, 1) == find_root(f, -1, 0) == 0


def test_a_jump_is_located_like_a_root():
    x = find_root(lambda x: 1e300 if x >= 0.3 else -1, 0, 1)
    assert x == math.nextafter(0.3, 0)


def robust(data, scale):
    return lambda m: -sum(math.log1p(((x - m) / scale) ** 2) for x in data)


@pytest.mark.parametrize("unit", [1e-12, 1, 1e30])
@pytest.mark.parametrize("slip", [0, 3.4, 3.4e6, -3400, 3.4e13])
@pytest.mark.parametrize("reach", [1e14, inf])
def test_a_lesser_peak_does_not_hide_the_answer(unit, slip, reach):
    f = robust([unit * x for x in (3399, 3400, 3401, slip, slip)], unit)
    # The slips move the peak by about 2 · 2/3400, over a curvature of 2.
    found = maximise(f, -reach * unit, reach * unit)
    assert found.x / unit == pytest.approx(3400, abs=1e-3)


def test_peaks_that_share_a_cell_far_from_zero_are_told_apart():
    f = robust([1.8e9 + x for x in (0, 0, 50, 50, 50, 90, 90)], 0.1)
    assert maximise(f, 0, inf).x - 1.8e9 == pytest.approx(50, abs=1e-3)


def test_two_equal_grid_points_give_one_peak_between_them():
    assert maximise(lambda x: -abs(x - 1.5), 0, 4, cells=4).x == close(1.5)


def test_a_hint_or_more_cells_reveal_a_needle():
    def f(x):
        return max(-((x - 0.2) ** 2), 1 - 1e9 * (x - 0.7021) ** 2)

    assert maximise(f, 0, 1, hints=[0.70211]).x == close(0.7021)
    assert maximise(f, 0, 1, hints=[0.701, 0.7032]).x == close(0.7021)
    assert maximise(f, 0, 1, cells=20_000).x == close(0.7021)


def test_an_end_without_a_value_has_its_limit():
    assert maximise(math.log, 0, 1) == (1, 0)
    assert maximise(lambda x: -math.log(x), 0, 1) == (0, inf)
    assert maximise(lambda x: math.sin(x) / x, -1, 0) == (0, 1)


def test_an_overflow_far_from_the_peak_does_no_harm():
    found = maximise(lambda x: 3 * x - math.exp(x), -inf, inf)
    assert found.x == close(math.log(3), 1e-10)
    with pytest.raises(DomainError, match="failed"):
        maximise(math.exp, 0, inf)


def test_the_noise_of_terms_that_cancel_far_out_is_no_peak():
    def f(v):  # of the degrees of freedom of Student's t
        constant = math.lgamma((v + 1) / 2) - math.lgamma(v / 2) - ln(v) / 2
        terms = (math.log1p(z * z / v) for z in (0.1, -0.5, 1, 6))
        return 4 * constant - (v + 1) / 2 * sum(terms)

    found = maximise(f, 0, inf).x
    assert found == close(maximise(f, 0.1, 50).x, 1e-9)
    assert f(found) > max(f(0.99 * found), f(1.01 * found))


def test_a_plain_peak_takes_few_calls():
    for high, most in (1, 300), (inf, 450):
        f = counted(log_likelihood(7, 4))
        maximise(f, 0, high)
        assert len(f.calls) < most


def test_a_top_that_does_not_curve_down_has_no_vertex_to_move_to():
    assert polished(lambda x: 0.0, 3.0, 1.0) == 3


@pytest.mark.parametrize("end", [-7, 0, 1e6])
def test_an_endless_grid_fans_out_alike_in_both_directions(end):
    up, both = grid(end, inf, 100), grid(-inf, inf, 100)
    assert up == sorted(up) == [-x for x in grid(-inf, -end, 100)]
    assert up[0] == end < end + 50 * max(1, abs(end)) < up[-1]
    assert both == sorted(both) == pytest.approx([-x for x in both[::-1]])
