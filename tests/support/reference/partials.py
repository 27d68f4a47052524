"""The partial format, as docs/partials.md defines it."""

import re
import zlib

from .formats import decimal
from .summary import DECIMALS, Refusal, Stats, Summary

MAX_KEYS = 65536
MAX_COUNT = 2**64 - 1
MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def end_mark(body):
    """cksum's CRC is zlib's with every bit order mirrored, from another starting value."""
    size = len(body).to_bytes((len(body).bit_length() + 7) // 8, "little")
    crc = zlib.crc32((body + size).translate(MIRRORED), 0xffffffff)
    return int(f"{crc:032b}"[::-1], 2), len(body)


def seal(body):
    return body + b"end %d %d\n" % end_mark(body)


def write_key(key):
    return b"".join(b"\t" + re.sub(rb"[\0-\x1f\\\x7f]", lambda m: b"\\x%02x" % m[0][0], column)
                    for column in key)


def write(summary, precision=None):
    lines = [b"1brc-partial 1", b"keys %d" % summary.key_columns, b"decimals %d" % summary.decimals]
    if summary.titles:
        lines.append(b"titles" + write_key(summary.titles))
    for key, stats in summary.sorted_rows():
        low, high, total = (decimal(n, summary.decimals) for n in (stats.min, stats.max, stats.sum))
        lines.append(b"row%s\t%s\t%s\t%d\t%s" % (write_key(key), low, high, stats.count, total))
    return seal(b"\n".join(lines) + b"\n")


def require(condition):
    if not condition:
        raise Refusal("not a sound partial")
    return condition


def read_key(fields):
    for text in fields:
        require(not re.search(rb"[\0-\x1f]|\\(?!x[0-9a-f]{2})", text))
    return tuple(re.sub(rb"\\x(..)", lambda m: bytes([int(m[1], 16)]), text) for text in fields)


def read_count(text, least, most):
    require(text.isdigit() and least <= int(text) <= most)
    return int(text)


def read_figure(text, digits, decimals):
    sign, whole, fraction = require(re.fullmatch(rb"(-?)(\d+)(?:\.(\d+))?", text)).groups(b"")
    require(len(whole) <= digits and len(fraction) <= decimals)
    return int(sign + whole + fraction.ljust(DECIMALS, b"0"))


def read_stats(fields, decimals):
    low, high = (read_figure(text, 19, decimals) for text in fields[:2])
    count, total = read_count(fields[2], 1, MAX_COUNT), read_figure(fields[3], 39, decimals)
    require(low <= high and low * (count - 1) + high <= total <= high * (count - 1) + low)
    return Stats(low, high, count, total)


class Merger:
    """Adds partials to a summary, and knows which line it is at."""

    def __init__(self):
        self.summary = Summary(key_columns=None)

    def read_file(self, path, data):
        self.lines = data.split(b"\n")  # the last is what follows the last LF
        self.number = 0
        try:
            self.read_partial()
            while self.lines[self.number:self.number + 2] != [b""]:
                self.read_partial()
        except Refusal as refusal:
            refusal.path, refusal.line = path, self.number
            raise

    def next_line(self):
        self.number += 1
        require(self.number < len(self.lines))
        return self.lines[self.number - 1]

    def setting(self, word, least, most):
        start, _, text = self.next_line().partition(b" ")
        require(start == word)
        return read_count(text, least, most)

    def read_partial(self):
        summary, first = self.summary, self.number
        self.setting(b"1brc-partial", 1, 1)
        keys = self.setting(b"keys", 0, MAX_KEYS)
        require(summary.key_columns in (None, keys))
        decimals = self.setting(b"decimals", 0, DECIMALS)
        summary.key_columns, summary.decimals = keys, max(summary.decimals, decimals)

        word, *fields = self.next_line().split(b"\t")
        if word == b"titles" and keys:
            require(len(fields) == keys)
            titles = read_key(fields)
            summary.titles = titles if summary.titles is None else summary.titles
            word, *fields = self.next_line().split(b"\t")
        while word == b"row":
            require(len(fields) == keys + 4)
            key = read_key(fields[:keys])
            summary.merge(key, read_stats(fields[keys:], decimals))
            require(summary.rows[key].count <= MAX_COUNT)
            word, *fields = self.next_line().split(b"\t")

        mark = require(not fields and re.fullmatch(rb"end (\d+) (\d+)", word))
        body = b"\n".join(self.lines[first:self.number - 1]) + b"\n"
        require(tuple(map(int, mark.groups())) == end_mark(body))
