"""The command line, by 1brc's manual and GNU's conventions. Arguments are bytes."""

import re

from .rows import BLANK_RUNS
from .summary import Refusal

LARGEST = 2**63 - 1
MAX_KEY_COLUMNS = 32
LETTERS = {"t": "delimiter", "k": "key", "v": "value", "H": "header", "f": "format",
           "p": "precision", "j": "jobs", "h": "help"}
WITH_VALUE = ["delimiter", "key", "value", "skip", "comment", "range", "format", "precision",
              "jobs", "io", "isa", "read-size", "quotes", "missing"]
SWITCHES = ["header", "decimal-comma", "skip-missing", "skip-bad", "strict", "merge", "collapse",
            "progress", "debug", "help", "version", "thousands"]
LATER = ["quotes", "missing", "thousands"]
ABOUT_ROWS = {"delimiter", "key", "value", "header", "skip", "comment", "decimal-comma",
              "skip-missing", "skip-bad", "quotes", "missing", "thousands"}


class Explained(Exception):
    """--help or --version ends the run with a text of 1brc's own."""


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


def column(text):
    """A number, or else a name."""
    text = require(text.strip(b" \t"))
    return number(text, 1, 2**64) if text.isdigit() and int(text) < 2**64 else text


class Options:
    delimiter = comment = value = range = precision = None
    header = decimal_comma = skip_missing = skip_bad = strict = merge = False
    format = "1brc"
    skip = 0
    quotes, missing, thousands = None, (), False

    def __init__(self, arguments, tiers):
        """tiers: the values of --isa that the CPU allows."""
        self.keys, self.paths, self.given, self.tiers = [1], [], set(), tiers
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
        self.chose_columns = self.given & {"key", "value"}

    def next_argument(self):
        argument = next(self.unread, None)
        require(argument is not None)
        return argument

    def read_long(self, text):
        name, equals, value = text.partition(b"=")
        known = WITH_VALUE + SWITCHES
        first = [word for word in known if word not in LATER and word.encode().startswith(name)]
        name = choose(name, first if len(first) == 1 else known)
        require(name in WITH_VALUE or not equals)
        self.take(name, self.next_argument() if name in WITH_VALUE and not equals else value)

    def read_letters(self, text):
        for place, letter in enumerate(text, 1):
            name = require(LETTERS.get(chr(letter)))
            if name in WITH_VALUE:
                self.take(name, text[place:] or self.next_argument())
                return
            self.take(name, b"")

    def take_column(self, text):
        taken = column(text)
        self.header |= isinstance(taken, bytes)
        return taken

    def take(self, name, text):
        if name in ("help", "version"):
            raise Explained
        if name in SWITCHES:
            setattr(self, name.replace("-", "_"), True)
        elif name == "delimiter":
            words = {b"space": BLANK_RUNS, b"tab": b"\t", b"\\t": b"\t"}
            self.delimiter = words.get(text) or character(text)
        elif name == "key" and text == b"none":
            self.keys = []
        elif name == "key":
            self.keys = self.keys if "key" in self.given else []
            self.keys += map(self.take_column, text.split(b","))
            require(len(self.keys) <= MAX_KEY_COLUMNS)
        elif name == "value":
            require(self.value is None)
            self.value = self.take_column(text)
        elif name == "skip":
            self.skip = number(text, 0, LARGEST)
        elif name == "comment":
            self.comment = character(text)
        elif name == "quotes":
            self.quotes = choose(text, ["double", "backslash", "none"])
        elif name == "missing":
            self.missing, self.skip_missing = (*self.missing, text.strip(b" \t")), True
            require(len(self.missing) <= 32)
        elif name == "range":
            start, colon, end = text.partition(b":")
            self.range = range(size(start or b"0", 0), size(end, 0) if end else LARGEST)
            require(colon and self.range.start <= self.range.stop)
        elif name == "format":
            self.format = choose(text, ["1brc", "table", "tsv", "csv", "json", "partial"])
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
