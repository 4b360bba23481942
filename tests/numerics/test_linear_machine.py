from fractions import Fraction

import pytest

from reference.classification import (
    LinearMachine,
    error_correction,
    kesler,
    mistake_bound,
    perceptron,
)
from reference.errors import ConvergenceError, DomainError, ShapeError
from reference.linalg import Matrix, Vector
from tests.strategies import line


@pytest.mark.parametrize(("lead", "mistakes"), [(1.9e-10, 2), (2.1e-10, 1)])
def test_a_lead_within_the_tolerance_is_a_mistake(lead, mistakes):
    X = [[1, -1], [1, 1 - lead]]
    assert perceptron(X).mistakes[0] == mistakes
    assert error_correction([X[0], [-1, lead - 1]], [0, 1]).mistakes[0] == (
        mistakes
    )


@pytest.mark.parametrize("size", [Fraction(1), 1e-100, 1e100])
def test_a_zero_score_is_a_mistake_at_any_scale(size):
    run = perceptron([[size, -size], [size, size]], [-1, 1])
    assert run.updates == ((0, 1), ())
    assert run.theta == Vector([0, 2 * size])
    assert type(run.theta[0]) is type(size)
    with pytest.raises(ConvergenceError, match="pass 1 "):
        perceptron([[size]], passes=1)


@pytest.mark.parametrize("rule", [perceptron, error_correction])
def test_a_row_of_zeros_is_a_mistake_for_ever(rule):
    with pytest.raises(ConvergenceError, match="after 4 updates"):
        rule([[1], [0]], [1, -1], passes=3)


def test_label_zero_and_a_zero_score():
    X = line([-1, 1])
    assert LinearMachine.fit(X, [0, 1]).predict(X) == [0, 1]


def test_the_bound_is_r_over_gamma_squared_and_can_be_met():
    assert mistake_bound([[3, 4], [Fraction(1), 1]], [1, 2]) == Fraction(
        125, 9
    )
    Z = 1e100 * Matrix.identity(4)
    assert mistake_bound(Z, [1e-200] * 4) == pytest.approx(4, rel=1e-15)
    assert sum(perceptron(Z).mistakes) == 4
    with pytest.raises(DomainError, match="does not separate"):
        mistake_bound(Z, [1, 1, 1, 0])


@pytest.mark.parametrize(
    ("X", "U"),
    [
        ([[1, 2, 0, 7], [1, 10, 0, 7]], [[1, -1, 0, 0], [1, 1, 0, 0]]),
        ([[2, -8, 0], [4, 2, 0]], [[0.5, -1, 0], [1, 0.25, 0]]),
        ([[1, 0.3, -1e100], [1, 0.1 + 0.2, 1e100]], [[1, 0, -1], [1, 0, 1]]),
    ],
)
def test_columns_are_centred_only_beside_an_intercept(X, U):
    assert LinearMachine.fit(X, [0, 1]).box.transform(X).tolist() == U


@pytest.mark.parametrize("y", [["a", "b"], ["b", "a"]])
def test_the_midpoint_goes_to_the_first_class(y):
    machine = LinearMachine.fit(line([100.1, 100.3]), y)
    near = line([100.2 - 1e-10, 100.2, 100.2 + 1e-10])
    assert machine.predict(near) == [y[0], "a", y[1]]


def test_a_thin_gap_is_not_called_inseparable():
    X, y = line([0, 0.5, 0.52, 1]), [0, 0, 1, 1]
    with pytest.raises(ConvergenceError, match=r"overlap, or.*too thin"):
        LinearMachine.fit(X, y, passes=3)
    assert LinearMachine.fit(X, y).predict(X) == y


def test_bad_arguments_are_refused():
    with pytest.raises(DomainError, match="1 or -1"):
        perceptron(line([0, 1]), [0, 1])
    with pytest.raises(DomainError, match="passes"):
        LinearMachine.fit(line([0, 1]), [0, 1], passes=0)
    with pytest.raises(ShapeError, match="X has 1 columns"):
        LinearMachine.fit(line([0, 1]), [0, 1]).box.transform([[1]])
    with pytest.raises(DomainError, match="single class"):
        kesler(line([0, 1]), [0, 0])
    with pytest.raises(ShapeError, match="X is empty"):
        perceptron([])
    with pytest.raises(ShapeError, match="Z is empty"):
        mistake_bound([], [1])
    with pytest.raises(ShapeError, match="but a has length 2"):
        mistake_bound([[1]], [1, 1])


def test_a_constant_column_gets_no_weight():
    # In the box the rows are (1, ∓1, 0), and x′ = (x − 6)/4.
    machine = LinearMachine.fit([[1, 2, 7], [1, 10, 7]], ["a", "b"])
    assert machine.weights.tolist() == [[3, -0.5, 0], [-3, 0.5, 0]]
    assert repr(machine).endswith("passes=2, mistakes=2))")


def test_fractions_stay_exact():
    machine = LinearMachine.fit([[1, Fraction(1), 7], [1, 4, 7]], ["a", "b"])
    # In the box the rows are (1, ∓1), and x′ = (x − 5/2)/(3/2).
    assert 3 * machine.weights[1] == Vector([-10, 4, 0])
    assert set(map(type, machine.weights[1])) == {Fraction}


def test_overlapping_classes_are_refused_after_25000_updates():
    X, y = [[1]] * 10_000, [0, 1] * 5000
    words = r"pass 3 .* LinearMachine.pocket for the best machine so far$"
    with pytest.raises(ConvergenceError, match=words):
        LinearMachine.fit(X, y)
    assert (
        LinearMachine.pocket(X, y, passes=4).history.mistakes == (10**4,) * 4
    )


def test_a_missing_intercept_is_named_as_a_cause():
    with pytest.raises(ConvergenceError, match="see add_intercept"):
        LinearMachine.fit([[1], [2]], ["a", "b"], passes=5)


def test_the_limit_says_how_wide_a_margin_could_be():
    # Each pass ends at a = 1, and there are 2001 updates in all.
    with pytest.raises(
        ConvergenceError, match=r"pass 1000 .* under 0\.0005\."
    ):
        perceptron([[1.0], [-1.0], [1.0]])


def test_a_refusal_carries_the_work_that_was_done():
    X, y = line([0, 1, 2]), ["a", "b", "a"]
    with pytest.raises(ConvergenceError) as refusal:
        LinearMachine.fit(X, y, passes=3)
    assert refusal.value.run == LinearMachine.pocket(X, y, passes=3)
    with pytest.raises(ConvergenceError) as refusal:
        perceptron([[1], [-1]], passes=3)
    assert refusal.value.run.mistakes == (2, 2, 2)
