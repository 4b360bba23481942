from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from reference.classification import (
    LinearMachine,
    error_correction,
    kesler,
    mistake_bound,
    perceptron,
)
from reference.errors import ConvergenceError, DomainError, ShapeError
from reference.linalg import EPSILON, Matrix, Vector
from tests import oracle
from tests.classification.labelled import in_floats, labelled_sets, run_of
from tests.strategies import line, matrices, units

ROW = [0, 1, 2, 10, 11, 20, 21, 22], list("aaabbccc")


@pytest.mark.equation("kesler-vector")
@given(labelled_sets(), st.data())
def test_a_kesler_product_is_the_lead_of_the_true_class_over_a_rival(
    samples, data
):
    X, y = samples
    theta = data.draw(matrices(3, len(X[0]), st.integers(-2, 2)))
    products = (kesler(X, y) @ list(theta.entries())).tolist()
    assert len(products) == 2 * len(X)
    for i, (x, k) in enumerate(zip(X, y)):
        g, own = [oracle.dot(t, x) for t in theta], products[2 * i : 2 * i + 2]
        assert own == [g[k] - g[l] for l in range(3) if l != k]
        assert (min(own) > 0) == (g[k] == max(g) and g.count(g[k]) == 1)


@pytest.mark.equation("perceptron", "error-correction", "kesler-vector")
@given(labelled_sets())
def test_the_perceptron_on_kesler_vectors_makes_the_same_updates(data):
    assert run_of(perceptron, kesler(*data), passes=4) == run_of(
        error_correction, *data, passes=4
    )


@pytest.mark.equation("perceptron", "error-correction", "draw")
@given(labelled_sets())
def test_rounding_does_not_change_the_updates(data):
    X, y = data
    tenths = in_floats(Matrix(X) / 10)
    updates = run_of(error_correction, X, y, passes=4).updates
    assert run_of(error_correction, tenths, y, passes=4).updates == updates
    assert run_of(perceptron, kesler(tenths, y), passes=4).updates == updates


@pytest.mark.equation("draw", "error-correction")
@pytest.mark.parametrize(("lead", "mistakes"), [(1.9e-10, 2), (2.1e-10, 1)])
def test_a_lead_under_the_draw_is_a_mistake(lead, mistakes):
    X = [[1, -1], [1, 1 - lead]]
    assert perceptron(X).mistakes[0] == mistakes
    assert error_correction([X[0], [-1, lead - 1]], [0, 1]).mistakes[0] == (
        mistakes
    )


@pytest.mark.equation("error-correction")
def test_a_run_by_hand():
    run = run_of(error_correction, line([-1, 0, 1]), list("abc"), passes=1)
    assert run.updates == ((0, 2, 3, 4, 5),)
    assert run.theta == Vector([-1, -2, 0, 0, 1, 2])


@pytest.mark.equation("perceptron", "reflection")
@pytest.mark.parametrize("size", [Fraction(1), 1e-300, 1e300])
def test_a_zero_margin_is_a_mistake_at_any_scale(size):
    run = perceptron([[size, -size], [size, size]], [-1, 1])
    assert run.updates == ((0, 1), ())
    assert run.theta == Vector([0, 2 * size])
    assert type(run.theta[0]) is type(size)


@pytest.mark.equation("linear-machine")
def test_label_zero_and_a_zero_margin():
    X = line([-1, 1])
    assert LinearMachine.fit(X, [0, 1]).predict(X) == [0, 1]


@pytest.mark.equation("mistake-bound", "error-correction")
@given(labelled_sets(), st.data())
def test_separable_samples_are_learnt_within_the_bound(samples, data):
    X, _ = samples
    theta = data.draw(matrices(3, len(X[0]), st.integers(-3, 3)))
    scores = (Matrix(X) @ theta.T).tolist()
    clear = [(x, g) for x, g in zip(X, scores) if g.count(max(g)) == 1]
    X, y = [x for x, _ in clear], [g.index(max(g)) for _, g in clear]
    assume(len(set(y)) > 1)
    a = [w for k in sorted(set(y)) for w in theta[k]]
    bound = mistake_bound(kesler(X, y), a)
    run = error_correction(in_floats(X), y, passes=int(bound) + 1)
    assert sum(run.mistakes) <= bound
    assert min(kesler(X, y) @ run.theta) > 0


@pytest.mark.equation("mistake-bound")
def test_the_bound_is_r_over_gamma_squared_and_can_be_met():
    assert mistake_bound([[3, 4], [Fraction(1), 1]], [1, 2]) == Fraction(
        125, 9
    )
    Z = 1e200 * Matrix.identity(4)
    assert mistake_bound(Z, [1e-200] * 4) == pytest.approx(4, rel=1e-15)
    assert sum(perceptron(Z).mistakes) == 4
    with pytest.raises(DomainError, match="does not separate"):
        mistake_bound(Z, [1, 1, 1, 0])


@pytest.mark.equation("box-units", "linear-machine")
@given(units, st.sampled_from([0, -50, 10**4]))
def test_units_and_offsets_do_not_change_the_updates(unit, offset):
    xs, y = ROW
    X = line(unit * (x + offset) for x in xs)
    machine = LinearMachine.fit(X, y)
    assert machine.predict(X) == y
    plain = error_correction(line(x / 11 - 1 for x in xs), y)
    assert machine.history.updates == plain.updates


@pytest.mark.equation("box-units")
@pytest.mark.parametrize(
    ("X", "U"),
    [
        ([[1, 2, 0, 7], [1, 10, 0, 7]], [[1, -1, 0, 0], [1, 1, 0, 0]]),
        ([[2, -8, 0], [4, 2, 0]], [[0.5, -1, 0], [1, 0.25, 0]]),
        ([[1, 0.3, -1e308], [1, 0.1 + 0.2, 1e308]], [[1, 0, -1], [1, 0, 1]]),
    ],
)
def test_columns_are_centred_only_beside_an_intercept(X, U):
    assert LinearMachine.fit(X, [0, 1]).box.transform(X).tolist() == U


@pytest.mark.equation("box-units", "linear-machine")
@given(labelled_sets(), st.booleans())
def test_the_weights_give_the_scores_and_the_first_highest_wins(data, ones):
    X, y = Matrix(data[0]) * (1 if ones else 2), data[1]
    machine = run_of(LinearMachine.fit, X, y, passes=2)
    scores = (X @ machine.weights.T).tolist()
    assert machine.scores(X).tolist() == scores
    assert machine.predict(X) == [g.index(max(g)) for g in scores]
    rounded = run_of(LinearMachine.fit, in_floats(X), y, passes=2)
    assert rounded.predict(in_floats(X)) == machine.predict(X)


@pytest.mark.equation("linear-machine")
@pytest.mark.parametrize("y", [["a", "b"], ["b", "a"]])
def test_the_midpoint_goes_to_the_first_class(y):
    machine = LinearMachine.fit(line([100.1, 100.3]), y)
    near = line([100.2 - 1e-10, 100.2, 100.2 + 1e-10])
    assert machine.predict(near) == [y[0], "a", y[1]]


@pytest.mark.equation("pocket")
def test_at_the_limit_the_error_carries_the_first_best_machine():
    X, y = line(map(Fraction, [0, 3, 4, 1, 7, 8, 9])), [0, 0, 0, 1, 1, 1, 0]
    with pytest.raises(ConvergenceError, match="pass 12 still") as limit:
        LinearMachine.fit(X, y, passes=12)
    best, path = limit.value.run, limit.value.run.history.path
    U = best.box.transform(X)
    errors = [
        sum((a[2:] @ u > a[:2] @ u) != k for u, k in zip(U, y)) for a in path
    ]
    assert len(errors) == 12
    assert min(errors) < max(errors)
    assert Vector(best.theta.entries()) == path[errors.index(min(errors))]
    assert f"gets {min(errors)} of the 7 samples wrong" in str(limit.value)


def test_a_thin_gap_is_not_called_inseparable():
    X, y = line([0, 0.5, 0.52, 1]), [0, 0, 1, 1]
    with pytest.raises(ConvergenceError, match=r"limit was reached.*too thin"):
        LinearMachine.fit(X, y, passes=3)
    assert LinearMachine.fit(X, y).predict(X) == y


def test_bad_arguments_are_refused():
    with pytest.raises(DomainError, match="1 or -1"):
        perceptron(line([0, 1]), [0, 1])
    with pytest.raises(DomainError, match="passes"):
        LinearMachine.fit(line([0, 1]), [0, 1], passes=0)
    with pytest.raises(DomainError, match="single class"):
        kesler(line([0, 1]), [0, 0])
    with pytest.raises(ShapeError, match="X is empty"):
        perceptron([])
    with pytest.raises(ShapeError, match="Z is empty"):
        mistake_bound([], [1])
    with pytest.raises(ShapeError, match="but a has length 2"):
        mistake_bound([[1]], [1, 1])


@pytest.mark.equation("box-units")
def test_a_constant_column_gets_no_weight():
    # In the box the rows are (1, ∓1, 0), and x′ = (x − 6)/4.
    machine = LinearMachine.fit([[1, 2, 7], [1, 10, 7]], ["a", "b"])
    assert machine.weights.tolist() == [[3, -0.5, 0], [-3, 0.5, 0]]
    assert repr(machine) == (
        "LinearMachine(classes=('a', 'b'), passes=2, mistakes=2)"
    )


@pytest.mark.equation("box-units")
@pytest.mark.parametrize(("steps", "radius"), [(8, 0), (9, 9 * EPSILON / 4)])
def test_a_range_within_four_epsilon_is_only_rounding(steps, radius):
    X = line([1 - steps * EPSILON / 2, 1])
    machine = run_of(LinearMachine.fit, X, [0, 1], passes=1)
    assert machine.box.radii[1] == radius


@pytest.mark.equation("draw", "linear-machine")
def test_in_fractions_any_gap_or_lead_counts():
    tiny = Fraction(1, 10**30)
    assert perceptron([[1, -1], [1, 1 - tiny]]).mistakes == (1, 0)
    machine = LinearMachine.fit(line([1 - tiny, 1 + tiny]), ["a", "b"])
    assert machine.predict(line([1, 1 + tiny**2])) == ["a", "b"]


@pytest.mark.equation("linear-machine")
@pytest.mark.parametrize(("lead", "answer"), [(4.9e-5, "a"), (5.1e-5, "b")])
def test_the_slack_of_a_prediction_grows_with_the_row(lead, answer):
    # The scores are ∓2x₁, and each has a slack of 1e-10 × 1e6.
    machine = LinearMachine.fit(line([-1, 1]), ["a", "b"])
    assert machine.predict([[1e6, lead]]) == [answer]
