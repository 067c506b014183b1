# Fits a boosted tree to the columns of TRAIN, and prints its RMSE on TEST.
#   Rscript gbm.R TRAIN TARGET TEST
arguments <- commandArgs(trailingOnly = TRUE)
target <- arguments[2]
train <- read.csv(arguments[1], check.names = FALSE, stringsAsFactors = TRUE)
x <- train[setdiff(names(train), target)]
test <- read.csv(arguments[3], check.names = FALSE)
new <- test[names(x)]
for (name in names(Filter(is.factor, x))) new[[name]] <- factor(new[[name]], levels(x[[name]]))

suppressMessages(library(gbm))
set.seed(1)
trees <- 300
fit <- suppressWarnings(gbm.fit(x, train[[target]], distribution = "gaussian", n.trees = trees, interaction.depth = 4,
                                shrinkage = 0.05, verbose = FALSE))
rmse <- sqrt(mean((test[[target]] - predict(fit, new, n.trees = trees))^2))
cat(jsonlite::toJSON(list(rmse = rmse), auto_unbox = TRUE, digits = NA), "\n")
