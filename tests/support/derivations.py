#!/usr/bin/env python3
"""Derived columns against Python's fractions and datetime.

    arithmetic   random expressions, bins and tests as values
    periods      buckets and formats, at the ends of weeks, months and years
    mutants      damaged expressions, which must be refused or else mean what Python takes them for

Values and trees come first, and the texts are made from them. Each case runs on every tier, and as
the merged partials of ranges.
"""

import argparse
import ast
import calendar
import itertools
import math
import random
import re
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from fractions import Fraction
from pathlib import Path
from typing import Any

from cases import check
from comparisons import OPERATORS

NAMES = "abcd"
UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}
STARTS = {"s": "%4Y-%m-%dT%H:%M:%S", "m": "%4Y-%m-%dT%H:%M", "h": "%4Y-%m-%dT%H:%M",
          "d": "%4Y-%m-%d", "w": "%4Y-%m-%d", "mo": "%4Y-%m", "y": "%4Y"}


@dataclass
class Case:
    content: str
    options: list[str]
    rows: list[list[str]] | None  # of the result, in order; None if a row is bad
    bad_line: int = 0


@dataclass(frozen=True)
class Value:
    number: Fraction
    decimals: int
    is_rounded: bool = False


def rounded(number: Fraction, decimals: int) -> Fraction:
    """To nearest, with ties away from zero."""
    whole = math.floor(abs(number) * 10**decimals + Fraction(1, 2))
    return Fraction(whole if number > 0 else -whole, 10**decimals)


def written(number: Fraction, decimals: int) -> str:
    number = rounded(number, decimals)
    digits = f"{int(abs(number) * 10**decimals):0{decimals + 1}}"
    text = f"{digits[:-decimals]}.{digits[-decimals:]}" if decimals else digits
    return "-" * (number < 0) + text


def shortest(number: Fraction) -> str:
    return written(number, 18).rstrip("0").rstrip(".")


def constant(text: str) -> Value:
    number = rounded(Fraction(text), 18)
    return Value(number, len(shortest(number).partition(".")[2]))


def operate(sign: str, left: Value | None, right: Value | None) -> Value | None:
    if left is None or right is None or sign == "/" and not right.number:
        return None
    if sign == "bin":
        result = Value(left.number // right.number * right.number, right.decimals)
    else:
        exact = {"+": Fraction.__add__, "-": Fraction.__sub__, "*": Fraction.__mul__,
                 "/": Fraction.__truediv__}[sign](left.number, right.number)
        decimals = (left.decimals + right.decimals if sign == "*"
                    else max(left.decimals, right.decimals))
        result = Value(rounded(exact, 18), min(decimals, 18),
                       sign == "/" or decimals > 18 or left.is_rounded or right.is_rounded)
    if abs(result.number) >= 10**19:
        raise OverflowError
    return result


def evaluate(tree: Any, row: dict[str, Value | None]) -> Value | None:
    """A tree is a name, a constant's text, or a sign with two trees."""
    if isinstance(tree, str):
        return row[tree] if tree in row else constant(tree)
    sign, left, right = tree[0], evaluate(tree[1], row), evaluate(tree[2], row)
    if sign in OPERATORS:
        return left and right and Value(Fraction(OPERATORS[sign](left.number, right.number)), 0)
    return operate(sign, left, right)


def random_tree(rng: random.Random, depth: int, signs: str) -> Any:
    """One that has a column."""
    if depth == 0 or rng.random() < 0.15:
        return rng.choice(NAMES)
    number = rng.choice(["1", "2", "10", "100", "0.5", "1.50", "3", "7", "0.001", "1e-9", "2e3"])
    if rng.random() < 0.1:
        return rng.choice(list(OPERATORS)), rng.choice(NAMES), rng.choice(["0", "1", "-2.5"])
    sides = [random_tree(rng, depth - 1, signs),
             number if rng.random() < 0.3 else random_tree(rng, depth - 1, signs)]
    rng.shuffle(sides)
    return rng.choice(signs), *sides


def spell(rng: random.Random, tree: Any, level: int = 0) -> str:
    """With the brackets that its place needs, and now and then more."""
    if isinstance(tree, str):
        if tree not in NAMES:
            return tree
        return rng.choice([tree, tree, tree.upper(), f"${tree}", f"${{{tree}}}",
                           f"${NAMES.index(tree) + 2}", f"${NAMES.index(tree) - len(NAMES)}"])
    sign, left, right = tree
    if sign in OPERATORS:
        return f"({left}{sign}{right})"
    own, blank = 1 + (sign in "*/"), rng.choice(["", "", " "])
    text = spell(rng, left, own) + blank + sign + blank + spell(rng, right, own + 1)
    return f"({text})" if own < level or rng.random() < 0.1 else text


def random_rows(rng: random.Random) -> list[dict[str, Value | None]]:
    """Mostly narrow ones, and else those at the edges of what the kernels and 128 bits hold."""
    def style() -> tuple[int, int]:
        if rng.random() < 0.75:
            return rng.randint(1, 5), rng.randint(0, 3)
        return rng.choice([0, 1, 6, 7, 9, 11, 12, 13, 19]), rng.choice([0, 2, 6, 7, 12, 18])

    def value(digits: int, most: int) -> Value | None:
        decimals = rng.randint(0, most) if is_mixed else most
        limit = 10**(digits + decimals)
        edges = [limit - 1, 0, 1, 2**rng.randrange(120) % limit]
        units = rng.choice([rng.randrange(limit)] * 6 + edges)
        if rng.random() < missing:
            return None
        return Value(Fraction(units * rng.choice([1, 1, -1]), 10**decimals), decimals)

    styles = [style() for _ in NAMES]
    is_mixed, missing = rng.random() < 0.5, rng.choice([0, 0, 0.1])
    return [{name: value(*styles[i]) for i, name in enumerate(NAMES)}
            for _ in range(rng.choice([3, 20, 300]))]


def table(rows: list[dict[str, Value | None]], groups: int) -> str:
    lines = [[str(i % groups), *(written(v.number, v.decimals) if v else "" for v in row.values())]
             for i, row in enumerate(rows)]
    return "".join(",".join(line) + "\n" for line in [["k", *NAMES], *lines])


def figure(number: Fraction, decimals: int, is_rounded: bool) -> str:
    """A rounded one that would falsely print as zero gets the decimals that show it, and 4 more."""
    def printed(places: int) -> Fraction:
        """Unlike an operation, a figure rounds its ties upwards."""
        return Fraction(math.floor(number * 10**places + Fraction(1, 2)), 10**places)

    if is_rounded and number and not printed(decimals):
        decimals = next(d for d in itertools.count() if printed(d)) + 4
    return written(printed(decimals), decimals)


def arithmetic_case(rng: random.Random) -> Case:
    rows = random_rows(rng)
    tree = random_tree(rng, rng.randint(1, 4), rng.choice(["+-*", "+-*", "*", "+-*/", "/"]))
    text = spell(rng, tree)
    if rng.random() < 0.25:
        size = rng.choice(["1", "100", "0.25", "7", "1e-8", "3e15", "12345678901.123456789"])
        tree, text = ("bin", tree, size), f"{text}:bin{size}"
    values: list[Value | None] = []
    bad = []
    for line, row in enumerate(rows, 2):
        try:
            values.append(evaluate(tree, row))
        except OverflowError:
            values.append(None)
            bad.append(line)
    groups = rng.choice([1, 7, len(rows)])
    content = table(rows, groups)
    if bad and rng.random() < 0.3:
        return Case(content, ["-k", "k", "-a", f"sum:{text}"], None, bad[0])
    kept = [(i % groups, value) for i, value in enumerate(values) if i + 2 not in bad]

    use = rng.choice(["figures", "figures", "key", "test"])
    if use == "key" and not isinstance(tree, str):
        counts = Counter(value and value.number for _, value in kept)
        order = sorted(counts, key=lambda number: (number is not None, number or 0))
        return Case(content, ["-k", text, "-a", "count", "--skip-bad"],
                    [["" if n is None else shortest(n), str(counts[n])] for n in order])
    if use == "test" and not re.search("[<=>]", text):
        sign = rng.choice(["<", "<=", ">", ">="])
        bound = rng.choice([value.number for _, value in kept if value] or [Fraction(0)])
        counts = Counter(k for k, value in kept if value and OPERATORS[sign](value.number, bound))
        return Case(content, ["-k", "k", "-w", f"{text}{sign}{written(bound, 18)}", "--skip-bad"],
                    [[str(k), str(counts[k])] for k in sorted(counts)])

    # Zero may be a value that was rounded to it, and is then only printed under -p.
    there = [value for _, value in kept if value]
    is_rounded = any(value.is_rounded for value in there)
    decimals = max((value.decimals for value in there), default=0)
    precision = rng.choice([None, 18, 3])
    by_key: dict[int, list[Fraction]] = {}
    for k, value in kept:
        by_key.setdefault(k, []).extend([value.number] if value else [])
    if is_rounded and any(not value.number for value in there):
        precision = 18
    if is_rounded:
        decimals = min(decimals, 14) + 4 if precision is None else precision
    stretches = is_rounded and precision is None
    return Case(content, ["-k", "k", "-a", f"count:{text},sum:{text},min:{text},max:{text}",
                          "--skip-bad", *([] if precision is None else [f"-p{precision}"])],
                [[str(k), str(len(numbers)),
                  *(figure(of(numbers), decimals, stretches) if numbers else ""
                    for of in (sum, min, max))]
                 for k, numbers in sorted(by_key.items())])


def random_time(rng: random.Random, year: int) -> datetime:
    """Near the start of a year, a month, a week or a day, and often within a second of it."""
    month = rng.choice([1, 1, 3, 3, rng.randint(1, 12)])
    day = rng.randint(1, calendar.monthrange(year, month)[1])
    start = datetime(year, month, rng.choice([1, 1, day]))
    if rng.random() < 0.3:
        start -= timedelta(days=start.weekday())
    reach = rng.choice([0, 1, 10**6, 10**9, 10**11])
    return start + timedelta(microseconds=rng.randint(-reach, reach))


def bucket(when: datetime, count: int, unit: str) -> datetime:
    if unit in UNITS:
        origin = datetime(1970, 1, 5 if unit == "w" else 1)
        length = timedelta(seconds=count * UNITS[unit])
        return origin + (when - origin) // length * length
    months = count * (12 if unit == "y" else 1)
    year, month = divmod((when.year * 12 + when.month - 1) // months * months, 12)
    return datetime(year, month + 1, 1)


def periods_case(rng: random.Random) -> Case:
    years = rng.sample([200, 1582, 1600, 1899, 1900, 1904, 1968, 1969, 1970, 1972, 1999, 2000, 2024,
                        2026, 2038, 2100, 2400, 9998], rng.choice([1, 3, 10]))
    form = rng.choice(["seconds", "micro", "nano", "date", "zone", "unix", "log"])
    if form == "unix":
        years = [year for year in years if 1969 < year < 5000] or [2024]
    times = [random_time(rng, rng.choice(years)) for _ in range(rng.choice([5, 40, 600]))]
    if rng.random() < 0.5:
        times.sort()
    if form not in ("micro", "nano"):
        times = [when.replace(microsecond=0) for when in times]
    if form == "date":
        times = [when.replace(hour=0, minute=0, second=0) for when in times]

    def elsewhere(when: datetime) -> datetime:
        zone = timezone(timedelta(minutes=rng.choice([0, 0, 330, -480, 840])))
        return when.replace(tzinfo=timezone(timedelta(hours=-3))).astimezone(zone)

    cells = [{"seconds": lambda: when.strftime("%4Y-%m-%d %H:%M:%S"),
              "micro": lambda: when.strftime("%4Y-%m-%dT%H:%M:%S.%f"),
              "nano": lambda: when.strftime("%4Y-%m-%dT%H:%M:%S.%f") + f"{rng.randrange(1000):03}",
              "date": lambda: when.strftime("%d.%m.%4Y"),
              "zone": lambda: elsewhere(when).isoformat(),
              "unix": lambda: str((when - datetime(1970, 1, 1)) // timedelta(seconds=1)),
              "log": lambda: when.strftime("%d/%b/%4Y:%H:%M:%S +0100")}[form]() for when in times]
    if form == "unix":
        cells, times = ([c for c, t in zip(cells, times) if t.year > 1969] or ["0"],
                        [t for t in times if t.year > 1969] or [datetime(1970, 1, 1)])
    blanks = 0 if form == "log" else rng.choice([0, 0, 3])
    for _ in range(blanks):
        cells.insert(rng.randint(0, len(cells)), rng.choice(["", "NA"]))
    content = ("".join(f'h - - [{cell}] "GET / HTTP/1.1" 200 5\n' for cell in cells)
               if form == "log" else "time,n\n" + "".join(f"{cell},1\n" for cell in cells))

    ranked: list[tuple[Any, str]]
    if rng.random() < 0.6:
        unit = rng.choice(list(STARTS))
        count = rng.choice([1, 1, 1, 2, 3, 5, 7, 10, 15, 90])
        suffix = f"{count}{unit}"
        ranked = [(start, start.strftime(STARTS[unit]))
                  for start in (bucket(when, count, unit) for when in times)]
    else:
        letters = rng.sample("YmdHMSuabF", rng.randint(1, 3))
        suffix = rng.choice(["", " ", ":", "-", "/", "h ", "%%"]).join("%" + c for c in letters)
        used = "".join(letters).replace("F", "Ymd").replace("b", "m").replace("a", "u")
        pattern = re.sub("%.", lambda m: {"%Y": "%4Y", "%F": "%4Y-%m-%d"}.get(m[0], m[0]), suffix)
        ranked = [([int(when.strftime("%" + c)) for c in "YmduHMS" if c in used],
                   when.strftime(pattern)) for when in times]
    rows = [[text, str(len(list(same)))] for (_, text), same in itertools.groupby(sorted(ranked))]
    options = {"zone": ["--zone=-03:00"], "unix": ["--dates=unix"]}.get(form, [])
    return Case(content, ["-k", f"time:{suffix}", "-a", "count", *options],
                [["", str(blanks)]] * (blanks > 0) + rows)


def python_tree(node: ast.expr, text: str) -> Any:
    """What Python's grammar makes of plain arithmetic. Anything else is a ValueError."""
    signs = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
    if isinstance(node, ast.BinOp) and type(node.op) in signs:
        return signs[type(node.op)], python_tree(node.left, text), python_tree(node.right, text)
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return "-", "0", python_tree(node.operand, text)
    word = text[node.col_offset:node.end_col_offset]
    if re.fullmatch(r"[a-d]|[0-9]{1,9}(\.[0-9]{0,9})?|\.[0-9]{1,9}", word):
        return word
    raise ValueError(word)


def run_mutant(checker: check.Checker, rng: random.Random) -> str | None:
    """No text may end in a signal, or in both a result and a refusal. Plain arithmetic has Python's
    value, and whatever has only its signs and is none is refused."""
    plain = [*NAMES, *"+-*/()()12. "]
    pieces = plain if rng.random() < 0.6 else plain + [
        *"$${}}:%<>=~!,\"'\t\\e0é", "${", ":lower", ":bin5", ":5m", ":%H", ":1-2", " or ", " and ",
        "1e9", "9" * 20, "(" * 30, ")" * 30, "-" * 40, "+a" * 130, "a" * 990, ":lower" * 40]
    text = re.sub(r"\$\{(.)\}|\$(?=[a-d])|\$-?\d", lambda m: m[1] or "a" * (len(m[0]) > 1),
                  spell(rng, random_tree(rng, 3, "+-*/")).lower())
    for _ in range(rng.randint(1, 4)):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(pieces + [""] * 4) + text[at + rng.randrange(2):]
    row: dict[str, Value | None] = dict(zip(NAMES, map(constant, ["2", "3.5", "-7", "11"])))
    (checker.folder / "in").write_text(table([row], 1))
    use = rng.choice([["-a", f"sum:{text}"]] * 3 + [["-k", text], ["-w", f"{text}>$" + text]])
    run = checker.start(["-k", "k", *use, "-p18", "-ftsv", "in"])
    if run.returncode not in (0, 1) or run.returncode and (run.stdout or not run.stderr):
        return f"{use}: status {run.returncode}"
    text = text.strip()
    if use[0] != "-a" or not set(text) <= set(plain) or not set(text) & set(NAMES):
        return None
    try:
        value = evaluate(python_tree(ast.parse(text, mode="eval").body, text), row)
    except (SyntaxError, ValueError, OverflowError):
        # Python has no leading zeros or long constants here, but 1brc does.
        is_known = len(text) < 100 and not re.search(r"[0-9]{9}", text)
        return f"{use}: not refused" if is_known and not run.returncode else None
    if len(text) > 100 or re.search("[-( ]{25}", text):  # these may pass a limit
        return None
    cell = run.stdout.decode().rstrip("\n").rpartition("\t")[2]
    if run.returncode or (Fraction(cell) if cell else None) != (value and value.number):
        return f"{use}: {cell!r} for {value} {run.stderr.decode()}"
    return None


def run_case(checker: check.Checker, rng: random.Random, case: Case) -> str | None:
    (checker.folder / "in").write_text(case.content)
    runs = [checker.start([f"--isa={tier}", f"-j{rng.randint(1, 3)}", "-ftsv",
                           f"--read-size={rng.choice([100, 3000, 10**6])}", *case.options, "in"])
            for tier in checker.tiers]
    if case.rows is None:
        wanted = f"in:{case.bad_line}: the value is too large".encode()
        return next((f"{run.args[1:]}: {run.stderr!r}" for run in runs
                     if run.returncode != 1 or wanted not in run.stderr), None)
    middle = rng.randrange(len(case.content))
    partials = [checker.start([f"--range={bounds}", "-fpartial", *case.options, "in"]).stdout
                for bounds in (f":{middle}", f"{middle}:")]
    printing = [option for option in case.options if re.fullmatch(r"-p\d+", option)]
    runs.append(checker.start(["--merge", "-ftsv", *printing], b"".join(partials)))
    for run in runs:
        rows = [line.split("\t") for line in run.stdout.decode().splitlines()[1:]]
        if run.returncode or rows != case.rows:
            wrong = [(a, b) for a, b in itertools.zip_longest(rows, case.rows) if a != b][:1]
            return f"{run.args[1:]} of {case.options}: {wrong} {run.stderr.decode()}"
    return None


def main() -> None:
    kinds = {"arithmetic": arithmetic_case, "periods": periods_case}
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kinds", nargs="+", choices=[*kinds, "mutants"])
    parser.add_argument("--seed", type=int, help="of the first case; by default a new one")
    parser.add_argument("--cases", type=int, default=100, help="of each kind")
    parser.add_argument("--seconds", type=float, help="go on for so long instead")
    parser.add_argument("--program", default=check.DEFAULT_PROGRAM)
    options = parser.parse_args()
    first = random.randrange(10**9) if options.seed is None else options.seed
    end, done = time.monotonic() + (options.seconds or 0), 0
    with tempfile.TemporaryDirectory() as folder:
        checker = check.Checker(options.program, Path(folder))
        while time.monotonic() < end if options.seconds else done < options.cases:
            for kind in options.kinds:
                rng = random.Random(f"{kind} {first + done}")
                fault = (run_mutant(checker, rng) if kind == "mutants"
                         else run_case(checker, rng, kinds[kind](rng)))
                if fault:
                    sys.exit(f"{kind} --seed={first + done}: {fault}")
            done += 1
    print(f"{', '.join(options.kinds)}: {done} cases agree, from --seed={first}")


if __name__ == "__main__":
    main()
