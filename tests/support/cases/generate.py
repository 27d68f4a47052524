"""Random inputs with options that suit them. Only the reference says what they mean."""

from dataclasses import dataclass, field

from reference import partials
from reference.summary import DECIMALS, Stats, Summary

FORMATS = ["1brc", "table", "tsv", "csv", "json", "bars", "partial"]
LETTERS = [bytes([byte]) for byte in b"abcdeXYZ"]
ODD_LETTERS = [text.encode() for text in [*" ,'\"\t|.-=#\\09\0\x1b\x7f", *"éü東🌍\u0301\x85"]]
DIGITS = [b"%d" % digit for digit in range(10)]
MISSING = [b"", b"NA", b"n/a", b"NaN", b"null", b"NULL"]
BYTE_ORDER_MARK = "\ufeff".encode()


@dataclass
class Case:
    options: list
    files: dict = field(default_factory=dict)  # name -> content, in the order given to 1brc
    answer: list = None  # if each file is to become a partial: the last options, for their merge

    def add_file(self, content):
        self.files[f"in{len(self.files) + 1}"] = content


def chance(rng, probability):
    return rng.random() < probability


def output_options(rng):
    options = ["-f", rng.choice(FORMATS)] if chance(rng, 0.7) else []
    if chance(rng, 0.3):
        options += ["-p", str(rng.choice([0, 1, 2, 3, 17, 18, 19, rng.randint(0, 100)]))]
    return options


def text(rng, size, letters):
    return b"".join(rng.choices(letters, k=size))[:size]


def names(rng, count, longest, letters):
    """Many are near twins of an earlier one, which only a whole comparison tells apart."""
    made = []
    while len(made) < count:
        if made and chance(rng, 0.5):
            twin = rng.choice(made)
            place = rng.randint(0, len(twin))
            rest = rng.choice([twin[place + 1:], twin[place:], b""])
            made.append((twin[:place] + rng.choice(letters) + rest)[:longest])
        else:
            made.append(text(rng, rng.randint(1, rng.choice([longest, min(longest, 12)])), letters))
    return made


def join_lines(rng, lines, ends):
    content = b"".join(line + rng.choice(ends) for line in lines)
    if chance(rng, 0.2):
        content = content.rstrip(b"\r\n")
    return BYTE_ORDER_MARK + content if chance(rng, 0.05) else content


def tenths(rng):
    sign = rng.choice([b"", b"-"])
    return b"%s%d.%d" % (sign, rng.randrange(rng.choice([1, 10, 100, 100])), rng.randrange(10))


def digits(rng, most):
    return text(rng, rng.randint(1, most), rng.choice([[b"9"], [b"0", b"5"]] + 4 * [DIGITS]))


def number(rng, point=b".", plain=0.6):
    """Any spelling of a value within range. The plain ones are about as long as kernels take."""
    if chance(rng, plain):
        fraction = rng.choice([b"", point + digits(rng, 2), point + digits(rng, 2) + b"00"])
        return rng.choice([b"", b"-"]) + digits(rng, 5) + fraction
    if chance(rng, 0.3):
        body = digits(rng, 4) + rng.choice([b"", point + digits(rng, 6)]) + rng.choice([b"e", b"E"])
        body += rng.choice([b"%d", b"+%02d"]) % rng.randint(0, 14) if chance(rng, 0.5) \
            else b"-%d" % rng.randint(0, 25)
    else:
        whole, fraction = digits(rng, rng.choice([8, 18, 19])), digits(rng, rng.choice([8, 18, 24]))
        body = rng.choice([whole, whole + point, point + fraction, whole + point + fraction,
                           b"0" * 20 + whole, whole[:9] + point + fraction])
    return rng.choice([b"", b"-", b"-", b"+"]) + body


def challenge_case(rng):
    """Names repeat over thousands of rows, because the scanner takes only names it has seen."""
    case = Case(output_options(rng) if chance(rng, 0.4) else [])
    strict = chance(rng, 0.15)
    letters = LETTERS + (ODD_LETTERS if chance(rng, 0.5) else [])
    if strict:
        letters = [letter for letter in letters if len(letter) == 1]
    keys = names(rng, rng.choice([1, 3, 30, 400]), rng.choice([7, 15, 33, 100, 200]), letters)
    keys = [key[:100] for key in keys] if strict else keys
    odd_rows = 0 if strict else rng.choice([0, 0, 0.002, 0.2])
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        lines = [b"first;0.0"] if chance(rng, 0.7) else []
        for key in rng.choices(keys, k=rng.choice([0, 2, 40, 600, 3000])):
            if chance(rng, odd_rows):
                lines.append(rng.choice([b"", key + b";" + number(rng)]))
            else:
                lines.append(key + b";" + tenths(rng))
        if chance(rng, 0.1):
            lines.sort()
        ends = rng.choice([[b"\n"]] * (12 if strict else 3) + [[b"\r\n"], [b"\n", b"\r\n"]])
        case.add_file(join_lines(rng, lines, ends))
    case.options += ["--strict"] if strict else ["--skip-bad"] if chance(rng, 0.15) else []
    return case


class Layout:
    """The shape that the files of one delimited case share."""

    def __init__(self, rng):
        self.rng = rng
        self.delimiter = rng.choice([b",", b",", b";", b"\t", b"|", b" ", b":"])
        self.columns = rng.choice([2, 2, 3, 4, 7, 40])
        self.value, *others = rng.sample(range(self.columns), self.columns)
        self.keys = others[:rng.choice([0, 1, 1, 1, 2, 3])]
        if self.columns == 2 and chance(rng, 0.6):
            self.keys, self.value = [0], 1
        self.header = rng.choice([None, None, "option", "names", "guessed"])
        self.quoting = rng.choice([0, 0, 0.1, 1])
        self.padding = rng.choice([0, 0, 0.2])
        self.missing = rng.choice([0, 0, 0, 0.1])
        self.skip = rng.choice([0, 0, 0, 1, 3])
        self.comments = chance(rng, 0.2)
        self.point = b"," if chance(rng, 0.15) else b"."
        self.plain = rng.choice([0.5, 0.95, 1])
        letters = LETTERS + rng.choice([[], ODD_LETTERS, [b"\n", b"\r", b"\r\n", b'"', b";"]])
        self.texts = names(rng, rng.choice([2, 20]), rng.choice([4, 20, 36, 150]), letters) + [b""]

    def column(self, index):
        return f"COL {index}" if self.header == "names" else str(index + 1)

    def options(self):
        rng, options = self.rng, []
        if self.delimiter in b" :" or chance(rng, 0.4):
            spellings = {b" ": ["space"], b"\t": ["tab", "\\t", "\t"]}
            options += ["-t", rng.choice(spellings.get(self.delimiter, [self.delimiter.decode()]))]
        if self.keys != [0] or chance(rng, 0.3):
            options += ["-k", ",".join(map(self.column, self.keys)) or "none"]
        if self.columns > 2 or self.value != 1 or chance(rng, 0.3):
            options += ["-v", self.column(self.value)]
        wanted = {"-H": self.header == "option", f"--skip={self.skip}": self.skip,
                  "--comment=#": self.comments, "--skip-bad": chance(rng, 0.2),
                  "--skip-missing": self.missing and chance(rng, 0.8),
                  "--decimal-comma": self.point == b"," and chance(rng, 0.8)}
        return options + [option for option, given in wanted.items() if given]

    def field(self, content):
        special = any(byte in content for byte in b'"\r\n' + self.delimiter)
        if special or chance(self.rng, self.quoting) or (self.delimiter == b" " and not content):
            return b'"' + content.replace(b'"', b'""') + b'"'
        return b" " + content + b"  " if chance(self.rng, self.padding) else content

    def row(self):
        rng = self.rng
        fields = rng.choices(self.texts, k=self.columns)
        missing = chance(rng, self.missing)
        fields[self.value] = rng.choice(MISSING) if missing else number(rng, self.point, self.plain)
        line = self.delimiter.join(map(self.field, fields))
        return line + self.delimiter * 2 if chance(rng, 0.01) else line

    def content(self):
        rng = self.rng
        lines = [b'A "title; of sorts,'] * self.skip
        if self.header:
            titles = [self.field(b"Col %d" % index) for index in range(self.columns)]
            lines.append(self.delimiter.join(titles))
        rows = rng.choice([0, 1, 5, 50, 600 // self.columns, 4000 // self.columns])
        lines += [self.row() for _ in range(rows)]
        fillers = [b"", b"  ", self.delimiter * 3] + [b'# a "comment, ;'] * (3 * self.comments)
        for _ in range(rng.choice([0, 0, 3])):
            lines.insert(rng.randint(self.skip, len(lines)), rng.choice(fillers))
        ends = rng.choice([[b"\n"], [b"\n"], [b"\r\n"], [b"\r"], [b"\n", b"\r\n", b"\r"]])
        content = join_lines(rng, lines, ends)
        if chance(rng, 0.08):
            characters = "\ufeff" + content.decode("utf-8-sig", "replace")
            return characters.encode(rng.choice(["utf-16-le", "utf-16-be"]))
        return content


def delimited_case(rng):
    layout = Layout(rng)
    case = Case(layout.options() + output_options(rng))
    for _ in range(rng.choice([1, 1, 1, 2])):
        case.add_file(layout.content())
    return case


def range_case(rng):
    case = rng.choice([challenge_case, delimited_case])(rng)
    content = case.files["in1"]
    start, end = sorted(rng.randint(0, rng.choice([0, 60] + [len(content) + 9] * 3))
                        for _ in range(2))
    return Case(case.options + [f"--range={start}:{end}"], {"in1": content})


def possible_stats(rng, decimals):
    unit = 10**(DECIMALS - decimals)
    largest = 10**rng.choice([1, 4, 19 + decimals]) - 1
    count = rng.choice([1, 2, 4, 6, 1000, 2**32, rng.randint(1, 2**61)])
    low, high = sorted(rng.randint(-largest, largest) for _ in range(2))
    high = low if count == 1 else high
    least, most = low * (count - 1) + high, high * (count - 1) + low
    total = rng.choice([least, most] + [rng.randint(least, most)] * 4)
    return Stats(low * unit, high * unit, count, total * unit)


def merge_case(rng):
    case = Case(["--merge"] + output_options(rng))
    columns = rng.choice([0, 1, 1, 2, 3])
    letters = LETTERS + ODD_LETTERS + [b"\n", b"\r", b"\xff", b"\x01"]
    texts = names(rng, 12, rng.choice([3, 40]), letters) + [b""]

    def key():
        return tuple(rng.choices(texts, k=columns))

    def partial():
        summary = Summary(columns, key() if chance(rng, 0.5) else None, rng.randint(0, DECIMALS))
        for _ in range(rng.choice([0, 1, 3, 20])):
            summary.rows[key()] = possible_stats(rng, summary.decimals)
        return partials.as_version(rng.choice([1, 3]), partials.write(summary))
    for _ in range(rng.choice([1, 1, 3])):
        case.add_file(b"".join(partial() for _ in range(rng.choice([1, 1, 2]))))
    return case


KINDS = {"challenge": challenge_case, "delimited": delimited_case, "range": range_case,
         "merge": merge_case}
