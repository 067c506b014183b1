"""Saves a CSV file as Parquet with PyArrow's defaults, which put a million rows in one row group."""
import sys

import pyarrow.csv
import pyarrow.parquet

pyarrow.parquet.write_table(pyarrow.csv.read_csv(sys.argv[1]), sys.argv[2], compression=sys.argv[3])
