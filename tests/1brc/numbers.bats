#!/usr/bin/env bats
# How 1brc reads a value.

load ../support/helpers
load ../support/1brc

# reads TEXT NUMBER OPTION...: both the scanner and the general parser take TEXT as NUMBER.
# The scanner only takes a row that brings nothing new, so the row comes twice.
reads() {
    printf 'a|%s\n' "$1" "$1" >in
    same "$1: $("$BRC" -t '|' -f tsv "${@:3}" in | sed 1d | cut -f2,4)" "$1: $2"$'\t'"$2"
}

# rejects_value TEXT REASON OPTION...
rejects_value() {
    printf 'a|%s\n' 0.0000001 "$1" >in
    run -1 "$BRC" -t '|' "${@:3}" in
    contains "$output" '1brc: in:2: '
    contains "$output" "$2"
}

@test "signs, points, exponents and blanks" {
    local pair
    for pair in 7=7 -7=-7 +7=7 007=7 .5=0.5 -.5=-0.5 5.=5 1.50=1.50 -0=0 ' 1.5 =1.5' '" 2"=2' \
        1e3=1000 1E+3=1000 1.50e1=15.0 -25e-3=-0.025 5.e1=50 0e99999999999999999999=0 −1.5=-1.5 \
        12345678=12345678 123456789=123456789 -1234.567=-1234.567 .1234567=0.1234567; do
        reads "${pair%=*}" "${pair#*=}"
    done
}

@test "19 digits before the point and 18 after are exact" {
    local most=9999999999999999999.999999999999999999
    reads $most $most
    reads -$most -$most
    reads 000000000000000000000000000001.5 1.5
    reads 123456789012345678901234567890e-20 1234567890.123456789012345679
    reads 1e18 1000000000000000000
    rejects_value 1e19 'too large'
    rejects_value -10000000000000000000 'too large'
    rejects_value 1e99999999999999999999 'too large'
    rejects_value ${most}5 'too large'
}

@test "further decimals are rounded, with ties away from zero" {
    local zeros=0.00000000000000000
    reads ${zeros}14999 ${zeros}1
    reads ${zeros}15 ${zeros}2
    reads -${zeros}15 -${zeros}2
    reads -${zeros}14999 -${zeros}1
    reads 0.9999999999999999995 1.000000000000000000
    reads 1e-99999999999999999999 ${zeros}0 -p 18
}

@test "a comma marks decimals, unless it may mark thousands" {
    reads 12,5 12.5
    reads 0,123 0.123
    reads 1234,567 1234.567
    rejects_value 1,234 --decimal-comma
    rejects_value -123,456 --decimal-comma
    reads 1,234 1.234 --decimal-comma
    reads 1.25 1.25 --decimal-comma
    rejects_value 1.234 'ambiguous point' --decimal-comma
    gives '{a=12.5/12.5/12.5}' 'a,"12,5"\n'
    gives '{all=12.5/13.0/13.5}' '12,5\n13,5\n' -k none --decimal-comma
}

@test "a missing value is an error that names its option" {
    local text
    for text in '' ' ' '""' NA na N/A n/a NaN NAN null ' Null '; do
        rejects_value "$text" --skip-missing
    done
}

@test "other text is no number" {
    local text
    for text in - . -. + e5 1e 1e+ 1e1.5 --1 1- '1 2' 1.2.3 1,234.5 0x10 inf nil nulls -NA 1x \
        − −−1 -−1 $'1\x01' $'\x011' $'n\x0fa'; do
        rejects_value "$text" 'not a number'
    done
}

@test "the output has the most decimals of any row that counts" {
    gives '{a=1.000/1.500/2.000, b=0.125/0.125/0.125}' 'a,1\na,2.0\nb,125e-3\nb,0.12345,x\n' --skip-bad
}
