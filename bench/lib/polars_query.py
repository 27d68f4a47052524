"""polars_query.py SHAPE FILE: the Polars case of `query`, timed without its start-up."""

import sys
import time

import polars


def main(shape: str, path: str) -> None:
    started = time.perf_counter_ns()
    if shape == "rows":
        key, value = "name", polars.col("value")
        schema = {"name": polars.String, "value": polars.Float64}
        rows = polars.scan_csv(
            path, separator=";", has_header=False, quote_char=None, schema=schema
        )
    else:
        key, value = "location", polars.col("temp_min")
        rows = polars.scan_csv(path)
    query = rows.group_by(key).agg(min=value.min(), mean=value.mean(), max=value.max())
    result = query.collect(engine="streaming")
    print(f"timing: ns={time.perf_counter_ns() - started}", file=sys.stderr)

    for row in result.iter_rows():
        sys.stdout.buffer.write(";".join(map(str, row)).encode() + b"\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
