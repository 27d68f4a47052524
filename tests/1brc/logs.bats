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
    has "$line" vhost,-1 '|0.003'
    has "$HEAD \"GET / HTTP/1.0\" 200 -" bytes,agent,time:1-13 '0||2026-01-31T23'
}

@test "counting from the end reaches none of the named columns" {
    local start="$HEAD \"GET / HTTP/1.1\" 200 48213"
    has "$start" -1,-2,-11 '||'
    has "$start \"r\"" -1,referer '|r'
    has "$start \"r\" \"a\"" -1,-2,agent '||a'
    has "$start \"r\" \"a\" 1 \"2\"" -1,-2,-3 '2|1|'
    has "$start 0.2" -1,-2 '0.2|'
    gives '{/=0.2}' "$start \"-\" \"-\" 0.2\n$start\n" -k path -v -1 -a max -f 1brc
}

@test "the status has three digits and the size is a number, or the row is bad" {
    local good="$HEAD \"-\" 200 1\n" rest
    for rest in 'shop.example 500 3000 "-" "curl/8"' '20 1' '2000 1' '- 1' '200 1.5' '200 -1' '200 "-x"' '200 1x' 200 ''; do
        fails 3 'status of three digits and a size' "$good$good$HEAD \"-\" $rest\n$good" -k host -a count
        contains "$(<err)" '(--skip-bad skips such rows)'
    done
    fails 2 status "$good$HEAD \"GET /cut\n" -k host -a count
    has "$HEAD \"-\" \"200\" \"-\"" status,bytes '200|0'
}

@test "a log with a field before the status is refused, with advice that keeps its rows" {
    local rows="$HEAD \"GET /b HTTP/1.1\" shop.example 500 3000\n"
    fails 1 'status' "$rows$rows" -k path -a sum:bytes
    contains "$(<err)" '(most rows are like this one: -t space --quotes=backslash reads a log with other fields)'
    gives '{500=6000}' "$rows$rows" -t space --quotes=backslash -k 8 -a sum:9 -f 1brc
}

@test "a virtual host in front is a column of its own, and shifts no other" {
    local rest='[31/Jan/2026:23:59:59 +0100] "GET / HTTP/1.1" 200 1 "-" "a (b; c)" 0.5' columns=vhost,1,ident,user,14
    has "shop.example:443 192.0.2.1 - - $rest" $columns 'shop.example:443|192.0.2.1|-|-|0.5'
    has "127.0.1.1:80 client.example - Ann Lee $rest" $columns '127.0.1.1:80|client.example|-|Ann Lee|0.5'
    has "shop ::1 id ann $rest" $columns 'shop|::1|id|ann|0.5'
    has "shop - - - $rest" $columns 'shop|-|-|-|0.5'
    has "shop 192.0.2.1 -  $rest" $columns 'shop|192.0.2.1|-||0.5'
    has "192.0.2.1 - - x $rest" $columns '|192.0.2.1|-|- x|0.5'
    gives $'vhost\tcount\n\t1\nwww\t1' "h - - $rest\nwww h - - $rest\n" -k vhost -a count -f tsv
    contains "$("$BRC" --describe <<<"www h - - $rest")" $'\n        text    vhost: \'www\'\n     1  text    host'
    same "$("$BRC" --describe <<<"h - - $rest" | grep -c 'host:')" 1
    fails 1 "the column is 'www'" "www h - - $rest\n" -k host -v vhost
    fails 1 "13 'agent' and 'vhost'" "www h - - $rest\n" -k other -a count
}

@test "of forwarded addresses, the host is the first" {
    local front
    for front in '192.0.2.1, 10.0.0.7' 192.0.2.1,10.0.0.7 '192.0.2.1, unknown,  ::1' 'shop 192.0.2.1, 10.0.0.7'; do
        has "${HEAD/h/$front} \"-\" 200 1" host,ident,user '192.0.2.1|-|-'
    done
}

@test "a list after a retry is one field, and no number" {
    local start="$HEAD \"-\" 200 1 \"-\" \"-\"" list option
    has "$start 5.101 5.000, 0.100 : - a:80, b:80 \"x\"" 14,15,16,-1 '5.101|5.000, 0.100 : -|a:80, b:80|x'
    has "$start rt=1, ut=2, 3 b, \"c\"" 14,15,16,17 'rt=1,|ut=2, 3|b,|c'
    for list in '5.000, 0.100' '3.000 : 0.100' '5, 100'; do
        for option in --log --thousands --decimal-comma; do
            fails 1 "column -1 is '$list'" "$start 5.101 $list\n" -k path -v -1 -a max $option
        done
    done
}

@test "the user may be empty, and runs of spaces part fields as one does" {
    local time='[31/Jan/2026:23:59:59 +0100]'
    has "h -  $time \"-\" 200 1" host,ident,user,status 'h|-||200'
    has "h - $time \"-\" 200 1" host,ident,user,status 'h|-||200'
    has "h  -   ann  $time   \"-\"  200  1  \"r\"  \"a\"  2 " host,ident,user,bytes,agent,-1 'h|-|ann|1|a|2'
}

@test "the time may have any form" {
    local time expected
    while IFS='=' read -r time expected; do
        has "h - - [$time] \"-\" 200 1" time,zone "$expected"
    done <<'END'
2026-03-03T10:00:01+01:00=2026-03-03T10:00:01|+01:00
2026/03/03 10:00:01,250=2026-03-03T10:00:01.250|
03/Mar/2026:10:00:01.123456 -0930=2026-03-03T10:00:01.123456|-0930
Tue Mar  3 10:00:01 UTC 2026=2026-03-03T10:00:01|UTC
1772532001.5=2026-03-03T10:00:01.5|
03.04.2026 10:00 PM=2026-04-03T22:00|
03/04/2026 10:00:01=03/04/2026 10:00:01|
END
    for time in 2026-03-03T00:30:00-09:30 '3 Mar 2026 11:00:00 +0100' 1772532000; do
        gives '{2026-03-03T10:00=1}' "h - - [$time] \"-\" 200 1\n" -k time:1-16 -a count -f 1brc --zone=UTC
    done
    fails 1 CET 'h - - [2026-03-03 11:00:00 CET] "-" 200 1\n' -k time -a count --zone=UTC
    fails 2 'Log Format' 'h - - [2026-02-28T10:00:01Z] "-" 200 1\nh - - [2026-02-28T10:60:01Z] "-" 200 1\n' -k host -a count
}

@test "NUL bytes before a line are passed, however many, and wherever they stand" {
    local row="$HEAD \"-\" 200 1 \"-\" \"a\"" options
    { head -c 20M /dev/zero && echo "$row" && printf %s "${row%\"}" && head -c 20M /dev/zero && printf '%s\n' "$row" "$row"; } >in
    for options in -j1 '-j3 --io=read' '-j2 --io=mmap --read-size=100000'; do
        # shellcheck disable=SC2086 # several options
        same "$("$BRC" -k host,agent -a count -f csv $options in | tail -n +2)" h,a,4
    done
    same "$(ulimit -v 65536 && gzip -1 <in | "$BRC" -j2 -k host -a count -f 1brc)" '{h=4}'
    for options in :9 9:30000000 30000000:; do
        "$BRC" -k host -a count -f partial --range=$options in >"part$options"
    done
    same "$("$BRC" --merge -f 1brc part*)" '{h=4}'
    for options in 1K 20M; do
        run -1 "$BRC" -k 1 -a count < <(head -c $options /dev/zero && echo a,1)
        contains "$output" '-:1: the line starts with a long run of NUL bytes'
    done
    fails 2 'Log Format' "\0\0$row\n\0junk\n" -k host -a count
    fails 1 'Log Format' "$row\0junk\n" -k host -a count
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
    for line in junk "$HEAD" "${HEAD/Jan/Jam} \"-\" 200 1" "${HEAD/+/,} \"-\" 200 1" \
        "${HEAD/59 /5x } \"-\" 200 1" "${HEAD/h/} \"-\" 200 1"; do
        fails 2 'Log Format' "$good$line\n" -k status -v bytes
    done
    gives '{200=1.0/1.0/1.0}' "cut off\n$good" -k status -v bytes --log --skip-bad
    contains "$(<err)" 'skipped 1 bad row; the first is at in:1: '
    gives '{200=1.0/1.0/1.0}' "$good#$good" -k status -v bytes --comment='#'
}

@test "a log in no known format is said to be so, with the option that splits it" {
    local rows="web nginx: 1 $HEAD \"-\" 200 1\nweb cron: 2\n" options
    for options in '-k status -a count' '-k 2 -a count' '-k 2 -v 3' ''; do
        # shellcheck disable=SC2086 # several options
        fails 1 '(the line is in no known format; -t space cuts it at its blanks, and -e' "$rows" $options
        [[ $(<err) != *--skip* ]]
    done
    gives '{cron:=2, nginx:=1}' "$rows" -t space -k 2 -a sum:3 -f 1brc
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
        contains "$(<err)" 'though the next is (--log --skip-bad'
    done
    try "$rows" -k 1 -a count --log --skip-bad -f 1brc
    same "$(<out)" '{h=2}'
    try "$rows" -k 1 -a count --no-header -t tab
    same "$(<err)" ''
}
