#!/usr/bin/env bats
# The command line of a question: columns, aggregates, order, and the messages about them.

load ../support/helpers
load ../support/1brc
load ../support/answers

SALES='city,day,units,price\nOslo,2026-01-05,2,1.50\nLima,2026-02-01,10,NA\nOslo,2026-02-09,4,2.5\n'

@test "figures come in the order of the list, then of -v, and each once" {
    answers 'city,units_sum,price_sum,count,units_max Lima,10,,1,10 Oslo,6,4.00,2,4' "$SALES" \
        -v units -v price -a sum,count -a ' max : UNITS',count,sum:units
    contains "$(<err)" price
    answers 'count,units_min,col_min 0,,' '' -k none -v units,col -a count,min
}

@test "columns that share a name do not share a title" {
    answers 'k,col2_sum,col3_sum,w_sum a,1,2,3' 'k,v,V,w\na,1,2,3\n' -H -v 2,3,4 -a sum
}

@test "several value columns have default figures, and -a has the table as its format" {
    answers 'count,col1_min,col2_min,col1_mean,col2_mean,col1_max,col2_max,col1_sum,col2_sum 1,1,2,1.0000,2.0000,1,2,1,2' \
        '1,2\n' -k none -v 1,2
    gives $'key  count\na        2' 'a;1\na;2\n' -a count
    gives '{a=1.0/1.5/2.0}' 'a;1\na;2\nb;3\n' -w 1=a
}

@test "-k alone counts where the file has no default value column" {
    answers 'city,count Lima,1 Oslo,2' "$SALES" -k city
    answers 'count 3' "$SALES" -k none -H
    answers 'key,count a,2 b,1' 'a\nb\na\n' -k 1
    gives $'status  count\n200         1' 'h - - [31/Jan/2026:10:00:00 +0000] "GET / HTTP/1.1" 200 5\n' -k status
    gives '{a=1.0/1.5/2.0}' 'a,1\na,2\n' -k 1
    gives '{all=1.0/1.5/2.0}' '1\n2\n' -k none
    refuses 'choose the value column with -v' -k city -a sum
}

@test "a count needs no value column, but one that is named must be there" {
    answers 'key,count a,2 b,1' 'a\nb\na\n' --no-header -a count
    answers 'word,count a,1' 'word\na\n' -k word -a count
    refuses "no column 'cost'" -v cost -a count
    refuses 'or count rows with -a count' -a sum
    fails 1 "no column 'name'; the columns are 1 'word'" 'word\na\n' -k name -a count
    refuses 'under --no-header columns have only numbers' --no-header -k city -a count
}

@test "percentiles are named with up to 16 decimals" {
    answers 'col1_p0,col1_p12.5,col1_p99.9999999999999999,col1_median 0.000000000000000000,0.125000000000000000,0.999999999999999999,0.500000000000000000' \
        '0\n1\n' -k none -p 18 -a p0,p12.5,p99.9999999999999999,median
    local name
    for name in p p. p5. p101 p100.1 p-1 p1e1 p0.00000000000000001 avg Sum ''; do
        refuses "no aggregate '$name'; the aggregates are count, sum, min, max, var, distinct, mean, sd, median, share, and p0 to p100" \
            -v units -a "count,$name"
    done
}

@test "columns count from the end, and have parts" {
    answers 'day:1-7,units_sum 2026-01,2 2026-02,14' "$SALES" -k day:1-7 -v -2 -a sum
    answers 'key1,key2,col-1_sum é東,🌍,3' 'é東🌍 1\né東🌍 x 2\n' -t space -k 1:-2,1:3- -a sum:-1
    refuses "no column '-5'" -v -5
    refuses 'a part of a column is COL:FROM-TO' -k day:0-3 -v units
    refuses 'a part of a column is COL:FROM-TO' -k day:3-2 -v units
    refuses "invalid argument ' ' for '--key'" -k ' '
}

@test "a name that looks like a part, a list or a column from the end is matched first" {
    gives '{abcd=5.0/5.0/5.0}' 'x;x:1-3;-1;z\nq;abcd;5;6\n' -k x:1-3 -v -1
    gives '{k=3.0/3.0/3.0}' 'key;a;b;a,b\nk;1;2;3\n' -t';' -v a,b
    gives '{k=3.0/3.0/3.0}' 'key;a,\nk;3\n' -t';' -v a,
    gives '{b=2.0/2.0/2.0}' 'a,-1,7\nb,2,8\n' -v -1
    contains "$(<err)" 'taking line 1 as a header'
    gives '{a=7.0/7.0/7.0, b=8.0/8.0/8.0}' 'a,-1,7\nb,2,8\n' -v -1 --no-header
}

@test "the first file decides what a column means, and each file where a name is" {
    printf 'a,1,2\n' >first
    printf 'a,-1,4\n' >second
    same "$("$BRC" -v -1 first second)" '{a=2.0/3.0/4.0}'
    printf 'k,a,b\nx,1,20\n' >first
    printf 'b,k,a\n40,x,3\n' >second
    same "$("$BRC" -k k -v a,b -a sum -f 1brc first second)" '{x=4/60}'
}

@test "--skip-bad drops a row of one field above the first row, in later files too" {
    printf 'Report\na,1\n' >in
    same "$("$BRC" --skip-bad -a count,sum -f 1brc in in)" '{a=2/2}'
}

@test "a name is found in a header in Latin-1" {
    gives '{EUR=1.0/1.0/1.0}' 'W\xe4hrung;Betrag\nEUR;1\n' -k WÄHRUNG -v betrag
    gives '{b=1.0/1.0/1.0}' '\xe4;ä;v\na;b;1\n' -k ä -v v
}

@test "a header too wide for the stack is searched too" {
    answers 'c1,c5000_sum 1,5000' "$(seq -s, -f c%g 5000)\n$(seq -s, 5000)\n" -a sum:c5000
}

@test "--sort takes a title or its end, and lists the titles otherwise" {
    answers 'city,count,units_sum Lima,1,10 Oslo,2,6' "$SALES" -v units -a count,sum --sort=SUM
    answers 'city,units_sum,count Oslo,6,2' "$SALES" -v units -a sum,count --sort=count --top=1
    gives '{Oslo=2.0/3.0/4.0}' "$SALES" -v units --top=1 --reverse
    refuses "no figure has the title 'max'; the titles are count, units_sum" -v units -a count,sum --sort=max
    refuses "several titles end with 'sum'; the titles are units_sum, price_sum" -v units,price -a sum --sort=sum
}

@test "--merge, --strict and -f partial exclude what they cannot honour" {
    local option
    for option in --aggregate=count --where=1=a --no-header --describe; do
        refuses "--merge cannot be combined with ${option%%=*}" --merge "$option"
        refuses "--strict cannot be combined with ${option%%=*}" --strict "$option"
    done
    for option in --sort=sum --reverse --top=1; do
        refuses 'give them to --merge' -v units -f partial "$option"
    done
    refuses '--header cannot be combined with --no-header' -H --no-header
    gives '{b=2.0/2.0/2.0}' 'a;1.0\nb;2.0\n' --strict --sort=max --top=1
}

@test "a question that is too large is refused" {
    refuses 'at most 256 figures' -v units -a "$(printf 'sum,%.0s' {1..256})sum"
    refuses 'at most 256 figures' -v 3,4,-1 -a "$(seq -s, -f p%g 0 100)"
    refuses 'at most 128 columns' -a sum -v "$(seq -s, -f 3:1-%g 129)"
    refuses 'a key has at most 32 columns' -a count -k "$(seq -s, -f 1:1-%g 33)"
    # shellcheck disable=SC2046 # each word is an option
    refuses 'makes at most 384 columns' -a sum -v "$(seq -s, -f 3:1-%g 128)" $(seq -f -w4:1-%g=1 128)
    refuses 'at most 128 columns' -a sum -v "$(printf '3,%.0s' {1..256})3"
    # shellcheck disable=SC2046 # each word is an option
    refuses 'at most 128 tests' -a count $(seq -f -w3=%g 129)
}
