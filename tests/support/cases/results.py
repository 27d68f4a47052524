"""Random titles, shares, tests on figures, and rankings within a key."""

from .generate import FORMATS, Case, chance
from .questions import Table

TITLES = ["n", "Total due", "=1+1", "-x", "@a", 'say "hi"', "a=b", "R and D", "x>=5", "a:b", "é東",
          "\x1b[2J", "t\tab", "back\\slash", "\udcff", "7", "key", "sum"]
NAMES = ["sum", "share", "share", "mean", "sd", "var", "min", "max", "median", "count", "distinct"]
OPERATORS = ["=", "!=", "<", "<=", ">", ">="]


def bound(rng, table):
    """Often one that a figure just meets."""
    value = rng.choice(table.pools[rng.choice(table.numeric)]).decode("latin-1")
    return rng.choice([value if value.strip("-.0123456789") == "" and value.strip("-.") else "1",
                       str(rng.randint(0, 5)), "0", "100", "50", "-1e-30", "1e19", "2.5E1", "+.5",
                       "33." + "3" * 40, "1." + "0" * 30 + "1"])


def choices(rng, table, keys):
    """The options of a question, and those of its answer."""
    titles = rng.sample(TITLES, rng.randint(1, 4))
    items = [f"{title}={rng.choice(NAMES)}:{table.column(rng.choice(table.numeric))}"
             if chance(rng, 0.7) else f"{title}={rng.choice(['count', 'share'])}"
             for title in titles]
    answer = ["-f", rng.choice([*FORMATS[:-1], "bars"])]
    for _ in range(rng.choice([0, 0, 1, 1, 2])):
        tests = [rng.choice(titles) + rng.choice(OPERATORS) + bound(rng, table)
                 for _ in range(rng.choice([1, 1, 2, 4]))]
        answer.append("--having=" + "".join(test + rng.choice([" and ", " or "])
                                            for test in tests[1:]) + tests[0])
    if keys and chance(rng, 0.7):
        per = rng.sample(keys, min(len(keys), rng.choice([1, 1, 1, 2])))
        answer += [f"--top={rng.choice([0, 1, 1, 2, 3, 3, 20, 10**12])}", "--per=" + ",".join(per)]
    wanted = {f"--sort={rng.choice(titles)}": 0.4, "--reverse": 0.3,
              f"--precision={rng.choice([0, 2, 19, 100])}": 0.3}
    answer += [option for option, probability in wanted.items() if chance(rng, probability)]
    return ["-k", ",".join(keys) or "none", "-a", ",".join(items)], answer


def result_case(rng):
    """Half are merged from the partials of their files."""
    table = Table(rng, further=[1, 3])
    keys = [table.column(rng.choice(table.all), 0.2) for _ in range(rng.choice([0, 1, 2, 2, 3]))]
    question, answer = choices(rng, table, keys)
    case = Case(table.reading_options() + ["--skip-bad"] + question + answer,
                answer=answer if chance(rng, 0.5) else None)
    for _ in range(rng.choice([1, 2])):
        case.add_file(table.head() + b"".join(table.rows([2, 9, 60, 300])))
    return case


def many_results_case(rng):
    """Enough groups for the sort to have buckets, with few or many values in the first column."""
    table = Table(rng, further=[1])
    table.pools[2] = [b"%d" % rng.randrange(10**7) for _ in range(60000)]
    form = rng.choice([b"%d", b"%d.5", b"a long common start %d"])
    table.pools[0] = [form % rng.randrange(500000) for _ in range(rng.choice([1, 2, 4, 30, 9000]))]
    question, _ = choices(rng, table, rng.choice([["1", "3"], ["3", "1"]]))
    answer = ["-ftsv", f"--top={rng.choice([1, 3, 12, 3000])}", "--per=1"]
    answer += ["--reverse"] * chance(rng, 0.3) + ["--having=n<2"] * chance(rng, 0.3)
    case = Case(table.reading_options() + ["--skip-bad"] + question + ["-a", "n=count"]
                * ("n=" not in question[-1]) + answer)
    case.add_file(table.head() + b"".join(table.rows([30000])))
    return case


KINDS = {"result": result_case, "many-results": many_results_case}
