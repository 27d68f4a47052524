#!/usr/bin/env bats
# yes into files: always an exact prefix of the stream, with little left behind it.
# shellcheck disable=SC2016 # inner shells expand these

load ../support/helpers
load ../support/yes

SIZE=$((15 * MIB + 12345))

# Most tests run in each of FOLDERS: on the file system of the tests, and on a tmpfs.
setup() {
    cd "$BATS_TEST_TMPDIR" || return
    FOLDERS=(.)
    TMPFS=
    if [[ $(stat -f -c %T /dev/shm) == tmpfs ]] && TMPFS=$(mktemp -d -p /dev/shm); then
        FOLDERS+=("$TMPFS")
    fi
}

teardown() {
    [[ -z $TMPFS ]] || rm -rf "$TMPFS"
}

need_small_pages() {
    need_strace
    [[ -n $TMPFS ]] && touch "$TMPFS/out" && (($(stat -c %o "$TMPFS/out") == 4096)) && return
    skip "/dev/shm is no tmpfs with small pages"
}

need_ext4() {
    need_strace
    [[ $(findmnt -n -o FSTYPE -T . | tail -n 1) == ext4 ]] || skip "the tests are not on ext4"
}

# survives FOLDER INJECTION: fail unless the file is right although strace did that to the run.
survives() {
    fills "$1/out" $SIZE strace -o trace -e inject="$2" "$YES" abcdef
    is_stream "$1/out" $SIZE abcdef
    (($(calls INJECTED) > 0))
}

# excess FILE: print the bytes that it occupies beyond its size.
excess() {
    echo $(($(stat -c '%b * %B - %s' "$1")))
}

@test "lines of every size are right up to the file size limit" {
    local folder size line
    for size in 1 2 3 100 5000 8192 8193 131072; do
        line=$(line_of $size)
        for folder in "${FOLDERS[@]}"; do
            fills "$folder/out" $SIZE "$YES" "$line"
            is_stream "$folder/out" $SIZE "$line"
        done
    done
}

@test ">> goes on from a file of any length, and leaves its bytes alone" {
    local folder length
    for length in 1 4095 $((MIB - 1)) $((2 * MIB)) $((3 * MIB + 1)); do
        for folder in "${FOLDERS[@]}"; do
            head -c $length /dev/urandom | tee before >"$folder/out"
            run -1 limited $SIZE sh -c 'exec "$0" abcdef >>"$1"' "$YES" "$folder/out"
            cmp -n $length before "$folder/out"
            is_stream <(tail -c +$((length + 1)) "$folder/out") $((SIZE - length)) abcdef
        done
    done
}

@test "writing over the start of a file leaves the rest alone" {
    local folder
    head -c $((SIZE + MIB)) /dev/urandom >before
    for folder in "${FOLDERS[@]}"; do
        cp before "$folder/out"
        run -1 limited $SIZE sh -c 'exec "$0" abcdef 1<>"$1"' "$YES" "$folder/out"
        is_stream <(head -c $SIZE "$folder/out") $SIZE abcdef
        cmp -i $SIZE before "$folder/out"
    done
}

@test "SIGKILL at any call leaves a prefix, and at most 8 MiB behind it" {
    local folder moment
    need_strace
    for folder in "${FOLDERS[@]}"; do
        for moment in writev:when={1,2,3,6} lseek:when={2,3}; do
            run -137 limited $((64 * MIB)) sh -c 'exec "$@" >"$0"' "$folder/out" \
                strace -o trace -e inject="$moment:signal=KILL" "$YES" abcdef
            is_stream "$folder/out" "$(stat -c %s "$folder/out")" abcdef
            (($(excess "$folder/out") <= 8 * MIB + 16384))
        done
    done
}

@test "a full file system is filled to the last byte, and reported once" {
    local huge
    mkdir small
    unshare -rm mount -t tmpfs -o huge=always tmpfs small 2>/dev/null ||
        skip "cannot mount a tmpfs with huge pages"
    for huge in never always; do
        run -1 limited $((64 * MIB)) unshare -rm sh -c \
            'mount -t tmpfs -o size=9M,huge="$1" tmpfs small || exit 2
            "$0" abcdef >small/out; status=$?; cp small/out out; exit $status' "$YES" $huge
        same "$output" "yes: standard output: No space left on device"
        is_stream out $((9 * MIB)) abcdef
    done
}

@test "a full ext4 holds as much as plain writes would have put in it" {
    truncate -s 24M image
    mkdir disk
    { mkfs.ext4 -q -b 4096 image && unshare -m mount -o loop image disk; } 2>/dev/null ||
        skip "cannot mount an image"
    run -1 limited $((64 * MIB)) unshare -m sh -c 'mount -o loop image disk || exit 2
        dd if=/dev/zero of=disk/out bs=8K 2>/dev/null; stat -c %s disk/out >plain; rm disk/out; sync -f disk
        "$0" abcdef >disk/out; status=$?; cp disk/out out; exit $status' "$YES"
    same "$output" "yes: standard output: No space left on device"
    is_stream out "$(stat -c %s out)" abcdef
    (($(stat -c %s out) >= $(<plain) - 8192))
}

@test "each call that all files share may be refused, at first or later" {
    local folder injection
    need_strace
    for folder in "${FOLDERS[@]}"; do
        for injection in {fstat,fstatfs,lseek,writev}:error=ENOSYS \
            writev:error={ENOMEM,ENOSPC,EDQUOT}:when={2,3} \
            writev:error=EINTR:when=2 writev:retval=0:when=2+; do
            survives "$folder" "$injection"
        done
    done
}

@test "an error of the output itself is reported, not tried again in another way" {
    need_strace
    run -1 limited $SIZE sh -c 'exec "$@" >out' - \
        strace -o trace -e inject=writev:error=EIO:when=2 "$YES" abcdef
    same "$output" "yes: standard output: Input/output error"
    is_stream out $((2 * MIB)) abcdef
}

@test "on a tmpfs with small pages, each step is collapsed until that fails four times" {
    need_small_pages
    survives "$TMPFS" madvise:retval=0
    same "$(calls '^madvise.*(MADV_COLLAPSE|0x19)')" 7
    survives "$TMPFS" madvise:error=EINVAL
    same "$(calls '^madvise.*(MADV_COLLAPSE|0x19)')" 4
}

@test "on a tmpfs with small pages, each call may be refused" {
    need_small_pages
    survives "$TMPFS" open:error=ENOENT
    survives "$TMPFS" mmap:error=ENOMEM:when=2+
    survives "$TMPFS" mmap,brk:error=ENOMEM:when=2+
    survives "$TMPFS" mmap:error=ENOMEM:when=4
    survives "$TMPFS" madvise:error=EAGAIN:when=3
    (($(excess "$TMPFS/out") < 2 * MIB))
}

@test "on ext4, blocks are allocated ahead, but not past the file size limit" {
    need_ext4
    fills out $((20 * MIB)) strace -o trace "$YES"
    same "$(calls '^fallocate\(1, FALLOC_FL_KEEP_SIZE, [0-9]+, 8388608\) += 0')" 2
    (($(excess out) <= 16384))
}

@test "on ext4, each call may be refused" {
    need_ext4
    survives . fallocate:error=EOPNOTSUPP
    survives . getrlimit:error=EPERM
}
