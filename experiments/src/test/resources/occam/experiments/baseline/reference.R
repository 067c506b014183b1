# Writes reference.json. Run from this folder: Rscript reference.R DIABETES.csv USCRIME.csv
library(glmnet)
files <- commandArgs(TRUE)
diabetes <- read.csv(files[1])
crime <- read.csv(files[2])

# The fitted values of the first five rows, and the cross-validated RMSE, at the penalty that each rule picks.
penalised <- function(data, target, l1) {
  x <- as.matrix(data[names(data) != target])
  y <- data[[target]]
  sd <- sqrt(mean((y - mean(y))^2))
  first <- sd * (if (l1 == 0) 1e4 else max(abs(cor(x, y))) / l1)
  span <- if (l1 == 0) 1e-11 else if (ncol(x) < nrow(x)) 1e-4 else 1e-2
  cv <- cv.glmnet(x, y, alpha = l1, lambda = first * span^(0:99 / 99), foldid = (seq_along(y) - 1) %% 4 + 1,
                  thresh = 1e-22, maxit = 1e8)
  at <- function(penalty) list(
    penalty = penalty,
    error = sqrt(cv$cvm[cv$lambda == penalty]),
    size = sum(coef(cv, s = penalty)[-1] != 0),
    fitted = as.vector(predict(cv, x[1:5, ], s = penalty)))
  list(min = at(cv$lambda.min), `one-se` = at(cv$lambda.1se))
}

classical <- function(fit, data) {
  band <- predict(fit, data[1:5, ], interval = "prediction")
  list(features = attr(terms(fit), "term.labels"), fitted = unname(band[, "fit"]), upper = unname(band[, "upr"]))
}

all <- function(data, target) {
  empty <- do.call(lm, list(reformulate("1", target), data))
  whole <- reformulate(setdiff(names(data), target), target)
  results <- list(ridge = penalised(data, target, 0), `elastic-net` = penalised(data, target, 0.5),
                  lasso = penalised(data, target, 1))
  if (nrow(data) > ncol(data)) {
    results$`least-squares` <- classical(lm(whole, data), data)
    results$stepwise <- classical(step(empty, whole, k = log(nrow(data)), trace = 0), data)
  }
  results
}

jsonlite::write_json(
  list(source = paste(R.version.string, "with glmnet", packageVersion("glmnet")),
       diabetes = all(diabetes, "target"), uscrime = all(crime, "y"), wide = all(crime[1:12, ], "y")),
  "reference.json", digits = 12, auto_unbox = TRUE, pretty = TRUE)
