"""The output formats for people and for other programs."""

import bisect
import re
from pathlib import Path

from . import figures
from .figures import Written, choose_rows, kind_of_time, lines, sort_figure
from .summary import ONE

# Each Python knows another version of Unicode, so the widths are those of 1brc's own data.
# A test compares that with Unicode.
STEPS = (Path(__file__).resolve().parents[3] / "asm/1brc/output/width_steps.inc").read_text()
WIDTH_STARTS = [int(start, 16) for start in re.findall(r"0x\w+", STEPS)]
WIDTHS = [int(cells) for cells in re.findall(r"0x\w+, (\d)", STEPS)]

WIDEST = 512  # a wider cell does not widen its column
SIGNED_NUMBER = re.compile(rb"[-+](\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")


def decimal(total, decimals, count=1):
    """total / count, rounded to nearest with ties towards +infinity."""
    divisor = count * ONE
    units = (2 * total * 10**decimals + divisor) // (2 * divisor)
    whole, fraction = divmod(abs(units), 10**decimals)
    text = b"-%d" % whole if units < 0 else b"%d" % whole
    return text + b".%0*d" % (decimals, fraction) if decimals else text


def with_titles(summary, precision):
    titles = summary.titles
    if titles is None:
        titles = [b"key%d" % (n + 1) for n in range(summary.key_columns)]
        titles = [b"key"] if len(titles) == 1 else titles
    return [(titles, summary.question.figure_titles()), *lines(summary, precision)]


def characters(text):
    """Decode UTF-8; a byte that is not part of it becomes U+DC80 to U+DCFF."""
    return text.decode("utf-8", "surrogateescape")


def braces(summary, precision):
    shown = 3 if summary.question.is_preset else None
    rows = [(b",".join(key) if key else b"all") + b"=" + b"/".join(texts[:shown])
            for key, texts in lines(summary, precision, least=1)]
    return b"{" + b", ".join(rows) + b"}\n"


def table_cell(text):
    def escape(match):
        letter = {"\t": "\\t", "\n": "\\n", "\r": "\\r"}.get(match[0])
        return letter or "".join(f"\\x{b:02x}" for b in match[0].encode("utf-8", "surrogateescape"))
    return re.sub("[\0-\x1f\x7f-\x9f\udc80-\udcff]", escape, characters(text))


def width(text):
    return sum(WIDTHS[bisect.bisect(WIDTH_STARTS, ord(character)) - 1] for character in text)


def column_width(column):
    return max((cells for cells in map(width, column) if cells <= WIDEST), default=0)


def table(summary, precision):
    rows = [[table_cell(text) for text in (*key, *texts)]
            for key, texts in with_titles(summary, precision)]
    widths = list(map(column_width, zip(*rows)))

    def pad(column, cell):
        spaces = " " * (widths[column] - width(cell))
        return cell + spaces if column < summary.key_columns else spaces + cell
    return "".join("  ".join(map(pad, range(len(row)), row)) + "\n" for row in rows).encode()


def bars(summary, precision):
    """As they are without a terminal and without COLUMNS."""
    head, *rows = table(summary, precision).decode().split("\n")[:-1]
    figure = sort_figure(summary.question) or summary.question.figures[0]
    keys, values = choose_rows(summary)
    digits = [figures.text(figure, values[figure][key], 36).replace(b".", b"") for key in keys]
    drawn = [int(each) if each else None for each in digits]
    known = [value for value in drawn if value is not None]
    origin = 0 if kind_of_time(figure, summary) is None else min(known, default=0)
    low, high = (pick([origin, *known]) - origin for pick in (min, max))
    columns = zip(*([*key, *texts] for key, texts in with_titles(summary, precision)))
    room = 80 - sum(column_width(map(table_cell, column)) + 2 for column in columns)
    cells = (room if room >= 4 else 10) - (low < 0) - (low < 0 < high)

    def eighths(value):
        return value and max(1, abs(value) * cells * 8 // (high - low))

    def bar(value):
        if value is None or (value == origin and not low):
            return ""
        whole, rest = divmod(eighths(value - origin), 8)
        left = " \u2595\u2595\u2595\u2590\u2590\u2590\u2590"[rest].strip() + "\u2588" * whole
        right = "\u2588" * whole + (chr(0x2590 - rest) if rest else "")
        left, right = (left, "") if value < origin else ("", right)
        return "  " + left.rjust(-(-eighths(low) // 8)) + "\u2502" * (low < 0) + right
    return "".join(f"{row}\n" for row in [head, *map(str.__add__, rows, map(bar, drawn))]).encode()


def delimited(summary, precision, delimiter, protect):
    (key_titles, titles), *rows = with_titles(summary, precision)
    return b"".join(delimiter.join([*map(protect, key), *texts]) + b"\n"
                    for key, texts in [([*key_titles, *titles], []), *rows])


def is_formula(text):
    return bool(re.match(b"'* *[-=+@\t\r\n]", text)) \
        and not SIGNED_NUMBER.fullmatch(text.lstrip(b"'"))


def tsv(summary, precision):
    def protect(text):
        is_guarded = text.startswith(b'"') or (is_formula(text) and text[:1] not in b"\t\r\n"
                                               and text not in (b"-", b"+"))
        for byte, escape in (b"\\", b"\\\\"), (b"\t", b"\\t"), (b"\n", b"\\n"), (b"\r", b"\\r"):
            text = text.replace(byte, escape)
        return b"\\" * is_guarded + text
    return delimited(summary, precision, b"\t", protect)


def csv(summary, precision):
    def protect(text):
        if text >= b"A" and not text.endswith(b" ") and not re.search(b'[\0-\x1f",;|]', text):
            return text
        if SIGNED_NUMBER.fullmatch(text) and b"," not in text:
            return text
        return b'"' + b"'" * is_formula(text) + text.replace(b'"', b'""') + b'"'
    printed = delimited(summary, precision, b",", protect)
    return printed[:-1] + b'""\n' if printed.endswith(b"\n\n") else printed


def json_string(text):
    text = re.sub(r'["\\]', r"\\\g<0>", characters(text))
    text = re.sub("[\0-\x1f\udc80-\udcff]", lambda match: f"\\u{ord(match[0]) & 0xff:04x}", text)
    return b'"' + text.encode() + b'"'


def json(summary, precision):
    rows, names = [], list(map(json_string, [b"key", *summary.question.figure_titles()]))
    for key, texts in lines(summary, precision):
        strings = b", ".join(map(json_string, key))
        shown = b"null" if not key else strings if len(key) == 1 else b"[" + strings + b"]"
        members = zip(names, [shown, *(json_string(text) if isinstance(text, Written) else
                                       text or b"null" for text in texts)])
        rows.append(b"\n  {" + b", ".join(b"%s: %s" % member for member in members) + b"}")
    return b"[" + b",".join(rows) + b"\n]\n"
