# Times strucchange::breakpoints with its defaults, which leave each segment at least 15% of the rows.
#   Rscript strucchange.R FILE    the target is column y, and the rows are in the order of column time
table <- read.csv(commandArgs(trailingOnly = TRUE)[1])
suppressMessages(library(strucchange))
formula <- reformulate(setdiff(names(table), c("y", "time")), "y")
seconds <- system.time(fit <- breakpoints(formula, data = table))[["elapsed"]]
cat(jsonlite::toJSON(list(seconds = seconds, rowsBefore = I(fit$breakpoints)), auto_unbox = TRUE), "\n")
