# The four stress designs of Katrutsa and Strijov (2015). A good selection predicts well with few, well-conditioned
# columns: none in the first design, one in the second, and the orthogonal ten in the fourth. In the third, every column
# is another noisy reading of y, so all of them help.
#   ./occam experiment examples/experiments/collinearity.yaml --out out/collinearity
title: Selection under multicollinearity
seed: 1

data:
  - {generator: collinear-unrelated, rows: 200, features: 30, samples: 10}
  - {generator: one-close, rows: 200, features: 30, samples: 10}
  - {generator: all-close, rows: 200, features: 30, samples: 10}
  - {generator: orthogonal-copies, rows: 200, features: 30, samples: 10}

methods:
  - select
  - stepwise
  - lasso
  - elastic-net
  - ridge
  - least-squares

splits: {folds: 3}
metrics: [rmse, size, precision, recall, condition, stability]
