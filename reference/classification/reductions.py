"""Two ways to tell many classes apart with a learner that knows only two."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from reference.classification.discriminant import (
    Discriminant,
    Learner,
    Scorer,
    evaluate,
    sign,
    teacher,
)
from reference.classification.labels import (
    Label,
    Labels,
    first_best,
    labelled_set,
)
from reference.linalg import Matrix, MatrixLike, Number, Vector


@dataclass(frozen=True, repr=False)
class Reduction:
    """Many classes, told apart by discriminants on rows of n entries."""

    classes: Labels
    scorers: tuple[Scorer, ...]
    n: int

    @property
    def discriminants(self) -> tuple[Discriminant, ...]:
        """The weights θ of each score, or the function that a learner gave."""
        return tuple(scorer.g for scorer in self.scorers)

    def __repr__(self) -> str:
        return (
            f"{type(self).__name__}(classes={self.classes}, "
            f"discriminants={self.discriminants})"
        )


@dataclass(frozen=True, repr=False)
class OneVsRest(Reduction):
    """One discriminant for each class, against all the others together.

    >>> X = [[1, 0, 0], [1, 4, 0], [1, 0, 4]]
    >>> OneVsRest.fit(X, ["a", "b", "c"]).predict([[1, 1, 1], [1, 3, 1]])
    ['a', 'b']
    """

    @classmethod
    def fit(
        cls, X: MatrixLike, y: Iterable[Label], learner: Learner | None = None
    ) -> OneVsRest:
        """Fit a design matrix, by least squares unless given a learner.

        `learner(X, t)` gets targets of ±1. It returns θ, a record with
        `.theta`, or a function that scores one row.
        """
        X, classes, y = labelled_set(X, y)
        # eq: one-vs-rest
        teach = teacher(X, learner)
        g = [teach(y_i == k for y_i in y) for k in range(len(classes))]

        return cls(classes, tuple(g), X.shape[1])

    def scores(self, X: MatrixLike) -> Matrix:
        """Return gₖ(x), with a row for each x and a column for each class."""
        return Matrix(evaluate(self.scorers, X, self.n)[0])

    def predict(self, X: MatrixLike) -> list[Label]:
        """Return, for each row, the class with the highest score."""
        scores, slacks = evaluate(self.scorers, X, self.n)
        # eq: one-vs-rest-decision
        return [self.classes[k] for k in map(first_best, scores, slacks)]

    def undisputed(self, X: MatrixLike) -> list[Label | None]:
        """Return the only class with a positive score, or else None."""
        answers = []
        for g, slacks in zip(*evaluate(self.scorers, X, self.n)):
            signs = map(sign, g, slacks)
            claims = [k for k, s in zip(self.classes, signs) if s > 0]
            answers.append(claims[0] if len(claims) == 1 else None)
        return answers


class Tally(NamedTuple):
    """Each class's votes and summed margin, and the rounding in that sum."""

    votes: list[int]
    margins: list[Number]
    slacks: list[Number]

    def winner(self) -> int:
        """Rank the classes by votes, then by margin, then by their order."""
        # eq: one-vs-one-decision
        most = max(self.votes)
        leaders = [k for k, v in enumerate(self.votes) if v == most]
        margins = [self.margins[k] for k in leaders]
        return leaders[first_best(margins, [self.slacks[k] for k in leaders])]


@dataclass(frozen=True, repr=False)
class OneVsOne(Reduction):
    """One discriminant for each pair of classes, and a vote among them.

    >>> X = [[1, 0], [1, 5], [1, 10]]
    >>> model = OneVsOne.fit(X, ["a", "b", "c"])
    >>> model.votes([[1, 4]]), model.predict([[1, 4]])
    (Matrix([[1, 2, 0]]), ['b'])
    """

    @classmethod
    def fit(
        cls, X: MatrixLike, y: Iterable[Label], learner: Learner | None = None
    ) -> OneVsOne:
        """Fit each pair to its own rows. `learner` is as for `OneVsRest`."""
        X, classes, y = labelled_set(X, y)
        g = []
        # eq: one-vs-one
        for k, l in combinations(range(len(classes)), 2):
            kept = [i for i, y_i in enumerate(y) if y_i in (k, l)]
            teach = teacher(Matrix([X.rows[i] for i in kept]), learner)
            g.append(teach(y[i] == k for i in kept))

        return cls(classes, tuple(g), X.shape[1])

    @property
    def pairs(self) -> list[tuple[Label, Label]]:
        """The two classes of each discriminant, the positive one first."""
        return list(combinations(self.classes, 2))

    def votes(self, X: MatrixLike) -> Matrix:
        """Return the number of contests that each class wins, row by row."""
        return Matrix([tally.votes for tally in self._tallies(X)])

    def margins(self, X: MatrixLike) -> Matrix:
        """Return each class's summed margin, row by row."""
        return Matrix([tally.margins for tally in self._tallies(X)])

    def predict(self, X: MatrixLike) -> list[Label]:
        """Return, for each row, the class that wins the vote."""
        return [self.classes[tally.winner()] for tally in self._tallies(X)]

    def undisputed(self, X: MatrixLike) -> list[Label | None]:
        """Return the class that beats every other, or else None."""
        rivals = len(self.classes) - 1
        return [
            self.classes[votes.index(rivals)] if rivals in votes else None
            for votes, _, _ in self._tallies(X)
        ]

    def _tallies(self, X: MatrixLike) -> Iterator[Tally]:
        for g, slacks in zip(*evaluate(self.scorers, X, self.n)):
            yield _count(len(self.classes), g, slacks)


def _count(c: int, g: Sequence[Number], slacks: Sequence[Number]) -> Tally:
    """Hold the contests for one row. A draw gives neither class a vote."""
    votes, margins, summed_slacks = tally = Tally([0] * c, [0] * c, [0] * c)
    for (k, l), g_kl, slack in zip(combinations(range(c), 2), g, slacks):
        # eq: votes
        if side := sign(g_kl, slack):
            votes[k if side > 0 else l] += 1
        margins[k] += g_kl
        margins[l] -= g_kl

        summed_slacks[k] += slack
        summed_slacks[l] += slack
    Vector.computed(margins)  # refuses a sum that has overflowed
    return tally
