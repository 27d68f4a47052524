#!/usr/bin/env bats
# The golf entries: their output, their size, and the script that scores them.

load ../support/helpers
load ../support/yes

GOLF=$ROOT/build/golf
ENTRIES=(aligned elf score tiny writev)

text_size() {
    size -A -d "$GOLF/$1" | sed -n 's/^\.text  *\([0-9]*\).*/\1/p'
}

# measure ENTRY...: run the script briefly, in this test's own folder.
measure() {
    BENCH_DIR=$PWD GOLF_MILLISECONDS=1 timeout 60 "$ROOT/asm/golf/measure" "$@"
}

@test "each entry writes y to a pipe, well past its buffer" {
    local entry
    for entry in "${ENTRIES[@]}"; do
        is_stream <(piped $((9 * MIB)) env --default-signal=PIPE "$GOLF/$entry") $((9 * MIB))
    done
}

@test "each entry writes y to a file, until the size limit ends it" {
    local entry
    for entry in "${ENTRIES[@]}"; do
        # shellcheck disable=SC2016 # the inner shell expands it
        run -153 prlimit --core=0 --fsize=$((9 * MIB)) \
            timeout 20 env --default-signal=XFSZ sh -c 'exec "$0" >out' "$GOLF/$entry"
        is_stream out $((9 * MIB))
    done
}

@test "each entry has the size that its source states" {
    same "$(text_size aligned) $(text_size writev) $(text_size score) $(text_size tiny)" "25 27 17 16"
    same "$(stat -c %s "$GOLF/elf")" 80
}

@test "the bytes noted beside the instructions add up to that size" {
    local entry source terms
    for entry in "${ENTRIES[@]}"; do
        source=$ROOT/asm/golf/$entry.asm
        terms=$(sed -n 's/^    [a-z][^;]*; \([0-9]\).*/+\1/p' "$source")
        contains "$(head -n 1 "$source")" "Golf, $((terms)) bytes"
    done
}

@test "the score is the bytes divided by the ratio, and nothing is left behind" {
    run -0 --separate-stderr measure "$GOLF/tiny" "$GOLF/elf"
    same "$(awk 'NR > 3 { print $1, $2, ($5 * $4 / $2 > 0.9 && $5 * $4 / $2 < 1.1) }' <<<"$output")" \
        $'tiny 16 1\nelf 80 1'
    same "$(find . -name 'linerate.*')" ""
}

@test "an entry with wrong output gets no score" {
    printf '#!/bin/sh\nexec yes n\n' >wrong
    chmod +x wrong
    run -1 measure ./wrong
    contains "$output" "./wrong does not write lines of y"
}
