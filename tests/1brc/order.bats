#!/usr/bin/env bats
# The order of 1brc's rows: by key, by number, and with --sort, --reverse and --top.
# From about 16,000 keys on, the sort uses splitters and threads print in turns.

load ../support/helpers

export LC_ALL=C

# keys OPTION...: the keys of the file `in`, in the order of the result, on one line.
keys() {
    "$BRC" -t , --no-header -f tsv "$@" in | sed 1d | cut -f1 | paste -sd' '
}

# table EXPRESSION: write 40,000 rows to `in`, from an awk expression of a shuffled i.
table() {
    awk -v OFS='\t' "BEGIN { for (n = 0; n < 40000; n++) { i = n * 7919 % 40009; print $1 } }" >in
}

# prints OPTION...: on one thread and on several, the rows are those on standard input.
prints() {
    local jobs
    cat >expected
    for jobs in 1 4; do
        "$BRC" -j$jobs -t tab --no-header -f tsv "$@" in | sed 1d | cmp - expected
    done
}

@test "a column of numbers is ordered by value, and equal values by their bytes" {
    printf '%s,1\n' 10 9 0 9999999999999999999 100 >in
    same "$(keys -a count)" '0 9 10 100 9999999999999999999'
    printf '%s,1\n' 10 1.0 -2 1e1 007 1 -10 .5 1.000000000000000001 +1 >in
    same "$(keys -a count)" '-10 -2 .5 +1 1 1.0 1.000000000000000001 007 10 1e1'
    same "$(keys -k 1,2 -a count)" "$(keys -a count)"
    same "$(keys -a count --reverse)" '1e1 10 007 1.000000000000000001 1.0 1 +1 .5 -2 -10'
}

@test "one key that is no number leaves its column in the order of bytes" {
    local odd
    for odd in x NA 9x 99999999999999999999 '"9,5"'; do
        printf '%s,1\n' 2 10 "$odd" >in
        same "$(keys -a count)" "10 2 ${odd//\"/}"
        same "$(keys -k 1,2 -a count)" "10 2 ${odd//\"/}"
    done
}

@test "one value column without -a, and a partial, keep the order of bytes" {
    printf '%s,1\n' 2 10 >in
    same "$(keys -v 2)" '10 2'
    same "$(keys -v 2 --reverse)" '2 10'
    "$BRC" -a count -f partial in >saved
    same "$(grep ^row saved | cut -f2 | paste -sd' ')" '10 2'
    same "$("$BRC" --merge -f 1brc saved)" '{2=1, 10=1}'
}

@test "each column of a key has its own order" {
    printf '%b\n' abcdefg,10,10 abcdefg,9,x abcdefgh,1,x abcdefg,10,9 'abcdef\0,5,x' ,3,x abcdef,20,x >in
    same "$("$BRC" --no-header -t , -k 1,2,3 -a count -f 1brc in | tr '\0' @)" \
        '{,3,x=1, abcdef,20,x=1, abcdef@,5,x=1, abcdefg,9,x=1, abcdefg,10,10=1, abcdefg,10,9=1, abcdefgh,1,x=1}'
}

@test "--sort keeps ties in key order and empty figures last, in both directions" {
    printf '%s\n' 10,5 9,5 3, 20, 1,-7 2,8 >in
    same "$(keys -v 2 -a sum --sort=sum)" '2 9 10 1 3 20'
    same "$(keys -v 2 -a sum --sort=sum --reverse)" '1 9 10 2 3 20'
    same "$(keys -v 2 -a sum,count --top=2)" '2 9'
    same "$(keys -v 2 -a sum --top=2 --reverse)" '1 9'
    same "$(keys -v 2 -a sum --top=7)" '2 9 10 1 3 20'
}

@test "--sort goes by the exact value, not by the printed one" {
    printf '%s\n' a,1e18 b,1000000000000000000.000000000000000002 c,1e18 \
        d,1000000000000000000.000000000000000001 >in
    same "$(keys -v 2 -p 0 --sort=mean)" 'b d a c'
    same "$(keys -v 2 -p 0 --sort=mean --reverse)" 'a c d b'
    same "$(keys -v 2 --top=1)" b
}

@test "many keys are in order, whatever they share" {
    local key
    for key in '"k" i' 'sprintf("k%09d", n)' 'sprintf("%0200dx", i)' \
        '(i % 10 ? "https://example.org/a/long/path/" : i % 7 "/") i'; do
        table "$key, 1"
        sort in | prints -a count
    done
    sort -r in | prints -a count --reverse
}

@test "many numbers are in order" {
    table 'i * 37, 1'
    sort -n in | prints -a count
    table '(i - 20000) / 8, 1'
    sort -n in | prints -a count
    table '"group-number-" i % 3, i % 11, i, 1'
    sort -k1,1 -k2,2n -k3,3n in | prints -k 1,2,3 -a count
    table '(n == 30000 ? "x" : i), 1'
    sort in | prints -a count
}

@test "many rows are ranked, with few ties and with many" {
    local figure top
    for figure in 'i * 13 % 20011 - 9000' 'i % 3' 'sprintf("1000000000000000000.%018d", i % 501)'; do
        table "\"k\" i, $figure"
        sort -k2,2nr -k1,1 in >ranked
        prints -v 2 -a sum --sort=sum <ranked
        for top in 1 10 9000; do
            head -n $top ranked | prints -v 2 -a sum --top=$top
        done
        sort -k2,2n -k1,1 in | prints -v 2 -a sum --sort=sum --reverse
    done
}

@test "threads print what one does, in every format, around rows larger than their buffers" {
    local format
    table '"k" i, i % 7, i / 4'
    for format in 1 2 3; do
        printf 'k%s%0600000d\t1\t1\n' $format 0
    done >>in
    for format in 1brc table tsv csv json partial; do
        "$BRC" -j1 -k 1,2 -v 3 -f $format in >expected
        "$BRC" -j5 -k 1,2 -v 3 -f $format in | cmp - expected
        same "$(grep -o 'k[0-9]' expected | wc -l)" 40003
    done
}

@test "without memory for the threads' buffers, the main thread prints all" {
    need_strace
    table '"k" i, 1'
    strace -o trace -e trace=mmap "$BRC" -j1 in >expected
    # The last mapping is that of the buffer. The program break must not stand in for it.
    strace -o failed -e trace=mmap,brk -e inject=mmap:error=ENOMEM:when="$(grep -c ^mmap trace)+" \
        -e inject=brk:retval=4096 "$BRC" -j1 in | cmp - expected
    same "$(grep -c '^mmap.*INJECTED' failed)" 1
}

@test "a few hundred rows start no thread, and leave in one write" {
    need_strace
    seq -f 'k%g;1.0' 500 >in
    strace -f -o trace -e trace=clone,write "$BRC" -f table in >out
    same "$(grep -c 'clone(' trace) $(grep -c 'write(' trace)" '0 1'
}
