#!/usr/bin/env bats
# What the memory of a run follows, at some size and at ten times that.

load ../support/helpers

# peak OPTION...: print the most KiB that 1brc has resident, and leave its output in `out`.
# It maps no file, and is not the copy that measures coverage.
peak() {
    "$ROOT/build/bench/probes/stopwatch" "$ROOT/1brc" --io=read "$@" 2>timing >out || return
    sed -n 's/.*peak_kib=//p' timing
}

# at_most KIB LIMIT
at_most() {
    ((0 < $1 && $1 <= $2)) || same "$1 KiB" "at most $2 KiB"
}

# copies COUNT FILE
copies() {
    local copy
    for ((copy = 0; copy < $1; copy++)); do cat "$2"; done
}

# many_names: write 200,000 names to `once`, and their answer to `expected`.
many_names() {
    awk 'BEGIN { for (n = 0; n < 600000; n++) printf "name%06d;%d.5\n", n * 7919 % 200000, n / 200000 }' >once
    seq -f 'name%06.0f=0.5/1.5/2.5' 0 199999 | paste -sd, | sed 's/,/, /g; s/.*/{&}/' >expected
}

@test "the key caches of all threads together are smaller than the input" {
    local times general
    many_names
    for times in 1 10; do
        copies "$times" once >in
        general=$(peak -j16 -t';' in)
        at_most "$(peak -j16 in)" $((general * 5 / 4 + $(stat -c %s in) / 1024 + 16 * 1024))
        cmp out expected
    done
}

@test "key caches that most rows miss are closed and opened again, and lose no row" {
    many_names
    "$BRC" -j1 --isa=sse2 --read-size=16K once | cmp - expected
    copies 2 once | "$BRC" -j3 --read-size=16K | cmp - expected
    copies 2 once | "$BRC" -j1 --read-size=16K -f csv | cut -d, -f5 | sed 1d | uniq >counts
    same "$(<counts)" 6
}

@test "under a limit on memory, the key caches give way to the table" {
    many_names
    copies 10 once >in
    prlimit --as=200000000 "$ROOT/1brc" -j16 in | cmp - expected
    prlimit --as=400000000 "$ROOT/1brc" -j16 in | cmp - expected

    # The table grows past half of the limit while a scanner is open.
    awk 'BEGIN { for (n = 0; n < 1500000; n++) printf "name%07d;1.5\n", n }' >in
    same "$(prlimit --as=200000000 "$BRC" -j1 -f tsv in | cut -f2- | uniq -c | xargs | cut -d' ' -f7-)" \
        '1500000 1.5 1.5 1.5 1 1.5'
}

@test "a small file of the challenge's rows is read without a scanner, unless a tier is asked for" {
    need_strace
    "$GEN" --seed=1 1000 >in
    strace -o trace -e trace=madvise "$ROOT/1brc" in >out
    same "$(grep -c ^madvise trace)" 0
    strace -o trace -e trace=madvise "$ROOT/1brc" --isa=sse2 in | cmp - out
    grep -q ^madvise trace
}

@test "--isa=auto takes back an earlier --isa, so that no tier is asked for" {
    need_strace
    "$GEN" --seed=1 1000 >in
    "$ROOT/1brc" --debug in >out 2>err
    strace -o trace -e trace=madvise "$ROOT/1brc" --debug --isa=sse2 --isa=auto in 2>again | cmp - out
    same "$(cat again)" "$(cat err)"
    same "$(grep -c ^madvise trace)" 0
}

@test "a median's memory follows the different values, however often they come" {
    local once times
    awk 'BEGIN { for (n = 0; n < 50000; n++) print "k" n "," n % 1000 }' >in
    once=$(peak -j1 -k 1 -a median:2 in)
    mv out expected
    copies 40 in >in.40
    for times in 1 10; do
        at_most "$(copies "$times" in.40 | peak -j1 -k 1 -a median:2)" $((once + 8 * 1024))
        cmp out expected
    done
}

@test "so it does where the keys are too many for a cache, and threads give back each other's memory" {
    local once
    awk 'BEGIN { for (n = 0; n < 500000; n++) print "k" n "," n % 1000 }' >in
    once=$(copies 6 in | peak -j3 -k 1 -a median:2)
    mv out expected
    at_most "$(copies 30 in | peak -j3 -k 1 -a median:2)" $((once * 3 / 2))
    cmp out expected
}

@test "percentiles are exact while a key's values are few, and when they cease to be" {
    local unit way
    for unit in 1 0.0000001; do
        python3 - "$unit" <<'END'
import decimal, random, statistics, sys
random.seed(1)
unit = decimal.Decimal(sys.argv[1])
values = {}
with open("in", "w") as rows:
    for step in range(300):
        for key in range(200):
            # Key N has one value for N steps, and then up to 1 + N % 12 of either sign.
            value = unit * (0 if step < key else random.randrange(1 + key % 12) - 3)
            values.setdefault(key, []).append(value)
            print(f"{key},{value:f}", file=rows)
with open("expected", "w") as result:
    for key, sample in values.items():
        cuts = statistics.quantiles(sample, n=10, method="inclusive")
        print(key, *(f"{cut + 0:.10f}" for cut in cuts), sep="\t", file=result)
END
        for way in -j1 '-j3 --read-size=4K'; do
            # shellcheck disable=SC2086 # two options
            "$BRC" $way -k 1 -v 2 -a "$(seq -s, -f p%g 10 10 90)" -p 10 -f tsv in | sed 1d | cmp - expected
        done
    done
}

@test "distinct holds a key once, however many texts it has" {
    local texts short
    for texts in 20000 200000; do
        short=$(seq "$texts" | sed 's/^/k,/' | peak -j1 -k 1 -a distinct:2 -f csv)
        at_most "$(seq "$texts" | sed "s/^/$(printf 'k%0999d' 0),/" | peak -j1 -k 1 -a distinct:2 -f csv)" \
            $((short + 4 * 1024))
        same "$(tail -n 1 out | cut -d, -f2)" "$texts"
    done
}
