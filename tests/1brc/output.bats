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
    for key in =1+1 +1 -1 @SUM '  =A1'; do
        same "$(shown csv "$key")" "\"'$key\""
    done
    same "$(shown csv '\x09x')" $'"\'\tx"'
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
