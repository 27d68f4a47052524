"""The times of one file, by docs/times.md: what its first rows show, and its zones."""

import re
from collections import Counter
from dataclasses import dataclass, field

from . import times
from .times import NAMED, NoTime, Undecided
from .units import Amounts
from .values import MissingValue

FIRST_VALUES = 16
DAY = 86400


def region(time):
    """What the name of a time's zone shares with that of its summer time."""
    return int.from_bytes(re.sub(r"[SD]?T\Z", "", time.zone_name)[-4:].encode(), "big")


class Stamp(bytes):
    """A time that is shown without the offset that it has."""

    offset = b""


@dataclass
class Shown:
    """What the first rows show of a field."""

    order: str = None
    has_either: bool = False  # a date that fits both orders
    has_offsets: bool = False
    forms: Counter = field(default_factory=Counter)
    first: list = field(default_factory=list)  # values, each with whether it is no word

    def has_codes(self):
        return bool(self.first) and all(re.fullmatch(b"[A-Z]{2}", text) for text, _ in self.first)

    def has_mostly_values(self):
        return 2 * sum(is_value for _, is_value in self.first) > len(self.first)

    def form(self):
        numbers, found = self.forms["number"], self.forms["time"]
        return "time" if found > numbers else "number" if numbers else None

    def has_only_words(self):
        return bool(self.forms) and not self.form()

    def take(self, text, values):
        words = self.forms["word"]
        self.take_form(text, values)
        if len(self.first) < min(self.forms.total(), FIRST_VALUES):
            self.first.append((text, self.forms["word"] == words))

    def take_form(self, text, values):
        if not (values.is_other_text(text) and Amounts(values).is_other_text(text)):
            self.forms.update(["number"] * (not values.is_missing(text)))
            return
        try:
            time = times.read(text)
        except NoTime:
            time = None
        self.forms["time" if time and not time.is_number else "word"] += 1
        if time and not time.is_number:
            self.has_offsets |= time.offset is not None
            self.has_either |= len(time.orders) == 2
            self.order = self.order or (time.orders[0] if len(time.orders) == 1 else None)

    def is_enough(self, needs_order):
        return self.forms.total() >= FIRST_VALUES and bool(
            not needs_order or self.order or (self.form() and not self.has_either))


class Clocks:
    def __init__(self, summary, values, rows):
        """rows() gives a function cell(column, whole) for each sound row of the preview."""
        self.summary, self.values, self.rows, self.seen = summary, values, rows, {}
        self.question, self.options = summary.question, summary.question.options

    def shown(self, column):
        pick = column.identity()[0]
        if pick not in self.seen:
            shown = self.seen[pick] = Shown(self.options.order)
            needs_order = self.question.needs_order(pick)
            for cell in self.rows():
                shown.take(cell(column, whole=True), self.values)
                if shown.is_enough(needs_order):
                    break
        return self.seen[pick]

    def parse(self, column, text):
        """As it is written."""
        if self.values.is_missing(text):
            raise MissingValue("a missing value")
        return times.read(text + getattr(text, "offset", b""), self.shown(column).order,
                          self.options.is_unix)

    def convert(self, column, time, is_instant=False):
        zone = self.options.zone
        if zone is None and not is_instant:
            title = self.question.fact_title(column)
            if time.offset == NAMED and region(time) != ord("B"):
                self.summary.note(title, "region", *[region(time)] * 2)
            elif time.offset is not None:
                offset = 3600 if time.offset == NAMED else time.offset
                self.summary.note(title, "offset", *[offset + DAY] * 2)
            return time
        if time.offset == NAMED or (time.offset is None and zone is None):
            raise Undecided("no zone")
        return time if time.offset is None else time.moved(zone or 0)

    def read(self, column, text, kind=None, is_instant=False, takes_either=False):
        time = self.parse(column, text)
        if time.doubt == "other":
            raise Undecided("the other order")
        if kind not in (None, time.kind):
            raise NoTime("another kind")
        time = self.convert(column, time, is_instant)
        if time.doubt and not takes_either:
            raise Undecided("either order")
        return time

    def as_text(self, column, text, may_be_cut):
        """A whole field whose text is used. Its offset is noted, or --zone converts it."""
        shown = self.shown(column)
        if not (self.options.zone is not None or isinstance(text, Stamp)
                or (may_be_cut and (shown.has_offsets or not shown.forms))):
            return text
        try:
            time = self.parse(column, text)
        except (NoTime, MissingValue):
            return text
        if time.is_number or time.offset is None:
            return text
        if self.options.zone is None:
            self.convert(column, time)
            return text
        if time.doubt:
            raise Undecided("a doubt about the order")
        return times.write(self.convert(column, time).value, time.kind, time.grain)
