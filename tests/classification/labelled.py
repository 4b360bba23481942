"""Small labelled data sets, shared by the laws of the classifiers."""

from fractions import Fraction

from hypothesis import strategies as st

from reference.errors import ConvergenceError


@st.composite
def labelled_sets(draw, c=3):
    """A design matrix of small whole fractions, rich in ties, and labels.

    Every one of the c classes has a row. The matrix may have any rank.
    """
    rng = draw(st.randoms(use_true_random=True))
    m, n = c + rng.randint(0, 4), rng.randint(1, 2)
    y = [*range(c), *rng.choices(range(c), k=m - c)]
    rng.shuffle(y)
    rows = [[1, *rng.choices(range(-3, 4), k=n)] for _ in y]
    return [list(map(Fraction, row)) for row in rows], y


def in_floats(X):
    return [list(map(float, row)) for row in X]


def run_of(iteration, *data, passes=8):
    """Return the result, or the run so far if the limit is reached."""
    try:
        return iteration(*data, passes=passes)
    except ConvergenceError as limit:
        return limit.run
