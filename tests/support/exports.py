#!/usr/bin/env python3
"""The test of recognition: 1brc reads a known table, however it is saved, or says what to add.

The reference shares 1brc's rules, and so its blind spots. Here the truth is the table that was
written. Each is read twice: with the options that state its form, which must give the right
result, and with none of them. That may be refused, but then those of the options that the
message names must lead to the right result.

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
HEADERS = ["none", "none", "none", "words", "words", "words", "years", "index", "row names",
           "two rows", "marked"]
WORDS = ["Oslo", "São Paulo", "x", "Baker St", "東京", "A4", "7", "12", "2020-01-31", "n°5"]
JOINTS = [",", ", ", ";", "; ", "\t", "|", " ", '"', "\n"]
TITLES = [["Rain by town"], ["Report, final", ""], ["Account: 123", "Period: 2020|2021", ""],
          ["# Exported: 2026-01-31", "# Source: us"], ["", ""]]
LABELS = ["Total", "TOTAL", "Grand total", "Sum", "Total:"]
MOST_ADVICE = 4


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
        self.title = rng.choice(TITLES) if rng.random() < 0.2 and self.header != "marked" else []
        self.is_named = self.header in ("words", "index", "marked") and rng.random() < 0.5
        self.start = "\ufeff" if rng.random() < 0.15 else ""

        columns = [self.text_column(), self.number_column()]
        for _ in range(rng.choice([0, 0, 1, 3])):
            columns.append(rng.choice([self.text_column, self.number_column])())
        has_years = self.header in ("years", "two rows")
        if has_years:
            columns[2:] = [self.number_column()]
        self.key, self.value = 0, 1
        if not has_years and rng.random() < 0.3:
            columns[:2], self.key, self.value = columns[1::-1], 1, 0
        self.rows = [[column() for column in columns]
                     for _ in range(rng.choice([1, 2, 3, 10, 40, 40, 7000 // len(columns) * 3]))]
        self.names = [f"Col {letter}" for letter in "abcde"[:len(columns)]]
        if has_years:
            self.names[1:] = "2014", "2015"
        self.shift = int(self.header in ("index", "row names"))
        # Where `cat` has joined files, the row at which the second starts.
        may_join = not self.title and self.header != "two rows"
        self.joint = rng.randrange(1, len(self.rows) + 1) if may_join and rng.random() < 0.2 else 0
        self.total = self.total_row() if rng.random() < 0.15 else None

    def total_row(self):
        """Its label is in the last column of text."""
        row = [self.total_of(index) if isinstance(cell, Number) else ""
               for index, cell in enumerate(self.rows[0])]
        self.labelled = max(index for index, cell in enumerate(row) if cell == "")
        row[self.labelled] = self.rng.choice(LABELS)
        return row

    def total_of(self, index):
        total = Number(sum(row[index] for row in self.rows))
        total.mark = self.mark
        return total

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

    def line(self, row):
        # Only the characters of its own line end make the writer quote a field.
        stream = io.StringIO(newline="")
        csv.writer(stream, delimiter=self.delimiter, **STYLES[self.style]).writerow(row)
        return stream.getvalue()[:-2] + self.line_end

    def top(self):
        """All above the rows."""
        lines = [line + self.line_end for line in self.title]
        if self.header == "two rows":
            lines += [self.line(["Place", "Rain", "Rain"]), self.line(["", *self.names[1:]])]
        elif self.header == "marked":
            lines += ["#" + self.delimiter.join(self.names) + self.line_end]
        elif self.header != "none":
            lines += [self.line([""] * (self.header == "index") + self.names)]
        return self.start + "".join(lines)

    def text(self):
        rows = self.rows + [self.total] * bool(self.total)
        lines = [self.line([str(number)] * self.shift + row) for number, row in enumerate(rows, 1)]
        if self.joint:
            lines.insert(self.joint, self.top())
        return self.top() + "".join(lines)

    def column(self, index):
        is_named = self.is_named or self.header == "row names"
        return self.names[index] if is_named else str(index + self.shift + 1)

    def question(self):
        key, value = self.column(self.key), self.column(self.value)
        if self.is_count:
            return ["-k", key, "-a", "count"]
        return [] if (len(self.names), key, value) == (2, "1", "2") else ["-k", key, "-v", value]

    def form(self):
        """The options that leave nothing to guess, each by how a message would name it."""
        quotes = self.style if self.style in ("none", "backslash") else "double"
        skip = len(self.title) + (self.header == "two rows")
        header = "--no-header" if self.header == "none" else "-H"
        options = {r"-t\b": ["-t", self.delimiter], f"--quotes={quotes}": [f"--quotes={quotes}"],
                   rf"--skip=(N|{skip})\b": [f"--skip={skip}"], header: [header]}
        if self.mark == ",":
            options["--decimal-comma"] = ["--decimal-comma"]
        if self.total and self.labelled != self.key:
            test = f"!={self.total[self.labelled]}"
            options[f"-w '.*{test}'"] = ["-w", self.column(self.labelled) + test]
        return options

    def result(self):
        """A total whose label is the key stands apart, and so may count."""
        is_apart = self.total and self.labelled == self.key
        return self.summarise(self.rows + [self.total] * bool(is_apart))

    def summarise(self, rows):
        counts, sums = Counter(), Counter()
        for row in rows:
            counts[row[self.key]] += 1
            sums[row[self.key]] += 0 if self.is_count else row[self.value]
        return {key: (count, sums[key]) for key, count in counts.items()}

    def twins(self, text):
        """The results of the other tables that are written as the same text."""
        text = text.replace(self.top(), "") if self.top() else text
        for delimiter in DELIMITERS:
            for style in STYLES["minimal"], STYLES["none"]:
                try:
                    rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter,
                                           strict=True, **style))
                except csv.Error:
                    continue
                if len({len(row) for row in rows}) > 1 or len(rows[0]) < 2:
                    continue
                rows = [row[self.shift:] for row in rows]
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


def judge(program, table, path, reasons):
    """What became of the table without options, and the arguments of the last run.

    reasons: gains that of each refusal.
    """
    text, right, form = table.text(), table.result(), table.form()
    path.write_bytes(text.encode())
    arguments = table.question() + [word for words in form.values() for word in words]
    if run(program, arguments, path)[0] != right:
        return "misread", arguments
    arguments, outcome = table.question(), "right"
    for _ in range(MOST_ADVICE):
        result, messages = run(program, arguments, path)
        if result == right:
            return outcome, arguments
        if result is not None:
            return "twin" if result in table.twins(text) else "misread", arguments
        advice = [name for name in form if re.search(name, messages.splitlines()[-1])]
        reasons.append(re.sub(r"^1brc: \S+ ", "", messages.splitlines()[-1]).split(":")[0])
        arguments, outcome = arguments + [word for name in advice for word in form.pop(name)], \
            "refused"
    return "refused without advice", arguments


def main():
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=1, help="of the first table")
    parser.add_argument("--cases", type=int, default=300)
    parser.add_argument("--program", default=Path(__file__).parents[2] / "1brc")
    options = parser.parse_args()
    outcomes, reasons = Counter(), []
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(options.seed, options.seed + options.cases):
            table = Table(random.Random(seed))
            outcome, arguments = judge(options.program, table, Path(folder, "in"), reasons)
            if outcome not in ("right", "refused", "twin"):
                sys.exit(f"--seed={seed}: {outcome} with {arguments}: {table.text()[:300]!r}")
            outcomes[outcome] += 1
    print(f"{options.cases} tables without options: {outcomes['right']} right,"
          f" {outcomes['refused']} refused, {outcomes['twin']} read as their twin")
    for reason, count in Counter(reasons).most_common():
        print(f"{count:6} {reason}")


if __name__ == "__main__":
    main()
