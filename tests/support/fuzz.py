#!/usr/bin/env python3
"""A mutation fuzzer for 1brc's parsers of rows, numbers, partials, options and questions.

Each seed starts from a valid case and mutates it step by step, holding every step to the
reference. A mutant that still gives a result is mutated further; after one that is rightly
refused, the chain goes back a step. So damage piles up behind the first checks.
"""

import argparse
import copy
import itertools
import random
import resource
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from cases import check, generate, lines, logs, merges, mutate, questions, results, times, untidy

STEPS = 40
MEMORY_CAP = 2 * 2**30
FILE_SIZES = [100, 600, 6000, 25000]  # the scanners start only on larger files


def rows_case(rng):
    return shorten(rng, rng.choice([generate.challenge_case, generate.delimited_case,
                                    generate.delimited_case, generate.range_case])(rng))


def question_case(rng):
    return shorten(rng, questions.question_case(rng))


def result_case(rng):
    case = shorten(rng, results.result_case(rng))
    case.answer = None
    return case


def times_case(rng):
    case = shorten(rng, times.times_case(rng))
    case.answer = None
    return case


def shorten(rng, case):
    size = rng.choice(FILE_SIZES)
    for name, data in case.files.items():
        case.files[name] = data[:data.find(b"\n", size) + 1 or size]
    return case


def numbers_case(rng):
    """Each value has its own key, and bad ones are skipped, so every one shows in the result."""
    options = ["-t;", "-v2", "-H", "--skip-bad", "-f", "tsv"]
    case = generate.Case(options + ["--decimal-comma"] * rng.randint(0, 1))
    points = rng.choices([b".", b".", b","], k=rng.choice([2, 30]))
    values = [generate.number(rng, point) for point in points]
    case.add_file(b"k;v\n" + b"".join(b"%c;%s\n" % (65 + n, text) for n, text in enumerate(values)))
    return case


def options_case(rng):
    case = generate.Case(generate.output_options(rng))
    case.add_file(rng.choice([b"a;1.5\nb;-2.0\n", b"Col 0,Col 1\na,1\n#b,2\n", b"1 2\n3 4.5\n"]))
    return case


TARGETS = {"rows": (rows_case, mutate.damage_files), "numbers": (numbers_case, mutate.damage_files),
           "partials": (generate.merge_case, mutate.damage_files),
           "clauses": (merges.merge_case, mutate.damage_files),
           "options": (options_case, mutate.damage_options),
           "tables": (question_case, mutate.damage_files),
           "questions": (question_case, mutate.damage_options),
           "results": (result_case, mutate.damage_options),
           "times": (times_case, mutate.damage_files),
           "bounds": (times_case, mutate.damage_options),
           **{name: (start, mutate.damage_files)
              for name, start in {**lines.KINDS, **logs.KINDS, **untidy.KINDS}.items()}}


def fuzz(checker, target, seed):
    """Follow one chain, and yield each step's exit status."""
    rng = random.Random(f"{target} {seed}")
    start, damage = TARGETS[target]
    parent = start(rng)
    for _ in range(STEPS):
        case = copy.deepcopy(parent)
        damage(rng, case, rng.choice([1, 1, 2, 4]))
        expected = check.expect(case, checker.tiers)
        way = rng.choice(list(checker.ways(rng, case))) if damage is mutate.damage_files else []
        fault = checker.check(case, expected, [(way, False)])
        if fault:
            sys.exit(f"--target={target} --seed={seed}: {checker.report(case, *fault)}")
        yield expected.status
        if expected.output:
            parent = case


def main():
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--target", action="append", choices=list(TARGETS), help="default: all")
    parser.add_argument("--seed", type=int, default=random.randrange(10**9), help="the first")
    parser.add_argument("--seeds", type=int, help="stop after this many")
    parser.add_argument("--seconds", type=float, default=60, help="stop after this long")
    parser.add_argument("--program", default=check.DEFAULT_PROGRAM)
    options = parser.parse_args()

    # Every run of 1brc inherits these.
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    deadline = time.monotonic() + options.seconds
    statuses = {target: Counter() for target in options.target or TARGETS}
    with tempfile.TemporaryDirectory() as folder:
        checker = check.Checker(options.program, Path(folder))
        for seed in itertools.islice(itertools.count(options.seed), options.seeds):
            for target, counts in statuses.items():
                counts.update(fuzz(checker, target, seed))
            if time.monotonic() > deadline:
                break
    for target, counts in statuses.items():
        print(f"{target}: {counts[0]} results and {counts[1]} errors agree"
              f" from seed {options.seed} to {seed}")


if __name__ == "__main__":
    main()
