import math
import random
import statistics
from fractions import Fraction
from itertools import accumulate

import pytest

from reference.bayes import (
    Chain,
    autocorrelation,
    chain_estimate,
    effective_sample_size,
    mixing,
    monte_carlo_error,
    pool_chains,
    random_walk_metropolis,
    split_r_hat,
)
from reference.errors import MathError
from reference.linalg import Matrix


def series(phi, N, seed=0):
    """Draws whose autocorrelation at lag k is phi to the power k."""
    rng = random.Random(seed)
    noise = (rng.gauss(0, 1) for _ in range(N))
    return list(accumulate(noise, lambda x, z: phi * x + z))


def exact_variance(x):
    """The long-run variance in fractions, as the chapter states it."""
    N, mean = len(x), Fraction(sum(x), len(x))
    d = [x_t - mean for x_t in x]
    for factor in (1, 2, 4, 8):
        gamma = [
            sum(u * v for u, v in zip(d, d[k:])) / len(d) for k in range(32)
        ]
        pairs = list(accumulate(map(sum, zip(gamma[::2], gamma[1::2])), min))
        if pairs[-1] <= 0:
            return factor * (2 * sum(p for p in pairs if p > 0) - gamma[0])
        d = [(d[t] + d[t + 1]) / 2 for t in range(0, len(d) - 1, 2)]
    raise AssertionError(f"{N} draws should not need more halvings")


def walk(start=0, step=2, seed=1, draws=600):
    return random_walk_metropolis(
        lambda t: -((abs(t[0]) - 20) ** 2) / 2,
        [start],
        step=step,
        draws=draws,
        seed=seed,
    )


@pytest.mark.equation("autocovariance")
def test_autocorrelation_by_hand():
    assert list(autocorrelation([1, 2, 3, 4], 3)) == pytest.approx(
        [1, 0.25, -0.3, -0.45]
    )


@pytest.mark.equation(
    "initial-sequence",
    "means-of-pairs",
    "effective-sample-size",
    "autocovariance",
)
@pytest.mark.parametrize(
    ("phi", "drift", "seed"), [(0.5, 0, 0), (0.7, 0, 3), (0.5, 2, 1)]
)
def test_the_effective_size_agrees_with_fractions(phi, drift, seed):
    x = [
        round(100 * v) + drift * t
        for t, v in enumerate(series(phi, 201, seed))
    ]
    expected = 201 * statistics.pvariance(x) / exact_variance(x)
    assert effective_sample_size(x) == pytest.approx(expected, rel=1e-12)


@pytest.mark.equation(
    "initial-sequence", "means-of-pairs", "effective-sample-size"
)
@pytest.mark.parametrize(("phi", "window"), [(0, 3), (0.6, 12), (0.97, 150)])
def test_the_effective_size_is_near_its_theoretical_value(phi, window):
    N = 30_000
    sd = math.sqrt(2 * (2 * window + 1) / N)  # of a sum over this many lags
    assert effective_sample_size(series(phi, N)) == pytest.approx(
        N * (1 - phi) / (1 + phi), rel=3 * sd
    )


@pytest.mark.equation("effective-sample-size")
def test_draws_are_never_worth_more_than_their_number():
    assert effective_sample_size(series(-0.9, 500)) == 500


@pytest.mark.equation("means-of-pairs")
def test_the_work_is_linear_however_slow_the_chain(monkeypatch):
    sizes, dot = [], mixing.dot
    monkeypatch.setattr(
        mixing, "dot", lambda u, v: sizes.append(len(u)) or dot(u, v)
    )
    assert effective_sample_size(range(10_000)) < 4
    assert sum(sizes) < 75 * 10_000


@pytest.mark.equation("stays")
def test_long_stays_cap_the_effective_size():
    assert effective_sample_size([5] + [0] * 99) == pytest.approx(
        100**2 / (1 + 99**2)
    )
    assert effective_sample_size([0.1] * 999) == 1
    coin = [
        v > 0 for v in series(0, 2000)
    ]  # its stays are short, and harmless
    assert effective_sample_size(coin) > 1600


@pytest.mark.equation("stays")
def test_fifty_stays_are_enough_to_lift_the_cap():
    x = [0, 0, 1, 1] * 25
    assert effective_sample_size(x[:-2]) == 49
    assert effective_sample_size(x) == pytest.approx(25 / exact_variance(x))


@pytest.mark.equation("monte-carlo-error")
def test_an_r_hat_at_the_limit_still_counts_as_agreement(monkeypatch):
    x = [0, 2] * 50
    monkeypatch.setattr(mixing, "AGREEMENT", split_r_hat([x]))
    assert monte_carlo_error(x) == pytest.approx(0.1)


@pytest.mark.equation("split-r-hat")
def test_r_hat_by_hand():
    # The halves have means 2, 4, 6, 8 and variances 1, 4, 1, 4.
    chains = [[1, 2, 3, 99, 2, 4, 6], [5, 6, 7, -99, 6, 8, 10]]
    assert split_r_hat(chains) == pytest.approx(
        math.sqrt(2 / 3 + (20 / 3) / 2.5)
    )
    assert (
        split_r_hat([[0.1] * 8, [0.7] * 8])
        == split_r_hat([[1, 2, 3]])
        == math.inf
    )


@pytest.mark.equation("monte-carlo-error")
def test_the_error_is_the_sd_over_the_root_of_the_effective_size():
    x = series(0.5, 1000)
    assert monte_carlo_error(x) == pytest.approx(
        statistics.pstdev(x) / math.sqrt(effective_sample_size(x))
    )


@pytest.mark.equation("monte-carlo-error")
def test_the_error_needs_fifty_effective_draws_and_agreement():
    x = [(-1) ** t for t in range(50)]
    assert (monte_carlo_error(x), monte_carlo_error(x[:49])) == (
        pytest.approx(50**-0.5),
        math.inf,
    )
    # Halves of mean ±h give R̂² = 3/4 + 3h²/4, near enough: 1.1² at h = 0.78.
    for h, trusted in [(0.77, True), (0.79, False)]:
        e = chain_estimate(
            [[v + h * (-1) ** k for v in x[:8]] for k in range(100)]
        )
        assert e.ess >= 50
        assert (e.r_hat <= 1.1) == math.isfinite(e.mc_error) == trusted


@pytest.mark.equation("monte-carlo-error")
def test_the_error_matches_the_spread_of_repeated_runs():
    found = [chain_estimate([series(0.5, 400, seed)]) for seed in range(100)]
    squares = statistics.fmean((e.mean / e.mc_error) ** 2 for e in found)
    assert squares == pytest.approx(1, abs=3 * math.sqrt(2 / 100))


@pytest.mark.parametrize(
    ("unit", "offset"), [(1e-300, 0), (1e300, 0), (1, 1e15)]
)
def test_units_and_offsets_change_nothing(unit, offset):
    x = [round(10 * v) for v in series(0.5, 400)]
    plain, moved = (
        chain_estimate([x]),
        chain_estimate([[unit * v + offset for v in x]]),
    )
    assert (moved.ess, moved.r_hat, moved.mc_error / unit) == pytest.approx(
        (plain.ess, plain.r_hat, plain.mc_error), rel=1e-12
    )


@pytest.mark.parametrize("step", [1e-30, 1e-6, 500, 1e9])
def test_a_stuck_chain_says_so(step):
    chain = walk(20, step)
    assert chain.mc_error == (math.inf,)
    assert "Not to be trusted" in str(chain)


def test_a_chain_that_sticks_late_says_so():
    assert monte_carlo_error(series(0, 200) + [0.0] * 1800) == math.inf


@pytest.mark.equation("split-r-hat")
def test_pooling_shows_whether_chains_agree():
    left, right, again = walk(-20, seed=1), walk(20, seed=2), walk(21, seed=3)
    assert left.trusted
    assert right.trusted
    assert "trusted" not in str(left)
    apart, alike = pool_chains([left, right]), pool_chains([right, again])
    assert not apart.trusted
    assert apart.r_hat == (
        split_r_hat(c.samples.columns[0] for c in (left, right)),
    )
    assert alike.mc_error[0] < right.mc_error[0]
    assert alike.mean[0] == pytest.approx((right.mean[0] + again.mean[0]) / 2)
    assert alike.acceptance_rate == pytest.approx(
        (right.acceptance_rate + again.acceptance_rate) / 2
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: autocorrelation([1, 1, 1], 1), "constant"),
        (lambda: autocorrelation([1, 2], 2), "below"),
        (lambda: effective_sample_size([1, math.nan]), "finite"),
        (lambda: split_r_hat([[1, 2], [1]]), "chains"),
        (lambda: pool_chains([walk(draws=9)] * 2), "own seed"),
        (lambda: pool_chains([walk(draws=9), walk(draws=8)]), "length"),
        (lambda: pool_chains([[1, 2]]), "samplers"),
        (
            lambda: pool_chains(
                [pool_chains([walk(draws=9), walk(1, draws=9)])]
            ),
            "samplers",
        ),
        (lambda: pool_chains([]), "chains is empty"),
        (lambda: autocorrelation([], 0), "series is empty"),
        (lambda: autocorrelation([1, 2], -1), "lags must be a whole"),
        (lambda: effective_sample_size([]), "series is empty"),
        (lambda: monte_carlo_error([]), "series is empty"),
        (lambda: walk(draws=9).expect(2), "g must be a function"),
        (lambda: walk(draws=9).expect(lambda t: math.nan), r"g\(θ\)"),
    ],
)
def test_bad_input_is_refused(call, cause):
    with pytest.raises(MathError, match=cause):
        call()


def test_a_chain_prints_a_line_for_each_coordinate():
    # Each half has variance 50/49 and the same mean, so R̂² = 49/50.
    chain = Chain(Matrix([[1, 10], [3, 30]] * 50), acceptance_rate=0.25)
    assert list(chain.sd) == [1, 10]
    assert chain.ess == (100, 100)
    assert [line.split() for line in str(chain).splitlines()] == [
        ["100", "draws,", "25.0%", "accepted"],
        ["mean", "sd", "ESS", "MC", "error", "R-hat"],
        ["θ0", "2", "1", "100", "0.1", "0.990"],
        ["θ1", "20", "10", "100", "1", "0.990"],
    ]
