#!/usr/bin/env bats
# The access logs of web servers.

load ../support/helpers
load ../support/1brc

HEAD='h - - [31/Jan/2026:23:59:59 +0100]'

# has LINE COLUMNS TEXTS: those columns of a line are those texts, joined by |.
has() {
    local line=${1//\\/\\\\}
    try "${line//%/%%}\n" -k "$2" -a count -f json
    same "$(python3 -c 'import json
print("|".join(json.load(open("out"))[0]["key"]))')" "$3"
}

@test "a log is recognised, and its columns have names" {
    local line='10.0.0.1 id ann [05/Sep/2026:03:04:05 -0730] "GET /a?b=1?c HTTP/1.1" 304 - "-" "x (y)" 0.003'
    has "$line" host,ident,user,time,zone '10.0.0.1|id|ann|2026-09-05T03:04:05|-0730'
    has "$line" method,path,query,protocol 'GET|/a|b=1?c|HTTP/1.1'
    has "$line" status,bytes,referer,agent,14,15 '304|0|-|x (y)|0.003|'
    has "$line" -1,-2,-4,-8,-14,-15 '0.003|x (y)|0|/a|10.0.0.1|'
    has "$HEAD \"GET / HTTP/1.0\" 200 -" -1,agent,time:1-13 '0||2026-01-31T23'
}

@test "every month has its number" {
    local month
    for month in Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec; do
        echo "${HEAD/Jan/$month} \"-\" 200 1"
    done >in
    same "$("$BRC" -k time:6-7 -a count -f tsv in | sed 1d | cut -f1)" "$(seq -w 12)"
}

@test "a request that is not three words is all path" {
    local request
    for request in - '' 'GET /a?b' '\x16\x03 \x01 z' 'GET /a ' 'GET  HTTP/1.1'; do
        has "$HEAD \"$request\" 400 0" method,path,query,protocol,status "|$request|||400"
    done
    has "$HEAD \"GET /a b?c d HTTP/1.1\" 200 1" method,path,query,protocol 'GET|/a b|c d|HTTP/1.1'
}

@test "escaped quotes, users with spaces and lines that are cut off are rows" {
    has "$HEAD "'"GET /a\" 500 1 HTTP/1.1" 404 20 "\\" "a\" b"' path,status,referer,agent '/a\" 500 1|404|\\|a\" b'
    has "${HEAD/- -/- Ann [B] \"C} \"-\" 401 5" user,status 'Ann [B] "C|401'
    has "$HEAD \"GET / HTTP/1.1\" 200 5 \"-\" \"Mozilla/5.0 (cut" status,agent '200|Mozilla/5.0 (cut'
    has "$HEAD \"GET /cut" path,status 'GET /cut|'
    has "$HEAD \"-\"  200  5 rt=\"1\" " bytes,-1 '5|rt="1"'
}

@test "a dash is a missing value, but no bytes" {
    local rows="$HEAD \"-\" 200 8 \"-\" \"-\" 0.5\r\n$HEAD \"-\" 200 - \"-\" \"-\" -\r\n\r\n"
    gives '{200=0.0/4.0/8.0}' "$rows" -k status -v bytes
    fails 2 'missing value' "$rows" -k status -v -1
    gives $'host\tuser_count\tbytes_count\nh\t0\t2' "$rows" -k host -a count:user,count:bytes -f tsv
}

@test "any other line is a bad row, and --log reads a log that starts with one" {
    local good="$HEAD \"-\" 200 1\n" line
    for line in junk "$HEAD" "$HEAD \"-\" 200" "${HEAD/Jan/Jam} \"-\" 200 1" "${HEAD/+/,} \"-\" 200 1" \
        "${HEAD/59 /5x } \"-\" 200 1" "${HEAD/h/} \"-\" 200 1"; do
        fails 2 'Log Format' "$good$line\n" -k status -v bytes
    done
    gives '{200=1.0/1.0/1.0}' "cut off\n$good" -k status -v bytes --log --skip-bad
    contains "$(<err)" 'skipped 1 bad row; the first is at in:1: '
    gives '{200=1.0/1.0/1.0}' "$good#$good" -k status -v bytes --comment='#'
}

@test "a virtual host in front is not taken for the client" {
    try "www:80 $HEAD \"GET / HTTP/1.1\" 200 1\n" -k host -a count
    same "$(<out)" 'status 1'
}

@test "-t space still cuts a log at its blanks, and advises --log where that fails" {
    gives '{200=1.0/1.0/1.0}' "$HEAD \"GET / HTTP/1.1\" 200 1\n" -t space -k 7 -v 8
    fails 1 '--log reads it' "$HEAD \"GET / HTTP/1.1\" 304 -\n" -t space -k 7 -v 8
}

@test "a long log gives awk's figures on every tier" {
    local tier
    awk -v head="$HEAD" 'BEGIN {
        for (i = 1; i <= 5000; i++)
            printf "%s \"GET /%d?q HTTP/1.1\" %d %s \"-\" \"a%s b\"%s\n", head, i % 7, 200 + i % 3,
                i % 5 ? i : "-", i % 97 ? "" : "\\\"", i % 11 ? "" : " 0.1"
    }' >in
    for tier in $(native_tiers); do
        same "$("$BRC" --isa="$tier" -k path,status -a count,sum:bytes -f tsv in | sed 1d)" \
            "$(awk '{ key = substr($7, 1, 2) "\t" $9; rows[key]++; bytes[key] += $10 }
                END { for (key in rows) print key "\t" rows[key] "\t" bytes[key] }' in | LC_ALL=C sort)"
    done
}

@test "a log whose first line is cut does not pass for another file without a word" {
    local rows="59 +0100] \"-\" 200 1\n$HEAD \"-\" 200 1\n$HEAD \"-\" 404 1\n" key
    for key in 1 status; do
        try "$rows" -k "$key" -a count
        contains "$(<err)" 'since line 1 is not in that format, though the next is (--log --skip-bad'
    done
    try "$rows" -k 1 -a count --log --skip-bad -f 1brc
    same "$(<out)" '{h=2}'
    try "$rows" -k 1 -a count --no-header -t tab
    same "$(<err)" ''
}
