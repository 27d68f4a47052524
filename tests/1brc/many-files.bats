# Several files at once: whatever the threads do, all is as if they were read in order.
# shellcheck disable=SC2016,SC2210 # the fake programs expand their own variables; files are numbered

load ../support/helpers

# tables COUNT: files 001 and up, each with a header, and some of them long.
tables() {
    awk -v count="$1" 'BEGIN {
        for (file = 1; file <= count; file++) {
            name = sprintf("%03d", file)
            print "key,value" >name
            for (row = 0; row < (file % 7 == 1 ? 20000 : 3); row++)
                print "k" row % 5 "," file >name
            close(name)
        }
    }'
}

# in_order ARGUMENT...: 1brc prints the same with any number of threads as with one.
# Leaves its output and status in `out`, and its messages in `err`.
in_order() {
    local jobs
    "$BRC" -j1 "$@" >out 2>err || echo "status $?" >>out
    for jobs in 2 3 5 16 64; do
        "$BRC" -j$jobs "$@" >out2 2>err2 || echo "status $?" >>out2
        same "-j$jobs $(<out2) $(<err2)" "-j$jobs $(<out) $(<err)"
    done
}

# subjects: the files that the messages in `err` are about, on one line.
subjects() {
    cut -d : -f 2 err | tr -d '\n'
}

@test "many files give the result of their rows together" {
    tables 300
    in_order -H -f csv [0-9]*
    same "$(<out)" "$({ echo key,value && tail -qn +2 [0-9]*; } | "$BRC" -H -f csv)"
    run -0 "$BRC" -H -j3 --debug [0-9]*
    contains "$output" 'small files: threads 3'
}

@test "small, large, compressed and piped files mix, in every dialect" {
    local method
    printf 'a;1.0\n' >challenge
    printf 'a\t2\n' | gzip >packed
    "$YES" '"a",3' | head -1500000 >large
    : >empty
    for method in auto mmap read; do
        same "$(echo 'a|4' | "$BRC" -j3 --io=$method -f csv empty packed challenge large packed \
            challenge - empty challenge packed | tail -1)" a,1.0,3.0,4.0,1500007,4500013.0
    done
}

@test "notices come in the order of the files" {
    tables 40
    in_order [0-9]*
    same "$(subjects)" "$(printf ' %s' [0-9]*)"
}

@test "the first file that fails is reported, with the notices before it and none after" {
    local damage
    tables 30
    echo 'k,late' >>008
    for damage in 'echo k,early >>009' 'printf "PK\3\4" >009' 'rm 009' 'mkdir 009' \
        'rmdir 009 && gzip <010 | head -c 20 >009'; do
        eval "$damage"
        in_order {001..030}
        same "$(<out)" 'status 1'
        same "$(subjects)" "$(printf ' %s' {001..008} 008)"
        contains "$(<err)" '008:20002: '
        in_order {001..007} {009..030}
        same "$(<out)" 'status 1'
        contains "$(tail -1 err)" '1brc: 009:'
        same "$(grep -c '^1brc: 0[123]' err)" 0
    done
}

@test "the first file with a row gives the titles, and the first skipped row is named" {
    tables 20
    : >000
    echo 'k,oops' | tee -a 008 009 >>020
    sed -i '1s/key/first/' 001
    in_order -H --as-is --skip-bad -f csv [0-9]*
    same "$(head -c 6 out)" first,
    contains "$(<err)" '3 bad rows'
    contains "$(<err)" '008:20002'
}

@test "compressed files are unpacked at once, up to --jobs" {
    # Each program ends only when three have started.
    mkdir bin started
    printf '%s\n' '#!/bin/sh' 'touch started/$$; seq 20000 | sed s/^/a,/' \
        'until [ $(ls started | wc -l) -ge 3 ]; do sleep 0.02; done' >bin/zstd
    chmod +x bin/zstd
    printf '\x28\xb5\x2f\xfd' >small
    cp small large
    truncate -s 20M large
    same "$(PATH=bin:$PATH timeout 20 "$BRC" -j3 small large small)" '{a=1.0/10000.5/20000.0}'

    # Each program fails if two others are running.
    printf '%s\n' '#!/bin/sh' 'touch started/$$; sleep 0.05; running=$(ls started | wc -l)' \
        'rm started/$$; echo a,1; [ $running -le 2 ]' >bin/zstd
    rm started/*
    same "$(PATH=bin:$PATH "$BRC" -j2 small small small small small)" '{a=1.0/1.0/1.0}'
}

@test "a failure does not wait for later files, and ends their programs" {
    mkdir bin
    printf '%s\n' '#!/bin/sh' 'if [ $(wc -c) = 4 ]; then echo $$ >new; mv new id; exec sleep 60; fi' \
        'until [ -e id ]; do sleep 0.02; done; exit 4' >bin/zstd
    chmod +x bin/zstd
    printf '\x28\xb5\x2f\xfd.' >failing
    printf '\x28\xb5\x2f\xfd' >endless
    run -1 env PATH="bin:$PATH" timeout 20 "$BRC" -j2 failing endless
    same "$output" '1brc: failing: zstd could not unpack it, and exited with status 4'
    timeout 10 tail -s 0.02 --pid="$(<id)" -f id || [[ $(ps -o stat= -p "$(<id)") == Z* ]]
}

@test "a few descriptors are enough for any number of threads" {
    tables 100
    gzip 0?0
    zstd -q --rm 0?5
    in_order -H [0-9]*
    same "$(ulimit -n 16 && "$BRC" -j32 -H [0-9]* 2>&1)" "$(<out)"
}

@test "a thread whose mapped file shrinks in the middle of a block takes no further file" {
    # The first file holds the message back, and the tests of -w keep the second one busy.
    mkdir bin
    printf '%s\n' '#!/bin/sh' 'seq 20000 | sed s/^/a,/' \
        'until grep -q /shrinking /proc/$PPID/maps; do sleep 0.01; done' \
        'truncate -s 0 shrinking; sleep 0.2' >bin/zstd
    chmod +x bin/zstd
    printf '\x28\xb5\x2f\xfd' >first
    "$YES" a,1e0 | head -1390000 >shrinking
    echo a,1 >last
    run -1 env PATH="bin:$PATH" timeout 20 "$BRC" -j2 --io=mmap --where='2>-'{1..50} first shrinking last
    contains "$output" '1brc: shrinking: file shrank'
}

@test "a limit on processes that keeps a program from starting is blamed on --jobs" {
    echo a,1 | zstd >packed
    run -1 strace -f -o trace -e trace=vfork -e inject=vfork:error=EAGAIN "$BRC" -j2 packed packed
    contains "$output" '1brc: packed: cannot run zstd to unpack it: '
    contains "$output" 'try a lower --jobs'
}
