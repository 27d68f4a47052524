# Stacks and CPU masks, of the main thread and of the others.

load ../support/helpers

setup_file() {
    export ROWS=$BATS_FILE_TMPDIR/rows
    "$GEN" --seed=1 --workload=10k 100000 >"$ROWS"
}

# on_small_stack COMMAND...: run it under `ulimit -s 32`, with no environment to fill that.
on_small_stack() {
    env -i "$(type -P prlimit)" --stack=32768 "$@"
}

@test "every tool works under ulimit -s 32" {
    local format
    for format in table tsv csv json partial; do
        on_small_stack "$BRC" -k 1 -v 2 -f $format "$ROWS" >small
        "$BRC" -k 1 -v 2 -f $format "$ROWS" | cmp - small
    done
    same "$(on_small_stack "$BRC" -j3 "$ROWS")" "$("$BRC" "$ROWS")"
    same "$(on_small_stack "$WCL" -j3 --io=mmap <"$ROWS")" 100000
    on_small_stack "$GEN" --seed=1 --workload=10k 100000 | cmp - "$ROWS"
    same "$(on_small_stack "$YES" 2>/dev/null | head -n 2000000 | uniq -c | xargs)" "2000000 y"
}

@test "main and each new thread run just above an inaccessible guard" {
    local guard size top pointer pid
    strace -f -o trace -e trace=mprotect,clone "$WCL" -j3 "$ROWS"
    same "$(grep -c ' clone(' trace)" 2
    grep -o 'child_stack=0x[0-9a-f]*' trace | cut -d= -f2 | while read -r top; do
        grep -q "mprotect($(printf %#x $((top - 524288))), 262144, PROT_NONE) = 0" trace
    done

    # A process that sleeps in a system call shows its stack pointer in /proc.
    mkfifo fifo
    "$WCL" fifo >/dev/null &
    pid=$!
    until [[ $(</proc/$pid/syscall) == '2 '* ]]; do sleep 0.01; done
    pointer=$(awk '{ print $(NF - 1) }' /proc/$pid/syscall)
    read -r guard size < <(awk -F'[- ]' '/ ---p / { print "0x" $2, "0x" $2 "-0x" $1 }' /proc/$pid/maps)
    : >fifo
    wait $pid
    ((size == 262144 && pointer > guard && pointer < guard + 262144))
}

@test "the allowed CPUs are read once, and a new thread does nothing while it is pinned" {
    strace -f -o trace -e inject=sched_setaffinity:delay_enter=50000 "$BRC" -j4 --io=read --read-size=16K "$ROWS" >/dev/null
    same "$(grep -c 'sched_getaffinity(' trace)" 1

    # Its parent has begun the second call, which unpins it, before it makes any call but futex.
    awk '$2 ~ /^sched_setaffinity\(/ { split($2, word, /[(,]/); calls[word[2]]++ }
        NR == 1 { main = $1 }
        $1 != main && $2 ~ /^[a-z0-9_]+\(/ && $2 !~ /^futex/ { seen = 1; if (calls[$1] < 2) early = 1 }
        END { exit early || !seen }' trace
}
