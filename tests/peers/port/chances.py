"""Stage 4: distributions."""

import math
from fractions import Fraction

import mpmath
import numpy as np
import scipy.linalg
from scipy import special, stats

from tests.peers.port.registry import (
    FRACTIONS,
    LIBRARY,
    MPMATH,
    PLAIN,
    Stream,
    by,
    require,
)


def categorical(p):
    require(math.isclose(sum(p), 1))
    return stats.rv_discrete(values=(range(len(p)), p))()


def normal(mean, sd):
    require(sd > 0)
    return stats.norm(mean, sd)


FAMILIES = {
    "uniform": lambda low, high: stats.uniform(low, high - low),
    "normal": normal,
    "laplace": lambda location, scale: stats.laplace(location, scale),
    "gamma": lambda shape, rate: stats.gamma(shape, scale=1 / rate),
    "beta": stats.beta,
    "student_t": lambda df, location, scale: stats.t(df, location, scale),
    "fisher_f": lambda df1, df2: stats.f(df1, df2),
    "binomial": stats.binom,
    "categorical": categorical,
    "beta_binomial": stats.betabinom,
    "dirichlet": stats.dirichlet,
    "dirichlet_multinomial": stats.dirichlet_multinomial,
    "multivariate_normal": lambda mean, covariance: stats.multivariate_normal(
        mean, covariance
    ),
}
COUNTS = "binomial", "categorical", "beta_binomial", "dirichlet_multinomial"


def frozen(law):
    return FAMILIES[law["family"]](
        **{k: v for k, v in law.items() if k != "family"}
    )


def log_density(law):
    p = frozen(law)
    return p.logpmf if law["family"] in COUNTS else p.logpdf


def parts(normal):
    return np.array(normal["mean"]), np.array(normal["covariance"])


@by(LIBRARY)
def log_pdf(distribution, points):
    return list(map(log_density(distribution), points))


@by(MPMATH, name="log_pdf")
def long_log_pdf(distribution, points):
    match distribution:
        case {"family": "gamma", "shape": a, "rate": r}:
            c = a * mpmath.log(r) - mpmath.loggamma(a)
            return [
                float(c + (a - 1) * mpmath.log(x) - r * mpmath.mpf(x))
                for x in points
            ]
        case {"family": "beta", "a": a, "b": b} if min(points) > 0:
            xs = map(mpmath.mpf, points)
            ps = (x ** (a - 1) * (1 - x) ** (b - 1) for x in xs)
            return [float(mpmath.log(p / mpmath.beta(a, b))) for p in ps]
    raise NotImplementedError


@by(LIBRARY)
def tails(distribution, points):
    p = frozen(distribution)
    return {"cdf": p.cdf(points), "sf": p.sf(points)}


def urn(n, a, b):
    """Return the chances of 0 to n successes, by drawing from Pólya's urn."""
    p = [a / a]
    for t in range(n):
        up = [p_k * (a + k) / (a + b + t) for k, p_k in enumerate(p)]
        p = [x - u + v for x, u, v in zip([*p, 0], [*up, 0], [0, *up])]
    return p


@by(FRACTIONS, name="tails")
def exact_tails(distribution, points):
    match distribution:
        case {"family": "binomial", "n": n, "p": p}:
            masses = [1]
            for _ in range(n):
                masses = np.convolve(masses, [1 - Fraction(p), Fraction(p)])
        case {"family": "beta_binomial", "n": n, "a": a, "b": b}:
            masses = urn(n, Fraction(a), Fraction(b))
        case _:
            raise NotImplementedError
    cdf = [sum(masses[: int(x) + 1]) for x in points]
    return {"cdf": cdf, "sf": [1 - c for c in cdf]}


@by(LIBRARY)
def quantile(distribution, p):
    require(max(p) <= 1)
    return frozen(distribution).ppf(p)


@by(LIBRARY)
def moments(distribution):
    p = frozen(distribution)
    if distribution["family"] == "multivariate_normal":
        return {
            "mean": p.mean,
            "variance": np.diag(p.cov),
            "entropy": p.entropy(),
        }
    return {"mean": p.mean(), "variance": p.var(), "entropy": p.entropy()}


def draw(law, rng):
    match law:
        case {"family": "normal", "mean": mean, "sd": sd}:
            return mean + sd * rng.normal()
        case {"family": "gamma", "shape": a, "rate": rate}:
            return rng.gamma(a) / rate
        case {"family": "dirichlet", "alpha": alpha}:
            g = np.array([rng.gamma(a) for a in alpha])
            return g / g.sum()
        case {"family": "beta", "a": a, "b": b}:
            return draw({"family": "dirichlet", "alpha": [a, b]}, rng)[0]
        case {"family": "student_t", "df": df, "location": mu, "scale": s}:
            return mu + s * rng.normal() / np.sqrt(2 * rng.gamma(df / 2) / df)
        case {"family": "fisher_f", "df1": m, "df2": n}:
            return rng.gamma(m / 2) / m / (rng.gamma(n / 2) / n)
        case {"family": "binomial", "n": n, "p": p} if n <= 64:
            return sum(rng.uniform() < p for _ in range(n))
        case {"family": "binomial", "n": n}:
            return np.argmax(frozen(law).cdf(range(n + 1)) > rng.uniform())
        case {"family": "beta_binomial", "n": n}:
            p = draw(law | {"family": "beta"}, rng)
            return draw({"family": "binomial", "n": n, "p": p}, rng)
        case {"family": "multivariate_normal", "mean": mu, "covariance": S}:
            return mu + np.linalg.cholesky(S) @ [rng.normal() for _ in mu]
        case {"family": "laplace"}:
            u, p = rng.uniform(), frozen(law)
            return p.ppf(u + 2**-54) if u < 0.5 else p.isf(1 - u - 2**-54)
    return frozen(law).ppf(rng.uniform())


@by(PLAIN)
def sample(distribution, seed, count):
    rng = Stream(seed)
    return [draw(distribution, rng) for _ in range(count)]


@by(PLAIN)
def mode(distribution):
    match distribution:
        case {"family": "beta", "a": a, "b": b}:
            require(max(a, b) > 1)
            return np.clip((a - 1) / (a + b - 2), 0, 1)
        case {"family": "dirichlet", "alpha": alpha}:
            return (np.array(alpha) - 1) / (sum(alpha) - len(alpha))
        case {"family": "gamma", "shape": a, "rate": rate}:
            return (a - 1) / rate
    return frozen(distribution).pmf(range(distribution["n"] + 1)).argmax()


@by(LIBRARY)
def dirichlet_covariance(alpha):
    return stats.dirichlet(alpha).cov()


@by(PLAIN)
def marginal(normal, indices):
    mu, S = parts(normal)
    return {"mean": mu[indices], "covariance": S[np.ix_(indices, indices)]}


@by(PLAIN)
def conditional(normal, indices, values):
    """Work from the precision matrix, as the book does not."""
    mu, S = parts(normal)
    P, rest = np.linalg.inv(S), np.setdiff1d(range(len(mu)), indices)
    C = np.linalg.inv(P[np.ix_(rest, rest)])
    shift = C @ P[np.ix_(rest, indices)] @ (values - mu[indices])
    return {"mean": mu[rest] - shift, "covariance": C}


@by(PLAIN)
def joint(normal, A, noise):
    (mu, S), (b, R) = parts(normal), parts(noise)
    M = np.eye(len(mu) + len(b))
    M[len(mu) :, : len(mu)] = A
    return {
        "mean": M @ [*mu, *b],
        "covariance": M @ scipy.linalg.block_diag(S, R) @ M.T,
    }


def mean_under(q, g):
    """Sum or integrate g against a distribution of one number."""
    if q["family"] in COUNTS:
        return frozen(q).expect(g)
    return frozen(q).expect(g, epsabs=1e-13, epsrel=1e-13)


@by(PLAIN)
def kl_divergence(q, p):
    if q["family"] == "categorical":
        return special.rel_entr(
            q["p"], frozen(p).pmf(range(len(q["p"])))
        ).sum()
    if q["family"] == "dirichlet":
        a, b = np.array(q["alpha"]), np.array(p["alpha"])
        log_B = special.gammaln(b).sum() - special.gammaln(b.sum())
        mean_log_p = (b - 1) @ (special.psi(a) - special.psi(a.sum())) - log_B
    elif q["family"] == "multivariate_normal":
        (mu, S), (_, T) = parts(q), parts(p)
        mean_log_p = log_density(p)(mu) - np.trace(np.linalg.solve(T, S)) / 2
    elif q["family"] == p["family"] == "normal":
        mean_log_p = log_density(p)(q["mean"]) - (q["sd"] / p["sd"]) ** 2 / 2
    else:
        mean_log_p = mean_under(q, log_density(p))
    return -frozen(q).entropy() - mean_log_p


@by(MPMATH, name="kl_divergence")
def long_kl_divergence(q, p):
    if not q["family"] == p["family"] == "normal":
        raise NotImplementedError
    r = mpmath.mpf(q["sd"]) / p["sd"]
    z = (q["mean"] - p["mean"]) / p["sd"]
    return float((z**2 + r**2 - 1) / 2 - mpmath.log(r))
