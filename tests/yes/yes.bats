#!/usr/bin/env bats
# yes: operands, options, messages and exit status.
# shellcheck disable=SC2016 # inner shells expand these

load ../support/helpers
load ../support/yes

# prints LINE [ARGUMENT]...: fail unless the arguments give that line, again and again.
prints() {
    printf '%s\n' "$1" "$1" "$1" >expected
    piped "$(stat -c %s expected)" "$YES" "${@:2}" | cmp - expected
}

# refuses MESSAGE ARGUMENT...: fail unless the arguments are that usage error.
refuses() {
    local status=0
    limited 4096 "$YES" "${@:2}" >out 2>errors || status=$?
    same "$status $(<out)" "1 "
    same "$(<errors)" "yes: $1"$'\n'"Try 'yes --help' for more information."
}

# fails_with REASON REDIRECTION: fail unless that standard output gives the reason, once.
fails_with() {
    run -1 limited 4096 bash -c "exec \"\$0\" $2" "$YES"
    same "$output" "yes: standard output: $1"
}

@test "operands are joined by single spaces, as raw bytes" {
    prints y
    prints '' ''
    prints ' ' '' ''
    prints 'a  b c' 'a ' b c
    prints $'\xff\t\\n two\nlines' $'\xff\t\\n' $'two\nlines'
    prints - -
}

@test "the first -- is dropped, and ends the options" {
    prints y --
    prints -- -- --
    prints '-n --help' -- -n --help
    prints 'a b --' a -- b --
}

@test "options may follow operands, unless POSIXLY_CORRECT is set" {
    refuses "invalid option -- 'n'" a -n
    POSIXLY_CORRECT=1 prints 'a -n --help' a -n --help
    POSIXLY_CORRECT=1 prints 'a -- b' a -- b
}

@test "there is no option but --help and --version" {
    refuses "invalid option -- 'n'" -n
    refuses "invalid option -- 'h'" -h
    refuses "unrecognized option '--jobs=2'" --jobs=2
    refuses "option '--help' doesn't allow an argument" --help=x
}

@test "the first of help, version and a bad option wins" {
    run -0 limited 4096 bash -c '"$0" a --h --version -n >out' "$YES"
    contains "$(<out)" "Usage: yes [STRING]..."
    run -0 limited 4096 bash -c '"$0" --v --help >out' "$YES"
    contains "$(<out)" "yes (linerate) "
    refuses "invalid option -- 'n'" -n --help
}

@test "a closed, read-only or full output gives its reason once" {
    touch file
    mkfifo fifo
    fails_with "Bad file descriptor" '>&-'
    fails_with "Bad file descriptor" '1<file'
    fails_with "Bad file descriptor" '4<>fifo 1<fifo'
    fails_with "No space left on device" '>/dev/full'
}

@test "a broken pipe kills silently, early or late" {
    local size
    for size in 2 $((20 * MIB)); do
        run -0 bash -c 'timeout 20 env --default-signal=PIPE "$0" | head -c "$1" >/dev/null
            echo "${PIPESTATUS[0]}"' "$YES" "$size"
        same "$output" 141
    done
}

@test "with SIGPIPE ignored, a broken pipe is reported once, early or late" {
    local size
    for size in 2 $((20 * MIB)); do
        run -0 bash -c 'trap "" PIPE; timeout 20 "$0" | head -c "$1" >/dev/null
            echo "${PIPESTATUS[0]}"' "$YES" "$size"
        same "$output" $'yes: standard output: Broken pipe\n1'
    done
}

@test "SIGXFSZ kills at the file size limit" {
    run -153 prlimit --core=0 --fsize=$((5 * MIB + 1)) \
        timeout 20 env --default-signal=XFSZ sh -c 'exec "$0" abc >out' "$YES"
    is_stream out $((5 * MIB + 1)) abc
}

@test "a short run makes nothing but one buffer and plain writes" {
    need_strace
    # The shipped program, since the coverage probe makes calls of its own.
    piped 100000 strace -o trace "$ROOT/yes" >/dev/null
    same "$(grep -Eo '^[a-z0-9_]+' trace | grep -v '^exit' | uniq | xargs)" "execve mprotect mmap write"
}

@test "the largest argument lists work" {
    local list
    # Bash is slow with megabytes of arguments, so Python passes them.
    local launch=(python3 -c 'import os, sys; os.execv(sys.argv[1], ["yes"] + open("line").read().split())')

    # The arguments may take a quarter of the stack's limit, up to 6 MiB.
    ulimit -S -s 32768 || skip "the stack's limit cannot be raised"
    seq 400000 >many
    line_of $((6 * MIB - 200000)) | fold -w 131071 >long
    head -n 14 long >shorter
    for list in many long shorter; do
        paste -s -d ' ' $list >line
        cat line line line line line line line line | head -c $((13 * MIB)) >expected
        piped $((13 * MIB)) "${launch[@]}" "$YES" 2>/dev/null | cmp - expected
        fills out $((13 * MIB)) "${launch[@]}" "$YES"
        cmp out expected
    done
}
