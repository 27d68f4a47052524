#!/usr/bin/env bats
# What stands around the rows of a table: repeated and second headers, marks, totals and lines
# with #. And rows of another width, binary input, and advice that keeps the rows.

load ../support/helpers
load ../support/1brc

MARK='\xef\xbb\xbf'

# sums RESULT INPUT OPTION...: the count and the sum of column 2, for all rows.
sums() {
    gives "{all=$1}" "$2" -k none -a count,sum:2 -f 1brc "${@:3}"
}

# lacks TEXT: the last run did not say this.
lacks() {
    [[ $(<err) != *"$1"* ]] || same "$(<err)" "no $1"
}

# in_ranges STEP OPTION...: merge the partials of the ranges of the file `in`.
in_ranges() {
    local start
    : >parts
    for start in $(seq 0 "$1" "$(wc -c <in)"); do
        "$BRC" "${@:2}" -f partial --range="$start:$((start + $1))" in >>parts 2>err || return
    done
    "$BRC" --merge -f 1brc parts
}

@test "a header that comes again is dropped, however it is saved" {
    local again
    for again in k,v 'k,v\r' "${MARK}k,v" '"k","v"' "$MARK\"k\",\"v\"" 'k,v,'; do
        sums 2/3 "k,v\na,1\n$again\nb,2\n$again"
        contains "$(<err)" 'comes again on line 3; dropping such rows, 2 in all'
        sums 2/3 "\"k\",\"v\"\n\"a\",1\n$again\n\"b\",2\n"
    done
    sums 2/4 'land,2023,2024\nA,1,2\nland,2023,2024\nB,3,4\n'
    sums 2/3 '  K  V\n  a  1\n  K  V\n  b  2\n' -t space
    sums 2/3 'v\tw\nr1\t1\t0\nv\tw\nr2\t2\t0\n'
    gives '{all=2}' 'city,user\nOslo,ann\ncity,user\ncity,bo\n' -k none -a count:user -f 1brc
    gives '{all=3}' 'k,v\na,1\nk,v\nb,2\n' -H -k none -a count -f 1brc --as-is
    fails 3 --as-is '0,1\n5,6\n0,1\n' -H
}

@test "that holds in a large file, on every tier, compressed and in ranges" {
    local tier piece
    for piece in 1 2 3 4 5 6 7; do
        printf '\xef\xbb\xbfkey,value\n'
        seq -f 'key%g,1' $((piece * 3001))
        printf '\xef\xbb\xbfkey1,1\n'
    done >in
    for tier in $(native_tiers); do
        same "$("$BRC" --isa="$tier" -j3 -k none -a count -H -f 1brc in 2>err)" '{all=84035}'
        same "$(gzip <in | "$BRC" --isa="$tier" -a count -w key=key1 -f 1brc 2>err)" '{key1=14}'
    done
    same "$(in_ranges 99991 -k none -a count -H)" '{all=84035}'
}

@test "a byte-order mark is dropped at the start of any line" {
    gives '{Oslo=1.0/2.0/3.0}' "Oslo;1.0\n${MARK}Oslo;3.0\n$MARK\n$MARK${MARK}Oslo;2.0\n$MARK"
    gives '{a=1.0/1.0/1.0}' "\n$MARK\n${MARK}k,v\na,1\n" -k k -v v
    sums 3/6 "a,1\n$MARK\"b\nc\",2\nd,3\n"
    sums 2/3 "a,1\n$MARK# \"note\nb,2\n" --comment=#
    fails 3 'not a number' "a,1\nb,2\n${MARK}c,x\n"
    fails 2 'byte-order mark' "a;1.0\n${MARK}a;2.0\n" --strict
    { seq -f 'a;%g.0' 99 && printf '\xef\xbb\xbfa;1.0\n%.0s' {1..9000}; } >in
    same "$("$BRC" -a count -f 1brc in)" '{a=9099}'
}

@test "a second header stops the run, and its advice works" {
    local rows='region,sales,sales\n,2023,2024\nN,10,12\nS,20,22\n'
    fails 2 '--skip=1 -H makes it the header, --skip=2 --no-header' "$rows" -k none -v 3
    sums 2/30 "$rows" --skip=1 -H
    sums 2/30 "$rows" --skip=2 --no-header
    sums 3/2053 "$rows" --as-is
    fails 3 'second header' 'region,sales\n\n,2023\nN,10\n' -H
    fails 2 'second header' 'town,rain,heat\nname,mm,°C\nOslo,1,2\n' -a count -H
    fails 2 'second header' 'k,v\n,mm\na,1\n' -a count -H
    sums 1/1 'k,v\n,mm\na,1\n' --skip-bad
    sums 2/2019 'k,v\na,2014\nb,5\n'
    gives '{a=1, b=1}' 'k,v\na,unknown\nb,1\n' -H -a count -f 1brc
}

@test "a total at the end stops the run, and its advice works" {
    local label ending
    for label in Total TOTAL: 'Grand total' 'Sum of all' 'Total (net)' Average Итого 合計; do
        fails 4 "(-w 'item!=$label' drops it" "item,amt\ntea,10\nrum,20\n$label,30\n" -k none
        sums 2/30 "item,amt\ntea,10\nrum,20\n$label,30\n" -w "item!=$label"
    done
    for ending in '' '\r\n\r\n' '\n,\n\n' '\nSource: me,\n' '\nend\nof it' '\nitem,amt\n'; do
        fails 3 'may be a total' "item,amt\ntea,10\nTotal,10$ending" -k none -a count --skip-bad
    done
    fails 3 "-w '2!=Total'" 'a,b,1\na,c,2\n,"Total",3\n' -k 1 -v 3
    fails 3 "-w '3!=total'" ' 1 5 a\n 2 6 b\n 3 11 total\n' -t space -k none -v 1
    fails 3 'may be a total' 'k,v\na,1\nTotal,1\nk,v\nTotal,0\n' -k none
    sums 2/20 'item,amt\ntea,10\nTotal,10\n' --as-is
}

@test "a total's label may have marks, or say what it sums" {
    local label
    for label in '**Total**' '(Total)' 'Total*' 'Total(net)' 'Total: 3 items' '"Total, all"' 'Total Result' \
        'Total Sales (USD)' 'Report Total'; do
        fails 4 'may be a total' "item,amt\ntea,1\nrum,2\n$label,3\n" -k none -a sum:amt
    done
    sums 2/3 'metric,n\nrows,1\ntotal_bytes,2\n'
}

@test "a row that only resembles a total counts" {
    gives '{Total=10, tea=10}' 'item,amt\ntea,10\nTotal,10\n' -k item -a sum:amt -f 1brc
    sums 1/10 'item,amt\ntea,7\nTotal,10\n' -w item=Total
    sums 3/6 'item,amt\ntea,1\nTotal,2\nrum,3'
    sums 2/3 'film,n\nUp,1\nTotal Recall,2\n'
    sums 2/3 'firm,n\nBP,1\nTotalEnergies,2\n'
    sums 5/5 'k,n\nTotal,1\nmen,1\nTotal,1\nmen,1\nTotal,1\n'
    sums 2/3 'n,m,text\n1,1,a\n2,2,"b\n3,3,Total"\n' --quotes=double
    sums 2/3 'a 1 started\nb 2 sent 5 in total\n' -t space
}

@test "only the file's last row is a total, however the file is cut" {
    local step
    printf 'k,v\na,1\nTotal,2\nb,3\n' >in
    for step in 3 9 16; do same "$(in_ranges "$step" -k none -a sum:v)" '{all=6}'; done
    printf 'k,v\na,1\nTotal,1\n\n\n\n' >in
    for step in 3 9 16; do
        run -1 in_ranges "$step" -k none -a sum:v
        contains "$(<err)" 'in:3: the last row may be a total'
    done
    { echo k,v && seq -f 'a,%g' 200000 && echo Total,1 && letters 600000 '\n'; } | gzip >in
    run -1 "$BRC" -j3 -k none -a sum:v in
    contains "$output" 'in:200002: the last row may be a total'
}

@test "the header of a W3C log, a Zeek log and a VCF file stands behind #" {
    local figures=(-k status -a 'count,sum:bytes' -f 1brc) fields='#Fields: uri status bytes'
    gives '{200=2/5}' "#Version: 1.0\n$fields\n/a 200 5\n#Date: x\n$fields \n/b 200 -\n" "${figures[@]}"
    same "$(in_ranges 7 "${figures[@]::4}")" '{200=2/5}'
    gives '{200=1/5}' "$fields\r\n\"/a b\t200\t5\r\n" "${figures[@]}"
    gives '{200=1/5}' '#separator \\x09\n#fields\tstatus\tbytes\n#types\ta\tb\n200\t5\n#close' \
        "${figures[@]}"
    gives '{200=5.0/5.0/5.0}' "$fields\n/a 200 5\n" -t space -k 2 -v 3
    gives '{}' "$fields\n" "${figures[@]}"
    gives '{1=2}' "$(seq -f '##contig=<ID=%g>' 9000)\n#CHROM\tPOS\n1\t5\n1\t9\n" -k CHROM -a count -f 1brc
    fails 3 'the columns change' "$fields\n/a 200 5\n#Fields: uri bytes status\n/a 5 200\n" \
        "${figures[@]}" --skip-bad
    fails 2 'more or fewer words' "$fields\n/a b 200 5\n" "${figures[@]}"
}

@test "so may a plain header, but other lines with # are rows or comments" {
    gives '{1=10.0/15.0/20.0}' '# x y z\n1 10 0\n  \n# "note\n1 20 0\n' -t space -k x -v y
    gives '{1=10.0/10.0/10.0}' '# Made: now\n# x y\n# - -\n1 10\n' -k x -v y
    gives '{1=10.0/10.0/10.0}' '# x y\n1,10\n' -k x -v y
    gives $'chrom,size_sum\nx,3' '#chrom,size\nx,1\n#y,9\nx,2\n' -a sum -f csv
    gives '{1=10.0/10.0/10.0}' '# x y\n1 10\n' -t space
    sums 2/7 '#ff0000,3\n#00ff00,4\n'
    sums 3/9 '#ff0000,3\nred,4\n#00ff00,2\n'
    sums 2/7 '# Made: now\ncolour,n\n#ff0000,3\n#00ff00,4\n'
    sums 2/7 '#,n\n1,3\n#2,4\n' -H
    gives '{Ann=5.0/5.0/5.0}' '#  name score\n1  Ann  5\n' -t space -k name -v score
    gives '{#a=1, #b=1, c=1}' '#a\n#b\nc\n' -a count -f 1brc
    fails 1 'may be a header' '#ff0000,red\nblue,sky\n' -a count
}

@test "under -t space a row must go with its header" {
    local row head='name city amt\nAnn Oslo 5\n'
    for row in 'Bo San Jose 7' 'Bo 7' 'Bo 7 ' 'Bo 7\t\r'; do
        fails 3 --as-is "$head$row\nCy Rome 1\n" -t space -k name -a count
        gives '{Ann=1, Cy=1}' "$head$row\nCy Rome 1 \n" -t space -k name -a count -f 1brc --skip-bad
        gives '{all=2}' "$head$row\n" -t space -H -k none -a count -f 1brc --as-is
    done
    fails 2 --as-is 'name city amt\nBo San Jose 7\n' -t space -k city -a count
    fails 3 --as-is 'name amt city\nAnn 5 Oslo\nBo Li 7 Rome\n' -t space -k city -a count
    sums 3/15 'USER RSS COMMAND\nroot 5 init a b\nroot 7 sh\nroot 3 sleep 5\n' -t space -H
    same "$(<err)" ''
    sums 2/3 'k v note\na 1 x\nb 2 ""\n' -t space
    sums 2/3 'a 1\na 2 more\n' -t space
}

@test "--ragged allows rows of any width" {
    local rows='r1\t1\tx\nr2\t2\tx\tNM:0\nr3\n'
    fails 2 --ragged "$rows" -k 3 -a count
    gives '{=1, x=2}' "$rows" -k 3 -a count -f 1brc --ragged
    gives '{NM:0=1, r3=1, x=1}' "$rows" -k -1 -a count -f 1brc --ragged
    gives '{=2, NM:0=1}' "$rows" -k 4 -a count -f 1brc --ragged
    sums 3/3 'k,v\na,1,9\nb\nc,2\n' --ragged
}

@test "in one column, a pair of quotes is a row" {
    gives '{all=3/2}' 'id\n7\n""\n\n8\n' -k none -a count,count:id -f 1brc
    sums 1/1 'k,v\n"",""\n""\na,1\n'
}

@test "binary input is refused, and text with some controls is not" {
    local file
    cp "$BRC" program
    gzip <program | tail -c +11 >deflated
    printf 'a,1\nb,2\n' | iconv -t UTF-16LE >wide
    printf '\x5d\0\0\x80\0\xff\xff' >packed
    for file in program deflated wide packed; do
        run -1 "$BRC" -a count --skip-bad "$file"
        contains "$output" binary
    done
    sums 2/3 '\e[1mOslo\e[0m\0\0,1\n\b\f,2\n'
    sums 1/1 'a\2b\3c\0011\n' -t $'\1'
    sums 1/1 '\1\2\3,1\n' --as-is
}

@test "advice keeps the rows" {
    fails 2 '--ragged allows rows of any width; most rows' 'k,v\na,1,5\nb,2,5\nc,3\n' -k k -v v
    lacks --skip-bad
    fails 2 'not a number' 'k,v\na,Oslo\nb,Rome\nc,1\n' -k k -v v
    lacks --skip-bad
    fails 2 'most rows are like this one' 'k,v\na,the town of Oslo\n' -k k -v v
    fails 2 --as-is 'disk used mounted on\na 5 /\nb 6 /home\n' -t space -v used
    lacks --skip-bad
    fails 3 --skip-bad 'k,v\na,1\nb,x\nc,3\n'
    fails 1 --skip=N 'Account: 123\nPeriod: 2020|2021\n\na|1\nb|2\n' -k 1 -v 2
    fails 1 "no column 'x'" 'k,v\na,1\n' -v x
    lacks --skip
}

@test "no table starts within a quoted field" {
    local field
    for field in '"a\n\nb"' '"a\nb"' '"a\n\n\nb,7\nc"' '"a\r\n\r\n""b"""'; do
        sums 4/10 "$field,1\n$field,2\nc,3\nd,4\n" --quotes=double
        lacks 'starting at'
        sums 4/10 "$field;1\nb;2\nc;3\nd;4\n" --quotes=double
        lacks 'starting at'
    done
    sums 3/6 'a,1,"note\n\nx,5,y\nx,5,y"\nb,2,\nc,3,\n' --quotes=double
    # A title may have such a field, even one with the names of the header.
    sums 2/3 '"Rain by town,\n\nin 2026",\n\nk,v\na,1\nb,2\n'
    contains "$(<err)" 'starting at line 5'
    gives '{a=1, b=2}' '"Columns:\nk,v\nx,9\nx,9\n"\nk,v\na,1\nb,2\n' -k k -a sum:v -f 1brc
    contains "$(<err)" 'taking line 6 as the header'
}

@test "a field whose quote is not closed counts in the width of the line above a header" {
    fails 1 'a quote is not closed' '"\nk' -t '|' -k k -a count
    gives '{}' '"\nk|v' -t '|' -k k -v v
}

@test "a total would halve every share, so being a key does not let it pass" {
    local rows='k,v\na,1\nb,3\nTotal,4\n'
    fails 4 'may be a total' "$rows" -k k -a share:v
    fails 4 'may be a total' "$rows" -k k -a share,sum:v
    gives '{a=25.0000, b=75.0000}' "$rows" -k k -a share:v -w 'k!=Total' -f 1brc
}
