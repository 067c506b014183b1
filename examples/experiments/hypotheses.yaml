# Nine hypotheses, three forms of the weight precision A times three of the noise precision B, each ranked on data
# generated from each. A data set is named after the hypothesis that should win on it.
#   ./occam experiment examples/experiments/hypotheses.yaml --out out/hypotheses
title: Nine hypotheses on data from each
seed: 1

data:
  - &first
    name: scalar/scalar
    generator: sparse
    weights: scalar
    rows: 200
    features: 8
    true-features: 8
    correlation: 0.7
    snr: 10
    samples: 50
  - {<<: *first, name: scalar/robust, generator: heavy-tailed}
  - {<<: *first, name: scalar/ar1, generator: autocorrelated}
  - {<<: *first, name: diagonal/scalar, weights: diagonal}
  - {<<: *first, name: diagonal/robust, weights: diagonal, generator: heavy-tailed}
  - {<<: *first, name: diagonal/ar1, weights: diagonal, generator: autocorrelated}
  - {<<: *first, name: zellner/scalar, weights: zellner}
  - {<<: *first, name: zellner/robust, weights: zellner, generator: heavy-tailed}
  - {<<: *first, name: zellner/ar1, weights: zellner, generator: autocorrelated}

methods:
  - method: compare
    weight-prior: [scalar, diagonal, zellner]
    noise: [scalar, robust, ar1]

splits: none
findings: models
