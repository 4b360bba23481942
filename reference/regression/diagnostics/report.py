"""A summary in words: the usual table, and why a part may be undefined."""

from __future__ import annotations

import textwrap
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from reference.linalg import Number, floats
from reference.text import grid

if TYPE_CHECKING:
    from reference.regression.diagnostics.summary import Summary

HEADER = "", "Estimate", "Std. error", "t value", "Pr(>|t|)", "2.5%", "97.5%"
MAY_BE_UNDEFINED = (
    "sigma standard_errors intervals r_squared adjusted_r_squared t_values "
    "p_values f_statistic f_p_value standardised_residuals "
    "studentised_residuals cooks_distance"
)


def as_text(fit: Summary) -> str:
    """Return the table of weights, the overall measures, and any notes."""
    title = f"Least squares on {counted(len(fit.residuals), 'row')}"
    notes = gaps(fit.undefined)
    return laid_out(title, weight_cells(fit), measures(fit), notes)


def laid_out(
    title: str,
    cells: Iterable[Iterable[str]],
    lines: Iterable[str],
    notes: Iterable[str],
) -> str:
    """Return the parts of a report, with a blank line between them."""
    wrapped = (textwrap.fill(n, 79, subsequent_indent="  ") for n in notes)
    parts = [title], [grid(cells)], lines, wrapped
    return "\n\n".join(filter(None, map("\n".join, parts)))


def weight_cells(fit: Summary) -> list[tuple[str, ...]]:
    """Return the table of weights, under a row of headings."""
    blank = [None] * len(fit.theta)
    lows, highs = zip(*(fit.confidence_intervals() or zip(blank, blank)))
    rows = zip(
        (" ".join(name.split()) for name in fit.names),
        map(six_digits, fit.theta),
        map(six_digits, fit.standard_errors or blank),
        map(t_value, fit.t_values or blank),
        map(p_value, fit.p_values or blank),
        map(six_digits, lows),
        map(six_digits, highs),
    )
    return [HEADER, *rows]


def measures(fit: Summary) -> list[str]:
    """Return the lines on σ, R² and F."""
    nu, k = fit.degrees_of_freedom, len(fit.theta) - fit.centred
    s, F = six_digits(fit.sigma), six_digits(fit.f_statistic)
    R2, R2_bar = six_digits(fit.r_squared), six_digits(fit.adjusted_r_squared)
    p, kind = p_value(fit.f_p_value), "" if fit.centred else " (uncentred)"
    return [
        f"Residual standard error: {s} on {counted(nu, 'degree')} of freedom",
        f"R-squared{kind}: {R2}, adjusted: {R2_bar}",
        f"F-statistic: {F} on {k} and {nu} degrees of freedom, p-value: {p}",
    ]


def undefined(fit: Summary) -> dict[str, str]:
    """Map the name of each part that is or holds None to the reason."""
    found = {}
    for name in MAY_BE_UNDEFINED.split():
        part = fit.sigma if name == "intervals" else getattr(fit, name)
        if part is None or (isinstance(part, tuple) and None in part):
            found[name] = reason(fit, name)
    return found


def reason(fit: Summary, name: str) -> str:
    """Say why the part of this name is undefined."""
    if name.endswith("r_squared") and fit.r_squared is None:
        return "y is constant, so there is nothing to explain"
    if fit.degrees_of_freedom == 0:
        return "there are as many weights as rows, so no degrees of freedom"
    if fit.t_values is None:
        return "the fit is perfect, so there is no noise to compare with"
    if name.startswith("f_"):
        return "there is only an intercept, so no feature to test"
    if name == "studentised_residuals" and fit.degrees_of_freedom == 1:
        return "leaving a row out leaves no degrees of freedom"
    e, part = fit.standardised_residuals, getattr(fit, name)
    pinned = [i for i, e_i in enumerate(e) if e_i is None]
    alone = [i for i, v in enumerate(part) if v is None and e[i] is not None]
    causes = [f"the leverage is 1 at {listed(pinned)}"] if pinned else []
    if alone:
        causes.append(
            f"leaving out {listed(alone)} makes the fit perfect, to within "
            "the rounding of y"
        )
    return "; ".join(causes)


def listed(rows: list[int]) -> str:
    """Name up to five rows, and count the rest."""
    first = ", ".join(map(str, rows[:5]))
    rest = f" and {len(rows) - 5} more" if len(rows) > 5 else ""
    return f"row{'s' * (len(rows) > 1)} {first}{rest} (counting from 0)"


def gaps(undefined: Mapping[str, str]) -> list[str]:
    """Return a sentence for each reason, naming all that it leaves out."""
    names = defaultdict(list)
    for name, why in undefined.items():
        names[why].append(name)
    return [f"Undefined because {w}: {', '.join(names[w])}." for w in names]


def six_digits(x: Number | None) -> str:
    """Return a number as a decimal, or the word for one that is undefined."""
    return "undefined" if x is None else f"{floats(x)[0] + 0.0:.6g}"


def t_value(t: Number | None) -> str:
    """Return t to three decimal places, unless it is huge."""
    return six_digits(t) if t is None or abs(t) >= 1e4 else f"{float(t):.3f}"


def p_value(p: float | None) -> str:
    """Return p to three digits, or a bound if it is near underflow."""
    if p is None:
        return six_digits(p)
    return f"{p:.3g}" if p >= 1e-300 else "<1e-300"


def counted(count: int, noun: str) -> str:
    """Put a number before a noun, in the plural if need be."""
    return f"{count} {noun}{'s' * (count != 1)}"
