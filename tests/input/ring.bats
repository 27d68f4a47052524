#!/usr/bin/env bats
# Reads that go wrong in an io_uring.

load ../support/helpers
load ../support/input

@test "a read that fails in a ring is reported" {
    need_strace
    seq 100000 >rows
    "$WCL" --io=uring rows || skip "the kernel refuses io_uring"
    # The descriptor is not for reading, which the probe of its last byte must not reveal.
    run -1 strace -f -o trace -e inject=pread64:retval=1 "$WCL" --io=uring 0>>rows
    grep -q io_uring_enter trace
    contains "$output" "Bad file descriptor"
}

@test "a short read in a ring loses no byte, and repeats none" {
    need_strace
    seq -f 'k;%.0f.5' 100000 >rows
    "$WCL" --io=uring rows || skip "the kernel refuses io_uring"
    run "$RIG" stunt "$WCL" -lc -j1 --io=uring rows
    [[ $output != *"cannot reach the ring"* ]] || skip "the kernel refuses pidfd_getfd"
    same "$status $output" "0 $(wc -lc rows)"
}
