# A method of your own, named by its class. From the project's root, once ./occam has been built:
#   javac -proc:none -cp cli/target/occam.jar -d out/classes examples/experiments/own-method/Strongest.java
#   ./occam experiment examples/experiments/own-method/strongest.yaml --classpath out/classes --out out/strongest
title: Screening by correlation
data: diabetes
methods:
  - select
  - method: example.Strongest
    grid:
      count: [2, 5]
metrics: [rmse, log-score, size]
