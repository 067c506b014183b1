# Times BAS::bas.glm on a 0/1 column y, under BIC and a uniform prior over models.
#   Rscript bas_glm.R FILE          enumerates every model
#   Rscript bas_glm.R FILE DRAWS    samples
arguments <- commandArgs(trailingOnly = TRUE)
table <- read.csv(arguments[1])
draws <- as.numeric(arguments[2])
suppressMessages(library(BAS))
set.seed(1)
run <- function(...) bas.glm(y ~ ., binomial(), table, betaprior = bic.prior(nrow(table)), modelprior = uniform(), ...)
seconds <- system.time(fit <- if (is.na(draws)) {
  run(method = "deterministic", n.models = 2^(ncol(table) - 1))
} else {
  run(method = "MCMC", n.models = draws, MCMC.iterations = draws)
})[["elapsed"]]
inclusion <- setNames(as.list(fit$probne0[-1]), fit$namesx[-1])
cat(jsonlite::toJSON(list(seconds = seconds, inclusion = inclusion), auto_unbox = TRUE, digits = NA), "\n")
