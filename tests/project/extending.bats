#!/usr/bin/env bats
# Each example of docs/extending.md, followed in a copy of the tree.

load ../support/helpers

# follow SECTION TARGET: write the section's code into the files that it names, build, and
# compare its session. The objects are copied too, so that only what changes is assembled.
follow() {
    mkdir -p build tests/support
    cp -a "$ROOT/asm" "$ROOT/Makefile" .
    cp -a "$ROOT/build/asm" build
    cp -a "$ROOT/tests/rules.mk" tests
    cp -a "$ROOT/tests/support/kernels" tests/support
    python3 - "$1" "$ROOT/docs/extending.md" <<'END'
import re, sys
from pathlib import Path
section = Path(sys.argv[2]).read_text().split(f"\n## {sys.argv[1]}\n")[1].split("\n## ")[0]
for prose, language, code in re.findall(r"(?s)(.*?)```(\w+)\n(.*?)```", section):
    path = Path("session" if language == "console" else re.findall(r"`(\S+/\S+)`", prose)[-1])
    if language == "diff":
        context, added = (line[1:] for line in code.splitlines(keepends=True))
        assert context in path.read_text(), context
        code = path.read_text().replace(context, context + added)
    path.parent.mkdir(exist_ok=True)
    path.write_text(code)
END
    make -s -j"$(nproc)" "$2"
    same "$(sh -ec "$(sed -n 's/^\$ //p' session)" 2>&1)" "$(grep -v '^\$' session)"
}

@test "a format works with threads, ranges and bad rows, and leaves other files alone" {
    follow 'Adding a format' 1brc
    seq 2000 | awk '{ print "u" $1 ":x:" $1 ":1:\"U:/:/bin/ksh" }' >>accounts
    local question=(-k shell -a 'count,sum:uid') expected='{/bin/ksh=2000/2001000, /bin/sh=1/0, /bin/zsh=2/2001}'
    same "$(./1brc "${question[@]}" -f 1brc -j3 --read-size=1K accounts)" "$expected"
    ./1brc "${question[@]}" -f partial --range=:9000 accounts >parts
    ./1brc "${question[@]}" -f partial --range=9000: accounts >>parts
    same "$(./1brc --merge -f 1brc parts)" "$expected"
    echo 'cut:x:1' >>accounts
    run -1 ./1brc "${question[@]}" accounts
    contains "$output" 'accounts:2004: expected 7 fields'
    same "$(echo 'root;1.5' | ./1brc)" '{root=1.5/1.5/1.5}'
}

@test "a step's suffix works in keys, tests, figures and partials" {
    follow 'Adding a step' 1brc
    seq 3000 | awk '{ print "u@" $1 "@d" $1 % 3 "," $1 }' >>mail
    local question=(-k to:domain -a 'count,distinct:to:domain' -w 'to:domain~d')
    ./1brc "${question[@]}" -f partial -j3 --read-size=1K mail >part
    same "$(./1brc --merge -f 1brc part part)" '{d0=2000/1, d1=2000/1, d2=2000/1}'
    # A 1brc without the step can still merge.
    same "$("$BRC" --merge -f 1brc part)" '{d0=1000/1, d1=1000/1, d2=1000/1}'
}

@test "a figure works in runs, rankings and partials" {
    follow 'Adding a figure' 1brc

    # One worker meets a wide value after narrow ones, and a partial carries the state.
    { seq -f 'a;%g' -3000 2000 && echo 'b;-1000000000000000000.000000001' && echo 'a;-0.5'; } >in
    local expected=$'key,col2_turnover\nb,1000000000000000000.000000001\na,6502500.500000000'
    same "$(./1brc -v 2 -a turnover --sort=turnover -f csv -j3 --read-size=1K in)" "$expected"
    head -n 4000 in | ./1brc -v 2 -a turnover -f partial >parts
    tail -n +4001 in | ./1brc -v 2 -a turnover -f partial >>parts
    same "$(./1brc --merge --sort=turnover -f csv parts)" "$expected"
    run -1 "$BRC" --merge parts
    contains "$output" 'of a newer version'
}

@test "a tool gets its options from the runtime" {
    follow 'Adding a tool' first
    contains "$(./first --help)" 'Usage: first STRING...'
    run -1 ./first
    contains "$output" 'first: missing operand'
}

@test "a kernel is found by the checker" {
    follow 'Adding a kernel' build/liblinerate.a
    contains "$(build/tests/support/kernels/kernel-check --list)" high_bits_avx512
    if grep -qw avx2 /proc/cpuinfo; then
        build/tests/support/kernels/kernel-check avx2 | grep 'high_bits_avx2: ok'
    fi
}
