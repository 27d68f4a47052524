#!/usr/bin/env python3
"""Tests on times against Python's datetime, and on numbers against its decimal.

The values come first and their texts are made from them, so nothing here shares a rule for reading
with 1brc or its reference. Each case runs on every tier, and as the merged partials of ranges.
"""

import argparse
import operator
import random
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from decimal import Decimal
from pathlib import Path
from typing import Any, Callable

from cases import check

OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt,
    ">=": operator.ge}
EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
FIELDS = ["year", "month", "day", "hour", "minute", "second"]
MONTH, DAY, MINUTE, SECOND = 1, 2, 4, 5  # grains; each digit of a fraction is one more
DATES = {None: ["%4Y-%m-%d", "%4Y/%m/%d", "%4Y-%-m-%-d", "%d/%b/%4Y", "%d-%b-%4Y", "%b %-d, %4Y",
                "%a, %-d %B %4Y", "%d.%m.%4Y", "%-d.%-m.%4Y"],
         "dmy": ["%d/%m/%4Y", "%-d/%-m/%4Y", "%d-%m-%4Y"], "mdy": ["%m/%d/%4Y", "%-m/%-d/%4Y"]}


@dataclass
class Case:
    cells: list[str]
    options: list[str]
    rows: list[str]  # of the result, as TSV


def cut(when: datetime, grain: int) -> datetime:
    """The start of its period."""
    unit = 10**min(6, max(0, SECOND + 6 - grain))
    return when.replace(microsecond=when.microsecond // unit * unit, **{
        name: int(name == "day") for name in FIELDS[grain + 1:]})


def time_writer(rng: random.Random, grain: int, order: str | None) -> Callable[[datetime], str]:
    """One form, which has an offset if its time does."""
    if grain == MONTH:
        whole = rng.choice(["%4Y-%m", "%4Y/%m", "%b %4Y"])
        return lambda when: when.strftime(whole)
    date, point = rng.choice(DATES[rng.choice([None, order])]), rng.choice(".,")
    hour, half = rng.choice([("%H", "")] * 3 + [("%-H", ""), ("%-I", " %p")])
    clock = rng.choice("T " if date[2] == "Y" else ": ") + hour + ":%M" + ":%S" * (grain > MINUTE)
    has_colon, has_z = rng.random() < 0.5, rng.random() < 0.5 and not half

    def write(when: datetime) -> str:
        text = when.strftime(date + clock * (grain > DAY))
        text += (point + f"{when.microsecond:06}000"[:grain - SECOND]) * (grain > SECOND)
        zone = when.strftime("%z")
        zone = "Z" if has_z and zone == "+0000" else zone and zone[:3] + ":" * has_colon + zone[3:]
        return text + when.strftime(half * (grain > DAY)) + zone
    return write


def unix_writer(grain: int) -> Callable[[datetime], str]:
    """Milliseconds, microseconds or nanoseconds if the grain has them, and else seconds."""
    def write(when: datetime) -> str:
        seconds = Decimal((when - EPOCH) // timedelta(microseconds=1)).scaleb(-6)
        digits = grain - SECOND
        return f"{seconds:.{digits}f}" if digits % 3 else f"{seconds.scaleb(digits):.0f}"
    return write


def iso(when: datetime, grain: int) -> str:
    text = when.replace(tzinfo=None).isoformat(timespec="microseconds") + "000"
    return text[:[4, 7, 10, 16, 16, 19][grain] if grain <= SECOND else 20 + grain - SECOND]


def time_case(rng: random.Random) -> Case:
    style = rng.choice(["plain", "plain", "summer", "zones", "unix"])
    year = rng.choice([2000, 2024, 2026, 2100] + [3, 1600, 1900, 1970, 9997] * (style != "unix"))
    middle = datetime(year, rng.choice([1, 3, rng.randint(1, 12)]), 1)
    reach = rng.choice([2, 200, 10**5, 4 * 10**6, 3 * 10**7])
    order = rng.choice([None, "dmy", "mdy"])
    grains = [*[MONTH, DAY, DAY] * (style == "plain"), *[MINUTE] * (style != "unix"), SECOND,
              SECOND, *range(SECOND + 1, SECOND + 10)]
    minutes = {"plain": [], "summer": [60, 120], "zones": [0, -210, 345, 840], "unix": [0]}[style]
    zones = [timezone(timedelta(minutes=each)) for each in minutes] or [None]
    target = timezone(timedelta(minutes=rng.choice([0, 60, -570]))) \
        if style == "zones" or rng.random() < 0.2 else None

    def near() -> datetime:
        return middle + timedelta(seconds=rng.uniform(-reach, reach))

    def clock(when: datetime) -> datetime:
        return (when.astimezone(target) if target and when.tzinfo else when).replace(tzinfo=None)

    forms = [(grain, unix_writer(grain) if style == "unix" else time_writer(rng, grain, order))
             for grain in rng.choices(grains, k=rng.choice([1, 1, 3]))]
    chosen = rng.choices(forms, k=rng.choice([1, 9, 700]))
    values = [cut(near(), grain).replace(tzinfo=rng.choice(zones)) for grain, _ in chosen]
    cells = [write(when) for (_, write), when in zip(chosen, values)]

    grain, sign = rng.choice([MONTH, DAY, MINUTE, SECOND, *grains]), rng.choice(list(OPERATORS))
    is_instant = grain >= MINUTE and (target or style != "plain") and rng.random() < 0.5
    zone = timezone(timedelta(minutes=rng.choice([0, -300, 330])))

    def as_bound(when: datetime) -> datetime:
        if not is_instant:
            return cut(clock(when), grain)
        return cut((when if when.tzinfo else when.replace(tzinfo=target)).astimezone(zone), grain)
    bound = as_bound(rng.choice([rng.choice(values), near().replace(tzinfo=zones[0])]))
    passed = [index for index, when in enumerate(values) if OPERATORS[sign](as_bound(when), bound)]

    options = ["-w", f"v{sign}{time_writer(rng, grain, order)(bound)}"]
    options += [f"--dates={order}"] * bool(order)
    options += [f"--zone={middle.replace(tzinfo=target):%z}"] * bool(target)
    if style == "unix":
        return Case(cells, [*options, "-a", "count"], [f"{index}\t1" for index in passed])
    finest = max((chosen[index][0] for index in passed), default=0)
    return Case(cells, [*options, "-a", "max:v"],
                [f"{index}\t{iso(clock(values[index]), finest)}" for index in passed])


def spell(rng: random.Random, value: Decimal) -> str:
    """With or without an exponent, and with needless zeros at the end."""
    negative, digits, exponent = value.as_tuple()
    zeros = rng.choice([0, 0, 1, 20]) * bool(value)
    shift = rng.choice([0, 0, 1, -5]) + value.adjusted() * (abs(value.adjusted()) > 40)
    scaled = Decimal((negative, digits + (0,) * zeros, int(exponent) - zeros - shift * bool(value)))
    return f"{scaled:f}" + f"e{shift}" * bool(shift and value)


def number_case(rng: random.Random) -> Case:
    """The values crowd around one, so many differ only in digits that 1brc does not keep."""
    size, exponent = rng.choice([1, 3, 8, 19, 30]), rng.choice([0, 0, -2, -6, -7, -18, -19, -30,
                                                                -400, 6, 12, 19, 400])
    middle = rng.randrange(-10**size, 10**size)

    def near() -> Decimal:
        finer = rng.choice([0, 0, 0, 1, 25])
        whole = rng.choice([middle] * 6 + [0, -middle]) * 10**finer + rng.randint(-2, 2)
        return Decimal(f"{whole}e{exponent - finer}")
    values = [near() for _ in range(rng.choice([1, 9, 700]))]
    tests = [[(rng.choice(list(OPERATORS)), near()) for _ in range(rng.choice([1, 1, 2]))]
             for _ in range(rng.choice([1, 1, 3]))]
    text = " or ".join(" and ".join(f"v{sign}{spell(rng, bound)}" for sign, bound in each)
                       for each in tests)
    return Case([spell(rng, value) for value in values], ["-w", text, "-a", "count"],
                [f"{index}\t1" for index, value in enumerate(values)
                 if any(all(OPERATORS[sign](value, bound) for sign, bound in each)
                        for each in tests)])


def run_case(checker: check.Checker, rng: random.Random, case: Case) -> str | None:
    """What is wrong, if anything."""
    content = "k|v\n" + "".join(f"{index}|{cell}\n" for index, cell in enumerate(case.cells))
    (checker.folder / "in").write_text(content)
    question = ["-t|", "-k", "k", *case.options, "in"]
    runs: list[subprocess.CompletedProcess[bytes]] = [
        checker.start([f"--isa={tier}", f"-j{rng.randint(1, 3)}", "-ftsv",
                       f"--read-size={rng.choice([100, 3000, 10**6])}", *question])
        for tier in checker.tiers]
    middle = rng.randrange(len(content))
    partials = [checker.start([f"--range={bounds}", "-fpartial", *question]).stdout
                for bounds in (f":{middle}", f"{middle}:")]
    runs.append(checker.start(["--merge", "-ftsv"], b"".join(partials)))
    for run in runs:
        wrong = sorted(set(run.stdout.decode().splitlines()[1:]) ^ set(case.rows))
        if wrong or run.returncode:
            cells = [case.cells[int(row.split()[0])] for row in wrong[:4]]
            return f"{run.args[1:]}: {wrong[:4]} of {cells} {run.stderr.decode()}"
    return None


def main() -> None:
    kinds = {"times": time_case, "numbers": number_case}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=list(kinds))
    parser.add_argument("--seed", type=int, default=1, help="of the first case")
    parser.add_argument("--cases", type=int, default=100)
    parser.add_argument("--program", default=check.DEFAULT_PROGRAM)
    options = parser.parse_args()
    kept = total = 0
    with tempfile.TemporaryDirectory() as folder:
        checker = check.Checker(options.program, Path(folder))
        for seed in range(options.seed, options.seed + options.cases):
            rng = random.Random(f"{options.kind} {seed}")
            case = kinds[options.kind](rng)
            if fault := run_case(checker, rng, case):
                sys.exit(f"{options.kind} --seed={seed}: {fault}")
            kept, total = kept + len(case.rows), total + len(case.cells)
    print(f"{options.kind}: {kept} of {total} rows pass, as they should")


if __name__ == "__main__":
    main()
