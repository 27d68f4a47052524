# The input layer on every kind of source, and when the system refuses it things.
# shellcheck disable=SC2154,SC2002 # run sets $stderr; cat makes a pipe

load ../support/helpers
load ../support/input

setup_file() {
    export BIG=$BATS_FILE_TMPDIR/big SMALL=$BATS_FILE_TMPDIR/small
    seq 5000000 >"$BIG"
    seq 200000 >"$SMALL"
}

@test "sizes at and around pages, chunks and huge pages, by every method and tier" {
    local size files=() method tier
    for size in 0 1 63 64 65 4095 4096 4097 262143 262144 262145 2097151 2097152 2097153; do
        head -c "$size" /dev/zero | tr '\0' '\n' >"lf$size"
        head -c "$size" "$BIG" >"text$size"
        files+=("lf$size" "text$size")
    done
    wc -lc "${files[@]}" >expected
    for method in $(io_methods); do
        for tier in $(native_tiers); do
            "$WCL" -lc --io="$method" --isa="$tier" "${files[@]}" | cmp - expected
        done
    done
}

@test "every thread count and chunk size gives the same count" {
    local method jobs size
    head -c 20000 "$BIG" >tiny
    for jobs in 1 3 64; do
        for method in $(io_methods); do
            same "$("$WCL" -j$jobs --io="$method" --read-size=1 <tiny)" 4221
            for size in 4097 3M 5G; do
                same "$("$WCL" -j$jobs --io="$method" --read-size=$size <"$SMALL")" 200000
            done
        done
        same "$(cat tiny | "$WCL" -j$jobs --read-size=1)" 4221
        same "$(cat "$BIG" | "$WCL" -j$jobs)" 5000000
    done
}

@test "--debug names the tier, the method and the threads" {
    local method
    for method in $(io_methods); do
        [[ $method != auto ]] || continue
        run -0 --separate-stderr "$WCL" --debug --isa=sse2 -j3 --io="$method" <"$BIG"
        same "$output/$stderr" "5000000/wcl: -: tier sse2, method $method, threads 3"
    done
    contains "$("$WCL" --debug "$SMALL" 2>&1)" "method read, threads 1"
    contains "$(cat "$BIG" | "$WCL" --debug --io=splice 2>&1)" "method splice, threads 1"
    contains "$(cat "$BIG" | "$WCL" --debug 2>&1)" "method read, threads 1"
    contains "$(taskset -c "$(taskset -pc $$ | grep -o '[0-9]*$')" "$WCL" --debug "$BIG" 2>&1)" \
        "threads 1"
    same "$("$WCL" --debug --isa=sse2 --isa=auto "$SMALL" 2>&1)" "$("$WCL" --debug "$SMALL" 2>&1)"
}

@test "bad values of the shared options are refused" {
    local option
    for option in -j0 -jx -j1025 --io=aio --isa=neon --read-size=0 --read-size=1X; do
        run -1 "$WCL" "$option" "$SMALL"
        contains "$output" "Try 'wcl --help'"
    done
}

@test "files under /proc and /sys, whose sizes are made up" {
    local file method
    for file in /proc/filesystems /proc/version /sys/devices/system/cpu/online; do
        for method in $(io_methods); do
            same "$("$WCL" -lc --io="$method" --read-size=7 "$file")" "$(wc -lc "$file")"
        done
    done
}

@test "sockets, non-blocking pipes and terminals" {
    same "$("$RIG" socket "$WCL" <"$SMALL")" 200000
    same "$("$RIG" nonblocking "$WCL" <"$SMALL")" 200000
    same "$("$RIG" nonblocking "$WCL" -j3 --read-size=4K <"$SMALL")" 200000
    same "$(seq 3 | "$RIG" terminal "$WCL")" 3
    same "$(echo 'a;1.0' | "$RIG" terminal "$BRC")" "{a=1.0/1.0/1.0}"
}

@test "standard input is read from its offset, and left at its end" {
    local method
    for method in $(io_methods); do
        same "$({ read -r && "$WCL" --io="$method" -j2 && wc -c; } <"$BIG")" $'4999999\n0'
    done
    same "$({ dd bs=1M skip=9 count=0 status=none && "$WCL" --io=mmap; } <"$SMALL")" 0
}

@test "a sparse file stays sparse" {
    local method blocks
    on_tmpfs
    truncate -s 40M "$scratch/sparse"
    echo >>"$scratch/sparse"
    blocks=$(stat -c %b "$scratch/sparse")
    for method in $(io_methods); do
        same "$("$WCL" --io="$method" --collapse <"$scratch/sparse")" 1
        same "$(stat -c %b "$scratch/sparse")" "$blocks"
    done
}

@test "offsets beyond 4 GiB" {
    local method
    on_tmpfs
    truncate -s 4G "$scratch/far"
    cat "$SMALL" >>"$scratch/far"
    for method in $(io_methods); do
        same "$({ dd bs=1M skip=4095 count=0 status=none && "$WCL" --io="$method"; } \
            <"$scratch/far")" 200000
    done
    same "$("$WCL" -lc <"$scratch/far")" "    200000 4296256191"
}

@test "more than 2^32 lines" {
    same "$("$YES" '' | pv -qSs 4294967301 | "$WCL")" 4294967301
}

@test "a file that grows is read to its new end, and its last line stays whole" {
    local method
    for method in $(io_methods); do
        cp "$SMALL" file
        run -0 --separate-stderr "$RIG" meddle 'seq 5 >>file' "$WCL" --io="$method" -j2 file
        same "$output" "200005 file"
        { "$YES" 'a;1.0' | head -100000 && printf 'b;1'; } >file
        run -0 --separate-stderr "$RIG" meddle 'echo 2.5 >>file' "$BRC" --io="$method" -j2 file
        same "$output" "{a=1.0/1.0/1.0, b=12.5/12.5/12.5}"
    done
}

@test "a file that shrinks gives a message and no row, and wcl goes on" {
    local method size
    for method in $(io_methods); do
        # The last size cuts within the last page, which raises no signal.
        for size in 0 700000 1288890; do
            cp "$SMALL" file
            run -1 --separate-stderr "$RIG" meddle "truncate -s $size file" \
                "$WCL" --io="$method" -j4 --read-size=64K file "$SMALL"
            same "$output" " 200000 $SMALL"$'\n'" 200000 total"
            contains "$stderr" "wcl: file: file shrank while it was being read"
        done
    done
}

@test "a shrinking file is not blamed on a row, whoever cuts the chunks or blocks SIGBUS" {
    local row size
    for row in 'abc;1.0' 'abc,1.0'; do
        for size in 400000 799990; do
            "$YES" "$row" | head -100000 >file
            run -1 --separate-stderr "$RIG" blocked "truncate -s $size file" \
                "$BRC" --io=mmap -j4 --read-size=16K file
            same "$output" ""
            contains "$stderr" "1brc: file: file shrank while it was being read"
        done
    done
}

@test "a tight limit on address space changes nothing" {
    local options
    for options in -l -j64 --read-size=1G; do
        same "$(ulimit -v 20000 && "$WCL" "$options" <"$BIG" 2>&1)" 5000000
        same "$(cat "$BIG" | (ulimit -v 20000 && "$WCL" "$options" 2>&1))" 5000000
    done
}

@test "refused system calls change nothing, and are not mentioned" {
    local refusal
    local refusals=(mmap:ENOMEM mmap:ENOMEM:when={2,3,4}{,+} clone:EAGAIN clone:EAGAIN:when=2
        rt_sigaction:EPERM fadvise64:ENOSYS)
    # A file on huge pages is not sampled.
    (($(stat -c %o "$BIG") == 2097152)) ||
        refusals+=(madvise:EINVAL preadv2:{ENOSYS,EAGAIN,EOPNOTSUPP})
    for refusal in "${refusals[@]}"; do
        same "$(refusing "$refusal" "$WCL" -j3 <"$BIG" 2>&1)" 5000000
    done
    for refusal in pread64:EINTR:when={1,2} pread64:ESPIPE fstat:EIO:when=1 lseek:ESPIPE:when=1; do
        same "$(refusing "$refusal" "$WCL" -j1 --io=read <"$SMALL" 2>&1)" 200000
    done
    for refusal in pipe:EMFILE fcntl:EPERM splice:EINVAL splice:EINVAL:when=2; do
        same "$(cat "$SMALL" | refusing "$refusal" "$WCL" --io=splice 2>&1)" 200000
    done
    same "$(cat "$SMALL" | refusing poll:ENOMEM "$WCL" -j3 --read-size=16K 2>&1)" 200000
}

@test "a forced method that is refused fails aloud" {
    run -1 refusing io_uring_setup:EPERM "$WCL" --io=uring <"$SMALL"
    same "$output" "wcl: 'standard input': cannot use io_uring: Operation not permitted"
    run -1 refusing mmap:ENODEV:when=3 "$WCL" --io=mmap <"$SMALL"
    same "$output" "wcl: 'standard input': cannot use mmap: No such device"
}

@test "io_uring has several reads in flight, and survives interruptions" {
    local refusal
    [[ $(io_methods) == *uring ]] || skip "io_uring is not allowed here"
    for refusal in io_uring_setup:ENOMEM:when=2 io_uring_enter:{EINTR,EAGAIN,EBUSY}:when=1; do
        same "$(refusing "$refusal" "$WCL" -j2 --io=uring <"$SMALL" 2>&1)" 200000
    done
    grep -q 'io_uring_enter([0-9]*, 4, 4,' refusals
    run -1 refusing io_uring_enter:EPERM "$WCL" --io=uring <"$SMALL"
    same "$output" "wcl: cannot use io_uring: Operation not permitted"
}

@test "a failed read leaves the count of all that precedes it" {
    run -1 refusing pread64:EIO:when=4 "$WCL" -j1 --io=read --read-size=64K <"$SMALL"
    same "$output" "wcl: 'standard input': Input/output error
$(head -c 128K "$SMALL" | wc -l)"
}

@test "pages are unmapped behind the workers" {
    (($(stat -c %o "$BIG") != 2097152)) || skip "huge pages are unmapped in larger steps"
    strace -o trace -e trace=madvise "$WCL" -j1 --io=mmap "$BIG"
    grep -q "33554432, MADV_DONTNEED" trace
}

@test "only --collapse asks for huge pages" {
    strace -f -o trace -X raw -e trace=madvise "$WCL" "$BIG"
    run -1 grep ', 0x19)' trace
    same "$(strace -f -o trace -X raw -e trace=madvise "$WCL" --collapse <"$BIG" 2>&1)" 5000000
    same "$(grep -c ', 0x19)' trace)" 18
}

@test "a closed standard error is not taken over by the pipe's relay" {
    same "$(cat "$BIG" | "$WCL" --io=splice --progress --debug 2>&-)" 5000000
}

@test "a closed standard stream is not taken over by a ring" {
    [[ $(io_methods) == *uring ]] || skip "no io_uring"
    # shellcheck disable=SC2016 # for the inner shell
    run -1 bash -c '"$0" --io=uring "$1" - <&-' "$WCL" "$SMALL"
    contains "$output" "wcl: -: Bad file descriptor"
    [[ $output != *Invalid* ]]
    # shellcheck disable=SC2016
    run -1 bash -c '"$0" --io=uring "$1" >&-' "$WCL" "$SMALL"
    same "$output" "wcl: write error: Bad file descriptor"
}

@test "--progress reports bytes, rate and time left" {
    run -0 --separate-stderr strace -o trace -e inject=pread64:delay_exit=250000:when=3 \
        "$WCL" -j1 --io=read --progress <"$SMALL"
    same "$output" 200000
    [[ ${stderr_lines[0]} =~ ^'wcl: -: '[0-9.]+' kB, '[0-9.]+' '[kM]'B/s, '[24]'0%, '[0-9]+' s left'$ ]]
    [[ ${stderr_lines[-1]} =~ ^'wcl: -: 1.2 MB, '[0-9.]+' '[kM]'B/s'$ ]]
    echo >the-end-of-a-rather-long-éname-is-what-is-shown.
    contains "$("$WCL" --progress the-* 2>&1)" "wcl: ...name-is-what-is-shown.: 1 B, "
}

@test "1brc shows progress unasked only on a terminal, after a second, and erases it" {
    slowly() {
        "$YES" 'a;1.0' | head -100000
        sleep 1.1
        echo 'a;1.0'
    }
    slowly | "$BRC" >out 2>logged 3>&- &
    run -0 --separate-stderr "$RIG" watch "$BRC" < <(slowly)
    same "$output" "{a=1.0/1.0/1.0}"
    [[ $stderr == '1brc: -: '*$'B/s\e[K\r\e[K' ]]
    wait $!
    same "$(cat out logged)" "{a=1.0/1.0/1.0}"
}
