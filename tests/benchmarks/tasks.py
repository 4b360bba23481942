"""What is timed: each call, its sizes, its rivals and its aim.

A call is Python text. It sees the package's public names, its size as m, and
the inputs and bare loops of inputs.py.
"""

import sys

NEW = sys.version_info >= (3, 12)  # which has math.sumprod
RELEASED, SLOWER = "49d9973", 3 if NEW else 1.5


class Task:
    """A call, and what it is held to at the largest of its sizes.

    `rival` is a name, a call, and the most that our time may be over theirs.
    `aim` is in seconds, and `megabytes` limits the peak memory of a command.
    """

    def __init__(self, call, rival=None, numpy=None, aim=None, megabytes=None):
        self.call, self.rival, self.numpy = call, rival, numpy
        self.aim, self.megabytes = aim, megabytes


def matrixa(call, lead=3 if NEW else 2):
    return "matrixa", call, 1 / lead


def mpmath(call, lead=3):
    return "mpmath", call, 1 / (lead if NEW else 2)


def loop(call, most=3):
    return "bare loop", call, most


# For each way of reading m, the sizes and the tasks.
TASKS = {}
TASKS["{} × {}", 4, 100] = [
    Task("Matrix(A) @ Matrix(A)", matrixa("M(A) @ M(A)"), "A_ @ A_"),
    Task("solve(A, v)", matrixa("M(A).solve(M(V))", 3), "la.solve(A_, v_)"),
    Task("inverse(A)", matrixa("M(A).inverse()"), "la.inv(A_)"),
    Task("determinant(A)", matrixa("M(A).determinant()"), "la.det(A_)"),
    Task("cholesky(S)", mpmath("fp.cholesky(F(S))"), "la.cholesky(S_)"),
    "lu(A)",
    "MultivariateNormal(v, S).log_pdf(v)",
    "metropolis_matrix(chances, [chances] * m)",
]
TASKS["{} × {}", 4, 30] = [
    Task("svd(A)", mpmath("fp.svd_r(F(A))", 5), "la.svd(A_)"),
    Task("pinv(A)", numpy="la.pinv(A_)"),
    Task("rank(A)", numpy="la.matrix_rank(A_)"),
    Task("condition_number(A)", numpy="la.cond(A_)"),
    "MultivariateNormal(v, S).conditional({0: 1}).samples(20, seed=0)",
    "mean_field_correlated(MultivariateNormal(v, S))",
]
TASKS["{} × 10", 30, 2000] = [
    Task("qr(X)", numpy="la.qr(X_)"),
    Task("svd(X)", mpmath("fp.svd_r(F(X))", 5), "la.svd(X_, False)"),
    Task(
        "least_squares(X, y)",
        mpmath("fp.qr_solve(F(X), F(y))", 20),
        "la.lstsq(X_, y_)",
    ),
    Task(
        "normal_equations(X, y)",
        mpmath("fp.lu_solve(F(X), F(y))"),
        "la.solve(X_.T @ X_, X_.T @ y_)",
    ),
    Task(
        "batch_gradient_descent(Z, y, 0.1, iterations=50)",
        loop("bare_descent(Z, y, 0.1, 50)", 1.5),
    ),
    Task(
        "stochastic_gradient_descent(Z, y, 0.01, iterations=20)",
        loop("bare_lms(Z, y, 0.01, 20)"),
    ),
    Task("minimum_norm(X, y)", numpy="la.lstsq(X_, y_)"),
    Task("pinv(X)", numpy="la.pinv(X_)"),
    "batch_gradient_descent(Z, y)",
    "ridge_descent(Z, y, 3)",
    "Standardizer.fit(X).transform(X)",
    "cost(X, y, theta), gradient(X, y, theta), predict(X, theta)",
    "stability_bound(Z), stable_rate(Z)",
    "log_likelihood(X, y, theta, noise_sd=2), noise_variance(X, y)",
    "ridge(X, y, 3)",
    "newton(X, y, 3)",
    "ridge_path(Z, y)",
    "ridge_lambda(Z, y, 1)",
    "effective_degrees_of_freedom(Z, 3)",
    "lasso(X, y, m / 20)",
    "coordinate_descent(Z, y, m / 20, sweeps=20)",
    "lasso_path(Z, y)",
    "lasso_lambda(Z, y, 1)",
    Task(
        "forward_stagewise(Z, y, epsilon=0.01, steps=200)",
        loop("bare_stagewise(Z, y, 0.01, 200)", 1.5),
    ),
    "weighted_least_squares(X, y, chances)",
    "locally_weighted(Z, y, Z[0], 3)",
    "leverage(X)",
    "leave_one_out(X, y)",
    "cross_validate(X, y)",
    "choose_penalty(raw, y)",
    "choose_penalty(raw, y, lasso_path)",
    "summarize(X, y).prediction_interval(X[0])",
    "f_test([x[:5] for x in X], X, y)",
    "polynomial_features(raw, 2)",
    "bias_variance(X, theta, noise_sd=1)",
    "linear_posterior(X, y, noise_sd=2, prior_sd=9).predictive(X[0])",
    "normal_prior_map(X, y, noise_sd=2, prior_sd=9)",
    "laplace_prior_map(X, y, noise_sd=2, prior_scale=9)",
    "mean_field_regression(X, y, **vague)",
    "diagnostic_plots(summary).svg()",
    "read_csv(table).dataset('y')",
    Task(
        "refused(perceptron, Z, signs, passes=20)",
        loop("bare_perceptron(Z, signs)"),
    ),
    "refused(perceptron, kesler(Z, labels), passes=20)",
    "refused(error_correction, Z, labels, passes=20)",
    "LinearMachine.pocket(Z, labels, passes=20).predict(Z)",
    "Vocabulary.fit(texts).transform(texts)",
    "NaiveBayes.fit(raw, labels).predict(raw)",
    "NaiveBayes.fit(counts, labels, categorical=range(10)).predict(counts)",
    "MultinomialNaiveBayes.fit(counts, labels).predict(counts)",
    "OneVsRest.fit(X, labels).predict(X)",
    "OneVsOne.fit(X, labels).predict(X)",
    "cross_validate_classifier(raw, labels, NaiveBayes.fit)",
]
TASKS["20 × {}", 30, 300] = [
    "minimum_norm(wide, y[:20])",
    "ridge(wide, y[:20], 3)",
    "lasso(wide, y[:20], 1)",
]
TASKS["{} values", 20, 10_000] = [
    "PolynomialModel.fit(V, y, 5).predict(V)",
    "DummyCoder.fit([[k] for k in labels]).transform([[k] for k in labels])",
    "anderson_darling(v)",
    "qq_points(v), pp_points(v), histogram(v), pareto(labels)",
    "correlation(v, y)",
    "accuracy(labels, labels), confusion_matrix(labels, labels)",
    "Plot(Points(v, y)).svg()",
    "softmax(v), log_sum_exp(v)",
    "normal_mle(v)",
    "normal_normal(prior, v, noise_sd=1)",
    "normal_gamma(belief, v), normal_gamma_log_evidence(belief, v)",
    "mean_field_normal(belief, v)",
    "dirichlet_predictive(dirichlet_multinomial(Dirichlet(chances), [2] * m))",
    "chain_estimate([v])",
    "rank_r_hat([v]), drift([v])",
]
TASKS["{} points", 2, 100] = [
    "[d.log_pdf(p) for d in continuous for p in levels]",
    "[d.cdf(p) for d in continuous for p in levels]",
    "[d.quantile(p) for d in continuous for p in levels]",
    "[d.pdf(d.quantile(p)) for d in discrete for p in levels]",
    "[d.samples(10 * m, seed=0) for d in continuous + discrete]",
    "[kl_divergence(Beta(3, p), Beta(2, 1)) for p in levels]",
    "[find_root(lambda x: x**3 - p, 0, 2) for p in levels]",
    "[maximise(lambda x: p * x - x**4, 0, 2) for p in levels]",
    "[integrate(lambda x: math.exp(-p * x * x), -9, 9) for p in levels]",
]
TASKS["{} trials", 13, 1_300_000] = [
    "bernoulli_mle(s, f), beta_binomial(Beta(2, 3), s, f).interval()",
    "beta_log_evidence(Beta(2, 3), s, f)",
    "bernoulli_map(s, f, prior)",
    "bernoulli_posterior(s, f, prior).mean",
    "variational_beta(s, f, prior)",
    "lower_bound(Beta(s, f), bernoulli_log_likelihood(s, f))",
    "Beta(s, f).expect(math.sqrt)",
]
TASKS["{} draws", 500, 10_000] = [
    Task("bernoulli_posterior(7, 3, prior).samples(m, seed=0)", aim=2),
    Task("gibbs(given, [0, 0], draws=m, seed=0)", loop("bare_gibbs(m)")),
    Task(
        "random_walk_metropolis(ball, [0.5], step=0.3, draws=m, seed=0)",
        loop("bare_metropolis(m)"),
    ),
    "metropolis_hastings(ball, [0.5], **uniform, draws=m, seed=0)",
]
TASKS["{} values", 20, 1000] = ["map_estimate(robust, flat)"]
# No call should take minutes, and ten seconds stands for that aim.
TASKS["{} values", 10_000] = [
    Task("quadrature_posterior(robust, flat).interval()", aim=10),
]
TASKS["{} × 10", 10_000] = [
    Task("refused(LinearMachine.fit, Z, labels)", aim=10),
]
TASKS["100 × {}", 200, 400] = [
    Task("linear_posterior(broad, y[:100], noise_sd=1, prior_sd=1)", aim=10),
]
TASKS["{} × 65", 1797] = [
    Task("mean_field_regression(pixels, y, **vague)", aim=10),
]
TASKS["{} × 2", 200] = [
    Task("LocalModel.fit(line, y, 0.3).predict(line)", aim=1),
]
TASKS["{} × 11", 442] = [Task("lasso_path(*diabetes)", aim=1)]
TASKS["{} draws", 100_000] = [
    Task("random_walk_metropolis(ball, [0.5], **walk).trusted", aim=1),
]
TASKS["{} × 10", 50, 100_000] = [
    Task(f"fit(table{method})", aim=15, megabytes=500)
    for method in ("", ", '--ridge=cv'", ", '--lasso=cv'")
]
TASKS["{} × 10", 50, 10_000] = [
    "fit(table, '--predict', table)",
    "statlearn('fit', classes, '--target=y')",
]
TASKS["one run", 20] = [
    Task(
        "python('-c', first_fit)",
        ("scikit-learn", "python('-c', first_fit_of_scikit_learn)", 1 / 10),
    ),
    "statlearn('tour')",
    "statlearn('conform', '--', *adapter)",
    "statlearn('check', lab)",
]
