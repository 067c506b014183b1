# Which of 41 variables explain the economic growth of 72 countries? "FLS" has the priors of Fernandez, Ley and Steel
# (2001): g = max(rows, features²), and all 2⁴¹ models equally probable.
#   ./occam experiment examples/experiments/growth.yaml --out out/growth
title: Economic growth in 72 countries
seed: 1

data: fls

methods:
  - {method: select, name: FLS, g: bric, model-prior: uniform}
  - {method: select, name: default}
  - stepwise
  - lasso
  - ridge

splits: {folds: 10}
metrics: [rmse, log-score, coverage, size, stability]
findings: [inclusion, coefficients, models]
