"""The figures of each key, from their definitions and in fractions, and the order of the rows."""

import itertools
import math
from dataclasses import replace
from fractions import Fraction

from . import times
from .choices import demands, per_columns
from .columns import fold, fold_latin1
from .states import Totals
from .summary import ONE, Group, Refusal, subject_title
from .values import BadRow, read_value

EXTRA_DECIMALS = 4  # of a rounded figure
EXACT = ("sum", "min", "max")
COUNTED = ("count", "distinct")


def mean(values):
    return sum(values) / len(values)


def variance(values):
    middle = mean(values)
    return sum((value - middle)**2 for value in values) / (len(values) - 1) if values[1:] else None


def percentile(values, rank):
    """Linear between the two nearest values."""
    values = sorted(values)
    place = rank * (len(values) - 1)
    below, above = values[math.floor(place)], values[math.ceil(place)]
    return below + (above - below) * (place % 1)


# A deviation is kept as its square, which has the same order.
DEFINITIONS = {"sum": sum, "min": min, "max": max, "mean": mean, "var": variance, "sd": variance,
               "median": lambda values: percentile(values, Fraction(1, 2))}


def exact(figure, group):
    """None for a figure with no values."""
    if isinstance(group, Totals):
        return group.exact(figure)
    if not isinstance(group, Group):
        if figure.name == "count":
            return group.count
        if figure.name == "mean":
            return Fraction(group.sum, ONE * group.count)
        return Fraction(getattr(group, figure.name), ONE)
    if figure.index is None:
        return group.rows
    cells = group.cells[figure.index]
    if figure.name in COUNTED:
        return len(cells if figure.name == "count" else set(cells))
    values = [Fraction(value, ONE) for value in cells]
    if not values:
        return None
    if figure.rank is not None:
        return percentile(values, figure.rank)
    return DEFINITIONS[figure.name](values)


def exact_figures(figure, groups):
    """The figure of each key."""
    if figure.name != "share":
        return {key: exact(figure, group) for key, group in groups.items()}
    parts = exact_figures(replace(figure, name="count" if figure.index is None else "sum"), groups)
    whole = sum(filter(None, parts.values()))
    return {key: None if part is None or not whole else Fraction(100 * part, whole)
            for key, part in parts.items()}


def text(figure, value, decimals):
    """Rounded to nearest, with ties towards +infinity."""
    if value is None:
        return b""
    if figure.name == "sd":
        units = (math.isqrt(math.floor(4 * value * 100**decimals)) + 1) // 2
    else:
        units = math.floor(value * 10**decimals + Fraction(1, 2))
    whole, fraction = divmod(abs(units), 10**decimals)
    return b"%s%d" % (b"-" * (units < 0), whole) + b".%0*d" % (decimals, fraction) * (decimals > 0)


def decimals_of(figure, summary, precision, least):
    if figure.name in COUNTED:
        return 0
    if figure.name == "share":
        return EXTRA_DECIMALS if precision is None else precision
    is_preset = summary.question.is_preset
    own = summary.decimals if is_preset else summary.column_decimals[figure.index]
    if figure.name not in EXACT:
        default = max(own, 1) if is_preset else own + EXTRA_DECIMALS
        own = default if precision is None else precision
    return max(own, least) if is_preset else own


class Written(bytes):
    """A figure that is no number."""


def kind_of_time(figure, summary):
    """None for a figure that is a number."""
    if figure.name not in ("min", "max"):
        return None
    facts = summary.facts.get(subject_title(figure.index), {})
    least, most = facts.get("kind", [times.NUMBERS] * 2)
    if least != most:
        raise Refusal("several kinds of value")
    return least if least < times.NUMBERS else None


def sort_figure(question):
    """The figure that ranks the rows, if any does."""
    if question.options.sort is None:
        return None if question.options.top is None else question.figures[0]
    return find_figure(question, question.options.sort)


def check_choices(question, summary):
    """Refuse what is wrong with the options about groups, as soon as the titles are known."""
    options = question.options
    if b"key" in question.figure_titles() and options.format == "json":
        raise Refusal("two members named key")
    sort_figure(question)
    per_columns(options, question.key_names(summary))
    for demand in demands(options):
        if find_figure(question, demand.title).name not in ("min", "max") and demand.number is None:
            raise Refusal("a time for a number")


def find_figure(question, wanted):
    titles = question.figure_titles()
    whole = [figure for figure, title in zip(question.figures, titles)
             if fold_latin1(b"." + title + b".") == fold_latin1(b"." + wanted + b".")]
    endings = [figure for figure, title in zip(question.figures, titles)
               if fold(title + b".").endswith(fold(b"_" + wanted + b"."))]
    if not whole and len(endings) != 1:
        raise Refusal("no such title, or several")
    return (whole or endings)[0]


def in_key_order(keys, by_value):
    """A column whose keys are all numbers, without a decimal comma, may be ordered by value.

    Gives what orders each column of each key.
    """
    def number(key):
        if b"," in key:
            raise BadRow("a guess")
        return read_value(key, decimal_comma=False)[0]

    def ranks(column):
        try:
            return [(number(key) if by_value else 0, key) for key in column]
        except BadRow:
            return column
    columns = [ranks(column) for column in zip(*keys)]
    return {key: own for *own, key in sorted(zip(*columns, keys))}


def passing(summary, keys, values):
    """The keys that --having keeps."""
    def kept_by(demand):
        figure = find_figure(summary.question, demand.title)
        kind = kind_of_time(figure, summary)
        if demand.number is None if kind is None else not demand.time or demand.time.kind != kind:
            raise Refusal("a bound of another kind")
        return {key for key in values[figure] if demand.passes(figure, values[figure][key], kind)}
    for alternatives in summary.question.options.having:
        kept = set().union(*(set.intersection(*map(kept_by, each)) for each in alternatives))
        keys = [key for key in keys if key in kept]
    return keys


def choose_rows(summary):
    """The keys of the result, in order, and for each figure the value of each key."""
    question, groups = summary.question, summary.rows
    options = question.options
    if not (groups or question.is_preset or summary.key_columns):
        groups = {(): Group(0, [[] for _ in question.numbers + question.texts])}
    check_choices(question, summary)
    values = {figure: exact_figures(figure, groups) for figure in question.figures}
    places = in_key_order(list(groups), by_value=not question.is_preset)
    keys = passing(summary, list(places), values)
    if ranking := sort_figure(question):
        ranks = values[ranking]
        sign = 1 if options.reverse else -1
        keys.sort(key=lambda key: (ranks[key] is None, sign * (ranks[key] or 0)))
    elif options.reverse:
        keys.reverse()
    columns = per_columns(options, question.key_names(summary))

    def per_value(key):
        return [places[key][index] for index in columns]
    runs = itertools.groupby(sorted(keys, key=per_value), per_value)
    return [key for _, run in runs for key in list(run)[:options.top]], values


def lines(summary, precision, least=0):
    """The rows of the result, in order: each key with the texts of its figures."""
    question = summary.question
    keys, values = choose_rows(summary)

    def show(figure, key):
        value, decimals = values[figure][key], decimals_of(figure, summary, precision, least)
        if (kind := kind_of_time(figure, summary)) is not None and value is not None:
            return Written(times.write(int(value * ONE), kind, min(decimals, times.SECOND + 9)))
        if precision is not None or figure.name in COUNTED or figure not in shown:
            return text(figure, value, decimals)
        if value == 0 and figure.index is not None and summary.has_fact(figure.index, "tiny"):
            raise Refusal("a zero that may come of rounded values")
        is_challenge = question.is_preset and summary.decimals == 1
        if value and not is_challenge and not text(figure, value, decimals).strip(b"0."):
            while not text(figure, value, decimals).strip(b"0."):
                decimals += 1
            decimals += EXTRA_DECIMALS
        return text(figure, value, decimals)
    shown = question.figures[:3 if least and question.is_preset else None]
    for figure in shown:
        kind_of_time(figure, summary)
    for key in keys:
        yield key, [show(figure, key) for figure in question.figures]
