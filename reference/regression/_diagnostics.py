"""Public names, gathered for the package."""

from reference.regression.counting import Histogram, Pareto, histogram, pareto
from reference.regression.inference import Interval, correlation
from reference.regression.normality import (
    NormalityTest,
    Pairs,
    anderson_darling,
    plotting_positions,
    pp_points,
    qq_points,
    standard_scores,
)
from reference.regression.summary import Summary, summarize

__all__ = [
    "Histogram",
    "Interval",
    "NormalityTest",
    "Pairs",
    "Pareto",
    "Summary",
    "anderson_darling",
    "correlation",
    "histogram",
    "pareto",
    "plotting_positions",
    "pp_points",
    "qq_points",
    "standard_scores",
    "summarize",
]
