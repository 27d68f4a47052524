"""The command line, by 1brc's manual and GNU's conventions. Arguments are bytes."""

import re
from fractions import Fraction

from .choices import MAX_DEMANDS, demands, read_having
from .columns import Column
from .conditions import read_tests
from .questions import Item, Question
from .rows import BLANK_RUNS
from .summary import Refusal
from .times import read_zone
from .values import Values

LARGEST = 2**63 - 1
MAX_KEY_COLUMNS = 32
MAX_TESTS = 128
LETTERS = {"t": "delimiter", "k": "key", "v": "value", "H": "header", "f": "format",
           "p": "precision", "j": "jobs", "h": "help", "a": "aggregate", "w": "where",
           "e": "extract"}
WITH_VALUE = ["extract", "in",
              "delimiter", "key", "value", "skip", "comment", "range", "format", "precision",
              "jobs", "io", "isa", "read-size", "quotes", "missing", "aggregate", "where", "sort",
              "top", "having", "per", "dates", "zone", "from"]
SWITCHES = ["header", "decimal-comma", "skip-missing", "skip-bad", "strict", "merge", "collapse",
            "progress", "debug", "help", "version", "thousands", "reverse", "no-header", "log",
            "describe", "ragged", "as-is"]
ABOUT_ROWS = {"delimiter", "key", "value", "header", "skip", "comment", "decimal-comma",
              "skip-missing", "skip-bad", "quotes", "missing", "thousands", "aggregate", "where",
              "no-header", "log", "describe", "dates", "zone", "ragged", "from"}
SOURCES = ["csv", "log", "json", "logfmt", "w3c", "syslog", "lines"]
ABOUT_GROUPS = {"sort", "reverse", "top", "having", "per"}
AGGREGATES = ["count", "sum", "min", "max", "mean", "sd", "var", "median", "distinct", "share"]


class Explained(Exception):
    """--help, --version or --describe ends the run with a text of 1brc's own."""


class HasOwnOracle(Exception):
    """The question has a regular expression, or names JSON Lines or logfmt. patterns.py and
    members.py have the oracles for those."""


def require(condition):
    if not condition:
        raise Refusal("a usage error")
    return condition


def choose(text, words):
    """A word, or the start of only one."""
    text = text.decode("latin-1")
    found = [text] if text in words else [word for word in words if word.startswith(text)]
    require(len(found) == 1)
    return found[0]


def number(text, least, most):
    require(text.isdigit() and least <= int(text) <= most)
    return int(text)


def size(text, least):
    digits, unit = require(re.fullmatch(rb"(\d+)([kmgt]?)", text.lower())).groups()
    count = int(digits) * 1024**[b"", b"k", b"m", b"g", b"t"].index(unit)
    require(least <= count <= LARGEST)
    return count


def character(text):
    require(len(text) == 1 and text not in b'"\r\n')
    return text


def item(text):
    """An item of -a."""
    for start in [0, *(equals.end() for equals in re.finditer(b"=", text))]:
        name, colon, column = text[start:].partition(b":")
        name = name.strip(b" \t").decode("latin-1")
        percent = re.fullmatch(r"p([0-9]+(\.[0-9]{1,16})?)", name)
        rank = percent and Fraction(percent[1]) / 100
        if name in AGGREGATES or (percent and rank <= 1):
            title = require(text[:start - 1].strip(b" \t")) if start else b""
            return Item(name, rank, require(Column.read(column)) if colon else None, title=title)
    raise Refusal("a usage error")


def value_list(text):
    """An argument of -v, as one column and as the list of columns that it may be."""
    if b"," not in text:
        return Column.default(0), [require(Column.read(text))]
    pieces = list(map(Column.read, text.split(b",")))
    return Column.named(text), pieces if all(pieces) else [Column.named(text)]


class Options:
    delimiter = comment = range = precision = format = sort = top = per = source = None
    header = decimal_comma = skip_missing = skip_bad = strict = merge = False
    reverse = no_header = describe = ragged = as_is = False
    skip = 0
    order, is_unix, zone = None, False, None
    quotes, missing, thousands = None, (), False

    def __init__(self, arguments, tiers):
        """tiers: the values of --isa that the CPU allows."""
        self.keys, self.values, self.items, self.tests = [Column.default(1)], [], [], []
        self.having, self.paths, self.given, self.tiers = [], [], set(), tiers
        self.unread = iter(arguments)
        for argument in self.unread:
            if argument == b"--":
                self.paths += self.unread
            elif argument.startswith(b"--"):
                self.read_long(argument[2:])
            elif argument.startswith(b"-") and argument != b"-":
                self.read_letters(argument[1:])
            else:
                self.paths.append(argument)
        require(not ((self.strict or self.merge) and self.given & ABOUT_ROWS))
        require(not (self.merge and self.given & {"strict", "range"}))
        require(not (self.format == "partial" and self.given & ABOUT_GROUPS))
        require(self.per is None or self.top is not None)
        require(len(demands(self)) <= MAX_DEMANDS)
        require(not (self.header and self.no_header))
        require(sum(map(len, self.tests)) <= MAX_TESTS)
        self.tests = [[test.with_bound(Values(self)) for test in group] for group in self.tests]
        self.chose_columns = self.given & {"key", "value", "a style of quotes"}
        self.header |= not self.no_header and Question(self).names_a_column()
        if self.source is not None:
            self.source = choose(self.source, SOURCES)
            if self.source in ("json", "logfmt"):
                raise HasOwnOracle
        elif not (self.header or self.delimiter) and Question(self).needs_only_lines():
            self.source = "lines"

    def next_argument(self):
        argument = next(self.unread, None)
        require(argument is not None)
        return argument

    def read_long(self, text):
        name, equals, value = text.partition(b"=")
        name = choose(name, WITH_VALUE + SWITCHES)
        require(name in WITH_VALUE or not equals)
        self.take(name, self.next_argument() if name in WITH_VALUE and not equals else value)

    def read_letters(self, text):
        for place, letter in enumerate(text, 1):
            name = require(LETTERS.get(chr(letter)))
            if name in WITH_VALUE:
                self.take(name, text[place:] or self.next_argument())
                return
            self.take(name, b"")

    def take(self, name, text):
        if name in ("help", "version", "describe"):
            raise Explained
        if name in ("extract", "in") or (name == "where" and b"=~" in text):
            raise HasOwnOracle
        if name in ("log", "from"):
            self.source = b"log" if name == "log" else text
        elif name in SWITCHES:
            setattr(self, name.replace("-", "_"), True)
        elif name == "delimiter":
            words = {b"space": BLANK_RUNS, b"tab": b"\t", b"\\t": b"\t"}
            self.delimiter = words.get(text) or character(text)
        elif name == "key" and text == b"none":
            self.keys = []
        elif name == "key":
            self.keys = self.keys if "key" in self.given else []
            self.keys += [require(Column.read(piece)) for piece in text.split(b",")]
            require(len(self.keys) <= MAX_KEY_COLUMNS)
        elif name == "value":
            self.values.append(value_list(text))
        elif name == "aggregate":
            self.items += map(item, text.split(b","))
        elif name == "where":
            self.tests.append(read_tests(text, require))
        elif name == "dates":
            form = choose(text, ["dmy", "mdy", "unix"])
            self.is_unix |= form == "unix"
            self.order = self.order if form == "unix" else form
        elif name == "zone":
            self.zone, self.zone_name = read_zone(text), text
            require(self.zone is not None)
        elif name in ("sort", "per"):
            setattr(self, name, text)
        elif name == "having":
            self.having.append(read_having(text))
        elif name == "top":
            self.top = number(text, 0, LARGEST)
        elif name == "skip":
            self.skip = number(text, 0, LARGEST)
        elif name == "comment":
            self.comment = character(text)
        elif name == "quotes":
            self.quotes = choose(text, ["double", "backslash", "none"])
            self.given |= {"a style of quotes"} if self.quotes != "none" else set()
        elif name == "missing":
            self.missing, self.skip_missing = (*self.missing, text.strip(b" \t")), True
            require(len(self.missing) <= 32)
        elif name == "range":
            start, colon, end = text.partition(b":")
            self.range = range(size(start or b"0", 0), size(end, 0) if end else LARGEST)
            require(colon and self.range.start <= self.range.stop)
        elif name == "format":
            self.format = choose(text, ["1brc", "table", "tsv", "csv", "json", "bars", "partial"])
        elif name == "precision":
            self.precision = number(text, 0, 100)
        elif name == "jobs":
            number(text, 1, 1024)
        elif name == "io":
            choose(text, ["auto", "mmap", "read", "uring", "splice"])
        elif name == "isa":
            require(choose(text, ["auto", "sse2", "avx2", "avx512"]) in ["auto", *self.tiers])
        elif name == "read-size":
            size(text, 1)
        self.given.add(name)
