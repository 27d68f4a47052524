"""What a run gathers. Values are whole numbers of 10^-18, so nothing is ever rounded here."""

from collections import Counter
from dataclasses import dataclass, field

DECIMALS = 18
ONE = 10**DECIMALS
FACTS_OF_TESTS = "column", "list", "pattern", "encoding", "time"


class Derived(Exception):
    """The question may have a derived column. Those are left to derivations.py."""


class Refusal(Exception):
    """1brc must fail. Where a line is at fault, the message must name it."""

    def __init__(self, reason, line=None, path=None):
        super().__init__(reason)
        self.line = line
        self.path = path


class Misreading(Refusal):
    """The facts of a column contradict each other. No one line is at fault."""


def subject_title(index):
    """What the facts call a subject."""
    return b"#%d" % (index + 1)


@dataclass
class Stats:
    min: int
    max: int
    count: int
    sum: int


@dataclass
class Group:
    """The rows of one key, in a question other than the preset."""

    rows: int
    cells: list  # for each column of numbers or of texts, those that are not missing
    nas: Counter = field(default_factory=Counter)  # by a column's index: its missing NA texts

    def admit_nas(self, index):
        self.cells[index] += [b"NA"] * self.nas.pop(index, 0)

    def add(self, cells):
        self.rows += 1
        for column, cell in zip(self.cells, cells):
            column += [] if cell is None else [cell]


@dataclass
class Summary:
    key_columns: int = 1
    titles: tuple = None
    decimals: int = 0
    rows: dict = field(default_factory=dict)  # a tuple of columns -> Stats, or Group
    column_decimals: Counter = field(default_factory=Counter)  # with Groups, by a column's index
    question: object = None
    is_undecided: bool = False  # there was no first row, and one might have changed the question
    facts: dict = field(default_factory=dict)  # a column's title -> a fact's name -> its range

    def note(self, column, name, least=1, most=1):
        facts = self.facts.setdefault(column, {})
        known = facts.get(name, (least, most))
        facts[name] = min(least, known[0]), max(most, known[1])

    def excuse_tests(self):
        for facts in self.facts.values():
            facts |= {name: (facts[name][0], facts[name][1] | 1)
                      for name in FACTS_OF_TESTS if name in facts}

    def check_facts(self, as_is=False):
        if not as_is and any(len(set(facts.get("title", []))) > 1 for facts in self.facts.values()):
            raise Misreading("other titles")
        if any("comma" in facts and "grouped" in facts for facts in self.facts.values()):
            raise Misreading("decimal commas beside points that may mark thousands")
        for facts in self.facts.values():
            least, most = facts.get("unit", (0, 0))
            if least != most or ("plain" in facts and least in (ord("%"), ord("s"))):
                raise Misreading("several units")

    def has_fact(self, index, name):
        """Whether a subject has a fact whose least is not 0."""
        return bool(self.facts.get(subject_title(index), {}).get(name, [0])[0])

    def conclude(self, as_is):
        """After all input, unless the result is a partial."""
        if any("grouped" in facts and facts.get("places") == (0, 3)
               for facts in self.facts.values()):
            raise Misreading("points that may mark thousands")
        for facts in self.facts.values():
            spreads = {name: most - least for name, (least, most) in facts.items()}
            has_regions = "region" in facts and (spreads["region"] > 0 or "offset" in facts)
            if spreads.get("offset", 0) > 3600 or spreads.get("order") or has_regions > as_is:
                raise Misreading("times that cannot be taken together")
            if any(facts.get(name) == (0, 0) for name in FACTS_OF_TESTS
                   if not (as_is and name == "encoding")):
                raise Misreading("a test that was meant otherwise")
        first = len(self.question.numbers)
        for index in range(first, first + len(self.question.texts)):
            for group in self.rows.values() if self.has_fact(index, "codes") else []:
                group.admit_nas(index)

    def add(self, key, value, decimals):
        self.decimals = max(self.decimals, decimals)
        self.merge(key, Stats(value, value, 1, value))

    def merge(self, key, part):
        total = self.rows.setdefault(key, part)
        if total is not part:
            total.min = min(total.min, part.min)
            total.max = max(total.max, part.max)
            total.count += part.count
            total.sum += part.sum

    def sorted_rows(self):
        """Tuples of bytes compare column by column, and by unsigned bytes."""
        return sorted(self.rows.items())
