"""The question of a run, by "QUESTIONS" in the manual: its columns, tests and figures."""

import operator
import re
from dataclasses import dataclass, replace

from .columns import BLANKS, Column, Heading
from .summary import Group, Refusal, subject_title
from .units import Amounts
from .values import BadRow, MissingValue, is_number_in_some_style

MAX_COLUMNS = 128
MAX_FIGURES = 256
OF_TEXTS = ("count", "distinct")
PRESET = "min", "mean", "max", "count", "sum"
SEVERAL_COLUMNS = "count", "min", "mean", "max", "sum"
COMPARISONS = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le,
               ">": operator.gt, ">=": operator.ge}


@dataclass(frozen=True)
class Item:
    """Of -a. As a figure, it has the index of its column among the numbers and texts."""

    name: str
    rank: object = None  # of a percentile, a Fraction from 0 to 1
    column: Column = None
    index: int = None

    def identity(self):
        return self.name if self.rank is None else self.rank, self.column and self.column.identity()


@dataclass(frozen=True)
class Test:
    column: Column
    operator: str
    text: bytes

    def bound(self, values):
        """The number to compare with, or None if texts are compared."""
        if "~" in self.operator:
            return None
        try:
            value, _ = values.read_number(self.text)
            if not values.is_tiny(self.text, value):
                return value
        except BadRow as fault:
            if (self.text and str(fault) in ("no number", "a missing value")
                    and not is_number_in_some_style(self.text)):
                return None
        if self.operator[0] in "<>":
            raise Refusal("a bound that cannot be read")
        return None

    def passes(self, field, values):
        """Raises BadRow if the field must be ordered as a number, and is none."""
        if "~" in self.operator:
            return (self.text in field) == (self.operator == "~")
        bound = self.bound(values)
        if bound is None:
            return COMPARISONS[self.operator](field, self.text)
        try:
            value, _ = values.read(field)
        except BadRow as fault:
            if isinstance(fault, MissingValue) or self.operator in ("=", "!="):
                return self.operator == "!="
            raise
        return COMPARISONS[self.operator](value, bound)


def unique(things):
    """The first of each identity."""
    kept = {}
    for thing in things:
        kept.setdefault(thing.identity(), thing)
    return list(kept.values())


class Question:
    """The first file's first row decides what the typed columns mean."""

    def __init__(self, options, heading=None):
        heading = heading or Heading([])
        self.options, self.column_titles = options, None
        self.keys = [heading.interpret(column) for column in options.keys]
        values = [heading.interpret(column) for whole, pieces in options.values
                  for column in ([whole] if heading.candidates(whole) else pieces)]
        items = [replace(item, column=item.column and heading.interpret(item.column))
                 for item in options.items]
        tests = [replace(test, column=heading.interpret(test.column)) for test in options.tests]
        self.typed = [column for column in [*values, *self.keys, *(each.column for each in
                                                                   items + tests)]
                      if column and column.text]
        self.is_preset = not items and len(values) <= 1
        items = items or [Item(name) for name in (PRESET if self.is_preset else SEVERAL_COLUMNS)]
        self.choose_figures(items, values or [Column.default(2)])
        self.tests = self.group_tests(tests, heading)
        self.is_plain = self.is_preset and not tests and all(map(Column.is_plain, self.typed))
        if len(self.figures) > MAX_FIGURES or len(self.columns()) > MAX_COLUMNS:
            raise Refusal("too large a question")

    def choose_figures(self, items, values):
        figures = unique(replace(item, column=column) for item in items for column in
                         ([item.column] if item.column or item.name == "count" else values))
        self.numbers = unique(each.column for each in figures if each.name not in OF_TEXTS)
        numbers = [column.identity() for column in self.numbers]

        def is_of_text(figure):
            """count:COL can count a column of numbers too."""
            return figure.name == "distinct" or figure.column.identity() not in numbers
        self.texts = unique(each.column for each in figures if each.column and is_of_text(each))
        texts = [column.identity() for column in self.texts]

        def index(figure):
            if is_of_text(figure):
                return len(numbers) + texts.index(figure.column.identity())
            return numbers.index(figure.column.identity())
        self.figures = [replace(each, index=index(each)) if each.column else each
                        for each in figures]

    @staticmethod
    def group_tests(tests, heading):
        """A list of alternatives for each condition."""
        groups = {}
        for place, test in enumerate(tests):
            column, found = test.column, heading.candidates(test.column)
            if len(found) == 1:
                from_end = found[0] < 0 and not heading.is_ragged
                column = replace(column, number=found[0] + from_end * (len(heading.fields) + 1))
            groups.setdefault(column.identity() if test.operator == "=" else place, []).append(test)
        return list(groups.values())

    def columns(self):
        return [*self.numbers, *self.keys, *self.texts, *(group[0].column for group in self.tests)]

    def fact_title(self, column):
        """What a partial's facts call a column."""
        first = next(each for each in self.columns() if each.identity()[0] == column.identity()[0])
        title = b"col%d" % first.number if first.number else first.name
        return b"value" if self.is_plain else title

    def names_a_column(self):
        return any(not column.number for column in self.typed)

    def needs_one_field(self):
        return all(abs(column.number) <= 1 for column in self.typed + self.columns()
                   if column.text or self.keys)

    def bind(self, heading):
        """The number of each column's field in a file."""
        numbers = {column: heading.find(column) for column in self.typed}
        for column in self.columns():
            if not column.text:
                numbers[column] = self.bind_default(column.number, heading)
        return numbers

    def bind_default(self, number, heading):
        if number == 2 and heading.width > 2:
            raise Refusal("which column?")
        if number > len(heading.fields) and self.keys:
            raise Refusal("no value column")
        return min(number, len(heading.fields))

    def take_titles(self, summary, heading, numbers):
        """The figures are named by the first file, and the keys by the first with a header."""
        def name_of(column):
            return heading.name_at(numbers[column]) if heading.has_names else None

        def title_of(column):
            name = (name_of(column) or b"").strip(BLANKS)
            return name if len(heading.numbers_of(name)) == 1 else b"col%d" % numbers[column]
        if self.column_titles is None:
            self.column_titles = {column: title_of(column) + column.suffix()
                                  for column in self.columns()}
        if summary.titles is None and heading.has_names and self.keys:
            summary.titles = tuple(self.title(column) if name_of(column) is None else
                                   name_of(column) + column.suffix() for column in self.keys)

    def title(self, column):
        if self.column_titles is not None:
            return self.column_titles[column]
        return (b"col%d" % column.number if column.number else column.name) + column.suffix()

    def figure_titles(self):
        counted = self.numbers + self.texts
        return [(b"" if self.is_preset or figure.index is None else
                 self.title(counted[figure.index]) + b"_") + figure.name.encode()
                for figure in self.figures]

    def values_of(self, column, values):
        """How a column's values are read in the file at hand."""
        return values.columns.setdefault(self.fact_title(column), Amounts(values))

    def note_codes(self, summary, cell, values):
        """Any row shows whether a column holds two-letter codes."""
        for index, column in enumerate(self.texts, len(self.numbers)):
            text = cell(column, whole=True)
            is_code = bool(re.fullmatch(b"[A-Z]{2}", text))
            if text != b"NA" and (is_code or not values.is_missing(text)):
                summary.note(subject_title(index), "codes", int(is_code))

    def keeps(self, cell, values):
        """Whether a row passes the tests. One that fails any is dropped, and never bad."""
        faults = []
        for group in self.tests:
            column = group[0].column
            amounts = self.values_of(column, values)
            try:
                if not any(test.passes(cell(column), amounts) for test in group):
                    return False
            except BadRow as fault:
                faults.append(fault)
        if faults:
            raise faults[0]
        return True

    def count(self, summary, cell, values):
        """Add a row to the summary, and say if it counted; or raise BadRow.

        cell(column) gives its texts.
        """
        def read(column):
            try:
                return self.values_of(column, values).read(cell(column))
            except MissingValue:
                return None
        self.note_codes(summary, cell, values)
        if not self.keeps(cell, values):
            return False
        for column in self.numbers:  # each may decide its unit, whatever the others hold
            self.values_of(column, values).failure(cell(column))
        key = tuple(map(cell, self.keys))
        if self.is_preset:
            column = self.numbers[0]
            summary.add(key, *self.values_of(column, values).read(cell(column)))
            return True
        read_numbers = list(map(read, self.numbers))
        cells = [None if number is None else number[0] for number in read_numbers]
        cells += [None if values.is_missing(text) else text for text in map(cell, self.texts)]
        for index, number in enumerate(read_numbers):
            if number:
                summary.column_decimals[index] = max(summary.column_decimals[index], number[1])
        group = summary.rows.setdefault(key, Group(0, [[] for _ in cells]))
        group.add(cells)
        group.nas.update(index for index, column in enumerate(self.texts, len(self.numbers))
                         if cell(column) == b"NA" and b"NA" not in values.spellings)
        return True

    def compared_as_numbers(self, values):
        """The columns that a test reads as numbers."""
        return [group[0].column for group in self.tests
                if any(test.bound(values) is not None for test in group)]

    def missing_counts(self, summary):
        """How many missing values there were, for each column that had any."""
        columns = range(0 if self.is_preset else len(self.numbers + self.texts))
        return filter(None, (sum(group.rows - len(group.cells[index])
                                 for group in summary.rows.values()) for index in columns))
