#!/usr/bin/env bats
# "Adding an aggregate" in docs/architecture.md, followed in a copy of the tree.

load ../support/helpers

# block LANGUAGE: the section's block of code in that language.
block() {
    sed -n '/^## Adding an aggregate/,/^## /p' "$ROOT/docs/architecture.md" |
        sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/p" | grep -v '^```'
}

@test "the worked example gives a new figure, in runs, rankings and partials" {
    cp -r "$ROOT/asm" "$ROOT/Makefile" .
    block nasm >asm/1brc/aggregate/turnover.asm
    block diff >row
    sed -i "/^$(sed -n 's/^ //p' row | head -n 1)\$/a\\$(sed -n 's/^+//p' row)" asm/1brc/aggregate/aggregate.inc
    make -s -j"$(nproc)" 1brc

    block console >session
    same "$(sh -c "$(sed -n 's/^\$ //p' session)")" "$(grep -v '^\$' session)"

    # One worker meets a wide value after narrow ones, and a partial carries the state.
    { seq -f 'a;%g' -3000 2000 && echo 'b;-1000000000000000000.000000001' && echo 'a;-0.5'; } >in
    local expected=$'key,col2_turnover\nb,1000000000000000000.000000001\na,6502500.500000000'
    same "$(./1brc -v 2 -a turnover --sort=turnover -f csv -j3 --read-size=1K in)" "$expected"
    head -n 4000 in | ./1brc -v 2 -a turnover -f partial >parts
    tail -n +4001 in | ./1brc -v 2 -a turnover -f partial >>parts
    same "$(./1brc --merge --sort=turnover -f csv parts)" "$expected"
}
