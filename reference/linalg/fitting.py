"""Factor a matrix once, then fit any number of right-hand sides."""

from collections.abc import Callable

from reference.errors import SingularMatrixError
from reference.linalg.balancing import trusted_factors
from reference.linalg.basis import Basis, float_basis, row_reduce
from reference.linalg.dependence import rank_factors, recipes
from reference.linalg.matrix import Matrix
from reference.linalg.promotion import is_exact
from reference.linalg.pseudoinverse import pinv, right_inverse
from reference.linalg.refinement import refined_solution
from reference.linalg.vector import Vector

Solver = Callable[[Vector], Vector]


def unique_solver(A: Matrix) -> Solver | None:
    """Return the map from b to the one x that minimises ‖Ax − b‖.

    Returns None if the columns are dependent. A and b are promoted together.
    """
    m, n = A.shape
    if m < n:
        return None
    if is_exact(A):
        try:
            factors = trusted_factors(A.T @ A)
        except SingularMatrixError:
            return None
        return lambda b: factors.solve(A.T @ b)
    basis = float_basis(A)
    return _refined_solver(basis) if len(basis.chosen) == n else None


def shortest_solver(A: Matrix) -> Solver:
    """Return the map from b to A⁺b, for a promoted A of any rank."""
    if solver := unique_solver(A):
        return solver
    if not any(A.entries()):
        return pinv(A).__matmul__
    _, C, F = rank_factors(A)
    F_plus, solve_C = right_inverse(F), shortest_solver(C)
    return lambda b: F_plus @ solve_C(b)


def first_dependence(A: Matrix) -> list[int]:
    """Return columns of which the last is a combination of the others.

    A is promoted, and its columns are dependent.
    """
    if is_exact(A):
        chosen, rows = row_reduce(A)
        found = [
            {i for i, row in zip(chosen, rows) if row[j]}
            for j in range(A.shape[1])
        ]
    else:
        basis = float_basis(A)
        chosen, found = basis.chosen, list(map(set, recipes(A, basis)))
    groups = [{j, *used} for j, used in enumerate(found) if j not in chosen]
    return sorted(min(groups, key=max))


def _refined_solver(basis: Basis) -> Solver:
    def solver(b: Vector) -> Vector:
        weights = refined_solution(basis, b)
        return Vector.computed(weights[j] for j in sorted(weights))

    return solver
