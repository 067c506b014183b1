"""Writes the fixtures in pandas/ with pandas 3, PyArrow 25, fastparquet and zstd. Each CSV holds pandas' own values."""
import os
import subprocess

import fastparquet
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

os.makedirs("pandas", exist_ok=True)
os.chdir("pandas")
small = dict(write_statistics=False, use_dictionary=False)

waits = pd.Series(pd.to_timedelta(["30h", "-90s", None, "400 days"]))
frame = pd.DataFrame({unit: waits.dt.as_unit(unit) for unit in ["s", "ms", "us", "ns"]})
frame["part"] = pd.to_timedelta(["1500us", "2s", "0s", None])
frame.attrs["threshold"] = float("nan")
frame.to_parquet("durations.parquet", **small)
frame.apply(lambda column: column.dt.total_seconds()).to_csv("durations.csv", index=False)
pd.DataFrame({"wait": waits.dt.as_unit("ns")}).set_axis([5, 3, 9, 1]).to_parquet("fastparquet.parquet", engine="fastparquet")
spark = '{"type":"struct","fields":[{"name":"wait","type":"interval day to second","nullable":true,"metadata":{}}]}'
with pq.ParquetWriter("spark.parquet", pa.schema([("wait", pa.int64())]), store_schema=False) as out:
    out.write_table(pa.table({"wait": pa.array(waits.dt.as_unit("us")).cast(pa.int64())}))
    out.add_key_value_metadata({"org.apache.spark.sql.parquet.row.metadata": spark})

moments = pd.Series(pd.to_datetime(["1931-02-03 04:05:06", "1969-12-31 00:00:00", None, "2024-11-29 23:59:59"]))
frequencies = "Y Q Q-MAR M 2M W W-WED B D h 15min s ms us ns".split()
frame = pd.DataFrame({"in " + each: moments.dt.to_period(each) for each in frequencies})
frame.to_parquet("periods.parquet", **small)
frame.apply(lambda column: column.dt.start_time).assign(**{"in Y": moments.dt.year}).to_csv("periods.csv", index=False)

frame = pd.DataFrame({"x": [0.5, 1.5, 2.5]})
for name, index in {
    "range": pd.RangeIndex(2020, 2006, -5, name="year"),
    "named": pd.Index([1990, 1991, 1995], name="year"),
    "levels": pd.MultiIndex.from_arrays([["a", "a", "b"], [0, 1, 0]]),
    "days": pd.date_range("2024-01-30", periods=3),
}.items():
    frame.set_axis(index).to_parquet(name + ".parquet", **small)
    frame.set_axis(index).to_csv(name + ".csv")
frame.to_parquet("plain.parquet", **small)
pq.write_table(pq.read_table("range.parquet").slice(1), "sliced.parquet", **small)

# A stream of unknown length, which is how Spark packs its pages, declares its level's whole window of 128 MB.
fastparquet.compression.compressions["ZSTD"] = lambda data, **_: subprocess.check_output(["zstd", "--ultra", "-22"], input=bytes(data))
fastparquet.write("zstd22.parquet", pd.DataFrame({"n": [i % 7 for i in range(500)]}), compression="ZSTD")
