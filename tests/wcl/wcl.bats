# wcl's command line and output, against the system's GNU wc where its versions agree.

load ../support/helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    printf 'one\ntwo\n' >two
    printf 'no newline' >unended
    seq 5000 >long
    : >empty
    mkdir folder
}

# like_wc SCRIPT: SCRIPT gives the same output, messages and status whether its
# function `count` is wcl or wc.
like_wc() {
    local ours=0 theirs=0
    bash -c "count() { \"\$0\" \"\$@\"; }; $1" "$WCL" >ours.out 2>ours.err || ours=$?
    bash -c "count() { wc \"\$@\"; }; $1" >theirs.out 2>theirs.err || theirs=$?
    same "$(cat -v ours.out)" "$(cat -v theirs.out)"
    same "$(cat -v ours.err)" "$(sed 's/^wc:/wcl:/' theirs.err | cat -v)"
    same "$ours" "$theirs"
}

@test "files, standard input, totals and widths are as wc's" {
    local counters inputs
    for counters in -l -c -lc '--bytes --lines'; do
        for inputs in two unended empty 'two long' 'empty empty' '<long' '- <long' \
            'two - <long' '/dev/null two' '< <(cat long)' '- two < <(cat long)'; do
            like_wc "count $counters $inputs"
        done
    done
}

@test "standard input that is named twice is used up the first time" {
    like_wc 'count -l - - <long'
    same "$("$WCL" -c - - <long)" $'23893 -\n    0 -\n23893 total'
}

@test "an input's message comes after the earlier rows and before its own" {
    same "$("$WCL" two folder two 2>&1)" "$(wc -l two folder two 2>&1 | sed 's/^wc:/wcl:/')"
    same "$("$WCL" folder 2>&1)" $'wcl: folder: Is a directory\n0 folder'
}

@test "lines are the default, and only LF counts" {
    same "$("$WCL" two)" "2 two"
    same "$(printf 'a\rb\r\n\0\x8a\n\v' | "$WCL")" 2
}

@test "options may follow operands, and -- ends them" {
    cp two ./-c
    like_wc 'count two --li'
    like_wc 'count -l -- -c'
    like_wc 'POSIXLY_CORRECT=1 count -l two -c'
}

@test "a failed open has no row, a failed read has one, and both go on" {
    like_wc 'count -l missing two'
    like_wc 'count -l missing absent'
    like_wc 'count -l folder two'
    like_wc 'count -c folder'
    like_wc 'count -l "" two'
    like_wc 'count -l <folder'
    like_wc 'count -l - two <&-'
}

@test "rows and messages come in the order of the operands" {
    run -1 "$WCL" two missing folder empty
    same "$output" "      2 two
wcl: missing: No such file or directory
wcl: folder: Is a directory
      0 folder
      0 empty
      2 total"
}

@test "--total" {
    same "$("$WCL" --total=always two)" $'2 two\n2 total'
    same "$("$WCL" --total=always <two)" $'2\n2 total'
    same "$("$WCL" --total=never two long)" $'    2 two\n 5000 long'
    same "$("$WCL" --total=only -lc two long)" "5002 23901"
    same "$("$WCL" --total=only --total=auto two)" "2 two"
    run -1 "$WCL" --total=a two
    contains "$output" "--total"
}

@test "names are quoted in rows only for a newline" {
    local name
    for name in 'a b' "it's" $'tab\t' $'two\nlines' $'\n' $'\xff\né:' $'a\'\nb'; do
        cp two "$name"
        like_wc "LC_ALL=C.UTF-8 count -l ${name@Q} two"
        like_wc "LC_ALL=C count -l ${name@Q}"
    done
}

@test "names are quoted in messages when a shell would need it" {
    local code char names=('é' "é'" $'\xc2\x85' $'\xe2\x80\xa8' $'\xe2\x82' '😀')
    for code in {1..127}; do
        printf -v char '\\x%x' "$code"
        printf -v char %b "$char"
        names+=("${char}x" "x$char" "x'${char}x")
        [[ $char == [-./] ]] || names+=("$char")
    done
    like_wc "LC_ALL=C.UTF-8 count -l -- ${names[*]@Q}"
    like_wc "LC_ALL=C count -l -- ${names[*]@Q}"
    like_wc "unset LC_ALL; LC_CTYPE= LANG=C.utf8 count -l é"
    like_wc "unset LC_ALL LC_CTYPE LANG; count -l é"
}

@test "--files0-from aligns a regular list and streams any other" {
    printf 'two\0long\0' >list
    printf 'two\0\0-\0missing\0long' >odd
    like_wc 'count -l --files0-from=list'
    like_wc 'count -lc --files0-from=- <list'
    like_wc 'cat list | count -lc --files0-from=-'
    like_wc 'count -l --files0-from=odd <two'
    like_wc 'count -l --files0-from=empty'
    like_wc 'count -l --files0-from=missing'
    like_wc 'count -l --files0-from=""'
    like_wc 'count -l --files0-from=folder'
}

@test "a list on standard input cannot name it, and a list excludes operands" {
    run -1 "$WCL" --files0-from=- < <(printf 'two\0-\0\0two')
    same "$output" "2 two
wcl: when reading file names from standard input, no file name of '-' allowed
wcl: -:3: invalid zero-length file name
2 two
4 total"
    run -1 "$WCL" --files0-from=- two
    contains "$output" $'extra operand \'two\'\nfile operands cannot be combined'
}

@test "a regular list on standard input widens no column, and is fatal if unreadable" {
    printf 'two\0-\0./././././two' >list
    run -1 --separate-stderr "$WCL" -c --total=never --files0-from=- <list
    same "$output" $' 8 two\n 8 ./././././two'
    printf 'two\0-\0./././././empty' >list
    run -1 --separate-stderr "$WCL" -c --total=never --files0-from=- <list
    same "$output" $'8 two\n0 ./././././empty'
    # shellcheck disable=SC2016 # for the inner shell
    run -1 bash -c '"$0" --total=always --files0-from=- 0>>list' "$WCL"
    same "$output" "wcl: cannot read file names from '-'"
}

@test "a streamed list is answered name by name" {
    local row
    mkfifo names rows
    timeout 20 "$WCL" --files0-from=names >rows 3>&- &
    exec 5<rows 6>names
    printf 'two\0lo' >&6
    read -r row <&5
    same "$row" "2 two"
    printf ng >&6
    exec 6>&-
    same "$(cat <&5)" $'5000 long\n5002 total'
}

@test "a regular list over 10 MiB streams" {
    local name
    name=$(printf './%.0s' {1..2000})two
    for _ in {1..27}; do printf "$name"'\0%.0s' {1..100}; done >list
    same "$("$WCL" --files0-from=list | sed -n '1p;$p')" "2 $name"$'\n5400 total'
}

@test "many files are shared among threads, and keep their order" {
    local options
    seq 300000 | split -l 211 - part
    seq 3000000 >partaa-large
    seq 100000 >partab-medium
    wc -lc part* >expected
    for options in '' -j1 -j7 '-j3 --io=mmap' '-j3 --io=uring' --io=read; do
        [[ $options != *uring ]] || "$WCL" --io=uring two || continue
        # shellcheck disable=SC2086 # several words
        "$WCL" -lc $options part* | cmp - expected
    done
    contains "$(strace -f -o trace -e trace=clone "$WCL" -j3 --debug parta[c-z] 2>&1)" "threads 3"
    same "$(grep -c 'clone(' trace)" 2
}

@test "workers that run short of descriptors lose no file" {
    local method spare
    seq 600 | split -l 1 -a 3 - part
    wc -l part* >expected
    for method in auto:1 mmap:1 uring:2 uring:5; do
        spare=${method#*:} method=${method%:*}
        [[ $method != uring ]] || "$WCL" --io=uring two || continue
        for _ in {1..8}; do
            # The descriptors that bats holds would count against the limit.
            prlimit --nofile=$((3 + spare)) "$WCL" -j8 --io="$method" part* \
                >actual 3>&- 4>&- 5>&- 6>&- 7>&-
            cmp actual expected
        done
    done
}

@test "no row is split between writes, and no write is too large for a pipe to keep whole" {
    seq 2000 | split -l 1 -a 20 - part
    strace -o trace -s 5000 -e trace=write "$WCL" part* >/dev/null
    (($(grep -c '^write' trace) > 10))
    same "$(awk '/^write/ && ($NF > 4096 || !/\\n", [0-9]+\)/)' trace)" ""
}

@test "FIFOs are opened in turn, and a later file is counted after them" {
    mkfifo first second
    (
        seq 3 >first
        exec >second
        seq 7 >two
        seq 4
    ) 3>&- &
    same "$(timeout 20 "$WCL" first second two)" \
        $'      3 first\n      4 second\n      7 two\n     14 total'
}

@test "the output, if it is an input too, holds the earlier rows" {
    like_wc 'count -l two long counts empty >counts; cat counts'
}

@test "-c alone does not read a regular file" {
    head -c 8192 long >pages
    strace -o trace -e trace=read,pread64,preadv2 "$WCL" -c long pages >out
    same "$(cat out)" $'23893 long\n 8192 pages\n32085 total'
    run -1 grep read trace
    same "$({ read -r && "$WCL" -c && cat; } <long)" 23891
    like_wc 'count -c /proc/version /sys/devices/system/cpu/online'
}

@test "the counts of wc that wcl lacks are refused, with a pointer to wc" {
    local option
    for option in -w -m -L --words --chars --max-line-length -lw; do
        run -1 --separate-stderr "$WCL" "$option" two
        same "$output" ""
        # shellcheck disable=SC2154 # set by run
        contains "$stderr" "use 'wc -"
    done
}

@test "a failed write is a failure" {
    # shellcheck disable=SC2016 # for the inner shell
    run -1 bash -c '"$0" two >/dev/full' "$WCL"
    same "$output" "wcl: write error: No space left on device"
    # shellcheck disable=SC2016
    run -1 bash -c '"$0" two >&-' "$WCL"
    same "$output" "wcl: write error: Bad file descriptor"
}

@test "a total of bytes beyond 64 bits is an error, not a wrong number" {
    local huge
    huge=$(mktemp -p /dev/shm) || skip "no tmpfs"
    truncate -s $((2 ** 63 - 1)) "$huge" || { rm "$huge" && skip "no file can be that large"; }
    run "$WCL" -c --total=only "$huge" "$huge" "$huge"
    rm "$huge"
    same "$status: $output" "1: wcl: the total of bytes is too large"
}
