#!/usr/bin/env python3
"""Hold the regular expressions of 1brc to Python's re, and to Perl, on random patterns and texts.

Usage: patterns.py [--cases=N | --seconds=N] [--seed=N] KIND...

  matches  patterns of every form, by -e and by =~
  phrases  words and runs, as people write them for logs, on longer lines
  loops    repeats of what may be empty, where Python leaves Perl's rule
  letters  (?i) in many scripts
  damage   mutated patterns: each is refused with its place, or means what it does to Python

Half of the cases first spend the backtracker's credit, so that the linear matchers take them.
"""

import argparse
import os
import random
import re
import resource
import signal
import subprocess
import sys
import time
import warnings
from pathlib import Path

BRC = os.environ.get("BRC", str(Path(__file__).resolve().parents[2] / "1brc"))
TIERS = [tier for tier in ("sse2", "avx2", "avx512") if not subprocess.run(
    [BRC, f"--isa={tier}"], input=b"", capture_output=True, check=False).returncode]
# This tries a million ways that all fail, and then matches nothing.
SPENDTHRIFT = r"(?:(?:|){20}\b\B|)"
STRAY_BYTES = b"\xe9 \x80 \xa9 \xc3 \xe2\x82 \xf0\x9f\x98 \xed\xa0\x80".split()
NAMED = {"alpha": "A-Za-z", "digit": "0-9", "space": r"\s", "upper": "A-Z", "word": r"\w",
         "punct": r"!-/:-@\[-`{-~", "xdigit": "0-9A-Fa-f", "blank": r" \t", "lower": "a-z",
         "alnum": "0-9A-Za-z", "cntrl": r"\x00-\x1f\x7f", "graph": "!-~", "print": " -~",
         "ascii": r"\x00-\x7f", "^digit": r"\D"}
PERL = r"""
    my ($pattern, @texts) = split /\n/, do { local $/; <STDIN> }, -1;
    print /(?:$pattern)/ ? "$-[0] $+[0]\n" : "\n" for @texts
"""


class TooSlow(Exception):
    """Python's own backtracking has run away."""


class Writer:
    """Random patterns over a few letters. Each method gives a text, and whether it may be empty."""

    def __init__(self, rng, letters, plain=False, loops=False):
        self.rng, self.letters, self.plain, self.loops = rng, letters, plain, loops
        self.groups = 0

    def letter(self):
        letter = self.rng.choice(self.letters)
        if ord(letter) < 0x100 and (letter in "\n\t" or self.rng.random() < 0.05):
            return f"\\x{ord(letter):02x}"
        return re.escape(letter) if letter in ".-]\\" else letter

    def member(self):
        kind = self.rng.randrange(3 if self.plain else 6)
        if kind < 2:
            return self.letter()
        if kind == 2 and not self.plain:
            return "-".join(map(re.escape, sorted(self.rng.choices(self.letters, k=2))))
        if kind == 3:
            return f"[:{self.rng.choice(list(NAMED))}:]"
        return self.letter() if self.plain else "\\" + self.rng.choice("dswDSW")

    def atom(self, depth):
        kind = self.rng.randrange(12)
        if kind < 4:
            return self.letter(), False
        if kind < 6:
            members = "".join(self.member() for _ in range(self.rng.randint(1, 3)))
            return f"[{self.rng.choice(['', '', '^'])}{members}]", False
        if kind < 9 or not depth:
            return "." if self.plain else self.rng.choice(r". . \d \s \w \S \W".split()), False
        opening = "(?:"
        if self.groups < 9 and self.rng.random() < 0.7:
            self.groups += 1
            opening = self.rng.choice(["(", "(", f"(?<g{self.groups}>", f"(?P<g{self.groups}>"])
        body, may_be_empty = self.choice(depth - 1)
        return f"{opening}{body})", may_be_empty

    def piece(self, depth):
        if self.rng.random() < 0.08:
            return self.rng.choice(["^", "$"] if self.plain else r"^ $ \b \B \A \z".split()), True
        if self.rng.random() < 0.1:
            return "".join(self.letter() for _ in range(self.rng.choice([2, 3, 5, 18]))), False
        text, may_be_empty = self.atom(depth)
        if self.rng.random() < 0.5:
            return text, may_be_empty
        signs = ["*", "*", "?", "{0,2}", "{0}"]
        if self.loops or not may_be_empty:
            signs += ["+", "+", "+", "{2}", "{2,}", "{1,3}", "{2,4}"]
        sign = self.rng.choice(signs)
        return (text + sign + self.rng.choice(["", "", "?"]),
                may_be_empty or sign in ("*", "?", "{0,2}", "{0}"))

    def choice(self, depth):
        branches = [[self.piece(depth) for _ in range(self.rng.choice([0, 1, 1, 2, 2, 3, 4]))]
                    for _ in range(self.rng.choice([1, 1, 1, 2, 3]))]
        return ("|".join("".join(text for text, _ in branch) for branch in branches),
                any(all(empty for _, empty in branch) for branch in branches))


def make_texts(rng, letters, strays=()):
    pool = [letter.encode() for letter in letters] * 3 + list(strays)
    sizes = [0, 1, 2, 3, 5, 8, 8, 12, 20] * 4 + [70, 140]
    return [b"".join(rng.choice(pool) * rng.choice([1, 1, 1, 1, 2, 5])
                     for _ in range(rng.choice(sizes))) for _ in range(rng.choice([40, 40, 300]))]


def characters(text):
    """The bytes of each character. One that is in no UTF-8 sequence stands alone."""
    return [one.encode(errors="surrogateescape") for one in text.decode(errors="surrogateescape")]


def python_form(pattern):
    """Python has other spellings for these, and before 3.14 no \\B in an empty text."""
    spellings = {r"\z": r"\Z", r"\B": r"(?:\B|\A\Z)", "(?<": "(?P<"}
    spellings |= {f"[:{name}:]": members for name, members in NAMED.items()}
    return re.sub(r"(?s)\\.|\(\?<|\[:\^?\w+:\]", lambda found: spellings.get(found[0], found[0]),
                  pattern)


def by_python(pattern, texts, flags=re.ASCII):
    compiled = re.compile(python_form(pattern), flags)
    found = {}
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.1)
    try:
        for number, text in enumerate(texts):
            parts = characters(text)
            if match := compiled.search("".join(
                    part.decode("latin-1" if len(part) == 1 else "utf-8") for part in parts)):
                found[number] = [b"".join(parts[start:end]) for start, end in match.regs]
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return compiled.groups, found


def by_perl(pattern, texts):
    """The whole matches alone: Perl forgets some groups of a loop's earlier rounds."""
    try:
        lines = subprocess.run(["perl", "-e", PERL], input=b"\n".join([pattern.encode(), *texts]),
                               capture_output=True, check=True, timeout=1).stdout.split(b"\n")
    except subprocess.TimeoutExpired as late:
        raise TooSlow from late
    spans = [list(map(int, line.split())) for line in lines]
    return 0, {number: [text[span[0]:span[1]]]
               for number, (text, span) in enumerate(zip(texts, spans)) if span}


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


def run(rng, texts, *question):
    """1brc's process, and the fields of each key after the text's number."""
    table = b"n,t\n" + b"".join(b'%d,"%s"\n' % (number, text.replace(b'"', b'""'))
                                for number, text in enumerate(texts))
    command = [BRC, f"--isa={rng.choice(TIERS)}", "-t,", "-H", "--quotes=double", "--as-is",
               "-a", "count", "-f", "partial", *question]
    done = subprocess.run(command, input=table, capture_output=True, timeout=20, check=False,
                          preexec_fn=cap_memory)
    rows = [line.split(b"\t") for line in re.findall(rb"(?m)^row\t(.*)\t1$", done.stdout)]
    return done, {int(number): [re.sub(rb"\\x(..)", lambda code: bytes([int(code[1], 16)]), field)
                                for field in fields] for number, *fields in rows}


def extract(rng, texts, pattern, groups):
    keys = ",".join(f"\\{group}" for group in range(groups + 1))
    return run(rng, texts, "-k", f"n,{keys}", "--in=t", "-e", pattern)


def compare(rng, pattern, texts, groups, expected):
    if rng.random() < 0.5:
        flag, anchor, rest = re.fullmatch(r"(?s)(\(\?i\)|)(\^?)(.*)", pattern).groups()
        pattern = flag + anchor + SPENDTHRIFT + (rest if anchor else f"(?:{rest})")
    if rng.random() < 0.2 and '"' not in pattern:
        done, actual = run(rng, texts, "-k", "n", "-w", f't=~"{pattern}"')
        expected = {number: [] for number in expected}
    else:
        done, actual = extract(rng, texts, pattern, groups)
    assert done.returncode == 0, f"{done.args}: status {done.returncode}: {done.stderr}"
    for number, text in sorted(enumerate(texts), key=lambda pair: len(pair[1])):
        assert actual.get(number) == expected.get(number), \
            f"{done.args} on {text}: {actual.get(number)}, not {expected.get(number)}"


def make_case(rng):
    """Under (?i), no letter is beyond ASCII, since re.ASCII would not fold it."""
    ignores_case = rng.random() < 0.2
    alphabet = "aabbAkSs1 _-.]\n\t" + ("" if ignores_case else "é©жß€😀")
    letters = rng.sample(alphabet, rng.randint(2, 5))
    pattern = Writer(rng, letters).choice(rng.randint(0, 3))[0]
    pattern = rng.choice(["{}"] * 5 + ["^(?:{})", "^(?:{})$"]).format(pattern)
    strays = STRAY_BYTES if rng.random() < 0.3 else []
    return "(?i)" * ignores_case + pattern, make_texts(rng, [*letters, rng.choice("xK€")], strays)


def check_matches(rng):
    pattern, texts = make_case(rng)
    compare(rng, pattern, texts, *by_python(pattern, texts))


def check_phrases(rng):
    words = rng.sample([" from ", "Failed password for ", "port", " ", "=", "10.7", "é", "жук",
                        "ms", "x" * 70, "7" * 70, "PORT", '"'], 5)

    def piece():
        kind = rng.randrange(7)
        if kind < 2:
            return re.escape(rng.choice(words))
        if kind == 2:
            return "(?:" + "|".join(map(re.escape, rng.sample(words, 2))) + rng.choice([")", ")?"])
        return (rng.choice([".", ".", r"\S", r"\w", r"\d", " ", '[^"]', "[a-zж]"])
                + rng.choice(["*", "+", "+", "{0,9}", "{3,80}"]) + rng.choice(["", "", "?"]))
    pattern = "".join(rng.choice(["{}", "{}", "({})"]).format(piece())
                      for _ in range(rng.randint(2, 5)))
    pattern = rng.choice(["", "", "(?i)"]) + rng.choice(["", "", "^", r"\b"]) + pattern
    texts = ["".join(rng.choices(words, k=rng.randrange(12))).encode() for _ in range(100)]
    pattern += rng.choice(["", "", "$"])
    compare(rng, pattern, texts, *by_python(pattern, texts))


def check_loops(rng):
    writer = Writer(rng, "ab", plain=True, loops=True)
    pattern = writer.choice(3)[0].replace("{0}", "?")
    texts = [text[:10] for text in make_texts(rng, "abc")]
    compare(rng, pattern, texts, *by_perl(pattern, texts))
    # The groups must at least be the same by every matcher.
    compare(rng, pattern, texts, writer.groups, extract(rng, texts, pattern, writer.groups)[1])


def check_letters(rng):
    families = "kKK sSſ éÉ ÿŸ µμΜ σςΣ жЖ ґҐ șȘ ǆǅǄ ßẞ աԱ ệỆ 1€".split()
    letters = "".join(rng.sample(families, 2))
    pattern = "(?i)" + Writer(rng, letters, plain=True).choice(1)[0]
    texts = make_texts(rng, letters, [b"\xc9"])
    compare(rng, pattern, texts, *by_python(pattern, texts, re.UNICODE))


def check_damage(rng):
    pattern, texts = make_case(rng)
    for _ in range(rng.randint(1, 3)):
        place = rng.randint(0, len(pattern))
        insert = rng.choice(["", "", *"()[]{}|*+?\\^$-,:<>=!Px0129 ", "(?", "{,", "[^", "[:"])
        pattern = pattern[:place] + insert + pattern[place + rng.randrange(2):]
    done, _ = extract(rng, texts, pattern, 0)
    if done.returncode:
        place = re.search(rb"at character (\d+) of the pattern:\n", done.stderr)
        assert done.returncode == 1 and place and int(place[1]) <= len(pattern) + 1, \
            f"{done.args}: status {done.returncode}: {done.stderr}"
    # Python lacks the first two forms, and counts the rounds of an empty loop in its own way.
    elif not re.search(r"\[:|\\x\{|\)(\+|\{0*[1-9])", pattern):
        try:
            compare(rng, pattern, texts, *by_python(pattern, texts))
        except re.error as error:
            raise AssertionError(f"{done.args}: accepted, but Python says: {error}") from error


def give_up(*_):
    raise TooSlow


def main():
    checks = {name.removeprefix("check_"): check for name, check in globals().items()
              if name.startswith("check_")}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("kinds", nargs="+", choices=checks)
    parser.add_argument("--cases", type=int, default=200)
    parser.add_argument("--seconds", type=float)
    parser.add_argument("--seed", type=int, default=random.randrange(1 << 32))
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    signal.signal(signal.SIGVTALRM, give_up)
    start, count, skipped = time.monotonic(), 0, 0
    while time.monotonic() - start < options.seconds if options.seconds else count < options.cases:
        seed = options.seed + count
        count += 1
        for kind in options.kinds:
            try:
                checks[kind](random.Random(seed))
            except TooSlow:
                skipped += 1
            except (AssertionError, subprocess.TimeoutExpired) as failure:
                sys.exit(f"patterns.py {kind} --cases=1 --seed={seed}: {failure}")
    print(f"{count * len(options.kinds) - skipped} cases agree; the oracle gave up on {skipped}")


if __name__ == "__main__":
    main()
