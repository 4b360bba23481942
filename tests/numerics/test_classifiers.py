"""What every classifier does with labels, ties and the wrong shapes."""

import math
import pickle
from dataclasses import FrozenInstanceError
from decimal import Decimal

import pytest

from reference import classification
from reference.classification import accuracy, confusion_matrix
from reference.errors import DomainError, ShapeError

X = [[1, 0], [1, 0.25], [1, 8], [1, 9]]
NAMES = ["OneVsRest", "OneVsOne", "LinearMachine"]
NAMES += ["NaiveBayes", "MultinomialNaiveBayes"]
every_classifier = pytest.mark.parametrize(
    "kind", [getattr(classification, name) for name in NAMES]
)


@every_classifier
def test_labels_are_any_sortable_values_and_come_back_as_given(kind):
    for a, b in [(0, 1), (False, True), ((1, "x"), (1, "y")), ("否", "是")]:
        y = [b, b, a, a]
        model = kind.fit(iter(X), iter(y))
        assert model.classes == (a, b)
        assert repr(model.predict(iter(X))) == repr(y)


@every_classifier
def test_a_single_class_is_always_the_answer(kind):
    assert kind.fit([[1, 3]], [""]).predict(X) == [""] * 4


@every_classifier
def test_labels_that_name_no_sorted_classes_are_refused(kind):
    for y, words in [
        ([1, "a", 1, "a"], "1, 'a' cannot be sorted"),
        ([frozenset({i}) for i in range(4)], "cannot be sorted"),
        ([0, 0, None, 1], "0, None, 1 cannot"),
        ([0, math.nan, 1, 1], "0, nan, 1 cannot"),
        ([math.nan] * 4, "label is None or NaN"),
        ([None] * 4, "label is None or NaN"),
        ([[0], [0], [1], [1]], "one value for each row"),
    ]:
        with pytest.raises(DomainError, match=words):
            kind.fit(X, y)


@every_classifier
def test_shapes_that_do_not_fit_are_refused(kind):
    with pytest.raises(ShapeError, match="4 rows, but y has 3"):
        kind.fit(X, [0, 0, 1])
    with pytest.raises(ShapeError, match=r"X\[1\] has"):
        kind.fit([[1, 2], [1]], [0, 1])
    with pytest.raises(ShapeError, match=r"1 columns, but .* data had 2"):
        kind.fit(X, [0, 0, 1, 1]).predict([[1]])
    with pytest.raises(ShapeError, match="X is empty"):
        kind.fit(X, [0, 0, 1, 1]).predict([])


@every_classifier
def test_a_model_is_frozen_and_can_be_pickled(kind):
    model = kind.fit([[Decimal(1), x] for _, x in X], [0, 0, 1, 1])
    assert model.predict([[Decimal(1), x] for _, x in X]) == [0, 0, 1, 1]
    assert pickle.loads(pickle.dumps(model)) == model
    with pytest.raises(FrozenInstanceError):
        model.classes = ()


@every_classifier
def test_a_data_frame_in_another_order_is_refused(kind):
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(X, columns=["one", "x"])
    y = pandas.Series([0, 0, 1, 1])
    model = kind.fit(frame, y)
    assert model.predict(frame) == model.predict(X) == [0, 0, 1, 1]
    for call in model.predict, getattr(model, "scores", model.predict):
        with pytest.raises(ShapeError, match="select them in that order"):
            call(frame[["x", "one"]])
    with pytest.raises(ShapeError, match="another order"):
        kind.fit(frame, y[::-1])
    with pytest.raises(ShapeError, match="another order"):
        accuracy(y, y[::-1])
    with pytest.raises(DomainError, match="<NA> cannot"):
        kind.fit(X, [0, 0, 1, pandas.NA])


def test_a_confusion_matrix_lines_up_in_any_script():
    assert str(confusion_matrix(["是", "no"], ["是", "是"])).splitlines() == [
        "true \\ predicted  no  是",
        "no                 0   1",
        "是                 0   1",
    ]


@pytest.mark.parametrize("measure", [accuracy, confusion_matrix])
def test_lists_that_cannot_be_compared_are_refused(measure):
    with pytest.raises(ShapeError, match="2 labels, but predicted has 1"):
        measure([0, 1], [0])
    with pytest.raises(ShapeError, match="y is empty"):
        measure([], [])
    with pytest.raises(ShapeError, match="predicted is empty"):
        measure([0], [])
    with pytest.raises(DomainError, match="cannot be sorted"):
        measure([0, 1], ["0", "1"])
