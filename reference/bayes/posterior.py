"""Bayes' rule for one parameter under any prior, by quadrature."""

import math
from collections.abc import Iterable
from functools import cached_property, partial
from typing import Any

from reference.bayes.mle import bernoulli_log_likelihood
from reference.bayes.model import Prior, argmax, read_model
from reference.errors import (
    DivergenceError,
    DomainError,
    IllConditionedError,
    MathError,
)
from reference.linalg import Number
from reference.numerics import SplitMix64, Tails, find_root, log_integrate
from reference.numerics.cumulative import Cumulative
from reference.numerics.functions import Function, as_points, least_step
from reference.numerics.logspace import as_real
from reference.numerics.quadrature import LogIntegral
from reference.probability import Continuous

FAR = 1e-4  # a smaller tail gets an integral of its own, to keep its digits


def quadrature_posterior(
    log_likelihood: Function,
    prior: Prior,
    low: float = -math.inf,
    high: float = math.inf,
    *,
    hints: Iterable[float] = (),
) -> "Posterior":
    """Return the whole posterior. The arguments are as for `map_estimate`.

    The prior is cut off at `low` and `high`, and scaled to an area of 1.

    >>> posterior = quadrature_posterior(math.log, lambda t: 0, 0, 1)
    >>> round(posterior.mean, 9), round(math.exp(posterior.log_evidence), 9)
    (0.666666667, 0.5)
    """
    return Posterior(
        log_likelihood, prior, low, high, as_points(hints, "hints")
    )


def bernoulli_posterior(
    successes: Number,
    failures: Number,
    prior: Prior,
    *,
    hints: Iterable[float] = (),
) -> "Posterior":
    """Return the posterior of the chance of success, by quadrature.

    Its evidence is that of the trials in a given order.

    >>> round(bernoulli_posterior(7, 3, lambda t: 0).mean * 12, 9)
    8.0
    """
    log_likelihood = bernoulli_log_likelihood(successes, failures)
    hints = [0, *as_points(hints, "hints")]  # so that no trials need none
    return Posterior(log_likelihood, prior, 0, 1, hints)


class Posterior(Continuous):
    """A distribution like any other, with the evidence for its model."""

    def __init__(
        self,
        log_likelihood: Function,
        prior: Prior,
        low: float,
        high: float,
        hints: Iterable[float],
    ) -> None:
        model = self._model = log_likelihood, prior, low, high, hints
        self._log_likelihood, self._log_prior, self._edges = read_model(*model)
        log_joint, edges = self.log_joint, self._edges
        # eq: evidence
        integral = LogIntegral(log_joint, edges)
        log_A = integral.value

        if integral.noise > 1e-4:
            raise IllConditionedError(
                f"the log density peaks at {integral.top:.3g}, where rounding "
                "blurs its shape; drop a constant from it, or widen a prior "
                "that the data or the range contradict"
            )
        self._integral, self._log_A = integral, log_A
        self._cumulative = Cumulative(integral.panels)

    def log_joint(self, theta: float) -> float:
        """Return log p(D, θ)."""
        log_p_D_given, log_p = self._log_likelihood, self._log_prior
        # eq: bayes-rule
        return log_p_D_given(theta) + log_p(theta)

    def log_pdf(self, x: float) -> float:
        """Return the logarithm of the posterior density."""
        # Both terms are measured from the top, as large ones would round.
        log_joint = self._integral.log_f(as_real(x, "x")) - self._integral.top
        log_p_D = math.log(self._cumulative.total)
        # eq: bayes-rule
        return log_joint - log_p_D

    @property
    def log_area(self) -> float:
        """log p(D), with the prior just as it was given."""
        return self._log_A

    @cached_property
    def log_evidence(self) -> float:
        """log p(D), with the prior scaled to an area of 1 on the range."""
        log_A, log_p, edges = self.log_area, self._log_prior, self._edges
        try:
            # eq: evidence
            return log_A - LogIntegral(log_p, edges).value
        except DivergenceError:
            raise DivergenceError(
                "the prior's area is infinite, so there is no evidence; "
                "give a prior of finite area, or a narrower range"
            ) from None

    def log_predictive(self, log_likelihood: Function) -> float:
        """Return the log probability of new data, given their likelihood."""
        log_p_new_given, log_posterior, edges = read_model(
            log_likelihood, self, *self.support, hints=self._integral.edges
        )

        # eq: posterior-predictive
        def u(theta: float) -> float:
            return log_p_new_given(theta) + log_posterior(theta)

        # eq: posterior-predictive
        return LogIntegral(u, edges).value

    @cached_property
    def mean(self) -> float:
        """The estimate with the least expected squared error."""
        t, _ = self.bulk  # measured from the peak, θ keeps its digits
        E = partial(self.expect, resolution=1)
        # eq: posterior-moments
        return t + E(lambda theta: theta - t)

    @cached_property
    def variance(self) -> float:
        """The expected squared error of the mean."""
        if not 1e-120 < self.bulk[1] < 1e120:
            raise DomainError("floats cannot hold the variance; change units")
        theta_bar, E = self.mean, partial(self.expect, resolution=1)
        # eq: posterior-moments
        return E(lambda theta: (theta - theta_bar) ** 2)

    @property
    def sd(self) -> float:
        """The standard deviation."""
        return math.sqrt(self.variance)

    @cached_property
    def mode(self) -> float:
        """The MAP. It is refused if it is not unique."""
        return argmax(self.log_joint, self._edges)

    @property
    def entropy(self) -> float:
        """The mean of −log_pdf."""
        return -self.expect(self.log_pdf, resolution=1)

    @property
    def support(self) -> tuple[float, float]:
        """The range of the parameter."""
        return self._edges[0], self._edges[-1]

    @property
    def bulk(self) -> tuple[float, float]:
        """The highest peak, and the width of a box as high, of area 1."""
        return self._integral.peak.x, self._cumulative.total

    @property
    def _layout(self) -> tuple[list[float], float, float]:
        found = self._integral  # whose nodes need no new calls of the model
        return found.edges, found.scale, found.tolerance

    def _tails(self, x: float) -> Tails:
        (low, high), share = self.support, self._cumulative.share(x)
        if share < FAR:
            return Tails.from_lower(self._log_tail(x, low, share))
        if 1 - share < FAR:
            log_upper = self._log_tail(x, high, 1 - share)
            return Tails.from_lower(log_upper).mirrored()
        return Tails.from_lower(math.log(share))

    def _log_tail(self, x: float, end: float, share: float) -> float:
        """Return the log of the area from x to an end, however small."""
        (a, b), step = sorted((x, end)), least_step(x)
        try:
            return log_integrate(self.log_pdf, a, b, breaks=self._layout[0])
        except MathError:  # expected only if the tail spans few floats
            beyond = x + math.copysign(2**14 * step, end - x)
            if self.log_pdf(beyond) > self.log_pdf(x) - 1:
                raise
        if share > 1e-10:  # the panels' tolerance, so it has some digits
            return math.log(share)
        return self.log_pdf(x) + math.log(min(b - a, 64 * step))

    def _quantile(self, lower: float, upper: float) -> float:
        x = self._cumulative.point(min(max(lower, FAR), 1 - FAR))
        if (p := min(lower, upper)) >= FAR:
            return x
        log_tail = self.log_cdf if lower < upper else self.log_sf
        near, d = self.quantile(0.5), self._integral.scale
        while log_tail(x) > math.log(p):  # stride outwards, to bracket it
            near, x, d = x, x + math.copysign(d, lower - upper), 4 * d
        a, b = sorted((near, x))
        return find_root(lambda x: log_tail(x) - math.log(p), a, b)

    def _draw(self, rng: SplitMix64) -> float:
        return self._cumulative.point(rng.uniform())

    def __reduce__(self) -> tuple[Any, ...]:
        return Posterior, self._model

    def __repr__(self) -> str:
        return "<Posterior on [{:g}, {:g}]>".format(*self.support)

    __str__ = __repr__
