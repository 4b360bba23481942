import math
import pickle
from decimal import Decimal, localcontext
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.errors import DomainError, ShapeError, SingularMatrixError
from reference.linalg import EPSILON
from reference.regression import (
    LocalModel,
    local_weights,
    locally_weighted,
    weighted_least_squares,
)
from tests import oracle
from tests.closeness import close
from tests.strategies import line

XS, YS = [0, 1, 1, 2, 4, 7], [3, 1, 2, 4, 1, 5]
SQUARES = line(range(4)), [0, 1, 4, 9]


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


@given(
    st.lists(st.integers(-300, 300), min_size=6, max_size=6),
    st.sampled_from([0, 1.8e12]),
)
def test_weights_may_span_six_hundred_orders_of_magnitude(powers, offset):
    X, w = line(offset + x for x in XS), [3 * 10.0**p for p in powers]
    theta = weighted_least_squares(X, YS, w)
    assert oracle.digits(theta, weighted(X, YS, w)) >= 15  # rounded once


def test_a_row_of_weight_zero_is_left_out():
    theta = weighted_least_squares(line([0, 1, 1e300]), [1, 3, 9], [2, 5, 0])
    assert list(theta) == [1, 2]


@pytest.mark.parametrize(
    ("w", "error", "words"),
    [
        ([1, -1, 1], DomainError, r"weights\[1\] must not be negative"),
        ([0, 0, 0], DomainError, "every weight is zero"),
        ([1, 1], ShapeError, "weights has length 2"),
        ([1, 1, 0], SingularMatrixError, "positive weight, .* column 1"),
    ],
)
def test_unusable_weights_are_refused(w, error, words):
    with pytest.raises(error, match=words):
        weighted_least_squares(line([1, 1, 2]), [1, 2, 3], w)


def test_weights_are_right_far_from_the_data_and_refused_further_off():
    w = local_weights([[400, 0], [400, 30], [1e200, 0]], [0, 0], tau=10)
    # The distance of 40 bandwidths is rounded, and then squared.
    assert list(w) == close([1, math.exp(-4.5), 0], 2 * 40**2 * EPSILON)
    assert list(local_weights([[2000]], [0], tau=2)) == [1]
    # The squared distances are 1e24 and 1e24 + 9, which floats cannot tell.
    with pytest.raises(SingularMatrixError, match="larger tau"):
        local_weights([[1e12, 0], [1e12, 3]], [0, 0], tau=3)
    with pytest.raises(SingularMatrixError, match=r"τ = 2 .* x = \[0\]"):
        local_weights([[2001]], [0], tau=2)


@given(st.floats(-1.2, 1), st.integers(-64, 512), st.sampled_from([0, 1.8e12]))
def test_a_prediction_is_right_or_is_refused_by_tau(power, ticks, offset):
    X, x = line(offset + 64 * x for x in XS), [1, offset + ticks]
    tau = 64 * 10**power
    # Only a second distinct x that is over 300 orders lighter excuses refusal.
    first, second, *_ = sorted((64 * x_i - ticks) ** 2 for x_i in set(XS))
    if first and (second - first) / (2 * tau**2) > 300 * math.log(10):
        with pytest.raises(SingularMatrixError, match="τ = "):
            locally_weighted(X, YS, x, tau)
    else:
        # An exponent of up to 1000 is rounded, and y is up to 5.
        want = pytest.approx(local(X, YS, x, tau), abs=5e-12)
        assert locally_weighted(X, YS, x, tau) == want


@pytest.mark.parametrize("tau", [0.08, 0.2, 1])
def test_heavy_rows_on_one_line_leave_the_rest_to_light_ones(tau):
    X = [[1, 0, 0], [1, 1, 1], [1, 2, 2], [1, 0, 3], [1, 4, 0.5]]
    y, x = [1, 5, 2, 7, -3], [1, 1.1, 0.8]
    assert locally_weighted(X, y, x, tau) == close(local(X, y, x, tau))


@pytest.mark.parametrize(
    ("query", "tau", "want"),
    [(1.5, 0.01, 2.5), (1.5, 1e-3, 2.5), (1.4, 0.0125, 2.2), (2, 1e-300, 4)],
)
def test_weights_that_all_underflow_still_predict(query, tau, want):
    assert locally_weighted(*SQUARES, [1, query], tau) == close(want)


@pytest.mark.parametrize("offset", [0, 1.8e12, 1e15])
def test_one_near_row_fixes_no_line(offset):
    X = line(offset + 100 * x for x in range(4))
    with pytest.raises(SingularMatrixError, match=r"τ = 0\.5 leaves too few"):
        locally_weighted(X, [0, 1, 4, 9], [1, offset + 101], 0.5)


@pytest.mark.parametrize("tau", [0.1, 2])
def test_dependent_columns_serve_a_query_that_follows_them(tau):
    X = [[1, 0.6 * x, 5, 0.8 * x] for x in XS]
    h = locally_weighted(X, YS, [1, 0.6 * 2.5, 5, 0.8 * 2.5], tau)
    assert h == close(local(line(XS), YS, [1, 2.5], tau), rel=1e-12)
    with pytest.raises(
        SingularMatrixError, match="columns of X are dependent"
    ):
        locally_weighted(X, YS, [1, 1, 5, 1], tau)


def test_one_near_row_predicts_at_itself_unless_it_is_all_zeros():
    assert locally_weighted([[1, 2]], [7], [1, 2], 1) == 7
    with pytest.raises(SingularMatrixError, match="too few"):
        locally_weighted([[0], [1]], [7, 7], [0], 1e-3)


@pytest.mark.parametrize("tau", [0, math.nan, Fraction(1, 10**400)])
def test_the_bandwidth_must_be_a_positive_float(tau):
    with pytest.raises(DomainError, match="tau"):
        LocalModel.fit(*SQUARES, tau)


def test_a_query_must_be_a_design_row():
    with pytest.raises(ShapeError, match="2 columns, but x has length 1"):
        locally_weighted(*SQUARES, [1.5], 1)
    with pytest.raises(ShapeError, match="X has 1 columns"):
        LocalModel.fit(*SQUARES, 1).predict([[1.5]])


def test_a_model_can_be_printed_and_pickled():
    model = LocalModel.fit(*SQUARES, Decimal("0.5"))
    assert repr(model) == "LocalModel(tau=0.5, 4 rows)"
    assert pickle.loads(pickle.dumps(model)) == model


def test_labels_in_another_order_are_refused():
    pd = pytest.importorskip("pandas")
    X, y = pd.DataFrame(SQUARES[0], columns=["one", "x"]), SQUARES[1]
    swapped = X[["x", "one"]]
    for call in (
        lambda: LocalModel.fit(X, y, 1).predict(swapped),
        lambda: locally_weighted(X, y, swapped.iloc[2], 1),
        lambda: local_weights(X, swapped.iloc[2], 1),
        lambda: weighted_least_squares(X, y, X["x"][::-1]),
    ):
        with pytest.raises(ShapeError, match="order"):
            call()
