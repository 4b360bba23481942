import decimal
import math
import pickle
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference import linalg
from reference.errors import DomainError, ShapeError, SingularMatrixError
from reference.linalg import (
    Matrix,
    Vector,
    log,
    negligible,
    precise,
    promote,
    solve,
    sqrt,
)
from reference.linalg.kernels import (
    exactly_rounded_dot,
    exactly_summed_dot,
    halves,
)
from tests import oracle
from tests.closeness import close
from tests.strategies import units

signed = st.builds(math.copysign, units, st.sampled_from([1, -1]))
HALF, TENTH = Fraction(1, 2), Decimal("0.1")


@precise
def same(*values):
    return promote(*values)


@pytest.mark.parametrize(
    ("entries", "number", "plainly", "precisely"),
    [
        ([1, 2], 3, float, float),
        ([1, HALF], 3, Fraction, Fraction),
        ([1, 2], HALF, Fraction, Fraction),
        ([1, HALF], 3.0, float, float),
        ([1, TENTH], HALF, float, Decimal),
        ([HALF, TENTH], 3.0, float, float),
    ],
)
def test_the_least_exact_kind_of_number_wins(
    entries, number, plainly, precisely
):
    for convert, kind in (promote, plainly), (same, precisely):
        v, A, c = convert(Vector(entries), Matrix([entries]), number)
        assert {*map(type, [*v, *A.entries(), c])} == {kind}
        assert list(map(float, [*v, c])) == list(
            map(float, [*entries, number])
        )


@pytest.mark.parametrize(
    "f",
    [linalg.inverse, linalg.cholesky, linalg.pinv, lambda A: linalg.qr(A).R],
)
def test_a_decimal_is_accepted_wherever_a_float_is(f):
    got = f([[Decimal("2.5"), TENTH], [TENTH, 1]]).entries()
    assert list(map(float, got)) == close(
        list(f([[2.5, 0.1], [0.1, 1]]).entries())
    )


def test_the_users_decimal_context_is_neither_used_nor_changed(monkeypatch):
    odd = {"prec": 3, "rounding": decimal.ROUND_DOWN, "Emin": -9, "Emax": 9}
    for name, value in odd.items():
        monkeypatch.setattr(decimal.DefaultContext, name, value)
    with decimal.localcontext(prec=3, traps=[decimal.FloatOperation]) as own:
        assert linalg.pinv([[3.0]]) == Matrix([[1 / 3]])
        assert sqrt(Fraction(2)) == math.sqrt(2)
        for power in 99, -99:
            inverse = linalg.pinv([[Decimal(f"1.5e{power}")]])[0][0]
            assert inverse == Decimal(f"0.{'6' * 27}7e{-power}")
        assert decimal.getcontext() is own
        assert own.prec == 3


@dataclass(frozen=True)
class Record:
    parts: object
    _kept: object


def test_a_record_is_rounded_throughout_but_for_its_private_fields():
    @precise
    def thirds(x):
        (x,) = promote(x)
        return Record({"a": [linalg.QR(x / 3, -0 * x), "text"]}, x / 3)

    record = pickle.loads(pickle.dumps(thirds(1)))
    assert repr(record.parts) == repr({"a": [linalg.QR(1 / 3, 0.0), "text"]})
    assert thirds(HALF).parts == {"a": [(HALF / 3, 0), "text"]}
    assert thirds(TENTH).parts["a"][0].Q == Decimal("0.0" + "3" * 28)
    assert record._kept == Decimal("0." + "3" * 57)


def test_the_digits_double_until_half_are_left_and_generators_are_read_once():
    tried = []

    @precise
    def nearly_singular(rows, gap):
        tried.append(decimal.getcontext().prec)
        A, gap = promote(Matrix(rows), gap)
        return solve(A + gap * Matrix.identity(2), [gap, -gap])

    assert nearly_singular(([1, 1] for _ in "ab"), 1e-60) == Vector([1, -1])
    assert tried == [57, 114, 228]
    with pytest.raises(SingularMatrixError):
        nearly_singular([[1, 1], [1, 1]], 0)


@given(st.lists(st.tuples(signed, signed, signed), min_size=1, max_size=4))
def test_products_of_the_data_are_those_of_its_decimals(rows):
    @precise
    def products(X):
        (X,) = promote(Matrix(X))
        y, A = promote(X.T[0])[0], X.T @ X
        forms = Vector(x @ (A @ A) @ x + x @ A @ A[0] for x in X)
        tall = forms, X @ A[0], A @ (A @ X.T)
        return A, X @ X.T, X.T @ y, y @ X, (A @ X.T) @ y, *tall

    sizes = products([list(map(abs, row)) for row in rows])
    for got, want, size in zip(
        products(rows), products(oracle.exact(rows)), sizes
    ):
        assert (got - want).norm() <= 1e-15 * size.norm()


def test_an_answer_too_large_for_a_float_is_refused():
    with pytest.raises(DomainError, match="largest float"):
        precise(lambda x: promote(x)[0] ** 2)(1e200)


def test_roots_and_logarithms_take_any_kind_of_number():
    assert [sqrt(9), sqrt(Fraction(9, 10**600))] == [3, 3e-300]
    assert sqrt(Decimal("0.09")) == Decimal("0.3")
    assert [log(math.e), log(Decimal(1))] == [1, 0]
    assert log(Fraction(10**1000)) == close(1000 * math.log(10))


def test_half_of_the_digits_is_the_line_for_each_kind_of_number():
    assert [negligible(x, -1.0) for x in (-(2.0**-26), 2.0**-25)] == [1, 0]
    assert [negligible(x, 1) for x in (0 * HALF, HALF**999)] == [1, 0]
    with decimal.localcontext(prec=10):
        assert [negligible(k * TENTH**5, -1) for k in (-1, 2)] == [1, 0]


@given(signed)
def test_a_float_splits_exactly_into_two_of_26_bits(a):
    high, low = halves(a)
    assert Fraction(high) + Fraction(low) == a
    for half in high, low:
        assert (math.frexp(half)[0] * 2**26).is_integer()


def test_the_high_half_is_the_float_rounded_to_26_bits():
    assert halves(2.0**26 - 1) == (2**26 - 1, 0)
    assert halves(2**26 - 0.75) == (2**26 - 1, 0.25)
    assert halves(2**26 - 0.25) == (2**26, -0.25)


@given(st.lists(st.tuples(signed, signed), min_size=1, max_size=4))
def test_an_exact_dot_product_is_rounded_only_once(pairs):
    # The last term cancels all of the sum but its rounding.
    u, v = zip(*pairs, (-1.0, exactly_summed_dot(*zip(*pairs))))
    expected = oracle.dot(*oracle.exact([u, v]))
    assert exactly_rounded_dot(u, v) == float(expected)


def test_an_exactly_summed_dot_product_loses_no_small_term():
    assert exactly_summed_dot([1e20, 3, -1e20], [2, 5, 2]) == 15


@pytest.mark.parametrize(
    ("a", "high"), [(2**25 + 0.5, 2**25), (2**25 + 1.5, 2**25 + 2)]
)
def test_a_float_of_27_bits_is_a_tie_and_rounds_to_even(a, high):
    assert halves(a) == (high, a - high)


def test_rows_that_are_generators_survive_a_second_attempt():
    rows = [map(float, row) for row in ([1, 0], [0, 1e-40])]
    assert linalg.pinv(rows) == Matrix([[1, 0], [0, 1 / 1e-40]])


@pytest.mark.parametrize(
    "small", [0.3, 1e-300, Decimal("0.3"), Decimal("1e-99")]
)
def test_a_quadratic_form_in_each_row_is_that_of_its_decimals(small):
    @precise
    def forms(X):
        X, C = promote(Matrix(X), Matrix([[2, 3], [5, 7]]))
        return [x @ (1 * C) @ x for x in X], X @ (1 * C[0])

    one = type(small)(1)
    found, products = forms([[one, 2 * one], [small, one], [one, one]])
    t = float(small)
    assert list(map(float, found)) == close([46, 2 * t * t + 8 * t + 7, 17])
    assert list(map(float, products)) == close([8, 2 * t + 3, 5])


@pytest.mark.parametrize(
    "mix",
    [
        lambda: Vector([TENTH]) * 0.5,
        lambda: Vector([TENTH]) - [HALF],
        lambda: Vector([TENTH]) @ [0.5],
        lambda: Matrix([[0.5]]) @ Matrix([[TENTH]]),
    ],
)
def test_an_operator_refuses_decimals_beside_other_numbers(mix):
    with pytest.raises(DomainError, match="cannot mix decimals"):
        mix()


def test_a_matrix_that_met_the_data_keeps_its_digits_for_a_second_attempt():
    C = Matrix([[Decimal(f"1.{'0' * 69}1")], [Decimal(-1)]])

    @precise
    def gap(x):
        (x,) = promote(x)
        return (x @ C)[0] - Decimal("1e-70")

    assert gap(Vector([1.0, 1.0])) == 0


def test_the_data_of_a_formula_are_sliced_and_checked_like_any_matrix():
    def formula(f):
        return precise(lambda X: f(*promote(Matrix(X))))([[1, 2], [3, 4.5]])

    assert formula(lambda X: X[1:]) == Matrix([[3, 4.5]])
    assert formula(lambda X: X[0] @ X[1]) == 12
    assert formula(lambda X: linalg.floats(X.T)[0][0]) == Vector([1, 3])
    for misfit in (
        lambda X: X[0] @ promote(Vector([1.0]))[0],
        lambda X: X[0] @ X[1:],
        lambda X: X[1:].T @ X,
        lambda X: X @ X[1:],
    ):
        with pytest.raises(ShapeError):
            formula(misfit)
