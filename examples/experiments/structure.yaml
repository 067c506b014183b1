# Data that break the assumption of one line with even, independent noise. "matched" is the method made for each.
#   ./occam experiment examples/experiments/structure.yaml --out out/structure
title: Uneven noise, outliers and regimes
seed: 1

data:
  - &uneven {generator: heteroscedastic, rows: 300, features: 10, true-features: 4, samples: 20}
  - {<<: *uneven, generator: heavy-tailed}
  - {<<: *uneven, generator: autocorrelated, splits: {kind: rolling, folds: 3}}
  - {generator: regimes, rows: 300, samples: 20}
  - {generator: breaks, rows: 300, samples: 20}

methods:
  - select
  - {method: select, name: matched, noise: "variance:x1", data: heteroscedastic}
  - {method: select, name: matched, noise: robust, data: heavy-tailed}
  - {method: select, name: matched, noise: ar1, data: autocorrelated}
  - {method: partition, name: matched, data: regimes}
  - {method: partition, name: matched, by: "order:time", data: breaks}
  - lasso
  - least-squares

splits: {folds: 3}
metrics: [rmse, log-score, coverage]
