#!/usr/bin/env bats
# How 1brc splits rows and fields, and what it says about a bad one.

load ../support/helpers
load ../support/1brc

# long COUNT: that many letters.
long() {
    head -c "$1" /dev/zero | tr '\0' x
}

@test "the challenge's dialect keeps names byte for byte, and CSV does not" {
    gives '{ a =1.0/1.0/1.0, "b"=2.0/2.0/2.0, c,d=3.0/3.0/3.0}' ' a ;1.0\n"b";2.0\nc,d;3.0\n'
    gives '{a=1.0/1.0/1.0, b=2.0/2.0/2.0}' ' a ;1.0\n"b";2.0\n' -t ';'
    gives '{a=1.0/1.0/1.0, b=2.0/2.0/2.0}' '"b";2.0\n a ;1.0\n'
    gives '{a=1.0/1.0/1.0}' ' a ;1\n'
}

@test "a challenge file may go on with any numbers, and its quotes stay text" {
    local rows='a;1.0\nb;1\nb;2\nb;3\nb;4,25\n"b";5\n"b";6\n b;7\n b;8\n'
    gives '{ b=7.00/7.50/8.00, "b"=5.00/5.50/6.00, a=1.00/1.00/1.00, b=1.00/2.56/4.25}' "$rows"
    fails 10 'not a number' "$rows"'b;"9"\n'
    fails 10 'found 3' "$rows"'"b;c";9\n'
    fails 10 'empty name' "$rows"';9\n'
    gives '{a=1.0/1.0/1.0, b=1.0/2.5/4.0}' 'a;1.0\nb;1\nb;2\nb;3\nb;4\n;9.999\n;9.999\n' --skip-bad
}

@test "any line ends, a byte-order mark, blank rows and no last line end are accepted" {
    gives '{a=1.0/2.5/4.0}' '\xef\xbb\xbf\na;1.0\r\n\r\na;2.0\r;\n \na;3.0\n\n\ra;4.0'
    gives '{a=1.0/2.5/4.0}' '\xef\xbb\xbf,\na,1\r\n\r\na,2\r,,\n"",""\na,3\n\n\ra,4'
    gives '{}' ''
    gives '{}' '\n\r\n;;\n'
}

@test "quoted fields hold delimiters, doubled quotes and line breaks" {
    gives '{a,b=1.0/1.0/1.0, say "hi"=2.0/2.0/2.0}' '"a,b",1\n"say ""hi""","2"\n'
    gives $'{a\nb,9\r\nc=1.0/1.5/2.0}' '"a\nb,9\r\nc",1\n"a\nb,9\r\nc",2\n'
    gives '{ a =2.0/2.0/2.0, a=1.0/2.0/3.0}' '  "a" , 1\n" a ",2\n\ta\t," 3 "\n'
}

@test "a quote within a field or a comment is text" {
    gives '{12" pipe=1.0/1.5/2.0, b=3.0/3.0/3.0}' '12" pipe,1\nb,3\n12" pipe,2\n'
    gives $'{a=1.0/1.0/1.0, b\n#c=2.0/2.0/2.0}' '#,"\na,1\n# 5" x,"y\n"b\n#c",2\n#z,9\n' --comment='#'
}

@test "a bad quote is an error, and one that may hide rows cannot be skipped" {
    fails 2 'text after a closing quote' 'a,1\n"b"c,2\n'
    fails 1 'text after a closing quote' '""b,2\n'
    gives '{a=1.0/1.0/1.0}' 'a,1\n"b"c,2\n' --skip-bad
    fails 2 'not closed' 'a,1\n"b,2\nc,3\n' --skip-bad
    fails 2 'not closed' 'a,1\n"b,2\n"c",3\n' --skip-bad
    fails 1 'not closed' '"a,1\n'
}

@test "the field count must be the first row's, but for empty fields at the end" {
    fails 2 'expected 2 fields like the first row, found 3' 'a,1\nb,2,3\n'
    fails 2 'found 2' 'a,1,x\nb,2\n' -v 2
    fails 2 'found 4' 'a,1,\nb,2,3,\n'
    gives '{a=1.0/2.0/3.0}' 'a,1,\na,2\na,3,,""\n'
    gives '{a=1.0/1.5/2.0}' 'a,1,\na,2,x\n'
}

@test "-t space takes runs of blanks, quotes and any field count" {
    gives '{GET /a=1.0/1.5/2.0}' ' x  "GET /a"\t1\ny "GET /a" 2 more fields \n' -t space -k 2 -v 3
    fails 2 'missing value' 'x a 1\ny\n' -t space -v 3
    gives '{y=1.0/1.0/1.0}' 'x a\ny a 1\n' -t space -v 3 --skip-missing
    gives '{=1.0/1.0/1.0}' 'x  1\n' -t ' ' -k 2 -v 3
}

@test "keys may have several columns in any order, or none" {
    gives '{a,x=1.0/2.0/3.0, a,y=2.0/2.0/2.0}' 'a,x,1\na,y,2\n"a", x,3\n' -k 1,2 -v 3
    gives '{x,a=1.0/2.0/3.0, y,a=2.0/2.0/2.0}' 'a,x,1\na,y,2\n"a", x,3\n' -k 2 -k 1 -v 3
    gives '{all=1.0/1.5/2.0}' 'a,1\nb,2\n' -k none
    gives '{all=1.0/1.5/2.0}' '1\n\n2\n' -k none
    gives '{=1.0/1.0/1.0}' ',1\n'
}

@test "an error names the first bad row by its true line" {
    fails 7 "'b,x'" 'title\n\nk,v\r"a\r\n\n",1\r\nb,x\nc,y\n' --skip=1 -H
    fails 5 "'b;'" '\xef\xbb\xbfa;1.0\r\n\r\ra;1.0;\r\nb;\nc\n'
}

@test "a bad row is shown escaped, and cut short between characters" {
    fails 2 "'\\x1b[m\\xff;x'" 'a;1.0\n\e[m\xff;x\n'
    fails 2 "'$(long 71)'..." "a;1.0\n$(long 71)é and so on\n"
}

@test "skipped rows are counted on standard error" {
    local rows='a,1\na,NA\na,x\na\na,\na,3\n'
    gives '{a=1.0/2.0/3.0}' "$rows" --skip-bad
    contains "$(<err)" '1brc: skipped 4 bad rows; the first is at in:2: missing value'
    gives '{a=1.0/2.0/3.0}' "$rows" --skip-bad --skip-missing
    same "$(cut -d';' -f1 err)" $'1brc: skipped 2 rows with a missing value\n1brc: skipped 2 bad rows'
    fails 3 'not a number' "$rows" --skip-missing
    gives '{a=1.0/1.0/1.0}' 'garbage\na;1.0\n' --skip-bad
    contains "$(<err)" '1brc: skipped 1 bad row; the first is at in:1: '
}

@test "a row of 16 MiB is read, and a longer one is refused wherever it stands" {
    long $((16 * 1024 * 1024 - 4)) >name
    { printf 'a;1.0\n' && cat name && printf ';2.0\r\n'; } >in
    same "$("$BRC" -f tsv in | cut -f2)" $'min\n1.0\n2.0'
    same "$("$BRC" -f tsv -t ';' in | cut -f2)" $'min\n1.0\n2.0'
    { printf 'a;1.0\nx' && cat name && printf ';2.0\n'; } >in
    for options in --skip-bad '-t;' --read-size=64M --skip=1 --skip=2; do
        run -1 "$BRC" "$options" in
        contains "$output" '1brc: in:2: the row is too long'
    done
    run -1 "$BRC" /dev/zero
    contains "$output" ':1: the row is too long'
    run -1 "$BRC" < <(printf 'a,1\n"' && "$YES")
    contains "$output" ':2: a quote is not closed'
}

@test "a row of a million quoted fields is cut in linear time" {
    { echo a,1 && printf b,2 && "$YES" ',"x"' | head -n 1000000 | tr -d '\n' && echo; } >in
    run -1 timeout 60 "$BRC" --comment='#' in
    contains "$output" 'in:2: expected 2 fields like the first row, found 1000002'
}

@test "--strict accepts only the challenge's rows" {
    gives "{\"a=-99.9/-49.9/0.0, $(long 100)=9.9/9.9/9.9}" "\"a;-99.9\n\"a;-0.0\n$(long 100);9.9\n" --strict
    local row
    for row in '' 'a;1' 'a;1.00' 'a;01.0' 'a;100.0' 'a;+1.0' 'a;1,0' 'a; 1.0' 'a;1.0;' 'a;-.5' 'a;1.x'; do
        fails 2 'expected name;value' "a;1.0\n$row\n" --strict
    done
    fails 1 '1 to 100 bytes' ';1.0\n' --strict
    fails 1 '1 to 100 bytes' "$(long 101);1.0\n" --strict
    fails 1 'not UTF-8' '\xed\xa0\x80;1.0\n' --strict
    fails 1 'lone LF' 'a;1.0\r\n' --strict
    fails 2 'lone LF' 'a;1.0\na;1.0' --strict
    fails 1 'byte-order mark' '\xef\xbb\xbfa;1.0\n' --strict
}

@test "--strict allows 10,000 names" {
    seq -f '%g;1.0' 10000 >in
    run -0 "$BRC" --strict in
    run -1 "$BRC" --strict in - <<<'more;1.0'
    same "$output" '1brc: there are more names than the 10000 that the challenge allows'
}

@test "two ranges count every row once, wherever they meet" {
    local at
    printf '\xef\xbb\xbf"k\n",v\r\na,1\r\n"b",2\ra,4\n\nb,8' >in
    for at in $(seq 0 32); do
        "$BRC" -v v -f partial --range=":$at" in >first
        "$BRC" -v v -f partial --range="$at:" < <(cat in) >second
        same "$at $("$BRC" --merge first second)" "$at {a=1.0/2.5/4.0, b=2.0/5.0/8.0}"
    done
}

@test "in a range, errors have their true line, and a quoted line break is one" {
    local rows='k,v\na,1\r\na,y\ra,3\na,x\n'
    fails 5 "'a,x'" "$rows" -H --range=10:
    fails 3 "'a,y'" "$rows" -H --range=1:1K
    run -1 "$BRC" -H --range=10: < <(cat in)
    contains "$output" '1brc: -:5: '
    fails 2 '--range' 'a,1\n"b\nc",2\n' --range=2:6 --skip-bad
}

@test "many blocks of rows give the same result on every tier" {
    local tier
    awk 'BEGIN {
        long = "a key too long to be remembered as it is"
        for (i = 1; i <= 6000; i++) printf "%s,%s,%d.5\r\n", i % 2 ? "\"k\"" : long, i % 500 ? "" : "\"\n\"", i
        printf "k,%9000s,0.5\r\n", ""
    }' >in
    for tier in $(native_tiers); do
        same "$("$BRC" --isa="$tier" -v 3 -f tsv in | cut -f2,4-)" \
            $'min\tmax\tcount\tsum\n2.5\t6000.5\t3000\t9004500.0\n0.5\t5999.5\t3001\t9001500.5'
        run -1 "$BRC" --isa="$tier" -v 3 < <(cat in - <<<'k,,x')
        contains "$output" '1brc: -:6014: '
    done
}
