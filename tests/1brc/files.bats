#!/usr/bin/env bats
# How 1brc recognises a file: its encoding, delimiter, header and columns; and its options.

load ../support/helpers
load ../support/1brc

ONE='{a=1.0/1.0/1.0}'

# rejects MESSAGE OPTION...: a usage error.
rejects() {
    run -1 "$BRC" "${@:2}" /dev/null
    contains "$output" "$1"
    contains "$output" --help
}

@test "each of four delimiters is recognised, and any other can be named" {
    gives "$ONE" 'a;1\n'
    gives "$ONE" 'a\t1\n'
    gives "$ONE" 'a,1\n'
    gives "$ONE" 'a|1\n'
    gives "$ONE" 'a:1\n' -t :
    gives "$ONE" 'a\t1\n' -t tab
    gives "$ONE" 'a\t1\n' --delimiter='\t'
    gives "$ONE" 'SEP=:\r\na:1\n'
    gives "$ONE" 'sep=:\na,1\n' -t ,
    fails 1 '-t names the delimiter' 'a:1\n'
}

@test "among several candidates, quotes and the following rows decide" {
    gives '{a;"b|c=1.0/1.0/1.0}' '"a;""b|c",1\n'
    gives '{a|b=1.0/1.0/1.0, c=2.0/2.0/2.0}' 'a|b,1\nc,2\n'
    gives '{a,b=1.0/1.0/1.0, c=2.0/2.0/2.0}' 'a,b|1\nc|2\n'
    gives '{a=1.5/2.0/2.5}' 'a;1,5\na;2,5\n'
    gives '{Paris, France=1.0/1.0/1.0}' 'Paris, France\t1\n'
}

@test "UTF-16 is decoded, and other encodings pass through" {
    gives '{é=1.0/1.0/1.0}' '\xff\xfe\xe9\0\t\0001\0\r\0\n\0'
    gives '{é=1.0/1.0/1.0}' '\xfe\xff\0\xe9\0,\0001'
    gives $'{\xe9=1.0/1.0/1.0}' '\xe9,1\n'
    gives 'status 1' '\xfe\xff\0a\0,\0001' --range=0:4
    contains "$(<err)" iconv
}

@test "a file that is not text gets advice" {
    local pair
    for pair in 'PK\3\4=unzip -p' 'PK\3\4=xlsx' '\xff\xfe\0\0=UTF-32' '1brc-partial 1\n=--merge'; do
        gives 'status 1' "${pair%=*}"
        contains "$(<err)" "${pair#*=}"
    done
}

@test "a first row whose value is a word is a header, with a notice" {
    local word
    for word in temp PM2.5 °C '"_1"' '(mm)'; do
        gives "$ONE" "k,$word\na,1\n"
        contains "$(<err)" 'as a header'
    done
    gives "$ONE" 'k,2024\na,1\n' -H
    same "$(<err)" ''
    gives "$ONE" 'b;2.0\na;1.0\n' -H
}

@test "a damaged number in the first row is no header" {
    local text
    for text in 12.x '#5' -x '?' Inf infinity ６.５; do
        fails 1 'not a number' "b;$text\na;1\n"
    done
    fails 1 'missing value' 'b;NA\na;1\n'
}

@test "columns are found by name, whatever its case and spaces" {
    gives "$ONE" 'Wert, Ort \n1,a\n' -k ort -v ' WERT'
    gives "$ONE" '" ΠΌΛΗ ",Température,ГОД,Łódź\na,1,1,1\n' -k πόλη -v TEMPÉRATURE
    gives "$ONE" 'k,ГОД,x\na,1,2\n' -v год
    gives "$ONE" 'k,ŁÓDŹ,x\na,1,2\n' -v łódź
    gives "$ONE" 'k,"say ""x"", y",\xff\na,1,2\n' -v 'say "x", y'
    gives "$ONE" 'k,2023,2024\na,2,1\n' -H -v 2024
}

@test "a column that is missing, doubtful or not chosen gets the list" {
    local list="the columns are 1 'k', 2 'v', 3 'V'"
    fails 1 "-v, and the key with -k, or count rows with -a count; $list" 'k,v,V\n'
    fails 1 "no column 'w'; $list" 'k,v,V\n' -v w
    fails 1 "no column 4; $list" 'k,v,V\n' -v 4
    fails 1 "several columns are named 'v'" 'k,v,V\n' -v v
    fails 1 "100 '100' and 50 more" "$(seq -s, 150)"
}

@test "titles, comments and units are dropped, or the message says how" {
    fails 1 '--skip=' 'Report\nk,v\na,1\n' -v 2 --no-header
    fails 1 '--skip=1' 'Report, final\nk,v,w\na,1,2\n' -v x
    fails 2 '--skip=' 'Report, final\nk,v\na,1\n'
    gives "$ONE" '"Report\n\nk,v\na,1\n' -v v --skip=2
    gives '{}' 'a,1\n' --skip=5
    fails 1 --comment '# note\na,1\n' --no-header
    gives "$ONE" '# note\na;1.0\n#a;2.0\n' --comment '#'
    fails 2 --skip-bad 'k,v\n,mm\na,1\n' -v v
    gives "$ONE" 'k,v\n,mm\na,1\n' -v v --skip-bad
}

@test "recognition loses nothing when the start of a pipe is long" {
    same "$({ seq 40000 && printf 'k,%200000s\na,1\n' v; } | "$BRC" --skip=40000 -v v)" "$ONE"
    same "$(seq -f 'a;%g,5' 40000 | "$BRC")" '{a=1.5/20001.0/40000.5}'
}

@test "several files are recognised one by one, and summarised together" {
    printf 'city,mm\na,1\n' >one
    printf 'MM;City\r\n3;a\r\n' >two
    same "$("$BRC" -k city -v mm -f csv one - two <<<$'city|mm\na|2')" \
        $'city,min,mean,max,count,sum\na,1,2.0,3,3,6'
    run -1 "$BRC" -k city -v mm one absent two
    same "$output" '1brc: absent: No such file or directory'
    run -1 "$BRC" .
    same "$output" '1brc: .: Is a directory'
}

@test "the same bytes are another key in a file of another dialect" {
    printf 'sep=,\n1,a,b;c\n1,a,b;c\n' >commas
    printf 'sep=;\n1;a,b;c\n1;a,b;c\n' >semicolons
    same "$("$BRC" -k 2,3 -v 1 commas semicolons)" '{a,b;c=1.0/1.0/1.0, a,b,c=1.0/1.0/1.0}'
}

@test "bad option values are usage errors" {
    local value
    for value in '' ab '"' $'\n' $'\r'; do
        rejects --delimiter -t "$value"
        rejects --comment --comment="$value"
    done
    for value in '' 1,,2 '1,'; do
        rejects --key -k "$value"
    done
    for value in '' 5 x:5 5:x 1:2x 2:1 0:9223372036854775808; do
        rejects --range --range="$value"
    done
    rejects 'at most 32' -k "$(seq -s, 33)"
    rejects --skip --skip=-1
    rejects --precision -p 101
    rejects --format -f xml
}

@test "options that contradict each other are refused" {
    rejects '--strict cannot be combined with --skip-bad' --skip-bad --strict
    rejects '--merge cannot be combined with --key' --merge -k 1
    rejects '--merge cannot be combined' --merge --range=0:1
}
