import math
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.errors import DivergenceError, DomainError
from reference.numerics import Point, find_root, ln, maximise
from reference.numerics.maximiser import find_peaks, golden_section
from reference.numerics.roots import middle
from tests.closeness import close, counted

SEARCH = pytest.mark.equation("grid-peaks", "golden-section")


def log_likelihood(s, f):
    return lambda t: s * ln(t) + f * (math.log1p(-t) if t < 1 else -inf)


@pytest.mark.equation("grid-peaks", "golden-section", "parabola-vertex")
@given(st.integers(1, 10**9), st.integers(1, 10**9))
def test_the_likelihood_peaks_at_the_share_of_successes(s, f):
    # Rounding over a drop of 1e-10 leaves about 1e-10; heights alone, 1e-8.
    assert maximise(log_likelihood(s, f), 0, 1).x == close(s / (s + f), 2e-9)


@pytest.mark.equation("parabola-vertex")
@pytest.mark.parametrize("offset", [0, 1e3, 1e6])
def test_the_parabola_recovers_digits_that_a_constant_hides(offset):
    f = log_likelihood(7, 4)
    found = maximise(lambda t: offset + f(t), 0, 1)
    assert found.x == close(7 / 11, 1e-10 + 1e-14 * offset)
    assert found.value == offset + f(found.x)


@pytest.mark.equation("parabola-vertex")
def test_a_corner_is_not_rounded_off():
    found = maximise(lambda x: 1 + min(x - 0.3123, 5 * (0.3123 - x)), 0, 1)
    assert found.x == close(0.3123, 1e-14)


@SEARCH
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


@SEARCH
@pytest.mark.parametrize("centre", [-1e12, -3.3, 1e-12, 7e30])
def test_an_infinite_range_is_searched_at_any_scale(centre):
    def f(x):
        return -((x / centre - 1) ** 2)

    half = (0, inf) if centre > 0 else (-inf, 0)
    assert maximise(f, -inf, inf).x == close(centre)
    assert maximise(f, *half).x == close(centre)


@SEARCH
def test_the_higher_peak_wins_though_the_grid_favours_the_other():
    def f(x):
        return max(-((x - 0.2) ** 2), 1e-6 - 100 * (x - 0.7025) ** 2)

    assert maximise(f, 0, 1).x == close(0.7025, 1e-9)
    assert len(find_peaks(f, 0, 1)) == 2


@pytest.mark.equation("grid-peaks")
def test_two_equal_grid_points_give_one_peak_between_them():
    (peak,) = find_peaks(lambda x: -abs(x - 1.5), 0, 4, cells=4)
    assert (peak.left.x, peak.top.x, peak.right.x) == (0, 1.5, 2)


@pytest.mark.equation("golden-section")
def test_each_probe_cuts_the_longer_side_in_the_golden_ratio():
    f, phi = counted(lambda x: -abs(x - 1.7)), (1 + math.sqrt(5)) / 2
    golden_section(f, Point(0, -1.7), Point(1, -0.7), Point(3, -1.3))
    first = 1 + 2 / phi**2
    assert f.calls[:3] == close(
        [first, first + (3 - first) / phi**2, first - (first - 1) / phi**2]
    )
    assert len(f.calls) < 80  # 0.618 to this power is below one rounding


@pytest.mark.parametrize(
    "f",
    [
        lambda x: 1,
        lambda x: min(x, 0.5),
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
        (lambda: maximise(math.log, 0, 1), r"f\(0.0\) failed"),
        (lambda: maximise(lambda x: None, 0, 1), "None"),
        (lambda: maximise(3, 0, 1), "function"),
        (lambda: maximise(abs, 1, 0), "below"),
        (lambda: maximise(abs, 0, 1, cells=10**9), "at most"),
        (lambda: find_root(math.exp, 0, 1), "same sign"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, words):
    with pytest.raises(DomainError, match=words):
        call()


def test_a_function_that_rises_for_ever_has_no_peak():
    with pytest.raises(DivergenceError, match="does not fall"):
        maximise(math.log1p, 0, inf)


@pytest.mark.equation("bracketing", "float-middle")
@given(st.floats(1e-100, 1e100), st.sampled_from([-1, 1]))
def test_a_root_is_found_to_the_last_digit_at_any_scale(size, sign):
    root = sign * size
    f = counted(lambda x: x * abs(x) - root * size)
    assert find_root(f, -inf, inf) == close(root, 4e-16)
    assert len(f.calls) < 35  # halving alone takes 64


@pytest.mark.equation("bracketing")
def test_the_chord_solves_a_line_in_one_step():
    f = counted(lambda x: 4 * x - 5)
    assert find_root(f, 1, 2) == 1.25
    assert f.calls == [1, 2, 1.25]


@pytest.mark.equation("bracketing")
def test_an_end_that_is_kept_twice_has_its_height_halved():
    f = counted(lambda x: x * x - 2)
    find_root(f, 1, 2)
    # The chords to (2, 2) give 4/3 and 7/5; the next is drawn to (2, 1).
    assert f.calls[2:5] == close([4 / 3, 7 / 5, 37 / 26])


@pytest.mark.equation("bracketing")
def test_a_jump_is_located_like_a_root():
    x = find_root(lambda x: 1e300 if x >= 0.3 else -1, 0, 1)
    assert x == math.nextafter(0.3, 0)


@pytest.mark.equation("float-middle")
@pytest.mark.parametrize(
    ("a", "b", "x"),
    [
        (2, 3, 2.5),
        (2, 4, 3),
        (9, 4, 6),
        (-9, -4, -6),
        (-1, 5, 0),
        (0, 4, 2**-536),
    ],
)
def test_the_middle_is_geometric_between_unlike_sizes(a, b, x):
    assert middle(a, b) == x
