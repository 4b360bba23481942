"""The errors. Each names a cause and a remedy, and has a stable code."""

from typing import Any, ClassVar


class MathError(ValueError):
    """There is no right answer to give. The base of all our errors."""

    code: ClassVar[str] = "math"


class ShapeError(MathError):
    """The input is empty or ragged, or its sizes do not fit together."""

    code = "shape"


class DomainError(MathError):
    """A value lies outside the set on which the formula is defined."""

    code = "domain"


class SingularMatrixError(MathError):
    """Columns are dependent, so the answer is not unique."""

    code = "singular"


class IllConditionedError(MathError):
    """The answer exists, but rounding would destroy it."""

    code = "ill-conditioned"


class IterationError(MathError):
    """An iteration failed. `run` is the run so far, to plot or resume."""

    def __init__(self, message: str, run: Any = None) -> None:
        super().__init__(message)
        self.run = run


class DivergenceError(IterationError):
    """The iterates are moving away from the answer."""

    code = "divergence"


class ConvergenceError(IterationError):
    """The iterates did not reach the answer within the limit."""

    code = "convergence"
