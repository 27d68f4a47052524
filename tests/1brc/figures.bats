#!/usr/bin/env bats
# Variances and percentiles: their exact values, and the memory that they take.
# shellcheck disable=SC2154 # run sets stderr

load ../support/helpers

# figures LIST VALUE...: those figures of the values, with commas between them.
figures() {
    printf '%s\n' "${@:2}" | "$BRC" -k none -v 1 --no-header -t ';' -f csv -a "$1" "${OPTIONS[@]}" | sed 1d
}

# limited KIB COMMAND...
limited() {
    (ulimit -d "$1" && exec "${@:2}")
}

@test "large samples of many distributions agree with the reference" {
    "$ROOT/tests/support/property.py" --program="$BRC" --cases=25 sample
}

@test "a deviation is exact where floating point loses it" {
    local OPTIONS=(-p 30) base=1000000000000000000
    same "$(figures var,sd $base.1 $base.2 $base.3)" \
        0.010000000000000000000000000000,0.100000000000000000000000000000
    same "$(figures sd 0 2)" 1.414213562373095048801688724210
    same "$(figures var,sd,count 5)" ,,1
}

@test "ties round towards +infinity, and zero has no sign" {
    local OPTIONS=(-p 0)
    same "$(figures mean,median 0 1)" 1,1
    same "$(figures mean,median 0 -1)" 0,0
    same "$(figures mean,median -1 -2)" -1,-1
    same "$(figures sd 0 1.5 3)" 2
    same "$(figures sd 0 1.499999999999999999 2.999999999999999998)" 1
    same "$(figures mean 99999999 100000000)" 100000000
}

@test "percentiles are interpolated between neighbours" {
    same "$(figures p0,p10,median,p99.9,p100 40 10 20 20)" 10.0000,13.0000,20.0000,39.9400,40.0000
}

@test "percentiles take memory for different values, not for rows" {
    # Eight million values would take 64 MB.
    seq -f 'a;%g' 1000 >some
    python3 -c 'print(open("some").read() * 8000, end="")' |
        limited 40000 "$BRC" -j1 -v 2 -a count,median -f csv >out
    same "$(sed 1d out)" a,8000000,500.5000
}

@test "too many different values give a message and no result" {
    seq -f 'a;%.0f' 3000000 >in
    same "$(limited 40000 "$BRC" -j1 --io=read -v 2 -a max -f csv in | sed 1d)" a,3000000
    run -1 --separate-stderr limited 40000 "$BRC" -j1 --io=read -v 2 -a median in
    same "$output" ''
    same "$stderr" '1brc: memory exhausted'
}
