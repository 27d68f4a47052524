#!/usr/bin/env python3
"""Holds 1brc's reading of gzip to zlib, on seeded archives.

If zlib inflates an archive, 1brc must print for it what it prints for the inflated bytes.
Otherwise it must name the file, and print no result.

  levels    every level and strategy of zlib, with flushes
  members   many members, with optional fields, BGZF and zero padding
  reads     reads that end at every offset
  cuts      a file that ends at every offset
  flips     every bit flipped in turn
  mutants   damage of many kinds, piled up
  kernels   the kernel checker's damaged streams, between guard pages
"""

import argparse
import functools
import itertools
import random
import resource
import struct
import subprocess
import sys
import tempfile
import time
import zlib
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CHECKER = ROOT / "build/tests/support/kernels/kernel-check"
QUESTION = ["-t,", "--no-header", "--quotes=none", "--skip-bad", "-k1", "-acount,sum:2", "-ftsv"]
MEMORY_CAP = 2 * 2**30

STRATEGIES = [zlib.Z_DEFAULT_STRATEGY, zlib.Z_FILTERED, zlib.Z_HUFFMAN_ONLY, zlib.Z_RLE,
              zlib.Z_FIXED]
FLUSHES = [zlib.Z_BLOCK, zlib.Z_PARTIAL_FLUSH, zlib.Z_SYNC_FLUSH, zlib.Z_FULL_FLUSH]
SIGNATURE = b"\x1f\x8b"
FTEXT, FHCRC, FEXTRA, FNAME, FCOMMENT = (1 << bit for bit in range(5))
BGZF_MARK = b"BC\2\0"

# 1brc reads this much at once to recognise a file, whatever --read-size says.
FIRST_READ = 65536
# Enough for several batches, and for the thread that inflates ahead.
LARGE = 2_500_000


def rows(rng, size):
    """Every byte counts in the result. Keys repeat near and far, and within themselves."""
    letters = rng.choice(["ab", "abcdefgh0123", "".join(map(chr, range(0x30, 0x180)))])
    keys = ["".join(rng.choices(letters, k=rng.randint(1, 12))) * rng.choice([1, 1, 1, 2, 40])
            for _ in range(rng.choice([1, 30, 2000]) if size > 1000 else 4)]
    pool = [f"{rng.choice(keys)},{rng.randrange(10 ** rng.randint(1, 9))}\n".encode()
            for _ in range(min(size, 5000))]
    return b"".join(rng.choices(pool, k=size * len(pool) // sum(map(len, pool)) + 1))


def pieces(rng, data, count):
    edges = [0, *sorted(rng.randint(0, len(data)) for _ in range(count - 1)), len(data)]
    return [data[start:end] for start, end in zip(edges, edges[1:])]


def deflate(rng, data, level, strategy):
    packer = zlib.compressobj(level, zlib.DEFLATED, -rng.choice([9, 12, 15, 15]),
                              rng.randint(1, 9), strategy)
    *flushed, last = pieces(rng, data, rng.choice([1, 3, 1 + len(data) // 300]))
    stream = b"".join(packer.compress(piece) + packer.flush(rng.choice(FLUSHES))
                      for piece in flushed)
    return stream + packer.compress(last) + packer.flush()


def member(rng, data, level=None, strategy=None, is_bgzf=False, longest_field=9):
    def text():
        return rng.randbytes(rng.randint(0, longest_field)).replace(b"\0", b"") + b"\0"

    flags = rng.randrange(32) | FEXTRA * is_bgzf
    head = SIGNATURE + bytes([zlib.DEFLATED, flags]) + rng.randbytes(6)
    if flags & FEXTRA:
        other = rng.randbytes(rng.randint(0, longest_field))
        extra = (b"Ap" + struct.pack("<H", len(other)) + other) * rng.randint(0, 1)
        extra += (BGZF_MARK + rng.randbytes(2)) * is_bgzf
        head += struct.pack("<H", len(extra)) + extra
    head += b"".join(text() for flag in (FNAME, FCOMMENT) if flags & flag)
    if flags & FHCRC:
        head += struct.pack("<H", zlib.crc32(head) & 0xffff)
    stream = deflate(rng, data, rng.randint(0, 9) if level is None else level,
                     rng.choice(STRATEGIES) if strategy is None else strategy)
    return head + stream + struct.pack("<II", zlib.crc32(data), len(data))


def archive(rng, size, count, longest_field=9):
    is_bgzf = rng.random() < 0.3
    parts = pieces(rng, rows(rng, size), count) + [b""] * is_bgzf
    if not is_bgzf:
        parts.insert(rng.randint(0, count), b"")
    return b"".join(member(rng, part, is_bgzf=is_bgzf, longest_field=longest_field)
                    for part in parts) + bytes(rng.choice([0, 0, 1, longest_field]))


def has_bgzf_mark(packed):
    """Of a member that zlib has accepted."""
    extra = packed[12:12 + int.from_bytes(packed[10:12], "little")] if packed[3] & FEXTRA else b""
    while extra and not extra.startswith(BGZF_MARK):
        extra = extra[4 + int.from_bytes(extra[2:4], "little"):]
    return bool(extra)


def inflate(packed):
    """What an archive holds, or None if it is not whole."""
    parts, owes_marker = [], False
    while packed.strip(b"\0") or not parts:
        inflater = zlib.decompressobj(16 + zlib.MAX_WBITS)
        try:
            parts.append(inflater.decompress(packed))
        except zlib.error:
            return None
        if not inflater.eof or owes_marker > has_bgzf_mark(packed):
            return None
        owes_marker = has_bgzf_mark(packed) and parts[-1] != b""
        packed = inflater.unused_data
    return None if owes_marker else b"".join(parts)


class Judge:
    def __init__(self, program, folder):
        self.program, self.folder = program, folder
        self.counts = Counter()
        self.tiers = [tier for tier in ("sse2", "avx2", "avx512")
                      if self.run(b"", [f"--isa={tier}"]).returncode == 0]

    def run(self, content, options, name="-"):
        if name != "-":
            (self.folder / name).write_bytes(content)
        return subprocess.run([self.program, *QUESTION, *options, name], cwd=self.folder,
                              input=content if name == "-" else b"", capture_output=True,
                              timeout=60)

    @functools.lru_cache(1)
    def result_of(self, plain):
        done = self.run(plain, [], "plain")
        assert done.returncode == 0, f"the inflated bytes are refused: {done.stderr}"
        return done.stdout

    def check(self, rng, packed, *options):
        """Returns whether the archive is whole."""
        options = [f"--isa={rng.choice(self.tiers)}", f"-j{rng.randint(1, 4)}", *options]
        name = rng.choice(["packed", "-"])
        done, plain = self.run(packed, options, name), inflate(packed)
        if plain is None:
            is_right = (done.returncode == 1 and not done.stdout
                        and f"1brc: {name}: gzip data ".encode() in done.stderr)
        else:
            is_right = done.returncode == 0 and done.stdout == self.result_of(plain)
        assert is_right, (f"zlib {'refuses' if plain is None else 'accepts'} {packed[:300].hex()},"
                          f" but {' '.join(options)} {name} gives {done.returncode},"
                          f" {done.stdout[:200]}, {done.stderr}")
        self.counts["errors" if plain is None else "results"] += 1
        return plain is not None

    def check_whole(self, rng, packed, *options):
        assert self.check(rng, packed, *options), "zlib refuses an archive without damage"


def levels(judge, rng):
    texts = [rows(rng, size) for size in (100, 5000, 70_000, 300_000)]
    for level, strategy in itertools.product(range(10), STRATEGIES):
        judge.check_whole(rng, member(rng, rng.choice(texts), level, strategy))


def members(judge, rng):
    for size, count in (10, 20), (3000, 3), (300_000, 500), (LARGE, 1), (LARGE, 40):
        packed = archive(rng, size, count, 60_000 if count < 5 else 30)
        judge.check_whole(rng, packed)
        judge.check_whole(rng, packed, f"--read-size={rng.randint(500, 100_000)}")


def reads(judge, rng):
    """An empty member with a long name takes up the first read."""
    filler = SIGNATURE + bytes([zlib.DEFLATED, FNAME]) + bytes(6) + b"x" * FIRST_READ + b"\0"
    packed = filler + zlib.compress(b"")[2:-4] + bytes(8) + archive(rng, 3000, 3)
    for size in 1, 1, 1, 2, 3, 7, 8, 9, 64:
        judge.check_whole(rng, packed, f"--read-size={size}")


def cuts(judge, rng):
    packed = archive(rng, 200, 2)
    for size in range(len(SIGNATURE), len(packed)):
        judge.check(rng, packed[:size])


def flips(judge, rng):
    packed = bytearray(archive(rng, 150, 2, 3))
    for bit in range(8 * len(packed)):
        packed[bit // 8] ^= 1 << bit % 8
        judge.check(rng, bytes(packed))
        packed[bit // 8] ^= 1 << bit % 8


def mutate(rng, packed):
    """Replace a span, most often one near the start of a member."""
    start = rng.randint(len(SIGNATURE), len(packed))
    if rng.random() < 0.5:
        start = max(packed.rfind(SIGNATURE, 0, start) + rng.randrange(60), len(SIGNATURE))
    size, other = rng.choice([1, 1, 2, 8, 300, len(packed)]), rng.randrange(len(packed))
    new = rng.choice([b"", rng.randbytes(min(size, 300)), bytes(size), b"\xff" * size,
                      packed[other:other + size], member(rng, b"")])
    return packed[:start] + new + packed[start + rng.choice([0, size, size]):]


def mutants(judge, rng):
    parent = archive(rng, rng.choice([100, 3000, 3000, 100_000, LARGE]), rng.randint(1, 5))
    for _ in range(40):
        packed = mutate(rng, parent)
        if judge.check(rng, packed) or rng.random() < 0.05:
            parent = packed


def kernels(judge, rng):
    tier = rng.choice(judge.tiers[:2])
    command = [str(CHECKER), tier, str(rng.randrange(2**32)), "5", f"inflate_{tier}"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, f"{' '.join(command)}: {done.stdout}"
    judge.counts["calls"] += int(done.stdout.split()[-2])


KINDS = {kind.__name__: kind for kind in (levels, members, reads, cuts, flips, mutants, kernels)}


def main():
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kinds", nargs="+", choices=list(KINDS))
    parser.add_argument("--seed", type=int, default=random.randrange(10**9), help="the first")
    parser.add_argument("--seeds", type=int, help="stop after this many")
    parser.add_argument("--seconds", type=float, default=60, help="stop after this long")
    parser.add_argument("--program", type=Path, default=ROOT / "1brc")
    options = parser.parse_args()

    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    deadline = time.monotonic() + options.seconds
    with tempfile.TemporaryDirectory() as folder:
        judge = Judge(options.program.resolve(), Path(folder))
        for seed in itertools.islice(itertools.count(options.seed), options.seeds):
            for kind in options.kinds:
                try:
                    KINDS[kind](judge, random.Random(f"{kind} {seed}"))
                except (AssertionError, subprocess.TimeoutExpired) as fault:
                    sys.exit(f"{kind} --seed={seed}: {fault}")
            if time.monotonic() > deadline:
                break
    print(", ".join(f"{count} {what}" for what, count in sorted(judge.counts.items())),
          f"agree with zlib from seed {options.seed} to {seed}")


if __name__ == "__main__":
    main()
