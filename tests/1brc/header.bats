#!/usr/bin/env bats
# How 1brc tells a header from a row, finds one below a title, and compares those of several files.

load ../support/helpers
load ../support/1brc

# counts RESULT INPUT OPTION...: the rows for each key.
counts() {
    gives "$@" -a count -f 1brc
}

# said TEXT: the last run gave a notice, or none if TEXT is empty.
said() {
    if [[ $1 ]]; then contains "$(<err)" "$1"; else same "$(<err)" ''; fi
}

@test "years above other numbers are a header, and can be named" {
    local rows='country,2014,2015\nA,1,2\nB,3,4\n'
    gives '{all=2.0/3.0/4.0}' "$rows" -k none -v 3
    said 'taking line 1 as a header'
    gives '{A=2.0/2.0/2.0, B=4.0/4.0/4.0}' "$rows" -v 2015
    gives '{all=2.0/673.7/2015.0}' "$rows" -k none -v 3 --no-header
    said ''
    gives '{A=1500.0/1500.0/1500.0}' 'country;2020;2010;2000\nA;1500;2300;\n' -v 2020
    gives '{1=5.0/5.0/5.0, 2=7.0/7.0/7.0}' 'id,2014,2016\n1,5,0\n2,7,0\n' -v 2
    gives '{A=1.0/1.0/1.0}' 'place,2020-01,2020-02\nA,1,2\n' -v 2
}

@test "numbers that only may be titles stay a row, with a notice" {
    gives '{A=1.0/1.0/1.0, country=2014.0/2014.0/2014.0}' 'country,2014\nA,1\n'
    said 'counting line 1 as a row, though it may be a header (-H or --no-header'
    gives '{1=7.0/7.0/7.0, X=5.0/5.0/5.0}' 'X,5\n1,7\n'
    said 'may be a header'
    gives '{all=0.5/0.8/1.0}' ',0,1\n0,0.2,0.5\n' -k none -v 3
    said 'may be a header'
}

@test "an ordinary first row gets no notice" {
    local rows
    for rows in 'a,1,2\nb,3,4\n' 'Ann,1990,1995\nBob,1985,1999\n' 'a,2014,2015\na,1,2\n' \
        'a,2014,7\nb,1,2\n' 'a,2014,\nb,5321,\n' '2020-01-01,2014,2015\n2020-01-02,1,2\n'; do
        counts '{all=2}' "$rows" -k none
        said ''
    done
}

@test "--no-header keeps a first row of words" {
    fails 1 'not a number' 'k,v\na,1\n' --no-header
    counts '{a=1, k=1}' 'k,v\na,1\n' --no-header
    said ''
}

@test "without a value column, all the fields tell" {
    counts '{a=2}' 'k,v\na,1\na,NA\n'
    said 'taking line 1 as a header'
    counts '{Full=1}' 'year,count,Full\n1963,5,Full\n' -k 3
    counts '{Ohio=1, state=1}' 'state,2018\nOhio,R+7\n'
    said 'may be a header'
    counts '{x=1}' 'day,event\n2020-01-31,x\n' -k 2
    counts '{a=2, b=1}' 'a,x\nb,y\na,z\n'
    said ''
    counts '{Ann=1, name=1}' 'name,town\nAnn,Oslo\n'
    said 'may be a header'
}

@test "with several value columns, one word among numbers is a bad row" {
    gives '{a=1/2}' 'k,x,y\na,1,2\n' -v 2,3 -a sum -f 1brc
    gives '{a=1/2}' 'k,total,2014,2015\na,1,2,3\n' -v 2,3 -a sum -f 1brc
    fails 1 'not a number' 'b,oops,5\na,1,2\n' -v 2,3
}

@test "R's row names have no title" {
    local rows='"site" "temp" "rain"\n"1" "north" 12.5 80\n"2" "north" 14.5 60\n'
    local north='{north=60.0/70.0/80.0}'
    gives "$north" "$rows" -t space -k site -v rain
    said 'taking column 1 as row names'
    gives "$north" "${rows// /,}" -k site -v rain
    gives "$north" "${rows// /\\t}" -k 2 -v 4
    gives "$north" 'site\train\nr1\tnorth\t80\nr2\tnorth\t60\n' -k site -v rain
    gives $'site,rain_sum\nnorth,140' "$rows" -t space -k 2 -v 4 -a sum -f csv
}

@test "rows that are too wide for another reason have no row names" {
    fails 2 'expected 2 fields' 'k,v\na,1,5\nb,2,5\n' -k k -v v
    gives '{a=5.0/5.0/5.0}' 'name size\na 5 KB\n' -t space -k name -v size
    gives '{a=1.0/1.0/1.0}' '"k","v"\n"a",1,\n' -k k -v v
}

@test "a header below a title is found by the names" {
    local title
    for title in 'Report\n' 'Report, final; a|b\n\n' 'Report,,\n,,\n' '"Open quote\n' \
        'Account: 123\nPeriod: 2020\n' 'unit,C\nsource,x\n' 'city,all\n' '{"made": 2020}\n'; do
        gives '{a=1.0/1.5/2.0}' "${title}city,temp\na,1\na,2\n" -k city -v temp
        said 'as the header, since it has the columns that were named'
    done
    gives '{a=1.5/1.5/1.5}' 'Report, final\n\nx;city;temp\n;a;1,5\n' -k city -v temp
    said '--skip=2 says so'
    gives '{a=1.0/1.0/1.0}' 'Rain by town\ncity temp\na 1\n' -t space -k city -v temp
    counts '{a=1}' 'Report\n"k"\t"v"\na\t1\n' -k k
    counts '{Oslo=1}' 'People\nname,town\nAnn,Oslo\n' -k town
    fails 4 'not a number' 'Report\ncity,temp\na,1\na,x\n' -k city -v temp
    gives '{a=1.0/1.0/1.0}' ',\n\ncity,temp\na,1\n' -k city -v temp
    said ''
}

@test "a line of one field above the rows is the first that --skip-bad reports" {
    gives '{a=1.0/1.0/1.0}' '\nReport\nmore\na,1\nb,x\n' --skip-bad
    said 'skipped 3 bad rows'
    said "in:2: "
}

@test "a header with a bad quote is not passed for a later line" {
    gives '{a=1.0/1.0/1.0, k=2.0/2.0/2.0}' '"k"x,v\nk,2\na,1\n' -H
    said ''
}

@test "a name that is only a value finds no header" {
    fails 1 "no column 'rain'" 'day,weather,mm\n1,sun,0\n2,rain,5\n3,sun,0\n' -k rain -a count
    fails 1 "no column 'Oslo'" 'name,town\nAnn,Oslo\nBob,Rome\n' -k Oslo -a count
    fails 1 "no column 'temp'" "$(seq -f 'note,%g' 101)\ncity,temp\na,1\n" -v temp
}

@test "a later file whose titles differ gets a notice" {
    printf 'a,5,5\n' >bare
    printf 'k,lo,hi\na,1,9\n' >one
    printf 'K, LO,other\na,1,9\n' >two
    printf 'k,hi,lo\na,9,1\n' >three
    run -0 "$BRC" -H -k 1 -v 2 one two three
    same "${lines[0]% (*}" "1brc: three: taking 'hi' for the column that is 'lo' in one"
    same "${lines[1]}" '{a=1.0/3.7/9.0}'
    run -0 "$BRC" -k 1 -v 2 bare one three
    contains "$output" "three: taking 'hi' for the column that is 'lo' in one"
    run -0 "$BRC" -k k -v lo one two three
    same "$output" '{a=1.0/1.0/1.0}'
}

@test "a log is recognised by its first line, unless -t is given" {
    local line='h - - [31/Jan/2026:23:59:59 +0100] "GET /a?b HTTP/1.1" 200 7 "-" "x, y; z"\n'
    gives '{/a=7.0/7.0/7.0}' "\n$line$line" -k path -v bytes
    said ''
    gives '{200=7.0/7.0/7.0}' "$line" -t space -k 7 -v 8
    counts '{200=1}' "starting\n$line" --log --skip-bad -k status
}
