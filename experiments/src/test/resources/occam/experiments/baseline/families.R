# Writes families.json. Run from this folder: Rscript families.R PIMA.csv
library(glmnet)
pima <- read.csv(commandArgs(TRUE)[1])[1:150, ]
numbers <- as.matrix(pima[1:7])

# The forecasts for the first five rows at the penalty that each rule picks.
penalised <- function(x, y, family, l1) {
  first <- glmnet(x, y, family = family, alpha = l1)$lambda[1]
  cv <- cv.glmnet(x, y, family = family, alpha = l1, lambda = first * (if (l1 == 0) 1e-6 else 1e-4)^(0:99 / 99),
                  foldid = (seq_along(y) - 1) %% 4 + 1, thresh = 1e-16, maxit = 1e8)
  at <- function(penalty) list(
    penalty = penalty, fitted = as.vector(predict(cv, x[1:5, ], s = penalty, type = "response")))
  list(min = at(cv$lambda.min), `one-se` = at(cv$lambda.1se))
}

all <- function(...) list(ridge = penalised(..., 0), `elastic-net` = penalised(..., 0.5), lasso = penalised(..., 1))
jsonlite::write_json(
  list(source = paste(R.version.string, "with glmnet", packageVersion("glmnet")),
       binomial = all(numbers, factor(pima[[8]]), "binomial"),
       multinomial = all(numbers[, 1:6], factor((pima$age > 24) + (pima$age > 35)), "multinomial"),
       poisson = all(numbers[, 2:7], pima$npreg, "poisson")),
  "families.json", digits = 10, auto_unbox = TRUE, pretty = TRUE)
