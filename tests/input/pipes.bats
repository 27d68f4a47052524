# Pipes and sockets: every byte arrives, however it was written.
# shellcheck disable=SC2002 # cat makes a pipe

load ../support/helpers
load ../support/input

WRITER=$ROOT/tests/support/pipe_writer.py

# Rows grow longer along the file, so that no stretch of it can pass for another.
setup_file() {
    export LONG=$BATS_FILE_TMPDIR/long SHORT=$BATS_FILE_TMPDIR/short
    awk 'BEGIN { for (i = 0; i < 300000; i++) printf "k%0" 1 + int(i / 9000) "d;%d.5\n", i % 50, i % 97 }' >"$LONG"
    head -n 60000 "$LONG" >"$SHORT"
}

# agrees WRITER FILE COMMAND...: behind that writer, the command prints what it does for the file.
agrees() {
    same "$("$WRITER" "$1" "${@:3}" <"$2" 2>&1 | tr -s ' ' | sed 's/^ //')" \
        "$("${@:3}" <"$2" 2>&1 | tr -s ' ' | sed 's/^ //')"
}

@test "a writer may reuse pages that it lent with vmsplice, also after a long start" {
    local writer options
    for writer in lend late; do
        for options in '' --io=read '-j3 --read-size=16K'; do
            # shellcheck disable=SC2086 # several words
            agrees $writer "$LONG" "$WCL" -lc $options
            # shellcheck disable=SC2086
            agrees $writer "$LONG" "$BRC" -f tsv $options
        done
    done
}

@test "no packet or message is cut short, at any read size" {
    local writer options
    for writer in packets mixed messages; do
        for options in --io={auto,splice}\ {-j1,'-j3 --read-size=100'} --read-size=5000; do
            # shellcheck disable=SC2086 # several words
            agrees $writer "$SHORT" "$WCL" -lc $options
            # shellcheck disable=SC2086
            agrees $writer "$SHORT" "$BRC" -f tsv $options
        done
    done
}

@test "nor in UTF-16, partials, or lists of files or stations" {
    local writer
    iconv -t UTF-16 "$SHORT" >utf16
    { seq -f '%g;1' 20000 && printf '%0500000d;2\n' 0; } | "$BRC" -f partial >saved
    echo >file
    printf 'file\0%.0s' {1..30000} >list
    seq -f 'station %g;5.5' 30000 >stations
    for writer in packets mixed messages; do
        agrees $writer utf16 "$BRC" -f tsv
        agrees $writer saved "$BRC" --merge
        agrees $writer list "$WCL" --files0-from=- --total=only
        agrees $writer stations "$GEN" --seed=1 --stations=- 1000
    done
}

@test "by default a pipe keeps its size, and no other is made" {
    local tool
    for tool in "$WCL" "$BRC"; do
        cat "$LONG" | strace -f -o trace "$tool" >/dev/null
        run -1 grep -E 'F_SETPIPE_SZ| (pipe2?|splice|tee)\(' trace
    done
}

@test "--io=splice relays a pipe through two of 256 KiB, and leaves files to auto" {
    same "$(cat "$LONG" | strace -o trace "$WCL" --io=splice)" 300000
    same "$(grep -o 'F_SETPIPE_SZ, [0-9]*' trace | xargs)" "F_SETPIPE_SZ, 262144 F_SETPIPE_SZ, 262144"
    same "$(awk '/^splice/ { sum += $NF } END { print sum }' trace)" "$(wc -c <"$LONG")"
    same "$(cat "$LONG" | "$BRC" --io=splice -j3)" "$("$BRC" "$LONG")"
    same "$("$WCL" --debug --io=splice "$SHORT" 2>&1)" "$("$WCL" --debug "$SHORT" 2>&1)"
    contains "$(cat "$SHORT" | "$WCL" --debug --io=splice --io=auto 2>&1)" "method read"
}

@test "behind a slow writer, most reads sleep without spinning first" {
    python3 -c 'import os, time
for _ in range(40):
    time.sleep(0.02)
    os.write(1, b"\n")' | strace -o trace -e trace=poll -e inject=poll:retval=0 "$WCL" >count
    same "$(<count)" 40
    (($(grep -c ^poll trace) >= 300 && $(grep -c ^poll trace) <= 6 * 300))
}
