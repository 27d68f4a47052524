#!/usr/bin/env bats
# Times: their forms, bounds as periods, the order of day and month, zones, and min and max.

load ../support/helpers
load ../support/1brc
load ../support/merged

# sums SUM TIMES OPTION...: the rows that pass, where TIMES are parted by | and count 1, 10, 100 ...
sums() {
    answers "$1" "$(table "$2")" -t ';' -k none -a sum:n "${@:3}"
}

# doubts_times MESSAGE TIMES OPTION...
doubts_times() {
    doubts "$1" "$(table "$2")" -t ';' -k none -a sum:n "${@:3}"
}

table() {
    tr '|' '\n' <<<"$1" | awk 'NR == 1 { printf "t;n\\n" } { printf "%s;%d\\n", $0, 10 ^ (NR - 1) }'
}

# logged STAMP...: a web log, as a format for printf.
logged() {
    printf 'h - - [%s] "GET / HTTP/1.1" 200 5\\n' "$@"
}

@test "every form is read, and prints in the ISO form" {
    local text iso
    while IFS='|' read -r text iso; do
        printf 't\n%s\n%s\n' "$text" "$text" >in
        same "$text: $("$BRC" -t '|' -k none -a min:t,max:t -f 1brc --zone=UTC in)" \
            "$text: {all=$iso/$iso}"
    done <<'END'
2026-01-31|2026-01-31
2026/1/31 23:59|2026-01-31T23:59
2026.01.31_9|2026-01-31T09:00
2026-Jan-31|2026-01-31
2026-01|2026-01
2026-01-31T23:59:59,25|2026-01-31T23:59:59.25
2026-01-31t23:59:59.1234567891Z|2026-01-31T23:59:59.123456789
2026-01-31 00:10:00+01:00|2026-01-30T23:10:00
2026-01-31 23:10:00 -0130 XYZ|2026-02-01T00:40:00
2024-02-29T24:00|2024-03-01T00:00
2016-12-31T23:59:60 UTC|2016-12-31T23:59:59
0001-01-01|0001-01-01
1969-12-31T23:59:59.5|1969-12-31T23:59:59.5
31/Jan/2026:23:59:59|2026-01-31T23:59:59
Sat, 31 JANUARY 2026 23:59:59 GMT|2026-01-31T23:59:59
31-Jan-2026|2026-01-31
Jan 31, 2026|2026-01-31
Sept. 2026|2026-09
Sat Jan  3 23:59:59 UTC 2026|2026-01-03T23:59:59
Feb 29 23:59:59|02-29T23:59:59
1.2.2026|2026-02-01
1/31/2026 11:59 PM|2026-01-31T23:59
31-1-2026 12:05am|2026-01-31T00:05
9:30|09:30
24:00:00|24:00:00
END
}

@test "a text that is nearly a time is a bad row" {
    local text
    for text in 2026-02-29 1900-02-29 2026-13-01 2026-04-31 0000-01-01 2026-1 31/01/26 \
        '2026-01-31T24:01' '2026-01-31 10:60' '2026-01-31 13:00 PM' '2026-01-31T10:00+24:00' \
        '2026-01-31x' 'Jax 31, 2026' 'Mon 9:30' 2026-01/31; do
        doubts_times "in:3: the value is not a time: column 1 is '$text'" "2026-01-31|$text" -w 't>2020-01'
    done
    sums 101 '2026-01-31|x|2026-01-31' -w 't>2020-01' --skip-bad
    sums 1 '2026-01-31|x' -w 't>2020-01' -w 'n<5'
}

@test "a bound is a period, in any form" {
    local day='2026-01-30 23:59:59.999|2026-01-31|31 Jan 2026 17:00|2026/01/31 23:59:59.999999999|2026-02-01'
    sums 1110 "$day" -w t=2026-01-31
    sums 10001 "$day" -w 't!=31.01.2026'
    sums 1111 "$day" -w 't<=Jan 31, 2026'
    sums 1 "$day" -w 't<1/31/2026'
    sums 10000 "$day" -w 't>2026-01'
    sums 11110 "$day" -w 't>=20260131'
    sums 100 "$day" -w t=2026-01-31T17
    sums 1000 "$day" -w 't=2026-01-31 23:59:59.99'
    sums 11111 "$day" -w t=2026
    sums 10001 "$day" -w t=2026-01-30 -w t=2026-02
    sums 10 '2025-12-31 23:59|2026-01-01' -w 't>2025'
    sums 10 '2025|2026.5' -w 't>2026'
    sums 11 '9:30|10:15|8:59' -w 't>=9:00'
    sums 10 'Jan 31 23:59:59|Feb  1 00:00:00' -w 't>Jan 31'
    sums 10 "$day" -w 't="2026-01-31"'
}

@test "a missing time passes only !=" {
    sums 1 '2025-05-01||NA|2026-05-01' -w 't<2026-01-01'
    sums 1110 '2025-05-01||NA|2026-05-01' -w 't!=2025-05'
    sums 101 '2026-05-01|9999-12-31|2026-05-02|0000-00-00' -w 't>2026-01-01' \
        --missing=9999-12-31 --missing=0000-00-00
}

@test "Unix time counts by its size, where the question has a time" {
    local unix='1767225599.5|1767225600|1767225600000|1767225599999999|1767225600000000001'
    sums 10110 "$unix" -w 't>=2026-01-01'
    sums 10110 "$unix" -w 't>=2026-01-01T01:00+01:00'
    sums 10 '2025-12-31T23:59:59Z|2026-01-01T01:00:00+01:00' -w 't>=1767225600'
    doubts_times '--dates=unix' '1767225600|86400' -w 't<2000-01'
    sums 110 '1767225600|86400|20260131' -w 't<2000-01' --dates=unix
    answers '1767225600' 'k,t\na,1767225600\n' -k none -a max:t
}

@test "the day or the month is first as a date near the start shows, or as --dates says" {
    sums 110 '12/31/2025|01/15/2026|3/2/2026' -w 't>=01/01/2026'
    sums 100 '3/2/2026|01/15/2026|2/3/2026' -w 't=02/03/2026'
    sums 1 '3/2/2026|15/01/2026|2/3/2026' -w 't=2026-02'
    doubts_times 'in:2: the day may be first, or the month' '01/02/2026|03/04/2026' -w 't>=2026-02-01'
    contains "$(<err)" --dates
    doubts_times --dates '01/02/2026|03/04/2026' -w 't>=2026-02-01' --skip-bad
    sums 11 '01/02/2026|03/04/2026' -w 't>=2026-02-01' --dates=dmy
    sums 10 '01/02/2026|03/04/2026' -w 't>=2026-02-01' --dates=mdy
    sums 1 '01/02/2026|02/01/2026' -w t=1/2/2026
    doubts_times "in '01/02/2026' the day may be first" '2026-01-02|2026-02-01' -w t=01/02/2026
    sums 10 '2026-01-02|2026-02-01' -w t=01/02/2026 --dates=dmy
    doubts_times 'in:3: the day and the month are in the other order' '31/1/2026|1/31/2026' -w 't>2020'
    doubts_times 'in:2: the day and the month are in the other order' '31/1/2026' -w 't>2020-01' --dates=mdy
}

@test "only the first 64 KiB can settle the order, and each file has its own" {
    { echo t && yes 01/02/2026 | head -n 5000 && echo 13/02/2026; } >near
    { echo t && yes 01/02/2026 | head -n 7000 && echo 13/02/2026; } >far
    printf 't\n02/13/2026\n02/01/2026\n' >other
    same "$("$BRC" -k none -a count -f 1brc -w t=2026-02 near other)" '{all=5003}'
    run -1 "$BRC" -k none -a count -w t=2026-02 far
    contains "$output" 'far:2: the day may be first'
    run -1 "$BRC" -k none -a count -w 't>01/02/2026' near other
    contains "$output" 'the day first in one input and the month in another'
}

@test "one kind of time is not compared with another" {
    doubts_times 'in:2: the time cannot be compared with the bound' 'Jan 31 23:59:59' -w 't>2026-01-01'
    doubts_times 'in:2: the time cannot be compared with the bound' '2026-01-31 10:00' -w 't>=9:00'
    doubts_times 'no row has a time that can be compared' 'Jan 31 23:59:59|' -w t=2026-01-31
    doubts_times 'no row has a time that can be compared' '31/01/26|30/01/26' -w 't!=2026-01-31'
    sums 100 'soon|9:30|2026-01-31' -w t=2026-01-31
    sums 1 '2026-01-31 10:00|2026-01-31 08:00' -w 't:12-16>=9:00'
}

@test "a time is its clock, but a bound with a zone compares instants" {
    local summer='2026-03-29T01:30:00+01:00|2026-03-29T03:10:00+02:00'
    sums 10 "$summer" -w 't>=2026-03-29 03:00'
    sums 11 "$summer" -w 't<2026-03-29T01:15Z'
    sums 1 '2026-08-08T16:10+08:00|2026-08-08T09:20Z' -w 't<2026-08-08T10:00+01:00'
    doubts_times 'in:3: the bound has a zone, and the time has none' '2026-08-08T09:20Z|2026-08-08 10:00' \
        -w 't<2026-08-08T09:30Z'
    sums 11 '2026-08-08T09:20Z|2026-08-08 10:00' -w 't<2026-08-08T09:30Z' --zone=+01:00
    sums 1 '2026-08-08 10:00 CET' -w 't=2026-08-08T10'
    doubts_times 'does not tell its offset' '2026-08-08 10:00 CET' -w 't=2026-08-08T10' --zone=UTC
    doubts_times "invalid argument 'CET' for '--zone'" 9:30 --zone=CET
}

@test "offsets that are far apart need --zone, wherever they lie and however the clock is used" {
    local rows question
    rows="t,n\\n$(many 600 2026-08-08T08:20:00Z,1)2026-08-08T16:10:00+08:00,1\\n"
    for question in '-k t:1-13 -a count' '-k n -a min:t' '-k n -a count -w t>2026-08-08T09' \
        '-k n -a count -w t>2025' '-k n -a distinct:t:1-10' '-k n -a count -w t:12-13>9'; do
        # shellcheck disable=SC2086 # several options
        doubts --zone "$rows" $question
    done
    answers '2026-08-08T08 601' "$rows" -k t:1-13 -a count --zone=UTC
    answers '2026-08-07T23:40:00 2026-08-07T23:50:00' "$rows" -k none -a min:t,max:t --zone=-0830
    answers $'2026-08-08T08:20:00Z 600\n2026-08-08T16:10:00+08:00 1' "$rows" -k t -a count
    answers $'0+08:00 1\n0Z 600' "$rows" -k t:19- -a count
}

@test "a web log's time has the zone beside it" {
    local log question
    log=$(logged '08/Aug/2026:16:00:00 +0800' '08/Aug/2026:08:30:00 +0000')
    for question in '-k time:1-13' '-k time' '-w time~T16' '-w time<2026-08-08T10' '-a max:time'; do
        # shellcheck disable=SC2086 # several options
        doubts --zone "$log" -a count $question
    done
    answers '2026-08-08T09 2' "$log" -k time:1-13 -a count --zone=+01:00
    answers '2026-08-08T08:00:00 1' "$log" -k time -a count --zone=UTC -w 'time<2026-08-08 08:10'
    answers '+0800 1' "$log" -k zone -a count -w 'time<2026-08-08T08:10Z'
    answers 'h 2 2' "$log" -k host -a count,count:time
    answers $'08 1\n16 1' "$(logged '08/Aug/2026:16:00:00 +0100' '08/Aug/2026:08:30:00 +0000')" \
        -k time:12-13 -a count
}

@test "min and max of times go down to the finest field, and rank like numbers" {
    local rows='k,t\na,2020-02-02\na,12/31/2019\nb,\nc,2021-06-01 10:00\n'
    answers $'a 2019-12-31 2020-02-02 2\nb   0' "$rows" -k k -a min:t,max:t,count:t -w 'k!=c'
    answers $'a 2019-12-31T00:00\nb \nc 2021-06-01T10:00' "$rows" -k k -a min:t
    gives '{c=2021-06-01T10:00, a=2020-02-02T00:00}' "$rows" -k k -a max:t --top=2 -p 3 -f 1brc
    gives $'[\n  {"key": "a", "t_max": "2020-02-02", "count": 2},\n  {"key": "b", "t_max": null, "count": 1}\n]' \
        "$rows" -k k -a max:t,count -w 'k!=c' -f json
    answers '2019 2021' 'k,t\na,2019-12-31\nb,2021-01-01\n' -k none -a min:t:1-4,max:t:1-4
    doubts 'it is a time, 2020-02-02; times have only min and max' "$rows" -k k -a min:t,sum:t
}

@test "a column of times may start with any number of missing values, in any file" {
    { echo k,t && yes a, | head -n 30000 && echo a,2026-01-31; } >late
    echo k,t >empty
    same "$("$BRC" -k k -a max:t -f 1brc empty late 2>/dev/null)" '{a=2026-01-31}'
    for file in empty late; do "$BRC" -k k -a max:t -f partial $file; done >parts 2>/dev/null
    same "$("$BRC" --merge -f 1brc parts 2>/dev/null)" '{a=2026-01-31}'
}

@test "min and max take neither two kinds of time, nor times with numbers" {
    doubts 'both dates and times of day' 'k,t\na,2026-01-31\na,9:30\n' -k k -a max:t
    doubts 'in:4: the value is not a number' 'k,t\na,1\na,2\na,9:30\n' -k k -a max:t
    answers 'a 2' 'k,t\na,9:30\na,1\na,2\n' -k k -a max:t --skip-bad
    printf 'k,t\na,5\n' >one
    printf 'k,t\na,2026-01-31\n' >two
    run -1 "$BRC" -k k -a max:t one two
    contains "$output" 't_max: the column has both dates and numbers'
}

@test "a first row whose value starts with a month's name is no header" {
    answers '3 2026-01-31' 'a,Jan 31 2026\nb,Feb 1 2026\nc,Feb 2 2026\n' -k none -a count,min:2
    answers '2 2026-02-01' 'k,day\nb,Feb 1 2026\nc,Feb 2 2026\n' -k none -a count,min:2
    answers '2 5' 'k,Jan 2026\nb,5\nc,7\n' -k none -a count,min:2
}

@test "a stray quote is found among rows whose value is a time" {
    fails 2 'a quote joins lines' 'k,note,t\na,"Open,2026-01-01\nb,x,2026-01-02\na,12",2026-01-03\n' \
        -k k -a max:t
}

@test "two columns of times compare as instants if both have an offset, and else as clocks" {
    local rows='k,a,b\nx,2026-01-01T10:00Z,2026-01-01T10:30+01:00\ny,2026-01-01T10:00Z,2026-01-01 10:30\n'
    rows+='z,2026-01-02,2 Jan 2026\nw,9:30,10:00\nv,,2026-01-01\n'
    # shellcheck disable=SC2016 # a $ names a column
    local earlier='a<$b' same='a=$b'
    answers $'w 1\ny 1' "$rows" -k k -a count -w "$earlier"
    answers 'w 1' "$rows" -k k -a count -w "$earlier" --zone=+01:00
    answers 'z 1' "$rows" -k k -a count -w "$same"
    answers 40 "a,b\\n$(many 40 2026-01-01T10:00,2026-01-01T10:30)2026-01-01T10:00Z,2026-01-01T10:30+01\\n" \
        -k none -a count -w "$earlier"
}

@test "the offset of a row that a test of its whole text drops does not count for a part" {
    printf 't\n2026-01-31T10:00Z\n2026-01-31T10:00+09:00\n' >in
    same "$("$BRC" -k t:1-13 -w 't~Z' -f 1brc in)" '{2026-01-31T10=1}'
}
