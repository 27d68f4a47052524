"""The evidence in a file's preview, by docs/dialects.md: its delimiter, header and title."""

import re
from collections import Counter
from itertools import islice

from .rows import Csv, line_at

CANDIDATES = [b",", b";", b"\t", b"|"]
PREVIEW_SIZE = 65536
FIRST_LINES = 16
HEADER_ROWS = 16
HEADER_COLUMNS = 64
TITLE_LINES = 100
SOFT_COMMA = re.compile(rb",(?= )|(?<=\d),(?=\d)")
JSON = re.compile(rb'[ \t]*(\[[ \t]*)?(\{[ \t]*(["\r\n]|\Z)|(?(1)([\r\n]|\Z)|(?!)))')


def kind(text, values):
    """What a field looks like: missing, number, word, label or other."""
    if not values.is_other_text(text):
        return "missing" if values.is_missing(text) else "number"
    text = text.strip(b" \t")
    if text[:1].isdigit():
        return "label"
    if text.lower() in (b"inf", b"infinity"):
        return "other"
    numeric = re.search(rb"\A[+-]|\d|\xef\xbc[\x90-\x99]", text)
    has_letter = re.search(rb"[A-Za-z\x80-\xff]", text)
    return "word" if re.match(rb"[A-Za-z_]", text) or (has_letter and not numeric) else "other"


def is_blank(row):
    return not (row.width() or has_bad_quote(row))


def has_bad_quote(row):
    return row.unclosed or row.stray_text


class Preview:
    """The start of a file, from a row on."""

    def __init__(self, data, start, options):
        first = Csv(b"", options).split(data, start)
        end = (len(data) if first.unclosed else start + first.size) + PREVIEW_SIZE
        self.text, self.is_cut, self.options = data[start:end], end < len(data), options

    def rows(self, dialect, at):
        """The whole rows from an offset on, less the blank ones."""
        while at < len(self.text):
            row = dialect.split(self.text, at)
            if self.is_cut and (row.unclosed or at + row.size == len(self.text)):
                return
            if not is_blank(row):
                yield row
            at = row.next

    @staticmethod
    def fits(dialect, row, first):
        return not has_bad_quote(row) and (dialect.runs or len(row.fields) == len(first.fields)
                                           or row.width() <= first.width() <= len(row.fields))

    def shortlist(self):
        remaining = list(CANDIDATES)
        for candidate in CANDIDATES:
            if candidate not in remaining:
                continue
            row = Csv(candidate, self.options).split(self.text, 0)
            if len(row.fields) + row.unclosed == 1:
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
            has_number = any(kind(text, dialect.values) == "number" for text in row.fields)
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
        return is_like_r(first, count) \
            and all(kind(text, dialect.values) == "word" for text in first.fields) \
            and all(len(row.fields) > count and is_like_r(row, 1) for row in rows) \
            and max((row.width() for row in rows), default=0) == count + 1

    def verdict(self, dialect, first, below):
        """What the first row is: data, open, doubt or header."""
        rows = [row for row in islice(self.rows(dialect, below), HEADER_ROWS)
                if self.fits(dialect, row, first)]
        titles = labels = ordinary = 0
        numbers, pairs = [], []
        for number, text in enumerate(first.fields[:HEADER_COLUMNS], 1):
            column = [(row.field(number), kind(row.field(number), dialect.values)) for row in rows]
            own, kinds = kind(text, dialect.values), {each for _, each in column} - {"missing"}
            if own == "word" and (text, own) in column:
                ordinary += 1
            elif own in ("word", "number"):
                titles += bool(kinds) and own not in kinds
            elif own in kinds:
                ordinary += 1
            else:
                labels += own == "label" and kinds == {"number"}
            if own == "number":
                numbers.append(text)
                pairs += [(text, under) for under, each in column if each == own]
        return conclude(titles, labels, ordinary, numbers, pairs)

    def header_offset(self, delimiter, has_names):
        """Where a header below a title starts, or 0. has_names(fields) tells a row that may be."""
        at, above, has_text = 0, 0, False
        for _ in range(TITLE_LINES + 1):
            for candidate in [delimiter] if delimiter else CANDIDATES:
                dialect = Csv(candidate, self.options)
                row = dialect.split(self.text, at)
                if is_blank(row):
                    break
                if not (at and has_bad_quote(row)) and has_names(row.fields):
                    if not has_text:
                        return 0
                    verdict = self.verdict(dialect, row, row.next)
                    is_wider = row.width() > dialect.split(self.text[:at], above).width()
                    if verdict == "header" or (verdict != "data" and is_wider):
                        return at
                    break
            else:
                has_text = True
            above, at = at, line_at(self.text, at)[1]
            if at == len(self.text):
                break
        return 0


def small(text):
    """A whole number of up to four digits, or -1."""
    return int(text) if re.fullmatch(rb"\d{1,4}", text) else -1


def is_year(text):
    return 1800 <= small(text) <= 2100


def conclude(titles, labels, ordinary, numbers, pairs):
    """numbers: those of the first row; pairs: each of them with each number below it."""
    wholes = list(map(small, numbers))
    are_years = all(map(is_year, numbers)) \
        and 2 * sum(is_year(under) for _, under in pairs) < len(pairs)
    has_step = any(abs(a - b) in (1, 5, 10) for a, b in zip(wholes, wholes[1:]))
    if not numbers or (are_years and len(numbers) > 1):
        if titles > ordinary or (not ordinary and (has_step or labels > 1)):
            return "header"
    if titles >= max(1, ordinary):
        return "doubt"
    if ordinary or not numbers:
        return "data" if ordinary else "open"
    counts_up = len(wholes) > 1 and wholes[0] in (0, 1) \
        and wholes == list(range(wholes[0], wholes[0] + len(wholes)))
    alike = sum(small(under) >= 0 and len(under) == len(text) for text, under in pairs)
    return "doubt" if (are_years or counts_up) and 2 * alike < len(pairs) else "data"
