#!/usr/bin/env bats
# The blocks, the caches and the table: the ways that only many rows or keys take.

load ../support/helpers

# sums: the count and sum of each key of "key,value" rows, as -f tsv would list them.
sums() {
    python3 -c '
import collections, decimal, sys
decimal.getcontext().prec = 60
counts, sums = collections.Counter(), collections.defaultdict(decimal.Decimal)
for line in sys.stdin:
    key, value = line.split(",")
    counts[key] += 1
    sums[key] += decimal.Decimal(value)
places = max(-total.as_tuple().exponent for total in sums.values())
for key in sorted(counts):
    print(f"{key}\t{counts[key]}\t{sums[key]:.{places}f}")'
}

# agrees OPTION...: 1brc finds the counts and sums of the file "in".
agrees() {
    [[ -e expected ]] || sums <in >expected
    "$BRC" -f tsv "$@" in | sed 1d | cut -f1,5,6 | cmp - expected
}

@test "more keys than a cache holds, and then few again" {
    awk 'BEGIN {
        for (n = 0; n < 500000; n++) print "k" n * 7919 % 300000 "," n % 100 ".5"
        for (n = 0; n < 400000; n++) print "k" int(n / 4) "," n % 7 ".0"
    }' >in
    agrees -j1
    agrees -j3 --read-size=64K
}

@test "spooled keys of every length find their entries in the table, also once it is wide" {
    local way
    awk 'BEGIN {
        for (n = 0; n < 200000; n++) {
            key[n] = sprintf("k%0" (1 + int(n / 1000) % 70) "d", n)
            print key[n] "\t" 3 "\t" 3 * (n % 97) + 3 (n ? ".0000000" : ".0000001") >"unsorted"
        }
        for (pass = 0; pass < 3; pass++)
            for (n = 0; n < 200000; n++) print key[n] "," n % 97 + pass (pass == 2 && !n ? ".0000001" : "")
    }' >in
    LC_ALL=C sort unsorted >expected
    for way in -j1 '-j4 --read-size=64K'; do
        # shellcheck disable=SC2086 # two options
        "$BRC" $way --no-header -k 1 -a count,sum:2 -f tsv in | sed 1d | cmp - expected
    done
}

@test "one wide value, wherever it stands, changes no other" {
    local at
    for at in 0 150000 299999; do
        awk -v at="$at" 'BEGIN {
            for (n = 0; n < 300000; n++) print "k" n % 250000 "," (n == at ? "0.0000001" : n - 1000 ".25")
        }' >in
        rm -f expected
        agrees -j1
        agrees -j4 --read-size=32K
    done
}

@test "values at the edge of the narrow form are exact" {
    local value
    for value in 999999999.999999 -999999999.999999 9223372036854.775807 -9223372036854.775808 \
        9223372036817.882318 -9223372036817.882319 9223372036855 0.000001 1.0000000; do
        printf 'a,%s\n' "$value" "$value" "$value" >in
        rm -f expected
        agrees
        same "$("$BRC" -f tsv in | sed 1d | cut -f2,4)" "$value"$'\t'"$value"
    done
}

@test "a key is the same beside longer and shorter ones, which take other loops" {
    awk 'BEGIN {
        for (longest = 1; longest <= 140; longest++)
            for (n = 0; n < 600; n++) printf "%0*d,1\n", n % longest + 1, n % 3
    }' >in
    agrees -t , -j1
}

@test "keys of several columns keep their NULs apart from their joints" {
    for _ in $(seq 300); do printf '%b\n' 'a\0,b,1' 'a,\0b,2' 'a,b,4'; done >in
    same "$("$BRC" -k 1,2 -v 3 -f tsv in | sed 1d | cut -f7 | xargs)" '600 1200 300'
}

@test "the first bad row wins, whichever step finds it" {
    local rows
    rows=$(seq -f 'a,%g' 100)
    printf '%s\n' "$rows" a,x a,1,2 "$rows" >in
    run -1 "$BRC" in
    contains "$output" 'in:101: '
    printf '%s\n' "$rows" a,1,2 a,x "$rows" >in
    run -1 "$BRC" in
    contains "$output" 'in:101: '
}

@test "distinct texts are counted once across caches and threads" {
    awk 'BEGIN { for (n = 0; n < 900000; n++) print n % 3 "," "text" n % 450003 }' >in
    local jobs
    for jobs in 1 4; do
        same "$("$BRC" -j$jobs --read-size=64K -t , -a distinct:2 -f tsv in | sed 1d | xargs)" \
            '0 150001 1 150001 2 150001'
    done
}

@test "so they are for many groups, which share a text's entry, turn wide, and outgrow a cache" {
    local groups jobs
    for groups in 200 300000; do
        awk -v groups="$groups" 'BEGIN {
            for (n = 0; n < 700000; n++)
                print "g" n * 7919 % groups "," n * n % 1009 % 5 "," (n == 350000 ? "0.0000001" : n % 3)
        }' >in
        sort -u in | cut -d, -f1,2 | uniq | cut -d, -f1 | uniq -c | awk '{ print $2 "\t" $1 }' | sort >expected
        for jobs in 1 4; do
            "$BRC" -j$jobs --read-size=64K -k 1 -a distinct:2,sum:3 -f partial in >partial.$jobs
            "$BRC" -j$jobs --read-size=64K -k 1 -a distinct:2,sum:3 -f tsv in | sed 1d | cut -f1,2 | cmp - expected
        done
        cmp partial.1 partial.4
        "$BRC" --merge -f tsv partial.4 | sed 1d | cut -f1,2 | cmp - expected
    done
}

@test "--strict stops soon after name 10,001, and in the order of the input" {
    run -1 prlimit --as=200000000 "$ROOT/1brc" --strict < <(seq -f '%.0f;1.0' 50000000)
    contains "$output" 'more names than the 10000'
    local way
    for way in -j1 '-j4 --read-size=4K'; do
        { seq -f '%g;1.0' 10000 && echo bad && seq -f 'x%g;1.0' 20000; } >in
        # shellcheck disable=SC2086 # two options
        run -1 "$BRC" --strict $way in
        contains "$output" 'in:10001: '
        { seq -f '%g;1.0' 10001 && echo bad; } >in
        # shellcheck disable=SC2086
        run -1 "$BRC" --strict $way in
        contains "$output" 'more names than the 10000'
    done
}

@test "a text of --missing is missing in a column of texts, whatever it starts with" {
    printf '%s\n' k,t a,unknown a,x 'a,?' a,none a,7 >in
    run -0 --separate-stderr "$BRC" -k k -a count:t,distinct:t --missing={unknown,'?',none} -f csv in
    same "${lines[1]}" a,2,2
}
