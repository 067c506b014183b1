# A small tour of the harness, which takes a few seconds:
#   ./occam experiment examples/experiments/quick.yaml --out out/quick
title: A quick comparison
seed: 1

data:
  - diabetes
  - generator: sparse
    rows: 80
    features: 12
    true-features: 3

methods:
  - select
  - lasso
  - stepwise
  - least-squares

splits: {kind: k-fold, folds: 5, repeats: 2}
metrics: [rmse, log-score, coverage, size, precision, recall, stability, time]
findings: [inclusion, models]
