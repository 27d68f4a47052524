"""Runs 1brc on a case, in some way that must not matter, and holds it to the reference."""

import itertools
import os
import re
import shlex
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from reference import program
from reference.options import Explained, HasOwnOracle
from reference.summary import Derived, Refusal

from .generate import chance

SECONDS_PER_RUN = 30
RUNS_TO_CUT_DOWN = 300
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "COLUMNS"}
DEFAULT_PROGRAM = Path(__file__).resolve().parents[3] / "1brc"


@dataclass
class Expected:
    status: int  # None where a result or an error will do
    output: bytes = b""  # None where any text will do
    notes: list = field(default_factory=list)  # parts of standard error
    place: str = ""  # FILE:LINE of the error
    reason: str = ""


def arguments(case):
    return [text.encode("utf-8", "surrogateescape") for text in [*case.options, *case.files]]


def expect(case, tiers=()):
    def read(path):
        name = path.decode("latin-1")
        if name != "-" and name not in case.files:
            raise Refusal("no such file")
        return case.files.get(name, b"")
    try:
        output, notes = program.run(arguments(case), read, tiers)
        return Expected(0, output, notes if case.answer is None else [])
    except Explained:
        return Expected(0, None)
    except (Derived, HasOwnOracle):
        return Expected(None, None)
    except Refusal as refusal:
        place = f"{refusal.path.decode()}:{refusal.line}" if refusal.line else ""
        return Expected(1, place=place, reason=str(refusal))


def save(case, expected, folder):
    """Write the files that tests/support/property.py describes under --write."""
    folder.mkdir(parents=True)
    for name, content in case.files.items():
        (folder / name).write_bytes(content)
    (folder / "arguments").write_bytes(b"".join(text + b"\0" for text in arguments(case)))
    (folder / "status").write_text(f"{expected.status}\n")
    (folder / "stdout").write_bytes(expected.output or b"")
    (folder / "place").write_text(expected.place)


def first_difference(actual, wanted):
    start = max(0, len(os.path.commonprefix([actual, wanted])) - 60)
    return f"it printed {actual[start:start + 160]}\n  in place of {wanted[start:start + 160]}"


class Checker:
    def __init__(self, path, folder):
        self.path, self.folder = str(Path(path).resolve()), folder
        self.runs, self.hangs = 0, False
        (folder / "probe").write_bytes(b"a;1.0\n")
        self.tiers = self.working("--isa", ["sse2", "avx2", "avx512"])
        self.methods = self.working("--io", ["auto", "mmap", "read", "uring"])
        if "sse2" not in self.tiers or "read" not in self.methods:
            raise SystemExit(f"{path} cannot read a file of one row")
        (folder / "probe").unlink()

    def start(self, words, stream=b""):
        self.runs += 1
        return subprocess.run([self.path, *words], cwd=self.folder, input=stream, env=ENVIRONMENT,
                              capture_output=True, timeout=SECONDS_PER_RUN)

    def working(self, option, values):
        return [value for value in values if self.start([option, value, "probe"]).returncode == 0]

    def ways(self, rng, case):
        """For each tier, a random thread count, input method and chunk size."""
        size = max(map(len, case.files.values()))
        for tier in self.tiers:
            way = [f"--isa={tier}", f"-j{rng.choice([1, 1, 2, 3, 8])}"]
            if chance(rng, 0.6):
                chunks = rng.choice([2, 5, 30, 300])
                way.append(f"--read-size={rng.randint(1, size // chunks + 1) + size // 1000}")
            yield way + [f"--io={rng.choice(self.methods)}"]

    def start_in_pieces(self, case, way):
        """Make a partial of each file, and merge those. A run that fails ends it."""
        words = arguments(case)[:len(case.options)]
        question = words[:len(words) - len(case.answer)]
        partials = b""
        for name in case.files:
            run = self.start([*way, *question, "-fpartial", name])
            if run.returncode:
                return run
            partials += run.stdout
        return self.start([*way, "--merge", *case.answer], partials)

    def fault(self, case, expected, way, piped=False):
        """What is wrong with one run, if anything. A piped case gets its last file as "-"."""
        words, stream, place = [*map(str.encode, way), *arguments(case)], b"", expected.place
        if piped and case.answer is None:
            name, stream = list(case.files.items())[-1]
            words[-1], place = b"-", place.replace(name, "-")
        try:
            if case.answer is None:
                run = self.start(words, stream)
            else:
                run = self.start_in_pieces(case, way)
        except subprocess.TimeoutExpired:
            problem, self.hangs = "it hangs", True
        else:
            notes = expected.notes + ([f"1brc: {place}: ".encode()] if place else [])
            notes += [b"1brc: "] if expected.status else []
            if run.returncode not in ((0, 1) if expected.status is None else (expected.status,)):
                problem = f"status {run.returncode} for {expected.reason or 'a result'} {place}"
            elif expected.output not in (None, run.stdout):
                problem = first_difference(run.stdout, expected.output)
            elif not all(note in run.stderr for note in notes):
                problem = f"standard error lacks one of {notes} {expected.reason}"
            else:
                return None
            problem += f"\n  standard error: {run.stderr[:300]}"
        return f"1brc {shlex.join(str(word)[2:-1] for word in words)}\n  {problem}"

    def check(self, case, expected, ways):
        """The first fault in any of the (way, piped) pairs, with its pair."""
        for name, content in case.files.items():
            (self.folder / name).write_bytes(content)
        faults = ((self.fault(case, expected, *pair), pair) for pair in ways)
        found = next((fault for fault in faults if fault[0]), None)
        for name in case.files:
            (self.folder / name).unlink()
        return found

    def report(self, case, fault, pair):
        """Drop lines and then bytes from a failing case while it fails, and describe the rest."""
        def fails():
            return self.check(case, expect(case, self.tiers), [pair])
        if self.hangs:
            return fault
        budget = self.runs + RUNS_TO_CUT_DOWN
        for name, piece in itertools.product(case.files, [rb"(?s).*?\n|.+", rb"(?s)."]):
            parts = re.findall(piece, case.files[name])
            step = len(parts)
            while step and self.runs < budget:
                for at in reversed(range(0, len(parts), step)):
                    fewer = parts[:at] + parts[at + step:]
                    case.files[name] = b"".join(fewer)
                    parts = fewer if self.runs < budget and fails() else parts
                step //= 2
            case.files[name] = b"".join(parts)
        files = "".join(f"\n  {name} = {data[:1000]}" for name, data in case.files.items())
        return f"{fault}\ncut down: {(fails() or ['it does not fail every time'])[0]}{files}"
