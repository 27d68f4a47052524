#!/usr/bin/env bats
# The table of keys and the sort: many keys, long keys, and keys that are nearly equal.
# shellcheck disable=SC2154 # run sets stderr

load ../support/helpers

# agrees_with_sort [OPTION]...: each line of the file "keys" is a different key. Given
# every one twice, 1brc must count it twice and print it where sort does.
agrees_with_sort() {
    LC_ALL=C sed 's/$/;1.0/' keys keys >rows
    "$BRC" -f tsv "$@" rows | sed 1d >out
    LC_ALL=C sort keys | LC_ALL=C sed 's/$/\t1.0\t1.0\t1.0\t2\t2.0/' | cmp - out
}

@test "the table grows, and the tables of several threads merge" {
    seq 300000 >keys
    seq -f '%0300g' 100 >>keys
    agrees_with_sort -j1
    agrees_with_sort -j3 --read-size=64K -t ';'
}

@test "tables are merged on several threads, or on one if no more can start" {
    seq 100000 >keys
    agrees_with_sort -j7 --read-size=16K
    strace -f -qq -o trace -e trace=clone -e inject=clone:error=EAGAIN:when=3+ \
        "$BRC" -j3 --read-size=16K -f tsv rows | sed 1d | cmp - out
}

@test "rows that wait for a large table keep their values and keys" {
    awk 'BEGIN {
        for (n = 0; n < 34000; n++) print n ",0"
        for (n = 0; n < 6000; n++) printf "%s,%de%d\n", substr(sprintf("%0290d", 7), 1, n % 290), n - 3000, n % 31 - 16
    }' >in
    "$ROOT/tests/support/1brc-reference.py" -f partial in >expected
    "$BRC" -j1 -f partial in | cmp - expected
}

@test "keys that differ in one byte, or only in length, stay apart" {
    python3 -c '
import sys
keys = {b"k" * before + middle + b"k" * after for before in range(1, 35) for after in range(19)
        for middle in (b"", b"\0", b"\0\0", b"\1", b"j", b"\x80", b"\xff")}
sys.stdout.buffer.write(b"".join(key + b"\n" for key in keys))' >keys
    agrees_with_sort
}

@test "keys that share megabytes are told apart by their last byte" {
    local last
    for last in c a '' b; do
        head -c 2500000 /dev/zero | tr '\0' x
        echo "$last"
    done >keys
    agrees_with_sort
}

@test "keys sort column by column, whatever bytes the columns hold" {
    printf '%b\n' 'a b,a,1' 'a,\0,2' 'a\0,,3' 'a,,4' ',a,5' 'a,z,6' >in
    same "$("$BRC" -k 1,2 -v 3 -f tsv in | cut -f3 | xargs)" 'min 5 4 2 6 3 1'
}

@test "running out of memory gives a message and no result" {
    seq 1000000 | sed 's/$/;1.0/' >rows
    run -1 --separate-stderr prlimit --as=60000000 "$ROOT/1brc" -j1 --io=read rows
    same "$output" ''
    same "$stderr" '1brc: memory exhausted'
}
