#!/usr/bin/env python3
"""JSON Lines against Python's json, and logfmt against a regular expression and Python's codecs.

Random documents are written in many styles, and some lines are damaged. Each file is read on every
tier with --skip-bad, which must keep and skip just the rows that the oracle does, and without it,
which must name the first bad line. Some are also read from a pipe, compressed, or in ranges.
"""

import argparse
import codecs
import gzip
import json
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Iterator

from cases import check

NAMES = ["a", "b", "ab", "aab", "acb", "A", "0", "1", "10", "a.b", "b.0", "a.b.a", "é", "k k",
         "level", "x" * 40, "x" * 70, 'q"', "😀", "a."]
LETTERS = list('ab 1,:{}[]"\\/=\n\t\0\x7féя€😀') + ["\ud83d", "\udc00", "null", "NA", "\\" * 3]
NUMBERS = ["0", "-0", "7", "10", "-12", "0.5", "-0.25", "3.125", "1e3", "1E-2", "2.5e+10", "1" * 15,
           "1" * 16, "1" * 17, "1" * 30, "1." + "5" * 14, "1." + "5" * 15, "100"]
WORDS = ["true", "false", "null", "NaN", "Infinity", "-Infinity"]
JUNK = ["tru", "01", "-", "1.", ".5", "1.2.3", "-01", "1e", "+1", "nulll", "0x1", "1..2", "--1"]
DAMAGE = [bytes([byte]) for byte in b'"\\{}[]:,= \t\r\n\0\x01u1a.-\xff'] + [
    b"\\u12", b'\\"', b"\xef\xbb\xbf", b"{}", b"[]", b'""', b'"a":', b" a=1"]
MARK = b"\xef\xbb\xbf"

Row = Callable[[str], bytes | None]  # the text of a path; None if its value is no good


class Bare(str):
    """A value that is written without quotes."""


class Pairs(list[tuple[str, Any]]):
    """An object, in which a name may come twice."""


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def random_text(rng: random.Random) -> str:
    if rng.random() < 0.004:
        return "long " * rng.choice([20, 200, 2000, 7000])
    return "".join(rng.choices(LETTERS if rng.random() < 0.4 else "abc", k=rng.randint(0, 6)))


def random_value(rng: random.Random, names: list[str], depth: int) -> Any:
    kind = rng.random()
    if kind < 0.003:
        value: Any = Bare("1")
        for _ in range(rng.randint(10, 20)):
            value = [value] if rng.random() < 0.5 else Pairs([("a", value)])
        return value
    if kind < 0.3 and depth < 4:
        if rng.random() < 0.6:
            return random_object(rng, names, depth + 1)
        return [random_value(rng, names, depth + 1) for _ in range(rng.choice([0, 1, 2, 3, 12]))]
    if kind < 0.65:
        return random_text(rng)
    return Bare(rng.choice(JUNK if kind > 0.99 else WORDS if kind > 0.9 else NUMBERS))


def random_object(rng: random.Random, names: list[str], depth: int = 0) -> Pairs:
    draw = rng.choices if rng.random() < 0.1 else rng.sample
    return Pairs((name, random_value(rng, names, depth))
                 for name in draw(names, k=rng.randint(0, len(names) - depth // 2)))


def json_writer(rng: random.Random) -> Callable[[Any], str]:
    blanks = rng.choice([[""], [""], [" "], ["", "", " ", "  ", " " * 70], [""] * 50 + ["\t"]])
    is_ascii, escapes_all = rng.random() < 0.3, rng.choice([0, 0, 0.02])

    def write(value: Any) -> str:
        if isinstance(value, Pairs):
            text = "{" + ",".join(f"{write(name)}:{write(inner)}" for name, inner in value) + "}"
        elif isinstance(value, list):
            text = "[" + ",".join(map(write, value)) + rng.choice(blanks) + "]"
        elif isinstance(value, Bare):
            text = value
        elif value.isascii() and rng.random() < escapes_all:
            text = '"' + "".join(f"\\u{ord(letter):04X}" for letter in value) + '"'
        else:
            text = json.dumps(value, ensure_ascii=is_ascii)
        return rng.choice(blanks) + text + rng.choice(blanks)
    return write


def logfmt_line(rng: random.Random, names: list[str], has_words: bool) -> str:
    def quoted(text: str) -> str:
        if rng.random() < 0.2:
            return '"' + text.encode("unicode_escape").decode().replace('"', '\\"') + '"'
        return json.dumps(text, ensure_ascii=rng.random() < 0.3)

    words = []
    for name in (rng.choices if rng.random() < 0.1 else rng.sample)(names, k=rng.randint(1, 3)):
        value = rng.choice([random_text(rng), rng.choice(NUMBERS + WORDS), "/a?b=c&level=d"])
        is_bare = not re.search(r'[\0- ]|^"', value) and rng.random() < 0.8
        words.append((quoted(name) if re.search('[ "]', name) else name) + "="
                     + (value if is_bare else quoted(value)))
        if has_words and rng.random() < 0.3:
            words.insert(rng.randint(0, len(words)), rng.choice(["app[web.1]:", "a", '"x a=9 y"']))
    return rng.choice([" "] * 20 + ["  ", "\t"]).join(words)


STRING = r'"(?:[^"\\]|\\.)*"'
JSON_TOKEN = re.compile(STRING + r'|[^\0- "{}\[\]:,\\]+|[{\[]|[}\]]', re.DOTALL)


def read_json(line: bytes, is_named: bool) -> Row | None:
    """Python's json judges the line, once each bare word is a number that stands for it. It gives
    no places, so the texts of objects and arrays are cut out by counting brackets."""
    text = line.decode("utf-8", "surrogateescape")
    text = text[max(0, text.find("{")):] if is_named else text
    words: list[str] = []
    opened: list[int] = []
    spans: list[str] = []

    def stand_in(match: re.Match[str]) -> str:
        if match[0] in "{[":
            opened.append(match.start())
        elif match[0] in "}]":
            spans.append(text[opened.pop():match.end()] if opened else "")
        elif match[0][0] != '"':
            words.append(match[0])
            return f" {len(words) - 1} "
        else:  # a byte outside UTF-8 must not pair with an escaped surrogate
            return match[0].encode("utf-8", "surrogateescape").decode("latin-1").translate(HIGH)
        return match[0]

    try:
        document = json.loads(JSON_TOKEN.sub(stand_in, text), object_pairs_hook=Pairs)
    except ValueError:
        return None
    if not isinstance(document, Pairs):
        return None
    found: dict[str, tuple[tuple[str, ...], bytes | None]] = {}
    closed = iter(spans)

    def visit(value: Any, route: tuple[str, ...]) -> None:
        for path in [path for path, (way, _) in found.items() if way[:len(route)] == route]:
            del found[path]
        if isinstance(value, list):
            for name, inner in value if isinstance(value, Pairs) else enumerate(value):
                visit(inner, (*route, raw_bytes(str(name)).decode("utf-8", "surrogateescape")))
            cell: bytes | None = next(closed).encode("utf-8", "surrogateescape")
        else:
            cell = raw_bytes(value) if isinstance(value, str) else json_word(words[value])
        found[".".join(route)] = route, cell

    visit(document, ())
    return lambda path: found.get(path, ((), b""))[1]


# While json reads a string, its bytes beyond ASCII are these private characters.
HIGH = {byte: 0x10fe00 + byte for byte in range(128, 256)}


def raw_bytes(text: str) -> bytes:
    return b"".join(bytes([ord(c) & 255]) if ord(c) >> 8 == 0x10fe else encode(c) for c in text)


def json_word(word: str) -> bytes | None:
    try:
        json.loads(word)
    except ValueError:
        return None
    return b"" if word in ("null", "NaN") else word.encode()


QUOTED = STRING.encode()
LOGFMT_WORD = re.compile(rb'[ \t]*(?:(%b|[^ \t"=]+)=(%b(?![^ \t])|(?!")[^ \t]*)'
                         rb'|%b(?!=)[^ \t]*|(?!"|[^ \t"=]+=)[^ \t]+)' % (QUOTED, QUOTED, QUOTED))
GO_ESCAPE = re.compile(rb'\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}'
                       rb'|\\U\w{8}|\\x\w\w|\\[/"\\abfnrtv]')


def go_string(text: bytes) -> bytes:
    def meaning(match: re.Match[bytes]) -> bytes:
        try:
            if match[0][1:2] in b"u/":
                return encode(json.loads(b'"%b"' % match[0]))
            letter = codecs.decode(match[0], "unicode_escape")
            return letter.encode("latin-1") if match[0][1:2] == b"x" else encode(letter)
        except ValueError:
            if len(match[0]) == 12:  # what follows half a pair is no escape after all
                return go_string(b'"%b"' % match[0][:6]) + match[0][6:]
            return match[0]
    return GO_ESCAPE.sub(meaning, text[1:-1]) if text.startswith(b'"') else text


def read_logfmt(line: bytes, is_named: bool) -> Row | None:
    found, place = {}, 0
    while line[place:].strip(b" \t"):
        match = LOGFMT_WORD.match(line, place)
        if not match or not (match[1] or is_named):
            return None
        if match[1]:
            found[go_string(match[1])] = b"" if match[2] == b"null" else go_string(match[2])
        place = match.end()
    return (lambda path: found.get(encode(path), b"")) if found else None


def damage(rng: random.Random, line: bytes) -> bytes:
    for _ in range(rng.choice([1, 1, 1, 2, 5])):
        marks = [match.start() for match in re.finditer(rb'["\\{}\[\]:,=]', line)]
        at = rng.choice(marks) if marks and rng.random() < 0.6 else rng.randint(0, len(line))
        line = rng.choice([line[:at], line[at:], line[:at] + line[at + 1:], line[:at] + line,
                           line[:at] + rng.choice(DAMAGE) + line[at:],
                           line[:at] + rng.choice(DAMAGE) + line[at + 1:],
                           line[:at] + rng.choice(DAMAGE) + line[at + 1:]])
    return line


@dataclass
class Case:
    text: bytes
    options: list[str]
    counts: Counter[tuple[bytes, ...]]
    bad_lines: list[int]


def make_case(kind: str, rng: random.Random) -> Case:
    names, is_named = rng.sample(NAMES[:rng.choice([6, 12, len(NAMES)])], 4), rng.random() < 0.3
    write, share = json_writer(rng), rng.choice([0, 0.02, 0.5])
    lines = [b'{"z":1}' if kind == "json" else b"y=1 z=1"]
    for _ in range(rng.choice([3, 60, 60, 600])):
        if kind == "json":
            front = rng.choice(["", "web-1  | ", '[a] "b: ']) * is_named
            line = encode(front + write(random_object(rng, names)))
        else:
            line = encode(logfmt_line(rng, names, is_named))
        line = damage(rng, line) if rng.random() < share else line
        lines.append(rng.choice([b"", b" ", MARK + line, b"\0\0" + line] + [line] * 200))
    ending = rng.choice([b"\n"] * 8 + [b"\r\n"] * 3 + [b"\r"])
    text = rng.choice([b"", MARK]) + ending.join(lines) + rng.choice([ending, b""])

    parts = [name for name in names if name != "0" and (is_named or not name.isdigit())]
    depths = [1, 1, 2, 2, 3] if kind == "json" else [1]
    paths = [".".join([rng.choice(parts), *rng.choices(names + ["0", "1", "11"], k=depth - 1)])
             for depth in rng.choices(depths, k=rng.randint(1, 4))]
    case = Case(text, ["-k", ",".join(paths), "-a", "count", "--as-is"], Counter(), [])
    case.options += [f"--from={kind}"] * is_named
    for number, whole in enumerate(text.splitlines(), 1):
        for line in whole.split(b"\0"):
            line = re.sub(b"^(%b)*" % MARK, b"", line)
            fields = {field.strip(b" #").lower() for field in re.split(b'[,;|\t"]', line)}
            if not is_named and b'":' not in line and fields >= {encode(p).lower() for p in paths}:
                return make_case(kind, rng)  # damage has made a header, below a title
            if line.strip(b" \t"):
                row = (read_json if kind == "json" else read_logfmt)(line, is_named)
                key = [row(path) if row else None for path in paths]
                if None in key:
                    case.bad_lines.append(number)
                else:
                    case.counts[tuple(cell or b"" for cell in key)] += 1
    return case


def partial_counts(partial: bytes) -> Counter[tuple[bytes, ...]]:
    """A partial shows every byte of a key."""
    rows = [line.split(b"\t")[1:] for line in partial.split(b"\n") if line.startswith(b"row\t")]
    return Counter({tuple(re.sub(rb"\\x(..)", lambda match: bytes([int(match[1], 16)]), cell)
                          for cell in row[:-1]): int(row[-1]) for row in rows})


def faults(program: str, tiers: list[str], case: Case, rng: random.Random,
           path: Path) -> Iterator[str]:
    def run(*options: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        return subprocess.run([program, "-f", "partial", *options], input=stdin, timeout=60,
                              capture_output=True, check=False)

    path.write_bytes(case.text)
    results = []
    for tier in tiers:
        way = [f"--isa={tier}", f"-j{rng.randint(1, 3)}", f"--io={rng.choice(['mmap', 'read'])}",
               *rng.choice([[], [], [f"--read-size={rng.randint(1, 20000)}"]])]
        result = run(*case.options, *way, "--skip-bad", str(path))
        results.append(result.stdout)
        counts = partial_counts(result.stdout)
        skipped = re.search(rb"skipped (\d+) bad", result.stderr)
        if counts != case.counts or (int(skipped[1]) if skipped else 0) != len(case.bad_lines):
            yield (f"{way}: status {result.returncode}, {result.stderr!r}; bad {case.bad_lines}; "
                   f"lacks {case.counts - counts}; invents {counts - case.counts}")
        if case.bad_lines:
            result = run(*case.options, *way, str(path))
            if result.returncode != 1 or b":%d: " % case.bad_lines[0] not in result.stderr:
                yield f"{way}: line {case.bad_lines[0]} is bad, but: {result.stderr!r}"
    if rng.random() < 0.5:
        piped = gzip.compress(case.text) if rng.random() < 0.5 else case.text
        results.append(run(*case.options, "--skip-bad", stdin=piped).stdout)
    else:
        edge = rng.randint(0, len(case.text))
        parts = [run(*case.options, "--skip-bad", f"--range={span}", str(path)).stdout
                 for span in (f"0:{edge}", f"{edge}:")]
        results.append(run("--merge", stdin=b"".join(parts)).stdout)
    if len(set(results)) != 1:
        yield "the partials differ with the way of reading"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="+", choices=["json", "logfmt"])
    parser.add_argument("--program", default=check.DEFAULT_PROGRAM)
    parser.add_argument("--seed", type=int, default=random.randrange(10**9))
    parser.add_argument("--cases", type=int, default=sys.maxsize)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--keep", type=Path, help="where to leave the input of a case that fails")
    given = parser.parse_args()
    deadline, done = time.monotonic() + given.seconds, 0
    with tempfile.TemporaryDirectory() as folder:
        tiers = check.Checker(given.program, Path(folder)).tiers
        path = given.keep or Path(folder, "in")
        while done < given.cases and time.monotonic() < deadline:
            for kind in given.kinds:
                rng = random.Random(given.seed + done)
                case = make_case(kind, rng)
                for fault in faults(given.program, tiers, case, rng, path):
                    print(f"{kind} --seed={given.seed + done} --cases=1: {case.options}:",
                          fault[:1500])
                    return 1
            done += 1
    print(f"{done} cases of {' and '.join(given.kinds)} from seed {given.seed}: no fault")
    return 0


if __name__ == "__main__":
    sys.exit(main())
