# Writes real tables from the packages modeldata (MIT) and AER (GPL), whose help pages credit their sources, and
# synthetic ones of awkward shapes. Each is split five ways into NAME-train-S.csv, with three quarters of the rows, and
# NAME-test-S.csv. The last line lists each table's name, target and kind.
#   Rscript tables.R FOLDER [SPLITS] [KINDS]
arguments <- commandArgs(trailingOnly = TRUE)
folder <- arguments[1]
splits <- if (length(arguments) > 1) as.integer(arguments[2]) else 5
kinds <- if (length(arguments) > 2) strsplit(arguments[3], ",")[[1]] else c("gaussian", "binomial", "multinomial")
dir.create(folder, showWarnings = FALSE, recursive = TRUE)
listed <- list()

save_splits <- function(name, target, kind, make) {
  if (!kind %in% kinds) return(invisible())
  set.seed(0)
  table <- as.data.frame(make)
  for (split in seq_len(splits)) {
    set.seed(split)
    held <- sample(nrow(table), nrow(table) %/% 4)
    write.csv(table[-held, ], file.path(folder, sprintf("%s-train-%d.csv", name, split)), row.names = FALSE)
    write.csv(table[sort(held), ], file.path(folder, sprintf("%s-test-%d.csv", name, split)), row.names = FALSE)
  }
  listed[[length(listed) + 1]] <<- list(name = name, target = target, kind = kind, rows = nrow(table) - length(held),
                                        columns = ncol(table) - 1)
}

real <- function(name, target, kind = "gaussian", without = NULL, package = "modeldata") {
  save_splits(tolower(name), target, kind, {
    table <- get(data(list = name, package = package, envir = environment()))
    table[!names(table) %in% without]
  })
}
real("ames", "Sale_Price")
real("meats", "fat", without = c("water", "protein"))
real("check_times", "check_time", without = "package")
real("Chicago", "ridership", without = "date")
real("concrete", "compressive_strength")
real("Sacramento", "price")
real("attrition", "Attrition", "binomial")
real("credit_data", "Status", "binomial")
real("mlc_churn", "churn", "binomial")
real("cells", "class", "binomial", without = "case")
real("ad_data", "Class", "binomial")
real("pd_speech", "class", "binomial")
real("hpc_data", "class", "multinomial")
real("Guns", "violent", "panel", without = c("murder", "robbery"), package = "AER")

normals <- function(rows, columns, rho = 0) matrix(rnorm(rows * columns), rows) %*% chol(toeplitz(rho^(seq_len(columns) - 1)))
with_target <- function(x, signal, sd = 1) data.frame(x = signif(x, 7), y = signif(drop(signal) + rnorm(nrow(x), sd = sd), 7))
categories <- function(rows, levels) sapply(levels, sample, size = rows, replace = TRUE)
labelled <- function(codes) data.frame(c = matrix(paste0("L", codes), nrow(codes)))

save_splits("weak", "y", "shape", { x <- normals(200, 30, 0.3); with_target(x, x %*% rep(c(0.15, 0), 15)) })
save_splits("spectra", "y", "shape", {
  amounts <- normals(66, 12)
  peaks <- exp(-(outer(35 * 0:11, 1:400, "-") / 30)^2)
  with_target(amounts %*% peaks + 0.01 * normals(66, 400), amounts[, c(3, 6, 10)] %*% c(1, -1, 0.5), 0.1)
})
save_splits("gaps", "y", "shape", {
  x <- normals(2000, 125, 0.9)
  signal <- 0.3 * rowSums(x[, seq(1, 125, 6)])
  x[col(x) %% 6 == 2 & runif(length(x)) < 0.3] <- NA
  with_target(x, signal)
})
save_splits("binary", "y", "shape", {
  x <- sapply(runif(340, 0.02, 0.5), rbinom, n = 4000, size = 1)
  with_target(cbind(x, x[, seq(1, 180, 3)]), 0.4 * rowSums(x[, 1:30]))
})
save_splits("sixty-true", "y", "shape", { x <- normals(1333, 100); with_target(x, rowSums(x[, 1:60])) })
save_splits("forty-categories", "y", "categories", {
  codes <- categories(6666, rep(20, 40))
  cbind(labelled(codes), y = rowSums(codes[, 1:15] %% 3) + rnorm(6666))
})
save_splits("big-categories", "y", "categories", {
  codes <- categories(26666, c(500, 300, 200, 50, 50, 20, 10, 5, 3, 2))
  x <- normals(26666, 10)
  cbind(labelled(codes), with_target(x, x[, 1] + codes[, 2] %% 7))
})
cat(jsonlite::toJSON(list(tables = listed), auto_unbox = TRUE), "\n")
