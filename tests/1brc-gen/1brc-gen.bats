#!/usr/bin/env bats
# 1brc-gen: its command line, its promises about seeds, and the shape of its data.
# shellcheck disable=SC2154 # run --separate-stderr sets stderr

load ../support/helpers

# profile: read rows, and print the count of names, their least, most and mean
# size, and the percentages of 8, 16 and 32 bytes or more.
profile() {
    cut -d';' -f1 | LC_ALL=C awk '
        seen[$0]++ { next }
        { n++; size = length($0); sum += size
          if (n == 1 || size < least) least = size
          if (size > most) most = size
          for (bound = 8; bound <= 32; bound *= 2) share[bound] += size >= bound }
        END { printf "%d %d-%d %.1f %.0f %.1f %.1f\n", n, least, most, sum / n,
              100 * share[8] / n, 100 * share[16] / n, 100 * share[32] / n }'
}

# moments: read rows, and print their mean, deviation and kurtosis.
moments() {
    LC_ALL=C awk -F';' '
        { count[$2]++; sum += $2 }
        END { mean = sum / NR
              for (value in count) {
                  square = (value - mean) ^ 2
                  second += count[value] * square / NR
                  fourth += count[value] * square ^ 2 / NR
              }
              printf "%.1f %.1f %.1f\n", mean, sqrt(second), fourth / second ^ 2 }'
}

# refuses_list LIST MESSAGE
refuses_list() {
    printf %b "$1" >list
    run -1 --separate-stderr "$GEN" --stations=list 5
    same "$output" ""
    same "$stderr" "1brc-gen: list$2"
}

@test "ROWS takes underscores and suffixes" {
    local pair
    for pair in 0:0 1:1 007:7 1_000:1000 2k:2000 1_0K:10000 1M:1000000 0B:0 \
        16383:16383 16384:16384 16385:16385 32768:32768; do
        same "$("$GEN" "${pair%:*}" | wc -l)" "${pair#*:}"
    done
}

@test "a bad ROWS is a usage error" {
    local rows
    for rows in '' x 1x 1.5M 1,000 _1 1_ 1__0 1_K K 1KB +1 ' 1' 1e3; do
        run -1 "$GEN" "$rows"
        contains "$output" "1brc-gen: invalid number of rows '$rows': expected"
        contains "$output" "--help"
    done
    for rows in 18446744073709551616 99999999999999999999 18446744074B; do
        run -1 "$GEN" "$rows"
        contains "$output" "too large"
    done
    same "$("$GEN" 18446744073709551615 | head -n 3 | wc -l)" 3
    same "$("$GEN" 18446744073B | head -n 3 | wc -l)" 3
}

@test "bad operands and option values are usage errors" {
    run -1 "$GEN"
    contains "$output" "missing operand"
    run -1 "$GEN" 1 2
    contains "$output" "extra operand '2'"
    run -1 "$GEN" --workload=big 1
    contains "$output" "standard|10k|uniform"
    run -1 "$GEN" --seed=-1 1
    contains "$output" "'--seed'"
    run -1 "$GEN" -j0 1
    contains "$output" "from 1 to 64"
}

@test "a seed fixes the output for any thread count and any length" {
    local workload jobs
    for workload in standard 10k uniform; do
        "$GEN" --workload=$workload --seed=7 -j1 200k >expected
        for jobs in 2 3 64; do
            "$GEN" --workload=$workload --seed=7 -j$jobs 200k | cmp - expected
        done
        "$GEN" --workload=$workload --seed=7 20001 | cmp - <(head -n 20001 expected)
    done
}

@test "a seed gives the same bytes on every machine and in every release" {
    same "$("$GEN" --seed=1 100k | cksum)" "3879406938 1381110"
    same "$("$GEN" --seed=1 --workload=10k 100k | cksum)" "966720668 1713746"
    same "$("$GEN" --seed=1 --workload=uniform 100k | cksum)" "3143854344 1589422"
}

@test "other seeds, and no seed, give other rows" {
    same "$(for seed in 0 1 2 18446744073709551615; do
        "$GEN" --seed=$seed 20 | cksum
        "$GEN" 20 | cksum
    done | sort -u | wc -l)" 8
}

@test "every workload writes only rows of the challenge" {
    local workload
    for workload in standard 10k uniform; do
        "$GEN" --workload=$workload --seed=3 100k >rows
        run -1 env LC_ALL=C grep -avE '^[A-Z][^;]{0,99};-?[1-9]?[0-9]\.[0-9]$' rows
        iconv -f UTF-8 -t UTF-8 rows >/dev/null
    done
}

@test "the key sets have the challenge's sizes" {
    same "$("$GEN" --seed=1 20k | profile)" "413 3-26 8.0 48 2.4 0.0"
    same "$("$GEN" --seed=1 --workload=10k 200k | profile)" "10000 1-100 11.3 24 16.5 10.2"
    same "$("$GEN" --seed=1 --workload=uniform 200k | profile)" "8880 2-49 9.5 53 7.0 0.1"
}

@test "the workload chooses how values spread round a listed mean" {
    echo 'a;-12.5' >list
    same "$("$GEN" --seed=1 --stations=list 500k | moments)" "-12.5 10.0 3.0"
    same "$("$GEN" --seed=1 --stations=list --workload=10k 500k | moments)" "-12.5 7.0 3.0"
    run -0 moments < <("$GEN" --seed=1 --stations=list --workload=uniform 500k)
    [[ $output =~ ^-?0\.[0-2]\ 57\.[6-8]\ 1\.8$ ]]
}

@test "Gaussian values have tails, stay in range and are never -0.0" {
    "$GEN" --seed=1 --stations=- 2M <<<'a;0' >rows
    # 4.5 deviations or more: 14 are expected.
    run -0 grep -cE ';-?(4[5-9]|[5-9][0-9])\.' rows
    ((output > 4 && output < 30))
    run -1 grep -e -0.0 -F rows
    printf 'a;99.9\nb;-99.9\n' | "$GEN" --seed=1 --stations=- 10k >rows
    run -1 grep -vE '^(a;|b;-)[4-9][0-9]\.[0-9]$' rows
}

@test "uniform values are all 1999, and -0.0" {
    "$GEN" --seed=1 --workload=uniform 100k | cut -d';' -f2 | LC_ALL=C sort -u >values
    (LC_ALL=C seq -f %.1f 0 0.1 99.9 | sed 'p; s/^/-/' | LC_ALL=C sort) | cmp - values
}

@test "a list may have a byte-order mark, CRLF, comments and any decimals" {
    printf '\xef\xbb\xbfa;1\r\n\r\n# a comment\n#b;-2.\n\nc, "d";35.6497\ne;0.05\nf;-99.94' >loose
    printf 'a;1.0\n#b;-2.0\nc, "d";35.6\ne;0.1\nf;-99.9\n' >plain
    "$GEN" --seed=1 --stations=loose 1000 >rows
    "$GEN" --seed=1 --stations=plain 1000 | cmp - rows
    same "$(cut -d';' -f1 rows | LC_ALL=C sort -u | tr '\n' '|')" '#b|a|c, "d"|e|f|'
}

@test "listed names of every size, and very many, are copied whole" {
    local size
    for size in {1..130} 10000; do
        seq -s '' 3000 | head -c "$size"
        echo ';1'
    done >list
    "$GEN" --seed=1 --stations=list 5000 | cut -d';' -f1 | sort -u | cmp - <(cut -d';' -f1 list | sort)
    seq -f 'sensor_%05.0f;20' 40000 >list
    "$GEN" --seed=1 --stations=list 700k | awk -F';' '!seen[$1]++ { print $1 ";20" }' | sort | cmp - list
}

@test "a bad list is refused with its line" {
    local mean
    refuses_list '' ": no stations; expected lines such as 'Oslo;5.7'"
    refuses_list '# only this\n' ": no stations; expected lines such as 'Oslo;5.7'"
    refuses_list 'a;1\n\nb,\x1b2\n' ":3: expected name;mean: 'b,\\x1b2'"
    refuses_list ';1\n' ":1: a name must have 1 to 10000 bytes: ';1'"
    refuses_list "$(printf %010001d 0);1" ":1: a name must have 1 to 10000 bytes: '$(printf %060d 0)'"
    refuses_list 'a;1\rb;2\r' ":1: a carriage return inside the line: 'a;1\\rb;2'"
    for mean in '' - x 100 -100.0 99.95 1.2.3 '1;2' '1 ' 1,5 --1 18446744073709551617; do
        refuses_list "a;$mean\n" ":1: the mean must be a number from -99.9 to 99.9: 'a;$mean'"
    done
    run -1 "$GEN" --stations=absent 1
    same "$output" "1brc-gen: absent: No such file or directory"
    run -1 "$GEN" --stations=. 1
    same "$output" "1brc-gen: .: Is a directory"
}

@test "a failed write is reported once" {
    to_full_disk() { "$GEN" -j3 1M >/dev/full; }
    run -1 to_full_disk
    same "$output" "1brc-gen: write error: No space left on device"
}

@test "without threads the output is the same" {
    "$GEN" --seed=1 -j1 100k >expected
    strace -f -qq -o trace -e trace=clone -e inject=clone:error=EAGAIN "$GEN" --seed=1 -j4 100k |
        cmp - expected
    grep -q INJECTED trace
}

@test "progress shows on a terminal, unless the rows go there too" {
    run -0 script -qec "${GEN@Q} --seed=1 1M >rows" /dev/null
    contains "$output" "1brc-gen: 100%, 1000000 of 1000000 rows, 13 MB"
    run -1 script -qec "trap '' XFSZ; ulimit -f 2000; ${GEN@Q} 1M >rows" /dev/null
    contains "$output" $' MB\r\n1brc-gen: write error: File too large'
    script -qec "${GEN@Q} 20k" /dev/null >screen
    run -1 grep rows, screen
    "$GEN" 1M >rows 2>messages
    [[ ! -s messages ]]
}
