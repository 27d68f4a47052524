#!/usr/bin/env bats
# JSON Lines and logfmt.
# shellcheck disable=SC2154 # run sets stderr

load ../support/helpers
load ../support/1brc

# rows_are ROWS INPUT OPTION...: the result's rows, with spaces between them and commas within.
rows_are() {
    try "${@:2}" -f tsv
    same "$(tail -n +2 out | tr '\t' , | paste -sd ' ')" "$1"
}

# refused MESSAGE INPUT OPTION...
refused() {
    gives 'status 1' "${@:2}"
    contains "$(<err)" "$1"
}

@test "random documents and damage agree with Python's json" {
    "$ROOT/tests/support/members.py" json --program="$BRC" --seed=1 --cases=60
}

@test "random logfmt and damage agree with a regular expression" {
    "$ROOT/tests/support/members.py" logfmt --program="$BRC" --seed=1 --cases=60
}

@test "a column is a path, and members come in any order" {
    rows_are ',1, a,2,3.5 b,1,' \
        '{"s":"a","h":{"ms":1.5}}\n{"h": {"x":[1,{"ms":9}], "ms": "2"}, "s": "\\u0061"}\n{"s":"b","h":null}\n{"ms":7}\n' \
        -k s -a count,sum:h.ms
    rows_are 'warn,x,2' '{"log.level":"warn","tags":["x","y"]}\n{"log":{"level":"warn"},"tags":["x"]}\n' \
        -k log.level,tags.0
    rows_are 'warn,1' '{"log.level":"warn","log":{"file":"a.go"}}\n' -k log.level
    rows_are 'stdout,1' '{"log":"a; b \\"stream\\":\\"x\\" \\\\","stream":"stdout"}\n' -k stream
    rows_are '[1],1 {},1' '{"k":[1]}\n{"k":{}}\n' -k k
    rows_are 'a,b,1' '{"Level":"a","level":"b"}\n' -k Level,level
    rows_are 'x,1' '{"a":"y","2":"x"}\n' -k 2
}

@test "the last of two members counts, with all that it holds" {
    rows_are ',2 3,1' '{"h":{"v":1},"h":{}}\n{"h":{"v":1},"h":null}\n{"h":{"v":1,"v":2},"h.v":3}\n' -k h.v
    rows_are '2,1' 'v=1 v=2\n' -k v
}

@test "the logs of common programs are read unaided" {
    rows_are '404,1,0.25' \
        '{"ts":1.7e9,"request":{"headers":{"User-Agent":["curl/8"]}},"duration":2.5e-1,"status":404}\n' \
        -k status -a count,sum:duration -w request.headers.User-Agent.0~curl
    rows_are '6,2' '{ "PRIORITY" : "6", "MESSAGE" : [ 27, 91 ] }\n{"MESSAGE":"a","PRIORITY":"6"}\n' -k PRIORITY
    rows_are 'stdout,1' \
        '{"log":"10.0.0.1 - - [01/Jan/2026:00:00:00 +0000] \\"GET / HTTP/1.1\\" 200 5\\n","stream":"stdout"}\n' -k stream
    rows_are '30,1' '{"level":30,"time":1767225600000}\n{"level":40,"time":1767225599999}\n' \
        -k level -w 'time>=2026-01-01'
    rows_are '/a?b=c,2,0.030' 'at=info path=/a?b=c fwd="1.2.3.4" service=18ms\npath="/a?b=c" service=12ms\n' \
        -k path -a count,sum:service
    rows_are ',2 é A,1' 'a=1 err=null\nerr= a=2\n"a b"=1 err="\\xc3\\xa9 \\U00000041"\n' -k err
}

@test "marks, line ends, blank lines, comments and holes change nothing" {
    local pair
    for pair in '{"k":"a","v":1}' 'k=a v=1'; do
        rows_are 'a,5' "\xef\xbb\xbf$pair\r\n\r\n \t\n\xef\xbb\xbf$pair\r$pair\n\0\0\0$pair\n$pair" -k k -a sum:v
        rows_are 'a,2' "$pair\n #k=b {\"k\":\"b\"}\n#k=b\n$pair\n" -k k --comment='#'
        rows_are 'a,2' "$pair\n#k=b {\"k\":\"b\"}\n$pair\n" -k k --comment='#' \
            --from="$([[ $pair == k* ]] && echo logfmt || echo json)"
    done
}

@test "only what is absent, null or empty is missing among texts" {
    local text='{"k":"NA"}\n{"k":"null"}\n{"k":" "}\n{"k":"nan"}\n{"k":false}\n{"k":null}\n{"k":""}\n{"k":NaN}\n{}\n'
    rows_are '9,5,5' "$text" -k none -a count,count:k,distinct:k
    rows_are '4' "$text" -k none -a count:k --missing=NA
    rows_are '1' '{"k":-999.0}\n{"k":1}\n' -k none -a count:k --missing=-999
    rows_are '1' '{"k":"a "}\n{"k":"a"}\n' -k none -a count -w k=a
}

@test "numbers are exact, and a value in use is checked" {
    rows_are '9007199254741993.25' '{"v":9007199254740993}\n{"v":1e3}\n{"v":25E-2,"x":what}\n{"v":NaN}\n' -k none -a sum:v
    fails 2 "member 'v' is 'true'" '{"v":1}\n{"v":true}\n' -k none -a sum:v
    fails 2 'too large' '{"v":1}\n{"v":1e400}\n' -k none -a sum:v
    fails 2 'not a number' '{"v":1}\n{"v":Infinity}\n' -k none -a sum:v
    fails 2 'a value in use' '{"v":1}\n{"v":12ms}\n' -k none -a sum:v
    fails 2 'decimal point' '{"v":"1.299,50"}\n{"v":1.500}\n' -k none -a sum:v --decimal-comma --thousands
    fails 2 'a value in use' '{"v":1}\n{"v":tru}\n' -k v
}

@test "texts that differ stay different" {
    rows_are 5 '{"k":"\\ud800"}\n{"k":"\\ud801"}\n{"k":"\xff"}\n{"k":"\xfe"}\n{"k":"\\ud83d\\ude00"}\n{"k":"😀"}\n' \
        -k none -a distinct:k
}

@test "a damaged line is a bad row, with its reason" {
    local reason line
    while IFS='|' read -r reason line; do
        fails 2 "$reason" "{\"k\":1}\n$line\n{\"k\":1}\n" -k k
    done <<'END'
ends within its object|{"k":1,"v":2
ends within its object|{"k":1,"v":"a
is damaged|{"k":1,"v":[2}}
text follows|{"k":1}{"k":1}
control character|{"k":1,"v":"\t"}
unknown escape|{"k":1,"v":"\\x"}
no JSON object|[1]
END
    fails 1 'no JSON object' '1},"k":1}\n{"k":1}\n' -k k
    fails 1 'not one whole object' '{"k":1,"v":\n' -k k
    fails 2 'not closed' 'k=1 v=1\nk=1 v="a\n' -k k
    fails 2 'closing quote' 'k=1 v=1\nk=1 v="a k=2 v="b"\n' -k k
    fails 2 --from=logfmt 'k=1 v=1\nk=two words\n' -k k
    rows_are '1,2' '{"k":1}\n{"k":\n{"k":1}\n' -k k --skip-bad
}

@test "nesting has a limit, and lines and paths may be long" {
    nest() {
        printf '{"k":1}\n{"k":1,"v":' && printf "%$1s" '' | tr ' ' '['
        printf "%$1s}\n" '' | tr ' ' ']'
    }
    rows_are '1,2' "$(nest 999)\n" -k k
    fails 2 'more than 1000 deep' "$(nest 1000)\n" -k k
    rows_are '1,2' "{\"k\":1}\n{\"$(printf %040000d 0)\":{\"k\":2},\"k\":1}\n" -k k
    local name
    name=$(printf 'a%0200d' 0)
    rows_are '1,1' "{\"$name\":{\"b\":1}}\n" -k "$name.b"
    refused 'no row has' "{\"$name\":{\"$name\":1}}\n" -k "$name.$name"
}

# shellcheck disable=SC2016 # backticks are text
@test "--from passes other text" {
    rows_are 'a,2' 'web-1  | {"k":"a"}\n[x] "y {"k":"a"}\n' --from=json -k k
    fails 2 'no JSON object' '{"k":"a"}\nstarting\n' --from=json -k k
    refused "jq -c '.[]'" '[{"k":"a"},\n{"k":"a"}\n]\n' --from=json -k k --skip-bad
    refused 'jq -c . ' '{\n"k":\n{"k":"a"}\n}\n' --from=json -k k --skip-bad
    rows_are 'a,2' 'app[web.1]: k=a debug\nI0101 "said k=b too" k=a\n' --from=logfmt -k k
    fails 2 'no name=value' 'k=a\nstarting up\n' --from=logfmt -k k
    refused --from=json '> app@1.0.0 start\n\n{"k":"a"}\n' -k k
    refused --from=json 'web-1  | {"k":"a","n":1}\n' -k k
    refused --from=json '2026-01-01T00:00:00.1Z stdout F {"k":3,"m":"a"}\n' -k k
    refused --from=json '```json\n{"k":"a","v":1}\n' -k k -v v
    refused 'without -t' '{"k":1}\n' -k k -t ,
    refused --from=logfmt 'app[web.1]: k=a\n' -k k
}

@test "a name that no row has is an error that lists the names seen" {
    local seen="the names seen are 'level', 'h.ms'" text
    for text in '{"level":"info","h":{"ms":1}}\n' 'level=info h.ms=1\n'; do
        refused "no row has the member 'levle'; $seen" "$text" -k levle
        refused "no row has the member 'Level'; $seen" "$text" -k level -w Level!=x
        refused "no member 'ms'; $seen" "$text" -k level -v ms
        rows_are ',1' "$text" -k levle --as-is
    done
    refused "name the key with -k, or give -k none, and any value with -v; the names seen are 'k'" '{"k":1}\n'
    rows_are ',1' '{"k":null}\n' -k k
}

# shellcheck disable=SC2016 # a $ names a column
@test "the advice for late members, stack traces and stray words works" {
    local text
    text="$(yes '{"k":"a"}' | head -n 300)"'\n{"end":6,"start":2}\n'
    refused 'write $a-$b' "$text" -k none -a sum:end-start
    rows_are 4,3.0000 "$text" -k none -a 'sum:$end-$start,sum:$end/$start'
    text='{"k":"a"}\npanic: x\n\tat a.go\n\tat b.go\n'
    refused --skip-bad "$text" -k k
    rows_are a,1 "$text" -k k --skip-bad
    refused --from=logfmt 'k=a list=[b c]\n' -k k
    rows_are a,1 'k=a list=[b c]\n' -k k --from=logfmt
}

@test "one row of any file or partial may have the name" {
    yes '{"a":1}' | head -n 20000 >without
    { cat without && echo '{"b":2}'; } >with
    same "$("$BRC" -k b -f csv without with without | paste -sd ' ')" 'b,count "",60000 "2",1'
    "$BRC" -k b -f partial without >one
    "$BRC" -k b -f partial with >two
    run -1 --separate-stderr "$BRC" --merge one one
    contains "$stderr" "no row has the member 'b'; the names seen are 'a'"
    same "$("$BRC" --merge -f csv --as-is one | paste -sd ' ')" 'b,count "",20000'
    cmp <("$BRC" --merge -f partial one one) <("$BRC" -k b -f partial without without)
    cmp <("$BRC" --merge -f partial one two) <("$BRC" -k b -f partial without with)
}

@test "tables and lists that only look like members are read as before" {
    gives '{{"a":1}=5.0/5.0/5.0}' '{"a":1};5\n'
    gives '{{"a=5.0/5.0/5.0}' '{"a;5\n'
    gives '{a=1 b=2=5.0/5.0/5.0}' 'a=1 b=2;5\n'
    rows_are '5,1' '{"a":1}\t5\n' -k 2 -a count --no-header
    rows_are '2,1' 'payload\tn\n{"a":1}\t2\n' -k n -a count
    rows_are '{},2' '{}\n{}\n' -k 1 -a count
    rows_are 'a=1 b=2,2' 'a=1 b=2\na=1 b=2\n' -k 1 -a count
    rows_are 'a=1 b=2,2' 'a=1 b=2\na=1 b=2\n' -k 0
    rows_are '7,1' 'k=v,n\na=b,7\n' -k n -a count
    rows_are '7,1' 'n,p=0.05\n7,a=b\n' -k n -a count
    rows_are '7,1' 'a=1 b=2,n\nx,7\n' -k n -a count
    rows_are '7,1' 'k=1\tk=2\n7\t8\n' -k k=1 -a count
    local title
    for title in '{"k":"Oslo"}\n{"n":2}\n' 'k=Oslo n=2\n' 'version=1\nsite=a\nrate=50\n\n'; do
        rows_are 'a,7' "$title"'"K";n\na;7\n' -k k -a sum:n
    done
    rows_are 'a,1' '{"k":"a"}\npanic: k, n\n\tat main.go\n' -k k --skip-bad
    rows_are 1 'a=1 b=2\nx\n' -H -k none -a count
    rows_are 3 'A=1\nB=2\nexport\n' -k none -a count
    rows_are '{a},1' '{"t":1}\nk,v\n{a},1\n' -k k -a sum:v
    fails 3 'no JSON object' '{"a":1}\n{"a":1}\npanic: x\n\tat y, z\n\tat y\n' -k none -a count
    rows_are 'x,1' 'n=5\nx\n' -k n=5 -a count
}

@test "patterns and the whole line go with members" {
    local text='{"n":junk,"msg":"took 5ms","k":"a"}\n{"n":1,"msg":"took \\u0037ms","k":"a"}\n'
    rows_are 'a,12' "$text" --in=msg -e '(?<verb>t\w+) (?<ms>\d+)' -k k -a sum:ms
    rows_are 'a,1' "$text" -k k -w 0~junk
    rows_are 'a,5,1' "$text" -e 'took (?<ms>\d)' -k k,ms
}

@test "--describe lists the members, with a command that reads them" {
    printf '%s\n' '{"@t":"a","h":{"ms":1.5},"tags":["x","y"]}' '{"@t":"a\tb","late":2}' >in
    "$BRC" --describe in >out
    contains "$(<out)" 'those of JSON Lines'
    same "$(grep '^  ' out | tr -s ' ')" " text @t: 'a', 'a\\tb'
 number h.ms: '1.5'
 text tags.0: 'x'
 number late: '2'"
    same "$(tail -n 1 out)" "1brc -k '@t' -v h.ms -a count,min,mean,max in"
    echo 'level=info ms=2' >in
    same "$("$BRC" --describe in | tail -n 1)" '1brc -k level -v ms -a count,min,mean,max in'
}

# shellcheck disable=SC2016 # a $ names a column
@test "a late member whose name was read as arithmetic is refused" {
    local early late text
    for early in '{"x":5,"id":2}|{"x-id":7}' 'x=5 id=2|x-id=7'; do
        late=${early#*|}
        text="$(yes "${early%|*}" | head -n 300)\n"
        rows_are 900 "$text" -k none -a sum:x-id
        refused 'write ${x-id}' "$text$late\n" -k none -a sum:x-id
        refused 'write ${x-id}' "$text$late\n" -k x-id:bin2 --isa=sse2
        refused 'write ${x-id}' "$text$late\n" -k none -a count -w 'x-id>0' --as-is
        rows_are 7,900 "$text$late\n" -k none -a 'sum:${x-id},sum:$x-$id'
    done
    echo 'x=5 id=2' >members
    printf 'id,x\n1,9\n' >table
    "$BRC" -k none -a sum:x-id -f partial members >one
    "$BRC" -k none -a sum:x-id -f partial table >two
    cmp <("$BRC" --merge -f partial one two) <("$BRC" -k none -a sum:x-id -f partial members table)
    same "$("$BRC" --merge -f tsv one two | tail -n 1)" 11
}

# shellcheck disable=SC2016 # a $ names a column
@test "so is one that was read as part of an expression, or as a suffix" {
    local text
    text="$(yes '{"x":5,"id":2,"db":"A"}' | head -n 300)\n"
    rows_are 300 "$text" -k none -a 'sum:x-id*2'
    refused 'write ${x-id}' "$text"'{"x-id":7}\n' -k none -a 'sum:x-id*2'
    refused 'write ${x/id}' "$text"'{"x/id":7}\n' -k none -a 'sum:1+id-x/id-x'
    refused 'write ${x-id}' "$text"'{"x-id":7}\n' -k none -a 'mean:x-id>1'
    rows_are 14,300 "$text"'{"x-id":7}\n' -k none -a 'sum:${x-id}*2,sum:$x-$id*2'
    rows_are 7 "$text"'{"x-id":1,"x-id-y":7}\n' -k none -a sum:x-id-y
    refused 'write $db:lower' "$text"'{"db:lower":"b"}\n' -k db:lower
    refused 'write $x*id' "$text"'{"x*id":1}\n' -k none -a 'sum:x*id'
    rows_are ',1 a,300' "$text"'{"db:lower":"b"}\n' -k '$db:lower'
}

@test "the names of a long first row are listed" {
    refused "the names seen are 'k', 'v'" "{\"k\":\"$(printf '%070000d' 1)\",\"v\":1}\n" -k z
}

@test "advice on a value names no option of tables" {
    refused "check the columns)" '{"k":"a","v":"x"}\n' -k k -v v
    refused 'sum:COLUMN=true' '{"k":"a","v":false}\n' -k k -v v
    refused "skips any bad row)" '{"k":"a","v":1}\n{"k":"a","v":"x"}\n' -k k -v v
}

@test "objects with blanks around their colons, as journalctl writes them, are no table's title" {
    rows_are 'a,3' "$(yes '{ "unit" : "a", "k" : [ 1, 2 ] }' | head -n 3)\n" -k unit
    rows_are 3 "$(yes '{ "unit" : "a", "k" : 1 }' | head -n 3)\n" -k none -a sum:k
    rows_are 4 "$(yes '{ "unit" : "a", "k" : 1 }' | head -n 4)\n" -k none -a count -w unit=a
}

# shellcheck disable=SC2016 # a fence of Markdown
@test "a path below other text leads to --from" {
    refused --from=json '```jsonl\n{"req":{"url":"/"}}\n' -k req.url -a count
    refused --from=logfmt 'web up req.url=/\n' -k req.url -a count
}

# shellcheck disable=SC2016 # a $ names a column
@test "a name is found however it is escaped, and tabs may part tokens" {
    local row='{"gr\\u00f6\\u00dfe":1,"a\\/b":\t{"\\u006b"\t:\t2}}\n{"gr\\u00F6ße":3}\n{"größe":5,"gr\\u00f6ße":7}\n'
    rows_are 11,2 "$row" -k none -a 'sum:größe,sum:${a/b.k}'
}
