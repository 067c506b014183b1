# Times flexmix::stepFlexmix for 1 to 5 regressions with three starts each, and takes the best by BIC.
#   Rscript flexmix.R FILE        the target is column y
table <- read.csv(commandArgs(trailingOnly = TRUE)[1])
suppressMessages(library(flexmix))
set.seed(1)
formula <- reformulate(setdiff(names(table), "y"), "y")
seconds <- system.time(fits <- stepFlexmix(formula, data = table, k = 1:5, nrep = 3, verbose = FALSE))[["elapsed"]]
best <- getModel(fits, "BIC")
cat(jsonlite::toJSON(list(seconds = seconds, blockCount = best@k, assignment = clusters(best)), auto_unbox = TRUE), "\n")
