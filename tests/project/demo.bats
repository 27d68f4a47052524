#!/usr/bin/env bats
# make demo, and the scratch folder that it shares with the benchmarks.
# shellcheck disable=SC2016 # quoted scripts expand their variables when they run

load ../support/helpers

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    export BENCH_DIR="$PWD/scratch space"
    mkdir "$BENCH_DIR" bin
    echo precious >"$BENCH_DIR/mine"
}

# with_scratch COMMANDS: run them in a script that has opened a scratch folder.
with_scratch() {
    bash -c "set -euo pipefail; source ${ROOT@Q}/tools/tmpfs.sh; scratch_open; $1" script
}

# stand_in NAME COMMANDS: put a command first on the PATH.
stand_in() {
    printf '#!/bin/bash\n%s\n' "$2" >"bin/$1"
    chmod +x "bin/$1"
    PATH=$PWD/bin:$PATH
}

nothing_is_left() {
    same "$(ls -A "$BENCH_DIR")" mine
    run -1 grep -F "$BATS_TEST_TMPDIR" /proc/self/mounts
}

@test "the scratch folder has huge pages if they can be mounted, and says so if not" {
    run -0 with_scratch 'echo "$SCRATCH_KIND"; echo x >"$SCRATCH/file"'
    contains "${lines[0]}" "script: working in $BENCH_DIR/linerate."
    [[ ${lines[-1]} == "huge-page tmpfs" || $output == *"sudo mount"* ]]
    nothing_is_left

    stand_in mount 'exit 32'
    stand_in findmnt 'echo ext4 rw'
    run -0 with_scratch 'echo x >"$SCRATCH/file"'
    contains "${lines[0]}" "(ext4): room for "
    contains "$output" "could not mount a tmpfs with huge pages"
    nothing_is_left
}

@test "a BENCH_DIR is removed only if it was made, and refused if it cannot be" {
    BENCH_DIR=$PWD/new with_scratch 'scratch_open_small || true'
    [[ ! -e new ]]
    BENCH_DIR=$BENCH_DIR/mine run -1 with_scratch 'echo reached'
    contains "${lines[-1]}" "cannot make a folder in $BENCH_DIR/mine"
    nothing_is_left
}

@test "too little room is refused before anything is written" {
    run -1 with_scratch 'scratch_require 1000; scratch_require $((10 ** 18)); echo reached'
    contains "${lines[-1]}" "are needed in $BENCH_DIR/linerate."
    nothing_is_left
}

@test "a signal ends the background jobs, cleans up and shows in the status" {
    local signal
    for signal in HUP PIPE TERM; do
        run with_scratch "sleep 60 & echo \$! >job; kill -$signal \$\$; echo reached"
        same "$status" $((128 + $(kill -l $signal)))
        run -1 kill -0 "$(<job)"
        nothing_is_left
    done
}

@test "the demo runs every tool beside the system's" {
    run -0 make -s -C "$ROOT" demo ROWS=20_000 NO_INSTALL=1
    contains "$output" "1brc-gen: write 20000 rows"
    contains "$output" "    20000 $BENCH_DIR/"
    contains "$output" "$("$GEN" --seed=1 20000 | "$BRC" -f table | sed -n 2p)"
    contains "$output" "system wc -l"
    contains "$output" "million rows a second"
    same "$(grep -c '^  system yes .* GB/s$' <<<"$output")" 2
    same "$(grep -Ec '^  (wcl|yes) .* [0-9]+\.[0-9]{2} times as fast$' <<<"$output")" 3
    nothing_is_left
}

@test "the demo takes fewer rows when space is short" {
    stand_in stat "[[ \$* == *'%a * %S'* ]] && echo 160000 || exec $(type -P stat) \"\$@\""
    ROWS=1B run -0 "$ROOT/tools/demo"
    contains "$output" "space is short, so there will be 10000 rows, not 1B"
    ROWS=lots run -1 "$ROOT/tools/demo"
    contains "$output" "ROWS must be a number"
    nothing_is_left
}

@test "the demo cleans up when it is interrupted" {
    local signal
    for signal in INT TERM; do
        # As Ctrl-C does, signal the demo's own process group, once its rows are written.
        stand_in head "ls \"\$BENCH_DIR\"/*/ >seen; kill -$signal 0"
        ROWS=1000 run setsid --wait env --default-signal "$ROOT/tools/demo"
        ((status != 0))
        same "$(<seen)" measurements.txt
        [[ $output != *"count their lines"* ]]
        nothing_is_left
    done
}
