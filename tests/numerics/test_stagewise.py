import pytest

from reference.errors import DomainError
from reference.linalg import Vector
from reference.regression import forward_stagewise
from tests.strategies import line

SQUARE = [[1, 1], [1, -1], [-1, 1], [-1, -1]], [-2, -4, 4, 2]


def test_small_steps_do_not_drift():
    assert forward_stagewise(*SQUARE, 0.01, 400).theta == Vector([-3, 1])


def test_a_long_column_can_lose_although_it_correlates_more():
    run = forward_stagewise([[4, 0], [0, 1]], [1, 2], 1, 1)
    assert run.theta == Vector([0, 1])


def test_a_column_that_is_constant_but_for_rounding_never_moves():
    X, y = [[0.3, 9, 1], [0.1 + 0.2, 10, 1], [0.3, 11, 1]], [98, 100, 102]
    assert forward_stagewise(X, y, 0.5, 8).theta == Vector([0, 2, 80])


def test_timestamps_lose_no_digits():
    X = line(1.8e12 + 1024 * i for i in range(4))
    run = forward_stagewise(X, [1, 3, 5, 7], 2**-11, 4)
    assert run.theta == Vector([1 - 1.8e12 / 512, 1 / 512])
    assert run.costs[-1] == 0


def test_no_steps_leave_the_mean():
    run = forward_stagewise(line([-1, 0, 1]), [98, 100, 102], 1, 0)
    assert run.path == (Vector([100, 0]),)


@pytest.mark.parametrize(
    ("x", "epsilon", "steps", "words"),
    [
        (2, 0, 1, "epsilon must be positive"),
        (2, 1, 2.5, "whole number"),
        (2, 1, 100_001, "at most 100000"),
        (2, 1e300, 1, "largest float"),
        (1e200, 1, 1, "change its units"),
        (1e-160, 1, 1, "change its units"),
    ],
)
def test_bad_input_is_refused(x, epsilon, steps, words):
    with pytest.raises(DomainError, match=words):
        forward_stagewise([[x]], [1], epsilon, steps)


def test_with_no_column_that_varies_every_step_stays_at_the_mean():
    run = forward_stagewise([[1, 0.3], [1, 0.1 + 0.2]], [1, 3], 0.5, 2)
    assert run.path == (Vector([2, 0]),) * 3
