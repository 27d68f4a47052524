#!/usr/bin/env bats
# The challenge's scanner, through the command line. Its kernels count only rows
# whose names they have seen before, so every case comes after many good rows.

load ../support/helpers

REFERENCE=$ROOT/tests/support/1brc-reference.py

# repeat COUNT LINE
repeat() {
    "$YES" "$2" | head -n "$1"
}

# on_every_tier EXPECTED ARGUMENT...: each tier prints this, alone and with threads.
on_every_tier() {
    local expected=$1 tier
    shift
    for tier in $(native_tiers); do
        same "$("$BRC" --isa="$tier" -j1 "$@")" "$expected"
        same "$("$BRC" --isa="$tier" -j3 --read-size=20001 "$@")" "$expected"
    done
}

as_reference() {
    on_every_tier "$("$REFERENCE" -f tsv "$1")" -f tsv "$1"
}

# refused_at LINE ARGUMENT...: each tier names this line of rows.txt, and prints no result.
refused_at() {
    local line=$1 tier
    shift
    for tier in $(native_tiers); do
        run -1 --separate-stderr "$BRC" --isa="$tier" "$@" rows.txt
        same "$output" ""
        # shellcheck disable=SC2154 # run sets it
        contains "$stderr" "1brc: rows.txt:$line: "
    done
}

@test "the challenge's samples give their answers" {
    local samples=("$ROOT"/../shared/data/samples/*.txt) sample tier
    [[ -f ${samples[0]} ]] || skip "the samples are not beside the checkout"
    for sample in "${samples[@]}"; do
        "$BRC" "$sample" | cmp - "${sample%.txt}.out"
        for tier in $(native_tiers); do
            cat "$sample" "$sample" "$sample" | "$BRC" --isa="$tier" | cmp - "${sample%.txt}.out"
        done
    done
}

@test "every value is read right, with LF and with CRLF" {
    awk 'BEGIN {
        for (round = 0; round < 3; round++)
            for (v = -999; v <= 999; v++) printf "v%d;%.1f\n", v, v / 10
    }' >rows.txt
    as_reference rows.txt
    sed 's/$/\r/' rows.txt >crlf.txt
    on_every_tier "$("$BRC" rows.txt)" crlf.txt
}

@test "names of every size that differ in one byte stay apart" {
    awk 'BEGIN {
        for (i = 0; i < 130; i++) filler = filler "n"
        for (round = 0; round < 3; round++)
            for (size = 1; size <= 130; size++)
                for (at = 0; at < size; at++)
                    printf "%s-%s;%d.%d\n", substr(filler, 1, at),
                        substr(filler, 1, size - at - 1), size % 100 - at % 100, round
    }' >rows.txt
    as_reference rows.txt
}

@test "a row that only resembles a known one is refused, with its line" {
    local name row
    for name in Oslo 'A name that is longer than 32 bytes'; do
        repeat 2000 "$name;1.0" >good.txt
        for row in ';\x001.0' ';;1.0' ';1;1.0' '1.0' '-1.0' ':1.0' ';--1.0' ';:1.0' ';1.:' ';1/0' \
            ';/.0' ';1-1.0' ';1.0x'; do
            { cat good.txt && printf '%s%b\n' "$name" "$row" && cat good.txt; } >rows.txt
            refused_at 2001 --strict
            refused_at 2001 -j4 --read-size=4K
        done
    done
}

@test "a value without a name is refused, whatever lies before its chunk" {
    { repeat 1024 'abc;1.0' && echo 1.0 && repeat 1024 'abc;1.0'; } >rows.txt
    refused_at 1025 -j1 --read-size=8K
    refused_at 1025 -j1 --read-size=8K --io=read
}

@test "a name that equals its value teaches the scanner nothing under other columns" {
    repeat 2000 '1.0;1.0' >rows.txt
    repeat 2000 '1.0;2.0' >>rows.txt
    on_every_tier '{1.0=1.0/1.0/1.0, 2.0=1.0/1.0/1.0}' -f 1brc -k2 -v1 rows.txt
    on_every_tier '{1.0=1.0/1.0/1.0}' -f 1brc -v1 rows.txt
}

@test "a name of NULs matches no free entry" {
    { repeat 1000 'a;1.0' && for size in 1 15 16 23 24 31 32 111 112 200; do
        head -c "$size" /dev/zero && echo ';2.0'
    done; } >rows.txt
    as_reference rows.txt
}

@test "other spellings of a value count under the same name" {
    { repeat 1000 'a;1.0' && printf 'a;%s\n' 05.0 -05.0 100.0 -100.0 1.25 7 -0.0; } >rows.txt
    on_every_tier '{a=-100.00/1.00/100.00}' rows.txt
    refused_at 1001 --strict
}

@test "line ends may mix, and blank lines crowd, without losing count of lines" {
    for _ in 1 2 3; do
        repeat 700 'a;1.0'
        repeat 700 $'a;2.0\r'
        repeat 300 ''
        repeat 100 $'b;3.0\rb;4.0\r\nb;5.0'
    done >rows.txt
    as_reference rows.txt
    printf 'a;x\n' >>rows.txt
    refused_at $((3 * (700 + 700 + 300 + 150) + 1))
}

@test "--strict refuses a CR after any number of good rows" {
    { repeat 2048 'a;1.0' && repeat 2048 $'a;1.0\r'; } >rows.txt
    refused_at 2049 --strict
}

@test "a line longer than a batch, and a last one without LF, are counted" {
    local name
    name=$(head -c 70000 /dev/zero | tr '\0' n)
    { repeat 999 'a;1.0' && echo "$name;2.0" && repeat 999 'a;1.0' && printf 'a;3.0'; } >rows.txt
    on_every_tier "{a=1.0/1.0/3.0, $name=2.0/2.0/2.0}" rows.txt
}

@test "sorted values set a new limit in every row" {
    awk 'BEGIN {
        long = "a name that is longer than 32 bytes"
        for (v = -999; v <= 999; v++)
            printf "up;%.1f\ndown;%.1f\n%s up;%.1f\n%s down;%.1f\n",
                v / 10, -v / 10, long, v / 10, long, -v / 10
    }' >rows.txt
    as_reference rows.txt
}

@test "counts and sums outlast the 20 bits that a cache has for them" {
    local name tier
    for name in a 'a name of more than thirty-two bytes'; do
        for tier in $(native_tiers); do
            run -0 "$BRC" -j1 --isa="$tier" -f tsv < <(repeat 4500000 "$name;-99.9")
            same "${lines[1]}" "$name"$'\t-99.9\t-99.9\t-99.9\t4500000\t-449550000.0'
        done
    done
}

@test "a name keeps all its rows when names of its size become common midway" {
    awk 'BEGIN {
        for (i = 0; i < 150000; i++) {
            prefix = i % (i < 30000 ? 50 : 2) ? "k" : "sixteen bytes or more "
            printf "%s%d;%d.%d\n", prefix, i % 37, i % 197 - 98, i % 10
        }
    }' >rows.txt
    as_reference rows.txt
}

@test "the caches grow without losing a row" {
    awk 'BEGIN {
        for (i = 0; i < 100000; i++) {
            k = (i * 7919) % (1 + int(i / 4))
            printf "%s%d;%d.%d\n", k % 4 ? "k" : "a prefix that makes the name long ", k, i % 199 - 99, i % 10
        }
    }' >rows.txt
    as_reference rows.txt
}

@test "more keys than a cache can hold are all counted" {
    local tier
    seq -f 'k%06.0f;1.5' 400000 >rows.txt
    seq -f $'k%06.0f\t1.5\t1.5\t1.5\t2\t3.0' 400000 >expected.txt
    for tier in $(native_tiers); do
        "$BRC" --isa="$tier" -j1 --read-size=64K -f tsv rows.txt rows.txt | tail -n +2 | cmp - expected.txt
    done
}

@test "64 threads give the output of one, and name the first of many bad rows" {
    "$GEN" --seed=3 --workload=10k 300000 >rows.txt
    same "$("$BRC" -j64 --read-size=16K rows.txt)" "$("$BRC" -j1 rows.txt)"
    sed -i '123456~5000 s/;/:/' rows.txt
    refused_at 123456 -j64 --read-size=16K
}
