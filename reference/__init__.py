"""A textbook that runs: linear regression and Bayesian estimation.

The mathematics is in `linalg`, `numerics`, `probability`, `regression`,
`bayes` and `classification`. Run `python -m reference` for a tour.
"""
