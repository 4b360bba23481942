"""Stage 0: nothing but the protocol."""

from __future__ import annotations

from math import inf
from typing import Any

from reference.conformance.table import Stage
from reference.conformance.tolerances import IDENTICAL

stage = Stage(0, "echo")


@stage.operation(within=IDENTICAL)
def echo(value: Any) -> Any:
    """`value`, unchanged."""
    return value


echo.case("number", value=2.5)
echo.case("nested", value={"rows": [[2, -3], []], "flag": True, "gap": None})
echo.hard(
    "every-digit",
    "Write 17 digits, or the shortest text that reads back.",
    value=[0.30000000000000004, 2**53 - 1],
)
echo.hard(
    "extremes",
    "Read and write exponents, to both ends of the doubles.",
    value=[5e-324, -1.7976931348623157e308, 1e21, 1e-7],
)
echo.hard(
    "infinities", "An infinity is written as a string.", value=[inf, -inf]
)
echo.hard(
    "sixty-four-bits",
    "A string of digits stays a string.",
    value=str(2**64 - 1),
)
echo.hard(
    "text",
    "Strings are Unicode, and may hold escapes.",
    value='θ, 回归, "quoted"\n',
)
