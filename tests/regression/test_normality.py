import math
import random
import statistics
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from reference.errors import MathError
from reference.regression import (
    anderson_darling,
    histogram,
    pareto,
    plotting_positions,
    pp_points,
    qq_points,
    standard_scores,
)
from reference.regression.normality import _tail

STANDARD = statistics.NormalDist()
SAMPLE = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3]


@pytest.mark.equation("plotting-positions", "qq-points")
def test_a_qq_plot_keeps_its_extremes():
    z, v = qq_points([50, -2, -1, 0, 1])
    assert list(plotting_positions(5)) == [0.1, 0.3, 0.5, 0.7, 0.9]
    assert list(v) == [-2, -1, 0, 1, 50]
    assert z[-1] == approx(1.2815515655, abs=1e-10)
    assert list(z) == approx([-z_i for z_i in reversed(z)])


@pytest.mark.equation("standard-scores", "pp-points")
@pytest.mark.parametrize(
    ("unit", "offset"), [(1, 0), (1e300, 0), (1e-300, 0), (1, 1e14)]
)
def test_a_pp_plot_uses_the_fitted_normal_in_any_units(unit, offset):
    values = [offset + unit * v for v in SAMPLE]
    normal = statistics.NormalDist.from_samples(SAMPLE)
    assert list(standard_scores(values)) == approx(
        list(map(normal.zscore, SAMPLE)), rel=1e-13
    )
    expected, observed = pp_points(values)
    assert list(expected) == approx(sorted(map(normal.cdf, SAMPLE)), rel=1e-13)
    assert observed == plotting_positions(10)


@pytest.mark.equation("anderson-darling")
def test_the_statistic_is_the_weighted_gap_between_the_two_shares():
    m, normal = len(SAMPLE), statistics.NormalDist.from_samples(SAMPLE)
    cuts, total, steps = [0, *sorted(map(normal.cdf, SAMPLE)), 1], 0, 100
    nodes = [k + 0.5 + d / 12**0.5 for k in range(steps) for d in (-1, 1)]
    for i, (a, b) in enumerate(pairwise(cuts)):
        us = (a + (b - a) * node / steps for node in nodes)
        gaps = ((i / m - u) ** 2 / (u * (1 - u)) for u in us)
        total += m * sum(gaps) * (b - a) / len(nodes)
    # Gauss's two-point rule errs by a small multiple of 1 / steps⁴.
    assert anderson_darling(SAMPLE).statistic == approx(
        total, rel=10 / steps**4
    )


@pytest.mark.equation("anderson-darling-p")
@pytest.mark.parametrize(
    ("last", "p"),
    [
        (2.48, 0.889133793866),
        (2.5, 0.882508072042),
        (3.08, 0.502007261755),
        (3.1, 0.486110256481),
        (4.04, 0.119338477871),
        (4.06, 0.118186670215),
    ],
)
def test_p_values_match_statsmodels_on_both_sides_of_each_join(last, p):
    values = [-1.6, -1, -0.6, -0.3, 0, 0.3, 0.6, 1, last]
    assert anderson_darling(values).p_value == approx(p, rel=1e-9)


@pytest.mark.equation("anderson-darling", "anderson-darling-p")
def test_normal_samples_are_rejected_at_the_stated_rate():
    rng, trials = random.Random(0), 300
    samples = ([rng.gauss(5, 2) for _ in range(10)] for _ in range(trials))
    ps = [anderson_darling(sample).p_value for sample in samples]
    for level in 0.1, 0.5:
        error = math.sqrt(level * (1 - level) / trials)
        assert sum(p < level for p in ps) / trials == approx(
            level, abs=3 * error
        )


@pytest.mark.equation("anderson-darling-p")
def test_a_gross_outlier_gives_a_finite_statistic_and_a_bound():
    test = anderson_darling([0] * 1999 + [1])  # Φ(−44.7) underflows
    assert 700 < test.statistic < 2000 * (math.log(4) - 1) + 1
    assert str(test).endswith("p < 3.8e-24")
    assert not anderson_darling(SAMPLE).is_bound


@pytest.mark.equation("histogram")
@given(
    st.lists(st.floats(-1e308, 1e308), min_size=1, max_size=9),
    st.integers(1, 7),
)
def test_every_value_is_counted_once_in_its_own_bin(values, bins):
    edges, counts = histogram(values, bins)
    want = [sum(a <= v < b for v in values) for a, b in pairwise(edges)]
    want[-1] += values.count(edges[-1])
    assert list(counts) == want
    assert sum(counts) == len(values)


@pytest.mark.equation("histogram")
def test_bins_are_equal_and_closed_on_the_left():
    edges, counts = histogram([1, 1.3, 1.3, 2], 10)
    assert list(edges) == [k / 10 for k in range(10, 21)]
    assert counts == (1, 0, 0, 2, 0, 0, 0, 0, 0, 1)
    assert list(histogram([0, 0]).edges) == [-0.5, 0.5]
    assert list(histogram([4, 4]).edges) == [2, 6]


@pytest.mark.equation("bin-count")
@pytest.mark.parametrize(("m", "bins"), [(2, 3), (27, 6), (28, 7), (1000, 20)])
def test_the_default_is_twice_the_cube_root_rounded_up(m, bins):
    assert len(histogram(range(m)).counts) == bins


@pytest.mark.equation("pareto")
def test_a_pareto_chart_ranks_counts_and_keeps_ties_in_order():
    labels, counts, cumulative = pareto(iter("zbbabaxa"))
    assert labels == ("b", "a", "z", "x")
    assert list(counts) == [3, 3, 1, 1]
    assert list(cumulative) == [3 / 8, 6 / 8, 7 / 8, 1]
    assert pareto({1: Fraction(1), 2: 2}).cumulative[0] == Fraction(2, 3)


@pytest.mark.parametrize(
    ("function", "arguments", "words"),
    [
        (anderson_darling, [range(7)], "8 values or more"),
        (anderson_darling, [[0.7] * 8], "no spread"),
        (pp_points, [[1]], "no spread in the values"),
        (qq_points, [[1, math.nan]], "finite"),
        (plotting_positions, [10**12], "too many"),
        (plotting_positions, [0], "1 or more"),
        (histogram, [[]], "empty"),
        (histogram, [[1.5e308]], "units"),
        (histogram, [[1, 2], 0], "1 or more"),
        (histogram, [[1, 2], 10**9], "at most"),
        (pareto, [{"a": -1}], "count of 'a' must not be negative"),
        (pareto, [{"a": 0}], "nothing to rank"),
        (pareto, [[[1], [2]]], "one label"),
        (pareto, [[math.nan]], "missing"),
    ],
)
def test_bad_input_is_refused_with_its_cause(function, arguments, words):
    with pytest.raises(MathError, match=words):
        function(*arguments)


@pytest.mark.equation("anderson-darling-p")
@pytest.mark.parametrize("join", [0.2, 0.34, 0.6])
def test_a_join_belongs_to_the_piece_above_it(join):
    assert _tail(join) == approx(_tail(math.nextafter(join, 1)), rel=1e-13)


def test_the_limits_themselves_are_allowed():
    assert list(plotting_positions(1)) == [0.5]
    assert histogram([4], bins=10_000).counts == (1,)
