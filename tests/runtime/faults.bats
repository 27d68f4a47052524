#!/usr/bin/env bats
# The fault sweep: tests/support/faults/scenarios.py has the commands, and sweep.py the rules.

load ../support/helpers

sweep() {
    strace -o /dev/null true || skip "strace cannot trace here"
    python3 -B "$ROOT/tests/support/faults/sweep.py" "$BIN" "$@"
}

need_io_uring() {
    "$WCL" --io=uring "$BATS_TEST_FILENAME" || skip "the kernel refuses io_uring"
}

@test "yes survives failing calls into a pipe" {
    sweep yes-pipe yes-pipe-odd
}

@test "yes survives failing calls into a file" {
    sweep yes-file
}

@test "wcl survives failing calls on a file" {
    sweep wcl-auto wcl-mmap wcl-read
}

@test "wcl survives failing calls on a ring" {
    need_io_uring
    sweep wcl-uring
}

@test "wcl survives failing calls on a pipe" {
    sweep wcl-pipe wcl-splice
}

@test "wcl survives failing calls on many files" {
    sweep wcl-files wcl-bytes wcl-list wcl-piped-list
}

@test "1brc survives failing calls on a file" {
    sweep 1brc-auto 1brc-mmap 1brc-read 1brc-range
}

@test "1brc survives failing calls on a ring" {
    need_io_uring
    sweep 1brc-uring
}

@test "1brc survives failing calls on a pipe" {
    sweep 1brc-pipe
}

@test "1brc survives failing calls on CSV and partials" {
    sweep 1brc-csv 1brc-utf16 1brc-merge 1brc-median
}

@test "1brc survives failing calls on several files" {
    sweep 1brc-files
}

@test "1brc survives failing calls on gzip" {
    sweep 1brc-gzip 1brc-gzip-pipe
}

@test "1brc survives failing calls around a program that unpacks" {
    sweep 1brc-xz 1brc-lz4-pipe
}

@test "1brc-gen survives failing calls" {
    sweep 1brc-gen 1brc-gen-stations
}
