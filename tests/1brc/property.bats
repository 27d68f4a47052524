#!/usr/bin/env bats
# 1brc against the reference in tests/support/reference, on seeded random cases.

load ../support/helpers

property() {
    "$ROOT/tests/support/property.py" --program="$BRC" "$@"
}

@test "challenge files agree with the reference, valid or damaged" {
    property challenge --cases=80
}

@test "random dialects, columns, numbers and formats agree with the reference" {
    property delimited --cases=100
}

@test "web logs, stray quotes and local spellings of numbers agree with the reference" {
    property logs quotes spellings --cases=60
}

@test "plain lines and system logs agree with the reference" {
    property lines syslog --cases=50
}

@test "units, codes and points that may mark thousands agree with the reference" {
    property units --cases=60
}

@test "titles, headers and totals agree with the reference" {
    property headers --cases=400
}

@test "byte ranges agree with the reference" {
    property range --cases=40
}

@test "merged partials agree with the reference" {
    property merge merge-clauses --cases=30
}

@test "random questions agree with the reference" {
    property question --cases=120
}

@test "titles, shares, --having, --per and bars agree with the reference's fractions" {
    property result --cases=150
    property many-results --cases=3
}

@test "times, zones and tests of every sort agree with the reference" {
    property times zones --cases=80
}

@test "tests on times agree with Python's datetime, and those on numbers with decimal" {
    local kind
    for kind in times numbers; do
        "$ROOT/tests/support/comparisons.py" --program="$BRC" $kind --cases=100
    done
}

@test "questions with thousands of keys agree with the reference" {
    property many-keys --cases=2
}

@test "the merged partials of a table's pieces agree with the reference on the whole" {
    property split --cases=40
}

# saboteur SCRIPT: write "wrong", a 1brc whose output and messages pass through a sed script.
saboteur() {
    cat >wrong <<END
#!/bin/sh
"$BRC" "\$@" >"$PWD/out" 2>"$PWD/err"
status=\$?
LC_ALL=C sed '$1' "$PWD/out"
LC_ALL=C sed '$1' "$PWD/err" >&2
exit \$status
END
    chmod +x wrong
}

@test "the comparison notices a wrong digit and a wrong line" {
    saboteur 's/\.7/.8/'
    run -1 "$ROOT/tests/support/fuzz.py" --program=wrong --seed=1 --target=numbers
    contains "$output" 'in place of'
    saboteur '3d'
    run -1 "$ROOT/tests/support/comparisons.py" --program=wrong times
    contains "$output" 'times --seed='
    saboteur 's/^\(1brc: in.:\)/\11/'
    run -1 "$ROOT/tests/support/property.py" --program=wrong merge
    contains "$output" 'standard error lacks'
}

@test "the reference gives the challenge's own answers" {
    local samples=$ROOT/../shared/data/samples sample
    printf 'b;0.3\na;-0.0\nb;0.0\na;-0.1\n' >in
    same "$("$ROOT/tests/support/1brc-reference.py" in)" '{a=-0.1/0.0/0.0, b=0.0/0.2/0.3}'
    [[ -d $samples ]] || return 0
    for sample in "$samples"/*.txt; do
        "$ROOT/tests/support/1brc-reference.py" "$sample" | cmp - "${sample%.txt}.out"
    done
}
