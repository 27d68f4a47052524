#!/usr/bin/env python3
"""The property test: on random files, valid and damaged, 1brc agrees with the reference.

Each case runs on every tier that the CPU has, with a random thread count, input method and
chunk size, and once from a pipe. A failing case is cut down and shown with its seed.

With --write nothing is run. Each case becomes a folder that holds its input files and:
  arguments  1brc's arguments, each ended by a NUL; they name files in that folder
  status     the exit status
  stdout     the exact output
  place      FILE:LINE, if the error must start with "1brc: FILE:LINE: "; else empty
"""

import argparse
import random
import sys
import tempfile
from pathlib import Path

from cases import (check, generate, lines, logs, merges, mutate, questions, results, samples, times,
                   untidy)

KINDS = {**generate.KINDS, **lines.KINDS, **logs.KINDS, **untidy.KINDS, **times.KINDS,
         **results.KINDS, "question": questions.question_case,
         "split": questions.split_case, "many-keys": questions.many_keys_case,
         "merge-clauses": merges.merge_case, "sample": samples.sample_case}


def make_case(kind, seed):
    rng = random.Random(f"{kind} {seed}")
    case = KINDS[kind](rng)
    # Damage to a header would give the pieces of a table different questions.
    if case.answer is None:
        mutate.damage_files(rng, case, rng.choice([0, 0, 1, 2]))
    return rng, case


def run_cases(program, kind, seeds, folder):
    checker, results = check.Checker(program, folder), 0
    for seed in seeds:
        rng, case = make_case(kind, seed)
        expected = check.expect(case)
        ways = [(way, False) for way in checker.ways(rng, case)]
        ways.append((rng.choice(ways)[0][:-1], True))
        fault = checker.check(case, expected, ways)
        if fault:
            sys.exit(f"{kind} --seed={seed}: {checker.report(case, *fault)}")
        results += expected.status == 0
    print(f"{kind}: {results} results and {len(seeds) - results} errors agree"
          f" on {', '.join(checker.tiers)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kinds", nargs="+", choices=list(KINDS))
    parser.add_argument("--seed", type=int, default=1, help="of the first case")
    parser.add_argument("--cases", type=int, default=100, help="of each kind")
    parser.add_argument("--program", default=check.DEFAULT_PROGRAM)
    parser.add_argument("--write", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.cases)
    for kind in options.kinds:
        if options.write:
            for seed in seeds:
                _, case = make_case(kind, seed)
                check.save(case, check.expect(case), options.write / f"{kind}-{seed}")
        else:
            with tempfile.TemporaryDirectory() as folder:
                run_cases(options.program, kind, seeds, Path(folder))


if __name__ == "__main__":
    main()
