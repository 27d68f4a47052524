"""engines.py ENGINE THREADS FILE KEYS FIGURES [TEST]: ask Polars, DuckDB or ClickHouse.

The question is in 1brc's words, such as `id1,id2`, `count,mean:v3` and `l_shipdate<=1998-09-02`
or `level=error`. FILE is CSV, or JSON Lines, of which an engine is told only the members in use.
The answer is CSV with a header, sorted by key. An engine is told the columns' types, and
times itself, so that neither Python's start-up nor its own is counted.
"""

import gzip
import os
import re
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

# The types of each kind of column, for Polars, DuckDB and ClickHouse.
TEXT = ("String", "VARCHAR", "String")
WHOLE = ("Int32", "INTEGER", "Int32")
REAL = ("Float64", "DOUBLE", "Float64")
DAY = ("Date", "DATE", "Date")
KINDS = {
    **dict.fromkeys(["id4", "id5", "id6", "v1", "v2", "l_quantity", "bytes"], WHOLE),
    **dict.fromkeys(["v3", "amount", "reading", "l_extendedprice", "ms"], REAL),
    **dict.fromkeys(["l_discount", "l_tax"], REAL),
    "l_shipdate": DAY,
    "http": ("Struct", "STRUCT(route VARCHAR)", "Tuple(route String)"),
}

SQL = {"count": "count(*)", "sum": "sum({})", "min": "min({})", "max": "max({})", "mean": "avg({})"}
DUCKDB_SQL = SQL | {"sd": "stddev_samp({})", "median": "median({})",
                    "distinct": "count(DISTINCT {})"}
CLICKHOUSE_SQL = SQL | {"sd": "stddevSamp({})", "median": "quantileExactInclusive(0.5)({})",
                        "distinct": "uniqExact({})"}
POLARS_METHODS = {"sd": "std", "distinct": "n_unique"}


@dataclass
class Question:
    threads: int
    path: str
    columns: dict[str, tuple[str, str, str]]
    keys: list[str]
    figures: list[tuple[str, str]]
    test: list[str]  # a column, <= and a date, or = and a text; or nothing

    def is_json(self) -> bool:
        return self.path.endswith(".jsonl")

    def sql(self, words: dict[str, str], source: str) -> str:
        keys = ", ".join(self.keys)
        figures = ", ".join(words[name].format(column) for name, column in self.figures)
        test = "WHERE {} {} '{}'".format(*self.test) if self.test else ""
        return f"SELECT {keys}, {figures} FROM {source} {test} GROUP BY {keys} ORDER BY {keys}"


def quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def start_polars(question: Question) -> Callable[[], object]:
    os.environ["POLARS_MAX_THREADS"] = str(question.threads)
    import polars

    schema = {name: getattr(polars, kind[0]) for name, kind in question.columns.items()}
    if "http" in schema:
        schema["http"] = polars.Struct({"route": polars.String})
    keys = [polars.col(parent).struct.field(name) if parent else polars.col(name)
            for parent, _, name in (key.rpartition(".") for key in question.keys)]
    figures = [
        getattr(polars.col(column) if column in schema else polars.sql_expr(column),
                POLARS_METHODS.get(name, name))().alias(f"{column}_{name}")
        if column else polars.len() for name, column in question.figures
    ]
    if question.is_json():
        # A sum has the type of its column.
        schema = {name: polars.Int64 if kind == polars.Int32 else kind
                  for name, kind in schema.items()}
        rows = polars.scan_ndjson(question.path, schema=schema)
    else:
        rows = polars.scan_csv(question.path, schema=schema)
    if question.test:
        column, operator, bound = question.test
        rows = rows.filter(polars.col(column) == bound if operator == "=" else
                           polars.col(column) <= date.fromisoformat(bound))
    query = rows.group_by(keys).agg(figures).sort([key.split(".")[-1] for key in question.keys])
    return lambda: query.collect(engine="streaming").write_csv(sys.stdout.buffer)


def start_duckdb(question: Question) -> Callable[[], object]:
    import duckdb

    session = duckdb.connect(config={"threads": question.threads})
    session.execute("SET enable_progress_bar = false")
    columns = ", ".join(f"{quoted(name)}: '{kind[1]}'" for name, kind in question.columns.items())
    reader, form = ("json", "format = 'nd'") if question.is_json() else ("csv", "header = true")
    source = (f"read_{reader}({quoted(question.path)}, {form}, auto_detect = false, "
              f"columns = {{{columns}}})")
    return lambda: session.execute(f"COPY ({question.sql(DUCKDB_SQL, source)}) TO '/dev/stdout'")


def start_clickhouse(question: Question) -> Callable[[], object]:
    from chdb.session import Session

    session = Session()
    session.query(f"SET max_threads = {question.threads}, max_parsing_threads = {question.threads}")
    columns = ", ".join(f"{name} {kind[2]}" for name, kind in question.columns.items())
    form = "JSONEachRow" if question.is_json() else "CSVWithNames"
    source = f"file({quoted(question.path)}, {form}, '{columns}')"
    query = question.sql(CLICKHOUSE_SQL, source)
    return lambda: sys.stdout.buffer.write(session.query(query, "CSVWithNames").bytes())


def main(engine: str, threads: str, path: str, keys: str, figures: str, test: str = "") -> None:
    items = [item.partition(":")[::2] for item in figures.split(",")]
    question = Question(int(threads), path, {}, keys.split(","), items,
                        re.split("(<?=)", test) if test else [])
    if question.is_json():
        paths = question.keys + [column for _, column in items if column] + question.test[:1]
        names = [column.split(".")[0] for column in paths]
    else:
        with gzip.open(path, "rt") if path.endswith(".gz") else open(path) as table:
            names = table.readline().strip().split(",")
    question.columns = {name: KINDS.get(name, TEXT) for name in names}
    starters = {"polars": start_polars, "duckdb": start_duckdb, "chdb": start_clickhouse}
    answer = starters[engine](question)

    started = time.perf_counter_ns()
    answer()
    sys.stdout.flush()
    print(f"timing: ns={time.perf_counter_ns() - started}", file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
