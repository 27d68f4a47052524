"""Bytes become rows of fields, by docs/rows.md."""

import re
from dataclasses import dataclass, field

from . import times
from .values import Values

LINE_END = re.compile(rb"\r\n|\r|\n|\Z")
QUOTED = re.compile(rb'"([^"]*(?:""[^"]*)*)"(?!")')
ESCAPED = re.compile(rb'"((?:""|\\["\\]|\\(?!["\\])|[^"\\])*)"(?!")')
BLANK_RUNS = b"space"  # as a delimiter
MARKS = re.compile(rb"(?:\xef\xbb\xbf)*")


@dataclass
class Row:
    fields: list
    size: int  # without the line end
    next: int  # where the next row starts
    padded: bool = False  # a space follows a delimiter
    unclosed: bool = False  # has a quote that is not closed, or that swallows whole rows
    breaks: bool = False  # has a line end inside quotes, and must not have text after a quote
    stray_text: bool = False  # has text after a quote, or is bad in another way that can be skipped
    last: int = 0  # the number of the field that -1 means, where rows may have any count
    bare: list = field(default_factory=list)  # each field with its blanks, or None if it is quoted
    raw: bytes = b""  # without any byte-order mark
    start: int = 0
    least_width: int = 0

    def width(self):
        return max((number for number, text in enumerate(self.fields, 1) if text),
                   default=self.least_width)

    def field(self, number):
        return self.fields[number - 1] if 0 < number <= len(self.fields) else b""

    def from_end(self, number):
        return self.field(self.last + 1 + number)


def line_at(data, start):
    """The line that starts here, and where the next one does."""
    end = LINE_END.search(data, start)
    return data[start:end.start()], end.end()


@dataclass
class Use:
    """What the question needs of a file's rows. Columns count from 1, or back from -1."""

    count: int  # the first row's fields
    width: int
    columns: list  # all that are in use
    values: list = field(default_factory=list)  # the value columns; None where it is a part of one
    header: bool = False


class Dialect:
    """The reader sets `use` once the columns are known."""

    use = repeats = sep = None
    blanks = b" \t"
    runs = is_ragged = is_marked = False

    def __init__(self, options=None, log=False):
        self.options, self.values = options, Values(options, log)

    def split(self, data, start):
        """A row, after any byte-order marks."""
        after = MARKS.match(data, start).end()
        row = self.split_fields(data, after)
        row.raw = data[after:after + row.size]
        row.start, row.size = start, row.size + after - start
        return row

    def drops(self, row):
        return self.is_sep_line(row) or (bool(self.repeats) and self.repeats.has(row)
                                         and not self.repeats.is_ambiguous)

    def is_sep_line(self, row):
        return bool(self.sep) and (row.raw[:4].lower(), row.raw[4:]) == (b"sep=", self.sep)

    def next_line(self, data, start):
        return line_at(data, start)[1]

    def is_comment(self, data, start):
        if self.is_marked and data.startswith(b"#", start):
            return True
        mark = self.options and self.options.comment
        blanks = b"[%s]*" % self.blanks if self.blanks else b""
        return bool(mark and re.compile(blanks + re.escape(mark)).match(data, start))


class Challenge(Dialect):
    """Names are taken byte for byte, and quotes are text."""

    def split_fields(self, data, start):
        line, after = line_at(data, start)
        if self.is_comment(line, 0):
            return Row([], len(line), after)
        fields = [text.strip(b" \t") for text in line.split(b";")]
        if any(fields):
            fields[0] = line.split(b";")[0]
        return Row(fields, len(line), after)


class Csv(Dialect):
    """The delimiter is a byte, BLANK_RUNS, or empty for a file of one column."""

    def __init__(self, delimiter, options=None):
        super().__init__(options)
        self.stops = b" \t" if delimiter == BLANK_RUNS else delimiter
        self.runs = delimiter == BLANK_RUNS
        self.blanks = b" \t" if self.runs else bytes(set(b" \t") - set(self.stops))
        self.unquoted = re.compile(b"[^\r\n" + re.escape(self.stops) + b"]*")
        self.style = options and options.quotes
        self.is_ragged = self.runs or bool(delimiter and options and options.ragged)

    def split_fields(self, data, start):
        if self.is_comment(data, start):
            line, after = line_at(data, start)
            return Row([], len(line), after)
        use, has_free_text = self.use, self.runs and not self.style
        free_text = max(use.columns, default=1) \
            if use and has_free_text and min(use.columns, default=1) > 0 else None
        row = self.cut(data, start, free_text)
        if not use and has_free_text and (row.unclosed or row.stray_text):
            if not (self.options and self.options.header):
                row = self.cut(data, start, 0)
        return row

    def cut(self, data, start, free_text, quotes=True):
        """free_text: after how many fields a quote that causes trouble is text."""
        row, at, backslash = Row([], 0, len(data)), start, False
        while True:
            before, is_quoted = at, False
            while at < len(data) and data[at] in self.blanks:
                at += 1
            rest = self.unquoted.match(data, at)
            text, end = rest[0].rstrip(self.blanks), rest.end()
            if quotes and self.style != "none" and text.startswith(b'"'):
                quoted = (ESCAPED if self.style == "backslash" else QUOTED).match(data, at)
                rest = quoted and self.unquoted.match(data, quoted.end())
                breaks = not quoted or b"\r" in quoted[1] or b"\n" in quoted[1]
                stray = bool(quoted and rest[0].strip(self.blanks))
                escape = bool(quoted and self.seems_escaped(data, quoted, rest.end()))
                is_free = free_text is not None and len(row.fields) >= free_text
                if not (is_free and (self.ends_line(data, at) if breaks else stray or escape)):
                    if not quoted:
                        row.fields.append(data[at + 1:])
                        row.bare.append(None)
                        row.unclosed = True
                        return row
                    pairs = rb'"(")|\\(["\\])' if self.style == "backslash" else rb'"(")()'
                    text, end = re.sub(pairs, rb"\1\2", quoted[1]), rest.end()
                    row.breaks, is_quoted = row.breaks or breaks, True
                    row.stray_text |= stray
                    backslash |= escape
            row.fields.append(text)
            row.bare.append(None if is_quoted else data[before:end])
            line_end = LINE_END.match(data, end)
            if line_end:
                row.size, row.next = end - start, line_end.end()
                break
            at = end + 1
            row.padded |= data.startswith(b" ", at)
        row.last = len(row.fields) - (self.runs and data[start:end].endswith((b" ", b"\t")))
        if row.bare == [None] and (not self.stops or (self.use and self.use.count == 1)):
            row.least_width = 1
        if row.breaks and self.use:
            in_range = self.options and self.options.range is not None
            row.unclosed = in_range or self.swallows_rows(data[start:end], row)
        if backslash and not row.stray_text:
            row.stray_text, row.breaks = True, False
        return row

    def seems_escaped(self, data, quoted, after):
        """Whether a backslash ends the text, and the line's next quote starts no field."""
        if self.style or not quoted[1].endswith(b"\\"):
            return False
        before, quote, _ = line_at(data, after)[0].partition(b'"')
        trimmed = before if self.runs else before.rstrip(self.blanks)
        return bool(quote and trimmed and trimmed[-1] not in self.stops)

    def ends_line(self, data, at):
        """Whether a quote that free text leaves open on its line is text."""
        if not self.use:
            return True
        if not self.use.values:
            return not self.use.header
        if self.options and self.options.range is not None:
            return False
        _, after = line_at(data, at)
        return after == len(data) or bool(self.is_whole(line_at(data, after)[0], self.use.values))

    def is_whole(self, line, numbers, may_be_padded=True):
        """Whether a line is a row, with quotes as text; None if it is no evidence."""
        row, use = self.cut(line, 0, None, quotes=False), self.use
        if self.is_comment(line, 0):
            return None
        if row.padded and not may_be_padded:
            return False
        if not row.width():
            return None
        count = row.width() if self.is_ragged else len(row.fields)
        least = max([*map(abs, use.columns), use.width if use.header else 1])
        if count < least if self.is_ragged else count != use.count:
            return False
        numbers = [number if number > 0 else count + 1 + number for number in numbers if number]
        for number in numbers:
            if not 0 < number <= count or (self.values.is_other_text(row.field(number))
                                           and not times.is_written_like_one(row.field(number))):
                return False
            if not row.field(number):
                return None
        return True

    def swallows_rows(self, text, row):
        if self.style:
            return False
        numbers = self.use.values or [number for number, value in enumerate(row.fields, 1)
                                      if not self.values.failure(value)][:1]
        verdicts = [self.is_whole(line, numbers, row.padded or self.runs)
                    for line in re.split(rb"[\r\n]", text)]
        return verdicts.count(True) >= max(2, 7 * verdicts.count(False))
