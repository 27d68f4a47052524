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

@test "a first row that may be a header stops the run" {
    local rows
    for rows in 'country,2014\nA,1\n' 'country,2014\nA,5321\n' ',0,1\n0,0.2,0.5\n' \
        'name,town\nAnn,Oslo\nBo,Oslo\n' 'localhost\n10.0.0.1\n' 'localhost,a\n10.0.0.1,b\n' \
        'state,2018\nOhio,R+7\n' 'town,1,2,3,4\nOslo,10,20,30,40\n' 'town,2020-01\nOslo,5\n' \
        'name,town\nAnn,Oslo\nname,town\nBo,Rome\n'; do
        fails 1 '(-H says that it is, and --no-header' "$rows" -k none -a count
    done
    fails 1 'may be a header' 'country,2014\nA,1\n' --skip-bad --as-is
    fails 3 '(--skip=2 -H says that it is' 'People\n\nname,town\nAnn,Oslo\n' -a count
    counts '{Ann=1}' 'name,town\nAnn,Oslo\n' -H
    counts '{Ann=1, name=1}' 'name,town\nAnn,Oslo\n' --no-header
}

@test "it does not where the row would not count" {
    counts '{Ann=1}' 'name,town\nAnn,Oslo\n' -w 2=Oslo
    fails 1 'may be a header' 'name,town\nAnn,Oslo\n' -a count -w '2!=Oslo'
    counts '{Ann=1}' 'name,town\nAnn,Oslo\n' --range=1:
    fails 1 'may be a header' 'name,town\nAnn,Oslo\n' -a count --range=:1
}

@test "a word that comes again far below shows a row of data" {
    counts '{all=902}' "Ann,Oslo\n$(seq -f 'x%gx,Rome' 900)\nBo,Oslo\n" -k none
    said ''
    counts '{all=2}' 'id01,x\nid02,y\n' -k none
    counts '{all=3}' 'a,x\na,x\nb,y\n' -k none
    counts '{fig=1, pear=1}' 'pear\nfig\n'
}

@test "a damaged value in the first row makes no header" {
    fails 1 "'about 12.0'" 'Hamburg;about 12.0\nOslo;1.5\n'
    fails 1 "'about 12'" 'Hamburg,about 12\nOslo,1\n'
    fails 1 "'error'" 'Hamburg;error\nHamburg;8.0\n'
    fails 1 "'error'" "Hamburg;error\n$(seq -f 'x%gx;1.0' 90)\nHamburg;8.0\nHamburg;9.0\n"
    fails 1 "'error'" '2020-01-01,error\n2020-01-02,5\n'
    fails 1 "'error'" 'a,error,1\nb,2,2\n' -v 2
    gives '{all=1.0/1.0/1.0}' "word,count\n$(seq -f 'x%gx,1' 90)\nword,1\n" -k none
    gives '{Ann=5.0/5.0/5.0}' 'name,Week 1\nAnn,5\n'
}

@test "an ordinary first row gets no notice" {
    local rows
    for rows in 'a,1,2\nb,3,4\n' 'Ann,1990,1995\nBob,1985,1999\n' 'a,2014,2015\na,1,2\n' \
        'a,2014,7\nb,1,2\n' '2014\n5321\n' '2020-01-01,2014,2015\n2020-01-02,1,2\n' 'X,5\n1,7\n' \
        'a,1\nb,x\n' 'a,NA\nb,2\n' 'a,1,2\nb,1.5,2.5\n' '1,2,3\n10,20,30\n'; do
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
    counts '{x=1}' 'day,event\n2020-01-31,x\n' -k 2
    counts '{a=2, b=1}' 'a,x\nb,y\na,z\n'
    said ''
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

@test "a title above a table is found by its shape" {
    local title
    for title in 'Report\n' 'Report 2024\nby Ann, Bo\n' 'Report;\n;\n' 'Table 1\n\n' \
        '\n;\nReport\n' '# Made: today\n# By: Ann\n' 'Report, final\n\n'; do
        gives '{a=1.0/1.5/2.0}' "${title}a;1.0\na;2.0\n"
        said 'the lines above are no part of the table'
        counts '{a=2}' "${title}k;v\na;1\na;2\n"
    done
    gives '{a=1.0/1.0/1.0}' 'Report, final\nk,v,w\na,1,2\n' -v 2 -H
    said '--skip=1 says so'
}

@test "a line that may be a row is no title" {
    fails 1 'one column' 'Oslo 12.0\na;1.0\nb;2.0\n'
    fails 1 'one column' '2.5\na;1.0\nb;2.0\n'
    fails 1 'one column' 'Table 1\na;1.0\nb;2.0\n' -a count
    fails 1 'missing value' 'Oslo;\na;1.0\nb;2.0\n'
    fails 1 'one column' 'Report\na;1.0\nb;2.0\n' -H
    counts '{Oslo=1, Paris, France=1, Rome, Italy=1}' 'Oslo\nParis, France\nRome, Italy\n'
    counts '{a|b=1, c|d=1, e=1}' 'e\na|b\nc|d\n' --no-header
    gives '{all=1.5/2.0/2.5}' 'temp\n1,5\n2,5\n' -k none
}

@test "a line of one field above the rows is the first that --skip-bad reports" {
    gives '{a=1.0/1.0/1.0}' '\nReport\nmore 1\na,1\nb,x\n' --skip-bad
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

@test "a later file whose titles differ stops the run, and so does its partial" {
    printf 'a,5,5\n' >bare
    printf 'k,lo,hi\na,1,9\n' >one
    printf 'K, LO,other\na,1,9\n' >two
    printf 'k,hi,lo\na,9,1\n' >three
    run -1 "$BRC" -H -k 1 -v 2 one two three
    same "${output% (*}" "1brc: three:1: the column that is 'lo' in one is 'hi' here"
    run -1 "$BRC" -k 1 -v 2 bare one three
    contains "$output" --as-is
    run -1 "$BRC" -H -k 1 -a count -w '3>5' one three
    run -0 "$BRC" -H -k 1 -v 2 --as-is one two three
    same "$output" '{a=1.0/3.7/9.0}'
    run -0 "$BRC" -k k -v lo one two three
    same "$output" '{a=1.0/1.0/1.0}'

    local file
    for file in bare one two three; do "$BRC" -v 2 -f partial "$file" >"$file.partial"; done
    same "$("$BRC" --merge {bare,one,two}.partial)" '{a=1.0/2.3/5.0}'
    run -1 "$BRC" --merge {one,three}.partial
    contains "$output" "three.partial: column 'value' has another title"
    same "$("$BRC" --merge --as-is {one,three}.partial)" '{a=1.0/5.0/9.0}'
}

@test "a log is recognised by its first line, unless -t is given" {
    local line='h - - [31/Jan/2026:23:59:59 +0100] "GET /a?b HTTP/1.1" 200 7 "-" "x, y; z"\n'
    gives '{/a=7.0/7.0/7.0}' "\n$line$line" -k path -v bytes
    said ''
    gives '{200=7.0/7.0/7.0}' "$line" -t space -k 7 -v 8
    counts '{200=1}' "starting\n$line" --log --skip-bad -k status
    fails 1 '--log --skip-bad' "00 7\n$line" -k none -a count
}
