"""The evidence in a file's preview, by docs/dialects.md: its delimiter, header and title."""

import copy
import re
from collections import Counter
from itertools import islice

from .evidence import HEADER_ROWS, Evidence, kind, same_texts
from .rows import Csv, line_at

CANDIDATES = [b",", b";", b"\t", b"|"]
PREVIEW_SIZE = 65536
FIRST_LINES = 16
TITLE_LINES = 100
SOFT_COMMA = re.compile(rb",(?= )|(?<=\d),(?=\d)")
JSON = re.compile(rb'[ \t]*(\[[ \t]*)?(\{[ \t]*(["\r\n]|\Z)|(?(1)([\r\n]|\Z)|(?!)))')


def is_blank(row):
    return not (row.width() or has_bad_quote(row))


def has_bad_quote(row):
    return row.unclosed or row.stray_text


class Preview:
    """The start of a file, from a row on."""

    def __init__(self, data, start, options, has_first_line=True):
        first = Csv(b"", options).split(data, start)
        size = len(data) if first.unclosed else first.size
        end = start + size * has_first_line + PREVIEW_SIZE
        self.text, self.is_cut, self.options = data[start:end], end < len(data), options

    def from_offset(self, at):
        rest = copy.copy(self)
        rest.text = self.text[at:]
        return rest

    def line_starts(self):
        at = 0
        while at < len(self.text):
            yield at
            at = line_at(self.text, at)[1]

    def row_starts(self, delimiter, at=0):
        """The lines that lie within no sound quoted field, by any delimiter that may be."""
        while at < len(self.text):
            yield at
            rows = [Csv(each, self.options).split(self.text, at)
                    for each in ([delimiter] if delimiter else CANDIDATES)]
            at = max([line_at(self.text, at)[1]]
                     + [row.next for row in rows if not has_bad_quote(row)])

    def rows(self, dialect, at):
        """The whole rows from an offset on, less the blank ones."""
        while at < len(self.text):
            row = dialect.split(self.text, at)
            if self.is_cut and (row.unclosed or at + row.size == len(self.text)):
                return
            if not (is_blank(row) or dialect.drops(row)):
                yield row
            at = row.next

    @staticmethod
    def fits(dialect, row, first):
        return not has_bad_quote(row) and (dialect.is_ragged
                                           or len(row.fields) == len(first.fields)
                                           or row.width() <= first.width() <= len(row.fields))

    def shortlist(self):
        remaining = list(CANDIDATES)
        for candidate in CANDIDATES:
            if candidate not in remaining:
                continue
            row = Csv(candidate, self.options).split(self.text, 0)
            if len(row.fields) == 1:
                remaining.remove(candidate)
            elif is_blank(row):
                return [candidate]
            elif not has_bad_quote(row):
                outside = b"".join(filter(None, row.bare))
                remaining = [other for other in remaining if other == candidate or other in outside]
        return remaining

    def score(self, candidate, rivals, most_lines):
        dialect, counts = Csv(candidate, self.options), Counter()
        first = dialect.split(self.text, 0)
        for row in self.rows(dialect, 0):
            if counts["all"] == most_lines:
                break
            texts = [text for text, bare in zip(row.fields, row.bare) if bare is not None]
            has_number = any(kind(text, dialect.values) == "number"
                             for text in row.fields[:len(row.fields) - row.unclosed])
            is_fitting = self.fits(dialect, row, first)
            is_clean = is_fitting and not any(rival in SOFT_COMMA.sub(b"", text)
                                              for text in texts for rival in rivals)
            breaks = sum(len(re.findall(rb"\r\n|\r|\n", text)) for text in row.fields)
            lines = min(1 + breaks * is_fitting, most_lines - counts["all"])
            holds = {"all": True, "numeric": has_number or any(map(SOFT_COMMA.search, texts)),
                     "perfect": is_clean and has_number, "fitting": is_fitting, "clean": is_clean}
            counts.update({name: lines for name in holds if holds[name]})
        return counts

    def narrow(self, candidates, most_lines):
        if len(candidates) == 1:
            return candidates
        scores = {each: self.score(each, candidates, most_lines) for each in candidates}
        half = max(score["all"] for score in scores.values()) // 2
        for name, margin in ("numeric", half), ("perfect", half), ("fitting", 0), ("clean", 0):
            best = max(scores[candidate][name] for candidate in candidates)
            candidates = [each for each in candidates if scores[each][name] >= best - margin]
        return candidates

    def delimiter(self):
        """Empty for none, and None if it is ambiguous."""
        candidates = self.shortlist()
        if candidates == [b","] and (self.options.decimal_comma or self.options.thousands):
            if not Csv(b",", self.options).values.failure(line_at(self.text, 0)[0]):
                return b""
        if not candidates:
            return b""
        before, candidates = None, self.narrow(candidates, FIRST_LINES)
        while candidates != before:
            before, candidates = candidates, self.narrow(candidates, len(self.text))
        return candidates[0] if len(candidates) == 1 else None

    def has_row_names(self, dialect, first, below):
        """below: the offset of the row below the first."""
        def is_like_r(row, count):
            return dialect.stops == b"\t" and not dialect.runs or not any(
                bare is not None for bare in row.bare[:count])
        count, rows = len(first.fields), list(islice(self.rows(dialect, below), HEADER_ROWS))
        rows = [row for row in rows if not same_texts(row, first)]
        return is_like_r(first, count) \
            and all(kind(text, dialect.values) == "word" for text in first.fields) \
            and all(len(row.fields) > count and is_like_r(row, 1) for row in rows) \
            and max((row.width() for row in rows), default=0) == count + 1

    def evidence(self, dialect, row, below, first=None):
        """About a row; the rows below must fit the first, which is that one by default."""
        return Evidence(row, self.rows(dialect, below),
                        lambda other: self.fits(dialect, other, first or row), dialect.values)

    def verdict(self, dialect, first, below):
        return self.evidence(dialect, first, below).weigh()

    def header_offset(self, delimiter, has_names):
        """Where a header below a title starts, or 0. has_names(fields) tells a row that may be."""
        above, has_text = 0, False
        for at in islice(self.row_starts(delimiter), TITLE_LINES + 1):
            for candidate in [delimiter] if delimiter else CANDIDATES:
                dialect = Csv(candidate, self.options)
                row = dialect.split(self.text, at)
                if is_blank(row):
                    break
                if not (at and has_bad_quote(row)) and has_names(row.fields):
                    if not has_text:
                        return 0
                    verdict = self.verdict(dialect, row, row.next)
                    title = dialect.split(self.text[:at], above)
                    is_wider = row.width() > title.width()
                    if verdict == "header" or (verdict != "data" and is_wider):
                        return at
                    break
            else:
                has_text = True
            above = at
        return 0
