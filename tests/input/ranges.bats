#!/usr/bin/env bats
# --range on pipes and across long lines.

load ../support/helpers

@test "a range of a pipe starts at the right row" {
    seq -f 'k;%.0f' 100000 199999 >rows
    same "$("$BRC" -t ';' --range=450000:450018 < <(cat rows))" '{k=150000.0/150000.5/150001.0}'
    same "$("$BRC" -t ';' --range=450001:450019 < <(cat rows))" '{k=150001.0/150001.5/150002.0}'
}

@test "a range may start, and also end, within a line of many pages" {
    { echo 'a;1.0' && letters 20000 && printf ';2.0\r\nb;3.0\n'; } >rows
    same "$("$BRC" --range=10:12000 rows)" '{}'
    # For one of these starts, a page ends between CR and LF.
    for start in 10 {15914..15918}; do
        same "$("$BRC" --range="$start:30000" rows)" '{b=3.0/3.0/3.0}'
    done
}
