#!/usr/bin/env bats
# How the runtime reports usage errors and failed system calls, and survives short writes.

load ../support/helpers
load ../support/input

@test "an option that lacks its value is named" {
    run -1 "$BRC" -Hk
    same "${lines[0]}" "1brc: option requires an argument -- 'k'"
    run -1 "$BRC" --form
    same "${lines[0]}" "1brc: option '--format' requires an argument"
}

@test "output that leaves in short writes arrives whole" {
    seq -f 'key%.0f;1.0' 20000 >rows
    "$BRC" rows >expected
    "$RIG" trickle "$BRC" rows >actual
    cmp actual expected
}

@test "a write that takes nothing is a full device, not a reason to spin" {
    need_strace
    run -1 timeout 20 strace -o trace -e inject=write:retval=0:when=1 "$BRC" /dev/null
    same "$output" "1brc: write error: No space left on device"
}

@test "an errno that has no wording is still reported" {
    need_strace
    run -1 strace -o trace -e inject=open:error=999 "$BRC" rows
    same "$output" "1brc: rows: Unknown error 999"
    run -1 strace -o trace -e inject=write:error=999:when=1 "$BRC" /dev/null
    same "$output" "1brc: write error: Unknown error 999"
}

@test "a failed write that shows only at the close is a failure" {
    need_strace
    local command status
    echo 'a;1.0' >one
    for command in 'wcl one' '1brc one' '1brc-gen 10' 'yes --version'; do
        status=0
        # shellcheck disable=SC2086,SC2094 # several words; strace only names the file
        strace -o trace -P "$PWD/out" -e inject=close:error=EDQUOT "$BIN"/$command \
            >out 2>errors || status=$?
        same "$status: $(tail -n 1 errors)" "1: ${command% *}: write error: Disk quota exceeded"
    done
}
