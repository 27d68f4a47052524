"""Text becomes a number, by "Numbers" in docs/dialects.md."""

import math
import re
from fractions import Fraction

from .summary import DECIMALS, ONE

NUMBER = re.compile(rb"([+-]?)(?=[.,]?\d)(\d*)(?:[.,](\d*))?(?:[eE]([+-]?\d+))?")
MISSING = (b"", b"na", b"n/a", b"nan", b"null")
TOO_LARGE = 10**19 * ONE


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


def is_word(text):
    """Whether a first row with this value is taken for a header."""
    text = text.strip(b" \t")
    if text.lower() in (*MISSING, b"inf", b"infinity"):
        return False
    if re.match(rb"[A-Za-z_]", text):
        return True
    numeric = re.search(rb"\A[+-]|\d|\xef\xbc[\x90-\x99]", text)
    return not numeric and bool(re.search(rb"[A-Za-z\x80-\xff]", text))
