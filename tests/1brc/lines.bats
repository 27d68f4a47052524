#!/usr/bin/env bats
# Plain lines, the column 0 in every format, and --from.
# shellcheck disable=SC2016 # a test of 1brc may hold a $

load ../support/helpers
load ../support/1brc

LOG='1.2.3.4 - - [03/Mar/2026:10:00:01 +0100] "GET / HTTP/1.1" 200 5'

# counts RESULT INPUT OPTION...
counts() {
    gives "$1" "$2" -a count -f 1brc "${@:3}"
}

@test "the column 0 alone reads every line as it stands" {
    counts '{=2,  a =1, "b=1, k,v=2, sep=;=1}' '\nsep=;\nk,v\n a \n"b\nk,v\n\n' -k 0
    counts '{=1, #Fields: a=1, Total,3=1, {"a":1}=1}' '{"a":1}\r\n\r#Fields: a\r\nTotal,3' -k 0
    counts '{a=2}' '\xef\xbb\xbfa\r\na' -k 0
    counts '{=1, b=1}' 'a\n#c\n\nb\n' -k 0 --skip=1 --comment=#
    counts '{all=1}' '10:00:00,123 ERROR x\n10:00:01,456 INFO y\n' -k none -w '0~ERROR'
    counts '{ab=2}' 'ab,c\nab;d\n' -k 0:1-2
    gives $'line,count\na,1' 'a\n' -k 0 -f csv
    gives '{all=1.0/1.5/2.0}' '1\n2\n' -k none -v 0
    fails 2 "not a number: 'x'" '1\nx\n' -k none -v 0
}

@test "it counts as sort and uniq do, on every tier, compressed and in ranges" {
    local tier ending start
    python3 -c '
import random, sys
chance = random.Random(1)
words = ["".join(chance.choices("ab ,;#é", k=size)) for size in [*range(70), 200, 5000, 40000]]
for _ in range(60):
    print(*chance.choices(words[:chance.choice([2, 8, 71])], k=700), chance.choice(words), sep="\n")' >lf
    LC_ALL=C sort lf | uniq -c | sed -E 's/^ *([0-9]+) (.*)/\2\t\1/' >expected
    sed 's/$/\r/' lf >crlf
    tr '\n' '\r' <lf >cr
    gzip -1 <crlf >packed
    for ending in lf crlf cr packed; do
        for tier in $(native_tiers); do
            "$BRC" -k 0 -f tsv --isa="$tier" -j2 --read-size=100K "$ending" | sed 1d | cmp - expected
        done
    done
    for start in $(seq 0 100001 "$(wc -c <crlf)"); do
        "$BRC" -k 0 -f partial --range="$start:$((start + 100001))" crlf
    done | "$BRC" --merge -f tsv | sed 1d | cmp - expected
}

@test "beside other columns it is the row's text, in every format" {
    gives $'col0,v_sum\n" a ,1",1\n"""b\nc"",2",2' 'k,v\n a ,1\n\n"b\nc",2\n' -k 0 -a sum:v -f csv --quotes=double
    counts '{a=1}' 'k,v\n\xef\xbb\xbfa,1\r\nb,2\r\n' -k k -w '0="a,1"'
    counts '{a,1=2}' 'k,v\na,1\na,1\n' -k 0 -H
    counts '{a,1=1, b,2=1}' 'a,1\n\nb,2\n' -k 0 -t ,
    counts '{a=1}' 'a  x y\nb x\n' -t space --no-header -k 1 -w '0~x y'
    gives '{a=1.0/1.0/1.0}' 'a;1.0\nb;2.0\n' -w '0~a;1'
    counts "{$LOG=2}" "$LOG\0\0\xef\xbb\xbf$LOG\n" -k 0 -w status=200
    counts '{Total,3=1, a,3=1}' 'k,v\na,3\nTotal,3\n' -k 0 -H
}

@test "a header may name a column 0, but a zero in a row is no name" {
    counts '{5=1}' 'k,0,1\na,5,6\n' -k 0 -H
    counts '{a,0=1, b,1=1}' 'a,0\nb,1\n' -k 0 -w '2<5'
    counts '{b=1}' 'k,price\na,$0\nb,$4\n' -k k -w 'price!=$0'
}

@test "--from chooses the format" {
    counts '{a,b=2}' 'a,b\na,b\n' --from=lines -k 1
    counts '{200=1}' "cut\n$LOG\n" --from=log -k status --skip-bad
    counts "{$LOG=1}" "$LOG\n" --from=csv -k 1
    counts '{x=1}' '# note\n#k,v\nx,1\n' --from=csv -k k
    counts '{x=1}' 'y x\n' --from=csv -t space --no-header -k 2
    counts '{GET=1}' '#Version: 1.0\n#Fields: ip method\n1 GET\n' --from=w3c -k method
    fails 1 'no #Fields line' '1 GET\n' --from=w3c -k 2
    fails 1 'no #Fields line' '#Version: 1.0\n1 GET\n' --from=w3c -k 2
    run -1 "$BRC" --from=xml </dev/null
    contains "$output" "invalid argument 'xml' for '--from'"
    contains "$(echo a | "$BRC" --describe --from=lines)" '1brc --from=lines -k line'
}

@test "a line in no known format gets the options that cut it" {
    fails 1 '-t space cuts it at its blanks, and -e' 'some words here\nmore of them\n' -k level
    fails 1 'no known format' '2026-01-01 10:00:00,123 INFO up\n2026-01-01 10:00:01,456 INFO a, b\n' -k level
}
