"""Values with a unit, by "Signs and units" in docs/numbers.md."""

import re
from fractions import Fraction

from .summary import DECIMALS, ONE
from .values import BadRow, MissingValue, Values

PLAIN, PERCENT, SECONDS = b"\1", b"%", b"s"
SIGNS = "¢£¤¥֏৳฿៛﷼＄￠￡￥￦" + "".join(map(chr, range(0x20a0, 0x20d0)))
# Each spelling of a currency sign, and its UTF-8.
SPELLINGS = {sign.encode(): sign.encode() for sign in SIGNS}
SPELLINGS |= {sign.encode("cp1252"): sign.encode() for sign in "¢£¤¥€"}
CURRENCY = rb"[A-Z]{0,3}\$|" + b"|".join(sorted(SPELLINGS, key=len, reverse=True))
GAP = rb"(?:\xc2\xa0|\xe2\x80\xaf|\xa0)?"
MINUS = rb"-|\xe2\x88\x92"
SUFFIXES = {"h": (3600, 0), "m": (60, 0), "s": (1, 0), "ms": (1, 3), "µs": (1, 6), "μs": (1, 6),
            "us": (1, 6), "ns": (1, 9)}
DURATION = re.compile(rb"(%s)?(?(1)|\+?)" % MINUS + b"".join(
    rb"(?:(\d+\.?\d*|\.\d+)%s(?![a-z]))?" % suffix.encode() for suffix in SUFFIXES))


def peel(text: bytes, sign: int = 0, unit: bytes = b"") -> tuple[bytes, int, bytes]:
    """The number within, with the sign and the unit that stood around it."""
    text = text.strip(b" \t")
    if not sign and text.startswith(b"(") and text.endswith(b")"):
        return peel(text[1:-1], -1, unit)
    if unit:
        return text, sign, unit
    if not sign and (match := re.match(rb"(\+|%s)(?=%s)" % (MINUS, CURRENCY), text)):
        return peel(text[match.end():], 1 if match[0] == b"+" else -1)
    if match := re.match(rb"(%s)%s" % (CURRENCY, GAP), text):
        return peel(text[match.end():], sign, SPELLINGS.get(match[1], match[1]))
    if match := re.search(rb"%s(%%|%s)\Z" % (GAP, CURRENCY), text):
        return peel(text[:match.start()], sign, SPELLINGS.get(match[1], match[1]))
    return text, sign, unit


def read_duration(text: bytes) -> tuple[int, int]:
    """The value in units of 10^-18 s, and its decimals."""
    match = DURATION.fullmatch(text)
    terms = [(number, *SUFFIXES[suffix])
             for number, suffix in zip(match.groups()[1:] if match else [], SUFFIXES) if number]
    if not terms or (len(terms) == 1 and text.endswith(b"m")):
        raise BadRow("no number")
    decimals = max(len(number.partition(b".")[2]) + more for number, _, more in terms)
    if decimals > DECIMALS or any(len(number.replace(b".", b"")) > 15 for number, _, _ in terms):
        raise BadRow("no number")
    total = sum(Fraction(number.decode()) * seconds / 10**more for number, seconds, more in terms)
    return int(total * ONE) * (-1 if match[1] else 1), decimals


def unit_of(text: bytes, value: object) -> bytes:
    """Of a number. A bare zero has none."""
    number, sign, unit = peel(text)
    if number[-1:].isalpha():
        return SECONDS
    return unit or (PLAIN if sign or value else b"")


def go_together(one: bytes, other: bytes) -> bool:
    return one == other or (PLAIN in (one, other) and not {one, other} & {PERCENT, SECONDS})


class Amounts(Values):
    """How the values of one column of a file are read. Its first ones decide its unit."""

    def __init__(self, values: Values) -> None:
        vars(self).update(vars(values))
        self.plainly, self.unit = values, b""

    def read(self, text: bytes) -> tuple[int, int]:
        if not self.plainly.is_other_text(text):
            value, decimals = self.plainly.read(text)
            self.admit(PLAIN if value or decimals else self.unit)
            return value, decimals
        number, sign, unit = peel(text)
        if not (sign or unit):
            (value, decimals), unit = read_duration(number), SECONDS
        elif sign and re.match(rb"\+|%s" % MINUS, number):
            raise BadRow("no number")
        else:
            try:
                value, decimals = self.read_number(number)
            except MissingValue:
                raise BadRow("no number") from None
            value *= sign or 1
        self.admit(unit or PLAIN)
        if value in self.missing_numbers and not self.is_tiny(number, value):
            raise MissingValue("a missing value")
        return value, decimals

    def admit(self, unit: bytes) -> None:
        if self.unit and not go_together(self.unit, unit):
            raise BadRow("another unit")
        if self.unit in (b"", PLAIN):
            self.unit = unit

    def mark(self, text: bytes) -> str | None:
        return super().mark(peel(text)[0])
