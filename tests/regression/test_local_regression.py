import math
from decimal import Decimal, localcontext
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.errors import (
    DomainError,
    IllConditionedError,
    ShapeError,
    SingularMatrixError,
)
from reference.linalg import Matrix, Vector
from reference.regression import (
    LocalModel,
    local_weights,
    locally_weighted,
    weighted_least_squares,
)
from reference.regression.weighted import fit_in_floats, require_modest_work
from tests import oracle
from tests.strategies import exact_problems, line, units

XS, YS = [0, 1, 1, 2, 4, 7], [3, 1, 2, 4, 1, 5]
# Floats may magnify rounding by a gain of 1e4, which leaves 12 digits less
# what the length of y costs.
DIGITS = 11


def weighted(X, y, w):
    """Solve XᵀWXθ = XᵀWy in fractions."""
    *columns, y, w = oracle.exact([*zip(*X), y, w])
    heavy = [[w_i * x for w_i, x in zip(w, u)] for u in columns]
    A = [[oracle.dot(u, v) for v in columns] for u in heavy]
    return oracle.solve(A, [oracle.dot(u, y) for u in heavy])


def local(X, y, x, tau):
    """Predict with weights in decimals, which reach far below floats."""
    x, *X = oracle.exact([x, *X])
    z = [sum((a - b) ** 2 for a, b in zip(x_i, x)) for x_i in X]
    z = [min((z_i - min(z)) / 2 / Fraction(tau) ** 2, 2000) for z_i in z]
    with localcontext(prec=25):
        w = [(-Decimal(q.numerator) / q.denominator).exp() for q in z]
    return oracle.dot(weighted(X, y, w), x)


@pytest.mark.equation("weighted-normal-equations", "weighted-least-squares")
@given(exact_problems(), st.data())
def test_a_whole_weight_counts_its_row_that_many_times(problem, data):
    X, y = problem
    w = [data.draw(st.integers(1, 3)) for _ in y]
    copies = [pair for pair, k in zip(zip(X, y), w) for _ in range(k)]
    theta = oracle.least_squares(*zip(*copies))
    assert list(weighted_least_squares(X, y, w)) == theta


@pytest.mark.equation("weighted-least-squares", "weighted-gain")
@given(
    st.lists(st.integers(-300, 300), min_size=6, max_size=6),
    st.sampled_from([1, 100]),
)
def test_weights_may_span_six_hundred_orders_of_magnitude(powers, divisor):
    X, w = line(XS), [3 * 10 ** (p / divisor) for p in powers]
    fitted = Matrix(X) @ weighted_least_squares(X, YS, w)
    expected = Matrix(X) @ weighted(X, YS, w)
    assert (fitted - expected).norm_max() < 10**-DIGITS * expected.norm_max()


@pytest.mark.equation("weighted-least-squares")
def test_weighting_timestamps_rounds_nothing_that_matters():
    X, w = line(1.8e12 + x for x in XS), [0.3, 1.7, 2.9, 0.1, 5.3, 1.1]
    theta = weighted_least_squares(X, YS, w)
    assert list(theta) == pytest.approx(weighted(X, YS, w), rel=1e-14)


@pytest.mark.equation("weighted-gain")
@pytest.mark.parametrize(
    ("root", "trusted"), [(2**-13, True), (2**-14, False), (1e-300, False)]
)
def test_floats_are_trusted_up_to_a_gain_of_ten_thousand(root, trusted):
    # The second row alone fixes the second weight, so its gain is 1 / root.
    X, y = Matrix([[1.0, 0.0], [0.0, 1.0]]), Vector([1.0, 1.0])
    fit = fit_in_floats(X, y, Vector([1.0, root]), X.rows)
    assert (fit is not None) == trusted


def test_a_row_of_weight_zero_is_left_out():
    theta = weighted_least_squares(line([0, 1, 1e300]), [1, 3, 9], [2, 5, 0])
    assert list(theta) == pytest.approx([1, 2], rel=1e-14)


@pytest.mark.parametrize(
    ("w", "error", "message"),
    [
        ([1, -1, 1], DomainError, r"weights\[1\] must not be negative"),
        ([0, 0, 0], DomainError, "every weight is zero"),
        ([1, 1], ShapeError, "weights has length 2"),
        ([1, 1, 0], SingularMatrixError, "rows of positive weight, column 1"),
    ],
)
def test_unusable_weights_are_refused(w, error, message):
    with pytest.raises(error, match=message):
        weighted_least_squares(line([1, 1, 2]), [1, 2, 3], w)


def test_exact_work_past_the_limit_is_refused():
    X, y = Matrix.identity(40), [1] * 40
    with pytest.raises(IllConditionedError, match="more even weights"):
        weighted_least_squares(X, y, [1] + [1e-300] * 39)
    with pytest.raises(IllConditionedError, match=r"a τ above 0\.1"):
        locally_weighted(X, y, [1] + [0.1] * 39, 0.1)


@pytest.mark.equation("local-weights")
def test_weights_fall_with_squared_distance_from_one_at_the_nearest_row():
    w = local_weights([[1, 0], [3, 4], [1e3, 0], [1e200, 0]], [0, 0], tau=2)
    assert list(w) == pytest.approx([1, math.exp(-3), 0, 0], rel=1e-15, abs=0)


@pytest.mark.equation("local-weights")
def test_weights_are_right_far_from_the_data():
    # The squared distances are 1e24 and 1e24 + 1, which floats cannot tell.
    w = local_weights([[1e12, 0], [1e12, 1]], [0, 0], tau=0.5)
    assert list(w) == pytest.approx([1, math.exp(-2)], rel=1e-15)
    w = local_weights([[1e12, 0], [1e12, 3]], [0, 0], tau=3)
    assert list(w) == pytest.approx([1, math.exp(-0.5)], rel=1e-15)


@pytest.mark.equation("local-prediction", "local-weights")
@given(st.floats(-1.2, 1), st.floats(-1, 8), st.sampled_from([0, 1.8e12]))
def test_a_prediction_is_right_or_is_refused_by_tau(power, query, offset):
    X, x = line(offset + x for x in XS), [1, offset + query]
    tau = 10**power
    # Only a second distinct x that is over 500 orders lighter excuses refusal.
    first, second, *_ = sorted(
        (x_i - x[1]) ** 2 for _, x_i in {*map(tuple, X)}
    )
    if first and (second - first) / (2 * tau**2) > 500 * math.log(10):
        with pytest.raises(SingularMatrixError, match="τ = "):
            locally_weighted(X, YS, x, tau)
    else:
        expected = pytest.approx(local(X, YS, x, tau), abs=10**-DIGITS * 5)
        assert locally_weighted(X, YS, x, tau) == expected


@pytest.mark.equation("local-prediction")
@pytest.mark.parametrize("tau", [0.08, 0.2, 1])
def test_heavy_rows_on_one_line_leave_the_rest_to_light_ones(tau):
    X = [[1, 0, 0], [1, 1, 1], [1, 2, 2], [1, 0, 3], [1, 4, 0.5]]
    y, x = [1, 5, 2, 7, -3], [1, 1.1, 0.8]
    expected = pytest.approx(local(X, y, x, tau), rel=10**-DIGITS)
    assert locally_weighted(X, y, x, tau) == expected


@pytest.mark.equation("local-prediction", "local-weights")
@pytest.mark.parametrize(
    ("query", "tau", "expected"),
    [(1.5, 0.01, 2.5), (1.5, 1e-300, 2.5), (1.4, 0.01, 2.2), (2, 1e-9, 4)],
)
def test_weights_that_all_underflow_still_predict(query, tau, expected):
    h = locally_weighted(line(range(4)), [0, 1, 4, 9], [1, query], tau)
    assert h == pytest.approx(expected, rel=1e-15)


@pytest.mark.parametrize("offset", [0, 1e15])
def test_one_near_row_fixes_no_line(offset):
    X = line(offset + 100 * x for x in range(4))
    with pytest.raises(SingularMatrixError, match=r"τ = 0\.5 leaves too few"):
        locally_weighted(X, [0, 1, 4, 9], [1, offset + 101], 0.5)


@pytest.mark.equation("local-prediction")
def test_a_wide_bandwidth_gives_least_squares():
    theta = oracle.least_squares(line(XS), YS)
    h = LocalModel.fit(line(XS), YS, tau=1e300).predict(line([-3, 2]))
    assert oracle.digits(h, Matrix(line([-3, 2])) @ theta) > 14


@pytest.mark.equation("local-prediction")
@given(st.floats(0.2, 100), st.floats(-1, 8), units)
def test_a_line_is_reproduced_at_any_bandwidth_in_any_units(tau, query, unit):
    X, y = line(unit * x for x in XS), [20 - 2 * x for x in XS]
    h = locally_weighted(X, y, [1, unit * query], unit * tau)
    assert h == pytest.approx(20 - 2 * query, abs=20 * 10**-DIGITS)


@pytest.mark.equation("local-prediction")
@pytest.mark.parametrize("tau", [0.1, 2])
def test_dependent_columns_serve_a_query_that_follows_them(tau):
    X = [[1, 0.6 * x, 5, 0.8 * x] for x in XS]
    h = locally_weighted(X, YS, [1, 0.6 * 2.5, 5, 0.8 * 2.5], tau)
    assert h == pytest.approx(local(line(XS), YS, [1, 2.5], tau), rel=1e-12)
    with pytest.raises(SingularMatrixError, match="no τ can fix"):
        locally_weighted(X, YS, [1, 1, 5, 1], tau)


def test_the_smallest_training_sets():
    assert locally_weighted([[1, 2]], [7], [1, 2], 1) == 7
    assert locally_weighted([[0]], [7], [0], 1) == 0
    assert locally_weighted([[0], [1]], [7, 7], [0], 1e-3) == 0


@pytest.mark.parametrize(
    "tau", [0, -1, math.nan, math.inf, Fraction(1, 10**400)]
)
def test_the_bandwidth_must_be_a_positive_float(tau):
    with pytest.raises(DomainError, match="tau"):
        LocalModel.fit(line(XS), YS, tau)


def test_a_query_must_be_a_design_row():
    with pytest.raises(ShapeError, match="2 columns, but x has length 1"):
        locally_weighted(line(XS), YS, [1.5], 1)
    with pytest.raises(ShapeError, match="each query has length 1"):
        LocalModel.fit(line(XS), YS, 1).predict([[1.5]])


@pytest.mark.equation("weighted-gain")
@pytest.mark.parametrize(
    ("query", "trusted"), [(10_000, True), (10_001, False), (1e300, False)]
)
@pytest.mark.parametrize("unit", [1, 2.0**-400, 2.0**400])
def test_the_gain_is_measured_at_the_query(query, trusted, unit):
    X, one = Matrix([[1.0 * unit]]), Vector([1.0])
    fit = fit_in_floats(X, one, one, queries=[[min(query * unit, 1e300)]])
    assert (fit is not None) == trusted


@pytest.mark.equation("weighted-least-squares")
@pytest.mark.parametrize("unit", [5e-324, 1e300])
def test_only_the_ratios_of_the_weights_matter(unit):
    theta = weighted_least_squares([[1e9], [1e9]], [0, 10], [unit, 4 * unit])
    assert theta[0] == pytest.approx(8e-9, rel=1e-14, abs=0)


def test_the_limit_on_exact_work_is_four_trillion():
    # n⁵ × (200 + 1800)² is 4e12 at n = 15.8, and n⁵ × 200² at n = 39.8.
    for n, root in (15, 2.0**-900), (39, 1.0):
        require_modest_work(Matrix([[1] * n]), Vector([root]), "")
        with pytest.raises(IllConditionedError, match=f"{n + 1} columns"):
            require_modest_work(Matrix([[1] * (n + 1)]), Vector([root]), "")


@pytest.mark.parametrize("copies", [0, 1])
def test_the_limit_on_exact_work_does_not_bind_where_floats_suffice(copies):
    X = [[*row, *row[:copies]] for row in Matrix.identity(40)]
    assert locally_weighted(X, range(40), X[7], 1) == pytest.approx(7, 1e-13)


def test_a_model_prints_its_bandwidth_and_size():
    model = LocalModel.fit(line(XS), YS, 0.5)
    assert repr(model) == "LocalModel(tau=0.5, 6 rows)"


@pytest.mark.parametrize(("row", "query"), [(0, 1e300), (1e300, 0)])
def test_floats_give_up_before_a_row_or_a_query_overflows(row, query):
    X, roots = Matrix([[1e-300], [1.0 * row]]), Vector([1.0, 5e-324])
    assert fit_in_floats(X, Vector([1.0, 1.0]), roots, [[query]]) is None
