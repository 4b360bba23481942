"""Estimation: maximum likelihood, and posteriors exact and approximate."""

from reference.bayes._approximate import *  # noqa: F403
from reference.bayes._exact import *  # noqa: F403

__all__: list[str] = []
from reference.bayes import _approximate, _exact

__all__ += _approximate.__all__
__all__ += _exact.__all__
