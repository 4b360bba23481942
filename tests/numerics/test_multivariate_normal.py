"""The multivariate normal: cancellation, units and refusals."""

import math
import pickle
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction as F

import pytest

from reference.errors import MathError
from reference.linalg import Vector
from reference.probability import MultivariateNormal, Normal
from tests.closeness import close

PAIR = MultivariateNormal([1, 2], [[4, 2], [2, 10]])


def test_a_variance_that_conditioning_all_but_removes_keeps_its_digits():
    rho = 1 - 1e-12
    pair = MultivariateNormal([0, 0], [[3, 3 * rho], [3 * rho, 3]])
    assert pair.conditional({0: 1}).variance[0] == float(
        3 - F(3 * rho) ** 2 / 3
    )


def test_it_takes_decimals_and_can_be_pickled():
    d = MultivariateNormal([Decimal(1), 2], [[Decimal(4), 2], [2, 10]])
    d = pickle.loads(pickle.dumps(d))
    assert d.samples(2, seed=0) == PAIR.samples(2, seed=0)
    assert d.pdf([Decimal(1), 0]) == PAIR.pdf([1, 0])
    assert d.conditional({0: Decimal(3)}) == MultivariateNormal([3], [[9]])


def test_units_far_apart_do_no_harm():
    d = MultivariateNormal([0, 0], [[4e200, 2], [2, 2e-200]])
    given = d.conditional({1: 3e-100})
    assert (given.mean[0], given.variance[0]) == close((3e100, 2e200))
    assert d.pdf([0, 0]) == close(1 / (4 * math.pi))


def test_one_coordinate_is_an_ordinary_normal():
    assert PAIR.component(0) == Normal(mean=1, sd=2)
    assert PAIR.conditional({}) == PAIR
    assert PAIR.mode == Vector([1, 2])


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: MultivariateNormal([0], [[1, 0], [0, 1]]), "mean must have"),
        (lambda: MultivariateNormal([0, 0], [[1, 1], [1, 1]]), "definite"),
        (lambda: MultivariateNormal([0, 0], [[2, 1], [0, 2]]), "symmetric"),
        (lambda: PAIR.pdf([1, 2, 3]), "x must have 2 entries"),
        (lambda: PAIR.marginal([0, 0]), "differ"),
        (lambda: PAIR.marginal([2]), "from 0 to 1"),
        (lambda: PAIR.conditional([1]), "dict"),
        (lambda: PAIR.conditional({0: 1, 1: 1}), "leave one out"),
        (lambda: PAIR.joint([[1, 2]], PAIR), "shape"),
        (lambda: PAIR.joint([[1, 2]], 1), "noise"),
        (lambda: PAIR.joint(2, PAIR), "A must be"),
        (lambda: PAIR.marginal(1), "indices must be a list"),
        (lambda: PAIR.component(0.5), "an index must be"),
        (lambda: PAIR.conditional({0: "1"}), "the known values"),
        (lambda: MultivariateNormal([0], 1), "covariance must be"),
        (lambda: MultivariateNormal([0], [[1, 0]]), "the covariance"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, words):
    with pytest.raises(MathError, match=words):
        call()


def test_it_prints_its_mean_and_covariance():
    assert str(PAIR) == (
        "MultivariateNormal(mean=[1, 2], covariance=[[4, 2], [2, 10]])"
    )


def test_a_replaced_covariance_gets_its_own_factor():
    wider = replace(PAIR, covariance=[[9, 0], [0, 16]])
    assert wider.factor.tolist() == [[3, 0], [0, 4]]
