"""Logarithms and roots of fractions, which may lie far beyond the floats."""

import math

from reference.linalg import Number, floats
from reference.regression.whole import exactly


def log_of(x: Number) -> float:
    """Return log x, with all its digits even when x is close to 1.

    >>> round(log_of(exactly(10) ** -400), 6)
    -921.034037
    """
    if 0.5 < x < 2:
        return math.log1p(x - 1)
    top, bottom = x.as_integer_ratio()
    power = top.bit_length() - bottom.bit_length()
    return math.log(exactly(x) / exactly(2) ** power) + power * math.log(2)


def root_of(v: Number) -> float:
    """Return √v, for a positive fraction.

    >>> root_of(exactly(4) ** 1000) == 2**1000
    True
    """
    unit = exactly(2) ** int(log_of(v) / math.log(4))
    return floats(unit * exactly(math.sqrt(v / unit**2)))[0]
