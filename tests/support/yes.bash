# Shared by the tests of yes. Every run is bounded in time, and in size if it goes to a file.
# shellcheck disable=SC2034 # the test files use these names

MIB=$((1024 * 1024))

# line_of SIZE: print the operand that makes a line of SIZE bytes, with no short period.
line_of() {
    seq -s '' 1 "$1" | head -c $(($1 - 1))
}

# is_stream FILE SIZE [STRING]...: fail unless FILE is the first SIZE bytes of the system's yes.
is_stream() {
    cmp "$1" <(yes -- "${@:3}" 2>/dev/null | head -c "$2")
}

# piped SIZE COMMAND...: print the first SIZE bytes that it writes to a pipe.
piped() {
    timeout 20 "${@:2}" | head -c "$1"
}

# limited SIZE COMMAND...: run it where a write that would take a file past SIZE fails.
limited() {
    (
        trap '' XFSZ
        exec prlimit --fsize="$1" timeout 20 "${@:2}"
    )
}

# fills FILE SIZE COMMAND...: fail unless it writes FILE up to SIZE, and reports the limit.
fills() {
    local status=0
    limited "${@:2}" >"$1" 2>errors || status=$?
    same "$status $(<errors)" "1 yes: standard output: File too large"
}

# calls PATTERN: count the lines of the file `trace` that match.
calls() {
    grep -Ec -- "$1" trace || true
}
