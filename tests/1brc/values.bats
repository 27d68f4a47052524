#!/usr/bin/env bats
# Thousands separators, spellings of missing values, and what 1brc says about a value.

load ../support/helpers
load ../support/1brc

# reads TEXT NUMBER OPTION...
reads() {
    printf 'a|%s\n' "$1" >in
    same "$1: $("$BRC" -t '|' --no-header -f tsv "${@:3}" in | sed 1d | cut -f2)" "$1: $2"
}

# advises TEXT ADVICE OPTION...: TEXT is refused, well below the first row.
advises() {
    printf 'a|%s\n' 1 1 1 1 "$1" >in
    run -1 "$BRC" -t '|' "${@:3}" in
    contains "$output" '1brc: in:5: '
    contains "$output" "column 2 is '$1'"
    contains "$output" "$2"
}

@test "--thousands reads every usual grouping" {
    local text
    for text in 1,234,567.5 12,34,567.5 '1 234 567.5' "1'234'567.5" 1234567.5 +1,234,567.5 \
        $'1\xc2\xa0234\xc2\xa0567.5' $'1\xe2\x80\xaf234\xe2\x80\xaf567.5' $'1\xe2\x80\x99234\xe2\x80\x99567.5'; do
        reads "$text" 1234567.5 --thousands
        reads "$(tr ., ,. <<<"$text")" 1234567.5 --thousands --decimal-comma
    done
    reads 1,234 1234 --thousands
    reads 1.234 1.234 --thousands
    reads −1.234 -1234 --thousands --decimal-comma
    reads 9,999,999,999,999,999,999 9999999999999999999 --thousands
}

@test "a misplaced separator makes a bad row" {
    local text
    for text in 12,5 1,2345 1234,567 0,123 ,123 '1,234,' 1,,234 123,45,678 1,234,56,789 1,23,456,789 \
        '1,234 567' 1,234.567,8 '1.5 000' - -,123; do
        advises "$text" 'not a number' --thousands
    done
    advises 1.5 'not a number' --thousands --decimal-comma
    advises 10,000,000,000,000,000,000 'too large' --thousands
}

@test "the message names the option that reads a value, or the sign that is in the way" {
    advises 1.299,99 '(--thousands --decimal-comma reads it)'
    advises 1.234.567 '(--thousands --decimal-comma reads it)'
    advises 1,299.99 '(--thousands reads it'
    advises '1 299' '(--thousands reads it'
    advises 1,299 'or --thousands'
    advises 1.299 'add --thousands' --decimal-comma
    advises 12,5 'without --thousands' --thousands
    advises '\N' "--missing='\\N';"
    advises - "--missing='-'"
    advises \$1,299.99 '(--thousands reads it'
    advises '12,50 kg' "' kg' stands beside the number"
    advises EUR7 "'EUR' stands"
    advises 0.3- 'minus in front'
    advises '(1,200.50)' '(--thousands reads it'
    advises '#DIV/0!' "--missing='#DIV/0!'"
    advises 1-2-3 --skip-bad
    [[ $output != *--missing* ]]
}

@test "a bad value is shown with its column, however far into the row" {
    local fields
    fields=$(seq -s, -f 'field%05g' 13)
    fails 2 "column 14 is '12x3' in 'field00001," "$fields,1\n$fields,12x3\n" -v 14
    fails 2 "column -1 is 'x'" 'a 1\nb c x\n' -t space -v -1
}

@test "--missing skips the rows of its texts, and of its numbers in any spelling" {
    local rows='a,1\na,-999\na,\\N\na,-999.00\na, - \na,NA\na,-9.99e2\na,3\n'
    gives '{a=1.0/2.0/3.0}' "$rows" --missing=-999 --missing='\N' --missing=-
    contains "$(<err)" '1brc: skipped 6 rows with a missing value; the first is at in:2: '
    fails 3 'not a number' "$rows" --missing=-999 --missing='\n'
    gives '{a=1.0000000/1.0000000/1.0000000}' 'a,1.0000000\na,-999\na,1e30\n' --missing=-999 --missing=1e30
    gives '{a=1.0/1.0/1.0}' 'a;1\na;9.999\n' --thousands --decimal-comma --missing=9999
    gives $'count\tcol2_count\tcol2_distinct\n8\t2\t2' "$rows" -k none -a count,count:2,distinct:2 -f tsv \
        --missing=-999 --missing='\N' --missing=-
}

@test "the number of a test is a number, even if --missing names it" {
    gives '{a=-5.0/-5.0/-5.0}' 'a,-5\na,-999\na,-9999\n' --missing=-999 -w '2>-999'
}

@test "the options about values apply to a long file of the challenge's rows" {
    { echo 'a;1.0' && "$YES" $'a;-99.9\na;3.0' | head -n 6000; } >in
    same "$("$BRC" --missing=-99.9 in 2>err)" '{a=1.0/3.0/3.0}'
    sed -i '2i a;2' in
    same "$("$BRC" --thousands --decimal-comma --skip-bad in 2>err)" '{a=2.0/2.0/2.0}'
}

@test "--missing can be given 32 times" {
    local options
    mapfile -t options < <(seq -f --missing=%g 32)
    gives '{a=33.0/33.0/33.0}' 'a,1\na,32\na,33\n' "${options[@]}"
    run -1 "$BRC" "${options[@]}" --missing=x in
    contains "$output" 'at most 32'
}

@test "decimal commas beside points that may mark thousands are an error" {
    fails 3 '--decimal-comma --thousands' 'Land;Betrag\nNord;19,47\nNord;2.155\n' -H
    contains "$(<err)" "is '2.155' in 'Nord;2.155', while line 2 has '19,47'"
    gives '{Nord=19.47/1087.24/2155.00}' 'Nord;19,47\nNord;2.155\n' --decimal-comma --thousands
    gives '{a=2.15/10.81/19.47}' 'a;19,47\na;2.15\n'
    try 'a;19,47;2.155\n' -v 2,3 -t ';'
    same "$(<err)" ''

    { echo 'a;2.155' && "$YES" 'a;1.5' | head -n 300000 && echo 'a;19,47'; } >in
    run -1 "$BRC" --skip-bad --read-size=64K in
    contains "$output" 'in:1: the point may mark thousands'
    contains "$output" 'line 300002'
}

@test "values that round to zero get a notice" {
    local zero=0.000000000000000000
    gives "{a=$zero/$zero/$zero}" 'a,0e-30\na,3e-26\na,-0.0000000000000000000000004\n' -p 18
    contains "$(<err)" "1brc: 2 values were too small, and count as 0; the first is at in:2: "
    try 'a,5e-19\na,0.0000000000000000000000\n'
    same "$(<err)" ''
}

@test "the skip options give the first skipped row's line and reason" {
    gives '{}' 'k,v,w\na,1\nb,2\n' -k k -v v --skip-bad
    same "$(<err)" "1brc: skipped 2 bad rows; the first is at in:2: expected 3 fields like the first row, found 2: 'a,1'"
    gives '{a=1.0/1.0/1.0}' 'a;1\na;1.299,99\n' --skip-bad
    contains "$(<err)" '--thousands --decimal-comma'
    printf 'a,1\n' >first
    printf 'a,1\nb,\n' >second
    run -0 "$BRC" --skip-bad --skip-missing first second second
    contains "$output" '1brc: skipped 2 rows with a missing value; the first is at second:2: missing value'
    contains "$output" $'1brc: skipped 0 bad rows\n'
}
