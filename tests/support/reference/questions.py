"""The question of a run, by "QUESTIONS" in the manual: its columns, tests and figures."""

import re
from dataclasses import dataclass, replace

from . import times
from .columns import BLANKS, WHOLE_LINE, Column, Heading, fold_latin1
from .summary import Group, Refusal, subject_title
from .units import Amounts
from .values import BadRow, MissingValue

MAX_COLUMNS = 128
MAX_FIGURES = 256
OF_TEXTS = ("count", "distinct")
OF_ROWS = ("count", "share")
PRESET = "min", "mean", "max", "count", "sum"
SEVERAL_COLUMNS = "count", "min", "mean", "max", "sum"


@dataclass(frozen=True)
class Item:
    """Of -a. As a figure, it has the index of its column among the numbers and texts."""

    name: str
    rank: object = None  # of a percentile, a Fraction from 0 to 1
    column: Column = None
    index: int = None
    title: bytes = b""  # as typed
    is_one_of_several: bool = False  # its item gives a figure for each of several value columns

    def identity(self):
        return (self.name if self.rank is None else self.rank, self.title,
                self.column and self.column.identity())


def unnamed(number):
    return b"col%d" % (0 if number == WHOLE_LINE else number)


def unique(things):
    """The first of each identity."""
    kept = {}
    for thing in things:
        kept.setdefault(thing.identity(), thing)
    return list(kept.values())


class Question:
    """The first file's first row decides what the typed columns mean."""

    def __init__(self, options, heading=None, is_final=False):
        """is_final: no file has had a first row."""
        self.has_keys_alone = "key" in options.given and not (options.values or options.items)
        counts = self.has_keys_alone and heading and (
            heading.width > 2 or (len(heading.fields) < 2 and options.keys))
        counts = counts or (self.has_keys_alone and is_final and options.source)
        heading = heading or Heading([])
        self.options, self.column_titles, self.first_fields = options, None, {}
        self.keys = [heading.interpret(column) for column in options.keys]
        values = [heading.interpret(column) for whole, pieces in options.values
                  for column in ([whole] if heading.candidates(whole) else pieces)]
        items = [replace(item, column=item.column and heading.interpret(item.column))
                 for item in options.items]
        tests = [[replace(test, column=heading.interpret(test.column),
                          other=test.other and heading.interpret(test.other)) for test in group]
                 for group in options.tests]
        self.typed = [column for column in [*values, *self.keys, *(each.column for each in items),
                                            *(side for group in tests for test in group
                                              for side in (test.column, test.other))]
                      if column and column.text]
        items = [Item("count")] if counts else items
        self.is_preset = not items and len(values) <= 1
        items = items or [Item(name) for name in (PRESET if self.is_preset else SEVERAL_COLUMNS)]
        self.choose_figures(items, values or [Column.default(2)])
        try:
            self.tests = self.group_tests(tests, heading)
        except Refusal:
            # A derived column states no header, and then a bound names no column.
            for column in self.typed if heading.fields else []:
                heading.find(column)
            raise
        self.is_plain = (self.is_preset and not tests and options.zone is None
                         and all(map(Column.is_plain, self.typed)))
        if len(self.figures) > MAX_FIGURES or len(self.columns()) > MAX_COLUMNS:
            raise Refusal("too large a question")

    def choose_figures(self, items, values):
        def expand(item):
            if item.column or item.name in OF_ROWS:
                return [item]
            return [replace(item, column=column, is_one_of_several=len(values) > 1)
                    for column in values]
        figures = unique(figure for item in items for figure in expand(item))
        self.numbers = unique(each.column for each in figures
                              if each.column and each.name not in OF_TEXTS)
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

    def group_tests(self, tests, heading):
        """The tests of each -w. Those that only have = on one column come together."""
        def identity(column):
            found = heading.candidates(column)
            if len(found) == 1:
                from_end = found[0] < 0 and not heading.is_ragged
                column = replace(column, number=found[0] + from_end * (len(heading.fields) + 1))
            return column.identity()
        groups = {}
        for place, group in enumerate(tests):
            group = [test.with_suspect(heading, self.options) for test in group]
            own = identity(group[0].column)
            if all(test.operator == "=" and not test.other and test.join != b"and"
                   and identity(test.column) == own for test in group):
                listed = groups.setdefault(own, [])
                listed += [replace(test, column=(listed or group)[0].column) for test in group]
            else:
                groups[place] = group
        return list(groups.values())

    def all_tests(self):
        return [test for group in self.tests for test in group]

    def tested(self):
        return [side for test in self.all_tests() for side in (test.column, test.other) if side]

    def columns(self):
        return [*self.numbers, *self.keys, *self.texts, *self.tested()]

    def has_only_extremes(self, column):
        return all(figure.name in ("count", "distinct", "min", "max") for figure in self.figures
                   if figure.column and figure.column.identity() == column.identity())

    def may_be_times(self, column):
        """Whether only its min and max are asked for, and no test orders it as numbers."""
        return self.has_only_extremes(column) and not any(
            test.is_ordering() and test.number is not None and not test.is_time
            and test.column.identity() == column.identity() for test in self.all_tests())

    def used_as_texts(self):
        """The columns whose texts count: those of the tests, and then the others."""
        whole = [test.column for test in self.all_tests() if test.is_text()]
        counted = [figure.column for figure in self.figures if figure.name == "distinct"]
        return ([column for column in self.tested() if column.suffix() or column in whole],
                [*self.keys, *counted, *filter(Column.suffix, self.numbers + self.texts)])

    def needs_order(self, pick):
        columns = [*filter(self.may_be_times, self.numbers),
                   *(side for test in self.all_tests() for side in (test.column, test.other)
                     if side and (test.is_time or (test.other and "~" not in test.operator))),
                   *(sum(self.used_as_texts(), []) if self.options.zone is not None else [])]
        return any(column.identity()[0] == pick for column in columns)

    def fact_title(self, column):
        """What a partial's facts call a column."""
        first = next(each for each in self.columns() if each.identity()[0] == column.identity()[0])
        title = unnamed(first.number) if first.number else first.name
        return b"value" if self.is_plain and first == self.numbers[0] else title

    def names_a_column(self):
        return any(not column.number for column in self.typed)

    def needs_one_field(self):
        return all(abs(column.number) in (0, 1, WHOLE_LINE)
                   for column in self.typed + self.columns() if column.text or self.keys)

    def needs_only_lines(self):
        is_counted = self.has_keys_alone and self.keys
        return {column.number for column in self.typed
                + (self.keys if is_counted else self.columns())} == {WHOLE_LINE}

    def needs_heading(self):
        return self.has_keys_alone or any(re.search(rb"^\$|[-+*/()<=>~]", column.name)
                                          for column in self.typed if not column.number)

    def asks_only_first(self):
        columns = self.typed + (self.keys if self.options.items else [])
        return {abs(column.number) for column in columns} - {WHOLE_LINE} == {1}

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
            return name if len(heading.numbers_of(name)) == 1 else unnamed(numbers[column])
        if self.column_titles is None:
            self.first_fields = numbers
            self.column_titles = {column: title_of(column) + column.suffix()
                                  for column in self.columns()}
        if summary.titles is None and heading.has_names and self.keys:
            summary.titles = tuple(self.title(column) if name_of(column) is None else
                                   name_of(column) + column.suffix() for column in self.keys)

    def title(self, column):
        if self.column_titles is not None:
            return self.column_titles[column]
        return (unnamed(column.number) if column.number else column.name) + column.suffix()

    def figure_titles(self):
        counted = self.numbers + self.texts

        def title_of(figure):
            stands_alone = self.is_preset or figure.index is None \
                or (figure.title and not figure.is_one_of_several)
            name = figure.title or figure.name.encode()
            return name if stands_alone else self.title(counted[figure.index]) + b"_" + name
        titles = list(map(title_of, self.figures))
        folded = [fold_latin1(b"|%s|" % title) for title in titles]
        if any(figure.title and folded.count(own) > 1 for figure, own in zip(self.figures, folded)):
            raise Refusal("two figures with one title")
        return titles

    def key_names(self, summary):
        return [(column.text, self.title(column),
                 None if column.number else self.first_fields.get(column)) for column in self.keys]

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

    def in_zone(self, cell, columns, clocks):
        """The same cells, once the offsets of some columns' fields are noted or converted."""
        cut = {column.identity()[0] for column in columns if column.part[1] is not None}
        fields = {column.identity()[0]: clocks.as_text(column, cell(column, whole=True),
                                                       column.identity()[0] in cut)
                  for column in columns}

        def converted(column, whole=False):
            text = fields.get(column.identity()[0]) or cell(column, whole=True)
            return text if whole else column.cut(text)
        return converted

    def read_subject(self, summary, column, text, values):
        """Its value, and its decimals or its grain."""
        amounts, title = self.values_of(column, values), subject_title(self.numbers.index(column))
        if not self.may_be_times(column):
            return amounts.read(text)
        form = None if column.suffix() else values.clocks.shown(column).form()
        if form == "number" or (not form and not amounts.is_other_text(text)):
            number = amounts.read(text)
            summary.note(title, "kind", times.NUMBERS, times.NUMBERS)
            return number
        time = values.clocks.read(column, text)
        summary.note(title, "kind", time.kind, time.kind)
        return time.value, time.grain

    def open_file(self, summary, values, has_rows):
        """Once values.clocks and values.judge are there."""
        values.judge.check_bounds(has_rows)
        for index, column in enumerate(self.numbers):
            if self.may_be_times(column) and not column.suffix() \
                    and values.clocks.shown(column).form() == "number":
                summary.note(subject_title(index), "kind", times.NUMBERS, times.NUMBERS)

    def read_as_numbers(self, values):
        """The subjects that this file has no times in."""
        return [column for column in self.numbers if column.suffix() or not (
            self.may_be_times(column) and values.clocks.shown(column).form() == "time")]

    def count(self, summary, cell, values):
        """Add a row to the summary, and say if it counted; or raise BadRow.

        cell(column) gives its texts.
        """
        def read(column):
            try:
                return self.read_subject(summary, column, cell(column), values)
            except MissingValue:
                return None
            except (BadRow, times.Undecided) as fault:  # the others still show what they hold
                return fault
        self.note_codes(summary, cell, values)
        in_tests, in_figures = self.used_as_texts()
        cell = self.in_zone(cell, in_tests, values.clocks)
        if not values.judge.keeps(cell):
            return False
        cell = self.in_zone(cell, in_figures, values.clocks)
        key = tuple(map(cell, self.keys))
        if self.is_preset:
            column = self.numbers[0]
            summary.add(key, *self.values_of(column, values).read(cell(column)))
            return True
        read_numbers = list(map(read, self.numbers))
        for fault in read_numbers:
            if isinstance(fault, Exception):
                raise fault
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

    def has_numbers(self, test, column, values):
        """Whether a test reads all of a column as numbers, in the file at hand."""
        if test.number is None and (not test.other or "~" in test.operator):
            return False
        if column.suffix() or not ((test.other or test.is_time) and self.has_only_extremes(column)):
            return True
        shown = values.clocks.shown(column)
        return shown.form() != "time" and not (test.other and shown.has_only_words())

    def compared_as_numbers(self, values):
        return [side for test in self.all_tests() for side in (test.column, test.other)
                if side and self.has_numbers(test, side, values)]

    def missing_counts(self, summary):
        """How many missing values there were, for each column that had any."""
        columns = range(0 if self.is_preset else len(self.numbers + self.texts))
        return filter(None, (sum(group.rows - len(group.cells[index])
                                 for group in summary.rows.values()) for index in columns))
