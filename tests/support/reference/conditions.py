"""The tests of -w, by docs/tests.md."""

import operator
import re
from dataclasses import dataclass, replace
from decimal import Decimal

from . import times
from .clocks import region
from .columns import WHOLE_LINE, Column
from .summary import ONE, Refusal
from .times import NoTime, Undecided
from .units import Amounts, go_together, peel, unit_of
from .values import BadRow, MissingValue, read_value, ungroup

SIGNS = rb"[!<>]=|!~|[=<>~]"
COMPARISONS = {"=": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt,
               ">=": operator.ge, "~": operator.contains}
JOIN = rb"(?i: and | or |&&|\|\|)"
NO_SIGN = rb"[^=<>~]"
CLOSED = re.compile(rb"""(?s)[ \t]*(".*?"|'.*?'|\$\{.*?\}) *(?:\Z|(%s)(?=.*[=<>~]))""" % JOIN)
INNER_QUOTE = re.compile(rb"""(?s)(["']).*(?<!\\)\1""")
# Of several conjunctions before an operator, the last counts.
BARE = re.compile(rb"(?s)(.*?)(?:\Z|(?=%s%s*[=<>~])(%s*)(%s))" % (JOIN, NO_SIGN, NO_SIGN, JOIN))
WORD = re.compile(rb"[A-Za-z_\x80-\xff]\D*|[A-Za-z_][-\w]*")
PADDED = re.compile(rb"[-+]?0[\deE]")
PATTERN = re.compile(rb"(?s)\A[\^%]|[$%]\Z|[|*]|\.\+|\\\.|\\[dsw](?![A-Za-z])|\[.-|\A\d+[xX]+\Z")


def encoding_of(text):
    """By its first byte beyond ASCII."""
    found = re.search("[^\0-\x7f]", text.decode("utf-8", "surrogateescape"))
    return found and ("other" if "\udc80" <= found[0] <= "\udcff" else "utf-8")


def exact(text, values):
    """The number that a text is, beyond any rounding, or None if it is a duration."""
    number, sign, _ = peel(text)
    number = ungroup(number, values.decimal_comma) if values.thousands else number
    match = re.fullmatch(r"([-+]?[\d.]+)(?:[eE]([-+]?\d+))?",
                         number.decode("utf-8", "replace").replace("−", "-").replace(",", "."))
    if not match:
        return None
    negative, digits, exponent = Decimal(match[1]).as_tuple()
    exponent += max(-2**59, min(2**59, int(match[2] or 0)))
    return Decimal((negative ^ (sign < 0), digits, exponent))


def number_of(text, values):
    """Raises BadRow, but not for a number that is too large."""
    try:
        rounded = Decimal(f"{values.read(text)[0]}e-18")
    except BadRow as fault:
        if str(fault) != "too large a number":
            raise
    found = exact(text, values)
    return rounded if found is None else found


def readings(text):
    """The values that the styles of numbers give a text."""
    number, sign, _ = peel(text)
    for decimal_comma in False, True:
        for spelling in number, ungroup(number, decimal_comma):
            try:
                yield read_value(spelling, decimal_comma)[0] * (sign or 1)
            except BadRow:
                pass


@dataclass(frozen=True)
class Test:
    column: Column
    operator: str
    typed: bytes  # all on the right
    text: bytes
    is_quoted: bool = False
    other: Column = None
    join: bytes = b""  # to the next test of its -w
    number: Decimal = None
    is_time: bool = False
    suspect: str = None

    def is_ordering(self):
        return self.operator[0] in "<>"

    def is_text(self):
        return not (self.other or self.is_time or self.number is not None)

    def holds(self, left, right):
        return COMPARISONS[self.operator.lstrip("!")](left, right)

    def spelling(self):
        return self.column.text + self.operator.encode() + self.typed

    def time(self, order=None):
        """Of the numbers, only years about now and Unix times are."""
        if re.fullmatch(rb" *(19|20)\d\d *", self.text):
            return times.Time(times.count(int(self.text)), times.YEAR, is_number=True)
        return times.read(self.text, order)

    def with_bound(self, values):
        """Knowing whether its text is a number or a time."""
        if self.other or self.is_quoted or "~" in self.operator:
            return self
        try:
            values.read_number(self.text)
            is_number = True
        except BadRow as fault:
            is_number = str(fault) == "too large a number"
        is_number &= self.is_ordering() or not PADDED.match(self.text)
        try:
            time = self.time()
            is_time = time.offset != times.NAMED and (
                not time.is_number or (is_number and time.value // ONE != 0))
        except NoTime:
            is_time = False
        if self.is_ordering() and not (is_number or is_time or WORD.fullmatch(self.text)):
            raise Refusal("a bound that gives no order")
        number = exact(self.text, values) if is_number else None
        return replace(self, number=number, is_time=is_time)

    def with_suspect(self, heading, options):
        if self.is_quoted or self.other or (self.is_time and self.number is None):
            return self
        named = heading.numbers_of(self.text) if self.is_text() and heading.has_names else []
        if named[1:] or named not in ([], heading.candidates(self.column)):
            if self.is_ordering():
                raise Refusal("a bound that names a column")
            return replace(self, suspect="column")
        if self.is_ordering() or (not self.is_text() and (options.decimal_comma
                                                          or options.thousands)):
            return self
        return replace(self, suspect="pattern" if PATTERN.search(self.text) else
                       "list" if re.search(rb"(?i),| or ", self.text) else None)


def read_tests(text, require):
    """Those of one -w."""
    name, sign, rest = require(re.fullmatch(rb"(?s)(.*?)(%s)(.*)" % SIGNS, text)).groups()
    require(not re.match(rb"[=<>~]", rest))
    match = CLOSED.match(rest)
    if match and not (b"~" in sign and INNER_QUOTE.match(match[1][:-1])):
        typed, join = match.groups()
        text, is_quoted = typed[1:-1], True
        other = typed[0] == ord("$") and require(Column.read(typed[2:-1]))
    else:
        match = BARE.match(rest)
        typed, join = match[1] + (match[2] or b""), match[3]
        typed = text = (typed.rstrip(b" ") if join else typed).lstrip(b" \t")
        other, is_quoted = text[:1] == b"$" and Column.read(text[1:]), False
        other = other and (other.number not in (0, WHOLE_LINE) or WORD.match(text[1:2])) and other
    word = join and (b"and" if join.strip().lower() in (b"and", b"&&") else b"or")
    test = Test(require(Column.read(name)), sign.decode(), typed, text, is_quoted, other or None,
                word or b"")
    return [test, *(read_tests(rest[match.end():], require) if join else [])]


class Judge:
    """Applies the tests to the rows of one file. A verdict is before the operator's `!`."""

    def __init__(self, summary, values, clocks):
        self.summary, self.question, self.values, self.clocks = (summary, summary.question, values,
                                                                 clocks)

    def check_bounds(self, has_rows):
        for test in self.question.all_tests():
            if test.is_text() and test.is_ordering() and not test.is_quoted \
                    and self.clocks.shown(test.column).has_mostly_values():
                raise Refusal("a word as the bound of numbers or times")
            if test.is_time and test.time().doubt:
                shown = self.clocks.shown(test.column)
                if shown.order:
                    self.summary.note(self.question.fact_title(test.column), "order",
                                      *[1 + (shown.order == "mdy")] * 2)
                elif has_rows and (test.is_ordering() or not shown.has_either):
                    raise Refusal("a bound in either order")

    def keeps(self, cell):
        """Whether a row passes. One that cannot be judged does, and is bad if it passes all."""
        faults, passes = [], []
        for group in self.question.tests:
            alternatives = [True]
            for test in group:
                is_negated = test.operator[0] == "!"
                try:
                    verdict = self.verdict(test, cell)
                except (BadRow, Undecided) as fault:
                    faults.append(fault)
                    verdict = not is_negated
                if test.suspect:
                    self.note(test, test.suspect, verdict)
                alternatives[-1] &= verdict != is_negated
                alternatives += [True] * (test.join != b"and")
            passes.append(any(alternatives[:-1]))
        if faults and all(passes):
            raise faults[0]
        return all(passes)

    def note(self, test, name, is_found):
        if name != "time" or test.number is None:
            self.summary.note(test.spelling(), name, 0, int(is_found))

    def verdict(self, test, cell):
        text = cell(test.column)
        if test.other:
            return self.of_pair(test, text, cell(test.other))
        if test.is_text():
            return self.of_text(test, text)
        try:
            if self.question.has_numbers(test, test.column, self.values):
                return self.of_number(test, text)
            return self.of_time(test, text)
        except MissingValue:
            return False

    def is_code(self, column, text):
        return text == b"NA" and text not in self.values.spellings and not column.suffix() \
            and self.clocks.shown(column).has_codes()

    def of_text(self, test, text):
        if test.is_ordering():
            is_missing = self.values.is_missing(text) and not self.is_code(test.column, text)
            return not is_missing and test.holds(text, test.text)
        verdict = test.holds(text, test.text)
        if encoding_of(test.text) == "utf-8" and (verdict or encoding_of(text) == "other"):
            verdict = verdict or test.holds(text.decode("latin-1").encode(), test.text)
            self.note(test, "encoding", verdict)
        return verdict

    def in_period(self, test, text):
        bound = test.time(self.clocks.shown(test.column).order)
        is_instant = bound.offset is not None
        bound = bound.moved(self.question.options.zone or 0) if is_instant else bound
        value = self.clocks.read(test.column, text, bound.kind, is_instant,
                                 not test.is_ordering() and len(bound.orders) == 2).value
        return test.holds((value >= bound.end()) - (value < bound.value), 0)

    def of_time(self, test, text):
        if test.is_ordering():
            return self.in_period(test, text)
        try:
            verdict = self.in_period(test, text)
        except NoTime:
            self.note(test, "time", False)
            return False
        except Undecided:
            self.note(test, "time", True)
            raise
        self.note(test, "time", True)
        return verdict

    def of_number(self, test, text):
        values = self.question.values_of(test.column, self.values)
        try:
            return test.holds(number_of(text, values), test.number)
        except MissingValue:
            raise
        except BadRow as fault:
            try:
                if test.is_time:
                    return self.in_period(test, text)
            except NoTime:
                pass
            if test.is_ordering():
                raise fault
            if str(fault) == "another unit":
                return not self.values.failure(text) and exact(text, values) == test.number
            if abs(test.number) < 10**19 and values.read_number(test.text)[0] in readings(text):
                raise fault
            return False

    def of_pair(self, test, *texts):
        if not test.column.number and re.match(rb"\$\d", test.typed) and texts[0][:1] == b"$":
            raise Undecided("a bound that may be an amount")
        if "~" in test.operator:
            return test.holds(*texts)
        numbers = []
        for column, text in zip((test.column, test.other), texts):
            try:
                numbers.append(number_of(text, self.question.values_of(column, self.values)
                                         if self.question.has_numbers(test, column, self.values)
                                         else Amounts(self.values)))
            except BadRow as fault:
                numbers.append(NoTime("a code") if self.is_code(column, text) else fault)
        faults = [each for each in numbers if isinstance(each, BadRow)]
        if any(isinstance(fault, MissingValue) for fault in faults):
            return not test.is_ordering() and test.holds(*texts)
        if not faults and (test.is_ordering() or not any(map(PADDED.match, texts))):
            units = [unit_of(*each) for each in zip(texts, numbers)]
            if not all(units) or go_together(*units):
                return test.holds(*numbers)
        if faults and (pair := self.pair_of_times(test, texts)):
            return test.holds(*pair)
        if len(faults) == 1 and str(faults[0]) == "an ambiguous number":
            raise faults[0]
        if test.is_ordering() and not all(map(WORD.fullmatch, texts)):
            raise BadRow("unlike values")
        return test.holds(*texts)

    def pair_of_times(self, test, texts):
        columns = test.column, test.other
        try:
            pair = list(map(self.clocks.parse, columns, texts))
        except (NoTime, MissingValue):
            return None
        if pair[0].kind != pair[1].kind:
            return None
        if any(time.doubt for time in pair):
            raise Undecided("a doubt about the order")
        if self.question.options.zone is not None or all(time.has_offset() for time in pair):
            pair = list(map(self.clocks.convert, columns, pair, [True] * 2))
        elif all(time.offset is not None for time in pair) \
                and len({time.has_offset() or region(time) for time in pair}) > 1:
            for time in pair:
                self.clocks.convert(test.column, time)
        return [time.value for time in pair]
