# Times BMS::bms with a fixed g and a uniform prior over models. The target is column y.
#   Rscript bms.R FILE G          enumerates every model
#   Rscript bms.R FILE G DRAWS    samples, from a seed that bms takes from the clock
arguments <- commandArgs(trailingOnly = TRUE)
table <- read.csv(arguments[1])
table <- table[c("y", setdiff(names(table), "y"))]
g <- as.numeric(arguments[2])
draws <- as.numeric(arguments[3])
suppressMessages(library(BMS))
seconds <- system.time(fit <- if (is.na(draws)) {
  bms(table, mcmc = "enumerate", g = g, mprior = "uniform", user.int = FALSE)
} else {
  bms(table, mcmc = "bd", burn = 1000, iter = draws, g = g, mprior = "uniform", user.int = FALSE)
})[["elapsed"]]
inclusion <- as.list(coef(fit, order.by.pip = FALSE)[, "PIP"])
cat(jsonlite::toJSON(list(seconds = seconds, inclusion = inclusion), auto_unbox = TRUE, digits = NA), "\n")
