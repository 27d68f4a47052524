#!/usr/bin/env bats
# 1brc's output formats and rounding.

load ../support/helpers

# mean PRECISION VALUE...: the mean that 1brc prints for the values.
mean() {
    printf 'a;%s\n' "${@:2}" | "$BRC" -f tsv -p "$1" | sed -n 2p | cut -f3
}

# shown FORMAT KEY: how a format shows a key, which is given as a partial writes it.
shown() {
    printf '1brc-partial 1\nkeys 1\ndecimals 0\nrow\t%s\t7\t7\t1\t7\n' "$2" >body
    echo "end $(cksum <body)" | cat body - | "$BRC" --merge -f "$1" >out
    case $1 in
    json) sed -n '2s/^  {"key": \(.*\), "min".*/\1/p' out ;;
    *) LC_ALL=C sed '1d; s/[,\t ]*7[,\t ]*7\.0[,\t ]*7[,\t ]*1[,\t ]*7$//' out ;;
    esac
}

# on_terminal OPTION...: what 1brc sends to a terminal.
on_terminal() {
    python3 -c '
import contextlib, os, subprocess, sys, tty
master, slave = os.openpty()
tty.setraw(slave)
child = subprocess.Popen(sys.argv[1:], stdout=slave)
os.close(slave)
with contextlib.suppress(OSError):
    while data := os.read(master, 4096):
        sys.stdout.buffer.write(data)
sys.exit(child.wait())' "$BRC" "$@"
}

weather() {
    printf '%s\n' city,kind,mm Oslo,rain,1.25 Bern,snow,-3 Oslo,rain,10 Oslo,hail,0.5
}

@test "each format prints the key and its figures" {
    weather >in.csv
    same "$("$BRC" -k city -v mm in.csv)" '{Bern=-3.00/-3.00/-3.00, Oslo=0.50/3.92/10.00}'
    same "$("$BRC" -k city -v mm -f table in.csv)" "\
city    min   mean    max  count    sum
Bern  -3.00  -3.00  -3.00      1  -3.00
Oslo   0.50   3.92  10.00      3  11.75"
    same "$("$BRC" -k city -v mm -f csv in.csv)" "\
city,min,mean,max,count,sum
Bern,-3.00,-3.00,-3.00,1,-3.00
Oslo,0.50,3.92,10.00,3,11.75"
    same "$("$BRC" -k city -v mm -f tsv in.csv)" "$("$BRC" -k city -v mm -f csv in.csv | tr , '\t')"
    same "$("$BRC" -k city -v mm -f json in.csv)" '[
  {"key": "Bern", "min": -3.00, "mean": -3.00, "max": -3.00, "count": 1, "sum": -3.00},
  {"key": "Oslo", "min": 0.50, "mean": 3.92, "max": 10.00, "count": 3, "sum": 11.75}
]'
}

@test "several key columns stay apart, and none gives one row" {
    weather >in.csv
    contains "$("$BRC" -k kind,city -v mm in.csv)" '{hail,Oslo=0.50/0.50/0.50, rain,Oslo=1.25/'
    contains "$("$BRC" -k kind,city -v mm -f table in.csv)" $'kind  city    min'
    contains "$("$BRC" -k kind,city -v mm -f json in.csv)" '{"key": ["hail", "Oslo"], "min"'
    same "$("$BRC" -k none -v mm in.csv)" '{all=-3.00/2.19/10.00}'
    same "$("$BRC" -k none -v mm -f csv in.csv)" $'min,mean,max,count,sum\n-3.00,2.19,10.00,4,8.75'
    contains "$("$BRC" -k none -v mm -f json in.csv)" '{"key": null, "min": -3.00'
}

@test "key columns without a header are titled key, or key1 and key2" {
    contains "$(echo 'a,b,1' | "$BRC" -v 3 -f csv)" $'key,min,'
    contains "$(echo 'a,b,1' | "$BRC" -k 1,2 -v 3 -f csv)" $'key1,key2,min,'
}

@test "no rows leave each format its frame" {
    same "$("$BRC" </dev/null)" '{}'
    same "$("$BRC" -f table </dev/null)" 'key  min  mean  max  count  sum'
    same "$("$BRC" -f csv </dev/null)" 'key,min,mean,max,count,sum'
    same "$("$BRC" -f json </dev/null)" $'[\n]'
}

@test "whole numbers get decimals only in the mean, and in the challenge's format" {
    same "$(printf 'a;1\na;2\n' | "$BRC" -f csv | sed 1d)" 'a,1,1.5,2,2,3'
    same "$(printf 'a;1\na;2\n' | "$BRC")" '{a=1.0/1.5/2.0}'
    same "$(printf 'a;1\na;2\n' | "$BRC" -p 0)" '{a=1.0/1.5/2.0}'
    same "$(printf 'a;1\na;2\n' | "$BRC" -p 3)" '{a=1.0/1.500/2.0}'
}

@test "a tie in the mean goes towards +infinity, at any precision" {
    same "$(mean 0 2 3)" 3
    same "$(mean 0 -2 -3)" -2
    same "$(mean 1 0.3 0 0 0 0 0)" 0.1
    same "$(mean 1 -0.1 -0.2)" -0.1
    same "$(mean 1 -0.1 -0.200000000000000001)" -0.2
    same "$(mean 18 1e-18 0)" 0.000000000000000001
    same "$(mean 18 -3e-18 0)" -0.000000000000000001
    same "$(mean 19 -1e-18 0 0 0)" -0.0000000000000000002
    same "$(mean 19 1e-18 0 0 0)" 0.0000000000000000003
    same "$(mean 100 -2 0 0)" "-0.$(printf '6%.0s' {1..99})7"
}

@test "rounding carries through nines" {
    same "$(mean 2 9.995)" 10.00
    same "$(mean 2 -0.9951)" -1.00
    same "$(mean 0 9999999999999999999.5)" 10000000000000000000
}

@test "zero never has a sign" {
    same "$(echo 'a;-0.0' | "$BRC")" '{a=0.0/0.0/0.0}'
    same "$(mean 1 -0.1 0)" 0.0
    same "$(mean 0 -0.4)" 0
    same "$(mean 17 -1e-18)" 0.00000000000000000
}

@test "tsv escapes what would break a field" {
    same "$(shown tsv 'a\x09b\x0ac\x0dd\x5ce"\x01')" $'a\\tb\\nc\\rd\\\\e"\x01'
}

@test "csv quotes what is not plain text, and guards formulas" {
    same "$(shown csv 'São Paulo-1')" 'São Paulo-1'
    same "$(shown csv 'a,b')" '"a,b"'
    same "$(shown csv 'a;=b')" '"a;=b"'
    same "$(shown csv 'say "hi"')" '"say ""hi"""'
    same "$(shown csv 'a\x0ab')" $'"a\nb"'
    same "$(shown csv 'a ')" '"a "'
    same "$(shown csv 007)" '"007"'
    same "$(shown csv '')" '""'
    local key
    for key in =1+1 @SUM '  =A1' - + -. -1+1 -e5 -1e -1e+ -1e5x -1.2.3 ' -1' "'=a" "'' @a"; do
        same "$(shown csv "$key")" "\"'$key\""
    done
    same "$(shown csv '\x09x')" $'"\'\tx"'
}

@test "csv takes no number for a formula" {
    local key
    for key in -5 +1 -0.25 -.5 -5. -1e5 +1.5E-07; do
        same "$(shown csv "$key")" "$key"
    done
    same "$(shown csv -1,5)" '"-1,5"'
    same "$(shown csv "'-5")" "\"'-5\""
    same "$(shown csv "'a")" "\"'a\""
}

@test "csv prints distinct keys differently, as the reference does" {
    python3 -c '
import itertools
for size in range(1, 5):
    for key in itertools.product("=-5a \x27", repeat=size):
        print("".join(key) + ";1.0")' >in
    "$BRC" -f csv in >out
    same "$(sed 1d out | cut -d, -f1 | tr -d '"' | sort -u | wc -l)" "$(wc -l <in)"
    "$ROOT/tests/support/1brc-reference.py" -f csv in | cmp - out
}

@test "a special byte is found anywhere in a column of any length" {
    python3 - >in <<'END'
for size in (*range(1, 19), *range(58, 68), 200):
    for at in {0, size // 2, size - 1}:
        for special in "x", "7", '""', ",", "|", " ", "\0", "\t", "\\", "\x7f", "é":
            text = '"' + "a" * at + special + "b" * (size - at - 1) + '"'
            print(f"{text},z,1\nz,{text},1")
END
    local format
    for format in 1brc table tsv csv json; do
        "$ROOT/tests/support/1brc-reference.py" -t , -k 1,2 -v 3 -f $format in >expected
        "$BRC" -t , -k 1,2 -v 3 -f $format in | cmp - expected
    done
}

@test "no key or title can steer a terminal, in any format" {
    local format nasty=$'a\e[2Jb\x7f\xc2\x9b\xe2\x80\xae\xe2\x81\xa6\x9bé'
    local visible='a\x1b[2Jb\x7f\xc2\x9b\xe2\x80\xae\xe2\x81\xa6\x9bé'
    printf '%s\n' "$nasty,$nasty" "$nasty,1" >in
    for format in 1brc table tsv csv json partial; do
        on_terminal -H -k 1 -v 2 -a sum -f $format in >out
        same "$format: $(sed 's/é//g' out | LC_ALL=C tr -d '\t\n -~')" "$format: "
        [[ $format =~ json|partial ]] || contains "$(<out)" "$visible"
    done
    contains "$(on_terminal -H -k 1 -v 2 -f json in)" '"a\u001b[2Jb\u007f\u009b\u202e\u2066\u009bé"'
    same "$("$BRC" -H -k 1 -v 2 in)" "{$nasty=1.0/1.0/1.0}"
    same "$(on_terminal -H -k 1 -v 2 -f partial in | "$BRC" --merge)" "{$nasty=1.0/1.0/1.0}"
}

@test "a terminal gets ordinary keys as a pipe does, and a table that lines up" {
    local format
    printf '%s;1.0\n' 'São Paulo' 東京 007 -5 'a\b' 'a"b' >in
    for format in 1brc table tsv csv json partial; do
        same "$(on_terminal -f $format in)" "$("$BRC" -f $format in)"
    done
    same "$(printf 'a\xe2\x80\xae,1\nb,1\n' | on_terminal -a count -f table)" 'key            count
a\xe2\x80\xae      1
b                  1'
}

@test "a message escapes a character that would reorder it" {
    run -1 "$BRC" $'no\xe2\x80\xaefile'
    contains "$output" 'no\xe2\x80\xaefile'
}

@test "a very wide cell does not widen its column" {
    local wide
    wide=$(printf 'w%.0s' {1..512})
    same "$(printf '%s\n' a "${wide}w" | "$BRC" --no-header -a count)" "key  count"$'\n'"a        1"$'\n'"${wide}w      1"
    same "$(printf '%s\n' a "$wide" | "$BRC" --no-header -a count | wc -c)" $((3 * 520))
    printf 'k,%s\na,1\n' "$wide" >in
    same "$("$BRC" -k k -a "sum:$wide" in | sed 1d)" 'a  1'
}

@test "an empty figure is empty in every format, and null in json" {
    printf '%s\n' k,v a,1.5 b, b,NA >in
    same "$("$BRC" -k k -v v -a count,sum,mean -f 1brc in)" '{a=1/1.5/1.50000, b=2//}'
    same "$("$BRC" -k k -v v -a count,sum,mean -p 0 -f csv in)" $'k,count,v_sum,v_mean\na,1,1.5,2\nb,2,,'
    same "$("$BRC" -k k -v v -a sum,count in)" $'k  v_sum  count\na    1.5      1\nb             2'
    contains "$("$BRC" -k k -v v -a sum,count -f json in)" '{"key": "b", "v_sum": null, "count": 2}'
}

@test "a question without keys has its row even if no row counts" {
    printf '%s\n' k,v a,1 >in
    same "$("$BRC" -k none -v v -w k=b -a count,sum,p50,distinct:k -f csv in)" \
        $'count,v_sum,v_p50,k_distinct\n0,,,0'
    same "$("$BRC" -k none -a count -f 1brc </dev/null)" '{all=0}'
    same "$("$BRC" -k none -a count -f partial </dev/null | "$BRC" --merge -f 1brc)" '{all=0}'
    same "$("$BRC" -k none -v 2 </dev/null)" '{}'
}

@test "standard error says how many missing values each column had, also after a merge" {
    { echo k,v,w,t,full && seq -f '%g,,1,x,1' 20000 && echo 0,1,NA,,1 && echo 0,1,1,,1; } >in
    local question=(-k k -v 'v,w,full' -a 'sum,distinct:t,distinct:w' in) notes='1brc: v: 20000 missing values left out
1brc: w: 1 missing value left out
1brc: t: 2 missing values left out'
    same "$("$BRC" -j3 "${question[@]}" 2>&1 >out)" "$notes"
    same "$("$BRC" -f partial "${question[@]}" 2>err | "$BRC" --merge 2>&1 >out)" "$notes"
}

@test "a failed write of a large result is reported once" {
    seq -f '%g;1.0' 50000 >in
    run -1 bash -c '"$@" >/dev/full' - "$BRC" -j4 in
    same "$output" '1brc: write error: No space left on device'
}

@test "a lack of memory leaves all of a result or none of it" {
    { seq -f '%g,a,1' 20000 && head -c 12000000 /dev/zero | tr '\0' z && echo ,a,1; } >in
    "$BRC" -k 1,2 -v 3 -f tsv in >expected
    local limit outcomes=
    for limit in 20000 40000 60000 90000 130000 400000; do
        if (ulimit -v $limit && "$BRC" -j1 -k 1,2 -v 3 -f tsv in >out 2>err); then
            cmp out expected
            outcomes+=whole
        else
            same "$(wc -c <out)" 0
            contains "$(<err)" memory
            outcomes+=none
        fi
    done
    contains "$outcomes" nonewhole
}

@test "json is valid for every byte" {
    same "$(shown json 'é"\x5c\x0a\xff')" '"é\"\\\u000a\u00ff"'
    shown json "$(printf '\\x%02x' {0..255})\\xed\\xa0\\x80\\xc0\\x80" >/dev/null
    python3 -c '
import json
key = json.load(open("out", encoding="utf-8"))[0]["key"]
assert key.encode("latin-1") == bytes(range(256)) + b"\xed\xa0\x80\xc0\x80"'
}

@test "a table lines up accents, wide characters and escapes" {
    printf '%s;1.0\n' abcdefghijkl $'e\xcc\x81' é 東京 🌍 $'a\tb' $'\e[m' $'\xc2\x9b' $'\xff' >in
    same "$("$BRC" -f table in | sed 's/  1\.0 .*/|/; 1d')" '\x1b[m      |
a\tb        |
abcdefghijkl|
'$'e\xcc\x81''           |
\xc2\x9b    |
é           |
東京        |
🌍          |
\xff        |'
}

@test "a failed write is reported" {
    local format
    weather >in.csv
    for format in 1brc table tsv csv json partial; do
        run -1 bash -c '"$@" >/dev/full' - "$BRC" -k city -v mm -f "$format" in.csv
        same "$output" '1brc: write error: No space left on device'
    done
}

@test "a table has the right width on both sides of every step in the data" {
    python3 - "$ROOT/asm/1brc/output/width_steps.inc" >in <<'END'
import re, sys
for step in re.findall("0x[0-9a-f]+", open(sys.argv[1]).read())[1:]:
    for character in chr(int(step, 16) - 1), chr(int(step, 16)):
        sys.stdout.buffer.write(f"x{character};1.0\n".encode(errors="replace"))
END
    "$ROOT/tests/support/1brc-reference.py" -f table in >expected
    "$BRC" -f table in | cmp - expected
}

@test "the data of widths is what Unicode says" {
    "$ROOT/tools/width-steps.py" >steps
    # Another version of Unicode differs in a few places, so only the first steps count then.
    if [[ $(head -n 1 steps) == "$(head -n 1 "$ROOT/asm/1brc/output/width_steps.inc")" ]]; then
        cmp steps "$ROOT/asm/1brc/output/width_steps.inc"
    fi
    same "$(sed -n 3,4p steps)" "$(sed -n 3,4p "$ROOT/asm/1brc/output/width_steps.inc")"
}
