"""A whole run of 1brc."""

import sys

from . import formats, partials
from .options import Options
from .questions import Question
from .reading import Reader

FORMATS = {"1brc": formats.braces, "table": formats.table, "tsv": formats.tsv, "csv": formats.csv,
           "json": formats.json, "bars": formats.bars, "partial": partials.write}

# Newer Pythons refuse a number of thousands of digits, which 1brc reads.
if hasattr(sys, "set_int_max_str_digits"):
    sys.set_int_max_str_digits(0)


def run(arguments, read, tiers=("sse2", "avx2", "avx512")):
    """Standard output, and the notes of skipped rows. read(path) gives a file's bytes.

    Raises Refusal where 1brc must fail, and Explained for --help and --version.
    """
    options = Options(arguments, tiers)
    reader = partials.Merger(options) if options.merge else Reader(options)
    for path in options.paths or [b"-"]:
        reader.read_file(path, read(path))
    notes = []
    summary = reader.summary
    if options.merge:
        reader.finish()
    elif not summary.question:
        summary.question = Question(options, is_final=True)
        summary.is_undecided = summary.question.needs_heading()
    question = summary.question
    for test in [] if options.merge else question.all_tests():
        if test.suspect:
            summary.note(test.spelling(), test.suspect, 0, 0)
    if options.merge and reader.has_old:
        summary.excuse_tests()
    if options.format != "partial":
        summary.conclude(options.as_is)
    if not options.merge:
        notes += [b": %d missing value" % count for count in question.missing_counts(summary)]
    if options.skip_missing and question.is_preset:
        notes.append(b"skipped %d row" % reader.missing)
    if options.skip_bad:
        notes.append(b"skipped %d bad row" % reader.bad)
    default = "1brc" if question.is_preset else "table"
    return FORMATS[options.format or default](summary, options.precision), notes
