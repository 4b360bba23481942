"""Distributions: edges, huge counts, far tails and refusals."""

import dataclasses
import math
import pickle
from decimal import Decimal
from fractions import Fraction as F
from itertools import product
from math import comb, exp, inf, log, pi

import pytest

from reference.errors import DomainError, MathError
from reference.probability import (
    Bernoulli,
    Beta,
    BetaBinomial,
    Binomial,
    Categorical,
    Dirichlet,
    DirichletMultinomial,
    FisherF,
    Gamma,
    Laplace,
    Normal,
    StudentT,
    Uniform,
)
from tests.closeness import close

QUADRATURE = 1e-10
Z_95 = 1.959963984540054
FAMILIES = [
    lambda x: Normal(mean=x, sd=x),
    lambda x: Laplace(location=x, scale=x),
    lambda x: Uniform(x, 4 * x),
    lambda x: Gamma(shape=x, rate=x),
    lambda x: Beta(x, x),
    lambda x: StudentT(8 * x, location=x, scale=x),
    lambda x: FisherF(x, 40 * x),
    lambda x: Binomial(3, x),
    lambda x: BetaBinomial(3, x, x),
    lambda x: Categorical([x, 1 - x]),
]
EXAMPLES = [make(0.25) for make in FAMILIES]


@pytest.mark.parametrize("make", FAMILIES)
def test_a_family_takes_decimals_and_can_be_pickled(make):
    def answers(d, x):
        return d.mean, d.pdf(x), d.cdf(x), d.quantile(x), d.samples(2, 0)

    d, x = make(Decimal("0.25")), Decimal("0.5")
    assert answers(d, x) == answers(make(0.25), 0.5)
    assert answers(pickle.loads(pickle.dumps(d)), x) == answers(d, x)
    assert d.cdf(Decimal("Infinity")) == 1


def test_families_of_vectors_take_decimals_and_can_be_pickled():
    alpha, x = [Decimal("1.5"), 2], [Decimal("0.25"), Decimal("0.75")]
    shares, counts = Dirichlet(alpha), DirichletMultinomial(2, alpha)
    assert shares.pdf(x) == close(Beta(1.5, 2).pdf(0.25))
    assert counts.pdf([Decimal(2), 0]) == close(1.5 * 2.5 / (3.5 * 4.5))
    assert pickle.loads(pickle.dumps([shares, counts])) == [shares, counts]


def test_a_count_may_pass_what_a_32_bit_index_holds(monkeypatch):
    def short_range(*ends):
        assert max(ends) < 2**31
        return range(*ends)

    for module in "discrete", "binomial":
        name = f"reference.probability.{module}.range"
        monkeypatch.setattr(name, short_range, raising=False)
    d = Binomial(3 * 10**9, 0.5)
    # The normal's quantile, less ½ for continuity, is 1,499,985,638.2.
    assert d.quantile(0.3) == 1_499_985_639
    assert abs(d.samples(1, seed=0)[0] - d.mean) < 6 * d.variance**0.5


def test_a_strong_prior_neither_overflows_nor_passes_one():
    for n in 60, 200:
        mass = BetaBinomial(n, 1e20, 3e20).pdf(20)
        assert mass == close(comb(n, 20) * 3 ** (n - 20) / 4**n, 1e-12)
    for n, b in product([1, 2, 5], [1, 2, 3, 5, 10]):
        assert -1e-13 < BetaBinomial(n, 1e-20, b).log_pdf(0) <= 0


def test_a_mode_at_an_edge_is_that_edge():
    assert Beta(0.5, 3.5).mode == Beta(1, 2).mode == Beta(0.5, 1).mode == 0
    assert Dirichlet([0.5, 3]).mode.tolist() == [0, 1]
    assert Beta(2, 1).mode == Beta(1, 0.5).mode == 1
    assert Gamma(shape=0.5, rate=1).mode == FisherF(1, 5).mode == 0
    assert Dirichlet([1, 2, F(4)]).mode.tolist() == [0, F(1, 4), F(3, 4)]


@pytest.mark.parametrize(
    "d",
    [
        Beta(1, 1),
        Beta(0.5, 0.7),
        Uniform(),
        Dirichlet([1, 1, 1]),
        Dirichlet([0.5, 2, 3]),
        Categorical([0.4, 0.2, 0.4]),
        Binomial(3, 0.5),
        BetaBinomial(4, 1, 1),
        BetaBinomial(3, 2, 2),
    ],
    ids=str,
)
def test_a_mode_that_is_not_unique_is_refused(d):
    with pytest.raises(DomainError, match="no unique mode") as caught:
        _ = d.mode
    assert str(caught.value).startswith(str(d))


def test_moments_are_exact_in_fractions():
    beta, gamma = Beta(F(9), 5), Gamma(shape=F(7), rate=3)
    assert (beta.mean, beta.mode) == (F(9, 14), F(2, 3))
    assert beta.variance == F(3, 196)
    assert (gamma.mean, gamma.variance) == (F(7, 3), F(7, 9))
    assert StudentT(F(5)).variance == F(5, 3)
    assert Uniform(F(0), 1).variance == F(1, 12)
    assert FisherF(F(3), 5).variance == F(100, 9)


def test_large_counts_keep_their_digits():
    assert Beta(700, 800).pdf(0.5) == close(1.0970416390973467)
    n = 10**9  # Stirling's series for each peak, whose next term is 1e-19
    assert Beta(n, n).pdf(0.5) == close(2 * (n / pi) ** 0.5 * (1 - 1 / 8 / n))
    peak = (n / 2 / pi) ** 0.5 * (1 - 1 / 12 / n)
    assert Gamma(shape=n, rate=n).pdf(1) == close(peak)
    assert FisherF(2, 2 * n).log_pdf(3) == close(-(n + 1) * math.log1p(3 / n))


def test_a_product_that_underflows_does_no_harm():
    d = Gamma(shape=200, rate=1e-200)
    assert d.log_pdf(1e-200) == close(399 * log(1e-200) - math.lgamma(200))
    assert d.log_cdf(1e-200) == close(400 * log(1e-200) - math.lgamma(201))


def test_the_density_at_an_edge_is_its_limit():
    assert [Beta(a, 3).pdf(0) for a in (0.5, 1, 2)] == close([inf, 3, 0])
    assert [Beta(3, b).pdf(1) for b in (0.5, 1, 2)] == close([inf, 3, 0])
    assert Gamma(shape=1, rate=4).pdf(0) == close(4)
    assert FisherF(2, 7).pdf(0) == 1
    assert Dirichlet([1, 1, 2]).pdf([0, 0.5, 0.5]) == close(3)
    assert Dirichlet([2, 1, 2]).pdf([0, 0.5, 0.5]) == 0
    assert Dirichlet([2, 2]).pdf([F(1, 2), F(1, 2) + F(1, 10**12)]) == 0


@pytest.mark.parametrize("x", [1e-9, 0.5, 1e5, 1e200])
def test_heavy_tails_match_their_elementary_cases(x):
    rel = 1e-12  # logarithms of up to 900 are exponentiated
    assert StudentT(1).sf(x) == close(math.atan(1 / x) / pi, rel)
    assert StudentT(1).log_pdf(x) == close(
        -log(pi) - 2 * log(math.hypot(1, x))
    )
    assert FisherF(2, 6).log_sf(x) == close(-3 * math.log1p(x / 3), rel)
    assert FisherF(2, 6).log_pdf(x) == pytest.approx(
        -4 * math.log1p(x / 3), rel=rel, abs=1e-14
    )


@pytest.mark.parametrize("root", [6, 8, 10, 12])
def test_the_tail_of_a_t_keeps_its_digits_at_everyday_sizes(root):
    nu = root**2 - 4  # so that the finite series at t = 2 is a fraction
    series = sum(
        comb(2 * j, j) * F(nu, 4 * root**2) ** j for j in range(nu // 2)
    )
    assert StudentT(nu).sf(2) == close(F(1, 2) - series / root, 1e-14)


def test_the_variances_of_many_shares_take_one_pass_and_keep_their_digits():
    A, rest = F(10**15) + 9999 * F(0.1), 9999 * F(0.1)
    variance = Dirichlet([1e15] + [0.1] * 9999).variance
    assert variance[0] == close(10**15 * rest / A**2 / (A + 1), 1e-15)
    assert list(Dirichlet([1e-80, 1]).variance) == close([5e-81] * 2)


def test_masses_keep_their_digits_for_millions_of_trials():
    n = 10**8
    centre = (1 - 1 / 8 / n) / (pi * n) ** 0.5
    assert Binomial(2 * n, 0.5).pdf(n) == close(centre)
    assert Binomial(n, 1e-30).log_pdf(0) == close(-1e-22)
    assert BetaBinomial(n, 1, 1).pdf(n // 3) == close(1 / (n + 1))


def test_a_distribution_is_frozen_and_prints_readably():
    assert str(Beta(F(1, 2), 2 / 3)) == "Beta(a=1/2, b=0.666667)"
    assert repr(Bernoulli(0.5)) == "Bernoulli(p=0.5)"
    assert {Dirichlet([1, 2])} == {Dirichlet((1, 2))}
    with pytest.raises(dataclasses.FrozenInstanceError):
        Normal(mean=0, sd=1).sd = 2
    with pytest.raises(TypeError):
        Normal(0, 1)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Normal(mean=0, sd=0), "sd must be positive"),
        (lambda: Normal(mean=math.nan, sd=1), "mean is nan"),
        (lambda: Normal(mean=0, sd=F(1, 10**400)), "between 1e-250 and"),
        (lambda: Normal(mean=0, sd=1).pdf(math.nan), "x is nan"),
        (lambda: Normal(mean=0, sd=1e200).variance, "largest float"),
        (lambda: Beta(1, "2"), "b is '2'"),
        (lambda: Beta(1, 2).quantile(1.5), "p must lie between 0 and 1"),
        (lambda: Bernoulli(0.5).expect([inf, -inf].__getitem__), "largest"),
        (lambda: Uniform(1, 1), "below"),
        (lambda: StudentT(1).mean, "no mean"),
        (lambda: StudentT(0.01).quantile(1e-30), "largest float"),
        (lambda: Categorical([0.5, 0.6]), "sums to"),
        (lambda: Categorical([1, F(1, 10**12)]), "sums to"),
        (lambda: Categorical([1.5, -0.5]), r"p\[1\]"),
        (lambda: Dirichlet([1]), "two entries"),
        (lambda: Dirichlet([1, 2]).pdf([1]), "2 entries"),
        (lambda: Dirichlet([1, 2]).marginal(2), "from 0 to 1"),
        (lambda: Dirichlet([0.5, 2, 1]).pdf([0, 0, 1]), "no limit"),
        (lambda: Binomial(2.5, 0.5), "whole"),
        (lambda: Binomial(2, 1.5), "p must lie"),
        (lambda: Binomial(10**14, 0.5), "at most"),
        (lambda: Binomial(10**7, F(1, 3)).pdf(5), "limited"),
        (lambda: BetaBinomial(10**7, 1, 1).cdf(5), "limit"),
        (lambda: Normal(mean="0", sd=1), "mean is '0'"),
        (lambda: Normal(mean=10**400, sd=1), "mean must lie between"),
        (lambda: Normal(mean=0, sd=inf), "sd is inf"),
        (lambda: Beta(1e-3, 1).pdf(5e-324), "largest float"),
        (lambda: Gamma(shape=1, rate=1e251), "rate must lie between"),
        (lambda: Beta(1, 2).upper_quantile(2), "p must lie"),
        (lambda: Beta(1, 2).interval(95), "level must lie"),
        (lambda: Uniform(-1e308, 1e308), "low must lie between"),
        (lambda: Categorical([F(1, 2), F(1, 2) + F(1, 10**8)]), "p sums"),
        (lambda: Categorical(0.5), "p must be a list"),
        (lambda: Dirichlet(3), "alpha must be a list"),
        (lambda: Dirichlet([1, 0]), r"alpha\[1\] must be positive"),
        (lambda: Dirichlet([1, 2]).pdf(0.5), "x must be a list"),
        (lambda: Dirichlet([1, 2, 3]).marginal(-1), "from 0 to 2"),
        (lambda: DirichletMultinomial(-1, [1, 2]), "n must be a whole"),
        (lambda: DirichletMultinomial(1, [1]), "alpha needs"),
        (lambda: DirichletMultinomial(1, [1, 2]).pdf([1]), "x must have 2"),
        (lambda: Binomial(3, 0.5).quantile(2), "p must lie"),
        (lambda: Binomial(2001, F(1, 2)).pdf(5), "2000 trials"),
        (lambda: Binomial(100_001, 0.5).outcomes, "100001 outcomes"),
        (lambda: BetaBinomial(2001, F(1), 1).pdf(5), "2000 trials"),
        (lambda: Beta(1, 2).samples(-1, seed=1), "count must be"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, words):
    with pytest.raises(MathError, match=words):
        call()


@pytest.mark.parametrize("d", EXAMPLES, ids=str)
def test_no_density_or_tail_is_given_at_nan(d):
    for method in d.log_pdf, d.cdf, d.log_sf:
        with pytest.raises(DomainError, match="x is nan"):
            method(math.nan)


def test_a_size_at_its_stated_limit_is_taken():
    assert Normal(mean=-1e250, sd=1e250).bulk == (-1e250, 1e250)
    assert Laplace(location=1e250, scale=1e-250).scale == 1e-250
    assert Binomial(10**13, 0.5).mean == 5e12
    assert Binomial(2000, F(1, 2)).pdf(1) == F(2000, 2**2000)
    assert len(Binomial(100_000, 0.5).outcomes) == 100_001


def test_by_default_a_family_has_its_standard_form():
    assert Normal(mean=0, sd=1).interval() == close((-Z_95, Z_95))
    assert Uniform().support == (0, 1)
    assert Laplace().bulk == StudentT(3).bulk == (0, 1)


def test_a_moment_is_infinite_up_to_its_threshold_and_no_further():
    assert StudentT(1.5, location=4).mean == 4
    assert StudentT(F(5, 2)).variance == FisherF(3, F(5, 2)).mean == 5
    assert FisherF(3, 4).variance == inf


def test_there_is_no_density_outside_the_support():
    assert Beta(1, 1).pdf(1.5) == Beta(1, 1).pdf(-0.5) == 0
    assert (
        Binomial(3, 0.5).log_pdf(-1) == Binomial(3, 0.5).log_pdf(0.5) == -inf
    )
    assert Uniform(2, 6).pdf(2) == Uniform(2, 6).pdf(6) == close(0.25)
    assert Gamma(shape=0.5, rate=1).pdf(-1) == FisherF(1, 1).pdf(-1) == 0
    assert Dirichlet([1, 1]).pdf([-0.5, 1.5]) == 0
    counts = DirichletMultinomial(2, [1, 2])
    for x in [1, 2], [-1, 3], [0.5, 1.5]:
        assert (counts.pdf(x), counts.log_pdf(x)) == (0, -inf)


def test_on_a_face_the_dirichlet_density_is_still_its_formula():
    density = Dirichlet([1, 2, 1, 3]).pdf([0, 0.25, 0, 0.75])
    assert density == close(720 / 2 * 0.25 * 0.75**2)
    assert Dirichlet([0.5, 1, 3]).pdf([0, 0, 1]) == inf


@pytest.mark.parametrize("n", [0, 1, 2, 7])
def test_a_mode_of_counts_is_the_one_largest_mass(n):
    shapes = [F(1, 2), F(1), F(3, 2), F(2), F(4)]
    families = [Binomial(n, F(k, 6)) for k in range(7)]
    families += [BetaBinomial(n, *ab) for ab in product(shapes, repeat=2)]
    for d in families:
        masses = list(map(d.pdf, d.outcomes))
        assert d.support == (0, n)
        if masses.count(max(masses)) == 1:
            assert d.mode == masses.index(max(masses))
        else:
            with pytest.raises(DomainError, match="no unique mode"):
                _ = d.mode


@pytest.mark.parametrize("one", [F(1), 1.0])
def test_a_discrete_quantile_is_a_possible_count_and_forgives_rounding(one):
    d = Categorical([0, *[one / 10] * 10, 0])
    found = [d.quantile(k * one / 10) for k in range(11)]
    assert found == [1, *range(1, 11)]
    assert Binomial(200, one / 2).quantile(1) == 200
    assert Binomial(200, one / 2).quantile(one / 2**199) == 1


def test_a_small_chance_of_either_outcome_keeps_its_digits():
    assert Uniform(-1, 0).sf(-1e-30) == close(1e-30)
    tiny = F(1, 10**30)
    assert Binomial(3, tiny).log_sf(0) == close(log(3e-30))
    assert Binomial(3, 1 - tiny).log_cdf(2) == close(log(3e-30))
    assert Binomial(3, 1 - tiny).log_pdf(3) == close(-3e-30)
    assert Binomial(3, tiny).log_pdf(3) == close(log(1e-90))
    tinier = F(3, 10**400)
    found = Categorical([tinier, 1 - tinier]).log_pdf(0)
    assert found == close(log(3) - 400 * log(10))


@pytest.mark.parametrize("d", EXAMPLES[:-1], ids=str)
def test_every_parameter_is_checked_by_name(d):
    for name in (field.name for field in dataclasses.fields(d)):
        with pytest.raises(DomainError, match=f"^{name} is inf"):
            dataclasses.replace(d, **{name: inf})


def test_g_is_not_called_where_there_is_no_probability():
    assert Categorical([0, 0.5, 0.5]).expect(lambda k: 1 / k) == 0.75
    found = Normal(mean=0, sd=1).expect(lambda x: exp(x * x / 4))
    assert found == close(2**0.5, QUADRATURE)


def test_the_density_of_f_is_a_power_where_a_share_would_underflow():
    # For 4 and 6 degrees of freedom it is (16/3) x / (1 + 2x/3)⁵.
    d = FisherF(4, 6)
    assert d.log_pdf(5e-324) == close(log(16 / 3) + log(5e-324))
    assert d.log_pdf(1e308) == close(log(40.5) - 4 * log(1e308))


def test_an_expectation_does_not_ask_for_g_where_there_is_no_density():
    def g(x):
        assert d.pdf(x) > 0
        return exp(x)

    d = Normal(mean=0, sd=1)
    assert d.expect(g, breaks=[50]) == close(exp(1 / 2), QUADRATURE)


def test_no_trials_are_certain_in_fractions_too():
    assert repr(BetaBinomial(0, F(1, 2), 2).pdf(0)) == repr(F(1))
