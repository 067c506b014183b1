"""Reads a CSV file with pandas and fits BayesianRidge to its column y, both with default settings."""
import json
import sys

import pandas as pd
from sklearn.linear_model import BayesianRidge

table = pd.read_csv(sys.argv[1])
y = table.pop("y")
model = BayesianRidge().fit(table, y)
print(json.dumps({"rows": len(y), "x1": model.coef_[0]}))
