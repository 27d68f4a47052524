"""Columns as the command line names them, and finding them in a file's first row."""

import re
from dataclasses import dataclass

from .summary import Derived, Refusal

LARGEST = 2**63 - 1
MAX_FIELDS = 16 * 2**20
UNNUMBERED = MAX_FIELDS + 1
WHOLE_LINE = MAX_FIELDS + 2
BLANKS = b" \t"
MAY_BE_DERIVED = rb"(?s)^\$|[*/+(<>=~]|.-|-\D|:(lower|bin|%|\d+[a-z])"


def characters(text):
    """A byte that is not part of UTF-8 counts as one character."""
    return text.decode("utf-8", "surrogateescape")


def fold(name):
    return characters(name.strip(BLANKS)).lower()


def fold_latin1(name):
    return re.sub("[\udc80-\udcff]", lambda byte: chr(ord(byte[0]) & 0xff), fold(name)).lower()


def name_hash(name):
    """FNV-1a, over the characters."""
    value = 2166136261
    for character in fold_latin1(name):
        value = (value ^ ord(character)) * 16777619 % 2**32
    return value


@dataclass(frozen=True)
class Column:
    text: bytes  # as typed; empty for a default
    name: bytes  # without :FROM-TO
    number: int = 0  # from 1, or from -1 at the end; 0 for a name
    part: tuple = (0, None)  # the bounds of a slice

    @classmethod
    def default(cls, number):
        return cls(b"", b"", number)

    @classmethod
    def named(cls, text):
        return cls(text.strip(BLANKS), text.strip(BLANKS))

    @classmethod
    def read(cls, text):
        """None for a text that can be no column."""
        text = name = text.strip(BLANKS)
        if not text:
            return None
        part = 0, None
        if match := re.fullmatch(rb"(?s)(.+):(?!-\Z)(\d*)-(\d*)", text):
            first, last = int(match[2] or 1), int(match[3] or LARGEST)
            if 1 <= first <= last <= LARGEST:
                name, part = match[1], (first - 1, last if match[3] else None)
        is_number = re.fullmatch(rb"-?\d+", name) and abs(int(name)) <= LARGEST
        if name == b"0":
            return cls(text, name, WHOLE_LINE, part)
        return cls(text, name, int(name) if is_number else 0, part)

    def is_plain(self):
        return self.number >= 0 and self.name == self.text

    def identity(self):
        """Equal for columns that are the same in every file."""
        return self.number or fold(self.name), self.part if self.suffix() else None

    def cut(self, text):
        if not self.suffix():
            return text
        return characters(text)[slice(*self.part)].encode("utf-8", "surrogateescape")

    def suffix(self):
        return self.text[len(self.name):]


@dataclass
class Heading:
    """The first row of a file, or the names of a web log's columns."""

    fields: list
    width: int = 0  # less the empty fields at the end
    has_names: bool = False  # it is known to be a header
    is_data: bool = False  # it is known not to be
    is_ragged: bool = False  # other rows may have more fields
    unnumbered: bytes = b""  # the name of a column that has no number

    def numbers_of(self, name):
        if name and fold(name) == fold(self.unnumbered):
            return [UNNUMBERED]
        for simplify in [] if self.is_data or not name else [fold, fold_latin1]:
            found = [number for number, text in enumerate(self.fields, 1)
                     if text and simplify(text) == simplify(name)]
            if found:
                return found
        return []

    def interpret(self, column):
        """A column that is really named like -1 or x:1-3 is matched by that name first."""
        may_be = self.has_names if column.number == WHOLE_LINE else not column.is_plain()
        is_literal = may_be and self.numbers_of(column.text)
        return Column.named(column.text) if is_literal else column

    def candidates(self, column):
        size = abs(column.number)
        if size == WHOLE_LINE or 0 < size <= (MAX_FIELDS if self.is_ragged else len(self.fields)):
            return [column.number]
        return self.numbers_of(column.name) if self.has_names or not size else []

    def find(self, column):
        found = self.candidates(column)
        if not found and re.search(MAY_BE_DERIVED, column.text):
            raise Derived
        if len(found) != 1:
            raise Refusal("no such column, or several")
        return found[0]

    def name_at(self, number):
        """None where the header has no such field."""
        if number == UNNUMBERED:
            return self.unnumbered
        if number == WHOLE_LINE and len(self.fields) == 1:
            return self.fields[0]
        if abs(number) > len(self.fields) or (number < 0 and self.is_ragged):
            return None
        return self.fields[number - (number > 0)]
