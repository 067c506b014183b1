# Occam's razor on a curve: the evidence chooses a polynomial's degree without held-out rows, while least squares on all
# nine powers overfits until rows are plentiful.
#   ./occam experiment examples/experiments/polynomial.yaml --out out/polynomial
title: A polynomial's degree, chosen by the evidence
seed: 1

data:
  - generator: polynomial
    name: curve
    samples: 30
    grid:
      degree: [1, 3, 5]
      rows: [30, 100, 300]

methods:
  - method: compare
    name: evidence
    set:
      degree 0: []
      degree 1: [x]
      degree 2: [x, x^2]
      degree 3: [x, x^2, x^3]
      degree 4: [x, x^2, x^3, x^4]
      degree 5: [x, x^2, x^3, x^4, x^5]
      degree 6: [x, x^2, x^3, x^4, x^5, x^6]
      degree 7: [x, x^2, x^3, x^4, x^5, x^6, x^7]
      degree 8: [x, x^2, x^3, x^4, x^5, x^6, x^7, x^8]
      degree 9: [x, x^2, x^3, x^4, x^5, x^6, x^7, x^8, x^9]
  - {method: fit, name: bayesian-ridge}
  - least-squares

splits: {folds: 5}
metrics: [log-score, size]
findings: models
