"""Writes the fixtures in this folder with PyArrow 25, and the same rows as CSV with Python's own writer."""
import csv
import datetime as dt
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq

ROWS = 120
START = dt.datetime(1969, 12, 30, 22, 15, 0, 250000)


def column(kind, value, gap=7):
    return pa.array([None if i % gap == 3 else value(i) for i in range(ROWS)], kind)


flat = pa.table({
    "double": column(pa.float64(), lambda i: (i - 50) / 7),
    "float": column(pa.float32(), lambda i: i / 8, 5),
    "half": column(pa.float32(), lambda i: (i - 9) / 4).cast(pa.float16()),
    "byte": column(pa.int8(), lambda i: i % 9 - 4, 11),
    "unsigned": column(pa.uint32(), lambda i: 2**32 - 1 - i),
    "id": column(pa.uint64(), lambda i: 2**64 - 1 - i),
    "long": column(pa.int64(), lambda i: 2**60 + i),
    "price": column(pa.decimal128(9, 2), lambda i: Decimal(i * 37 - 999) / 100),
    "exact": column(pa.decimal128(30, 10), lambda i: Decimal(10**25 + i) / 10**10),
    "flag": column(pa.bool_(), lambda i: i % 3 == 0),
    "city": column(pa.string(), lambda i: ["Köln", " Oslo", "NA", "東京"][i % 4]).dictionary_encode(),
    "day": column(pa.date32(), lambda i: START.date() + dt.timedelta(40 * i)),
    "millis": column(pa.timestamp("ms"), lambda i: START + dt.timedelta(hours=i)),
    "nanos": column(pa.timestamp("ns", "UTC"), lambda i: START.replace(tzinfo=dt.timezone.utc) + dt.timedelta(hours=i)),
    "clock": column(pa.time64("us"), lambda i: dt.time(i % 3, 30)),
    "typed date": column(pa.string(), lambda i: f"{1 + i % 28:02}/02/2024"),
    "typed price": column(pa.string(), lambda i: f"${i}.50"),
    "nothing": pa.nulls(ROWS),
})
with open("rows.csv", "w", newline="", encoding="utf-8") as out:
    rows = csv.DictWriter(out, flat.column_names, lineterminator="\n")
    rows.writeheader()
    rows.writerows(flat.to_pylist())

table = flat.add_column(1, "tags", pa.array([[i, i] for i in range(ROWS)]))
table = table.add_column(4, "place", pa.array([{"x": i, "inner": {"y": 1, "z": "a"}} for i in range(ROWS)]))
small = dict(store_schema=False, write_statistics=False)
pages = dict(data_page_size=1, write_batch_size=32, **small)
pq.write_table(table, "snappy.parquet", row_group_size=50, write_page_checksum=True, **small)
pq.write_table(table, "zstd.parquet", compression="zstd", data_page_version="2.0", **pages)
pq.write_table(table, "gzip.parquet", compression="gzip", use_deprecated_int96_timestamps=True, **small)
pq.write_table(table, "lz4.parquet", compression="lz4", dictionary_pagesize_limit=64, **pages)
pq.write_table(table, "brotli.parquet", compression="brotli", store_decimal_as_integer=True, use_dictionary=False,
               column_encoding={"double": "BYTE_STREAM_SPLIT", "long": "DELTA_BINARY_PACKED", "typed date": "DELTA_BYTE_ARRAY"},
               **small)

required = pa.schema([pa.field("n", pa.int32(), nullable=False), pa.field("__index_level_0__", pa.int64())])
pq.write_table(pa.table([range(5000), range(5000)], schema=required), "counting.parquet", compression="none",
               row_group_size=3000, use_dictionary=False, column_encoding="DELTA_BINARY_PACKED", **small)
pq.write_table(pa.table({"x": pa.array([0.1, -999.9, float("inf"), float("nan")], pa.float32())}), "floats.parquet", **small)
