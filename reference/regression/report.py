"""A summary as text, laid out as R and statsmodels lay it out."""

from __future__ import annotations

import textwrap
from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from reference.linalg import Number, floats
from reference.text import grid

if TYPE_CHECKING:
    from reference.regression.summary import Summary

HEADER = "", "Estimate", "Std. error", "t value", "Pr(>|t|)", "2.5%", "97.5%"
UNDEFINED = "undefined"
SMALLEST_P = 1e-300


def as_text(fit: Summary) -> str:
    """Return the table of weights, the overall measures, and any notes."""
    title = f"Least squares on {_counted(len(fit.residuals), 'row')}"
    parts = [[title], [grid(_cells(fit))], _measures(fit), _notes(fit)]
    return "\n\n".join(filter(None, map("\n".join, parts)))


def _cells(fit: Summary) -> list[tuple[str, ...]]:
    blank = [None] * len(fit.theta)
    lows, highs = zip(*(fit.confidence_intervals() or zip(blank, blank)))
    rows = zip(
        (" ".join(name.split()) for name in fit.names),
        map(_number, fit.theta),
        map(_number, fit.standard_errors or blank),
        map(_t_value, fit.t_values or blank),
        map(_p_value, fit.p_values or blank),
        map(_number, lows),
        map(_number, highs),
    )
    return [HEADER, *rows]


def _measures(fit: Summary) -> Iterator[str]:
    nu, k = fit.degrees_of_freedom, len(fit.theta) - fit.centred
    yield (
        f"Residual standard error: {_number(fit.sigma)} "
        f"on {_counted(nu, 'degree')} of freedom"
    )
    yield (
        f"R-squared{'' if fit.centred else ' (uncentred)'}: "
        f"{_number(fit.r_squared)}, "
        f"adjusted: {_number(fit.adjusted_r_squared)}"
    )
    yield (
        f"F-statistic: {_number(fit.f_statistic)} on {k} and {nu} degrees "
        f"of freedom, p-value: {_p_value(fit.f_p_value)}"
    )


def _notes(fit: Summary) -> Iterator[str]:
    fields = defaultdict(list)
    for name, why in fit.undefined.items():
        fields[why].append(name)
    for why, names in fields.items():
        note = f"Undefined because {why}: {', '.join(names)}."
        yield textwrap.fill(note, 79, subsequent_indent="  ")


def _number(x: Number | None) -> str:
    return UNDEFINED if x is None else f"{floats(x)[0] + 0.0:.6g}"


def _t_value(t: float | None) -> str:
    return _number(t) if t is None or abs(t) >= 1e4 else f"{t:.3f}"


def _p_value(p: float | None) -> str:
    if p is None:
        return UNDEFINED
    return f"{p:.3g}" if p >= SMALLEST_P else f"<{SMALLEST_P}"


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
