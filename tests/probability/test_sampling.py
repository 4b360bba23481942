import math
from collections import Counter
from fractions import Fraction
from statistics import fmean

import pytest

from reference.errors import DomainError
from reference.numerics import SplitMix64
from reference.probability import (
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

DRAWS = 1000
# By the Dvoretzky–Kiefer–Wolfowitz bound, a right sampler strays this far
# from its cdf less than once in a million seeds.
STRAY = math.sqrt(math.log(2e6) / (2 * DRAWS))


class Scripted(SplitMix64):
    """A generator whose uniforms are chosen by the test."""

    def __init__(self, *uniforms):
        self.left = list(uniforms)

    def uniform(self):
        return self.left.pop(0)


def drawn(d, *uniforms):
    """Return the draw that uses up exactly these uniforms."""
    rng = Scripted(*uniforms)
    x = d.sample(rng)
    assert not rng.left
    return x


def normal(z):
    """Return the two uniforms that give the standard normal draw z."""
    return 1 - math.exp(-z * z / 2), 0 if z > 0 else 0.5


def gamma(a, z):
    """Return Marsaglia and Tsang's candidate for this shape and this z."""
    return (a - 1 / 3) * (1 + z / math.sqrt(9 * a - 3)) ** 3


@pytest.mark.equation(
    "inversion",
    "categorical-draw",
    "binomial-draw",
    "box-muller",
    "marsaglia-tsang",
    "small-shape-draw",
    "dirichlet-draw",
    "ratio-draws",
)
@pytest.mark.parametrize(
    "d",
    [
        Uniform(2, 7),
        Laplace(location=1, scale=2),
        Normal(mean=3, sd=2),
        Gamma(shape=1, rate=4),
        Gamma(shape=0.05, rate=2),
        Gamma(shape=1e6, rate=2),
        Beta(0.5, 3.5),
        StudentT(1.5, location=2, scale=3),
        FisherF(3, 7),
        Categorical([0.2, 0, 0.5, 0.3]),
        Binomial(10, 0.3),
        BetaBinomial(6, 0.5, 2),
    ],
    ids=str,
)
def test_draws_follow_the_cdf(d):
    draws = d.samples(DRAWS, seed=1)
    for x in map(d.quantile, (0.1, 0.3, 0.5, 0.7, 0.9)):
        assert abs(fmean(draw <= x for draw in draws) - d.cdf(x)) < STRAY


@pytest.mark.equation("inversion")
def test_inversion_takes_the_middle_of_the_uniforms_step():
    assert drawn(Laplace(location=1, scale=2), 0.25) == close(1 - math.log(4))
    assert drawn(Laplace(), 0) == close(-53 * math.log(2))
    assert drawn(Laplace(), 1 - 2**-53) == close(53 * math.log(2))
    assert drawn(Uniform(2, 6), 0.75) == 5


@pytest.mark.equation("categorical-draw")
@pytest.mark.parametrize("half", [0.5, Fraction(1, 2)])
def test_an_outcome_of_no_probability_is_never_drawn(half):
    d = Categorical([0, half, 0, half, 0])
    assert [drawn(d, u) for u in (0, 0.49, 0.5, 1 - 2**-53)] == [1, 1, 3, 3]


@pytest.mark.equation("categorical-draw")
def test_probabilities_that_fall_just_short_of_one_leave_no_gap():
    assert drawn(Categorical([0.5, 0.5 - 1e-10]), 1 - 2**-53) == 1


@pytest.mark.equation("binomial-draw")
def test_few_trials_are_made_in_turn_and_many_by_inversion():
    assert drawn(Binomial(4, 0.5), 0.1, 0.5, 0.9, 0.4) == 2
    assert drawn(Binomial(64, 0.5), *[0.1] * 64) == 64
    assert drawn(Binomial(65, 0.5), 0.49) == 32
    assert drawn(Binomial(65, 0.5), 0.51) == 33
    assert drawn(Binomial(65, 1), 0) == 65
    assert drawn(Binomial(10**6, 0.25), 0.5) == 250_000


@pytest.mark.equation("box-muller", "exponential-draw")
def test_a_normal_takes_its_radius_and_then_its_angle():
    d = Normal(mean=10, sd=3)
    assert drawn(d, 1 - math.exp(-8), 1 / 6) == close(10 + 3 * 4 / 2)
    assert drawn(d, 0, 0.3) == 10


@pytest.mark.equation("marsaglia-tsang")
@pytest.mark.parametrize(("a", "z"), [(1, -2), (2, 2.5)])
def test_a_gamma_candidate_is_kept_with_just_the_right_chance(a, z):
    d, x, centre = Gamma(shape=a, rate=1), gamma(a, z), a - 1 / 3
    chance = (x / centre) ** centre * math.exp(centre - x + z * z / 2)
    assert drawn(d, *normal(z), 1 - 0.999 * chance) == close(x, 1e-12)
    again = drawn(d, *normal(z), 1 - 1.001 * chance, *normal(1), 0.9)
    assert again == close(gamma(a, 1))


@pytest.mark.equation("marsaglia-tsang")
def test_a_negative_candidate_still_uses_three_uniforms():
    x = drawn(Gamma(shape=1, rate=4), *normal(-3), 0.9, *normal(1), 0.9)
    assert x == close(gamma(1, 1) / 4)


@pytest.mark.equation("marsaglia-tsang")
def test_a_candidate_of_zero_or_a_level_comparison_is_rejected():
    z = drawn(Normal(mean=0, sd=1), *normal(-3))
    a = z * z / 9 + 1 / 3  # so that t = −1
    d, kept = Gamma(shape=a, rate=1), (*normal(1), 0.9)
    assert drawn(d, *normal(-3), 0.9, *kept) == close(gamma(a, 1))
    assert drawn(d, 0, 0, 0, *kept) == close(gamma(a, 1))


@pytest.mark.equation("small-shape-draw")
def test_a_small_shape_shrinks_a_draw_of_the_next_shape():
    x = drawn(Gamma(shape=0.5, rate=1), *normal(1), 0.9, 0.75)
    assert x == close(gamma(1.5, 1) / 16)


@pytest.mark.equation("dirichlet-draw", "ratio-draws")
def test_shares_and_ratios_draw_their_parts_in_order():
    first, second = (*normal(1), 0.9), (*normal(-1), 0.9)
    g, h = gamma(2, 1), gamma(3, -1)
    assert drawn(Beta(2, 3), *first, *second) == close(g / (g + h))
    assert drawn(FisherF(4, 6), *first, *second) == close(g / 2 / (h / 3))
    t = drawn(StudentT(6, location=1, scale=5), *normal(2), *second)
    assert t == close(1 + 5 * 2 / math.sqrt(h / 3))


@pytest.mark.equation("dirichlet-draw", "small-shape-draw")
def test_a_tiny_concentration_still_gives_shares():
    draws = Dirichlet([1e-4, 3e-4]).samples(DRAWS, seed=1)
    assert all(sum(x) == close(1, 1e-15) for x in draws)
    assert abs(fmean(x[0] for x in draws) - 1 / 4) < STRAY


def test_dirichlet_counts_are_drawn_with_their_masses():
    d = DirichletMultinomial(2, [1, 2, 3])
    counts = Counter(d.samples(DRAWS, seed=2))
    assert len(counts) == 6
    assert all(abs(n / DRAWS - d.pdf(x)) < STRAY for x, n in counts.items())


def test_a_run_of_draws_is_single_draws_one_after_another():
    d, rng = Beta(2, 3), SplitMix64(7)
    assert [d.sample(rng), *d.samples(2, rng)] == d.samples(3, seed=7)


def test_a_seed_is_not_mistaken_for_a_generator():
    with pytest.raises(DomainError, match="samples"):
        Beta(2, 3).sample(7)
