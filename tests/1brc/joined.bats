#!/usr/bin/env bats
# Exports that were joined: headers in another case or order, sep= lines, and totals before the end.

load ../support/helpers
load ../support/1brc

# sums RESULT INPUT OPTION...: the count and the sum of column 2, for all rows.
sums() {
    gives "{all=$1}" "$2" -k none -a count,sum:2 -f 1brc "${@:3}"
}

# refused_at LINE OPTION...: every tier stops at that line of the file `in`.
refused_at() {
    local tier
    for tier in $(native_tiers); do
        run -1 "$BRC" --isa="$tier" -j2 --read-size=50K "${@:2}" in
        contains "$output" "1brc: in:$1: "
    done
}

@test "a header that comes again in another letter case is dropped" {
    sums 2/3 'city,amount\na,1\nCITY,Amount\nb,2\n'
    sums 2/3 'Öl,n\na,1\n"öl","N"\nb,2\n'
    gives '{all=2}' 'name\nann\nName\n' -H -k none -a count -f 1brc
}

@test "one in another order stops the run" {
    fails 3 'the columns change' 'city,user\nOslo,ann\nuser,city\nbo,Oslo\n' -k city -a count
    fails 3 'the columns change' 'k,a,b\nx,1,2\nK,B,A\nx,2,1\n' -k none -a count -w a=1
    fails 3 'the columns change' 'k v\na 1\nv k\n2 b\n' -t space -k k -a sum:v --skip-bad
    gives '{all=3}' 'a,b\nx,y\nb,a\nb,b\n' -H -k none -a count -f 1brc --as-is
    gives '{all=2}' 'a,b\nb,b\nb,c\n' -H -k none -a count -f 1brc
    gives '{all=2}' '0,1\n5,6\n1,0\n' -H -k none -a count -f 1brc
}

@test "so it does far down in a file" {
    { echo id,city,n && seq -f '%g,oslo,1' 30000 && echo n,id,city && echo 1,2,oslo; } >in
    refused_at 30002 -k none -a count -w city=oslo
    { echo city,id,n && seq -f 'oslo,%g,1' 30000 && echo city,n,id && echo oslo,1,2; } >in
    refused_at 30002 -k none -a count -w n=1
    { echo city,id,n && seq -f 'oslo,%g,1' 30000 && echo n,city,id && echo 1,oslo,2; } >in
    refused_at 30002 -k city -a sum:n --skip-bad
    { echo city,user && yes oslo,ann | head -n 30000 && echo user,city && echo bo,oslo; } >in
    refused_at 30002 -k city -a count
    refused_at 30002 -k user,city -a count
    { echo city,user && seq -f 'c%g,ann' 30000 && printf 'User,City'; } >in
    refused_at 30002 -k city -a distinct:user
    { echo type,user && yes bot,ann | head -n 30000 && echo user,anna; } >in
    same "$("$BRC" -k type -a count -f 1brc in)" '{bot=30000, user=1}'
}

@test "a sep= line that comes again is dropped" {
    sums 2/3 'sep=;\r\nk;v\r\na;1\r\n\xef\xbb\xbfsep=;\r\nk;v\r\nb;2\r\n'
    sums 2/3 'sep=;\na;1\nSEP=;\nb;2\n'
    sums 2/3 'sep=;\nk;v;w\na;1;0\n#c\nsep=;\n"k";"v";"w"\nb;2;0\n' --comment=#
    fails 4 'the columns change' 'sep=;\nk;v\na;1\nsep=,\nk,v\n' -k k -a count
}

@test "a total before a header that comes again stops the run" {
    local between
    for between in '' '\n' 'Source: me\n' '\xef\xbb\xbf'; do
        fails 3 'may be a total' "k,v\na,1\nTotal,1\n${between}k,v\nb,2\n" -k none -a sum:v --skip-bad
    done
    fails 4 'may be a total' 'sep=;\nk;v\na;1\nTotal;1\nsep=;\nk;v\nb;2\n' -k none -a sum:v
    sums 2/3 'k,v\na,1\nTotal,1\nk,v\nb,2\nTotal,2\n' -w 'k!=Total'
    sums 2/3 'k,v\na,1\nTotal,1\nk,v\nb,2\n' -w 'k!~T'
    gives '{Total=1, a=1, b=2}' 'k,v\na,1\nTotal,1\nk,v\nb,2\n' -k k -a sum:v -f 1brc
    sums 6/6 'k,v\nTotal,1\nmen,1\nTotal,1\nmen,1\nTotal,1\nk,v\nmen,1\n'
    sums 2/3 'k,v\na,1\nTotal,x\nk,v\nb,2\n' --skip-bad
    contains "$(<err)" 'skipped 1 bad row'
    { echo k,v && seq -f 'a,%g' 30000 && printf 'Total,1\nk,v\n' && seq -f 'a,%g' 30000; } >in
    refused_at 30002 -k none -a sum:v
}

@test "a range sees what follows its last row, in a pipe too" {
    local size
    for size in 1 5 1M; do
        printf 'k,v\na,1\nTotal,2\n\nb,3\n' >in
        same "$("$BRC" -k none -a sum:v -f 1brc --range=:9 --read-size=$size < <(cat in))" '{all=3}'
        same "$("$BRC" -k none -a sum:v -f 1brc --range=:9 --read-size=$size <in)" '{all=3}'
        printf 'k,v\na,1\nTotal,2\n\nk,v\nb,3\n' >in
        run -1 "$BRC" -k none -a sum:v --range=:9 --read-size=$size < <(cat in)
        contains "$output" '-:3: the last row may be a total'
    done
    { echo k,v && seq -f 'a%06g,1' 30000 && echo Total,1 && letters 300000 '\n' && echo b,1; } >in
    same "$("$BRC" -k none -a sum:v -f 1brc --range=:300008 -j2 < <(cat in))" '{all=30001}'
}

@test "all and mean are labels only at the start of a row" {
    local label
    for label in All 'All regions' 'ALL AGE GROUPS' 'All Staff' ',Mean'; do
        fails 3 'may be a total' "k,n,m\na,1,1\n$label,1${label//[^,]/}\n" -k none -a count -H --ragged
    done
    for label in 'All others' 'All Quiet on the Western Front' Allen; do
        sums 2/3 "k,n\na,1\n$label,2\n"
    done
    sums 2/3 'k,n,scope\na,1,some\nb,2,all\n'
    sums 2/3 'id,n,method\n1,1,median\n2,2,mean\n'
}
