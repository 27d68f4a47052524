"""Files become a summary, by docs/dialects.md."""

import contextlib
import functools
import re

from .clocks import Clocks
from .columns import Heading
from .conditions import Judge
from .figures import sort_figure
from .logs import COLUMNS, Log, is_log
from .questions import Question
from .recognition import JSON, PREVIEW_SIZE, Preview, is_blank, kind
from .rows import BLANK_RUNS, LINE_END, Challenge, Csv, Use, line_at
from .summary import ONE, Refusal, Summary, subject_title
from .times import Undecided
from .units import PLAIN
from .values import BadRow, MissingValue, read_value

MAX_ROW = 16 * 2**20
STRICT_MAX_NAMES = 10000
TENTHS = rb"-?[1-9]?\d\.\d"
CHALLENGE_ROW = re.compile(rb'[^";][^;]*;' + TENTHS)
UTF8_MARK = b"\xef\xbb\xbf"
UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")
NOT_TEXT = (b"\xff\xfe\0\0", b"\0\0\xfe\xff", b"\x1f\x8b", b"\x28\xb5\x2f\xfd", b"\xfd7zXZ\0",
            b"BZh91AY&SY", b"PK\3\4", b"\xd0\xcf\x11\xe0", b"PAR1\x15", b"1brc-partial ")


def is_utf8(text):
    return text.decode("utf-8", "ignore").encode() == text


class Reader:
    """Adds files to a summary. It is at the offset `at` of `data`."""

    def __init__(self, options):
        self.options = options
        self.summary = Summary(key_columns=len(options.keys))
        self.missing = self.bad = 0

    def read_file(self, path, data):
        self.path, self.data, self.at = path, data, 0
        self.is_recognised = False
        self.read_signature()
        if self.options.strict:
            self.is_recognised = True
            self.read_strictly()
            return
        for _ in range(min(self.options.skip, len(self.data))):
            self.drop_line()
        if self.find_first_row():
            self.untitled = 0
            self.has_header = self.guess_header()
            self.find_columns()
            self.read_header()
            self.is_recognised = True
            self.read_rows()

    def refuse(self, reason):
        if not self.is_recognised:
            self.refuse_json()
        line = len(re.findall(rb"\r\n|\r|\n", self.data[:self.at])) + 1
        raise Refusal(reason, line, self.path)

    def in_range(self):
        return self.options.range is None or self.at in self.options.range

    def at_comment(self):
        return self.options.comment and self.data.startswith(self.options.comment, self.at)

    def drop_line(self):
        line, after = line_at(self.data, self.at)
        if len(line) > MAX_ROW:
            self.refuse("too long a line")
        self.at = after

    def read_signature(self):
        if self.data.startswith(NOT_TEXT):
            raise Refusal("not text")
        if self.data.startswith(UTF16_MARKS):
            if self.options.range is not None:
                raise Refusal("a range of UTF-16")
            try:
                self.data = UTF8_MARK + self.data.decode("utf-16").encode()
            except UnicodeError:
                raise Refusal("malformed UTF-16") from None
        if self.data.startswith(UTF8_MARK):
            if self.options.strict:
                self.refuse("a byte-order mark")
            self.at = len(UTF8_MARK)

    def read_strictly(self):
        pattern = re.compile(rb"([^;\r\n]{1,100});(%s)\n" % TENTHS)
        while self.at < len(self.data):
            if self.in_range():
                match = pattern.match(self.data, self.at)
                if not match or not is_utf8(match[1]):
                    self.refuse("not a row of the challenge")
                self.summary.add((match[1],), *read_value(match[2], False))
                self.summary.question = self.summary.question or Question(self.options)
                title = self.summary.question.fact_title(self.summary.question.numbers[0])
                self.summary.note(title, "places", 0, 18)
                self.summary.note(title, "plain")
                if len(self.summary.rows) > STRICT_MAX_NAMES:
                    raise Refusal("too many names")
            self.at = LINE_END.search(self.data, self.at).end()

    def split(self):
        """The row here. It fails for the faults that no option skips."""
        row = self.dialect.split(self.data, self.at)
        if row.size > MAX_ROW:
            self.refuse("too long a row")
        if row.unclosed or (row.breaks and row.stray_text):
            self.refuse("a quote that is not closed")
        return row

    def pass_title(self, delimiter):
        """Move to a header below a title, if there is one."""
        def has_names(fields):
            heading = Heading(fields, has_names=True)
            question = self.summary.question or Question(options, heading)
            return all(column.number or heading.candidates(column) for column in question.typed)
        options = self.options
        self.at += Preview(self.data, self.at, options).header_offset(delimiter, has_names)

    def choose_dialect(self, line, delimiter):
        options = self.options
        if options.log or (not delimiter and is_log(line)):
            return Log(options)
        if not (delimiter or options.chose_columns) and CHALLENGE_ROW.fullmatch(line):
            return Challenge(options)
        if self.seeks_names:
            self.seeks_names = False
            self.pass_title(delimiter)
        self.preview = Preview(self.data, self.at, options)
        delimiter = delimiter or self.preview.delimiter()
        if delimiter is None:
            self.refuse("an ambiguous delimiter")
        return Csv(delimiter, options)

    def find_first_row(self):
        options, delimiter = self.options, self.options.delimiter
        needs_two = not (self.summary.question or Question(options)).needs_one_field()
        self.seeks_names = options.header
        while self.at < len(self.data):
            line, _ = line_at(self.data, self.at)
            if not line or self.at_comment():
                self.drop_line()
            elif re.fullmatch(b'sep=[^"\0]', line, re.IGNORECASE):
                delimiter = options.delimiter or line[-1:]
                self.drop_line()
            else:
                self.dialect = self.choose_dialect(line, delimiter)
                self.first = self.split()
                if not is_blank(self.first):
                    if isinstance(self.dialect, Log):
                        return True
                    is_single = len(self.first.fields) == 1
                    if (is_single or self.first.stray_text) and not delimiter:
                        self.refuse_json()
                    if not (is_single and needs_two and options.skip_bad and not options.header):
                        return True
                    self.bad += 1
                self.at = self.first.next
        return False

    def refuse_json(self):
        if JSON.match(self.data, self.at):
            raise Refusal("JSON")

    def guess_header(self):
        """Whether the first row is a header, as far as that is known before the columns are."""
        if self.options.no_header or isinstance(self.dialect, Log):
            return False
        if isinstance(self.dialect, Challenge):
            return self.options.header
        below = self.first.next - self.at
        if self.preview.has_row_names(self.dialect, self.first, below):
            self.first.fields.insert(0, b"")
            self.untitled = 1
            return True
        return self.options.header \
            or self.preview.verdict(self.dialect, self.first, below) == "header"

    def find_columns(self):
        options, first = self.options, self.first
        if isinstance(self.dialect, Log):
            self.heading = Heading(COLUMNS, len(COLUMNS), has_names=True, is_ragged=True)
        else:
            self.heading = Heading(first.fields, first.width(), self.has_header, options.no_header,
                                   options.delimiter == BLANK_RUNS and not self.has_header)
        question = self.summary.question = self.summary.question or Question(options, self.heading)
        self.numbers = question.bind(self.heading)
        self.has_header |= question.names_a_column() and not isinstance(self.dialect, Log)

    def read_header(self):
        question, is_log = self.summary.question, isinstance(self.dialect, Log)
        columns = [self.numbers[column] for column in question.columns()]
        values = [self.numbers[column] for column in question.numbers]
        whole_values = [None if column.suffix() else self.numbers[column]
                        for column in question.numbers]
        self.dialect.use = Use(len(self.first.fields), self.first.width(), columns, whole_values,
                               self.has_header)
        row = self.dialect.split(self.data, self.at)
        # A quoted line break, or an open quote in free text, is left to the range that holds it.
        is_free = min(columns, default=1) > 0 and len(row.fields) >= max(columns, default=1)
        is_put_off = (is_free or row.breaks) and self.options.range is not None
        if (row.unclosed and not is_put_off) or (row.breaks and row.stray_text):
            self.refuse("a quote that is not closed")
        if not (self.untitled or row.unclosed) and row.fields != self.first.fields:
            self.first = row  # a quote that was taken for free text lies in a used column
            self.find_columns()
        has_words = values and all(kind(self.field(self.first, number), self.dialect.values)
                                   == "word" for number in values)
        if self.has_header or (has_words and not (self.options.no_header or is_log)):
            self.dialect.use.header = self.heading.has_names = True
            self.heading.is_ragged = False
            self.at = self.first.next
        question.take_titles(self.summary, self.heading, self.numbers)
        sort_figure(question)

    def field(self, row, number):
        """Where rows may have any number of fields, each has its own last one."""
        is_ragged = self.options.delimiter == BLANK_RUNS or isinstance(self.dialect, Log)
        last = row.last if is_ragged else len(self.first.fields)
        return row.field(number if number > 0 else last + 1 + number)

    def cells(self, row):
        def cell(column, whole=False):
            text = self.field(row, self.numbers[column])
            text = bytes(text) if column.number < 0 else text
            return text if whole else column.cut(text)
        return cell

    def first_rows(self, at):
        """The cells of the sound rows in the preview from an offset on."""
        text = self.data[:at + PREVIEW_SIZE]
        while at < len(text):
            row = self.dialect.split(text, at)
            if len(text) < len(self.data) and (row.unclosed or at + row.size == len(text)):
                return
            with contextlib.suppress(BadRow):
                if not row.unclosed and self.is_sound(row):
                    yield self.cells(row)
            at = row.next

    def read_rows(self):
        self.marks = {}
        summary, values = self.summary, self.dialect.values
        values.clocks = Clocks(summary, values, functools.partial(self.first_rows, self.at))
        values.judge = Judge(summary, values, values.clocks)
        summary.question.open_file(summary, values, self.at < len(self.data))
        while self.at < len(self.data):
            if not self.in_range():
                self.at = LINE_END.search(self.data, self.at).end()
            elif self.at_comment():
                self.drop_line()
            else:
                row = self.split()
                if row.breaks and self.options.range is not None:
                    self.refuse("a line break inside quotes, in a range")
                try:
                    self.count(row)
                except BadRow as fault:
                    self.skip(fault)
                except Undecided as fault:
                    self.refuse(str(fault))
                self.at = row.next
        self.check_marks()

    def note_marks(self, columns, cell, is_tested=False):
        """Keep where each column first has a decimal comma, and what may be thousands."""
        question = self.summary.question
        for column in columns:
            values, title = question.values_of(column, self.dialect.values), \
                question.fact_title(column)
            if values.failure(cell(column)):
                continue
            if mark := values.mark(cell(column)):
                self.marks.setdefault(title, {}).setdefault(mark, self.at)
                self.summary.note(title, mark)
            value, decimals = values.read(cell(column))
            for index, subject in enumerate(question.numbers):
                if subject.identity() == column.identity() and values.is_tiny(cell(column), value) \
                        and not (is_tested and question.may_be_times(subject)):
                    self.summary.note(subject_title(index), "tiny")
            if self.has_semicolons() and not (values.decimal_comma or values.thousands):
                is_doubtful = decimals == 0 or (decimals == 3 and ONE <= abs(value) < 1000 * ONE)
                self.summary.note(title, "places", *[decimals] * 2 if is_doubtful else (0, 18))

    def has_semicolons(self):
        return isinstance(self.dialect, Challenge) or getattr(self.dialect, "stops", b"") == b";"

    def check_marks(self):
        for title, values in self.dialect.values.columns.items():
            if values.unit:
                code = int.from_bytes(values.unit, "little")
                self.summary.note(title, "plain" if values.unit == PLAIN else "unit", code, code)
        for column in self.summary.question.columns():
            firsts = self.marks.get(self.summary.question.fact_title(column), {})
            if "comma" in firsts and "grouped" in firsts:
                self.at = firsts["grouped"]
                self.refuse("decimal commas beside points that may mark thousands")
        self.summary.check_facts()

    def is_sound(self, row):
        """Whether it is not blank. Raises BadRow for one of the wrong shape."""
        if row.stray_text:
            raise BadRow("text after a quote")
        if not any(row.fields):
            return False
        count, first = len(row.fields), self.first
        is_ragged = self.options.delimiter == BLANK_RUNS or isinstance(self.dialect, Log)
        if count != len(first.fields) and not is_ragged:
            if not row.width() <= first.width() <= count:
                raise BadRow("another number of fields")
        if isinstance(self.dialect, Challenge) and not row.field(1):
            raise BadRow("an empty name")
        return True

    def count(self, row):
        if not self.is_sound(row):
            return
        cell, question, values = self.cells(row), self.summary.question, self.dialect.values
        self.note_marks(question.compared_as_numbers(), cell, is_tested=True)
        if question.count(self.summary, cell, values):
            self.note_marks(question.read_as_numbers(values), cell)

    def skip(self, fault):
        if self.options.skip_missing and isinstance(fault, MissingValue):
            self.missing += 1
        elif self.options.skip_bad:
            self.bad += 1
        else:
            self.refuse(str(fault))
