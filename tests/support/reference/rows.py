"""Bytes become rows of fields, by "Rows and fields" in docs/dialects.md."""

import re
from dataclasses import dataclass

from .values import BadRow, read_value

LINE_END = re.compile(rb"\r\n|\r|\n|\Z")
QUOTED = re.compile(rb'"([^"]*(?:""[^"]*)*)"(?!")')
BLANK_RUNS = b"space"  # as a delimiter
CANDIDATES = [b",", b";", b"\t", b"|"]
VOTING_BYTES = 65536


@dataclass
class Row:
    fields: list
    size: int  # without the line end
    next: int  # where the next row starts
    unclosed: bool = False
    breaks: bool = False  # has a line end inside quotes
    stray_text: bool = False  # has text after a quote

    def width(self):
        return max((number for number, text in enumerate(self.fields, 1) if text), default=0)

    def field(self, number):
        return self.fields[number - 1] if number <= len(self.fields) else b""


def line_at(data, start):
    """The line that starts here, and where the next one does."""
    end = LINE_END.search(data, start)
    return data[start:end.start()], end.end()


class Challenge:
    """Names are taken byte for byte, and quotes are text."""

    def split(self, data, start):
        line, after = line_at(data, start)
        fields = [text.strip(b" \t") for text in line.split(b";")]
        if any(fields):
            fields[0] = line.split(b";")[0]
        return Row(fields, len(line), after)


class Csv:
    """RFC 4180. The delimiter is a byte, BLANK_RUNS, or empty for a file of one column."""

    def __init__(self, delimiter):
        stops = b" \t" if delimiter == BLANK_RUNS else delimiter
        self.runs = delimiter == BLANK_RUNS
        self.blanks = bytes(set(b" \t") - set(stops))
        self.unquoted = re.compile(b"[^\r\n" + re.escape(stops) + b"]*")

    def split(self, data, start):
        row, at = Row([], 0, len(data)), start
        while True:
            while at < len(data) and data[at] in (b" \t" if self.runs else self.blanks):
                at += 1
            quoted = QUOTED.match(data, at)
            if not quoted and data.startswith(b'"', at):
                row.unclosed = True
                return row
            rest = self.unquoted.match(data, quoted.end() if quoted else at)
            text, at = rest[0].rstrip(self.blanks), rest.end()
            if quoted:
                row.stray_text |= bool(text)
                text = quoted[1].replace(b'""', b'"')
                row.breaks |= b"\r" in text or b"\n" in text
            row.fields.append(text)
            end = LINE_END.match(data, at)
            if end:
                row.size, row.next = at - start, end.end()
                return row
            at += 1


def count_candidates(data, start):
    """How often each candidate occurs outside quotes, where the commas are, and the row's end."""
    counts, commas, at = dict.fromkeys(CANDIDATES, 0), [], start
    while True:
        opening = re.compile(b' *(?=")').match(data, at)
        if opening:
            quoted = QUOTED.match(data, opening.end())
            at = quoted.end() if quoted else len(data)
        at = re.compile(b"[^,;\t|\r\n]*").match(data, at).end()
        if LINE_END.match(data, at):
            return counts, commas, at
        counts[data[at:at + 1]] += 1
        commas += [at] if data.startswith(b",", at) else []
        at += 1


def is_number(text):
    try:
        return bool(read_value(text, decimal_comma=True))
    except BadRow:
        return False


def recognise_delimiter(data, start, decimal_comma):
    """The delimiter of the row that starts here: empty for none, and None if it is ambiguous."""
    counts, commas, end = count_candidates(data, start)
    votes = {candidate: 0 for candidate in CANDIDATES if counts[candidate]}
    if not votes or (decimal_comma and list(votes) == [b","] and is_number(data[start:end])):
        return b""

    sample, at = data[end:end + VOTING_BYTES], 0
    while len(votes) > 1 and at < len(sample):
        others, _, at = count_candidates(sample, at)
        at += 1
        for candidate in votes:
            votes[candidate] += others[candidate] == counts[candidate]
    best = [candidate for candidate in votes if votes[candidate] == max(votes.values())]

    harmless = re.compile(rb", |(?<=\d),\d")
    if len(best) > 1 and b"," in best and all(harmless.match(data, at) for at in commas):
        best.remove(b",")
    return best[0] if len(best) == 1 else None
