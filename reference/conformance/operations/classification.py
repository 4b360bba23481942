"""Stage 12: classifiers. Classes are always listed in sorted order."""

from __future__ import annotations

from functools import partial
from typing import Any

from reference import classification, regression
from reference.conformance.operations.samples import (
    TALL,
    THETA,
    WIDE,
    X,
    design,
)
from reference.conformance.table import (
    Indices,
    Labels,
    Numbers,
    Records,
    Rows,
    Stage,
    fields,
)
from reference.conformance.tolerances import (
    IDENTICAL,
    RELATIVE,
    ROUNDING,
    SEARCHED,
)
from reference.errors import ConvergenceError

stage = Stage(12, "classification")
FRUIT: dict[str, Any] = {
    "X": [
        ["red", 7.1],
        ["green", 4.2],
        ["red", 8.4],
        ["gold", 5.9],
        ["green", 3.3],
        ["red", 4.8],
        ["gold", 6.6],
    ],
    "y": ["ripe", "hard", "ripe", "ripe", "hard", "hard", "ripe"],
}
WORDS: dict[str, Any] = {
    "X": [[3, 0, 2], [0, 4, 1], [5, 2, 0], [1, 6, 3], [2, 0, 7]],
    "y": list("babac"),
}
THREE: dict[str, Any] = {"X": X, "y": list("bcacbac")}
QUERIES = [[1, 0.9, 0.6], [1, -1.7, 1.2], [1, -0.2, -1.9], [1, 2.4, 0.3]]
BAYES = "class-posterior class-prior map-decision log-shift"


def verdicts(model: Any, queries: Records) -> dict[str, Any]:
    """Return what both of the Bayes classifiers say about some rows."""
    return {
        "probabilities": model.predict_proba(queries),
        "predictions": model.predict(queries),
    }


@stage.operation(f"log-joint {BAYES}")
def naive_bayes(
    X: Records,
    y: Labels,
    queries: Records,
    categorical: Indices | None = None,
    alpha: float = 1,
    prior_alpha: float = 0,
    ddof: int = 0,
) -> Any:
    r"""Columns of strings, and any listed in `categorical`, are counted; the
    others are Gaussian. An object with the `probabilities`, a row for each
    query and a column for each class, and the `predictions`.

    A null is left out of a column's estimates, and skipped in a query. So is
    a category never seen, and a Gaussian column that never varies. A class
    with no value in a column gets equal chances, or the normal of the whole
    column, with the same `ddof`. The floor serves if $N \le d$ or the values
    are equal but for rounding, and its $s$ divides by the number of values.
    A tie goes to the first class. In the accurate tier, scores within
    $10^{-10}$ are tied, and a huge term that classes share must cancel before
    it is added to the small ones.
    """
    model = classification.NaiveBayes.fit(
        X,
        y,
        categorical=categorical or (),
        alpha=alpha,
        prior_alpha=prior_alpha,
        ddof=ddof,
    )
    return verdicts(model, queries)


MIXED = "category-chance class-normal"
naive_bayes.case(
    "mixed-columns",
    **FRUIT,
    queries=[["green", 5.6], ["red", 4.9]],
    also=MIXED,
)
naive_bayes.case(
    "every-option",
    **FRUIT,
    queries=[["gold", 5.1]],
    alpha=0.4,
    prior_alpha=2.5,
    ddof=1,
    also=MIXED,
)
naive_bayes.case(
    "numbers-as-categories",
    X=[[2], [3], [2], [5], [3]],
    y=[10, 9, 10, 9, 10],
    queries=[[2], [5]],
    categorical=[0],
    also="category-chance",
)
naive_bayes.hard(
    "unseen-and-missing",
    "A null, or a category never seen, is skipped.",
    **FRUIT,
    queries=[["blue", 5.6], ["gold", None]],
)
naive_bayes.hard(
    "tiny-units",
    "A tiny variance is not a zero one, and gets no floor.",
    X=[[1e-8], [3e-8], [5e-8], [7e-8]],
    y=list("aabb"),
    queries=[[3e-8]],
    also="class-normal",
)
naive_bayes.safeguard(
    "zero-variance",
    "A class with no spread takes the floor.",
    X=[[2], [2], [5], [7]],
    y=list("aabb"),
    queries=[[2.0004], [3]],
    within=SEARCHED,
    also="variance-floor",
)
naive_bayes.hard(
    "densities-underflow",
    "Add logarithms, and subtract the largest before exp.",
    **FRUIT,
    queries=[["red", 90]],
)
naive_bayes.hard(
    "tie",
    "A tie goes to the first class in sorted order.",
    X=[["red"], ["red"]],
    y=list("ba"),
    queries=[["red"]],
)
naive_bayes.refuses(
    "too-few-labels", "shape", X=[[2], [3], [5]], y=list("ab"), queries=[[2]]
)
naive_bayes.exact(
    "fractions",
    X=[x[:1] for x in FRUIT["X"]],
    y=FRUIT["y"],
    queries=[["green"]],
    alpha=0.5,
    prior_alpha=2,
    also="naive-product",
)
naive_bayes.accurate(
    "far-query",
    X=[[-1, 2], [1, 5], [-1, 3], [1, 9]],
    y=list("aabb"),
    queries=[[3e9, 4]],
    within=ROUNDING,
)
# Rounding favours one side of a tie, so each is tried in both directions.
for first, labels in ("low", "aabb"), ("high", "bbaa"):
    naive_bayes.safeguard(
        f"rounded-tie-{first}-first",
        "Scores that differ only by rounding are tied.",
        X=[[100.1], [100.3], [100.5], [100.7]],
        y=list(labels),
        queries=[[100.4]],
    )
naive_bayes.hard(
    "no-smoothing",
    "A chance of zero rules out its class.",
    **FRUIT,
    queries=[["gold", 4.1]],
    alpha=0,
)
naive_bayes.safeguard(
    "one-row-class",
    "A class with no more rows than ddof takes the floor.",
    X=[[2], [5], [7]],
    y=list("abb"),
    queries=[[2.0004], [3]],
    ddof=1,
    within=SEARCHED,
    also="variance-floor",
)
naive_bayes.accurate(
    "far-from-a-third",
    X=[[-1, 2], [1, 5], [-1, 3], [1, 9], [-0.5, 4], [0.5, 7]],
    y=list("aabbcc"),
    queries=[[3e9, 4]],
    within=ROUNDING,
)
naive_bayes.hard(
    "gaps-in-training",
    "A null is in no count and no mean, and is no category. A 0 is a value.",
    X=[[None, 5.2], *FRUIT["X"], ["red", None], [None, 0], [None, 7]],
    y=["ripe", *FRUIT["y"], "ripe", "hard", "ripe"],
    queries=[["green", 0], ["gold", 6.1]],
)


@stage.operation(f"word-chance multinomial-score {BAYES}")
def multinomial_naive_bayes(
    X: Rows, y: Labels, queries: Rows, alpha: float = 1, prior_alpha: float = 0
) -> Any:
    """As `naive_bayes`, for rows of counts."""
    model = classification.MultinomialNaiveBayes.fit(
        X, y, alpha=alpha, prior_alpha=prior_alpha
    )
    return verdicts(model, queries)


words = multinomial_naive_bayes
words.case(
    "three-classes",
    **WORDS,
    queries=[[2, 3, 0], [1, 0, 4]],
    alpha=0.4,
    prior_alpha=2.5,
)
words.hard(
    "long-document",
    "The products underflow, so add logarithms.",
    X=[[1, 0], [0, 1]],
    y=list("ab"),
    queries=[[801, 800]],
)
words.hard(
    "no-smoothing",
    "A count of 0 times log 0 is 0.",
    X=[[2, 0], [1, 1]],
    y=list("ab"),
    queries=[[2, 0], [2, 1]],
    alpha=0,
)
words.safeguard(
    "tie",
    "A tie goes to the first class in sorted order.",
    X=[[2, 5], [5, 2]],
    y=list("ba"),
    queries=[[3, 3]],
)
words.refuses(
    "negative-count",
    "domain",
    X=[[2, -1], [1, 3]],
    y=list("ab"),
    queries=[[2, 3]],
)
words.exact(
    "fractions",
    **WORDS,
    queries=[[2, 3, 0]],
    alpha=0.5,
    prior_alpha=0,
    also="multinomial-likelihood",
)
words.refuses(
    "no-class-is-possible",
    "domain",
    X=[[2, 0], [0, 3]],
    y=list("ab"),
    queries=[[2, 3]],
    alpha=0,
)
words.case(
    "more-words-than-classes",
    X=WORDS["X"][:4],
    y=WORDS["y"][:4],
    queries=[[2, 1, 3]],
)


@stage.operation("accuracy confusion-matrix")
def confusion_matrix(y: Labels, predicted: Labels) -> Any:
    """An object with the `classes` found in either list; the `counts`, with
    a row for each true class; and the `accuracy`.
    """
    table = classification.confusion_matrix(y, predicted)
    return {
        **fields(table, "classes counts"),
        "accuracy": classification.accuracy(y, predicted),
    }


confusion_matrix.case(
    "a-class-never-true", y=list("babbaab"), predicted=list("bacaaba")
)


def learner(lam: float | None) -> Any:
    """Return ridge as a learner of two classes, or None for the default."""
    return None if lam is None else partial(regression.ridge, lam=lam)


@stage.operation(
    "one-vs-rest one-vs-rest-decision least-squares-discriminant discriminant"
)
def one_vs_rest(
    X: Rows, y: Labels, queries: Rows, lam: float | None = None
) -> Any:
    r"""Fit $X^+ t$ for each class, with targets of $\pm 1$. If `lam` is
    not null, fit `ridge` with that penalty instead. An object with the
    `scores`, a row for each query, and the `predictions`. In the accurate
    tier, scores of least squares within $10^{-10}$ are tied.
    """
    model = classification.OneVsRest.fit(X, y, learner(lam))
    return {
        "scores": model.scores(queries),
        "predictions": model.predict(queries),
    }


one_vs_rest.case("three-classes", **THREE, queries=QUERIES)
one_vs_rest.case("by-ridge", **THREE, queries=QUERIES[:2], lam=2.7)
one_vs_rest.hard(
    "tiny-units",
    "A short column is not a dependent one: see pinv/uneven-units.",
    X=design(1e-16, 7e-16),
    y=list("ab"),
    queries=design(2e-16, 5e-16),
)
one_vs_rest.safeguard(
    "tie",
    "Scores that differ only by rounding are tied.",
    X=design(0.1, 0.7),
    y=list("ba"),
    queries=design(0.4),
)
one_vs_rest.safeguard(
    "tie-reversed",
    "Scores that differ only by rounding are tied.",
    X=design(0.1, 0.7),
    y=list("ab"),
    queries=design(0.4),
)


@stage.operation("one-vs-one one-vs-one-decision votes")
def one_vs_one(
    X: Rows, y: Labels, queries: Rows, lam: float | None = None
) -> Any:
    """Fit the rows of each pair of classes, as in `one_vs_rest`. An object
    with the `votes` and the summed scores, called `margins`, each with a row
    for each query and a column for each class, and the `predictions`. In the
    accurate tier, a score of least squares within 1e-10 of zero gives no vote.
    """
    model = classification.OneVsOne.fit(X, y, learner(lam))
    return {
        "votes": model.votes(queries),
        "margins": model.margins(queries),
        "predictions": model.predict(queries),
    }


one_vs_one.case("three-classes", **THREE, queries=QUERIES[1:])
one_vs_one.case("by-ridge", **THREE, queries=QUERIES[:2], lam=2.7)
one_vs_one.safeguard(
    "no-signal",
    "Every weight is zero but for rounding, so there is no vote.",
    X=design(0.1, 0.7, 0.3, 0.5),
    y=list("aabb"),
    queries=design(0.2, 0.9),
)
one_vs_one.hard(
    "tied-votes",
    "Equal votes are settled by the summed scores.",
    **THREE,
    queries=QUERIES[:1],
)
one_vs_one.safeguard(
    "draw",
    "A score that is zero but for rounding gives no vote.",
    X=design(0.1, 0.7),
    y=list("ba"),
    queries=design(0.4),
)


@stage.operation("kesler-vector", IDENTICAL)
def kesler(X: Rows, y: Labels) -> Any:
    """The rows of Kesler's construction: samples in order, and for each its
    rivals in the order of the classes.
    """
    return classification.kesler(X, y)


kesler.case("three-classes", X=TALL[:3], y=list("bca"))


@stage.operation("perceptron reflection")
def perceptron(X: Rows, t: Numbers, passes: int) -> Any:
    r"""Start from zero, and visit the rows in order until a pass makes no
    mistake. An object with `theta`, and the `mistakes` in each pass, the
    final 0 included. It is refused if `passes` are not enough. In the accurate
    tier, a product up to $10^{-10}\lVert z\rVert^2$ counts as zero.
    """
    return fields(
        classification.perceptron(X, t, passes=passes), "theta mistakes"
    )


perceptron.case("separable", X=X, t=[1, 1, -1, 1, -1, 1, 1], passes=100)
perceptron.hard(
    "zero-margin",
    "A score of zero is a mistake.",
    X=design(-1, 1),
    t=[-1, 1],
    passes=100,
)
perceptron.safeguard(
    "zero-but-for-rounding",
    "A score that is zero but for rounding is a mistake.",
    X=[[0.1, 0.3], [0.9, -0.3]],
    t=[1, 1],
    passes=100,
)
perceptron.refuses(
    "not-separable", "convergence", X=design(2, 3, 5), t=[1, -1, 1], passes=20
)
perceptron.safeguard(
    "rounded-above-zero",
    "A score that is zero but for rounding is a mistake.",
    X=[[0.1, 0.3, 0], [-0.3, 0.1, 0], [0.8, 0.4, 0], [0, 0, 2]],
    t=[1, 1, 1, 1],
    passes=100,
)
perceptron.safeguard(
    "tiny-units",
    "What counts as a score of zero shrinks with the data.",
    X=[[3e-9, 1e-9], [1e-9, 2e-9]],
    t=[1, -1],
    passes=100,
    within=RELATIVE,
)
perceptron.exact("fractions", X=design(-0.5, 1.5), t=[-1, 1], passes=100)
LIMIT = "The pass that makes no mistake counts towards the limit."
perceptron.hard("last-pass", LIMIT, X=design(-1, 1), t=[-1, 1], passes=2)
perceptron.refuses(
    "one-pass-short",
    "convergence",
    X=design(-1, 1),
    t=[-1, 1],
    passes=1,
    trap=LIMIT,
)


@stage.operation("mistake-bound")
def mistake_bound(Z: Rows, a: Numbers) -> Any:
    r"""The bound $(R/\gamma)^2$, from weights $a$ that separate the rows."""
    return classification.mistake_bound(Z, a)


mistake_bound.case("two-rows", Z=WIDE, a=[2.3, 0.7, 0.4])
mistake_bound.refuses("not-separating", "domain", Z=WIDE, a=THETA)


@stage.operation("error-correction")
def error_correction(X: Rows, y: Labels, passes: int) -> Any:
    """As `perceptron`, for many classes, on $X$ as it is given. `theta` is
    the weights of each class, end to end.
    """
    return fields(
        classification.error_correction(X, y, passes=passes), "theta mistakes"
    )


error_correction.case("three-classes", **THREE, passes=100)
error_correction.exact("fractions", X=TALL, y=list("bcac"), passes=100)


@stage.operation("linear-machine box-units error-correction")
def linear_machine(X: Rows, y: Labels, queries: Rows, passes: int) -> Any:
    """Run error correction on features that span −1 to 1. The column of ones
    may stand anywhere, and stays as it is. An object with `converged`; the
    `weights` in the units of $X$, a row for each class; and the
    `predictions`. If `passes` are not enough, `converged` is false and the
    machine is the one in the pocket.
    """
    try:
        model, converged = (
            classification.LinearMachine.fit(X, y, passes=passes),
            True,
        )
    except ConvergenceError as error:
        model, converged = error.run, False
    return {
        "converged": converged,
        "weights": model.weights,
        "predictions": model.predict(queries),
    }


linear_machine.case("three-classes", **THREE, queries=QUERIES, passes=100)
linear_machine.case(
    "no-intercept", X=TALL, y=list("bcac"), queries=[[0.7, -1.9]], passes=100
)
linear_machine.hard(
    "not-separable",
    "Keep the first pass that ends with the fewest errors.",
    X=X,
    y=list("abcabca"),
    queries=QUERIES,
    passes=9,
    also="pocket",
)
linear_machine.hard(
    "constant-column",
    "A column with no range becomes 0, and gets no weight.",
    X=[[1, 5, 0.7], [1, 5, 1.9], [1, 5, -0.8]],
    y=list("bba"),
    queries=[[1, 6, -0.5]],
    passes=100,
)
