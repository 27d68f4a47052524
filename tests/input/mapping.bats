#!/usr/bin/env bats
# Mapped files: unmapping, and SIGBUS.

load ../support/helpers

@test "huge pages are unmapped behind the workers, before the whole file is" {
    need_strace
    mkdir huge
    unshare -rm mount -t tmpfs -o huge=always none huge || skip "cannot mount a huge-page tmpfs"
    # shellcheck disable=SC2016 # the inner shell expands these
    run -0 unshare -rm sh -c 'mount -t tmpfs -o huge=always,size=300M none huge &&
        head -c 270M /dev/zero >huge/file && echo >>huge/file &&
        strace -f -o trace -e trace=madvise "$0" -j1 --io=mmap huge/file' "$WCL"
    same "$output" "1 huge/file"
    same "$(grep -o '[0-9]*, MADV_DONTNEED' trace)" "$((256 << 20)), MADV_DONTNEED"
}

@test "one thread survives a second SIGBUS" {
    need_strace
    echo x | tee one >two
    # A struct stat up to st_blocks: a regular file of 1 MiB, whose last byte can be read.
    size_and_blocks=000010000000000000100000000000000008000000000000
    stat=$(printf '%048d%s%040d%s' 0 a4810000 0 "$size_and_blocks")
    run -1 strace -o trace -e inject=fstat:poke_exit=@arg2="$stat" -e inject=pread64:retval=1 \
        "$WCL" -j1 --io=mmap one two
    same "$(grep -c '^--- SIGBUS' trace)" 2
    contains "$output" "wcl: one: "
    contains "$output" "wcl: two: "
}

@test "a SIGBUS that no mapped file caused ends the run with status 1" {
    need_strace
    seq 100000 >rows
    run -1 strace -o trace -e inject=munmap:signal=BUS "$WCL" --io=mmap rows
    same "$output" ""
}
