# Occam against the usual regressions, on real data and on data with a known truth. docs/baselines.md has the tables.
#   ./occam experiment examples/experiments/baselines.yaml --out out/baselines
title: Occam against the baselines
seed: 1

data:
  - {bundled: diabetes, splits: &real {folds: 10, repeats: 3}}
  - {bundled: uscrime, splits: *real}
  - {bundled: fls, splits: {folds: 10}}
  - &sparse {name: sparse, generator: sparse, rows: 150, features: 30, true-features: 5, samples: 20}
  - {<<: *sparse, name: wide, features: 300, samples: 10}
  - {<<: *sparse, name: dense, features: 20, true-features: 20, weights: scalar, snr: 1}
  - {<<: *sparse, name: dense-wide, features: 200, true-features: 200, weights: scalar, samples: 5}
  - {name: noise, generator: noise, rows: 150, features: 30, samples: 20}

methods:
  - select
  - fit
  - lasso
  - elastic-net
  - ridge
  - stepwise
  - {method: least-squares, data: [diabetes, uscrime, fls, sparse, dense, noise]}

splits: {folds: 3}
metrics: [rmse, log-score, coverage, size, precision, recall, stability, time]
