"""What the laws of the float factorisations have in common."""

from hypothesis import strategies as st

from reference.linalg import Matrix
from tests.strategies import any_rank_matrices


@st.composite
def unit_matrices(draw):
    """Float matrices of any shape and rank, with columns in wild units."""
    A = draw(any_rank_matrices())
    powers = [draw(st.integers(-100, 100)) for _ in A.T]
    return A @ Matrix.diagonal(2.0**power for power in powers)


def skew(Q):
    """Say how far the columns are from orthonormal."""
    return max(map(abs, (Q.T @ Q - Matrix.identity(Q.shape[1])).entries()))
