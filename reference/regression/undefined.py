"""Which parts of a summary have no value, and why."""

from collections.abc import Iterator

from reference.linalg import Number
from reference.regression.influence import Influence

# Each reason, with the fields that it leaves undefined.
Reasons = tuple[tuple[str, tuple[str, ...]], ...]

SPREADS = "sigma", "standard_errors", "intervals"
SHARES = "r_squared", "adjusted_r_squared"
T_TEST = "t_values", "p_values"
F_TEST = "f_statistic", "f_p_value"
BY_ROW = "standardised_residuals", "studentised_residuals", "cooks_distance"
MOST_LISTED = 5


def reasons(
    ESS: Number, RSS: Number, k: int, nu: int, rows: Influence
) -> Reasons:
    """Explain the gaps in a fit of k features with ν degrees of freedom."""
    found, seen = [], set[str]()
    for why, names in _of_the_fit(ESS, RSS, k, nu):
        if fresh := tuple(name for name in names if name not in seen):
            found.append((why, fresh))
            seen.update(fresh)
    return (*found, *(_of_the_rows(rows, nu) if nu and RSS else ()))


def _of_the_fit(
    ESS: Number, RSS: Number, k: int, nu: int
) -> Iterator[tuple[str, tuple[str, ...]]]:
    tests = *T_TEST, *F_TEST, *BY_ROW
    if ESS + RSS == 0:
        yield "y is constant, so there is nothing to explain", SHARES
    if nu == 0:
        why = "there are as many weights as rows, so no degrees of freedom"
        yield why, (*SPREADS, "adjusted_r_squared", *tests)
    if RSS == 0:
        yield "the fit is perfect, so there is no noise to compare with", tests
    if k == 0:
        yield "there is only an intercept, so no feature to test", F_TEST


def _of_the_rows(
    rows: Influence, nu: int
) -> Iterator[tuple[str, tuple[str, ...]]]:
    pinned = [i for i, e in enumerate(rows.standardised) if e is None]
    alone = [
        i
        for i, (e, t) in enumerate(zip(rows.standardised, rows.studentised))
        if t is None and e is not None
    ]
    why = [f"the leverage is 1 at {_listed(pinned)}"] if pinned else []
    if pinned:
        yield why[0], tuple(n for n in BY_ROW if not alone or n != BY_ROW[1])
    if alone:
        why.append(
            "leaving a row out leaves no degrees of freedom"
            if nu == 1
            else f"leaving out {_listed(alone)} makes the fit perfect"
        )
        yield ", and ".join(why), (BY_ROW[1],)


def _listed(rows: list[int]) -> str:
    listed = ", ".join(map(str, rows[:MOST_LISTED]))
    more = len(rows) - MOST_LISTED
    tail = f" and {more} more" if more > 0 else ""
    return f"row{'s' * (len(rows) > 1)} {listed}{tail} (counting from 0)"
