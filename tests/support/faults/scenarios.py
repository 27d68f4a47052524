"""The commands that the sweep disturbs: each tool by each of its input and output methods."""

import dataclasses
import gzip
import lzma
import random
import subprocess
from pathlib import Path

MIB = 2**20
MAPPING = frozenset({"mmap", "rt_sigaction", "rt_sigprocmask"})
RING = frozenset({"mmap", "io_uring_setup", "io_uring_enter"})
UNPACKING = frozenset({"mmap", "pipe2"})
FEEDING = UNPACKING | {"clone", "rt_sigprocmask"}


def challenge_rows(count, names):
    chance = random.Random(1)
    return "".join(f"station {chance.randrange(names)};{chance.randint(-999, 999) / 10}\n"
                   for _ in range(count)).encode()


def csv_rows(count):
    chance = random.Random(2)
    return "city,note,price\n" + "".join(
        f'city {chance.randrange(300)},"two\nlines",{chance.randrange(10**6) / 100}\n'
        for _ in range(count))


INPUTS = {
    "small": lambda: challenge_rows(10, 5),
    "rows": lambda: challenge_rows(20000, 5000),
    "long": lambda: challenge_rows(20000, 400) * 12,    # many times what a pipe holds
    "large": lambda: challenge_rows(20000, 400) * 110,  # threads and mmap pay
    "prices.csv": lambda: csv_rows(10000).encode(),
    "prices.tsv": lambda: b"city\tprice\nOslo\t1.5\n",
    "utf16.csv": lambda: csv_rows(5000).encode("utf-16"),
    "rows.gz": lambda: gzip.compress(challenge_rows(20000, 5000) * 7, 1),  # a thread inflates it
    "rows.xz": lambda: lzma.compress(challenge_rows(60000, 5000), preset=0),
    "rows.lz4": lambda: subprocess.check_output("lz4", input=challenge_rows(60000, 5000)),
    "list": lambda: b"small\0rows\0" * 20,
    "stations": lambda: b"Oslo;5.7\nLima;19.2\n",
}


@dataclasses.dataclass
class Scenario:
    command: str
    piped: str = ""         # the input that arrives through a pipe
    to_file: bool = False   # standard output is a file, not a pipe
    limit: int = 0          # the bytes after which standard output takes no more
    needs: frozenset = frozenset()  # optional calls that the command forces
    unpacks: bool = False   # it runs another program

    def make_inputs(self, tools):
        for name in {*self.command.replace("=", " ").split(), self.piped, "small", "rows"}:
            if name in INPUTS and not Path(name).exists():
                Path(name).write_bytes(INPUTS[name]())
        if "--merge" in self.command:
            with open("partial", "wb") as file:
                subprocess.run([tools / "1brc", "-f", "partial", "rows"], stdout=file, check=True)

    def is_normal(self, outcome):
        """Whether an undisturbed run can stand as the right result."""
        if not self.limit:
            return outcome.status == 0 and outcome.output != b""
        line = (" ".join(self.command.split()[1:]) or "y").encode() + b"\n"
        return outcome.output == (line * (self.limit // len(line) + 1))[:self.limit]


SCENARIOS = {
    "yes-pipe": Scenario("yes", limit=12 * MIB),
    "yes-pipe-odd": Scenario("yes odd line", limit=12 * MIB),
    "yes-file": Scenario("yes", to_file=True, limit=12 * MIB + 1),

    "wcl-auto": Scenario("wcl large"),
    "wcl-mmap": Scenario("wcl --io=mmap -j3 --read-size=64K --collapse rows", needs=MAPPING),
    "wcl-read": Scenario("wcl --io=read -j3 --read-size=16K --progress rows"),
    "wcl-uring": Scenario("wcl --io=uring -j3 --read-size=16K rows", needs=RING),
    "wcl-pipe": Scenario("wcl -lc", piped="long"),
    "wcl-splice": Scenario("wcl --io=splice --read-size=100K", piped="rows"),
    "wcl-files": Scenario("wcl -lc small rows small", to_file=True),
    "wcl-bytes": Scenario("wcl -c small rows"),
    "wcl-list": Scenario("wcl -j2 --files0-from=list"),
    "wcl-piped-list": Scenario("wcl --files0-from=-", piped="list"),

    "1brc-auto": Scenario("1brc large"),
    "1brc-mmap": Scenario("1brc --io=mmap -j3 --read-size=64K rows", needs=MAPPING),
    "1brc-read": Scenario("1brc --io=read -j3 --read-size=16K --progress rows small"),
    "1brc-uring": Scenario("1brc --io=uring -j3 --read-size=16K rows", needs=RING),
    "1brc-pipe": Scenario("1brc -j3", piped="long", to_file=True),
    "1brc-files": Scenario("1brc -j3 small prices.tsv rows small prices.tsv"),
    "1brc-range": Scenario("1brc --range=1000:200000 -f partial rows"),
    "1brc-csv": Scenario("1brc -j3 --read-size=16K -k city -v price -f table prices.csv"),
    "1brc-utf16": Scenario("1brc -k city -v price -f json", piped="utf16.csv"),
    "1brc-gzip": Scenario("1brc -j3 rows.gz"),
    "1brc-gzip-pipe": Scenario("1brc", piped="rows.gz"),
    "1brc-xz": Scenario("1brc -j3 rows.xz", needs=UNPACKING, unpacks=True),
    "1brc-lz4-pipe": Scenario("1brc", piped="rows.lz4", needs=FEEDING, unpacks=True),
    "1brc-merge": Scenario("1brc --merge partial partial"),
    "1brc-median": Scenario("1brc -j3 --read-size=16K -v2 -a median,distinct -f partial rows"),

    "1brc-gen": Scenario("1brc-gen --seed=1 --workload=10k 200000"),
    "1brc-gen-stations": Scenario("1brc-gen --seed=1 --stations=stations 1000", to_file=True),
}
