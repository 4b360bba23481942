"""The classifiers beside scikit-learn, and beside bare loops."""

from sklearn import metrics, multiclass, naive_bayes
from sklearn.linear_model import RidgeClassifier

from reference import classification as ours
from reference.errors import ConvergenceError
from reference.linalg.kernels import dot
from tests.benchmarks.harness import benchmark, normal_rows

SIZES = (30, 1500)
PASSES = 20


def measurements(m):
    """Return ten columns, in three classes that overlap."""
    y = [i % 3 for i in range(m)]
    return [[v + k / 4 for v in x] for x, k in zip(normal_rows(m, 10), y)], y


def design(m):
    X, y = measurements(m)
    return [[1.0, *x[1:]] for x in X], y


def counts(m):
    X, y = measurements(m)
    return [[min(int(abs(2 * v)), 2) for v in x] for x in X], y


def fit_and_predict(name, data, fit, peer):
    @benchmark(f"classify: {name}, fit", SIZES, time=1)
    def fitting(m):
        X, y = data(m)
        return {"ours": lambda: fit(X, y), "sklearn": lambda: peer().fit(X, y)}

    @benchmark(f"classify: {name}, predict", SIZES, time=1)
    def predicting(m):
        X, y = data(m)
        model, rival = fit(X, y), peer().fit(X, y)
        return {
            "ours": lambda: model.predict(X),
            "sklearn": lambda: rival.predict(X),
        }


fit_and_predict(
    "Gaussian Bayes", measurements, ours.NaiveBayes.fit, naive_bayes.GaussianNB
)
fit_and_predict(
    "categorical Bayes",
    counts,
    lambda X, y: ours.NaiveBayes.fit(X, y, categorical=range(10)),
    naive_bayes.CategoricalNB,
)
fit_and_predict(
    "multinomial Bayes",
    counts,
    ours.MultinomialNaiveBayes.fit,
    naive_bayes.MultinomialNB,
)
fit_and_predict("one-vs-rest", design, ours.OneVsRest.fit, RidgeClassifier)
fit_and_predict(
    "one-vs-one",
    design,
    ours.OneVsOne.fit,
    lambda: multiclass.OneVsOneClassifier(RidgeClassifier()),
)


def up_to_the_limit(iteration, *data):
    try:
        return iteration(*data, passes=PASSES)
    except ConvergenceError as limit:
        return limit.run


@benchmark("classify: linear machine, 20 passes", SIZES, time=1)
def linear_machine(m):
    X, y = design(m)

    def bare_loop():
        theta = [[0.0] * 10] * 3
        for x, k in list(zip(X, y)) * PASSES:
            for l in range(3):
                if l != k and dot(theta[k], x) <= dot(theta[l], x):
                    theta[k] = [t + v for t, v in zip(theta[k], x)]
                    theta[l] = [t - v for t, v in zip(theta[l], x)]

    return {
        "ours": lambda: up_to_the_limit(ours.LinearMachine.fit, X, y),
        "bare loop, no pocket": bare_loop,
    }


@benchmark("classify: linear machine, predict", SIZES, time=1)
def machine_prediction(m):
    X, y = design(m)
    machine = up_to_the_limit(ours.LinearMachine.fit, X, y)
    W = machine.weights.rows
    return {
        "ours": lambda: machine.predict(X),
        "bare loop": lambda: [
            max(range(3), key=lambda k: dot(W[k], x)) for x in X
        ],
    }


@benchmark("classify: Kesler and the perceptron", SIZES, time=1)
def kesler_perceptron(m):
    X, y = design(m)
    Z = ours.kesler(X, y).rows

    def bare_loop():
        a = [0.0] * 30
        for z in Z * PASSES:
            if dot(a, z) <= 0:
                a = [u + v for u, v in zip(a, z)]

    return {
        "ours": lambda: up_to_the_limit(ours.perceptron, ours.kesler(X, y)),
        "bare loop": bare_loop,
    }


@benchmark("classify: accuracy and confusion", SIZES, time=1)
def measures(m):
    pair = [i % 3 for i in range(m)], [i % 4 for i in range(m)]
    return {
        "ours": lambda: (ours.accuracy(*pair), ours.confusion_matrix(*pair)),
        "sklearn": lambda: (
            metrics.accuracy_score(*pair),
            metrics.confusion_matrix(*pair),
        ),
    }


@benchmark("classify: error correction, 20 passes", SIZES, time=1)
def error_correction(m):
    X, y = design(m)
    return {
        "ours": lambda: up_to_the_limit(ours.error_correction, X, y),
        "the machine": lambda: up_to_the_limit(ours.LinearMachine.fit, X, y),
    }


@benchmark("classify: mistake bound", SIZES, time=1)
def mistake_bound(m):
    (Z, _), a = design(m), [1.0] + [0.0] * 9
    return {
        "ours": lambda: ours.mistake_bound(Z, a),
        "bare loop": lambda: (
            max(dot(z, z) for z in Z) / min(dot(z, a) for z in Z) ** 2
        ),
    }
