# Times cv.glmnet's lasso on TRAIN: the fit alone, and the process from R's start to the fit's end. Given TEST, it also
# scores the lasso and ridge there, by the RMSE or the mean negative log probability. A category has a column for each
# level, and a gap takes the training mean.
#   Rscript glmnet.R TRAIN TARGET FAMILY [TEST]
arguments <- commandArgs(trailingOnly = TRUE)
target <- arguments[2]
family <- arguments[3]
train <- read.csv(arguments[1], check.names = FALSE)
encode <- function(table) do.call(cbind, lapply(setdiff(names(train), target), function(name) {
  known <- train[[name]]
  if (is.numeric(known)) return(replace(table[[name]], is.na(table[[name]]), mean(known, na.rm = TRUE)))
  diag(length(unique(known)) + 1)[match(table[[name]], unique(known), nomatch = 0) + 1, -1, drop = FALSE]
}))
x <- encode(train)
y <- if (family == "gaussian") train[[target]] else factor(train[[target]])
suppressMessages(library(glmnet))
set.seed(1)
result <- list(fitSeconds = system.time(lasso <- cv.glmnet(x, y, family = family))[["elapsed"]],
               processSeconds = proc.time()[["elapsed"]])

if (length(arguments) > 3) {
  test <- read.csv(arguments[4], check.names = FALSE)
  loss <- function(fit) {
    forecast <- drop(predict(fit, encode(test), s = "lambda.min", type = "response"))
    if (family == "gaussian") return(sqrt(mean((test[[target]] - forecast)^2)))
    if (family == "binomial") forecast <- cbind(1 - forecast, forecast)
    -mean(log(forecast[cbind(seq_len(nrow(test)), match(test[[target]], levels(y)))]))
  }
  result$lasso <- loss(lasso)
  result$ridge <- loss(cv.glmnet(x, y, family = family, alpha = 0))
}
cat(jsonlite::toJSON(result, auto_unbox = TRUE, digits = NA), "\n")
