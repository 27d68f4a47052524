"""Text becomes a number, by docs/numbers.md."""

import contextlib
import math
import re
from fractions import Fraction

from .summary import DECIMALS, ONE

NUMBER = re.compile(rb"([+-]?)(?=[.,]?\d)(\d*)(?:[.,](\d*))?(?:[eE]([+-]?\d+))?")
MISSING = (b"", b"na", b"n/a", b"nan", b"null")
TOO_LARGE = 10**19 * ONE
SEPARATORS = [text.encode() for text in " '\u00a0\u2009\u202f\u2019"]
GROUPED_MAX_SIZE = 80


class BadRow(Exception):
    """--skip-bad would skip this row."""


class MissingValue(BadRow):
    """So would --skip-missing."""


def read_value(text, decimal_comma):
    """The value in units of 10^-18, and its decimals."""
    text = text.strip(b" \t")
    if text.lower() in MISSING:
        raise MissingValue("a missing value")
    text = re.sub(rb"\A\xe2\x88\x92", b"-", text)
    match = NUMBER.fullmatch(text)
    if not match:
        raise BadRow("no number")
    if re.fullmatch(rb"[+-]?[1-9]\d{0,2}[%s]\d{3}" % (b"." if decimal_comma else b","), text):
        raise BadRow("an ambiguous number")
    sign, whole, fraction, exponent = match.groups(b"")
    # A longer exponent could change nothing but the time that this takes.
    reach = len(text) + 40
    decimals = len(fraction) - max(-reach, min(reach, int(exponent or b"0")))
    exact = int(sign + whole + fraction) * Fraction(10)**(DECIMALS - decimals)
    value = math.floor(abs(exact) + Fraction(1, 2)) * (-1 if exact < 0 else 1)
    if abs(value) >= TOO_LARGE:
        raise BadRow("too large a number")
    return value, max(0, min(DECIMALS, decimals))


def ungroup(text, decimal_comma):
    """A text without its thousands separators."""
    foreign = b"." if decimal_comma else b","
    for separator in [foreign, *SEPARATORS] if len(text) <= GROUPED_MAX_SIZE else []:
        groups = rb"[1-9](?:\d{0,2}(?:_\d{3})+|\d?(?:_\d\d)+_\d{3})(?!\d)"
        match = re.match(rb"(?:[+-]|\xe2\x88\x92)?" + groups.replace(b"_", re.escape(separator)),
                         text)
        if match:
            text = match[0].replace(separator, b"") + text[match.end():]
            return text if foreign not in text and separator not in text else b"?"
    return text if foreign not in text else b"?"


class Values:
    """How the values of one file are read. Without options, plainly."""

    def __init__(self, options=None, log=False):
        self.decimal_comma = bool(options and options.decimal_comma)
        self.thousands = bool(options and options.thousands)
        self.spellings = [*(options.missing if options else []), *([b"-"] if log else [])]
        self.missing_numbers, self.columns = [], {}
        for spelling in self.spellings:
            with contextlib.suppress(BadRow):
                value, _ = self.read_number(spelling)
                self.missing_numbers += [] if self.is_tiny(spelling, value) else [value]

    def read_number(self, text):
        return read_value(ungroup(text, self.decimal_comma) if self.thousands else text,
                          self.decimal_comma)

    @staticmethod
    def is_tiny(text, value):
        """Whether a number is not zero, but rounds to it."""
        return value == 0 and bool(re.match(rb"[^eE]*[1-9]", text))

    def read(self, text):
        """As read_value."""
        text = text.strip(b" \t")
        if text in self.spellings:
            raise MissingValue("a missing value")
        value, decimals = self.read_number(text)
        if value in self.missing_numbers and not self.is_tiny(text, value):
            raise MissingValue("a missing value")
        return value, decimals

    def failure(self, text):
        try:
            self.read(text)
        except BadRow as fault:
            return fault
        return None

    def is_missing(self, text):
        return isinstance(self.failure(text), MissingValue)

    def is_other_text(self, text):
        """Whether it is neither missing nor written like a number."""
        return str(self.failure(text)) == "no number"

    def mark(self, text):
        """Of a number: "comma" or "grouped", which one column of a file must not both have."""
        if self.decimal_comma or self.thousands:
            return None
        if re.fullmatch(rb"[ \t]*([+-]|\xe2\x88\x92)?[1-9]\d{0,2}\.\d{3}[ \t]*", text):
            return "grouped"
        return "comma" if b"," in text else None
