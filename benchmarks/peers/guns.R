# Writes AER's Guns panel (Ayres and Donohue 2003) whole, without the two other crime rates.
#
#   Rscript guns.R FILE
data("Guns", package = "AER")
write.csv(Guns[setdiff(names(Guns), c("murder", "robbery"))], commandArgs(TRUE)[1], row.names = FALSE)
cat(sprintf('{"rows": %d}\n', nrow(Guns)))
