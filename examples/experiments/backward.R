# Backward elimination by AIC, as a method of an experiment. It needs no package beyond R's own.
#   Rscript backward.R FAMILY TRAIN.csv TEST.csv TARGET
# It takes numeric features. FAMILY is gaussian, binomial or poisson, and the experiment adds the other three.
args <- commandArgs(trailingOnly = TRUE)
family <- args[1]
train <- read.csv(args[2], check.names = FALSE)
test <- read.csv(args[3], check.names = FALSE)
y <- train[[args[4]]]
set.seed(as.integer(Sys.getenv("OCCAM_SEED", "1"))) # for a method that draws random numbers

# A formula cannot hold every name, so the features are v1, v2, ... until the answer is printed.
features <- setNames(names(test), paste0("v", seq_along(test)))
rows <- cbind(setNames(train[features], names(features)), y = if (family == "binomial") factor(y) else y)
fit <- step(glm(y ~ ., family, rows), trace = 0)
forecast <- predict(fit, setNames(test, names(features)), type = "response", se.fit = TRUE)

table <- coef(summary(fit))[-1, , drop = FALSE]
margin <- table[, 2] * if (family == "gaussian") qt(0.975, fit$df.residual) else qnorm(0.975)
kept <- encodeString(features[rownames(table)], quote = '"')

number <- function(x) sprintf("%.17g", x)
list_of <- function(items, open = "[", close = "]") paste0(open, paste(items, collapse = ", "), close)
by_name <- function(values) list_of(sprintf("%s: %s", kept, values), "{", "}")
cat(list_of(open = "{", close = "}\n", c(
  paste(if (family == "binomial") '"probability":' else '"mean":', list_of(number(forecast$fit))),
  if (family == "gaussian") paste('"sd":', list_of(number(sqrt(forecast$se.fit^2 + forecast$residual.scale^2)))),
  paste('"selected":', list_of(kept)),
  paste('"coefficients":', by_name(number(table[, 1]))),
  paste('"intervals":', by_name(sprintf("[%s, %s]", number(table[, 1] - margin), number(table[, 1] + margin))))
)))
