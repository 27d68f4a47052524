# Shared by the tests of the input layer.
# shellcheck disable=SC2034 # the test files use these names

RIG=$ROOT/tests/support/input_rig.py

# io_methods: the values of --io that this system allows.
io_methods() {
    echo auto mmap read
    if "$WCL" --io=uring "$RIG" >/dev/null 2>&1; then
        echo uring
    fi
}

# refusing CALL:ERROR[:when=N] COMMAND...: run a command with a system call
# failing, and fail if it never made that call.
refusing() {
    local status=0
    strace -f -o refusals -e trace="${1%%:*}" -e inject="${1/:/:error=}" "${@:2}" || status=$?
    grep -q INJECTED refusals || {
        echo "$1 was never injected" >&2
        return 99
    }
    return "$status"
}

# refused PART ARGUMENT...: 1brc prints no result, and one message that holds PART.
refused() {
    local status=0
    "$BRC" "${@:2}" >out 2>err || status=$?
    same "status $status, $(wc -l <err) message, result '$(<out)'" "status 1, 1 message, result ''"
    contains "$(<err)" "$1"
}

# on_tmpfs: set $scratch to a new folder on a tmpfs, which teardown removes.
on_tmpfs() {
    [[ $(stat -f -c %T /dev/shm) == tmpfs ]] || skip "no tmpfs"
    scratch=$(mktemp -d -p /dev/shm) || skip "no tmpfs"
}

teardown() {
    [[ -z ${scratch:-} ]] || rm -r "$scratch"
}
