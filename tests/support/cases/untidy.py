"""Inputs as people have them: stray quotes, and numbers in local spellings."""

from reference.units import SUFFIXES
from reference.values import SEPARATORS

from .generate import BYTE_ORDER_MARK, Case, chance, digits, join_lines, number

WORDS = [b"a", b"b", b"1", b"2.5", b"NA", b"long-enough-to-pass-a-vector"]
STRAYS = [b'"', b'"a', b'a"', b'12"', b'"a"', b'"a"b', b'""', b'"a""', b'"a\\"', b'\\"', b'"\\\\"',
          b'"a\\"b"', b'"a\nb"', b'"1"', b"", b"#", b" #"]


def line_ends(rng):
    return rng.choice([[b"\n"], [b"\n"], [b"\r\n"], [b"\n", b"\r\n", b"\r"]])


def sometimes(rng, options):
    """Each of the options, with its probability."""
    return [option for option, probability in options.items() if chance(rng, probability)]


def quotes_case(rng):
    """Rows that are whole with quotes as text, and any kind of quote in one or two columns."""
    delimiter, count = rng.choice([b",", b"\t", b" ", b" "]), rng.choice([3, 5])
    key, value, *others = rng.sample(range(count), count) if chance(rng, 0.5) else range(count)
    troubled = rng.sample([key, *others, *others], 2)
    strays, rate = rng.sample(STRAYS, rng.choice([1, 2, 5])), rng.choice([0.01, 0.1, 0.5])

    def field(index):
        if index in troubled and chance(rng, rate):
            return rng.choice(strays)
        return digits(rng, 3) if index == value else rng.choice(WORDS)
    lines = [delimiter.join(map(field, range(count))) for _ in range(rng.choice([2, 6, 30, 300]))]
    options = ["-t", "space" if delimiter == b" " else delimiter.decode(), "-k", str(key + 1)]
    options += rng.choice([["-v", str(value + 1)], ["-v", str(value + 1)], ["-a", "count"],
                           ["-v", str(value - count)]])
    options += rng.choice([[]] * 4 + [["--quotes=double"], ["--quotes=backslash"],
                                      ["--quotes=none"]])
    options += sometimes(rng, {"--skip-bad": 0.6, "--comment=#": 0.2, "--range=:": 0.1})
    case = Case(options + [rng.choice(["-H", "--no-header", "--no-header"]), "-f", "tsv"])
    case.add_file(join_lines(rng, lines, line_ends(rng)))
    return case


def grouped(rng, point):
    """Mostly well formed."""
    separator = rng.choice([b",.".replace(point, b"")] * 4 + SEPARATORS)
    middle = rng.choice([3, 3, 2])
    sizes = [rng.randint(1, middle), *[middle] * rng.choice([0, 0, 1, 2, 5]), 3]
    if chance(rng, 0.2):
        sizes[rng.randrange(len(sizes))] = rng.randint(0, 4)
    whole = separator.join(bytes(rng.choices(b"0123456789", k=size)) for size in sizes)
    sign = rng.choice([b"", b"", b"-", b"+", "\u2212".encode()])
    return sign + whole + rng.choice([b"", point + digits(rng, 3), b"e2"])


def spellings_case(rng):
    """Each value has its own key, and bad ones are skipped, so every one shows in the result."""
    point = rng.choice([b".", b","])
    missing = rng.sample([b"-999", b"\\N", b"-", b"0", b"1e30", b"9" + point + b"5", b"1 000"],
                         rng.choice([0, 1, 3]))
    options = ["-t;", "-v2", "-H", "--skip-bad", "-f", "tsv"]
    options += [f"--missing={text.decode()}" for text in missing]
    options += sometimes(rng, {"--thousands": 0.7, "-acount:2,sum,distinct": 0.3, "-p9": 0.8,
                               "--decimal-comma": 0.9 if point == b"," else 0.05})
    near = [text + ending for text in missing for ending in (b"", b" ", point + b"0", b"e0", b"1")]
    near.append(b"1e-30")
    plain = rng.choice([0.3, 1])
    values = [rng.choice([grouped(rng, point), number(rng, point, plain), rng.choice(near)])
              for _ in range(rng.choice([3, 40]))]
    case = Case(options)
    case.add_file(b"k;v\n" + b"".join(b"k%d;%s\n" % pair for pair in enumerate(values)))
    return case


def duration(rng):
    suffixes = rng.sample(list(SUFFIXES), rng.choice([1, 1, 2, 3]))
    suffixes = suffixes if chance(rng, 0.1) else sorted(suffixes, key=list(SUFFIXES).index)
    return rng.choice([b"", b"", b"-", b"+"]) + b"".join(
        digits(rng, 3) + rng.choice([b"", b"", b".", b"." + digits(rng, 14)]) + suffix.encode()
        for suffix in suffixes)


def amount(rng, sign):
    """A value with a sign of its unit, mostly well formed."""
    if sign == b"s":
        return duration(rng)
    text = rng.choice([digits(rng, 3), digits(rng, 2) + b".500", number(rng, plain=0.9), b"0"])
    gap = rng.choice([b""] * 6 + [b" ", b"\t", b"\xa0", b"\xc2\xa0", b"\xe2\x80\xaf"])
    forms = [b"N_U"] * 6 + [b"U_N"] * 6 * (sign != b"%")
    forms += b"(N_U) (U_N) U_(N) (N)_U -U_N +UN \xe2\x88\x92UN (N) UNU (N -(N) U U-UN".split()
    parts = {b"N": text, b"_": gap, b"U": sign}
    return b"".join(parts.get(bytes([byte]), bytes([byte])) for byte in rng.choice(forms))


def units_case(rng):
    """Columns of amounts, of codes and of what may be thousands, with some that do not belong."""
    signs = [b"", b"", b"%", b"s", b"$", b"R$", b"USD$", b"\xa3", b"\x80",
             *map(str.encode, "£€₹￥é")]
    usual, other = rng.choices(signs, k=2)
    codes = [b"NA", b"EU", b"AS", b"", *rng.sample([b"na", b"Oslo", b"E1", b"NA", b"NULL"], 1)]
    plain = rng.choice([[b"987", b"1.234", b"-12.500"], [b"0", b"0.000001", b"0"], [b"0", b"1e-30"],
                        [b"1", b"1.234", b"0.234", b"1000.000", b"999.999"]])
    rate = rng.choice([0, 0.002, 0.3])

    def value():
        sign = other if chance(rng, rate) else usual
        return amount(rng, sign) if sign else rng.choice(plain + [b"NA", b"0"])
    options = ["-t;", "-H", "-kk", "-f", rng.choice(["tsv", "tsv", "partial"])]
    options += rng.choice([["-vv"], ["-vv", "-asum,min,var,median"],
                           ["-acount:c,distinct:c,mean:v"]])
    case = Case(options + sometimes(rng, {"--skip-bad": 0.9, "--missing=NA": 0.1, "-wk!=0": 0.2,
                                          "--thousands": 0.1, "-p9": 0.1}))
    for _ in range(rng.choice([1, 1, 2])):
        rows = [b"%d;%s;%s\n" % (rng.randrange(40), value(), rng.choice(codes))
                for _ in range(rng.choice([2, 10, 700]))]
        case.add_file(b"k;v;c\n" + b"".join(rows))
    return case


OPENINGS = [b"Rain by town", b"Report 12", b"Report, final", b"Report,,", b"", b",", b"# note",
            b"# Made: today", b"#note", b"##a=b", b"#ff0000,3", b"#", b"2024", b"# one two three"]
FIRST_FIELDS = [b"k", b"v", b"town", b"a", b"id1", b"2014", b"2015", b"0", b"1", b"", b"NA", b"7",
                b"about 1.5", b"2020-01", b"Total"]
COLUMN_TEXTS = [[b"a", b"b", b"k"], [b"id2", b"x"], [b"1", b"25", b"3000", b"0.5"], [b"7", b"NA"],
                [b"10.0.0.1"], [b"2020-01-31"], [b"a", b"Total"], [b"1", b"2", b"3", b"x", b""]]
LABELS = [b"Total", b"TOTAL:", b"Grand total", b"Sum of all", b"Total Recall", b"mean", b"Totally"]


def headers_case(rng):
    """Small tables with all that may stand around their rows: titles, headers and totals."""
    delimiter, count = rng.choice([b",", b",", b";", b"\t", b" "]), rng.choice([1, 2, 2, 3, 4])
    columns = rng.choices(COLUMN_TEXTS, k=count)

    def line(fields):
        quote = b'"' * chance(rng, 0.1)
        return delimiter.join(quote + field + quote for field in fields)

    def row():
        fields = [rng.choice(texts) for texts in columns]
        return rng.choice([fields] * 60 + [fields[:-1], fields + [b"x"], fields[:-1] + [b""]])

    def lines():
        titles = [b"k", b"v", b"w", b"x"][:count] if chance(rng, 0.7) \
            else rng.choices(FIRST_FIELDS, k=count)
        marker = rng.choice([b""] * 8 + [b"#", b"# ", b"#Fields: ", b"#fields\t"])
        body = [line(row()) for _ in range(rng.choice([0, 1, 3, 8, 40]))]
        total = row() or [b""]
        total[rng.randrange(len(total))] = rng.choice(LABELS)
        extras = [marker + line(titles), BYTE_ORDER_MARK + marker + line(titles), b"", b'""',
                  BYTE_ORDER_MARK + line(row()), b"# note", b"#Fields: a b"]
        for extra in rng.sample(extras, rng.choice([0, 0, 1, 2])):
            body.insert(rng.randint(0, len(body)), extra)
        return [*rng.sample(OPENINGS, rng.choice([0, 0, 0, 1, 2])),
                *[marker + line(titles)] * chance(rng, 0.7),
                *[line(rng.choices(FIRST_FIELDS, k=count))] * chance(rng, 0.15), *body,
                *[line(total)] * chance(rng, 0.4), *rng.sample(OPENINGS, chance(rng, 0.1))]
    options = ["-t", "space"] if delimiter == b" " else []
    options += rng.choice([["-a", "count"], ["-k", "none", "-a", "count"], ["-k", "k", "-acount"],
                           ["-k", "none", "-a", f"sum:{count}"], ["-k", "-1", "-a", "count"],
                           ["-k", "1", "-v", str(count)], ["-k", "none", "-a", "sum:v"]])
    options += rng.choice([[]] * 5 + [["-H"], ["-H"], ["--no-header"]])
    options += sometimes(rng, {"--skip-bad": 0.5, "--as-is": 0.1, "--ragged": 0.1, '-w1!="k"': 0.1,
                               "-w1!=Total": 0.1, "--comment=#": 0.05})
    case = Case(options + ["-f", "tsv"])
    for _ in range(rng.choice([1, 1, 1, 2])):
        case.add_file(join_lines(rng, lines(), line_ends(rng)))
    return case


KINDS = {"quotes": quotes_case, "spellings": spellings_case, "units": units_case,
         "headers": headers_case}
