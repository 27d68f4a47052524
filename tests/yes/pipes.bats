#!/usr/bin/env bats
# yes into pipes, sockets and terminals: always an exact prefix of the stream.

load ../support/helpers
load ../support/yes

SIZE=$((12 * MIB))

# through SINK SIZE COMMAND...: print the first SIZE bytes that it writes to that kind of sink.
through() {
    timeout 20 python3 "$ROOT/tests/support/yes_sink.py" "$@"
}

# survives INJECTION: fail unless the stream is right although strace did that to it.
survives() {
    is_stream <(piped $SIZE strace -o trace -e inject="$1" "$YES" abcdef) $SIZE abcdef
    (($(calls INJECTED) > 0))
}

@test "lines of every size are right, around each size that matters inside" {
    local size line
    for size in 1 2 3 7 100 255 257 4096 5000 8191 8192 8193 32511 32768 32769 65536 65537 131072; do
        line=$(line_of $size)
        is_stream <(piped $SIZE "$YES" "$line") $SIZE "$line"
    done
}

@test "a long stream goes by reference, through an enlarged pipe" {
    need_strace
    piped $SIZE strace -o trace "$YES" >/dev/null
    same "$(calls '^fcntl\(1, F_SETPIPE_SZ, 262144\)')" 1
    same "$(calls F_SETPIPE_SZ)" 1
    (($(calls '^splice\([0-9]+, NULL, 1, .* = [0-9]+$') > 0))
    (($(calls '^write\(1') <= MIB / 8192 + 2))
}

@test "each call of the pipe's way may be refused, at first or later" {
    local call
    need_strace
    for call in fstat fcntl prctl pipe2 socketpair writev splice tee; do
        survives $call:error=EPERM
    done
    survives splice,close:error=EPERM
    survives fcntl:error=EPERM:when=2
    survives pipe2:error=EMFILE:when=2+
    survives splice:error=ENOMEM:when=4
    survives splice:error=EINVAL:when=4+
    survives splice:error=EINTR:when=4
    survives splice:retval=0:when=4+
    survives tee:error=ENOMEM:when=3
    survives tee:error=ENOMEM:when=19+
}

@test "behind a slow reader it naps, up to a limit, and can do without" {
    need_strace
    is_stream <(through --slow pipe $SIZE strace -o trace "$YES") $SIZE
    same "$(grep -o 'tv_nsec=[0-9]*' trace | cut -d= -f2 | sort -n | sed -n '1p;$p' | xargs)" \
        "6000 96000"
    is_stream <(through --slow pipe $SIZE strace -o trace -e inject=nanosleep:error=EPERM "$YES") $SIZE
    (($(calls INJECTED) > 0))
}

@test "without sockets, the stream still goes by reference" {
    need_strace
    survives socketpair:error=EAFNOSUPPORT
    (($(calls '^splice\([0-9]+, NULL, 1, .* = [0-9]+$') > 0))
}

@test "it works with no descriptor to spare, and with the standard ones closed" {
    is_stream <(piped $SIZE prlimit --nofile=3 "$YES" abc) $SIZE abc
    # shellcheck disable=SC2016 # the inner shell expands it
    is_stream <(piped $SIZE sh -c 'exec "$0" abc <&- 2>&-' "$YES") $SIZE abc
}

@test "a reader may splice the stream on, into a pipe or a file" {
    is_stream <(timeout 20 "$YES" abcdef | pv -q | pv -q | head -c $SIZE) $SIZE abcdef
    through splice $SIZE "$YES" abcdef >out
    is_stream out $SIZE abcdef
}

@test "a non-blocking pipe or socket is waited for" {
    is_stream <(through --slow nonblocking-pipe $SIZE "$YES" abcdef) $SIZE abcdef
    is_stream <(through nonblocking-socket $SIZE "$YES" abcdef) $SIZE abcdef
}

@test "STOP and CONT, which cut writes short, lose and repeat nothing" {
    is_stream <(through --interrupt pipe $SIZE "$YES" abcdef) $SIZE abcdef
    is_stream <(through --interrupt socket $SIZE "$YES" abcdef) $SIZE abcdef
}

@test "a socket that keeps messages apart gets them small enough" {
    is_stream <(through packets $SIZE "$YES" abcdef) $SIZE abcdef
}

@test "a terminal gets plain writes only" {
    need_strace
    is_stream <(through terminal $((2 * MIB)) strace -o trace "$YES" abcdef) $((2 * MIB)) abcdef
    same "$(calls '^ioctl\(1, TCGETS') $(calls ^writev)" "1 0"
}
