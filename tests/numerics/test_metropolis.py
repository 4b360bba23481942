"""Metropolis–Hastings: hard input and refusals."""

import math
from decimal import Decimal

import pytest

from reference.bayes import metropolis_matrix
from reference.errors import MathError
from reference.probability import Categorical
from tests.laws.test_metropolis import (
    POSTERIOR,
    ball,
    hastings,
    independent,
    walk,
)


def test_a_log_density_may_return_any_kind_of_float_even_nan():
    class Float(float):
        """As NumPy's floats are."""

    chain = walk(lambda t: Float(ball(t) if 0 < t[0] < 1 else "nan"))
    assert chain == walk()


@pytest.mark.parametrize("outside", [-math.inf, math.nan])
def test_a_log_density_may_return_an_array_only_of_one_number(outside):
    np = pytest.importorskip("numpy")
    chain = walk(lambda t: np.array(ball(t) if 0 < t[0] < 1 else outside))
    assert chain == walk()  # such an array is what np.where gives
    with pytest.raises(MathError, match="not a number"):
        walk(lambda t: np.array([ball(t), outside]))


@pytest.mark.parametrize("unit", [2.0**-900, 2.0**900])
def test_units_change_nothing(unit):
    plain = walk(draws=500)
    scaled = walk(
        lambda t: ball([t[0] / unit]), [0.5 * unit], step=0.3 * unit, draws=500
    )
    assert scaled.samples == unit * plain.samples
    assert scaled.mc_error[0] / unit == pytest.approx(plain.mc_error[0])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: walk(start=[2]), "outside the support"),
        (lambda: walk(lambda t: math.nan), "outside the support"),
        (
            lambda: walk(lambda t: math.inf),
            r"log_density is infinite at \[0.5",
        ),
        (lambda: walk(lambda t: math.log(t[0]), step=9), "-math.inf"),
        (lambda: walk(lambda t: -t * t), "not a number"),
        (lambda: walk(lambda t: t**2), r"failed at θ = \[0.5\].*vector"),
        (lambda: walk(lambda t: None), "value of log_density is None"),
        (lambda: walk(POSTERIOR), "log_density must be a function"),
        (lambda: walk(start=0.5), "start must be a list"),
        (lambda: walk(step=0), "step must be positive"),
        (lambda: walk(step=[1, 1]), "step must have 1 entries"),
        (lambda: walk(draws=0), "draws"),
        (lambda: walk(draws=10**7), "limited"),
        (lambda: walk(burn_in=-1), "burn_in"),
        (lambda: metropolis_matrix([1, 1], [[1]]), "2 × 2"),
        (lambda: metropolis_matrix([0], [[1]]), "zero"),
        (lambda: metropolis_matrix([1], [[2]]), r"proposal\[0\] sums to"),
        (lambda: metropolis_matrix([1], 1), "proposal must be"),
        (lambda: metropolis_matrix(1, [[1]]), "target must be a list"),
        (lambda: metropolis_matrix([-1], [[1]]), r"target\[0\] must not"),
        (lambda: walk(start=[0.5] * 2, draws=1, burn_in=5 * 10**6), "limited"),
        (lambda: independent(ball, 0.5, POSTERIOR), "start must be a list"),
        (lambda: hastings(propose=1), "propose must be a function"),
        (lambda: hastings(log_proposal=1), "log_proposal must be a function"),
        (lambda: hastings(propose=lambda *_: [1, 2]), "a proposal must have"),
        (lambda: hastings(propose=lambda *_: [2]), "rules out"),
        (lambda: hastings(burn_in=-1), "burn_in"),
    ],
)
def test_bad_input_is_refused(call, cause):
    with pytest.raises(MathError, match=cause):
        call()


def test_decimals_are_read_as_floats_and_whole_numbers_can_index():
    assert walk(start=[Decimal("0.5")], step=Decimal("0.3")) == walk()
    chain = independent(
        lambda t: [0, -1][t[0]], [0], Categorical([0.5, 0.5]), draws=50
    )
    assert set(chain.samples.columns[0]) == {0, 1}
