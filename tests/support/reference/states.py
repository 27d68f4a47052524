"""What a partial keeps of a key, and the figures that follow from that alone."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

from .summary import ONE, Group, Stats

# The fields after COUNT, in order, with the figures that need each. "p" is any percentile.
FIELDS = {"sum": ("sum", "mean", "var", "sd", "share"), "min": ("min",), "max": ("max",),
          "squares": ("var", "sd"), "values": ("median", "p")}


def kind(figure):
    return figure.name if figure.rank is None else "p"


@dataclass
class States:
    """Of one column. Those that no figure needs mean nothing."""

    count: int = 0
    sum: int = 0
    min: int = 0
    max: int = 0
    squares: int = 0
    values: Counter = field(default_factory=Counter)
    texts: set = field(default_factory=set)
    nas: int = 0

    @classmethod
    def of(cls, cells, nas):
        if not cells or isinstance(cells[0], bytes):
            return cls(len(cells), texts=set(cells), nas=nas)
        return cls(len(cells), sum(cells), min(cells), max(cells),
                   sum(cell**2 for cell in cells), Counter(cells))

    def merge(self, other):
        if other.count:
            self.min = min(self.min, other.min) if self.count else other.min
            self.max = max(self.max, other.max) if self.count else other.max
        self.count += other.count
        self.nas += other.nas
        self.sum += other.sum
        self.squares += other.squares
        self.values += other.values

    def at(self, place):
        for value, times in sorted(self.values.items()):
            place -= times
            if place < 0:
                break
        return value

    def exact(self, figure):
        """As figures.exact."""
        if figure.name in ("count", "distinct"):
            return self.count if figure.name == "count" else len(self.texts)
        if self.count < (2 if figure.name in FIELDS["squares"] else 1):
            return None
        if figure.name in FIELDS["squares"]:
            return (self.squares - Fraction(self.sum**2, self.count)) / (self.count - 1) / ONE**2
        if kind(figure) in FIELDS["values"]:
            rank = Fraction(1, 2) if figure.rank is None else figure.rank
            place, rest = divmod(rank * (self.count - 1), 1)
            return (self.at(place) * (1 - rest) + self.at(place + 1) * rest) / ONE
        if figure.name == "mean":
            return Fraction(self.sum, self.count * ONE)
        return Fraction(getattr(self, figure.name), ONE)


@dataclass
class Totals:
    """Of one key."""

    rows: int
    columns: list

    @classmethod
    def of(cls, group):
        if isinstance(group, Stats):
            return cls(group.count, [States(group.count, group.sum, group.min, group.max)])
        if isinstance(group, Group):
            return cls(group.rows, [States.of(cells, group.nas[index])
                                    for index, cells in enumerate(group.cells)])
        return group

    def admit_nas(self, index):
        states = self.columns[index]
        states.count += states.nas
        states.texts |= {None} if states.nas else set()  # whatever texts a partial lists

    def exact(self, figure):
        return self.rows if figure.index is None else self.columns[figure.index].exact(figure)
