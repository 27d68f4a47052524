#!/usr/bin/env bats
# Partials that record their question in clauses, and their facts.

load ../support/helpers
load ../support/partials

SAMPLE=$ROOT/tests/support/data/version-2.partial

# one_column FIGURES LINE...: a partial about the numbers v, which have one decimal.
one_column() {
    local name figures=() names=names
    for name in ${1//,/ }; do
        figures+=("figure|$name|1")
        names+="|$name"
    done
    seal '1brc-partial 3' 'keys 1' 'option|key|k' 'subject|number|v' "${figures[@]}" "$names" \
        'decimals 1' "${@:2}"
}

# visits FROM TO: a table with missing, repeated and long values.
visits() {
    echo day,city,user,ms,bytes
    seq "$1" "$2" | awk '{ printf "%d,c%d,u%d,%s,%s\n", $1 % 12, $1 % 5, $1 * $1 % 41,
        $1 % 9 ? $1 * 7 % 100 / 4 : "", $1 == 650 ? "1234567890123456789.123456789" : $1 * 31 % 977 }'
}

@test "the version 2 sample is read, and loses nothing in today's version" {
    "$BRC" --merge -f partial "$SAMPLE" | "$BRC" --merge -f json | cmp - "${SAMPLE%.partial}.json"
    "$BRC" --merge -f json "$SAMPLE" | cmp - "${SAMPLE%.partial}.json"
}

@test "the version 3 sample is read, and merges with today's partial of its question" {
    local sample=${SAMPLE%2.partial}3.partial
    same "$("$BRC" --merge -f csv "$sample")" "$(printf '%s\n' \
        t:1d,item:lower,count,share,revenue,price_median,user_distinct,t_max,qty\>1_mean \
        '"2026-01-30",tea,2,66.6667,9.50,1.750000,2,2026-01-30T23:59,1.0000' \
        '"2026-01-31",rye,1,33.3333,0.10,0.100000,1,2026-01-31T00:00,0.0000')"
    printf '%s\n' t,item,price,qty,user '2026-01-31 08:00,RYE,1,3,u=eli' |
        "$BRC" --in=user -e 'u=(?<who>\w+)' -k t:1d,item:lower -w 'who!~x' -f partial \
            -a 'count,share,revenue=sum:price*qty,median:price,distinct:user,max:t,mean:qty>1' >later
    same "$("$BRC" --merge -f csv "$sample" later | tail -n 1)" \
        '"2026-01-31",rye,2,50.0000,3.10,0.550000,2,2026-01-31T08:00,0.5000'
}

@test "the manual shows what its command writes" {
    printf '%s\n' city,user,ms,status Oslo,bo,2,200 Lima,ana,,200 Oslo,eli,7,404 Oslo,bo,1.125,200 \
        Oslo,al,9,500 Oslo,bo,2,200 >in
    "$BRC" -k city -v ms -a count,sd,p99.9,distinct:user -w 'status<500' -f partial in >written
    sed -n '/^1brc-partial 3$/,/^end /p' "$ROOT/docs/partials.md" | cmp - written
}

@test "only one value column without -a or -w, over whole columns, has no clause" {
    local question
    visits 1 8 >in
    same "$("$BRC" -k city,day -v ms -f partial in | sed -n 3p)" 'decimals 2'
    for question in '-k city -v ms -w day=1' '-k city:2- -v ms' '-k city -v -1' '-k -3 -v ms' \
        '-k city -v ms,bytes' '-k city -v ms -a min,mean,max'; do
        # shellcheck disable=SC2086 # several options
        contains "$("$BRC" $question -f partial in | sed -n 3p)" $'option\tkey\t'
    done
}

@test "a clause escapes what was typed, and spells a percentile in one way" {
    printf 'k,v\na,1\n' >in
    "$BRC" -k k -a p050.10:v -w $'k!=\t\\\x7f\n\xc3\xa9' -f partial in >part
    same "$(sed -n 5,6p part)" $'option\twhere\tk\t!=\t\\x5c\\x7f\\x0a\xc3\xa9\nfigure\tp50.1\t1'
    "$BRC" --merge -f partial part | cmp - part
}

@test "an unknown option is kept and compared; an unknown type, figure or fact needs a newer 1brc" {
    local lines
    seal '1brc-partial 3' 'keys 0' 'option|later|a|b' 'figure|count' 'names|n' decimals 'row|2' >in
    "$BRC" --merge -f partial in | cmp - in
    seal '1brc-partial 3' 'keys 0' 'option|later|a|c' 'figure|count' 'names|n' decimals 'row|2' >other
    refused 'other:3: the partials answer different questions' in other
    while IFS=/ read -ra lines; do
        seal '1brc-partial 3' 'keys 0' "${lines[@]}" >in
        refused "in:$((${#lines[@]} + 2)): the partial is of a newer version" in
    done <<'END'
subject|colour|v
subject|number|v/figure|mode|1
subject|number|v/figure|p100.1|1
decimals 0/fact|v|later|1|1
END
}

@test "facts merge to the range that holds both, in one order" {
    seal '1brc-partial 3' 'keys 0' 'decimals 0' 'fact|w|comma|3|4' 'fact|v|grouped|5|5' \
        'fact|w|comma|1|2' 'fact|u|comma|0|0' >in
    same "$("$BRC" --merge -f partial in | grep ^fact | tr '\t\n' '| ')" \
        'fact|u|comma|0|0 fact|v|grouped|5|5 fact|w|comma|1|4 '
    # shellcheck disable=SC2046 # a word for each line
    seal '1brc-partial 3' 'keys 0' 'decimals 0' $(seq -f 'fact|%g|comma|1|1' 385) >in
    refused 'in:388: the partial is damaged' in
}

@test "2.155 beside 19,47 is refused across files and partials, in a value or a test" {
    local question
    printf 'k;v\na;2.155\n' >one
    printf 'k;v\na;19,47\n' >two
    for question in '-v v' '-a sum:v' '-a count -w v>3'; do
        # shellcheck disable=SC2086 # several options
        run -1 --separate-stderr "$BRC" -k k $question one two
        same "$output" ''
        # shellcheck disable=SC2154 # run sets stderr
        contains "$stderr" '--decimal-comma --thousands'
        # shellcheck disable=SC2086
        { "$BRC" -k k $question -f partial two && "$BRC" -k k $question -f partial one; } >parts
        refused '--decimal-comma --thousands' parts
    done
    same "$("$BRC" -k k -a sum:v -f 1brc --decimal-comma --thousands one two)" '{a=2174.47}'
    { "$BRC" -k k -a sum:v -f partial one && "$BRC" -k k -a sum:v -f partial --decimal-comma two; } >parts
    same "$("$BRC" --merge -f 1brc parts)" '{a=21.625}'
}

@test "merged parts equal a single run, in every format and ranking" {
    local question answer part
    visits 1 600 >a.csv
    visits 601 700 >b.csv
    visits 1 0 >c.csv
    : >d.csv
    while read -ra question; do
        for part in a b c d; do
            "$BRC" "${question[@]}" -f partial $part.csv >$part.partial
        done
        for answer in '' -f{1brc,tsv,csv,json,partial} -p30 --top=3 --reverse '--sort=count --reverse --top=2'; do
            # shellcheck disable=SC2086 # several options, or none
            "$BRC" "${question[@]}" $answer ./?.csv >single
            # shellcheck disable=SC2086
            cat {d,b,c,a}.partial | "$BRC" --merge $answer | cmp - single
        done
    done <<'END'
-k day,city -v ms,bytes -a count,sum,min,max,mean,var,sd,median,p2.5,count:ms,distinct:user,distinct
-k none -H -v 4 -a p100,count,distinct:2
-k day -a count -w city=c1 -w city=c3 -w user!~u1 -w ms>=3
-k user:1-2 -v -1 -w day<6
-k none -a count,sum:ms -w day=never
END
}

@test "a partial is the same bytes at any thread count" {
    visits 1 60000 >in
    local question=(-k 'user,bytes' -v ms -a 'count,sd,median,distinct:day' -f partial)
    "$BRC" "${question[@]}" -j1 in >one
    "$BRC" "${question[@]}" -j4 --read-size=4K in | cmp - one
    "$BRC" --merge -f partial one | cmp - one
    same "$(tail -n 1 one)" "end $(head -n -1 one | cksum)"
}

@test "partials of different questions are refused, in either order" {
    local first second count=0
    visits 1 8 >in
    while read -ra first; do
        "$BRC" "${first[@]}" -f partial in >$count.partial
        count=$((count + 1))
    done <<'END'
-k city -v ms
-k city -v ms -w day=1
-k city -v ms -w day=2
-k city -v ms -w day>=2
-k city -v ms -w day=1 -w user=u1
-k city -v ms -a p50
-k city -v ms -a p50.1
-k city -v ms -a p50,count
-k city -v bytes -a p50
-k user -v ms -a p50
END
    for first in ./*.partial; do
        for second in ./*.partial; do
            [[ $first == "$second" ]] || refused 'the partials answer different questions' "$first" "$second"
        done
    done
}

@test "a few values merge into many, and many into a few" {
    one_column p0,median,p100 "row|a|40|40|$(seq -s ' ' 40)" >many
    one_column p0,median,p100 'row|a|4|4|-1 2*2 2.5' >few
    same "$("$BRC" --merge -f csv -p 1 many few | sed 1d)" a,-1.0,18.5,40.0
    "$BRC" --merge -f partial few many | cmp - <("$BRC" --merge -f partial many few)
}

@test "the largest question survives a partial" {
    { seq -s , 128 && seq -s , 3 130; } >in
    local question=(--no-header -k 1 -v "$(seq -s , 2 128)" -a 'sd,median')
    "$BRC" "${question[@]}" -f csv in in >single
    "$BRC" "${question[@]}" -f partial in >part
    "$BRC" --merge -f csv part part | cmp - single
    same "$(tail -n 1 single | cut -d , -f 2,255)" 0.0000,130.0000
}

@test "the greatest figures merge without overflow" {
    local most=9999999999999999999 half=9223372036854775807
    local sum=92233720368547758060776627963145224193 squares
    squares=$(python3 -c "print($most ** 2 * $half)")
    one_column var,median,p25,mean "row|a|$half|$half|$sum|$squares|$most*$half" \
        "row|a|$half|$half|-$sum|$squares|-$most*$half" >in
    same "$("$BRC" --merge -f csv -p 2 in | sed 1d)" \
        "a,99999999999999999985421010862427522170.83,0.00,-$most.00,0.00"
    refused "this key's count would pass" in in
}

@test "figures that no values could have are refused" {
    local figures row
    while read -r figures row; do
        one_column "$figures" "row|a|$row" >in
        refused "in:$(($(wc -l <in) - 1)): the partial is damaged" in
    done <<'END'
sum 0|0|
sum 1|2|5
sum 1|0|5
sum 1|1|
sum 1|1|1.25
sum 2|2|20000000000000000000
sum 2|2|-20000000000000000000
min,max 2|2|3|2
sum,min,max 3|3|12|1|5
var 2|2|4|7.99
var 2|2|0|-1
var 2|2|0|0.001
var 1|1|0|100000000000000000000000000000000000000
median 2|2|1
median 2|2|2 1
median 2|2|1 1
median 2|2|1  2
median 2|2|1*0 2*2
median 2|2|1*18446744073709551615 2*3
median 1|1|10000000000000000000
median 1|0|1
END
    one_column sum,min,max,var,median 'row|a|3|2|4|1|3|10|1 3' 'row|a|1|0|||||' >in
    same "$("$BRC" --merge -f csv -p 0 in | sed 1d)" a,4.0,1.0,3.0,2,2
}

@test "a text is counted once, and only where the row allows it" {
    local line
    one_column distinct 'row|a|3|2' 'distinct|a|1|x' 'distinct|a|1|x' 'distinct|a|1|\x00' >in
    same "$("$BRC" --merge -f csv in in | sed 1d)" a,2
    for line in 'a|1|y' 'b|1|x' 'a|2|x' 'a|0|x' 'a|1' 'a|1|x|'; do
        one_column distinct 'row|a|3|1' 'distinct|a|1|x' "distinct|$line" >in
        refused 'in:10: the partial is damaged' in
    done
    one_column count 'row|a|1|1' 'distinct|a|1|x' >in
    refused 'in:9: the partial is damaged' in
}

@test "a question that breaks the rules is refused" {
    local lines
    while IFS=/ read -ra lines; do
        seal '1brc-partial 3' "${lines[@]}" >in
        refused "in:$((${#lines[@]} + 1)): the partial is damaged" in
    done <<'END'
keys 33/figure|count/names|count
keys 0/key|k
keys 0/option|a\b
keys 0/decimals
keys 0/subject|text|t/decimals
keys 0/subject|number|v/subject|number|w/decimals 0 0
keys 0/subject|text|t/subject|number|v
keys 0/figure|sum
keys 0/figure|count|1
keys 0/subject|text|t/figure|sum|1
keys 0/subject|number|v/figure|sum|0
keys 0/subject|number|v/figure|sum|1|1
keys 0/figure|count/names
keys 0/figure|count/names|count/decimals 0
keys 0/subject|number|v/decimals 0/row|2|1|1|1|1
keys 0/decimals 0/fact|v|comma|2|1
keys 0/decimals 0/fact|v|comma|1
END
}

@test "partials whose headers name a column differently are merged only under --as-is" {
    local rows
    for rows in 'k,lo,hi\na,1,9' 'a,1,9' 'K,LO,HI\na,1,9' 'k,hi,lo\na,9,1' 'k,hi,lo\na,9,1'; do
        printf '%b\n' "$rows" | "$BRC" -k 1 -v 2 -a count,sum -f partial 2>notices
    done >parts
    same "$("$BRC" --merge --as-is -f 1brc parts)" '{a=5/21}'
    run -1 "$BRC" --merge parts
    contains "$output" "parts: the figure that is 'lo_sum' in an earlier partial is 'hi_sum' here"
}
