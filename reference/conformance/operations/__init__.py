"""The one table of operations: a module for each stage, in order.

The vectors, our adapter and the book's list of operations all come from it.
"""

from reference.conformance.operations import (
    approximate,
    bayes,
    classification,
    descent,
    diagnostics,
    echo,
    factorisations,
    least_squares,
    matrices,
    numerics,
    penalties,
    probability,
    selection,
)

STAGES = [
    echo.stage,
    matrices.stage,
    factorisations.stage,
    numerics.stage,
    probability.stage,
    least_squares.stage,
    descent.stage,
    penalties.stage,
    selection.stage,
    diagnostics.stage,
    bayes.stage,
    approximate.stage,
    classification.stage,
]
OPERATIONS = {op.name: op for stage in STAGES for op in stage.operations}
FUNCTIONS = {name: op.compute for name, op in OPERATIONS.items()}
