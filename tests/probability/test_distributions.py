import dataclasses
import math
from fractions import Fraction as F
from itertools import product
from math import comb, exp, inf, log, pi

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.errors import DomainError, MathError
from reference.numerics import integrate, maximise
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
CONTINUOUS = [
    Normal(mean=3, sd=2),
    Laplace(location=-1, scale=3),
    Uniform(2, 7),
    Gamma(shape=2.5, rate=4),
    Gamma(shape=300, rate=7),
    Beta(0.5, 3.5),
    Beta(700, 800),
    StudentT(5, location=2, scale=3),
    FisherF(5, 9),
]
DISCRETE = [
    Categorical([F(1, 6), 0, F(1, 2), F(1, 3)]),
    Bernoulli(F(7, 10)),
    Binomial(12, F(1, 3)),
    Binomial(70, F(4, 5)),
    BetaBinomial(9, F(5, 2), 4),
    BetaBinomial(6, F(1, 2), F(1, 3)),
    BetaBinomial(7, F(10**7), 3 * 10**7),
]
each_continuous = pytest.mark.parametrize("d", CONTINUOUS, ids=str)
each_discrete = pytest.mark.parametrize("d", DISCRETE, ids=str)


def in_floats(d):
    if isinstance(d, Categorical):
        return Categorical(map(float, d.p))
    if isinstance(d, Binomial):
        return Binomial(d.n, float(d.p))
    return BetaBinomial(d.n, float(d.a), float(d.b))


@pytest.mark.equation(
    "expectation",
    "normal-density",
    "laplace-density",
    "gamma-density",
    "gamma-moments",
    "gamma-entropy",
    "beta-density",
    "beta-moments",
    "dirichlet-entropy",
    "t-density",
    "f-distribution",
)
@each_continuous
def test_a_density_integrates_to_one_and_to_its_moments(d):
    assert d.expect(lambda x: 1) == close(1, QUADRATURE)
    assert d.expect(lambda x: x) == close(d.mean, QUADRATURE)
    assert d.expect(lambda x: (x - d.mean) ** 2) == close(
        d.variance, QUADRATURE
    )
    assert d.expect(d.log_pdf) == close(-d.entropy, QUADRATURE)


@pytest.mark.equation("gamma-moments")
def test_the_mean_log_of_a_gamma_is_its_integral():
    d = Gamma(shape=0.7, rate=3)
    assert d.expect(log) == close(d.mean_log, QUADRATURE)


@pytest.mark.equation("t-tails", "f-distribution", "quantile")
@each_continuous
def test_each_tail_is_the_integral_of_the_density(d):
    low, high = d.support
    left, right = d.interval(0.6)
    assert integrate(d.pdf, low, left) == close(0.2, QUADRATURE)
    assert integrate(d.pdf, right, high) == close(0.2, QUADRATURE)
    assert (d.sf(left), d.cdf(right)) == close((0.8, 0.8), 1e-12)
    assert (d.quantile(0), d.quantile(1)) == (low, high)
    assert (d.cdf(low), d.cdf(high), d.pdf(-inf), d.pdf(inf)) == (0, 1, 0, 0)


@pytest.mark.equation("quantile")
@given(st.sampled_from(CONTINUOUS), st.floats(1e-100, 0.5))
def test_a_quantile_is_where_the_tail_crosses_p(d, p):
    for x, tail in (d.quantile(p), d.cdf), (d.upper_quantile(p), d.sf):
        sides = [tail(x + step * math.ulp(x)) for step in (-4, 4)]
        assert min(sides) * (1 - 1e-12) <= p <= max(sides) * (1 + 1e-12)


@pytest.mark.equation("beta-mode")
@pytest.mark.parametrize("d", CONTINUOUS[:2] + CONTINUOUS[3:], ids=str)
def test_the_mode_is_the_highest_point(d):
    assert maximise(d.log_pdf, *d.support).x == close(d.mode, 1e-9)


@pytest.mark.equation("beta-mode")
def test_a_mode_at_an_edge_is_that_edge():
    assert Beta(0.5, 3.5).mode == Beta(1, 2).mode == Beta(0.5, 1).mode == 0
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


@pytest.mark.equation("beta-moments", "gamma-moments")
def test_moments_are_exact_in_fractions():
    beta, gamma = Beta(F(9), 5), Gamma(shape=F(7), rate=3)
    assert (beta.mean, beta.mode) == (F(9, 14), F(2, 3))
    assert beta.variance == F(3, 196)
    assert (gamma.mean, gamma.variance) == (F(7, 3), F(7, 9))
    assert StudentT(F(5)).variance == F(5, 3)
    assert Uniform(F(0), 1).variance == F(1, 12)
    assert FisherF(F(3), 5).variance == F(100, 9)


@pytest.mark.equation("beta-density", "gamma-density")
def test_large_counts_keep_their_digits():
    assert Beta(700, 800).pdf(0.5) == close(1.0970416390973467)
    n = 10**9  # Stirling's series for each peak, whose next term is 1e-19
    assert Beta(n, n).pdf(0.5) == close(2 * (n / pi) ** 0.5 * (1 - 1 / 8 / n))
    peak = (n / 2 / pi) ** 0.5 * (1 - 1 / 12 / n)
    assert Gamma(shape=n, rate=n).pdf(1) == close(peak)


@pytest.mark.equation("gamma-density")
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


@pytest.mark.equation("t-density", "t-tails", "f-distribution")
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


@pytest.mark.equation("t-tails", "quantile")
def test_students_t_matches_the_table_and_tends_to_the_normal():
    assert StudentT(10).quantile(0.975) == close(2.228138852, 1e-9)
    assert StudentT(10, location=4).quantile(0.5) == 4
    assert StudentT(1e20).cdf(-10) == close(7.619853024160527e-24, 1e-12)
    assert StudentT(2).variance == FisherF(3, 2).mean == inf


@pytest.mark.equation(
    "mean-and-variance", "binomial-mass", "binomial-moments", "compound-mass"
)
@each_discrete
def test_masses_sum_exactly_to_one_and_to_the_moments(d):
    masses = {k: d.pdf(k) for k in d.outcomes}
    assert sum(masses.values()) == 1
    assert sum(k * p for k, p in masses.items()) == d.mean
    assert sum(k * k * p for k, p in masses.items()) == d.variance + d.mean**2
    assert max(masses, key=masses.get) == d.mode
    assert d.pdf(-1) == d.pdf(0.5) == d.pdf(len(masses)) == d.cdf(-0.5) == 0


@pytest.mark.equation(
    "binomial-log-mass", "binomial-tails", "compound-log-mass", "entropy"
)
@each_discrete
def test_floats_in_log_space_agree_with_fractions(d):
    twin, masses = in_floats(d), [d.pdf(k) for k in d.outcomes]
    for k, mass in enumerate(masses):
        assert exp(twin.log_pdf(k)) == close(float(mass), 1e-12)
        assert twin.pdf(k) == close(float(mass), 1e-12)
        assert twin.cdf(k + 0.5) == close(float(d.cdf(k)), 1e-12)
        assert twin.sf(k) == close(float(d.sf(k)), 1e-12)
    assert twin.entropy == close(-sum(p * log(p) for p in masses if p))


@each_discrete
def test_a_discrete_quantile_is_the_first_count_to_reach_p(d):
    for k in filter(d.pdf, d.outcomes[-8:]):
        p = d.cdf(k) - d.pdf(k) / 2
        assert d.quantile(d.cdf(k)) == in_floats(d).quantile(float(p)) == k


@pytest.mark.equation("binomial-log-mass", "compound-log-mass")
def test_masses_keep_their_digits_for_millions_of_trials():
    n = 10**8
    centre = (1 - 1 / 8 / n) / (pi * n) ** 0.5
    assert Binomial(2 * n, 0.5).pdf(n) == close(centre)
    assert Binomial(n, 1e-30).log_pdf(0) == close(-1e-22)
    assert BetaBinomial(n, 1, 1).pdf(n // 3) == close(1 / (n + 1))


@pytest.mark.equation("dirichlet-density")
def test_the_dirichlet_density_equals_its_formula():
    density = Dirichlet([2, 3, 4]).pdf([0.2, 0.3, 0.5])
    assert density == close(40320 / (2 * 6) * 0.2 * 0.3**2 * 0.5**3)
    assert Dirichlet([700, 800]).pdf([0.5, 0.5]) == close(1.0970416390973467)
    assert Dirichlet([2, 3]).pdf([0.5, 0.6]) == 0


@pytest.mark.equation("dirichlet-entropy")
def test_a_flat_dirichlet_has_the_entropy_of_its_volume():
    assert Dirichlet([1, 1, 1, 1]).entropy == close(log(1 / 6))


@pytest.mark.equation(
    "compound-mass", "compound-log-mass", "dirichlet-moments"
)
def test_dirichlet_counts_sum_exactly_to_their_moments():
    d = DirichletMultinomial(4, [F(1, 2), 2, 3])
    masses = {x: d.pdf(x) for x in product(range(5), repeat=3)}
    assert sum(masses.values()) == 1
    for i, j in product(range(3), repeat=2):
        moment = sum(x[i] * x[j] * p for x, p in masses.items())
        assert moment == d.covariance[i][j] + d.mean[i] * d.mean[j]
    assert d.variance[0] == BetaBinomial(4, F(1, 2), 5).variance
    assert d.log_pdf([1, 0, 3]) == close(log(masses[1, 0, 3]))


@pytest.mark.equation("compound-mass")
def test_the_beta_binomial_is_the_binomial_averaged_over_the_beta():
    mass = Beta(2.5, 4).expect(lambda t: comb(9, 3) * t**3 * (1 - t) ** 6)
    assert BetaBinomial(9, F(5, 2), 4).pdf(3) == close(mass, QUADRATURE)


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
        (lambda: Normal(mean=0, sd=F(1, 10**400)), "too small"),
        (lambda: Normal(mean=0, sd=1).pdf(math.nan), "x is nan"),
        (lambda: Normal(mean=0, sd=1e200).variance, "largest float"),
        (lambda: Beta(1, "2"), "b is '2'"),
        (lambda: Beta(1, 2).quantile(1.5), "p must lie between 0 and 1"),
        (lambda: Uniform(1, 1), "below"),
        (lambda: StudentT(1).mean, "no mean"),
        (lambda: StudentT(0.01).quantile(1e-30), "largest float"),
        (lambda: Categorical([0.5, 0.6]), "sums to"),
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
        (lambda: Normal(mean=10**400, sd=1), "largest float"),
        (lambda: Normal(mean=0, sd=0.0), "sd must be positive"),
        (lambda: Normal(mean=0, sd=inf), "sd is inf"),
        (lambda: Normal(mean=0, sd=1e-310).pdf(0), "largest float"),
        (lambda: Beta(1, 2).upper_quantile(2), "p must lie"),
        (lambda: Beta(1, 2).interval(95), "level must lie"),
        (lambda: Uniform(-1e308, 1e308), "largest float"),
        (lambda: Categorical([F(1, 2), F(1, 2) + F(1, 10**12)]), "p sums"),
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


@pytest.mark.equation("expectation")
def test_the_expectation_of_a_count_sums_over_what_is_possible():
    assert Binomial(10, 0.3).expect(lambda k: k * k) == close(2.1 + 3**2)
    assert Categorical([0, 0.5, 0.5]).expect(lambda k: 1 / k) == 0.75


@pytest.mark.parametrize("d", CONTINUOUS + DISCRETE[:1], ids=str)
def test_no_density_or_tail_is_given_at_nan(d):
    for method in d.log_pdf, d.cdf, d.log_sf:
        with pytest.raises(DomainError, match="x is nan"):
            method(math.nan)


def test_a_size_at_its_stated_limit_is_taken():
    assert Binomial(10**13, 0.5).mean == 5e12
    assert Binomial(2000, F(1, 2)).pdf(1) == F(2000, 2**2000)
    assert len(Binomial(100_000, 0.5).outcomes) == 100_001


def test_by_default_a_family_has_its_standard_form():
    assert Normal(mean=0, sd=1).interval() == close((-Z_95, Z_95))
    assert Uniform().support == (0, 1)


def test_a_moment_is_infinite_up_to_its_threshold_and_no_further():
    assert StudentT(1.5, location=4).mean == 4
    assert StudentT(F(5, 2)).variance == FisherF(3, F(5, 2)).mean == 5
    assert FisherF(3, 4).variance == inf


def test_there_is_no_density_outside_the_support():
    assert Beta(1, 1).pdf(1.5) == Beta(1, 1).pdf(-0.5) == 0
    assert Uniform(2, 6).pdf(2) == Uniform(2, 6).pdf(6) == close(0.25)
    assert Gamma(shape=0.5, rate=1).pdf(-1) == FisherF(1, 1).pdf(-1) == 0
    assert Dirichlet([1, 1]).pdf([-0.5, 1.5]) == 0
    counts = DirichletMultinomial(2, [1, 2])
    for x in [1, 2], [-1, 3], [0.5, 1.5]:
        assert (counts.pdf(x), counts.log_pdf(x)) == (0, -inf)


@pytest.mark.equation("dirichlet-density")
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


@pytest.mark.equation("binomial-tails", "binomial-log-mass")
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


@pytest.mark.parametrize("d", [*CONTINUOUS, *DISCRETE[2::2]], ids=str)
def test_every_parameter_is_checked_by_name(d):
    for name in (field.name for field in dataclasses.fields(d)):
        with pytest.raises(DomainError, match=f"^{name} is inf"):
            dataclasses.replace(d, **{name: inf})


@each_continuous
def test_the_upper_quantile_is_the_quantile_from_the_other_side(d):
    assert d.upper_quantile(0.75) == d.quantile(0.25)
    assert d.upper_quantile(1) == d.support[0]
    assert d.cdf(d.support[1] + 1) == 1


@each_discrete
def test_a_count_has_exact_tails_and_no_mass_off_its_support(d):
    assert d.support == (0, d.outcomes[-1])
    assert d.sf(0) == 1 - d.pdf(0)
    assert d.log_pdf(-1) == d.log_pdf(0.5) == -inf


def test_a_count_that_is_always_zero_is_exactly_so():
    d = BetaBinomial(0, F(1), 2)
    assert (d.pdf(0), d.pdf(1), d.cdf(0)) == (1, 0, 1)
    assert type(d.pdf(0)) is F


@pytest.mark.equation("compound-log-mass")
def test_rounding_never_lifts_a_probability_above_one():
    for n, b in product([1, 2, 5], [1, 2, 3, 5, 10]):
        assert -1e-13 < BetaBinomial(n, 1e-20, b).log_pdf(0) <= 0


@pytest.mark.equation("expectation")
def test_g_is_not_called_where_the_density_has_underflowed():
    found = Normal(mean=0, sd=1).expect(lambda x: exp(x * x / 4))
    assert found == close(2**0.5, QUADRATURE)


def test_the_bulk_of_a_gamma_is_its_mean_and_its_sd():
    assert Gamma(shape=9, rate=2).bulk == (4.5, 1.5)


@pytest.mark.equation("expectation")
def test_an_expectation_is_right_in_any_units():
    found = Laplace(scale=1e100).expect(abs)
    assert found == close(1e100, QUADRATURE)


@pytest.mark.equation("f-distribution")
def test_the_density_of_f_is_a_power_where_a_share_would_underflow():
    # For 4 and 6 degrees of freedom it is (16/3) x / (1 + 2x/3)⁵.
    d = FisherF(4, 6)
    assert d.log_pdf(5e-324) == close(log(16 / 3) + log(5e-324))
    assert d.log_pdf(1e308) == close(log(40.5) - 4 * log(1e308))
