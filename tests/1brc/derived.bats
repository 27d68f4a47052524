#!/usr/bin/env bats
# Derived columns: buckets and formats of times, :lower, bins, arithmetic, and tests as values.
# shellcheck disable=SC2016,SC2154 # a $ names a column; run sets stderr

load ../support/helpers
load ../support/1brc
load ../support/merged

# once ROWS INPUT OPTION...: one run gives these rows, as for `answers`.
once() {
    # shellcheck disable=SC2059 # the input is a format
    same "$(printf -- "$2" | "$BRC" "${@:3}" -f tsv | sed 1d | tr '\t' ' ')" "$1"
}

@test "expressions agree with Python's fractions, and buckets and formats with its datetime" {
    "$ROOT/tests/support/derivations.py" --program="$BRC" --seed=1 --cases=50 arithmetic periods
    "$ROOT/tests/support/derivations.py" --program="$BRC" --seed=1 --cases=150 mutants
}

@test "a bucket prints as its start" {
    local suffix start
    while read -r suffix start; do
        once "$start 1" 't\n2026-08-09T23:59:59.9\n' -k "t:$suffix"
    done <<'END'
30s 2026-08-09T23:59:30
5m 2026-08-09T23:55
7m 2026-08-09T23:54
6h 2026-08-09T18:00
1d 2026-08-09
1w 2026-08-03
3mo 2026-07
10y 2020
END
    answers $'1969-12-31 1\n1970-01-01 1' 't,v\n1969-12-31T23:59:59.5,1\n1970-01-01,1\n' -k t:1d -a sum:v
    once $'2025-12-31 1\n2026-01-01 2' 't,v\n1767225599.5,1\n1767225600000,2\n' -k t:1d -a sum:v
    is_refused 'in:2: the value is not a time' 't\n9999-12-31T24:00\n' -k t:1d
}

@test "formats are in the order of the calendar, also after a merge and under --per" {
    local rows='day,k\n2026-01-09,a\n2025-12-01,a\n,b\n2026-04-05,b\n2026-04-05,a\n2026-04-12,b\n'
    answers $' 1\nMon 1\nFri 1\nSun 3' "$rows" -k day:%a -a count
    answers $' 1\nDec 2025 1\nJan 2026 1\nApr 2026 3' "$rows" -k 'day:%b %Y' -a count
    once $'Dec a 1\nApr b 2\nApr a 1\nJan a 1\n b 1' "$rows" -k day:%b,k -a count --reverse
    once $' b 1\nMon a 1\nFri a 1\nSun b 2' "$rows" -k day:%a,k -a count --top=1 --per=day:%a
    once $'a 2\nb 2' "$rows" -k k -a count -w day:%a=Sun -w day:%a=Fri
    is_refused 'ordered by its letters' "$rows" -k k -a count -w 'day:%a<=Fri'
}

@test "a time without a year or a date has only the buckets and formats that need none" {
    local rows='t,v\nFeb 29 10:07:00,1\nJan  1 00:00:01,2\n'
    answers $'01-01T00:00 1\n02-29T10:05 1' "$rows" -k t:5m -a count
    once $'Jan 01 1\nFeb 29 1' "$rows" -k 't:%b %d' -a count
    for suffix in 1w 1y 7m 2d %a %F; do
        is_refused 'in:2: the time lacks the year' "$rows" -k "t:$suffix" -a count
    done
    answers $'09:00 1\n2026-01-31T09:00 1' 't,v\n9:30,1\n2026-01-31 9:45,1\n' -k t:1h -a count
    answers '2026-01-31 1' 't,v\n9:30,1\n2026-01-31 9:45,1\n' -k t:1d -a count --skip-bad
}

@test "buckets follow the rules for zones" {
    local rows='t,v\n2026-08-08T16:10:00+08:00,1\n2026-08-08T08:20:00Z,2\n'
    doubts 'offsets differ by more than an hour' "$rows" -k t:1h -a sum:v
    answers '2026-08-08T13:00 3' "$rows" -k t:1h -a sum:v --zone=+05:30
}

@test "a block whose times look alike is not taken for one bucket if any differs or is bad" {
    local many odd
    many=$(many 20 2026-01-31T10:04:19Z)$(many 20 2026-01-31T10:03:50Z)
    for odd in 2026-01-31T10:04:61Z 2026-01-31T10:04:1/Z '2026-01-31T10:04;19Z'; do
        is_refused 'in:42: the value is not a time' "t\\n$many$odd\\n$many" -t , -k t:5m
    done
    once $'2026-01-31T10:00 80\n2026-01-31T10:05 1' "t\\n${many}2026-01-31T10:05:00Z\\n$many" -k t:5m
    many=$(many 20 '2026-01-31 01:10 AM')$(many 20 '2026-01-31 12:10 AM')
    once $'2026-01-31T00:00 80\n2026-01-31T06:00 1' "t\\n${many}2026-01-31 11:10 AM\\n$many" -t , -k t:6h
    many=$(many 20 '2026-01-31T10:00+0100,2')$(many 20 '2026-01-31T10:00+0030,3')
    answers '2026-01-31 40 100' "t,v\\n$many" -k t:1d -a count,sum:v
}

@test "small letters follow the rules for names" {
    answers $'get 3\nłódź σοφια я 4\n\xc9 8' 'k,n\nGet,1\nGET,2\nŁÓDŹ ΣΟΦΙΑ Я,4\n\xc9,8\n' -k k:lower -a sum:n
    once 'az@[`az{ 1' 'k\nAZ@[`az{\n' -k k:lower
    once '2 3' 'k,n\nNA,1\nDE,1\nDE,1\n' -k none -a distinct:k:lower,count:k:lower
    once 1 'k,n\nNONE,1\nDE,1\nde,1\n' -k none -a distinct:k:lower --missing=NONE
    once 'ab 2' 'k\nABc\naBd\n' -k k:1-2:lower
}

@test "bins are in the order of their values, with the missing ones first" {
    answers $' 1\n-100 1\n0 2\n100 1\n1000 1' 'size,n\n-1,1\n0,1\n99.5,1\n,1\n1e3,1\n100,1\n' -k size:bin100 -a count
    once $'-0.5 1\n1 1\n1.5 1' 'x\n1.49\n1.5\n-0.1\n' -k x:bin0.50
    printf 'x,v\n10,1\n9,1\n' >in
    same "$("$BRC" -k x:bin1 -v v in)" '{9=1.0/1.0/1.0, 10=1.0/1.0/1.0}'
}

@test "a column that has such a name comes first, also as an operand" {
    local rows='a,b,a*b,t:5m,unit-price,Price (USD),unit,price,x>1\n2,3,7,8,10,20,1,1,9\n'
    once '7 8 10 20 9' "$rows" -k none -a 'sum:a*b,sum:t:5m,sum:unit-price,sum:Price (USD),sum:x>1'
    once '6 30 40 0' "$rows" -k none -a 'sum:${a}*b,sum:b*unit-price,sum:Price (USD)*a,sum:unit - price'
    once '6 2' '"a,b",c\n2,3\n' -k none -a 'sum:${a,b}*c,sum:$1'
    once 'chr1 43' 'chr1\t10\t50\nchr1\t100\t103\n' -k 1 -a 'sum:$3-$2'
    once 0 '' -k none -a 'count:Price (USD'
}

@test "results have the decimals that they need, and quotients print as a mean does" {
    local rows='k,p,q\na,2.50,3\na,0.10,0.3\n'
    answers 'a 7.530 5.90 0.583333 1.166667' "$rows" -k k -a 'sum:p*q,sum:p+q,mean:p/q,sum:p/q'
    once 'a 7.530 1.17' "$rows" -k k -a 'sum:p*q,sum:p/q' -p 2
    once 'a 4 0.3750' 'k,tip,fare\na,1,4\na,1,2\na,1,0\na,,5\n' -k k -a 'count,mean:tip/fare'
    once '3 3 6' 'a,b\n1,1\n,1\n2,1\n' -k none -a 'sum:a*b,sum:a * b,sum:a*b*2'
    answers 0.1234567890123456 'k,a,b\nx,0.1234567891,0.1234567891\ny,0.1234567890123456,1\n' -k none -a 'sum:a*b' \
        -w 'a*b>0.1'
    once 1 'a,b\n3,3\n' -k none -a count:a-b --missing=0
    is_refused 'would print as 0' 'a\n1e-10\n' -k none -a 'sum:a*a'
}

@test "an overflow or an operand that is no number is a bad row" {
    fails 3 'the value is too large' 'k,a,b\nx,1,1\nx,9000000000000000000,9000000000000000000\n' -k k -a 'sum:a*b'
    fails 2 "column 3 is 'x'" 'k,a,b\nx,1,x\n' -k k -a 'sum:a+b'
    fails 2 "column 3 is 'x'" 'k,a,b\nx,1,x\n' -k k -w 'a+b>0'
    answers 'x 1' 'k,a,b\nx,1,2\ny,one,two\n' -k k -a count -w 'a*b>1' -w 'k!=y'
    fails 3 'missing value' 'k,a,b\nx,1,1\nx,1,0\n' -k k -v a/b
}

@test "a wrong expression is shown with the place of its fault" {
    local text fault
    while IFS='|' read -r text fault; do
        is_refused "$fault" 'a,b,é\n1,2,3\n' -k none -a "sum:$text"
    done <<END
a*(b|a ) must come at character 5, after 'a*(b'
é**b|a column or a number must come at character 3, after 'é*'
a*c|there is no column 'c' at character 3
a)|one of + - * / must come at character 2
\${a|a } must come at character 4
3-2|a column such as \$3 must come at character 1
a==1|!=~ must come at character 2
a*1e19|at most 19 digits before its point
a:5x|other suffixes are
a:bin0|other suffixes are
a:%Q|other suffixes are
$(printf '(%.0s' {1..33})a$(printf ')%.0s' {1..33})|the limit of 32 levels is passed at character 33
a$(printf '+a%.0s' {1..128})|limit of 256 operands and operators
a+$(printf ' %.0s' {1..998})b|the limit of 1000 bytes
END
    once 1 'a\n1\n' -k none -a "sum:$(printf '(%.0s' {1..32})a$(printf ')%.0s' {1..32})"
    is_refused 'must come at character 4' '{"a":1}\n' -k none -a 'sum:a*('
}

@test "units that would mislead are refused" {
    local rows='usd,eur,cut,n\n$10,€5,5%%,2\n'
    once '20 9.5000 15.5 -5' "$rows" -k none -a 'sum:usd*n,sum:usd*(1-cut/100),sum:usd+eur*1.10,sum:-cut'
    is_refused 'different units' "$rows" -k none -a 'sum:usd+eur'
    is_refused '5% would count as 5' "$rows" -k none -a 'sum:usd*(1-cut)'
    is_refused '5% would count as 5' "$rows" -k none -a count -w 'n*cut>1'
    once 50 "$rows" -k none -a 'sum:usd*cut' --as-is
}

@test "one time less another is the seconds between them" {
    answers '86400.5 1.00001' 'a,b\n2024-02-28 23:00,\n2024-02-29,2024-03-01T00:00:00.5\n' -k none \
        -a 'sum:b-a,max:(b-a)/86400'
    once -1800 'a,b\n2026-01-01T10:00Z,2026-01-01T10:30+01:00\n' -k none -a sum:b-a
    is_refused 'only some times' 'a,b\n2026-01-01T10:00,2026-01-01T10:30+01:00\n' -k none -a sum:b-a
    is_refused 'the time lacks the year' 'a,b\n23:00,1:00\n' -k none -a sum:b-a
    is_refused 'not a number' 'a,b\n2026-01-01,1\n' -k none -a sum:a+b
}

@test "a test is a value, and one on a missing number is missing" {
    local rows='k,s,ms\na,200,1\na,500,\na,,9\nb,503,7\nb,,\n'
    answers $'a 1 0.5000 2\nb 1 1.0000 1' "$rows" -k k -a 'sum:s>=500,mean:s>=500,count:s>=500'
    answers '4 3 2 1' "$rows" -k none -a 'count:s>=500 or ms>5,sum:s>=500 or ms>5,count:s>=500 and ms>5,sum:s>=500 and ms>5'
    once '0.4000 2 0 7' "$rows" -k none -a 'mean:s="",sum:k=b,sum:k=B,sum:(s>=500)*ms'
    once $' 2\n0 1\n1 2' "$rows" -k 's>=500'
    once '1 3' 'k\n"a,b"\n12\n' -t , -k none -a 'sum:k="a,b",n=sum:(k=~^\d{1,2}$)*3'
    is_refused "no column '000'" "$rows" -k 'ms>1,000'
    fails 3 "column 2 is 'x'" 'k,s\na,1\na,x\n' -k k -a 'sum:s>0'
    is_refused 'looks like a pattern' "$rows" -k k -a 'sum:s=5xx'
    is_refused 'only in -k, -v and -a' "$rows" -k k -w 's>$ms*(ms>1)'
}

@test "every column of a test as a value counts as used" {
    local pattern='(?<k>\w) (?<a>\d) (?<b>\d)'
    once $'x 1\ny 0' 'x 2 1\nx 1 2\ny 1 1\n' -e "$pattern" -a 'sum:a>$b'
    once $'x 1\ny 0' 'x 2 1\nx 1 2\ny 1 1\n' -e "$pattern" -a 'sum:k="a or k=b" or a>1 and \3=1' -k k
    once $'x 4\ny 2' 'x 2 1\nx 1 2\ny 1 1\n' -e "$pattern" -a 'sum:(a=1 || b<${a})*2'
    once 1 'k,n\nx 1,5\nx 2,6\n' -e 'x (\d)' -a 'sum:\1>0 and n=6'
    is_refused "no row has the member 'b'" '{"a":1}\n' -k none -a 'sum:(b>0)'
}

@test "a message about a test as a value does not speak of -w" {
    local rows='k,s\na,500\n' test
    doubts "the test 's=5xx': the text matches no row, and it looks like a pattern; if so, write 's=~^5" \
        "$rows" -k k -a sum:s=5xx
    for test in 's>k' 's>10K' 's>many' 's=~a{2,1}'; do
        is_refused 'a test as a value: ' "$rows" -k k -a "sum:$test"
    done
}

@test "the partial of an empty input merges with the others of its question" {
    local question order
    printf 'k,a,b\nx,2,3\n' >in
    set -f
    for question in '-k k' '-k k -w a>1' '-k 0' '-k k -v a*b' '-k a>1 -v b' '-k k -a sum:$2,max:2,distinct:a*b'; do
        read -ra question <<<"$question"
        "$BRC" "${question[@]}" -f partial in >full
        "$BRC" "${question[@]}" -f partial </dev/null >empty
        for order in 'empty empty full' 'full empty'; do
            # shellcheck disable=SC2086 # a list of files
            same "$("$BRC" --merge $order)" "$("$BRC" "${question[@]}" in)"
        done
        same "$("$BRC" --merge empty empty)" "$("$BRC" "${question[@]}" </dev/null)"
        "$BRC" --merge -f partial empty empty | cmp - empty
    done
    same "$("$BRC" -k 0 -f csv </dev/null)" 'key,count'
    sed s/keys/keyz/ empty >in
    run -1 "$BRC" --merge full in
    contains "$output" checksum
}

@test "either side of a test may be derived" {
    local rows='k,a,b,c\nx,2,3,6\ny,2,3,7\nz,,3,0\n'
    answers 'y 1' "$rows" -k k -a count -w 'c>$a*b'
    once 'x 1' "$rows" -k k -w 'a*b=$c'
    once 'x 1' "$rows" -k k -w 'c=2*$b'
    once '1 3 1' "$rows" -k none -a 'sum:c>($a+1) * 2,sum:c>-$b,sum:c < 0.5 * ${b}'
    once 'x 1' 'x 1 3\n' -e '(x) (\d) (\d)' -a 'sum:\3>2*$\2'
    once 1 'k,v,w\n-$5,1,1\n' -k none -w 'k=-$5' -a count
    once 'x 1' 'x,2,3,6\ny,2,3,7\n' -k 1 -w '4=$2*$3'
    once 'x 1' 'k,range\nx,$5-$10\ny,$1\n' -k k -a count -w 'range=$5-$10'
    once 'x 1' 'k,t\nx,2026-01-31 09:30\ny,2026-01-31 09:29\n' -k k -a count -w 't:%H:%M>=09:30'
}

@test "they work in every format" {
    once '2026-01-01T00:05 4.5 1' '{"t":1767225900,"a":{"b":3},"c":1.5,"user-agent":"z"}\n' -k t:5m \
        -a 'sum:a.b*c,sum:user-agent=z'
    once 1 "$(many 20000 '{"a":"x"}')"'{"a":"y","user-agent":"y"}\n' -k none -a count -w 'a=$user-agent'
    once '1 0.0150' 'level=error took=15ms\n' -k level=error -a 'sum:took/1' -p 4
    once $'01-31T10:00 1 0\n01-31T10:05 1 1' 'Jan 31 10:01:00 x\nJan 31 10:07:00 Failed\n' -k 0:1-15:5m \
        -a 'count,sum:0~Failed'
    once 'a 25.0000' 'x a 12 300\n' -e '(?<k>a) (?<n>\d+) (?<ms>\d+)' -a 'sum:ms/n'
    once 'get 1' 'k\nGET /\n' -t , --in=k:lower -e '^[a-z]+'
}

@test "each file has its own order of columns" {
    local file
    for file in {10..40}; do
        printf 'Report\n\nt,a,b\n2026-01-31,2,3\n' >"one$file"
        printf 'b,t,a\n5,31.01.2026,7\n' >"two$file"
    done
    same "$("$BRC" -j4 -k t:1mo -a 'sum:a*b-a' -f tsv one* two* | tail -n 1)" $'2026-01\t992'
}

@test "a difference of dates like 20260201 is the time between them" {
    gives '{all=259200}' 'a,b\n20260131,20260201\n20251231,20260102\n,20260101\n' -k none -a sum:b-a -f 1brc
    gives '{all=60}' 'a,b\n20260131235930,20260201000030\n' -k none -a sum:b-a -f 1brc
    gives '{all=70}' 'a,b\n20260131,20260201\n' -k none -a sum:b-a --dates=unix -f 1brc
    gives '{all=170}' 'a,b\n20260131,20260201\n20260150,20260250\n' -k none -a sum:b-a -f 1brc
    gives '{all=20260200}' 'a,b\n1,20260201\n' -k none -a sum:b-a -f 1brc
}
