# Fits SuSiE with up to ten effects to the target y of a CSV or LIBSVM file, and counts its credible sets.
#   Rscript susie.R FILE
file <- commandArgs(trailingOnly = TRUE)[1]
if (grepl("[.]libsvm$", file)) {
  fields <- lapply(strsplit(readLines(file), "[ :]"), as.numeric)
  y <- vapply(fields, function(row) row[1], 0)
  pairs <- unlist(lapply(fields, function(row) row[-1]))
  x <- Matrix::sparseMatrix(rep(seq_along(y), (lengths(fields) - 1) / 2), pairs[c(TRUE, FALSE)], x = pairs[c(FALSE, TRUE)])
} else {
  x <- as.matrix(data.table::fread(file))
  y <- x[, "y"]
  x <- x[, colnames(x) != "y"]
}
fit <- susieR::susie(x, y, L = 10)
cat(jsonlite::toJSON(list(sets = length(fit$sets$cs)), auto_unbox = TRUE), "\n")
