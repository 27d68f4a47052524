"""Random tables and logs with times in them, and tests of every sort of bound."""

import datetime

from .generate import MISSING, Case, chance, number
from .questions import OPERATORS, answer_options

DATES = ["%Y-%m-%d"] * 4 + ["%Y/%-m/%-d", "%Y.%m.%d", "%Y-%b-%d", "%d/%b/%Y", "%a, %-d %B %Y",
                            "%b %-d, %Y", "%b %e", "%d.%m.%Y", "%d/%m/%Y", "%-m/%-d/%Y", "%m-%d-%Y"]
CLOCKS = ["%H:%M", "%-H:%M:%S", "%H:%M:%S", "%H:%M:%S.%f", "%H:%M:%S,%f789", "%-I:%M %p", "%H"]
ZONES = [[""]] * 5 + [["Z"], ["+01:00", "+02:00"], [" +0800", " -0330", " UTC"], [" CET"],
                      ["", "+01"]]
WHOLE = ["%Y-%m", "%b %Y", "%Y", "%Y%m%d", "%Y%m%d%H%M%S", "unix", "unix.25", "unix000",
         "%a %b %e %H:%M:%S GMT %Y", *CLOCKS[:-1]]
TEXTS = ["a", "b", "c_0", "5xx", "a,b", "a or b", "a*", "é", "\udce9", "Ł", "0100", "100", "1,000",
         "1000", "1e-30", "1e30", "1,2", "x=1", "$5", "7%", "id-7", "v1.9"]


def column_of_times(rng):
    """A function that gives its next text."""
    middle = datetime.datetime(rng.choice([1969, 2024, 2026]), rng.choice([1, 3]), 1)
    reach, zones = rng.choice([3, 10**5, 10**6, 10**8]), rng.choice(ZONES)

    def form():
        if chance(rng, 0.25):
            return rng.choice(WHOLE)
        clock = rng.choice("T  :") + rng.choice(CLOCKS) + "{}"
        return rng.choice(DATES) + clock * chance(rng, 0.6)
    forms = [form() for _ in range(rng.choice([1, 1, 1, 2]))]

    def make(is_bound=False):
        when = middle + datetime.timedelta(seconds=rng.uniform(-reach, reach))
        pattern = rng.choice([*forms, form(), "%Y-%m-%d"] if is_bound else forms)
        seconds = int((when - datetime.datetime(1970, 1, 1)).total_seconds())
        return when.strftime(pattern).replace("unix", str(seconds)).format(rng.choice(zones))
    return make


def column_of_others(rng):
    pool = rng.sample(TEXTS, rng.choice([2, 5])) if chance(rng, 0.5) else \
        [number(rng, plain=0.8).decode() for _ in range(4)]
    return lambda is_bound=False: rng.choice(pool + TEXTS * (is_bound and chance(rng, 0.3)))


def question(rng, columns):
    """`columns` has the maker of texts for each name."""
    def name():
        return rng.choice(list(columns)) + rng.choice([""] * 12 + [":1-10", ":12-", ":1-4"])

    def test():
        column = name()
        text = columns[column.partition(":")[0]](is_bound=True)
        bound = rng.choice([text] * 8 + [f'"{text}"', f"${name()}", f"${{{name()}}}"])
        return column + rng.choice(OPERATORS + OPERATORS[:-2]) + bound
    options = ["-k", rng.choice(["none", "none", name()]),
               "-a", rng.choice(["count", f"min:{name()}", f"count,max:{name()},min:{name()}",
                                 f"distinct:{name()}"])]
    for _ in range(rng.choice([0, 1, 1, 1, 2])):
        joins = rng.choices([" or ", " and ", " OR ", "&&"], k=rng.choice([0, 0, 0, 1, 3]))
        options += ["-w", test() + "".join(join + test() for join in joins)]
    wanted = {"--skip-bad": 0.6, f"--dates={rng.choice(['dmy', 'mdy'])}": 0.3, "--dates=unix": 0.05,
              f"--zone={rng.choice(['UTC', '-09:30'])}": 0.3,
              f"--missing={rng.choice(list(columns.values()))()}": 0.05}
    return options + [option for option, probability in wanted.items() if chance(rng, probability)]


def times_case(rng):
    first = column_of_times(rng)
    second = rng.choice([first, column_of_times(rng), column_of_others(rng)])
    columns = {"c_0": first, "c_1": second}
    if chance(rng, 0.3):
        columns["c_0"] = column_of_others(rng)
    asked, gaps = question(rng, columns), rng.choice([0, 0, 0.1, 0.9])
    answer = answer_options(rng, asked) if chance(rng, 0.8) else ["-f", "partial"]
    case = Case(["-t|", "-H", *asked, *answer], answer=answer if chance(rng, 0.2) else None)

    def cell(make):
        text = make().encode("utf-8", "surrogateescape")
        return rng.choice(MISSING) if chance(rng, gaps) else text
    for _ in range(rng.choice([1, 1, 2])):
        case.add_file(b"c_0|c_1\n" + b"".join(b"|".join(map(cell, columns.values())) + b"\n"
                                              for _ in range(rng.choice([0, 1, 3, 30, 600]))))
    return case


def zones_case(rng):
    """A web log, whose time does not show its offset."""
    zones = rng.sample(["+0000", "+0100", "+0200", "-0930"], rng.choice([1, 2, 2, 3]))
    start = datetime.datetime(2026, 2, 28, 20)

    def time(is_bound=False):
        when = start + datetime.timedelta(seconds=rng.randrange(40000))
        return when.strftime(rng.choice(["%Y-%m-%d", "%Y-%m-%dT%H", "%Y-%m-%d %H:%MZ"]) if is_bound
                             else "%d/%b/%Y:%H:%M:%S")
    asked = question(rng, {"time": time})
    case = Case(asked + answer_options(rng, asked))
    case.add_file("".join(f'h - - [{time()} {rng.choice(zones)}] "GET / HTTP/1.1" 200 5\n'
                          for _ in range(rng.choice([1, 3, 400]))).encode())
    return case


KINDS = {"times": times_case, "zones": zones_case}
