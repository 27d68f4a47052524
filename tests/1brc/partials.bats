#!/usr/bin/env bats
# Partials without clauses, those of version 1, --merge, and the recipes of docs/partials.md.

load ../support/helpers
load ../support/partials

SAMPLE=$ROOT/tests/support/data/version-1.partial

# partial KEYS DECIMALS LINE...: a partial of version 1 with a good checksum. A | stands for a tab.
partial() {
    seal '1brc-partial 1' "keys $1" "decimals $2" "${@:3}"
}

# recipe WORDS: run the block of docs/partials.md that holds these words.
recipe() {
    recipe_text "$1" >recipe.sh
    PATH=$BIN:$PATH PARALLEL_HOME=$PWD PARALLEL=-j3 sh recipe.sh
}

@test "the version 1 sample is read, and loses nothing in today's version" {
    "$BRC" --merge -f partial "$SAMPLE" | "$BRC" --merge -f json | cmp - "${SAMPLE%.partial}.json"
    "$BRC" --merge -f json "$SAMPLE" | cmp - "${SAMPLE%.partial}.json"
}

@test "a partial ends with what cksum prints" {
    "$GEN" --workload=10k 20000 | "$BRC" -f partial >all.partial
    same "$(tail -n 1 all.partial)" "end $(head -n -1 all.partial | cksum)"
}

@test "merged parts equal a single run, from files or a stream, in every format" {
    local format
    weather 1 300 >a.csv
    weather 301 301 >b.csv
    weather 1 0 >c.csv
    for part in a b c; do
        "$BRC" -k location -v temp_min -f partial $part.csv >$part.partial
    done
    for format in 1brc table tsv csv json partial; do
        "$BRC" -k location -v temp_min -f $format -p 4 ./?.csv >single
        "$BRC" --merge -f $format -p 4 c.partial - a.partial <b.partial | cmp - single
        cat ./?.partial | "$BRC" --merge -f $format -p 4 | cmp - single
    done
}

@test "the first titles and the most decimals win" {
    {
        partial 1 0 'row|a|1|1|1|1'
        partial 1 3 'titles|first'
        partial 1 1 'titles|second' 'row|b|0|0|1|0' 'row|a|2.5|2.5|1|2.5'
    } >in
    same "$("$BRC" --merge -f csv in | head -n 2)" $'first,min,mean,max,count,sum\na,1.000,1.750,2.500,2,3.500'
}

@test "counts pass 32 bits and sums 128, and a count never wraps" {
    partial 1 1 'row|a|-1.0|99.9|4294967295|4294967295.0' >in
    same "$("$BRC" --merge -f csv in in | sed 1d)" 'a,-1.0,1.0,99.9,8589934590,8589934590.0'
    local least=-9999999999999999999
    partial 1 0 "row|a|$least|$least|9000000000000000000|-89999999999999999991000000000000000000" >in
    same "$("$BRC" --merge -f csv in in | sed 1d)" \
        "a,$least,$least.0,$least,18000000000000000000,-179999999999999999982000000000000000000"
    refused "in:4: this key's count would pass" in in in
}

@test "a partial is refused when cut anywhere, or with any byte changed" {
    partial 1 1 'titles|t' 'row|a\x09|-1.5|2.0|2|0.5' >whole
    python3 - "$BRC" <<'END'
import subprocess, sys
whole = open("whole", "rb").read()
def merge(data):
    return subprocess.run([sys.argv[1], "--merge"], input=data, capture_output=True)
assert merge(whole).returncode == 0
for n in range(len(whole)):
    for data in whole[:n], whole[:n] + bytes([whole[n] ^ 1]) + whole[n + 1:]:
        run = merge(data)
        assert (run.returncode, run.stdout) == (1, b"") and b"partial" in run.stderr, data
END
}

@test "each kind of bad input has its message" {
    partial 1 0 'row|a|1|1|1|1' 'row|b|1|1|1|1' >good
    : >in
    refused '1brc: in:1: not a partial: the input is empty' good in
    echo 'a;1.0' | cat good - >in
    refused '1brc: in:7: not a partial' in
    sed '1s/1$/4/' good >in
    refused '1brc: in:1: the partial is of a newer version' in
    head -n 5 good >in
    refused '1brc: in:6: the partial is cut off' in
    head -c 45 good >in
    refused '1brc: in:4: the partial is cut off' in
    sed 4d good >in
    refused '1brc: in:5: the partial is damaged: its checksum does not match' in
    sed 's/$/\r/' good >in
    refused '1brc: in:1: the partial is damaged' in
    partial 2 0 >in
    refused '1brc: in:2: the partials differ in their number of key columns' good in
    refused '1brc: absent: No such file or directory' absent
    refused '1brc: .: Is a directory' .
}

@test "other data is refused at once, even without a line end" {
    local writer
    mkfifo endless
    # The writer never closes the pipe, so only a reader that does not wait can end.
    exec {writer}<>endless
    printf '%01000d' 0 >&"$writer"
    refused '1brc: endless:1: not a partial' endless
    { partial 1 0 && printf '%01000d' 0; } >&"$writer"
    refused '1brc: endless:5: not a partial' endless
}

@test "a good checksum does not excuse a bad line" {
    local row
    for row in 'a|2|1|2|3' 'a|1|1|0|0' 'a|1|2|1|1' 'a|1|5|3|6' 'a|1|5|3|12' 'a|1.25|2|2|3.25' \
        'a|1|1|1' 'a|1|1|1|1|' 'a|b|1|1|1|1' 'a|1.|1|1|1' 'a|+1|1|1|1' 'a|1|1|x|1' 'a|1|1' \
        'a\n|1|1|1|1' 'a\xAF|1|1|1|1' 'a|0|0|18446744073709551616|0' \
        'a|0|10000000000000000000|2|10000000000000000000'; do
        partial 1 1 "row|$row" >in
        refused 'in:4: the partial is damaged' in
    done
    partial 1 19 >in
    refused 'in:3: the partial is damaged' in
    partial 65537 0 >in
    refused 'in:2: the partial is damaged' in
    partial 0 0 titles >in
    refused 'in:4: the partial is damaged' in
    partial 2 0 'titles|one' >in
    refused 'in:4: the partial is damaged' in
}

@test "the manual's own partial is sound" {
    same "$(recipe 'cksum <body')" '{Oslo=-3.0/2.5/8.0}'
}

@test "version 1 merges with today's by the number of key columns, up to 65,536" {
    local key
    key=$(seq -s '|' 65536)
    partial 65536 0 "row|$key|1|3|2|4" >old
    "$BRC" --merge -f partial old >new
    same "$("$BRC" --merge -f tsv old new | sed 1d | cut -f 65536-)" $'65536\t1\t2.0\t3\t4\t8'
    partial 1 0 'row|a|1|3|2|4' >old
    printf 'v,k\n8,a\n' | "$BRC" -k k -v v -f partial >new
    same "$("$BRC" --merge old new)" '{a=1.0/4.0/8.0}'
}

@test "the --pipepart recipe equals a single run, and fails with a job" {
    "$GEN" 5000 >measurements.txt
    same "$(recipe '-a measurements.txt')" "$("$BRC" measurements.txt)"
    echo 'Oslo;warm' >>measurements.txt
    run -1 --separate-stderr recipe '-a measurements.txt'
    same "$output" ''
}

@test "the recipes for a file with a header equal a single run, and fail with a job" {
    local words
    mkdir logs
    weather 1 1500 >weather.csv
    weather 1 700 >logs/a.csv
    weather 701 1500 >logs/b.csv
    "$BRC" -k location -v temp_min -f table weather.csv >single
    for words in '--header :' --range= logs/; do
        recipe "$words" | cmp - single
    done
    echo '1,Oslo,warm' | tee -a weather.csv >>logs/b.csv
    for words in --range= logs/; do
        run -1 --separate-stderr recipe "$words"
        same "$output" ''
    done
}

@test "no shell takes a recipe's test for a redirection" {
    local words
    mkdir logs
    weather 1 1500 | tee logs/a.csv >weather.csv
    "$BRC" -k location -v temp_min -w 'date>=500' -f table weather.csv >single
    for words in '--header :' --range= logs/; do
        recipe_text "$words" | sed "s/-v temp_min/& -w 'date>=500'/" >recipe.sh
        PATH=$BIN:$PATH PARALLEL_HOME=$PWD sh recipe.sh | cmp - single
    done
    [[ ! -e =500 ]]
}
