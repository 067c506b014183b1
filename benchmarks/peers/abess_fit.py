"""Counts the columns that abess keeps, by the extended BIC, for the target y of a CSV file.

    python abess_fit.py FILE
"""
import json
import sys

import abess
import pandas

table = pandas.read_csv(sys.argv[1])
target = table["y"].to_numpy(float)
kind = abess.LogisticRegression if table["y"].nunique() == 2 else abess.LinearRegression
model = kind(support_size=range(51), ic_type="ebic", thread=2)
model.fit(table.drop(columns="y").to_numpy(float), target)
print(json.dumps({"kept": int((model.coef_ != 0).sum())}))
