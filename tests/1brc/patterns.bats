#!/usr/bin/env bats
# Regular expressions: -e, --in, =~ and !=~.
# shellcheck disable=SC2016,SC2154 # a $ is an anchor, or names a column; run sets stderr

load ../support/helpers
load ../support/1brc
load ../support/merged

CALLS='GET /a took 12ms\nidle\nGET /a took 30ms\r\n\nPUT /b took 1.5ms'
CALL='(\w+) (?<path>/\S*) took (?P<ms>[\d.]+)ms'

# rows OPTION...: the result on standard input, on one line and without its titles.
rows() {
    "$BRC" -f tsv "$@" 2>/dev/null | sed 1d | tr '\t\n' ' |'
}

@test "patterns find what Python and Perl find, and damaged ones are refused or mean the same" {
    BRC=$BRC "$ROOT/tests/support/patterns.py" --seed=1 --cases=80 matches phrases loops letters damage
}

@test "the key is the groups that no figure uses, or the match, and the figure is the count" {
    answers $'GET /a 12 1\nGET /a 30 1\nPUT /b 1.5 1' "$CALLS" -e "$CALL"
    same "$(head -n 1 out)" $'\\\\1\tpath\tms\tcount'
    same "$(<err)" '1brc: left out 2 rows that -e does not match'
    answers $'GET /a 30.0\nPUT /b 1.5' "$CALLS" -e "$CALL" -a max:MS
    answers $'GET 2\nPUT 1' "$CALLS" -e '[A-Z]+'
    same "$(head -n 1 out)" $'match\tcount'
    answers $'GET 66.6667\nPUT 33.3333' "$CALLS" -e '(?<verb>[A-Z]+)' -a share
    same "$(head -n 1 out)" $'verb\tshare'
    answers 43.5 "$CALLS" -e '([\d.]+)ms' -a 'sum:\1'
    answers $'a 2\nb 1' "$CALLS" -e took -e '/(.)'
    answers 5 "$CALLS" -e '' -k none
    same "$(<err)" ''
}

@test "a group is a column wherever one is named, by its name or its number" {
    answers 'G 30 2' "$CALLS" -k '\1:1-1' -a 'max:\3,distinct:ms' -w 'ms>10' -e "$CALL"
    same "$(head -n 1 out)" $'\\\\1:1-1\tms_max\tms_distinct'
    answers 'PUT /b 1' "$CALLS" -e '^\w+ /.' -e 'took (\d)' -k '\0' -w '\1=1 and 0~.'
    answers 'a 1' 'a=a\na=b\n' -e '(.)=(.)' -k '\1' -w '\1=$\2'
    answers '2026-01-05 2026-02-01' 'on 5.1.2026\nx\non 1.2.2026\non 9.1.2026\n' -e 'on (?<d>.*)' -a min:d,max:d
    answers '1 1' 'on 1/2/2026\non 1/13/2026\n' -e 'on (?<d>.*)' -k 'd:1-1' -w 'd>2026-01-05'
    answers $' 2 1\na  1' 'a\n2\n' -e '(a)|(\d)'
    answers '2 1' 'a\n2\n' -e 'a|(\d)' -a 'sum:\1,count:\1'
}

@test "--in names the column of every later -e, which may be an earlier group" {
    local table='id,info\n1,"DP=10;""x"""\n1,AF=1;DP=20\n2,\n'
    answers '1 30' "$table" --in=info -e 'DP=(?<dp>\d+)' -k id -a sum:dp
    answers $'AF 1\nDP 1' "$table" --in=info -e '(?<info>^\w+)' -k info
    answers '2 1' "$table" -H --in=2:3- -e 'DP=(\d+)' --in='\1' -e '^(\d)' -k '\2'
    answers '1 20' "$table" -e ';DP=(\d+)$' -k id -a 'sum:\1'
    answers 'x 12' 'x,n=5\nx,n=7\n' -t, --in=2 -e 'n=(\d)' -k 1 -a 'sum:\1'
    "$BRC" -t, --in=2 -e '(?<name>.)=' -f csv in | grep -qx name,count
    answers 'api 1' '::1 - - [31/Jan/2026:10:00:00 +0100] "GET /api/x HTTP/1.1" 200 5\n' --in=path -e '^/(\w+)'
    answers '10 1' '::1 - - [31/Jan/2026:10:00:00 +0100] "GET /api/x HTTP/1.1" 200 5\n' --in=time -e 'T(..)'
    answers 'root 1' 'Jan  1 00:00:00 gate sshd[7]: for root\n' --in=message -e 'for (.*)'
}

@test "a group's bad value or wrong name is shown, and a table's total is still doubted" {
    fails 1 '(the groups of -e are \1, ms)' 'a 1\n' -e '(.) (?<ms>.)' -a sum:mss
    fails 1 '(-e has no groups' 'a 1\n' -e a -k word
    fails 2 "group n is 'x1' in 'b x1'" 'a 1\nb x1\n' -e ' (?<n>.*)' -a sum:n
    doubts 'may be a total' 'item,note\na,5 kg\nb,7 kg\nc,1 kg\nTotal,13 kg\n' --in=note -e '(\d+) (kg)' -a 'sum:\1'
}

@test "partials record the patterns, and merge only with their like" {
    printf 'a 1\nb 2\n' >in
    "$BRC" -f partial -e '(\w) (\d)' -v '\2' in >one
    contains "$(<one)" $'option\textract\t(\\x5cw) (\\x5cd)\n'
    "$BRC" -f partial -e '(\w) (.)' -v '\2' in >other
    same "$("$BRC" --merge one one)" '{a=1.0/1.0/1.0, b=2.0/2.0/2.0}'
    run -1 "$BRC" --merge one other
    contains "$output" 'different questions'
}

@test "a conjunction ends a pattern only outside its groups, classes and escapes" {
    local count test
    printf '%s\n' k,v 'cats or dogs=1,1' '<a>,2' '$5,3' 'a and b=c,4' >in
    while read -r count test; do
        same "$test: $(rows -k none -a sum:v -w "$test" in <&-)" "$test: $count|"
    done <<'END'
1 k=~(cats or dogs=1)
3 k=~^c or v=2
1 k=~cats or (?<x>dogs)
1 k=~cats or dogs\=1
4 k=~"a and b=c"
5 k=~[ or v=]{2}|[[:digit:] and x=]c
2 k=~<a>
3 k=~\$5
10 k!=~$5
5 k!=~^[ac]
2 k !=~ ^[ac] && v<3
END
}

@test "a wrong pattern is shown with its place, before any file is opened" {
    local place pattern reason
    run -1 --separate-stderr "$BRC" -e 'é from (\S+' absent
    same "$(head -n 3 <<<"$stderr")" "1brc: -e: this ( is not closed (write \\( for the character), at character 8 of the pattern:
  é from (\\S+
         ^"
    while read -r place pattern reason; do
        run -1 --separate-stderr "$BRC" -w "1=~$pattern" absent
        contains "$stderr" "$reason"
        contains "$stderr" "at character $place of"
    done <<'END'
4 (a)\1 back-reference
8 (?P<a>)(?P=a) back-reference
2 a(?=b) look-around
1 (?<!b)a look-around
3 a++ possessive
1 (?>a) atomic
3 a** cannot follow
2 ^* nothing to repeat
1 *.js nothing to repeat
2 a{,3} engines differ
2 a{3,1} least count
2 a{1001} too large
15 (a{1000}){1000} too large
2 a\Z differs between
1 \v differs between
2 a\K into a group
1 \p{L} Unicode properties
1 \h not supported
2 a\ nothing follows
1 \x4 two hexadecimal
1 \x{d800} two hexadecimal
2 a(?i)b a leading (?i)
4 (?<1>a) a group's name
2 a) closes nothing
1 [] not closed
2 [z-a] backwards
2 [\w-.] each end
2 [\b] cannot stand in a class
1 [:alpha:] brackets of its own
2 [[:alfa:]] no such named class
2 [[.a.]] no such named class
END
}

@test "the options around -e are checked" {
    local message options
    while IFS=: read -r message options; do
        # shellcheck disable=SC2086 # they are words
        run -1 "$BRC" $options absent
        contains "$output" "$message"
    done <<'END'
has no group \2:-e (a) -k \2
an earlier group has this name:-e (?<a>.) -e (?<A>.)
name the value's group:-e (a) -a count,sum
--in=b needs an -e:-e a --in=b
--in=a needs an -e:--in=a --in=b -e a
cannot be combined:--merge -e a
END
}

@test "the limits are where the manual says" {
    local open close
    open=$(printf '(%.0s' {1..250}) close=$(printf ')*%.0s' {1..250})
    same "$(rows -e "${open//(/(?:}a$close" <<<aab)" 'aa 1|'
    same "$(rows -e "${open}a${close//\*/}" -k '\250' <<<b$'\n'a)" 'a 1|'
    run -1 "$BRC" -e "(${open}a$close)" absent
    contains "$output" 'too deep'
    run -1 "$BRC" -e "${open//(/()}()" absent
    contains "$output" 'too many groups'
    run -1 "$BRC" -e "${open//(/()}(?:a{1000}){90}" absent
    contains "$output" 'too large for its number of groups'
    run -1 "$BRC" -e "${open//(/()}" absent
    contains "$output" 'choose some with -k'
    run -1 "$BRC" -e{1..33} absent
    contains "$output" 'at most 32 patterns'
    same "$(seq 20000 | rows -k none -e "^(?:$(seq -s '|' 1000 2 19000))$")" '9001|'
    run -1 "$BRC" -e "$(head -c 65537 /dev/zero | tr '\0' a)" absent
    contains "$output" '65,536 bytes'
}

@test "a row of megabytes takes linear time and bounded memory" {
    local pattern
    { head -c 3000000 /dev/zero | tr '\0' a && echo '!b'; } >in
    ulimit -v 200000
    for pattern in '^(a+)+$' '(a|aa)*b{2}' '(a*)*(a*)*!!' '.*a.*a.*a[^a!]!' '(a{1,100})+\d'; do
        same "$(rows -j1 -k none -e "$pattern" in)" '0|'
    done
    same "$(rows -j1 -e '(?:(a)|b)*(!)' in)" 'a ! 1|'
}

@test "a long list of words gives what grep gives, also where its automaton has no more room" {
    local words
    awk 'BEGIN { srand(1); for (row = 0; row < 30000; row++) print "é", int(rand() * 1e7) "x", row % 7 }' >in
    words=$(seq -s '|' 1000 3 5000)
    same "$(rows -k none -a count -w "0=~(?:$words)x\b" in)" "$(grep -cE "($words)x" in)|"
    same "$(rows -k none -a 'sum:\1' -e "($words)x" in)" \
        "$(grep -oE "($words)x" in | awk '{ sum += $1 } END { print sum }')|"
    awk 'BEGIN { srand(1); for (bit = 1; bit <= 200000; bit++) printf "%d%s", rand() * 2, bit % 50 ? "" : "\n" }' >in
    same "$(rows -j1 -k none -e '(?:.|..)*1.{16}$' in)" "$(grep -c '^.\{33\}1' in)|"
}

@test "a byte outside UTF-8 is a character of Latin-1, and (?i) knows every script" {
    answers 2 'Zürich\nZ\xfcrich\nZurich\n' -k none -e '(?i)^ZÜR'
    answers $'\xe2 1\n€ 1' '€x\n\xe2\x82x\n' -e '^(.)'
    answers 2 '𐐀Ґ\n𐐨ґ\n' -k none -e '(?i)[𐐀]ґ'
    answers 1 'aB\n' -k none -e '(?i)[[:upper:]][[:lower:]]'
    answers 1 '€\x01\t\n' -k none -e '\x{20ac}\01\011'
    doubts 'not UTF-8' 'city,n\n\xa3\xf3d\x9f,1\nOslo,2\n' -k none -a count -w 'city=~Łódź'
}

@test "as in Perl, an empty round ends a loop, and \$ may stand before a last line break" {
    same "$(rows -e '(a*)+(b)' <<<aab)" ' b 1|'
    same "$(rows -e '^(|a){1,2}$' <<<a)" ' 1|'
    same "$(rows -e '(?:(a)|b)*' <<<ab)" 'a 1|'
    same "$(printf 'k,v\n"a\n",1\n' | rows --in=k -e '^(.*)$')" 'a 1|'
}

@test "the pattern that a message suggests finds the rows that were meant" {
    local count test advice
    printf '%s\n' k,v 'app.js,1' 'app.css,2' '/a/x,4' '/b/y%20z,8' "o'neil,16" 'C++,32' 'C:\tmp\x,64' \
        'a[1]{2}$^,128' '503,256' 'f(x,512' >in
    while read -r count test; do
        run -1 "$BRC" -k none -a sum:v -w "$test" in <&-
        advice=${output#*write } advice=${advice%, and if not*}
        same "$advice: $(eval "rows -k none -a sum:v $advice in" <&-)" "$advice: $count|"
    done <<'END'
3 k=*.js|*.css
12 k=/a/*|/b/*
8 k=/b/y%20*
16 k~o'n|xx
16 k=o'n*
48 k=o'neil,C++
32 k=C++|Java
64 k=C:\tmp\*
128 k=a[1]{2}$^*
256 k=5xx
512 k~^f(
1020 k!~^app\.
END
}

@test "a search keeps its outer quotes where more stand between them" {
    local text='{"level":"err","n":1}\n{"level":"error","n":2}\nsay "x"\nplain\n' sign
    for sign in '~' '=~'; do
        answers 1 "$text" -k none -a count -w "0$sign"'"level":"err"'
        answers 3 "$text" -k none -a count -w "0!$sign"'"level":"err"'
        answers 2 "$text" -k none -a count -w "0$sign"'"n":2 or 0~"plain"'
        answers '1 4' "$text" -k none -a "sum:0$sign"'"level":"err",count'
        answers 2 "$text" -k none -a count -w "0$sign"'"err"'
    done
    answers 3 "$text" -k none -a count -w '0=~"[^"]*"'
    answers 1 "$text" -k none -a count -w '0=~"say \"x\""'
}

@test "a bare text that names another group is taken as one that names a column" {
    local text='x x\nx y\nb y\n' pair='(?<a>\w) (?<c>\w)' test
    for test in 'a!=c' 'a<c' '\1=\2'; do
        gives 'status 1' "$text" -e "$pair" -w "$test"
        contains "$(<err)" 'column'
    done
    contains "$(<err)" '\1=${\2}'
    answers 1 "$text" -e "$pair" -k none -w '\1=${\2}'
    answers 2 "$text" -e "$pair" -k none -w 'a!=$c'
    answers 3 "$text" -e "$pair" -k none -w 'a!="c"' -w 'a!=a' -w 'a!=' -w 'a!=c:lower'
    answers 1 "$text" -e '(?<a>\w) (?<b>\w)' -k none -w 'a=b'
}

@test "every column of a test that is a value counts as used" {
    local text='x 1 2\nx 3 2\n' trio='(?<k>\w) (?<a>\d) (?<b>\d)' figure
    for figure in 'a<$b' 'a>2 and b=2' '(a<${b})*1' '\2<$\3' 'a<${b}*1' 'a=9 or (b-a)*2=2'; do
        answers 'x 1' "$text" -e "$trio" -a "sum:$figure"
    done
    answers 1 'k,v\na1,5\na2,6\n' -e '(?<n>\d)' -k none -a 'sum:n>0 and v=5'
    answers 1 '{"v":5}\n{"v":6}\n' -k none -a 'sum:0~v and v=5'
}
