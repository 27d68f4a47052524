"""What a run gathers. Values are whole numbers of 10^-18, so nothing is ever rounded here."""

from collections import Counter
from dataclasses import dataclass, field

DECIMALS = 18
ONE = 10**DECIMALS


class Refusal(Exception):
    """1brc must fail. Where a line is at fault, the message must name it."""

    def __init__(self, reason, line=None, path=None):
        super().__init__(reason)
        self.line = line
        self.path = path


class Misreading(Refusal):
    """The facts of a column contradict each other. No one line is at fault."""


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
    facts: dict = field(default_factory=dict)  # a column's title -> a fact's name -> its range

    def note(self, column, name, least=1, most=1):
        facts = self.facts.setdefault(column, {})
        known = facts.get(name, (least, most))
        facts[name] = min(least, known[0]), max(most, known[1])

    def check_facts(self):
        if any("comma" in facts and "grouped" in facts for facts in self.facts.values()):
            raise Misreading("decimal commas beside points that may mark thousands")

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
