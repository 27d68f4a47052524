"""Random questions about random tables, whose values repeat, tie, go missing and grow long."""

from .generate import FORMATS, LETTERS, MISSING, Case, challenge_case, chance, names, number, tenths

OF_NUMBERS = ["sum", "min", "max", "mean", "sd", "var", "median", "p0", "p100", "p25", "p90",
              "p99.9", "p33.3333333333333333"]
OPERATORS = ["=", "=", "!=", "<", "<=", ">", ">=", "~", "!~"]
WORD_LETTERS = LETTERS + [text.encode() for text in 'é東🌍-_/ ,"'] + [b"\xff", b"\0"]
EXTREMES = [b"9" * 19, b"-" + b"9" * 19, b"9" * 19 + b"." + b"9" * 18, b"0." + b"0" * 17 + b"1",
            b"9223372036854.775807", b"-9223372036854.775808", b"9223372036854.775806",
            b"9223372036854", b"-9223372036855", b"0.0000001", b"-0", b"0.000"]


def numbers(rng):
    """The texts that a column of numbers draws from."""
    make = rng.choice([lambda: b"%d" % rng.randint(-3, 12), lambda: tenths(rng),
                       lambda: number(rng, plain=1), lambda: number(rng, plain=0.7),
                       lambda: rng.choice(EXTREMES), lambda: b"%.2f" % rng.gauss(50, 30)])
    pool = [make() for _ in range(rng.choice([1, 2, 5, 40, 900]))]
    # One long value among short ones makes a worker widen its entries late.
    pool += rng.sample(EXTREMES, rng.choice([0, 0, 0, 1]))
    return pool + rng.choices(MISSING, k=rng.choice([0, 0, 1, len(pool)]))


def words(rng):
    count = rng.choice([1, 3, 12, 300])
    if chance(rng, 0.3):
        return [b"2026-%02d-%02d" % (rng.randint(1, 12), rng.randint(1, 28)) for _ in range(count)]
    pool = names(rng, count, rng.choice([3, 12, 40, 90]), rng.choice([LETTERS, WORD_LETTERS]))
    return pool + rng.choices(MISSING, k=rng.choice([0, 0, 1]))


class Table:
    """Its first column holds words, and its second numbers."""

    def __init__(self, rng, further=(0, 1, 3, 6)):
        self.rng = rng
        kinds = [words, numbers] + rng.choices([words, numbers], k=rng.choice(further))
        self.pools = [kind(rng) for kind in kinds]
        self.all = range(len(kinds))
        self.numeric = [index for index in self.all if kinds[index] is numbers]
        self.delimiter = rng.choice([b",", b",", b"\t", b";", b" "])
        self.has_header = chance(rng, 0.7)
        self.quoting = rng.choice([0, 0, 0.1])

    def field(self, text):
        special = any(byte in text for byte in b'" ' + self.delimiter)
        if special or chance(self.rng, self.quoting) or (self.delimiter == b" " and not text):
            return b'"' + text.replace(b'"', b'""') + b'"'
        return text

    def head(self):
        titles = self.delimiter.join(b"C_%d" % index for index in self.all)
        return titles + b"\n" if self.has_header else b""

    def rows(self, counts=(0, 1, 2, 9, 60, 300, 1500)):
        """With a stray word or a short row now and then."""
        rng = self.rng
        rows = [[rng.choice(pool) for pool in self.pools] for _ in range(rng.choice(counts))]
        for row in rng.choices(rows[1:], k=rng.choice([0] * 7 + [3]) * (len(rows) > 1)):
            row[rng.randrange(len(row))] = b"Total"
            del row[len(row) - chance(rng, 0.2):]
        return [self.delimiter.join(map(self.field, row)) + b"\n" for row in rows]

    def reading_options(self, may_guess=False):
        delimiter = "space" if self.delimiter == b" " else self.delimiter.decode()
        options = ["-t", delimiter, "--quotes=double", "-H" if self.has_header else "--no-header"]
        if may_guess and delimiter != "space" and chance(self.rng, 0.3):
            options = []
        return options + [option for option in ["--skip-bad", "--skip-missing", "--missing=-1"]
                          if chance(self.rng, 0.1 if "=" in option else 0.3)]

    def column(self, index, part=0.0):
        rng = self.rng
        forms = [str(index + 1), str(index - len(self.pools))]
        text = rng.choice(forms + [f"c_{index}"] * 4 * self.has_header)
        if chance(rng, part):
            first, last = sorted(rng.randint(1, rng.choice([3, 8, 40])) for _ in range(2))
            text += rng.choice([f":{first}-{last}", f":-{last}", f":{first}-"])
        return text

    def item(self):
        rng = self.rng
        if chance(rng, 0.35):
            name = rng.choice(["count", "distinct"])
            return rng.choice([name, f"{name}:{self.column(rng.choice(self.all), 0.2)}"])
        name = rng.choice(OF_NUMBERS)
        return f"{name}:{self.column(rng.choice(self.numeric), 0.03)}" if chance(rng, 0.3) else name

    def tests(self):
        """One test, or several alternatives."""
        rng = self.rng
        index, sign = rng.choice(self.all), rng.choice(OPERATORS)
        column = self.column(index, 0.15)
        for _ in range(rng.choice([1, 2, 5]) if sign == "=" else 1):
            text = rng.choice(self.pools[index])
            if "~" in sign or chance(rng, 0.1):
                text = text[rng.randint(0, 2):][:rng.choice([1, 2, 20, 70])]
            text = text.replace(b"\0", b"").decode("utf-8", "surrogateescape")
            column = column if ":" in column else self.column(index)
            yield "--where=" + rng.choice(["", " "]).join([column, sign, text])

    def question(self):
        rng = self.rng
        keys = [self.column(rng.choice(self.all), 0.25) for _ in range(rng.choice([0, 1, 1, 2, 3]))]
        options = ["-k", ",".join(keys) or "none"]
        for _ in range(rng.choice([1, 1, 1, 2])):
            columns = rng.choices(self.numeric, k=rng.choice([1, 1, 1, 2, 3]))
            options += ["-v", ",".join(map(self.column, columns))]
        for _ in range(rng.choice([0, 1, 1, 1, 2])):
            options += ["-a", ",".join(self.item() for _ in range(rng.choice([1, 2, 6])))]
        for _ in range(rng.choice([0, 0, 1, 1, 2, 3])):
            options += self.tests()
        return options


def answer_options(rng, question):
    options = ["-f", rng.choice(FORMATS[:-1])] if chance(rng, 0.8) else []
    lists = [after for option, after in zip(question, question[1:]) if option == "-a"]
    titles = [item.partition(":")[0] for item in ",".join(lists).split(",") if item]
    wanted = {f"--precision={rng.choice([0, 1, 3, 18, 19, 40, 100])}": 0.25, "--reverse": 0.25,
              f"--sort={rng.choice(titles or ['count', 'mean', 'sum'])}": 0.35,
              f"--top={rng.choice([0, 1, 2, 3, 10, 200, 10**6])}": 0.3}
    return options + [option for option, probability in wanted.items() if chance(rng, probability)]


def challenge_question_case(rng):
    """The challenge's scanner takes some questions, and must leave the others alone."""
    case, table = challenge_case(rng), Table(rng, further=[0])
    table.has_header = False
    question = rng.choice([[], ["-a", ",".join(rng.sample(["count", "count:2", *OF_NUMBERS], 2))],
                           ["-a", ",".join(rng.sample(["count", "sum", "min", "max", "mean"], 2))],
                           ["-a", "count"], ["-a", table.item()], list(table.tests())])
    case.options = question + answer_options(rng, question) + ["--skip-bad"] * rng.randint(0, 1)
    return case


def many_keys_case(rng):
    """Enough keys to fill the workers' caches, and for the sort to use several threads."""
    table = Table(rng, further=[1, 2])
    count = rng.choice([3000, 20000, 60000])
    table.pools[0] = rng.choice([lambda: [b"%d" % rng.randint(-9, 10**6) for _ in range(count)],
                                 lambda: [number(rng) for _ in range(count)],
                                 lambda: names(rng, count, rng.choice([12, 40]), LETTERS)])()
    question = table.question() + ["-k", "1"]
    case = Case(table.reading_options() + ["--skip-bad"] + question + answer_options(rng, question))
    case.add_file(table.head() + b"".join(table.rows([count])))
    return case


def question_case(rng):
    if chance(rng, 0.15):
        return challenge_question_case(rng)
    table = Table(rng)
    question = table.question()
    answer = answer_options(rng, question) if chance(rng, 0.9) else ["-f", "partial"]
    case = Case(table.reading_options(may_guess=True) + question + answer)
    for _ in range(rng.choice([1, 1, 1, 3])):
        case.add_file(table.head() + b"".join(table.rows()))
    return case


def split_case(rng):
    """A table in pieces, each of which is to become a partial. case.answer is for the merge."""
    table = Table(rng)
    question, rows = table.question(), table.rows()
    answer = answer_options(rng, question)
    case = Case(table.reading_options() + question + answer, answer=answer)
    cuts = sorted(rng.randint(0, len(rows)) for _ in range(rng.choice([0, 1, 2, 4])))
    for start, end in zip([0, *cuts], [*cuts, len(rows)]):
        # An empty file cannot tell that 3 and -1 are one column, so its question may differ.
        if table.has_header or start < end or not rows:
            case.add_file(table.head() + b"".join(rows[start:end]))
    return case
