# A simulation study with fixed coefficients, a separate test set and a competitor in R, which must be installed.
#   ./occam experiment examples/experiments/simulation.yaml --out out/simulation --run-commands
title: Three true features among eight
seed: 1

data:
  - &design
    name: numbers
    generator: sparse
    features: 8
    weights: [3, 1.5, 0, 0, 2]
    noise-sd: 3
    test-rows: 500
    samples: 30
    grid:
      rows: [40, 80, 160]
  - {<<: *design, name: yes/no, family: binomial, noise-sd: auto, weights: [1, -0.7, 0, 0, 0.5], grid: {rows: [100, 200, 400]}}

methods:
  - select
  - {name: backward AIC, command: [Rscript, backward.R, gaussian], data: numbers}
  - {name: backward AIC, command: [Rscript, backward.R, binomial], data: yes/no}
  - {method: elastic-net, name: net, grid: {l1-ratio: [0.2, 0.6, 1]}}

metrics: [rmse, log-loss, recall, fdr, bias, coefficient-rmse, coefficient-coverage]
findings: coefficients
