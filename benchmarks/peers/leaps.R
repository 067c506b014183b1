# Times leaps::regsubsets, which proves the best subset of every size, and scores those under Zellner's prior.
#   Rscript leaps.R FILE G        the target is column y
arguments <- commandArgs(trailingOnly = TRUE)
table <- read.csv(arguments[1])
g <- as.numeric(arguments[2])
seconds <- system.time(
  fit <- leaps::regsubsets(y ~ ., table, nvmax = ncol(table) - 1, really.big = TRUE)
)[["elapsed"]]
unexplained <- 1 - summary(fit)$rsq
freedom <- nrow(table) - 1
log_bf <- ((freedom - seq_along(unexplained)) * log1p(g) - freedom * log1p(g * unexplained)) / 2
cat(jsonlite::toJSON(list(seconds = seconds, logBayesFactor = max(log_bf)), auto_unbox = TRUE, digits = NA), "\n")
