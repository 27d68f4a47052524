"""The partial format, as docs/partials.md defines it."""

import re
import zlib
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

from .columns import fold_latin1
from .questions import PRESET, MAX_FIGURES, MAX_COLUMNS, OF_TEXTS, Item
from .states import FIELDS, States, Totals, kind
from .summary import DECIMALS, FACTS_OF_TESTS, ONE, Misreading, Refusal, Stats, Summary

VERSION = 3
MAX_KEYS, MAX_KEYS_WITH_FIGURES = 65536, 32
CLAUSES = b"option", b"subject", b"figure"
FACTS = ("comma", "grouped", "places", "unit", "plain", "offset", "region", "order", "title",
         "kind", "tiny", "codes", *FACTS_OF_TESTS)
VERSION_2 = {b"key": b"option\tkey", b"where": b"option\twhere", b"numbers": b"subject\tnumber",
             b"texts": b"subject\ttext"}
MAX_COUNT = 2**64 - 1
VALUE_LIMIT = 10**19 * ONE
NAMES = rb"count|sum|min|max|mean|var|sd|median|distinct|share|p(\d+(?:\.\d{1,16})?)"
MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


@dataclass
class Recorded:
    """A question as a partial has it. It stands in for a Question."""

    lines: list = field(default_factory=list)  # the clauses
    numbers: list = field(default_factory=lambda: [None])
    texts: list = field(default_factory=list)
    figures: list = field(default_factory=lambda: [Item(name, index=0) for name in PRESET])
    titles: list = field(default_factory=lambda: [name.encode() for name in PRESET])
    is_preset: bool = True
    options: object = None

    def figure_titles(self):
        return self.titles

    def key_names(self, summary):
        typed = [line.split(b"\t")[2] for line in self.lines if line.startswith(b"option\tkey\t")]
        blanks = [b""] * min(summary.key_columns, MAX_KEYS_WITH_FIGURES)
        return list(zip(typed + blanks, summary.titles or blanks, [None] * len(blanks)))


def fields_of(question, index):
    """The names of a column's fields after COUNT."""
    kinds = {kind(figure) for figure in question.figures if figure.index == index}
    return [name for name, needers in FIELDS.items() if kinds & set(needers)]


def has_distinct(question, index):
    return any((figure.name, figure.index) == ("distinct", index) for figure in question.figures)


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


def write_number(number, decimals, scale=DECIMALS):
    whole, fraction = divmod(abs(number) // 10**(scale - decimals), 10**decimals)
    return b"-" * (number < 0) + b"%d" % whole + b".%0*d" % (decimals, fraction) * (decimals > 0)


def write_field(states, name, decimals):
    if not states.count:
        return b""
    if name == "values":
        return b" ".join(write_number(value, decimals) + b"*%d" % times * (times > 1)
                         for value, times in sorted(states.values.items()))
    degree = 2 if name == "squares" else 1
    return write_number(getattr(states, name), degree * decimals, degree * DECIMALS)


def write_question(question):
    if isinstance(question, Recorded):
        return question.lines
    if question.is_plain:
        return []

    def typed(column):
        return column.text or b"%d" % column.number
    lines = [word + write_key([typed(column)]) for word, columns in
             [(b"option\tkey", question.keys), (b"subject\tnumber", question.numbers),
              (b"subject\ttext", question.texts)]
             for column in columns]
    lines += [b"option" + write_key([b"where", typed(test.column), test.operator.encode(),
                                     test.typed, *filter(None, [test.join])])
              for test in question.all_tests()]
    if question.options.zone is not None:
        lines.append(b"option\tzone\t" + question.options.zone_name)
    for figure in [] if question.is_preset else question.figures:
        name = kind(figure).encode()
        if figure.rank is not None:
            name += write_number(int(figure.rank * ONE), 16, 16).rstrip(b"0").rstrip(b".")
        index = b"" if figure.index is None else b"\t%d" % (figure.index + 1)
        lines.append(b"figure\t" + name + index)
    return lines


def write_pairs(summary, totals):
    return [b"distinct%s\t%d%s" % (write_key(key), index + 1, write_key([text]))
            for key, group in totals for index, states in enumerate(group.columns)
            if has_distinct(summary.question, index) for text in sorted(states.texts)]


def are_other_titles(*titles):
    is_numbered = any(re.match(rb"col[-1-9]", title) for title in titles)
    return not is_numbered and len({fold_latin1(b"|%s|" % title) for title in titles}) > 1


def write(summary, precision=None):
    question = summary.question or Recorded()
    decimals = [summary.decimals if question.is_preset else summary.column_decimals[index]
                for index in range(len(question.numbers))]
    lines = [b"1brc-partial %d" % VERSION] + [b"undecided"] * summary.is_undecided
    lines.append(b"keys %d" % summary.key_columns)
    lines += write_question(question)
    lines += [] if question.is_preset else [b"names" + write_key(question.figure_titles())]
    lines.append(b"decimals" + b"".join(b" %d" % each for each in decimals))
    lines += [b"fact%s\t%d\t%d" % (write_key([column, name.encode()]), *facts[name])
              for column, facts in sorted(summary.facts.items()) for name in FACTS if name in facts]
    lines += [b"titles" + write_key(summary.titles)] if summary.titles else []
    totals = [(key, Totals.of(group)) for key, group in summary.sorted_rows()]
    for key, group in totals:
        fields = [b"%d" % group.rows]
        for index, states in enumerate(group.columns):
            fields.append(b"%d" % states.count + b"+%d" % states.nas * (states.nas > 0))
            fields += [write_field(states, name, decimals[index])
                       for name in fields_of(question, index)]
        lines.append(b"\t".join([b"row" + write_key(key), *fields]))
    lines += [] if question.is_preset else write_pairs(summary, totals)
    return seal(b"\n".join(lines) + b"\n")


def as_version(version, partial):
    """A partial as an earlier version has it. For version 1, it must have no clause."""
    lines = [b"1brc-partial %d" % version]
    for line in partial.split(b"\n")[1:-2]:
        if version == 1 and line.startswith(b"row"):
            start, _, count, total, low, high = line.rsplit(b"\t", 5)
            line = b"\t".join([start, low, high, count, total])
        for old, new in VERSION_2.items() if version == 2 else []:
            line = old + line[len(new):] if line.startswith(new + b"\t") else line
        lines += [] if line.startswith((b"fact", b"undecided")) else [line]
    return seal(b"\n".join(lines) + b"\n") if version < VERSION else partial


def adapt(version, line):
    """By "Earlier versions"."""
    word, tab, rest = line.partition(b"\t")
    if version == 1 and word == b"row":
        start, low, high, count, total = require(rest.count(b"\t") >= 3 and line.rsplit(b"\t", 4))
        return b"\t".join([start, count, count, total, low, high])
    return VERSION_2.get(word, word) + tab + rest if version == 2 and tab else line


def require(condition):
    if not condition:
        raise Refusal("not a sound partial")
    return condition


def read_key(fields, count):
    require(len(fields) == count)
    for text in fields:
        require(not re.search(rb"[\0-\x1f]|\\(?!x[0-9a-f]{2})", text))
    return tuple(re.sub(rb"\\x(..)", lambda m: bytes([int(m[1], 16)]), text) for text in fields)


def read_count(text, least, most):
    require(text.isdigit() and least <= int(text) <= most)
    return int(text)


def read_number(text, digits, decimals, scale=DECIMALS):
    sign, whole, fraction = require(re.fullmatch(rb"(-?)(\d+)(?:\.(\d+))?", text)).groups(b"")
    require(len(whole) <= digits and len(fraction) <= decimals)
    return int(sign + whole + fraction.ljust(scale, b"0"))


def read_field(text, name, decimals):
    if name == "squares":
        return read_number(text, 58, 2 * decimals, 2 * DECIMALS)
    if name != "values":
        return read_number(text, 39 if name == "sum" else 19, decimals)
    items = [(read_number(value, 19, decimals), read_count(times, 1, MAX_COUNT) if star else 1)
             for value, star, times in (item.partition(b"*") for item in text.split(b" "))]
    require(all(one[0] < other[0] for one, other in zip(items, items[1:])))
    return Counter(dict(items))


def read_states(count, texts, decimals):
    """`texts` has the text of each field by its name."""
    if not count:
        require(not any(texts.values()))
        return States()
    states = States(count, **{name: read_field(texts[name], name, decimals) for name in texts})
    low, high, others = states.min, states.max, count - 1
    require(abs(states.sum) < count * VALUE_LIMIT)
    if "min" in texts and "max" in texts:
        require(low <= high)
        require("sum" not in texts or low * others + high <= states.sum <= high * others + low)
    if "squares" in texts:
        require(states.sum**2 <= count * states.squares < (count * VALUE_LIMIT)**2)
    require("values" not in texts or sum(states.values.values()) == count)
    return states


class Merger:
    """Adds partials to a summary, and knows which line it is at."""

    def __init__(self, options):
        self.options = options
        self.summary, self.has_old = Summary(key_columns=None), False
        self.held = None  # where the last undecided partial goes on

    def read_file(self, path, data):
        self.lines = data.split(b"\n")  # the last is what follows the last LF
        self.path, self.number = path, 0
        try:
            self.read_partial()
            while self.lines[self.number:self.number + 2] != [b""]:
                self.read_partial()
        except Refusal as refusal:
            refusal.path, refusal.line = path, self.number * (not isinstance(refusal, Misreading))
            raise

    def advance(self):
        self.number += 1
        require(self.number < len(self.lines))
        self.line = adapt(self.version, self.lines[self.number - 1])
        self.word, *self.fields = self.line.split(b"\t")

    def setting(self, word, least, most):
        self.advance()
        start, _, text = self.line.partition(b" ")
        require(start == word)
        return read_count(text, least, most)

    def read_question(self, question, keys):
        question.numbers, figures = [], []
        while self.word in CLAUSES and self.fields:
            read_key(self.fields, len(self.fields))
            if self.word == b"subject":
                require(self.fields[0] in ([b"text"] + [b"number"] * (not question.texts)))
                (question.texts if self.fields[0] == b"text" else question.numbers).append(None)
                require(len(question.numbers + question.texts) <= MAX_COLUMNS)
            elif self.word == b"figure":
                figures.append(self.read_figure(question, self.fields))
                require(len(figures) <= MAX_FIGURES)
            question.lines.append(self.line)
            self.advance()
        if figures:
            require(keys <= MAX_KEYS_WITH_FIGURES)
            question.figures, question.is_preset = figures, False
        else:
            require(len(question.numbers) <= 1 and not question.texts)
            question.numbers = [None]

    @staticmethod
    def read_figure(question, fields):
        if fields in ([b"count"], [b"share"]):
            return Item(fields[0].decode())
        percent = require(len(fields) == 2 and re.fullmatch(NAMES, fields[0]))[1]
        name, rank = fields[0].decode(), percent and Fraction(percent.decode()) / 100
        require(not rank or rank <= 1)
        most = len(question.numbers) + len(question.texts) * (name in OF_TEXTS)
        return Item(name, rank, index=read_count(fields[1], 1, most) - 1)

    def read_head(self):
        """Gives this partial's decimals."""
        summary, question = self.summary, self.summary.question
        keys = self.setting(b"keys", 0, MAX_KEYS)
        require(summary.key_columns in (None, keys))
        self.advance()
        if question:
            for line in question.lines:
                require(self.line == line)
                self.advance()
        else:
            question = summary.question = Recorded(options=self.options)
            summary.key_columns = keys
            self.read_question(question, keys)
        if not question.is_preset:
            require(self.word == b"names")
            titles = read_key(self.fields, len(question.figures))
            if summary.rows and not self.options.as_is:
                if any(map(are_other_titles, titles, question.titles)):
                    raise Misreading("other titles")
            question.titles = question.titles if summary.rows else titles
            self.advance()
        word, *texts = self.line.split(b" ")
        require(word == b"decimals" and len(texts) == len(question.numbers))
        decimals = [read_count(text, 0, DECIMALS) for text in texts]
        summary.decimals = max([summary.decimals, *decimals])
        summary.column_decimals |= Counter(dict(enumerate(decimals)))
        return decimals + [0] * len(question.texts)

    def read_row(self, key, fields, decimals):
        summary, question = self.summary, self.summary.question
        names = [fields_of(question, index) for index in range(len(decimals))]
        require(len(fields) == 1 + len(names) + sum(map(len, names)))
        texts = iter(fields)
        rows = read_count(next(texts), 1, MAX_COUNT)
        columns = []
        for index, (own, most) in enumerate(zip(names, decimals)):
            count, plus, nas = next(texts).partition(b"+")
            require(not plus or index >= len(question.numbers))
            states = read_states(read_count(count, rows * question.is_preset, rows),
                                 dict(zip(own, texts)), most)
            states.nas = read_count(nas, 0, rows - states.count) if plus else 0
            columns.append(states)
        if question.is_preset:
            summary.merge(key, Stats(columns[0].min, columns[0].max, rows, columns[0].sum))
        else:
            totals = summary.rows.setdefault(key, Totals(0, [States() for _ in columns]))
            totals.rows += rows
            for total, part in zip(totals.columns, columns):
                total.merge(part)
        require(Totals.of(summary.rows[key]).rows <= MAX_COUNT)

    def read_pair(self, key, fields):
        require(len(fields) == 2 and key in self.summary.rows)
        index = read_count(fields[0], 1, MAX_COLUMNS) - 1
        require(has_distinct(self.summary.question, index))
        states = self.summary.rows[key].columns[index]
        states.texts.update(read_key(fields[1:], 1))
        require(len(states.texts) <= states.count)

    def read_fact(self):
        column, name = read_key(require(len(self.fields) == 4 and self.fields[:2]), 2)
        least = read_count(self.fields[2], 0, MAX_COUNT)
        require(name in map(str.encode, FACTS))
        most = read_count(self.fields[3], least, MAX_COUNT)
        self.summary.note(column, name.decode(), least, most)
        require(len(self.summary.facts) <= 3 * MAX_COLUMNS)

    def finish(self):
        """An undecided partial is read only if there is no other."""
        if not self.summary.question:
            self.path, self.lines, self.number, self.version = self.held
            self.summary.is_undecided = True
            try:
                self.read_contents()
                require(self.line.startswith(b"end"))
            except Refusal as refusal:
                refusal.path, refusal.line = self.path, self.number
                raise

    def read_partial(self):
        first, self.version = self.number, VERSION
        self.version = self.setting(b"1brc-partial", 1, VERSION)
        self.has_old |= self.version < VERSION
        if self.lines[self.number:self.number + 1] == [b"undecided"]:
            self.advance()
            self.held = self.path, self.lines, self.number, self.version
            while not self.line.startswith(b"end"):
                self.advance()
                require(not self.line.startswith(b"row"))
        else:
            self.read_contents()
        mark = require(re.fullmatch(rb"end (\d+) (\d+)", self.line))
        body = b"\n".join(self.lines[first:self.number - 1]) + b"\n"
        require(tuple(map(int, mark.groups())) == end_mark(body))
        self.summary.check_facts(self.options.as_is)

    def read_contents(self):
        summary = self.summary
        decimals, keys = self.read_head(), summary.key_columns
        self.advance()
        while self.word == b"fact":
            self.read_fact()
            self.advance()
        if self.word == b"titles" and keys:
            titles = read_key(self.fields, keys)
            summary.titles = titles if summary.titles is None else summary.titles
            self.advance()
        while self.word == b"row":
            self.read_row(read_key(self.fields[:keys], keys), self.fields[keys:], decimals)
            self.advance()
        while self.word == b"distinct":
            self.read_pair(read_key(self.fields[:keys], keys), self.fields[keys:])
            self.advance()
