"""The rules for the rows below a header, and for a total, by docs/headers.md."""

import re
from itertools import islice

from .columns import characters, fold
from .evidence import HEADER_COLUMNS, HEADER_ROWS, is_year, kind, same_texts

SUMMED = "result general amount value count due sales revenue income cost costs expenses".split()
LABEL_STARTS = ("total|totals|grand total|subtotal|sub-total|sum|summe|gesamt|итого|report total|"
                "net total|overall total").split("|") + ["total " + word for word in SUMMED]
LABELS = ("sums|sub total|grandtotal|grand_total|insgesamt|gesamtsumme|"
          "gesamtergebnis|totaal|eindtotaal|totale|totalt|totaux|summa|razem|всего|合計|合计|総計|"
          "总计|합계").split("|") + LABEL_STARTS
LEADING_LABEL = re.compile("(?s)overall|average|mean|all( (?!other)([^ ]+|.*s))?")


def titles(row):
    return [characters(text).lower() for text in row.fields[:row.width()]]


class Repeats:
    """Tells a later row that is the header again."""

    def __init__(self, header, dialect):
        self.header, text = header, header.raw.rstrip(b" \t" + dialect.stops)
        first = re.match(rb'[ \t]*("[^"]*")?' + dialect.unquoted.pattern, text)[0]
        text = text[:len(first) + 1] if first else text
        title = dialect.cut(text, 0, None, quotes=False).fields[0]
        other = text.replace(b'"', b"") if text.startswith(b'"') else b'"%s"' % title
        self.starts = [text[:8], *[other[:8]] * bool(other and dialect.style != "none")]
        kinds = {text: kind(text, dialect.values) for text in header.fields[:HEADER_COLUMNS]}
        self.is_ambiguous = set(kinds.values()) <= {"number", "missing"} \
            and not all(is_year(text) for text in kinds if kinds[text] == "number")

    def has(self, row):
        is_same = same_texts(row, self.header) if self.header.width() == 1 \
            else titles(row) == titles(self.header)
        return is_same and self.starts_alike(row)

    def starts_alike(self, row):
        return any(row.raw.lower().startswith(start.lower()) for start in self.starts)

    def is_shuffled(self, row):
        """By the rules for the preview. Further down, 1brc finds other such rows."""
        if not (self.starts_alike(row) or len(row.raw) == len(self.header.raw)):
            return False
        return not self.is_ambiguous and titles(row) != titles(self.header) \
            and self.header.width() > 1 and {*titles(row), ""} == {*titles(self.header), ""}


class WordCounts:
    """Tells a row of words that does not go with the header."""

    def __init__(self, width, rows, values, is_exact):
        """rows: those of the preview; is_exact: no row may be wider."""
        self.width, self.values = width, values
        rows = [row for row in islice(rows, HEADER_ROWS)
                if row.width() >= width and not (row.unclosed or row.stray_text)]

        def holds_numbers(number):
            kinds = [(kind(row.field(row.width() if number == width else number), values),
                      row.width()) for row in rows]
            numbers = sum(each == "number" for each, _ in kinds)
            return ("word", width) not in kinds and 2 * numbers >= max(1, len(rows))
        columns = range(1, min(width, HEADER_COLUMNS) + 1)
        self.last = width if is_exact else max(filter(holds_numbers, columns), default=0)

    def is_bad(self, row):
        if row.width() <= self.width:
            return row.last < self.width
        return self.last == self.width or kind(row.field(self.last), self.values) == "word"


def is_label(text, is_leading):
    if len(text) > 40 or text != text.strip(b" \t"):
        return False
    text = text.strip(b"*():,")
    if is_leading and LEADING_LABEL.fullmatch(fold(text)):
        return True
    stems = [text[:gap.start()] for gap in re.finditer(rb"(?<=[A-Z]) | (?![A-Z])|[*():,]", text)]
    return fold(text) in LABELS or any(fold(stem) in LABEL_STARTS for stem in stems)


def label_column(row, dialect):
    """The number of the field that marks a row as a total, or 0."""
    if row.width() > 1 and re.search(rb"\d", row.raw):
        for number, text in enumerate(row.fields, 1):
            if kind(text, dialect.values) == "word":
                if is_label(text, not any(row.fields[:number - 1])):
                    return number
                if dialect.runs:
                    break
    return 0


def is_common(roles, column):
    """roles: for each row of the preview, its start, its end and its role, which is "ordinary",
    "aside" or the column of its label."""
    count = sum(role == column and next_role == "ordinary" and end == start
                for (_, end, role), (start, _, next_role) in zip(roles, roles[1:]))
    return count >= 2 and 20 * count >= len(roles)
