"""Whether a row is a header, by the rows below it: "Recognising a header" in docs/headers.md."""

import re
from itertools import islice

from . import times

HEADER_ROWS = 16
HEADER_COLUMNS = 64


def kind(text, values):
    """What a field looks like: missing, number, word, label or other."""
    if not values.is_other_text(text):
        return "missing" if values.is_missing(text) else "number"
    text = text.strip(b" \t")
    if text[:1].isdigit():
        return "label"
    if text.lower() in (b"inf", b"infinity"):
        return "other"
    numeric = re.search(rb"\A[+-]|\d|\xef\xbc[\x90-\x99]", text)
    has_letter = re.search(rb"[A-Za-z\x80-\xff]", text)
    return "word" if re.match(rb"[A-Za-z_]", text) or (has_letter and not numeric) else "other"


def small(text):
    """A whole number of up to four digits, or -1."""
    return int(text) if re.fullmatch(rb"\d{1,4}", text) else -1


def is_year(text):
    return 1800 <= small(text) <= 2100


def is_time(text):
    try:
        return bool(times.read(text))
    except times.NoTime:
        return False


def ending(text):
    """The text before its last digits and points, and those if they are a number but no year."""
    before = text.rstrip(b"0123456789.")
    number = text[len(before):]
    is_number = re.fullmatch(rb"\d*\.?\d+", number) and not is_year(number)
    return before, number if is_number else b""


def is_damaged_value(word):
    before, number = ending(word)
    return number and before.endswith((b" ", b" -")) and (b"." in number or word[:1].islower())


def same_texts(row, other):
    return row.fields[:row.width()] == other.fields[:other.width()]


def without_digits(text):
    return re.sub(rb"\d", b"0", text)


class Column:
    """A field of the row, and those below it."""

    def __init__(self, text, below, values):
        self.text, self.kind = text, kind(text, values)
        self.below = [(under, kind(under, values)) for under in below]
        self.kinds = {each for _, each in self.below} - {"missing"}
        self.numbers = [under for under, each in self.below if each == self.kind == "number"]
        self.alike = sum(under.isdigit() and len(under) == len(text) for under in self.numbers)
        self.comes_again = self.kind == "word" and any(
            each == "word" and without_digits(under) == without_digits(text)
            for under, each in self.below)

    def role(self):
        """What it speaks for: title, weak title, label, ordinary, alike or nothing."""
        if self.comes_again:
            return "ordinary"
        if not self.kinds:
            return None
        if self.kind == "missing":
            return "ordinary" if self.text and self.kinds == {"number"} else None
        if self.kind == "number":
            if is_year(self.text):
                return None if "number" in self.kinds else "title"
            return "alike" if self.numbers and (self.alike or not self.text.isdigit()) else None
        if self.kind != "word":
            if self.kind in self.kinds:
                return "ordinary"
            return "label" if self.kind == "label" and self.kinds == {"number"} else None
        if "word" in self.kinds:
            return None
        if self.kinds == {"number"} and is_damaged_value(self.text):
            return "ordinary"
        has_time = any(is_time(under) for under, _ in self.below)
        return "weak title" if self.kinds == {"label"} and not has_time else "title"


class Evidence:
    """rows: an iterator over those below the row; fits(row) tells a sound one."""

    def __init__(self, row, rows, fits, values):
        self.row, self.rows, self.fits = row, rows, fits
        self.after_copy, self.is_doubled = True, False
        near = list(filter(self.is_evidence, islice(rows, HEADER_ROWS)))
        self.columns = [Column(text, [each.field(number) for each in near], values)
                        for number, text in enumerate(row.fields[:HEADER_COLUMNS], 1)]
        self.numbers = [column.text for column in self.columns if column.kind == "number"]
        self.under = [under for column in self.columns for under in column.numbers]

    def is_evidence(self, row):
        is_copy = same_texts(row, self.row)
        self.is_doubled |= is_copy and self.after_copy
        self.after_copy = is_copy
        return self.fits(row) and not is_copy

    def count(self, *roles):
        return sum(column.role() in roles for column in self.columns)

    def most_are_alike(self):
        return 2 * sum(column.alike for column in self.columns) >= len(self.under)

    def look_further(self, least):
        words = [(number, column) for number, column in enumerate(self.columns, 1)
                 if column.kind == "word" and "word" in column.kinds]
        rows = list(filter(self.is_evidence, self.rows)) if words else []
        for number, column in words:
            column.comes_again |= sum(row.field(number) == column.text for row in rows) >= least

    def weigh(self):
        """The verdict on a first row, for which the whole preview counts."""
        verdict = self.conclude()
        if verdict == "data" or (verdict == "header" and self.count("title", "weak title") > 1):
            return verdict
        self.look_further(2 if verdict == "header" else 1)
        return self.conclude()

    def conclude(self):
        """What the row is: data, mixed, open, doubt or header."""
        titles, ordinary = self.count("title", "weak title"), self.count("ordinary")
        numbers, wholes = self.numbers, list(map(small, self.numbers))
        has_word = any(column.kind == "word" for column in self.columns)
        are_years = all(map(is_year, numbers)) \
            and 2 * sum(map(is_year, self.under)) < len(self.under)
        if not numbers or (are_years and len(numbers) > 1):
            if titles > ordinary and (titles > 1 or self.count("title")):
                return "header"
            has_step = any(abs(a - b) in (1, 5, 10) for a, b in zip(wholes, wholes[1:]))
            if not ordinary and (has_step or self.count("label") > 1):
                return "header"
        if self.is_doubled:
            return "data"
        alike = self.count("alike")
        if titles > alike and titles >= alike + ordinary:
            return "doubt" if titles > alike + ordinary else "mixed"
        if ordinary:
            return "data"
        if not numbers:
            return "doubt" if self.count("label") else "open" if has_word else "data"
        if are_years and has_word:
            return "doubt"
        counts_up = len(wholes) > 1 and wholes[0] in (0, 1) \
            and wholes == list(range(wholes[0], wholes[0] + len(wholes))) \
            and (len(wholes) >= 4 or (wholes[0] == 0 and not has_word))
        return "doubt" if (are_years or counts_up) and not self.most_are_alike() else "data"

    def is_second_header(self):
        verdict, first = self.conclude(), self.columns[0]
        has_years = self.numbers and all(map(is_year, self.numbers))
        if verdict != "header" and not (verdict == "doubt" and has_years):
            return False
        signs = len(self.numbers) + self.count("title", "label")
        return (signs > 1 and (verdict == "header" or not self.most_are_alike())) \
            or (not first.text and bool(first.kinds))
