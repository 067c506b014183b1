# Which of 15 variables explain the crime rates of 47 US states in 1960? The model-averaging analysis of Raftery, Madigan
# and Hoeting (1997), under the priors in common use today, and with its question of whether averaging predicts better
# than any one chosen model.
#   ./occam experiment examples/experiments/crime.yaml --out out/crime
title: Crime rates in 47 US states
seed: 1

data: uscrime

methods:
  - {method: select, name: average}
  - {method: select, name: best model, use: best}
  - method: select
    name: uniform
    model-prior: uniform
    grid:
      g: [n, hyper-g, zellner-siow]
  - stepwise
  - lasso
  - least-squares

splits: {folds: 10, repeats: 5}
metrics: [rmse, log-score, coverage, size, stability]
findings: [inclusion, coefficients, models]
