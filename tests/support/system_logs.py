#!/usr/bin/env python3
"""Writes random records as rsyslog and journalctl do, and expects 1brc to give them back.

The expected values are the records' own, so nothing here shares 1brc's rules for cutting a line.
"""

import argparse
import gzip
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from datetime import datetime, timedelta, timezone
from pathlib import Path

HOSTS = ["gate", "web-1.example.org", "192.0.2.1", "2001:db8::1", "a-long-name." * 5 + "example"]
PROGRAMS = ["sshd", "CRON", "postfix/smtpd", "(systemd)", "/usr/libexec/gdm-x-session", "a:b", "k"]
WORDS = ["Failed", "root", "a,b", "c;d", '"open', "[7]:", "x:", "Z\u00fcrich", "", "#012", "y" * 90]
STAMPS = {
    "rsyslog, traditional": lambda time: f"{time:%b} {time.day:2} {time:%T}",
    "rsyslog, ISO": lambda time: time.isoformat(timespec="microseconds"),
    "rsyslog, as it is sent": lambda time: f"{time:%b} {time.day:2} {time:%T}",
    "RFC 5424, ISO": lambda time: time.isoformat(timespec="milliseconds"),
    "journalctl": lambda time: f"{time:%b %d %T}",
    "journalctl, precise": lambda time: f"{time:%b %d %T.%f}",
    "journalctl, ISO": lambda time: f"{time:%FT%T%z}",
}


def make_log(rng, style):
    """The text, and for each record its time and its columns."""
    zone = timezone(timedelta(hours=rng.randint(-8, 8)))
    time = datetime(2026, rng.randint(1, 9), 8, tzinfo=zone)
    lines, records = [], []
    for _ in range(rng.choice([1, 30, 1500])):
        if style.startswith("journalctl") and rng.random() < 0.1:
            lines.append(f"-- Boot {rng.getrandbits(128):032x} --")
        time += timedelta(microseconds=rng.randrange(10**9))
        host, program = rng.choice(HOSTS), rng.choice(PROGRAMS)
        pid = rng.choice(["", str(rng.randint(1, 4194304))])
        message = " ".join(rng.choices(WORDS, k=rng.randrange(5)))
        head = f"{STAMPS[style](time)} {host} {program}{pid and f'[{pid}]'}: "
        if style == "RFC 5424, ISO":
            data = rng.choice(["-", r'[origin ip="192.0.2.1"][a@1 b="\] \""]'])
            head = f"1 {STAMPS[style](time)} {host} {program} {pid or '-'} ID47 {data} "
        if style in ("RFC 5424, ISO", "rsyslog, as it is sent"):
            head = f"<{rng.randrange(192)}>{head}"
        lines.append("\0" * rng.choice([0] * 300 + [3000]) + head + message)
        if style.startswith("journalctl") and rng.random() < 0.1:
            lines.append(" " * len(head) + "a further line")
        records.append((time, (STAMPS[style](time), host, program, pid, message)))
    ending = rng.choice(["\n", "\n", "\r\n"])
    return "".join(line + ending for line in lines).encode(), records


def ask(rng, program, path, question):
    """The count of each key, by a random way."""
    def run(*words, stream=b""):
        return subprocess.run([program, *words], input=stream, stdout=subprocess.PIPE,
                              check=True).stdout
    way = [f"--isa={rng.choice(['sse2', 'auto'])}", f"-j{rng.randint(1, 3)}",
           f"--read-size={rng.choice([100, 5000, 10**6])}", *question]
    size, mode = path.stat().st_size, rng.choice(["read", "mmap", "gzip", "ranges"])
    if mode == "ranges":
        cuts = [0, *sorted(rng.choices(range(size), k=2)), size]
        parts = [run(*way, "-fpartial", f"--range={start}:{end}", path)
                 for start, end in zip(cuts, cuts[1:])]
        output = run("--merge", "-fjson", stream=b"".join(parts))
    elif mode == "gzip":
        output = run(*way, "-fjson", stream=gzip.compress(path.read_bytes(), 1))
    else:
        output = run(*way, "-fjson", f"--io={mode}", path)
    return {tuple(row["key"]): row["count"] for row in json.loads(output)}


def check(program, seed, path):
    rng = random.Random(seed)
    style = rng.choice(list(STAMPS))
    text, records = make_log(rng, style)
    path.write_bytes(text)
    found = ask(rng, program, path, ["-k", "time,host,program,pid,message"])
    if found != Counter(columns for _, columns in records):
        sys.exit(f"--seed={seed}: other columns in a log of {style}")
    since = rng.choice(records)[0].replace(microsecond=0)
    bound = f"{since:%F %T}" if "ISO" in style else f"{since:%b %d %T}"
    found = ask(rng, program, path, ["-k", "host,program", "-w", f"time>={bound}"])
    if found != Counter(columns[1:3] for time, columns in records if time >= since):
        sys.exit(f"--seed={seed}: other rows from {bound} on in a log of {style}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=Path(__file__).resolve().parents[2] / "1brc")
    parser.add_argument("--seed", type=int, default=1, help="of the first case")
    parser.add_argument("--cases", type=int, default=60)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(options.seed, options.seed + options.cases):
            check(options.program, seed, Path(folder) / "log")
    print(f"{options.cases} logs agree with their records")


if __name__ == "__main__":
    main()
