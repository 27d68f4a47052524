#!/usr/bin/env bats
# Values that mean more than their digits, and what only a whole column can tell.

load ../support/helpers
load ../support/1brc
load ../support/merged

# reads TEXT NUMBER OPTION...
reads() {
    printf 'a|%s\n' "$1" >in
    same "$1: $("$BRC" -t '|' --no-header -f tsv "${@:3}" in | sed 1d | cut -f2)" "$1: $2"
}

@test "a currency sign, a percent sign or brackets may stand around a number" {
    local pair
    # shellcheck disable=SC2016 # these are dollars
    for pair in '$5=5' '£67.40=67.40' '-£7.40=-7.40' '£-7.40=-7.40' '−€1=-1' '+$1=1' '12,50 €=12.50' \
        $'12\xc2\xa0€=12' $'12\xe2\x80\xaf%=12' $'\xa35=5' $'5\xa0\x80=5' 'R$ 5=5' 'HK$5=5' '₹5=5' '￥5=5' \
        '5¢=5' '7%=7' '-1.5 %=-1.5' '(33.52)=-33.52' '( 1 )=-1' '($5)=-5' '$ (5) =-5' '(5%)=-5' '(5) €=-5' \
        '(0)=0' '$1e3=1000' '$0.0000001=0.0000001'; do
        reads "${pair%=*}" "${pair##*=}"
    done
    # shellcheck disable=SC2016
    reads '($1,299.99)' -1299.99 --thousands
    reads '1.299,99 €' 1299.99 --thousands --decimal-comma
}

@test "durations are read as seconds" {
    local pair
    for pair in 15ms=0.015 1.5s=1.5 250µs=0.000250 250μs=0.000250 3us=0.000003 7ns=0.000000007 0s=0 \
        1m2.5s=62.5 5m0s=300 2h=7200 1h30m=5400 -1m0.5s=-60.5 1.234567ms=0.001234567 \
        2562047h47m16.854775807s=9223372036.854775807; do
        reads "${pair%=*}" "${pair#*=}"
    done
}

@test "nothing else around a number is read" {
    local text
    # shellcheck disable=SC2016 # these are dollars
    for text in '$' '%' '()' '$$5' '$5$' '$5%' %5 '(-5)' '-(5)' '-$-5' '(5' '5)' '((5))' '$NA' 'é5' '5 kg' \
        'r$5' 5m 5M 1d 5S '5 s' s .s 1s1m 1s1s 1m5 1,5s 1e3s 1234567890123456s 0.0000000001ns; do
        fails 1 'not a number' "a|${text//%/%%}\n" -t '|' --no-header
    done
}

@test "the advice on a bad value among amounts counts those as good, and fits two signs" {
    doubts '--skip-bad skips' 'k,v\na,£1\na,£2\na,£3\na,free\n' -k k -a sum:v
    doubts 'not a number' 'k,v\na,(5)\na,(-5)\n' -k k -a sum:v
    [[ $(<err) != *--thousands* ]]
}

@test "a column has one unit, and a value with another is a bad row" {
    answers 'a 60.00' 'k,v\na,0\na,£67.40\na,-£7.40\na,\xa30\na,NA\n' -k k -a sum:v
    answers 'a -18.52' 'k,v\na,10.00\na,(33.52)\na,€5\n' -k k -a sum:v
    answers 'a 8.5' 'k,v\na,0\na,7%%\na,1.5%%\na,0\n' -k k -a sum:v
    answers 'a 63.515250' 'k,v\na,15ms\na,1.5s\na,250µs\na,1m2s\n' -k k -a sum:v
    answers '5 7' 'a,b\n£5,7%%\n£0,0%%\n' -k none -a sum:a,sum:b
    doubts "in:3: the value has another unit than the column's first: column 2 is '€5'" \
        'k,v\na,£5\na,€5\n' -k k -a sum:v
    doubts in:3: 'k,v\na,7%%\na,0.5\n' -k k -a sum:v
    doubts in:3: 'k,v\na,200\na,15ms\n' -k k -a sum:v
    doubts in:3: 'k,v\na,£200\na,15%%\n' -k k -a count -w 'v>1'
    answers 'a 5' 'k,v\na,£5\na,€7\n' -k k -a sum:v -w v~£
    answers 'a 7' 'k,v\na,£5\na,€7\n' -k k -a sum:v -w 'v!~£'
}

@test "the first unit is that of the first row, however far down, and whatever follows" {
    local rows
    rows="k,v\n$(many 700 a,1)b,€1\n$(many 700 c,£1)b,€2\n"
    fails 703 "'£1'" "$rows" -k k -a sum:v
    gives '{a=700, b=3}' "$rows" -k k -a sum:v -f 1brc --skip-bad
    contains "$(<err)" 'skipped 700 bad rows'
    gives '{b=1}' "k,v\nb,1%%\n$(many 700 a,1)" -k k -a sum:v -f 1brc --skip-bad
}

@test "files and partials must agree in their units" {
    printf 'a,£1\n' >pounds
    printf 'a,€1\n' >euros
    printf 'a,1\n' >plain
    printf 'a,1s\n' >seconds
    same "$("$BRC" pounds plain)" '{a=1.0/1.0/1.0}'
    run -1 "$BRC" pounds plain euros
    contains "$output" "euros: with the earlier input, column 'col2' has values in '£' and in '€'"
    "$BRC" -f partial seconds >parts
    "$BRC" -f partial plain >>parts
    run -1 "$BRC" --merge parts
    contains "$output" "has values in 's' and without a unit"
}

@test "between semicolons, 1.234 beside 987 is in doubt until some point must mark decimals" {
    local question=(-k land -a sum:einw) rows='land;einw\nA;1.234\nA;987\nA;12.500\n'
    doubts '--decimal-comma --thousands' "$rows" "${question[@]}"
    doubts "column 'einw'" "land;einw\n$(many 900 'A;987')A;-1.234 €\n" -k land -a count -w 'einw>5'
    doubts --thousands "${rows}A;9999999999999999999\n" "${question[@]}"
    answers 'A 14721' "$rows" "${question[@]}" --decimal-comma --thousands
    answers 'A 1000.734' "$rows" "${question[@]}" --thousands
    answers 'A 1000.734' "${rows//;/,}" "${question[@]}"
    doubts --thousands 'land;einw\nA;1.234\nB;987\n' "${question[@]}" -w land=A
    doubts --thousands 'land;einw\nA;1.234\nB;19,47 €\n' "${question[@]}" -w land=A
    answers 'A 1234' 'land;einw\nA;1.234\nB;987\n' "${question[@]}" -w land=A --decimal-comma --thousands
    answers 'A 1000.734' "${rows}B;1.5\n" "${question[@]}" -w land=A
    answers 'A 13.734' 'land;einw\nA;1.234\nA;12.500\n' "${question[@]}"
    answers 'A 1002.234' "${rows}A;1.5\n" "${question[@]}"
    answers 'A 1001.234' "${rows}A;0.500\n" "${question[@]}"
    answers 'A 2000.734' "${rows}A;1000.000\n" "${question[@]}"
    answers 'A 6.234' 'land;einw\nA;1.234s\nA;5s\n' "${question[@]}"
}

@test "NA is a text in a column of two-letter codes, wherever the others stand" {
    local question=(-k none -a 'count:part,distinct:part') rows='land,part\nCA,NA\nDE,EU\nJP,AS\nUS,NA\nXX,\n'
    answers '4 3' "$rows" "${question[@]}"
    same "$(<err)" '1brc: part: 1 missing value left out'
    answers '2 1' "$rows" "${question[@]}" -w part=NA
    answers '2 2' "$rows" "${question[@]}" --missing=NA
    answers '3 3' "${rows}YY,Asia\n" "${question[@]}"
    answers '0 0' 'land,part\nCA,NA\nUS,NA\n' "${question[@]}"
    answers $'CA 900 1\nDE 1 1' "land,part\n$(many 900 CA,NA)DE,EU\n" -k land -a count:part,distinct:part
}

@test "a rounded figure that is not zero gets the digits that show it" {
    answers 'a 0.00000000005000 0.000015000' 'k,v\na,0.00001\na,0.00002\n' -k k -a var:v,mean:v
    answers 'a -0.000010000 0.0000' 'k,v\na,-1\na,0\n' -k k -a p99.999:v,p100:v
    answers "a 0.$(printf '0%.0s' {1..36})5000" 'k,v\na,1e-18\na,2e-18\n' -k k -a var:v
    answers 'a 0.0000' 'k,v\na,3\na,3\n' -k k -a sd:v
    gives '{a=0.00}' 'k,v\na,0.00001\na,0.00002\n' -k k -a var:v -p 2 -f 1brc
    gives '{a=0.0/0.025000/1.0}' "k,v\na,1\n$(many 39 a,0)" -H
    gives '{a=-0.01/-0.0033333/0.00, b=0.00/0.00/0.00}' 'a,-0.01\na,0\na,0\nb,0\n'
    gives '{a=0.0/0.0/1.0}' "a,1\n$(many 39 a,0)" -p 1
    gives '{a=0.0/0.0/0.1}' 'a;0.1\na;0.0\na;0.0\n'
}

@test "a figure that rounded values have made zero is refused" {
    local rows='k,p,n\na,1e-30,0\na,0.5,0\nb,0.25,0\n' zeros=0000000000000000
    doubts 'p_min would print as 0' "$rows" -k k -a min:p
    contains "$(<err)" 1e-30
    answers "a 0.50$zeros 0"$'\n'"b 0.25$zeros 0" "$rows" -k k -a max:p,min:n
    gives "{b=0.25$zeros}" "$rows" -k k -a min:p --top=1 -f 1brc
    gives "{a=0.00$zeros, b=0.25$zeros}" "$rows" -k k -a min:p -p 18 -f 1brc
}

@test "TSV guards a key that would be read as quoted, or as a formula" {
    printf '%s\n' '=k|j|v' '"a|=1+1|1' '-|+|1' "-5|'@x|1" "'a|a=|1" '-x||1' >in
    same "$("$BRC" -t '|' --quotes=none -k 1,2 -H -a count -f tsv in | tr '\t' '|')" \
        "$(printf '%s\n' '\=k|j|count' '\"a|\=1+1|1' "'a|a=|1" '-|+|1' "-5|\\'@x|1" '\-x||1')"
}

@test "a row of CSV is never an empty line" {
    gives $'v_sd\n""' 'k,v\na,1\n' -k none -a sd:v -f csv
    gives $'v_sd,v_var\n,' 'k,v\na,1\n' -k none -a sd:v,var:v -f csv
}

@test "--describe counts values with a unit as numbers, and proposes a column that has only one" {
    printf '%s\n' k,mixed,took,note a,£1.5,0,5m a,€2.5,15ms,x >in
    run -0 "$BRC" --describe in
    contains "$output" 'number  took'
    contains "$output" 'text    note'
    contains "${lines[-1]}" ' took '
}
