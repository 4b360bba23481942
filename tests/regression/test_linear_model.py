from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.errors import DomainError, ShapeError
from reference.linalg import Matrix, Vector, outer
from reference.regression import (
    add_intercept,
    cost,
    gradient,
    has_intercept,
    predict,
    residuals,
)
from reference.regression.model import evaluate
from tests.strategies import fractions, line, matrices, sides, vectors


@st.composite
def models(draw):
    """X of any rank, y, and two θ, all in fractions."""
    m, n = draw(sides), draw(sides)
    parts = matrices(m, n), vectors(m), vectors(n), vectors(n)
    return draw(st.tuples(*parts))


@pytest.mark.equation("intercept")
def test_the_intercept_is_a_first_column_of_ones():
    X = add_intercept([[5, 6], [7, 8]])
    assert X == Matrix([[1, 5, 6], [1, 7, 8]])
    assert has_intercept(X)
    assert not has_intercept([[1, 1], [2, 1]])


@pytest.mark.equation("hypothesis", "residual", "cost", "gradient")
def test_three_points_by_hand():
    X, y, theta = line([0, 1, 2]), [1, 2, 2], [0, 2]
    assert predict(X, theta) == Vector([0, 2, 4])
    assert residuals(X, y, theta) == Vector([1, 0, -2])
    assert cost(X, y, theta) == 2.5
    assert gradient(X, y, theta) == Vector([1, 4])


@pytest.mark.equation("hypothesis")
@given(models(), fractions)
def test_predictions_are_linear_in_theta(model, c):
    X, _, a, b = model
    assert predict(X, a + c * b) == predict(X, a) + c * predict(X, b)


@pytest.mark.equation("gradient", "cost")
@given(models())
def test_the_gradient_equals_central_differences_exactly(model):
    X, y, theta, _ = model
    slopes = [
        (cost(X, y, theta + e) - cost(X, y, theta - e)) / 2
        for e in Matrix.identity(len(theta))
    ]
    assert gradient(X, y, theta) == Vector(slopes)


@pytest.mark.equation("cost", "gradient")
@given(models())
def test_the_cost_and_its_gradient_have_a_trace_form(model):
    X, y, theta, _ = model
    quadratic = (outer(theta, theta) @ (X.T @ X)).trace()
    J = quadratic / 2 - outer(theta, X.T @ y).trace() + y @ y / 2
    slope = X.T @ X @ theta - X.T @ y
    assert evaluate(X, y, theta) == (theta, J, slope)
    assert (cost(X, y, theta), gradient(X, y, theta)) == (J, slope)


@pytest.mark.equation("cost")
@given(models(), st.integers(0, 8))
def test_the_cost_is_convex_lying_below_each_chord(model, eighths):
    (X, y, a, b), t = model, Fraction(eighths, 8)
    chord = (1 - t) * cost(X, y, a) + t * cost(X, y, b)
    gap = t * (1 - t) * sum(h * h for h in X @ (b - a)) / 2
    assert chord - cost(X, y, a + t * (b - a)) == gap >= 0


@pytest.mark.equation("cost", "gradient")
def test_neither_cost_nor_gradient_is_refused_for_the_others_overflow():
    assert cost([[2.0**700]], [2.0**500], [0]) == 2.0**999
    assert gradient([[2.0**-700]], [2.0**700], [0]) == Vector([-1])


@pytest.mark.equation("residual")
@pytest.mark.parametrize("function", [residuals, cost, gradient])
@pytest.mark.parametrize(
    ("X", "y", "theta", "error", "where"),
    [
        ([], [], [1], ShapeError, "X is empty"),
        ([[1, 2], [3]], [1, 2], [1, 1], ShapeError, r"X\[1\]"),
        ([[1], [2]], [1], [1], ShapeError, "y"),
        ([[1]], [1], [1, 2], ShapeError, "theta has length 2"),
        ([[1]], ["1"], [1], DomainError, r"y\[0\]"),
        ([[1]], [1], [float("nan")], DomainError, r"theta\[0\]"),
    ],
)
def test_bad_input_is_located(function, X, y, theta, error, where):
    with pytest.raises(error, match=where):
        function(X, y, theta)


@pytest.mark.parametrize(
    ("X", "theta", "message"),
    [
        ([[1]], [1, 2], "1 column, but theta has length 2; see add_intercept"),
        ([[1]], [1, 2, 3], "1 column, but theta has length 3"),
        ([[1, 2]], [1], "2 columns, but theta has length 1"),
    ],
)
def test_one_weight_too_many_suggests_a_missing_intercept(X, theta, message):
    with pytest.raises(ShapeError, match=f"^X has {message}$"):
        predict(X, theta)
