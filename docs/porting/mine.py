def cost(X, y, theta):
    errors = [dot_product(x, theta) - y_i for x, y_i in zip(X, y)]
    return dot_product(errors, errors)


def dot_product(u, v):
    return sum(a * b for a, b in zip(u, v))
