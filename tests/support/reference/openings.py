"""What may stand above a table, by docs/headers.md: a title, or lines that start with #.

Offsets count from the start of a preview.
"""

import re
from dataclasses import dataclass
from itertools import islice

from .evidence import ending, kind
from .recognition import CANDIDATES, SOFT_COMMA, has_bad_quote
from .rows import BLANK_RUNS, Csv, line_at

TITLE_LINES = 20
SURVEYED_ROWS = 200
SETTING = re.compile(rb"##.*=", re.DOTALL)
KEYWORD = re.compile(rb"(?i)(#fields[:\t]|#(?=chrom\t))(?=.*[^ \t])", re.DOTALL)


def find_table(preview, delimiter, start):
    """Where the first table starts, and how many rows below do not fit it."""
    for at in islice(preview.row_starts(delimiter, start), TITLE_LINES + 1):
        for candidate in [delimiter] if delimiter else CANDIDATES:
            dialect = Csv(candidate, preview.options)
            first = dialect.split(preview.text, at)
            rows = list(islice(preview.rows(dialect, first.next), SURVEYED_ROWS))
            misfits = [len(row.fields) != len(first.fields) if row.stray_text and not row.breaks
                       else not (has_bad_quote(row) or preview.fits(dialect, row, first))
                       for row in rows]
            is_broad = any(row.width() >= 2 * first.width() and not misfit
                           for row, misfit in zip(rows, misfits))
            if first.width() > 1 and rows and not is_broad and 4 * sum(misfits) <= len(rows):
                return at, sum(misfits)
    return 0, 0


def search_start(preview, given, delimiter):
    """Where to look for a table, if the first line may be a title; else None."""
    after = next(islice(preview.row_starts(given), 1, None), len(preview.text))
    dialect = Csv(delimiter or b"", preview.options)
    first = dialect.split(preview.text, 0)
    if after == len(preview.text) or not (delimiter is None or first.width()):
        return None
    if not line_at(preview.text, after)[0]:
        return after
    second = next(preview.rows(dialect, first.next), None)
    is_misfit = second and not preview.fits(dialect, second, first)
    return 0 if delimiter is None or first.width() == 1 or is_misfit else None


def title_size(preview, given, has_names, needs_one_field, may_count):
    """The bytes of the title above a table, or 0; None if the table would be read as one column.

    given: the delimiter, if one is.
    """
    options = preview.options
    start = search_start(preview, given, given or preview.delimiter())
    if options.no_header or options.ragged or options.as_is or start is None:
        return 0
    start, misfits = find_table(preview, given, start)
    delimiter = start and (given or preview.from_offset(start).delimiter())
    if not delimiter:
        return 0
    dialect = Csv(delimiter, options)
    first = dialect.split(preview.text, start)
    is_soft = delimiter == b"," \
        and b"," not in SOFT_COMMA.sub(b"", preview.text[start:start + 1024])
    if first.width() < 2 or (needs_one_field and (misfits or is_soft)):
        return 0
    has_header = preview.verdict(dialect, first, first.next) == "header"
    if options.header and not (has_header and has_names(first.fields)):
        return 0
    if is_title(preview.text[:start], dialect, first.width(), has_header):
        return start
    takes_one_field = needs_one_field or may_count
    return None if takes_one_field and not given and preview.delimiter() == b"" else 0


def is_title(text, dialect, width, has_header):
    is_sure, at = True, 0
    while at < len(text):
        row = dialect.split(text, at)
        at = line_at(text, at)[1] if has_bad_quote(row) else row.next
        if has_bad_quote(row):
            is_sure &= has_header
        elif row.width() >= (width if has_header else 2):
            return False
        elif not row.width():
            is_sure = True
        elif not has_header:
            before, number = ending(row.fields[0])
            is_sure &= len(row.fields) == 1 and bool(before) and not number
    return is_sure


@dataclass
class Marked:
    """A header behind #."""

    offset: int
    line: bytes
    size: int  # of its marker
    delimiter: bytes
    keyword: bytes = b""  # in small letters

    def names(self, converts=True):
        """The line as an ordinary header."""
        text = self.line[self.size:].lstrip(b" #")
        if converts and self.delimiter not in (b"", BLANK_RUNS) and self.delimiter not in text:
            return re.sub(b" +", lambda _: self.delimiter, text)
        return text

    def is_contradicted_by(self, line):
        return self.keyword and line[:7] == self.line[:7] \
            and line.rstrip(b" \t") != self.line.rstrip(b" \t")


class Block:
    """The lines that start with #. Its `header` is a Marked or None; `size` bytes are comments."""

    def __init__(self, preview, given, has_names):
        self.preview, self.has_names = preview, has_names
        self.header, self.size, self.lines, self.below = None, 0, [], None
        for at in preview.line_starts():
            line = line_at(preview.text, at)[0]
            if line.startswith(b"#"):
                self.lines.append((at, line))
            elif line.strip(b" \t"):
                self.below = at
                break
        keyed = [(at, line, match[1]) for at, line in self.lines if (match := KEYWORD.match(line))]
        if keyed:
            at, line, marker = keyed[-1]
            model = line if self.below is None else line_at(preview.text, self.below)[0]
            delimiter = b"\t" if b"\t" in model else b"," if b"," in line else BLANK_RUNS
            self.header = Marked(at, line, len(marker), given or delimiter, line[1:6].lower())
        elif self.below is not None:
            at, last = self.lines[-1]
            delimiter = given or (last[1:2] > b" " and preview.from_offset(at).delimiter())
            self.judge_plain(delimiter or preview.from_offset(self.below).delimiter())

    def judge_plain(self, delimiter):
        self.is_named, self.has_rows = not self.has_names([]), False
        if delimiter is not None and self.try_delimiter(delimiter):
            self.size = self.below
        elif delimiter == b"" and self.is_named and not self.header:
            self.try_delimiter(BLANK_RUNS)

    def try_delimiter(self, delimiter):
        """Whether the block is only comments."""
        preview = self.preview
        self.dialect = dialect = Csv(delimiter, preview.options)
        self.row = dialect.split(preview.text, self.below)
        self.verdict = preview.verdict(dialect, self.row, self.row.next)
        may_be_header = self.verdict == "header" or (self.is_named and self.verdict != "data")
        if may_be_header and self.has_names(self.row.fields):
            return True
        if not delimiter:
            self.has_rows = kind(self.row.raw, dialect.values) != "number"
        for at, line in self.lines:
            marked = Marked(at, line, 1, delimiter)
            role = self.role(marked)
            if role == "row":
                self.header = None
                return False
            self.header = marked if role == "header" else self.header
        return not (self.header or preview.options.header or self.has_rows)

    def role(self, marked):
        """What a line is: comment, header or row."""
        text, is_stated = marked.names(self.is_named), self.preview.options.header
        is_tight, is_words = marked.line[1:2] > b" ", marked.delimiter == BLANK_RUNS
        if not text:
            return "comment"
        if marked.line[1:2] == marked.delimiter:
            return "row"
        row = self.dialect.split(text, 0)
        if has_bad_quote(row):
            return "comment"
        if self.is_named and self.has_names(row.fields):
            is_title = is_words and not is_tight and row.width() + 1 == self.row.width()
            return "row" if is_title else "header"
        if row.width() != self.row.width():
            self.has_rows |= is_tight and self.dialect.is_ragged
            return "comment"
        verdict = self.preview.verdict(self.dialect, row, self.below)
        if verdict in ("data", "mixed"):
            return "row" if is_tight else "comment"
        if self.is_named or is_stated:
            return "comment" if self.is_named else "header"
        if is_tight:
            return "header" if verdict == "header" and not self.has_rows else "row"
        is_remark = self.verdict != "data" or self.has_rows or b":" in text
        return "comment" if is_remark else "header"
