# Times BAS::bas.lm under Zellner's prior with a fixed g and a uniform prior over models. The target is column y.
#   Rscript bas.R FILE G          enumerates every model
#   Rscript bas.R FILE G DRAWS    samples
arguments <- commandArgs(trailingOnly = TRUE)
table <- read.csv(arguments[1])
g <- as.numeric(arguments[2])
draws <- as.numeric(arguments[3])
suppressMessages(library(BAS))
set.seed(1)
seconds <- system.time(fit <- if (is.na(draws)) {
  bas.lm(y ~ ., table, prior = "g-prior", alpha = g, modelprior = uniform(), method = "deterministic",
         n.models = 2^(ncol(table) - 1))
} else {
  bas.lm(y ~ ., table, prior = "g-prior", alpha = g, modelprior = uniform(), method = "MCMC",
         n.models = draws, burnin.iterations = 1000, MCMC.iterations = draws)
})[["elapsed"]]
inclusion <- setNames(as.list(fit$probne0[-1]), fit$namesx[-1])
cat(jsonlite::toJSON(list(seconds = seconds, inclusion = inclusion), auto_unbox = TRUE, digits = NA), "\n")
