# Fits boosted trees to the columns of TRAIN, and prints their loss on TEST: the RMSE, or the mean negative log
# probability of two labels. A fifth of the training rows chooses how many trees to fit to them all.
#   Rscript gbm.R TRAIN TARGET TEST
arguments <- commandArgs(trailingOnly = TRUE)
target <- arguments[2]
train <- read.csv(arguments[1], check.names = FALSE, stringsAsFactors = TRUE)
set.seed(1)
train <- train[sample(nrow(train)), , drop = FALSE]
x <- train[setdiff(names(train), target)]
x <- x[vapply(x, nlevels, 0) <= 1024]
test <- read.csv(arguments[3], check.names = FALSE)
new <- test[names(x)]
for (name in names(Filter(is.factor, x))) new[[name]] <- factor(new[[name]], levels(x[[name]]))
labels <- levels(train[[target]])
coded <- function(values) if (is.null(labels)) values else as.numeric(values == labels[2])

suppressMessages(library(gbm))
boost <- function(trees, rows) suppressWarnings(gbm.fit(
  x, coded(train[[target]]), distribution = if (is.null(labels)) "gaussian" else "bernoulli", n.trees = trees,
  nTrain = rows, interaction.depth = 6, shrinkage = 0.05, verbose = FALSE))
trees <- which.min(boost(600, floor(0.8 * nrow(x)))$valid.error)
forecast <- predict(boost(trees, nrow(x)), new, n.trees = trees, type = "response")
y <- coded(test[[target]])
loss <- if (is.null(labels)) sqrt(mean((y - forecast)^2)) else -mean(log(ifelse(y == 1, forecast, 1 - forecast)))
cat(jsonlite::toJSON(list(loss = loss), auto_unbox = TRUE, digits = NA), "\n")
