"""Text becomes a time, by docs/times.md. The calendar is that of Python's datetime."""

import datetime
import re
from dataclasses import dataclass, replace

from .summary import ONE
from .values import BadRow

DATED, YEARLESS, OF_DAY, NUMBERS = range(4)
YEAR, MONTH, DAY, HOUR, MINUTE, SECOND = range(6)
NAMED = "a name that does not tell the offset"
NANOSECOND = ONE // 10**9
EPOCH = datetime.datetime(1970, 1, 1)
CYCLE = 146097 * 86400  # 400 years
MONTHS = ("january february march april may june july august september october november "
          "december").split()
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()


def starts_of(names):
    """Three letters of a name, or more."""
    return "(?i:%s)" % "|".join(name[:size] for name in names for size in range(len(name), 2, -1))


MARK = "[-/., ] *"
FEW, FOUR, NAME = r"\d\d?(?!\d)", r"\d{4}(?!\d)", f"(?P<name>{starts_of(MONTHS)})"
DATES = [re.compile(f"(?:{starts_of(WEEKDAYS)}{MARK})*{form}", re.ASCII) for form in [
    rf"(?P<year>{FOUR})(?P<first>[-./])(?:(?P<month>{FEW})|{NAME})(?P=first)(?P<day>{FEW})",
    rf"(?P<year>{FOUR})[-/](?:(?P<month>\d\d)|{NAME})\Z",
    rf"(?P<day>{FEW}){MARK}{NAME}{MARK}(?P<year>{FOUR})",
    rf"(?P<day>{FEW})(?P<last>[-./]) *(?P<month>{FEW})(?P=last)(?P<year>{FOUR})",
    rf"{NAME}{MARK}(?P<day>{FEW})(?:{MARK}(?P<year>{FOUR}))?",
    rf"{NAME}{MARK}(?P<year>{FOUR})\Z"]]
CLOCK = (rf"(?P<hour>{FEW})(?::(?P<minute>\d\d)(?!\d)(?::(?P<second>\d\d)(?!\d)"
         r"(?:[.,](?P<fraction>\d*)(?!\d))?)?)? *(?:(?P<half>[AaPp])[Mm]|(?![AaPp][Mm])) *")
ZONE_NAME = "(?:Z|[A-Z]{3,5})(?![A-Z])"
ZONE = (rf"(?:(?P<sign>[-+])(?P<hours>\d\d)(?::?(?P<minutes>\d\d))?(?!\d) *(?:{ZONE_NAME})?"
        rf"|(?P<zone>{ZONE_NAME}))")
AFTER_DATE = re.compile(rf"[Tt :,_] *{CLOCK}{ZONE}?(?: *(?P<year>{FOUR}))?", re.ASCII)


class NoTime(BadRow):
    """--skip-bad skips its row."""


class Undecided(Exception):
    """The row casts doubt on others, so nothing skips it."""


@dataclass(frozen=True)
class Time:
    value: int  # since 1970 on its own clock, in units of 10^-18 s
    grain: int  # each digit of a fraction is one more than SECOND
    kind: int = DATED
    offset: object = None  # in seconds, or NAMED
    orders: tuple = ()  # of a date like 1/2/2026: those that fit it
    is_number: bool = False
    doubt: str = ""  # "either" if it would be another in the other order; "other" if it is in that
    zone_name: str = ""

    def end(self):
        """The value at which its period is over."""
        if self.grain >= DAY:
            steps = [86400 * ONE, 3600 * ONE, 60 * ONE, *(ONE // 10**n for n in range(10))]
            return self.value + steps[self.grain - DAY]
        start = to_datetime(self.value)[0]
        years, month = divmod(start.month - 1 + (12 if self.grain == YEAR else 1), 12)
        following = datetime.datetime(start.year + years, month + 1, 1)
        return self.value + (following - start).days * 86400 * ONE

    def has_offset(self):
        return self.offset not in (None, NAMED)

    def moved(self, offset):
        return replace(self, value=self.value + (offset - self.offset) * ONE, offset=offset)


def to_datetime(value):
    """One that is a whole number of cycles away, and the years by which it is."""
    cycles, seconds = divmod(value // ONE, CYCLE)
    return EPOCH + datetime.timedelta(seconds=seconds), 400 * cycles


def write(value, kind, grain):
    when, years = to_datetime(value)
    hour = 24 if kind == OF_DAY and value // ONE == 86400 else when.hour
    fields = ["%04d" % (when.year + years), "-%02d" % when.month, "-%02d" % when.day,
              "T%02d" % hour, ":%02d" % when.minute, ":%02d" % when.second]
    text = "".join(fields[[YEAR, MONTH, HOUR][kind]:grain + 1 + (grain == HOUR)])
    text += (".%09d" % (value % ONE // NANOSECOND))[:grain - SECOND + 1] * (grain > SECOND)
    return text[kind != DATED:].encode()


def count(year, month=1, day=1, hour=0, minute=0, second=0, fraction=""):
    """A leap second counts as the one before it, and 24:00 is the end of a day."""
    try:
        days = (datetime.datetime(year, month, day) - EPOCH).days
    except ValueError:
        raise NoTime("no such day") from None
    within = (hour * 3600 + minute * 60 + min(second, 59)) * ONE
    within += int(fraction[:9].ljust(9, "0")) * NANOSECOND
    if minute > 59 or second > 60 or within > 86400 * ONE:
        raise NoTime("no such time of day")
    return days * 86400 * ONE + within


def read_offset(match):
    if match["zone"]:
        return 0 if match["zone"] in ("Z", "UTC", "GMT") else NAMED
    if not match["sign"]:
        return None
    hours, minutes = int(match["hours"]), int(match["minutes"] or 0)
    if hours > 23 or minutes > 59:
        raise NoTime("no such offset")
    return int(match["sign"] + "60") * (hours * 60 + minutes)


def read_zone(text):
    """The offset of --zone, or None."""
    match = re.fullmatch(ZONE, "UTC" if text == b"utc" else text.decode("latin-1"), re.ASCII)
    try:
        offset = match and read_offset(match)
    except NoTime:
        return None
    return None if offset == NAMED else offset


def read_clock(match):
    """The arguments of `count` from the hour on, and the grain."""
    hour, fraction = int(match["hour"]), match["fraction"] or ""
    if match["half"]:
        if hour > 12:
            raise NoTime("no such hour")
        hour = hour % 12 + 12 * (match["half"] in "Pp")
    grain = HOUR + bool(match["minute"]) + bool(match["second"]) + len(fraction[:9])
    return (hour, int(match["minute"] or 0), int(match["second"] or 0), fraction), grain


def read_dated(date, order):
    parts, rest = date.groupdict(), date.string[date.end():]
    clock, grain, offset, year = (), DAY if parts.get("day") else MONTH, None, parts["year"]
    if rest:
        match = AFTER_DATE.fullmatch(rest)
        if not match or (year and match["year"]):
            raise NoTime("no time")
        (clock, grain), offset, year = read_clock(match), read_offset(match), year or match["year"]
        if (grain == HOUR and "first" not in parts) or (offset is not None and not year):
            raise NoTime("no time")
    names = [name[:3] for name in MONTHS]
    month = int(parts.get("month") or names.index(parts["name"][:3].lower()) + 1)
    day, orders, doubt = int(parts.get("day") or 1), (), ""
    if parts.get("last") in ("-", "/"):
        orders = ("dmy",) * (month <= 12) + ("mdy",) * (day <= 12)
        if orders == ("mdy",) or (order == "mdy" and order in orders):
            day, month = month, day
        if order and order not in orders:
            doubt = "other"
        elif not order and len(orders) == 2 and day != month:
            doubt = "either"
    value = count(int(year or 1972), month, day, *clock)
    return Time(value, grain, DATED if year else YEARLESS, offset, orders, doubt=doubt,
                zone_name=match["zone"] if offset == NAMED else "")


def read_number(sign, whole, fraction, is_unix):
    digits = (fraction or "")[:9]
    if not is_unix:
        if len(whole) in (8, 12, 14) and whole[:2] in ("19", "20") and not sign \
                and fraction is None:
            fields = [int(whole[:4]), *map(int, re.findall("..", whole[4:]))]
            try:
                return Time(count(*fields), len(fields) - 1, is_number=True)
            except NoTime:
                pass
        if len(whole) < 9 and int(whole + digits):
            raise NoTime("too short for Unix time")
    finer = 3 * sum(int(whole) >= 10**size for size in (11, 14, 17))
    value = int(sign + "1") * (int(whole + digits.ljust(9, "0")) // 10**finer) * NANOSECOND
    if value < count(1):
        raise NoTime("before the year 1")
    return Time(value, SECOND + min(9, finer + len(digits)), offset=0, is_number=True)


def read(text, order=None, is_unix=False):
    """Raises NoTime. `order` is dmy or mdy, if that is known."""
    text = text.decode("latin-1").strip(" ")
    if number := re.fullmatch(r"(-?)(\d{1,19})(?:[.,](\d*))?", text, re.ASCII):
        return read_number(*number.groups(), is_unix)
    if (match := re.fullmatch(CLOCK, text, re.ASCII)) and match["minute"]:
        clock, grain = read_clock(match)
        return Time(count(1970, 1, 1, *clock), grain, OF_DAY)
    for form in DATES:
        if date := form.match(text):
            return read_dated(date, order)
    raise NoTime("no time")


def is_written_like_one(text):
    try:
        return bool(read(text, is_unix=True))
    except NoTime:
        return False
