#!/usr/bin/env bats
# Corners that everyday input never reaches.
# shellcheck disable=SC2154 # run sets stderr

load ../support/helpers
load ../support/input

# letters COUNT [LETTER]
letters() {
    head -c "$1" /dev/zero | tr '\0' "${2:-x}"
}

need_strace() {
    strace -o /dev/null true || skip "strace cannot trace here"
}

@test "an option that lacks its value is named" {
    run -1 "$BRC" -Hk
    same "${lines[0]}" "1brc: option requires an argument -- 'k'"
    run -1 "$BRC" --form
    same "${lines[0]}" "1brc: option '--format' requires an argument"
}

@test "a quoted last field may end the input with blanks" {
    same "$(printf 'a,"1.5"  ' | "$BRC")" '{a=1.5/1.5/1.5}'
}

@test "an excerpt of bytes that are all UTF-8 tails is cut, though no character starts" {
    run -1 "$BRC" < <(printf 'a;1.0\n' && letters 200 '\200')
    contains "$output" "1brc: -:2: "
    contains "$output" "\\x80\\x80'..."
    ((${#output} < 500))
}

@test "a range of a pipe starts at the right row" {
    seq -f 'k;%.0f' 100000 199999 >rows
    same "$("$BRC" -t ';' --range=450000:450018 < <(cat rows))" '{k=150000.0/150000.5/150001.0}'
    same "$("$BRC" -t ';' --range=450001:450019 < <(cat rows))" '{k=150001.0/150001.5/150002.0}'
}

@test "a range may start, and also end, within a line of many pages" {
    { echo 'a;1.0' && letters 20000 && printf ';2.0\r\nb;3.0\n'; } >rows
    same "$("$BRC" --range=10:12000 rows)" '{}'
    # For one of these starts, a page ends between CR and LF.
    for start in 10 {15914..15918}; do
        same "$("$BRC" --range="$start:30000" rows)" '{b=3.0/3.0/3.0}'
    done
}

@test "a bad row ends the run though its pipe stays open and silent" {
    mkfifo pipe
    { yes 'a;1.0' | head -n 3000000 && echo 'a;x'; } >rows
    for _ in 1 2 3; do
        exec {writer}<>pipe
        cat rows >&"$writer" 3>&- &
        run -1 timeout 20 "$BRC" -j3 --read-size=64K pipe
        exec {writer}>&-
        wait $!
        contains "$output" "1brc: pipe:3000001: "
    done
}

@test "a read that fails in a ring is reported" {
    need_strace
    seq 100000 >rows
    "$WCL" --io=uring rows || skip "the kernel refuses io_uring"
    # The descriptor is not for reading, which the probe of its last byte must not reveal.
    run -1 strace -f -o trace -e inject=pread64:retval=1 "$WCL" --io=uring 0>>rows
    grep -q io_uring_enter trace
    contains "$output" "Bad file descriptor"
}

@test "a short read in a ring voids the later ones" {
    need_strace
    seq -f 'k;%.0f.5' 100000 >rows
    "$WCL" --io=uring rows || skip "the kernel refuses io_uring"
    run "$RIG" stunt "$WCL" -lc -j1 --io=uring rows
    [[ $output != *"cannot reach the ring"* ]] || skip "the kernel refuses pidfd_getfd"
    same "$status $output" "0 $(wc -lc rows)"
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

@test "output that leaves in short writes arrives whole" {
    seq -f 'key%.0f;1.0' 20000 >rows
    "$BRC" rows >expected
    "$RIG" trickle "$BRC" rows >actual
    cmp actual expected
}

@test "a mapping of huge pages is let go of behind the workers" {
    mkdir huge
    unshare -rm mount -t tmpfs -o huge=always none huge || skip "cannot mount a huge-page tmpfs"
    # shellcheck disable=SC2016 # the inner shell expands these
    run -0 unshare -rm sh -c 'mount -t tmpfs -o huge=always,size=300M none huge &&
        head -c 270M /dev/zero >huge/file && echo >>huge/file && "$0" --io=mmap huge/file' "$WCL"
    same "$output" "1 huge/file"
}

@test "the line reader grows for a line many times its buffer" {
    { letters 3000000 && printf ';1.0\nz;2.0\n'; } >rows
    "$BRC" -f partial rows >state
    cmp <("$BRC" --merge < <(cat state)) <(printf '{' && letters 3000000 &&
        echo '=1.0/1.0/1.0, z=2.0/2.0/2.0}')
}

@test "a line that outgrows memory is an error" {
    run -1 --separate-stderr prlimit --as=30000000 "$BRC" --merge < <(letters 50M)
    same "$output" ""
    contains "$stderr" "Cannot allocate memory"
}

@test "a write that takes nothing is a full device, not a reason to spin" {
    need_strace
    run -1 timeout 20 strace -o trace -e inject=write:retval=0:when=1 "$BRC" /dev/null
    same "$output" "1brc: write error: No space left on device"
}

@test "an errno that has no wording is still reported" {
    need_strace
    run -1 strace -o trace -e inject=open:error=999 "$BRC" rows
    same "$output" "1brc: rows: Unknown error"
    run -1 strace -o trace -e inject=write:error=999:when=1 "$BRC" /dev/null
    same "$output" "1brc: write error: Unknown error 999"
}

@test "a SIGBUS that no mapped file caused ends the run with status 1" {
    need_strace
    seq 100000 >rows
    run -1 strace -o trace -e inject=munmap:signal=BUS "$WCL" --io=mmap rows
    same "$output" ""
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
