"""Random partials with clauses, and with counts far beyond those of any real file."""

from collections import Counter
from fractions import Fraction

from reference import partials
from reference.questions import OF_TEXTS, Item
from reference.states import States, Totals
from reference.summary import DECIMALS, Summary

from .generate import Case, chance, output_options, possible_stats

TEXTS = [b"", b"a", b"a\0", b"b\\\t", b"\xff\n", b"2", b"10", b"-1.5", b"Z" * 70]
NAMES = ("count sum min max mean var sd median distinct share p0 p100 p25 "
         "p0.0000000000000001").split()


def random_question(rng, keys):
    question = partials.Recorded(is_preset=chance(rng, 0.15))
    if not question.is_preset:
        question.numbers, question.texts = [None] * rng.randint(0, 2), [None] * rng.randint(0, 2)
        question.figures = rng.sample([Item("count"), Item("share")], rng.randint(0, 2))
        for index in range(len(question.numbers + question.texts)):
            choices = NAMES if index < len(question.numbers) else OF_TEXTS
            for name in rng.sample(choices, rng.randint(1, min(4, len(choices)))):
                rank = Fraction(name[1:]) / 100 if name[0] == "p" else None
                question.figures.append(Item(name, rank, index=index))
        question.figures = question.figures or [Item("count")]
    for word, count in ((b"option\tkey", keys), (b"subject\tnumber", len(question.numbers)),
                        (b"subject\ttext", len(question.texts))):
        question.lines += [word + partials.write_key([rng.choice(TEXTS)]) for _ in range(count)]
    question.lines += [b"option\twhere\tday\t>=\t3"] * rng.randint(0, 2)
    for figure in [] if question.is_preset else question.figures:
        index = b"" if figure.index is None else b"\t%d" % (figure.index + 1)
        question.lines.append(b"figure\t" + figure.name.encode() + index)
    return question


def random_states(rng, decimals):
    largest = 10**rng.choice([1, 1, 4, 19 + decimals]) - 1
    values = Counter()
    for _ in range(rng.choice([0, 1, 2, 3, 12])):
        value = rng.choice([largest, -largest] + [rng.randint(-largest, largest)] * 4)
        values[value * 10**(DECIMALS - decimals)] += rng.choice([1, 1, 1, 2, rng.randint(1, 2**57)])
    count = sum(values.values())
    return States(count, sum(value * times for value, times in values.items()),
                  min(values, default=0), max(values, default=0),
                  sum(value**2 * times for value, times in values.items()), values,
                  set(rng.sample(TEXTS, min(count, rng.randint(1, 4)))))


def random_partial(rng, question, keys):
    def key():
        return tuple(rng.choices(TEXTS[rng.choice([0, 5]):8], k=keys))
    summary = Summary(keys, key() if chance(rng, 0.5) else None, rng.randint(0, DECIMALS))
    summary.question = question
    columns = question.numbers + question.texts
    decimals = [rng.choice([0, 1, rng.randint(0, DECIMALS)]) for _ in columns]
    summary.column_decimals.update(dict(enumerate(decimals)))
    if not question.is_preset:
        question.titles = [rng.choice(TEXTS) + b"_" + figure.name.encode()
                           for figure in question.figures]
    for _ in range(rng.choice([0, 1, 3, 8])):
        columns = [random_states(rng, each) for each in decimals]
        rows = max([1] + [states.count for states in columns]) + rng.choice([0, 0, 3])
        summary.rows[key()] = (possible_stats(rng, summary.decimals) if question.is_preset
                               else Totals(rows, columns))
    for _ in range(rng.choice([0, 0, 1, 3])):
        summary.note(rng.choice(TEXTS + [b"#1", b"#2"] * 4), rng.choice(partials.FACTS),
                     *sorted(rng.choices(range(4), k=2)))
    return partials.as_version(rng.choice([2, 3, 3]), partials.write(summary))


def merge_case(rng):
    case = Case(["--merge"] + output_options(rng))
    if "partial" not in case.options:
        case.options += rng.choice([[], [], ["--top=3"], ["--reverse"], ["--reverse", "--top=9"],
                                    ["--top=1", "--per=key1"], ["--having=count>1e17"]])
    keys = rng.choice([0, 1, 1, 2])
    question = random_question(rng, keys)
    for _ in range(rng.choice([1, 1, 3])):
        count = rng.choice([1, 1, 2])
        case.add_file(b"".join(random_partial(rng, question, keys) for _ in range(count)))
    return case
