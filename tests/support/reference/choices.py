"""Which groups a result shows: --having and --per, by docs/results.md."""

import operator
import re
from dataclasses import dataclass
from fractions import Fraction

from . import times
from .columns import BLANKS, fold, fold_latin1
from .summary import ONE, Refusal

MAX_DEMANDS = 64
OPERATORS = {b"=": operator.eq, b"!=": operator.ne, b"<": operator.lt, b"<=": operator.le,
             b">": operator.gt, b">=": operator.ge}


@dataclass
class Demand:
    title: bytes
    holds: object  # one of OPERATORS
    number: Fraction
    time: times.Time

    def passes(self, figure, value, kind):
        """`kind` is that of a figure which is a time. A deviation comes as its square."""
        if value is None:
            return False
        if kind is not None:
            start, end = Fraction(self.time.value, ONE), Fraction(self.time.end(), ONE)
            return self.holds((value >= end) - (value < start), 0)
        return self.holds(value, self.number * (abs(self.number) if figure.name == "sd" else 1))


def read_number(text):
    match = re.fullmatch(rb"([-+]?)(\d*)\.?(\d*)(?:[eE]([-+]?\d+))?", text)
    if not match or not 1 <= len(match[2] + match[3]) <= 60:
        return None
    exponent = int(match[4] or 0) - len(match[3])
    if abs(exponent) > 100:
        return None
    return int(match[1] + match[2] + match[3]) * Fraction(10)**exponent


def read_time(text):
    try:
        if re.fullmatch(rb"\d{4}", text):
            return times.Time(times.count(int(text)), times.YEAR)
        time = times.read(text)
    except times.NoTime:
        return None
    return None if time.is_number or time.offset is not None or time.doubt else time


def read_demand(text):
    """None for a text that is no test."""
    match = re.fullmatch(rb"(?s)(.*?)([<>!]?=|[<>])([^<=>]*)", text)
    if not match:
        return None
    title, bound = match[1].strip(BLANKS), match[3].strip(BLANKS)
    demand = Demand(title, OPERATORS[match[2]], read_number(bound), read_time(bound))
    is_sound = title and title[-1] not in b"<=>" and (demand.number is not None or demand.time)
    return demand if is_sound else None


def read_having(text):
    """The alternatives, each a list of demands that must all hold."""
    alternatives, start = [[]], 0
    for join in re.finditer(rb"(?i)(?= (and|or) )", text):
        if join.start() >= start and (demand := read_demand(text[start:join.start()])):
            alternatives[-1].append(demand)
            alternatives += [[]] * (join[1].lower() == b"or")
            start = join.end(1) + 1
    if not (demand := read_demand(text[start:])):
        raise Refusal("a usage error")
    alternatives[-1].append(demand)
    return alternatives


def demands(options):
    return [demand for alternatives in options.having for each in alternatives for demand in each]


def per_columns(options, names):
    """The indexes of the key columns of --per. `names` has what each was typed as, its title, and
    its field's number or None.
    """
    def find(text):
        def alike(name, simplify=fold):
            return simplify(b"|%s|" % name) == simplify(b"|%s|" % text)
        number = re.fullmatch(rb"(key)?(\d+)", text + b"1" * (text == b"key" and len(names) == 1))
        ways = [[alike(typed) for typed, _, _ in names],
                [alike(title, fold_latin1) for _, title, _ in names],
                [typed[len(text):][:1] == b":" and alike(typed[:len(text)])
                 for typed, _, _ in names],
                [number and not number[1] and int(number[2]) == field for _, _, field in names],
                [number and number[1] and int(number[2]) == n + 1 for n in range(len(names))]]
        for way, matches in enumerate(ways if text else []):
            found = [index for index, is_match in enumerate(matches) if is_match]
            if len(found) == 1 or (found and not way):
                return found
            if found:
                break
        raise Refusal("no such key column, or several")
    pieces = [] if options.per is None else options.per.split(b",")
    return sorted({index for piece in pieces for index in find(piece.strip(BLANKS))})
