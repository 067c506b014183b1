"""Times scikit-learn's BayesianRidge or ARDRegression with their default settings, on data already in memory.

    python bayesian_ridge.py ridge|ard FILE ROWS

FILE holds little-endian doubles, column after column, the target last. Prints one JSON object.
"""

import json
import sys
import time

import numpy as np
from sklearn.linear_model import ARDRegression, BayesianRidge


def log_evidence(x, y, alpha, beta):
    """Returns log p(y | A, B) with the intercept integrated out, as Occam defines it.

    scikit-learn's own score counts the centred rows as independent, and for ARD is not the evidence at all.
    """
    rows = len(y)
    x, y = x - x.mean(axis=0), y - y.mean()
    precision = np.diag(alpha) + beta * x.T @ x
    weights = np.linalg.solve(precision, beta * x.T @ y)
    energy = beta * np.sum((y - x @ weights) ** 2) + np.sum(alpha * weights**2)
    volume = np.sum(np.log(alpha)) - np.linalg.slogdet(precision)[1] - np.log(rows)
    return float(volume - energy + (rows - 1) * np.log(beta / (2 * np.pi))) / 2


def main(kind, file, rows):
    columns = np.fromfile(file, dtype="<f8").reshape(-1, int(rows))
    x, y = columns[:-1].T, columns[-1]
    model = ARDRegression() if kind == "ard" else BayesianRidge()
    start = time.perf_counter()
    model.fit(x, y)
    result = {"seconds": time.perf_counter() - start}
    if kind == "ard":
        kept = model.lambda_ < model.threshold_lambda
        result["logEvidence"] = log_evidence(x[:, kept], y, model.lambda_[kept], model.alpha_)
    print(json.dumps(result))


if __name__ == "__main__":
    main(*sys.argv[1:])
