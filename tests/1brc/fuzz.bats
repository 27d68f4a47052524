#!/usr/bin/env bats
# A short run of the fuzzer, and the inputs with which it once found a fault.
# shellcheck disable=SC2154 # run sets stderr

load ../support/helpers

@test "a short run of the fuzzer finds nothing" {
    "$ROOT/tests/support/fuzz.py" --program="$BRC" --seed=1 --seeds=5
}

@test "text after an empty quote is not a blank row, before the first row too" {
    run -1 --separate-stderr "$BRC" <<<$'""lost,\na,1'
    contains "$stderr" '1brc: -:1: '
}

@test "a range that starts within a byte-order mark starts at line 1" {
    local start
    printf '\xef\xbb\xbfa;\n' >in
    for start in 0 1 2 3; do
        run -1 --separate-stderr "$BRC" --range=$start: in
        contains "$stderr" '1brc: in:1: '
    done
}

@test "a NUL in the title of a lone key column is printed as it is" {
    printf 'a\0b,v\nx,1\n' >in
    same "$("$BRC" -H -f tsv in | head -n 1 | cut -f1 | tr '\0\1' 01)" a0b
}
