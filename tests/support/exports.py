#!/usr/bin/env python3
"""The test of recognition: 1brc reads what Python's csv module writes, or refuses it.

The reference shares 1brc's rules, and so its blind spots. Here the truth is the table that was
written. Each is read twice: with the options that state its form, which must give the right
result, and with none of them, which may also be refused.

A few files are two tables at once: `a;1,5` has the key `a;1` or the value 1,5. Where the csv
module finds such a twin, its result is accepted too, and counted.
"""

import argparse
import csv
import io
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from decimal import Decimal
from pathlib import Path

DELIMITERS = ",;\t|"
STYLES = {
    "minimal": {"quoting": csv.QUOTE_MINIMAL},
    "all": {"quoting": csv.QUOTE_ALL},
    "text": {"quoting": csv.QUOTE_NONNUMERIC},
    "none": {"quoting": csv.QUOTE_NONE, "quotechar": None},
    "backslash": {"quoting": csv.QUOTE_ALL, "doublequote": False, "escapechar": "\\"},
}
HEADERS = ["none", "none", "words", "words", "years", "index", "row names", "title"]
WORDS = ["Oslo", "São Paulo", "x", "Baker St", "東京", "A4", "7", "12", "2020-01-31", "n°5"]
JOINTS = [",", ", ", ";", "; ", "\t", "|", " ", '"', "\n"]
TITLES = [["Rain by town"], ["Report, final", ""], ["Account: 123", "Period: 2020|2021", ""]]


class Number(Decimal):
    """The csv module leaves it unquoted under QUOTE_NONNUMERIC, and writes it with its mark."""

    mark = "."

    def __str__(self):
        return super().__str__().replace(".", self.mark)


class Table:
    """Random rows, and the form in which they are written."""

    def __init__(self, rng):
        self.rng = rng
        self.delimiter, self.header = rng.choice(DELIMITERS), rng.choice(HEADERS)
        self.style = "text" if self.header == "row names" else rng.choice([*STYLES, "minimal"])
        # A decimal comma between commas needs quotes, which these styles give no number.
        may_have_comma = self.delimiter != "," or self.style not in ("none", "text")
        self.mark = rng.choice(".,") if may_have_comma else "."
        self.line_end = rng.choice(["\n", "\n", "\r\n", "\r"])
        self.is_count = rng.random() < 0.25
        self.title = rng.choice(TITLES) if self.header == "title" else []

        columns = [self.text_column(), self.number_column()]
        for _ in range(rng.choice([0, 0, 1, 3])):
            columns.append(rng.choice([self.text_column, self.number_column])())
        if self.header == "years":
            columns[2:] = [self.number_column()]
        self.key, self.value = 0, 1
        if self.header != "years" and rng.random() < 0.3:
            columns[:2], self.key, self.value = columns[1::-1], 1, 0
        self.rows = [[column() for column in columns]
                     for _ in range(rng.choice([1, 2, 3, 10, 40, 40, 7000 // len(columns) * 3]))]
        self.names = [f"Col {letter}" for letter in "abcde"[:len(columns)]]
        if self.header == "years":
            self.names[1:] = "2014", "2015"
        self.shift = int(self.header in ("index", "row names"))

    def text_column(self):
        rng = self.rng
        joints = [joint for joint in JOINTS if self.style != "none"
                  or not {self.delimiter, "\n"} & set(joint)]
        joints = rng.sample(joints, rng.choice([1, 1, 3]))
        sizes = rng.choice([[0], [1], [0, 1], [0, 0, 0, 1, 2]])
        texts = [rng.choice(WORDS) + "".join(rng.choice(joints) + rng.choice(WORDS)
                                             for _ in range(rng.choice(sizes)))
                 for _ in range(rng.choice([2, 20]))]
        return lambda: rng.choice(texts)

    def number_column(self):
        rng = self.rng
        digits, decimals = rng.choice([1, 3, 6]), rng.choice([0, 0, 1, 2, 3])
        least = rng.choice([0, -10**digits])

        def number():
            value = Number(Decimal(rng.randint(least, 10**digits)).scaleb(-decimals))
            value.mark = self.mark
            return value
        return number

    def text(self):
        stream = io.StringIO(newline="")
        stream.writelines(line + self.line_end for line in self.title)
        # Only the characters of its own line end make the writer quote a field.
        row_stream = io.StringIO(newline="")
        writer = csv.writer(row_stream, delimiter=self.delimiter, **STYLES[self.style])
        rows = [[str(number)] * self.shift + row for number, row in enumerate(self.rows, 1)]
        if self.header != "none":
            rows.insert(0, [""] * (self.header == "index") + self.names)
        for row in rows:
            row_stream.seek(0)
            row_stream.truncate()
            writer.writerow(row)
            stream.write(row_stream.getvalue()[:-2] + self.line_end)
        return stream.getvalue()

    def question(self):
        def column(index):
            by_name = self.header in ("title", "row names")
            return self.names[index] if by_name else str(index + self.shift + 1)
        if self.is_count:
            return ["-k", column(self.key), "-a", "count"]
        is_default = len(self.names) == 2 and column(self.value) == "2" and self.key == 0
        return [] if is_default else ["-k", column(self.key), "-v", column(self.value)]

    def form(self):
        """The options that leave nothing to guess."""
        quotes = self.style if self.style in ("none", "backslash") else "double"
        return ["-t", self.delimiter, f"--quotes={quotes}", f"--skip={len(self.title)}",
                "--no-header" if self.header == "none" else "-H",
                *["--decimal-comma"] * (self.mark == ",")]

    def summarise(self, rows):
        counts, sums = Counter(), Counter()
        for row in rows:
            counts[row[self.key]] += 1
            sums[row[self.key]] += 0 if self.is_count else row[self.value]
        return {key: (count, sums[key]) for key, count in counts.items()}

    def twins(self, text):
        """The results of the other tables that are written as the same text."""
        for delimiter in DELIMITERS:
            for style in STYLES["minimal"], STYLES["none"]:
                try:
                    rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter,
                                           strict=True, **style))
                except csv.Error:
                    continue
                if len({len(row) for row in rows}) > 1 or len(rows[0]) < 2:
                    continue
                rows = [row[self.shift:] for row in rows[self.header != "none":]]
                if self.is_count:
                    yield self.summarise(rows)
                elif all(re.fullmatch(r"-?\d+([.,]\d+)?", row[self.value]) for row in rows):
                    for row in rows:
                        row[self.value] = Decimal(row[self.value].replace(",", "."))
                    yield self.summarise(rows)


def run(program, arguments, path):
    """The result, or None after an error; and the messages."""
    done = subprocess.run([program, "-f", "json", *arguments, path], capture_output=True,
                          timeout=60, check=False)
    messages = done.stderr.decode(errors="replace")
    if done.returncode == 1 and messages and not done.stdout:
        return None, messages
    if done.returncode:
        sys.exit(f"status {done.returncode} from {arguments}: {messages}")
    rows = json.loads(done.stdout, parse_float=Decimal)
    return {row["key"]: (row["count"], row.get("sum", 0)) for row in rows}, messages


def judge(program, table, path):
    """What became of the table without options, or else the arguments that failed."""
    text, right = table.text(), table.summarise(table.rows)
    path.write_bytes(text.encode())
    stated = table.question() + table.form()
    if run(program, stated, path)[0] != right:
        return None, stated
    result, _ = run(program, table.question(), path)
    if result in (right, None):
        return "right" if result else "refused", None
    return ("twin", None) if result in table.twins(text) else (None, table.question())


def main():
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=1, help="of the first table")
    parser.add_argument("--cases", type=int, default=300)
    parser.add_argument("--program", default=Path(__file__).parents[2] / "1brc")
    options = parser.parse_args()
    outcomes = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(options.seed, options.seed + options.cases):
            table = Table(random.Random(seed))
            outcome, arguments = judge(options.program, table, Path(folder, "in"))
            if not outcome:
                sys.exit(f"--seed={seed}: misread with {arguments}: {table.text()[:300]!r}")
            outcomes[outcome] += 1
    print(f"{options.cases} tables without options: {outcomes['right']} right,"
          f" {outcomes['refused']} refused, {outcomes['twin']} read as their twin")


if __name__ == "__main__":
    main()
