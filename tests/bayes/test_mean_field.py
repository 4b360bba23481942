import math
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.bayes import (
    NormalGamma,
    linear_posterior,
    mean_field_correlated,
    mean_field_normal,
    mean_field_regression,
    normal_gamma,
    normal_gamma_log_evidence,
)
from reference.bayes.unknown_noise import _distance_left, _fewer_rows
from reference.errors import ConvergenceError, MathError
from reference.linalg import Matrix, Vector, inverse
from reference.numerics import log_integrate
from reference.probability import (
    Gamma,
    MultivariateNormal,
    Normal,
    kl_divergence,
)

PRIOR = NormalGamma(mu=9, kappa=2, a=1.5, b=4)
X, y = Matrix([[1, 0], [1, 1], [1, 2], [1, 4]]), Vector([1, 3, 2, 6])
TAU = Gamma(shape=2, rate=3)
TRIPLE = MultivariateNormal([1, -2, 3], [[4, 3, 1], [3, 9, -2], [1, -2, 2]])


def never_falls(run):
    return all(
        new >= old - 1e-12 * (1 + abs(old))
        for old, new in pairwise(run.bounds)
    )


def noise_fit(X=X, y=y, s=2, tau=TAU, **options):
    return mean_field_regression(
        X, y, prior_sd=s, precision_prior=tau, **options
    )


@pytest.fixture(scope="module")
def regression():
    return noise_fit()


@pytest.mark.equation("mean-field-mean", "mean-field-precision")
def test_the_sweeps_for_three_readings_by_hand():
    run = mean_field_normal(
        NormalGamma(mu=10, kappa=1, a=1, b=4), [12, 15, 15]
    )
    assert [q.rate for _, q in run.path[:3]] == pytest.approx([4, 15, 15.5])
    assert [q.variance for q, _ in run.path[:3]] == pytest.approx(
        [1, 15 / 12, 15.5 / 12]
    )
    assert list(run.theta) == pytest.approx([13, 2.5 / 13], rel=1e-9)


@pytest.mark.equation("mean-field-normal-bound")
def test_each_bound_and_divergence_sum_to_the_log_evidence():
    data = [12, 15, 15, 11]
    run, p = mean_field_normal(PRIOR, data), normal_gamma(PRIOR, data)
    for (q_mu, q_tau), L in list(zip(run.path, run.bounds))[:3]:
        kl = kl_divergence(q_tau, p.precision_marginal) + q_tau.expect(
            lambda tau, q_mu=q_mu: kl_divergence(
                q_mu, Normal(mean=p.mu, sd=(p.kappa * tau) ** -0.5)
            )
        )
        assert L + kl == pytest.approx(
            normal_gamma_log_evidence(PRIOR, data), abs=1e-9
        )


@pytest.mark.equation("mean-field-mean", "mean-field-precision")
@given(
    st.lists(st.integers(-50, 50), min_size=1, max_size=6),
    st.sampled_from([1e-100, 1, 1e100]),
)
def test_the_means_are_exact_in_any_units(data, unit):
    prior = NormalGamma(mu=9 * unit, kappa=2, a=1.5, b=4 * unit**2)
    data = [unit * x for x in data]
    run, p = mean_field_normal(prior, data), normal_gamma(prior, data)
    assert list(run.theta) == pytest.approx([p.mu, p.a / p.b], rel=1e-9, abs=0)
    assert run.q[0].variance / p.mean_marginal.variance == pytest.approx(
        1 - 1 / p.a, rel=1e-9
    )
    assert never_falls(run)
    assert run.bound < normal_gamma_log_evidence(prior, data)


@pytest.mark.equation("mean-field-weights", "mean-field-noise")
def test_each_factor_is_the_best_given_the_other(regression):
    for (q, q_tau), (_, next_tau) in pairwise(regression.path):
        Sigma = inverse(q_tau.mean * (X.T @ X) + Matrix.identity(2) / 4)
        mu = q_tau.mean * (Sigma @ (X.T @ y))
        squares = (y - X @ mu).norm() ** 2 + sum(x @ (Sigma @ x) for x in X)
        assert list(q.mean) == pytest.approx(list(mu), rel=1e-12)
        assert (next_tau.shape, next_tau.rate) == pytest.approx(
            (4, 3 + squares / 2), rel=1e-12
        )


@pytest.mark.equation("mean-field-regression-bound")
def test_the_regression_bound_is_its_definition(regression):
    prior = MultivariateNormal([0, 0], 4 * Matrix.identity(2))
    for (q, q_tau), L in zip(regression.path, regression.bounds):
        squares = (y - X @ q.mean).norm() ** 2 + sum(
            x @ (q.covariance @ x) for x in X
        )
        fit = (
            2 * (q_tau.mean_log - math.log(math.tau))
            - q_tau.mean * squares / 2
        )
        kl = kl_divergence(MultivariateNormal(q.mean, q.covariance), prior)
        assert L == pytest.approx(
            fit - kl - kl_divergence(q_tau, TAU), abs=1e-11
        )
    assert never_falls(regression)


@pytest.mark.parametrize("offset", [0, 1.8e12])
def test_many_rows_give_the_fit_that_all_of_them_imply(offset):
    X = [[1, offset + k] for k in range(9)]
    y = [3, 1, 4, 1, 5, 9, 2, 6, 5]
    q, _ = noise_fit(X, y, 1e15).q
    full = linear_posterior(X, y, noise_sd=q.noise_sd, prior_sd=1e15)
    assert [*q.mean, *q.sd, q.log_evidence] == pytest.approx(
        [*full.mean, *full.sd, full.log_evidence], rel=1e-13
    )


def test_the_regression_bound_is_just_below_the_evidence():
    def log_joint(tau):  # two readings of one weight: their sum and their gap
        total, gap = (
            Normal(mean=0, sd=(16 + 2 / tau) ** 0.5),
            Normal(mean=0, sd=(2 / tau) ** 0.5),
        )
        return (
            total.log_pdf(4) + gap.log_pdf(2) + math.log(2) + TAU.log_pdf(tau)
        )

    gap = (
        log_integrate(log_joint, 1e-9, 40)
        - noise_fit([[1], [1]], [1, 3]).bound
    )
    assert 0 < gap < 0.1


@pytest.mark.equation("geometric-remainder")
def test_it_stops_when_the_changes_to_come_are_negligible():
    # With a flat prior the error of the rate shrinks by n / (2a + m) = 0.4.
    run = noise_fit([[1], [1]], [1, 3], 1e9, Gamma(shape=0.25, rate=1))
    errors = [q.rate / (2 / 0.6) - 1 for _, q in run.path]
    assert abs(errors[-2]) <= 1e-9 < abs(errors[-3])


@pytest.mark.equation("geometric-remainder")
def test_only_changes_that_shrink_or_are_rounding_have_a_sum():
    series = sum(3 * (3 / 4) ** k for k in range(200))
    assert _distance_left(3, before=4) == pytest.approx(series)
    assert _distance_left(3, before=3) == math.inf
    assert _distance_left(3, before=2) == math.inf
    assert _distance_left(2**-46, before=0) == 0


def test_the_first_climb_starts_from_the_most_noise_that_is_possible():
    with pytest.raises(ConvergenceError) as caught:
        noise_fit(limit=0)
    # The squares of y sum to 50, and those of X to 25.
    assert caught.value.run.q[1] == Gamma(shape=4, rate=3 + (50 + 4 * 25) / 2)


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_over_twice_the_rows_that_are_needed_are_rotated_away(unit):
    X = Matrix([1, unit * k] for k in range(7))
    y = Vector([3, 1, 4, 1, 5, 9, 2])
    assert len(_fewer_rows(X, y)[0]) == 3
    assert _fewer_rows(X[:6], y[:6]) == (X[:6], y[:6])


@pytest.mark.equation("mean-field-stride")
def test_more_weights_than_rows_under_a_vague_prior():
    a = b = 1e-3
    run = noise_fit([[1, 2]], [3], 1000, Gamma(shape=a, rate=b))
    v = [1 / q.mean for _, q in run.path]

    def solved(v):  # one row: the share v / (v + 5s²) of y is left over
        left = v / (v + 5e6)
        return (2 * b + (3 * left) ** 2) / (2 * a + left)

    assert v[-1] == pytest.approx(solved(v[-1]), rel=1e-9)
    assert v[10] == pytest.approx(math.sqrt(v[9] * solved(v[9])), rel=1e-10)
    assert never_falls(run)


@pytest.mark.parametrize(("m", "signal"), [(4, False), (12, True)])
def test_the_higher_of_two_peaks_is_found(m, signal):
    # Readings near 10 are either a far weight with no noise, or all noise.
    run = noise_fit(
        [[1]] * m, [9.9, 10.1] * (m // 2), 1, Gamma(shape=0.5, rate=0.01)
    )
    assert (run.theta[0] > 9) == signal


@pytest.mark.parametrize("unit", [1e-100, 1e100])
def test_regression_in_any_units(regression, unit):
    run = noise_fit(X, unit * y, 2 * unit, Gamma(shape=2, rate=3 * unit**2))
    assert list(run.q[0].mean / unit) == pytest.approx(
        list(regression.q[0].mean), rel=1e-9
    )
    assert run.bound + 4 * math.log(unit) == pytest.approx(
        regression.bound, abs=1e-10
    )


@pytest.mark.equation("mean-field-sweep", "mean-field-gap")
def test_a_correlated_normal_keeps_its_means_and_conditional_variances():
    run = mean_field_correlated(TRIPLE, start=[5, 5, 5])
    assert list(run.theta) == pytest.approx(
        [1, -2, 3], abs=3e-9
    )  # 1e-9 of an sd
    for j, q_j in enumerate(run.q):
        given_rest = TRIPLE.conditional({k: 0 for k in range(3) if k != j})
        assert q_j.variance == pytest.approx(given_rest.variance[0], rel=1e-12)
    for factors, L in list(zip(run.path, run.bounds))[::20]:
        q = MultivariateNormal(
            [f.mean for f in factors],
            Matrix.diagonal(f.variance for f in factors),
        )
        assert -L == pytest.approx(kl_divergence(q, TRIPLE), rel=1e-12)
    assert never_falls(run)


@pytest.mark.equation("mean-field-sweep", "mean-field-gap")
@pytest.mark.parametrize("unit", [1e-100, 1, 1e100])
def test_each_sweep_shrinks_the_error_by_rho_squared(unit):
    target = MultivariateNormal([0, 0], [[unit**2, unit / 2], [unit / 2, 1]])
    run = mean_field_correlated(target, start=[0, 1])
    assert [q[1].mean for q in run.path[:3]] == pytest.approx(
        [1, 1 / 4, 1 / 16]
    )
    assert run.iterations == 16  # the distance is 2 / 4ᵏ


def test_q_is_exact_when_the_target_is_independent():
    run = mean_field_correlated(MultivariateNormal([1, 2], [[4, 0], [0, 9]]))
    assert run.q == (Normal(mean=1, sd=2), Normal(mean=2, sd=3))
    assert (run.bound, run.iterations) == (0, 1)


def test_a_run_that_does_not_settle_is_handed_back():
    with pytest.raises(ConvergenceError, match="step 3; raise") as caught:
        mean_field_correlated(TRIPLE, limit=3)
    run = caught.value.run
    assert run.iterations == 3
    assert run.bound == max(run.bounds)
    assert [q.mean for q in run.path[0]] == pytest.approx([0, 0, 0])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: mean_field_normal(PRIOR, []), "data is empty"),
        (lambda: mean_field_normal(TAU, [1]), "NormalGamma"),
        (lambda: mean_field_normal(PRIOR, [1e200, -1e200]), "largest float"),
        (lambda: mean_field_normal(PRIOR, [1], limit=-1), "limit must be"),
        (lambda: noise_fit(tau=PRIOR), "Gamma"),
        (lambda: noise_fit(s=0), "prior_sd must be positive"),
        (lambda: noise_fit(y=[1, 2]), "rows"),
        (lambda: noise_fit(y=1e200 * y), "largest float"),
        (lambda: mean_field_correlated(TAU), "target must be"),
        (lambda: mean_field_correlated(TRIPLE, start=[0]), "start must have"),
    ],
)
def test_bad_input_is_refused(call, cause):
    with pytest.raises(MathError, match=cause):
        call()
