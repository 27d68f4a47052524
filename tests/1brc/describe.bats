#!/usr/bin/env bats
# --describe: what it says of a file, and that its command works.

load ../support/helpers

# run_suggestion FILE OPTION...: describe a file into `said`, and run the command at its end.
run_suggestion() {
    "$BRC" --describe "${@:2}" -- "$1" >said
    local command
    command=$(tail -n 1 said)
    eval "\"\$BRC\" -f 1brc ${command#1brc }" 2>err
}

# suggests COMMAND RESULT INPUT OPTION...: INPUT is a format for printf.
suggests() {
    # shellcheck disable=SC2059 # the input is a format
    printf -- "$3" >in
    same "$(run_suggestion in "${@:4}")" "$2"
    same "$(tail -n 1 said)" "1brc $1 in"
}

FIGURES='-a count,min,mean,max'

@test "the command keeps the rows of data, and only those" {
    suggests "-k item -v amt $FIGURES -w item'!='Total" '{tea=2/1.0/1.50000/2.0}' \
        'item,amt\ntea,1.0\ntea,2.0\nTotal,3.0\n'
    suggests "--skip=1 -k 1 -v 3 $FIGURES -H" '{N=1/12/12.0000/12, S=1/22/22.0000/22}' \
        'region,sales,sales\n,2023,2024\nN,10,12\nS,20,22\n'
    suggests "-t space --ragged -k disk -v used $FIGURES" '{a=1/5/5.0000/5}' \
        'disk used mounted on\na 5 /\n' -t space
    suggests "-t space -k a -v b $FIGURES" '{x=2/1/1.0000/1}' '#Fields: a b\nx 1\n#End\nx -\n'
}

@test "the work follows the bytes, not the columns" {
    command -v valgrind >/dev/null || skip "needs valgrind"
    local columns counts=()
    for columns in 100 1000; do
        awk -v n="$columns" 'BEGIN { for (i = 1; i <= 50000; i++)
            printf "%s%s", i <= n ? "c" i : i % 997, i % n ? "," : "\n" }' >in
        valgrind --tool=callgrind --callgrind-out-file=calls "$BRC" --describe in >said 2>err
        counts+=("$(sed -n 's/.*Collected : //p' err)")
    done
    ((counts[1] < 3 * counts[0]))
}

@test "a table is described in full" {
    printf 'day;town;note;mm\n1;Oslo;;1,5\n2;"""Rome""";NA;2\n3;Oslo;;\n' | gzip >rain.gz
    run -0 "$BRC" --describe rain.gz
    same "$output" "file:        rain.gz
compression: gzip
encoding:    UTF-8
delimiter:   ';'
header:      line 1
rows:        3, the whole file

column  kind    name and values
     1  number  day: '1', '2', '3'
     2  text    town: 'Oslo', '\"Rome\"'
     3  empty   note
     4  number  mm: '1,5', '2'

1brc -k town -v mm $FIGURES rain.gz"
}

@test "the command names columns where a plain name finds them" {
    suggests "-k k -v v $FIGURES" '{a=1/1/1.0000/1}' 'k,v\na,1\n'
    suggests "$FIGURES --no-header" '{a,1,b=1/1.0/1.00000/1.0}' 'a,1,b;1.0\n'
    suggests "-k 1 -v 3 $FIGURES -H" '{a=1/2/2.0000/2}' 'none,v,V\na,1,2\n'
    suggests "-k 1 -v 3 $FIGURES -H" '{a=1/2/2.0000/2}' '"a, b",2014,2015\na,1,2\n'
    suggests "-k site -v mm $FIGURES" '{a=1/2/2.0000/2}' '"site","mm"\n"1","a",2\n'
    suggests "-k state -v 2 $FIGURES" '{a=1/2/2.0000/2}' 'state,2022\na,2\n'
    suggests '-k name -a count' '{Ann=1}' 'name,town\nAnn,Oslo\n'
    suggests "-k none -v 1 $FIGURES --no-header" '{all=2/1/1.5000/2}' '1\n2\n'
}

@test "the command has the options that the file needs" {
    local one='{a=2/1/1.5000/2}'
    suggests "--skip=2 -k k -v v $FIGURES" "$one" 'Report, final\n\nk;v\na;1\na;2\n'
    suggests "--skip=1 -k k -v v $FIGURES" "$one" 'Report,,\nk,v,w\na,1,\na,2,\n'
    suggests "-t space -k k -v v $FIGURES" "$one" 'k  v\na  1\na  2\n'
    suggests '-t space -k 2 -a count --no-header' '{INFO=4}' \
        '9:01,5 INFO a\n9:02,5 INFO b\n9:03,5 INFO c, d\n9:04,5 INFO e, f\n'
    suggests "-t ':' -k k -v v $FIGURES" "$one" 'sep=:\nk:v\na:1\na:2\n'
    suggests "--quotes=none -k k -v v $FIGURES" "$one" 'k\tv\tw\na\t1\t"x\na\t2\ty"\n'
    suggests "--quotes=backslash -k k -v v $FIGURES" "$one" 'k,v,w\na,1,"x\\" y"\na,2,z\n'
    suggests "--quotes=double -k k -v v $FIGURES" "$one" 'k,v,w\na,1,"x\ny"\na,2,z\n'
    suggests "--quotes=none -k k -v v $FIGURES" "$one" 'k,v,w\na,1,"x\\" y"\na,2,"z\n'
    suggests "-t space --quotes=backslash -k k -v v $FIGURES" "$one" 'k w v\na "x\\" y" 1\na z 2\n'
    suggests "-t space --quotes=none -k k -v v $FIGURES" "$one" 'k w v\na "x"y 1\na z 2\n'
    suggests "--skip-bad -k k -v v $FIGURES" '{a=4/1/1.0000/1}' 'k,v\na,1\na,1\na,1\na,1\nend\n'
    contains "$(<said)" 'bad ones, which the command below skips: 1'
    suggests '-k k -a count' '{a=1}' 'k;v\na;1,234\n'
}

@test "the command repeats the reading options that were given" {
    suggests "-t tab --comment='#' --missing='?' --decimal-comma --thousands -k k -v v $FIGURES" \
        '{a=2/1200.5/1200.50000/1200.5}' '# x\nk\tv\na\t1.200,5\na\t?\n' \
        -t tab --comment='#' --missing='?' --thousands --decimal-comma
}

@test "a log has its names" {
    suggests "-k host -v bytes $FIGURES" '{h=1/7/7.0000/7}' \
        'h - - [31/Jan/2026:23:59:59 +0100] "GET /a HTTP/1.1" 200 7\n'
    contains "$(<said)" "text    time: '2026-01-31T23:59:59'"
}

@test "encodings, odd names, pipes and several files are described" {
    printf '\xff\xfea\0,\0001\0' >"-it's"
    same "$(run_suggestion "-it's")" '{a=1/1/1.0000/1}'
    contains "$(<said)" 'encoding:    UTF-16'
    printf 'Report\n\xe9,1\n\xe9,2\n' >latin
    : >empty
    run -0 "$BRC" --describe latin empty - < <(seq -f 'é,%g' 200000)
    contains "$output" 'encoding:    not UTF-8'
    contains "$output" $'file:        empty\ncompression: none\nrows:        none'
    contains "$output" 'at the start of the file'
    same "${lines[-1]}" "1brc -k 1 -v 2 $FIGURES --no-header"
    run -1 "$BRC" --describe absent
}

@test "the groups of -e are listed, and the command has the patterns" {
    printf 'from a took 12\nother\nfrom b took 7\n' >in
    run -0 "$BRC" --describe -e 'from (?<who>\S+) took (\d+)' in
    contains "$output" 'matches 2 of those rows'
    contains "$output" "text    who: 'a', 'b'"
    contains "$output" "number  \\2: '12', '7'"
    same "${lines[-1]}" "1brc --from=lines -e 'from (?<who>\\S+) took (\\d+)' -a count in"
    echo '{"a":"x1","m":"x2"}' >in
    run -0 "$BRC" --describe --in=m -e 'x.' in
    contains "$output" "match: 'x2'"
    same "${lines[-1]}" '1brc --in=m -e x. -a count in'
}
