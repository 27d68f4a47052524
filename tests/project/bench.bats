#!/usr/bin/env bats
# The benchmark lab, at tiny sizes: what it prints and leaves behind, never how long it takes.

load ../support/helpers

PROBES=$ROOT/build/bench/probes

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir scratch disk
    export BENCH_DIR=$PWD/scratch DISK_DIR=$PWD/disk RESULTS_DIR=$PWD/results DATA_DIR=$PWD/none
    export ROUNDS=1 ROWS=10K SIZE=256K DURATION=1 THREADS=2
}

# bench ARGUMENT...: run experiments, which must succeed and clean up.
# shellcheck disable=SC2154 # run sets stderr
bench() {
    run --separate-stderr "$ROOT/bench/run" "$@"
    same "$status: $(grep -v '^\(bench\|run\): ' <<<"$stderr" | grep -v 'sudo mount')" "0: "
    same "$(find scratch disk -mindepth 1)" ""
}

# has_rows EXPERIMENT CASE,CONTENDER...: each has a time in the CSV file, and is in the table and the plot.
has_rows() {
    local row timed
    timed=$(awk -F, '$11 + 0 > 0 { print "<" $4 "," $5 ">" }' "results/$1.csv")
    for row in "${@:2}"; do
        contains "$timed" "<$row>"
        contains "$output" "| ${row#*,} "
        ! type -P gnuplot >/dev/null || contains "$(<"results/$1.svg")" ">${row#*,}<"
    done
    contains "$(head -n 1 "results/$1.csv")" "Linux $(uname -r | cut -d- -f1), linerate $("$WCL" --version | grep -om1 '[0-9.]*$')"
}

# script NAME COMMANDS: make a program.
script() {
    printf '#!/bin/sh\n%s\n' "$2" >"$1"
    chmod +x "$1"
}

@test "bench: --list gives each experiment's question, and the pages on benchmarks have them all" {
    run -0 "$ROOT/bench/run" --list
    same "$(cut -d' ' -f1 <<<"$output" | xargs)" \
        "$(basename -s .sh "$ROOT"/bench/experiments/*.sh | LC_ALL=C sort | xargs)"
    for line in "${lines[@]}"; do
        same "${line: -1}" "?"
        contains "$(cat "$ROOT"/docs/benchmarks/*.md)" "<!-- results: ${line%% *} -->"
    done
}

@test "bench: bad arguments are named" {
    run -1 "$ROOT/bench/run" nonesuch
    contains "$output" "no experiment 'nonesuch'"
    run -1 "$ROOT/bench/run" wcl ROWS=many
    contains "$output" "ROWS=many: not a number"
    run -1 "$ROOT/bench/run" wcl RAWS=1
    contains "$output" "no setting RAWS"
    run -1 "$ROOT/bench/run" wcl CASES=nonesuch
    contains "$output" "no case was run"
}

@test "bench: yes" {
    bench yes DURATION=250 CASES='tmpfs$|sink: pipe to (pv -S|cat)|head' CONTENDERS='GNU|^7 |alone'
    ! grep -q 'file on .*tmpfs,yes' results/yes.csv || grep -q ',allocation alone,' results/yes.csv
    has_rows yes "pipe to cat,yes" "pipe to head -1,yes"
    contains "$output" "| 7 bytes "
    contains "$output" "| GNU "
}

@test "bench: yes-buffer" {
    bench yes-buffer
    has_rows yes-buffer "2 B,write" "128 KiB,write" "256 B,1024 segments" "8 KiB,2 writers"
}

@test "bench: wcl" {
    bench wcl CONTENDERS='GNU|-j1|=read|=splice|bandwidth|alone'
    grep -q ',mapping alone,' results/wcl.csv
    has_rows wcl "pipe from cat,wcl "{-j1,--io=splice} "32 files of 4 KiB,wcl" "an empty file,wcl --io=read"
    contains "$output" "| read bandwidth "
    contains "$output" "| GNU "
}

@test "bench: wcl-ladder" {
    bench wcl-ladder
    has_rows wcl-ladder "step by step,"{"byte loop","8 KiB reads","256 KiB reads","wcl (collapsed)"}
    [[ $(native_tiers) != *avx2* ]] || has_rows wcl-ladder "step by step,"{AVX2,mmap,MAP_POPULATE}
    [[ $output =~ User.*System.*Faults ]]
}

@test "bench: bandwidth" {
    bench bandwidth THREADS="1 2"
    has_rows bandwidth {16,64}" KiB,2 threads" "2 threads,"{"read bandwidth",wcl,1brc,"1brc-gen (writes)"} \
        "1 thread,yes (writes)"
}

@test "bench: 1brc, with a peer that the user names" {
    script peer "exec '$BRC' -j \"\$2\" \"\$1\""
    bench 1brc CONTENDERS='awk|twin' BRC_PEERS="twin 1.0='$PWD/peer'"
    has_rows 1brc {"413 keys","10000 keys",uniform}" on 2 threads,"{1brc,"twin 1.0"} \
        {plain,quoted}" on 2 threads,1brc"
    contains "$output" "Peak MiB"
    [[ $output != *"wrong output"* && $output != *failed* ]]
}

@test "bench: 1brc-cliffs" {
    bench 1brc-cliffs WITHOUT='busybox|uutils'
    for cliff in CRLF sensor_000123 URLs "one byte apart" sorted "a single key"; do
        has_rows 1brc-cliffs "$cliff on 2 threads,$cliff"
    done
    has_rows 1brc-cliffs "pipe,wc -l from cat" {ten,1000}" rows,1brc"
}

@test "bench: growth" {
    bench growth
    has_rows growth "the rows "{40,400}" times over,"{"once over",1brc} {3,30}" rows for each name,1brc"
    has_rows growth "40 texts under one key,a key of "{2,1000}" bytes" "6 keys with 2 rows each,"{12,120}" columns"
}

@test "bench: results" {
    bench results
    has_rows results {"few: 10","some: 1K"}" values,--top=3 --per" "table sum+count,1brc"
}

@test "bench: 1brc-scaling" {
    bench 1brc-scaling
    has_rows 1brc-scaling "2 threads,"{auto,mmap,read} {1K,10K}" rows,1brc" {10,10K}" keys,1brc --io=read"
}

@test "bench: 1brc-billion" {
    bench 1brc-billion
    has_rows 1brc-billion "100K rows on 2 threads,"{1brc,wcl}
}

@test "bench: tables, beside an earlier build, from tables that are kept" {
    for _ in made kept; do
        bench tables CASES='id2|user|doubles|lineitem' CONTENDERS=baseline BASELINE_DIR="$BIN" KEEP_DIR="$PWD/kept"
        has_rows tables {"groupby: v3 by id2+id4","users: amount by user"},{1brc,"1brc (baseline)"}
    done
    same "$(wc -l kept/* | awk '{ print $1 }' | xargs)" "1001 1001 601 1001 3604"
}

@test "bench: table-forms" {
    bench table-forms CONTENDERS=avx2
    has_rows table-forms {plain,CRLF,"all quoted","a tenth empty","decimal commas","80 columns"}": v3 by id2+id4,1brc"
}

@test "bench: questions" {
    bench questions CONTENDERS=avx2
    has_rows questions {"H2O 1: sum by id1","H2O 10: a group for each row","TPC-H 1 less its products"},1brc
    has_rows questions {"H2O 6: median and sd by id4+id5","distinct id3 by id1"},1brc
}

@test "bench: lines, with wcl, sort and awk agreeing" {
    bench lines
    has_rows lines "the number of lines,"{1brc,wcl} "each line,"{1brc,"sort uniq"} "lines by program,1brc"
    [[ $output != *"wrong output"* && $output != *failed* ]]
}

@test "bench: derived" {
    bench derived CONTENDERS='avx2|by time|derived'
    has_rows derived "TPC-H 1,1brc" "requests in five minutes,"{"by time:5m","by status"} "a rate,derived"
    [[ $output != *"wrong output"* && $output != *failed* ]]
}

@test "bench: patterns, with grep agreeing" {
    bench patterns
    has_rows patterns "a literal first,1brc" "a class first,1brc"
    same "$(grep -c ' -oP into 1brc,' results/patterns.csv)" 6
}

@test "bench: json, with jq agreeing" {
    bench json CASES='Lines: grouped$|logfmt|Memory'
    has_rows json grouped,1brc "filtered in both formats,"{logfmt,"JSON Lines"}
    same "$(grep -c ',grouped,jq ' results/json.csv)" 1
    [[ $output != *"wrong output"* && $output != *failed* ]]
}

@test "bench: logs, with awk and the pipeline agreeing" {
    bench logs
    has_rows logs {"requests and bytes by status","ten busiest paths"}": "{--log,"-t space"},1brc
    has_rows logs "ten busiest paths,cut sort uniq sort" zstd,{"zstd -t",1brc}
    same "$(grep -c '^Web logs,[^,]*,[^,]*,[^,]*,m\?awk ' results/logs.csv)" 4
    [[ $output != *"wrong output"* && $output != *failed* ]]
}

@test "bench: gzip, with igzip agreeing" {
    bench gzip CONTENDERS=igzip
    has_rows gzip {"log: bytes by status","table: sum by id1"},1brc
    same "$(grep -c ',igzip [0-9.]* into 1brc,' results/gzip.csv)" 4
}

@test "bench: tables-scaling, whose predictions follow from the serial share" {
    bench tables-scaling
    has_rows tables-scaling "users.csv on "{"1 thread","8 threads"}",1brc --io=read" \
        "a fifth of groupby.csv,10 files" {lineitem,users}.csv,1brc
    # Amdahl's law, on the columns serial_percent, on_16 and on_64.
    # shellcheck disable=SC2016 # for awk
    run -0 awk -F, '/^The serial share/ {
        s = $22 / 100
        printf "%.2f %.2f\n", $23 * (s + (1 - s) / 16), $24 * (s + (1 - s) / 64)
    }' results/tables-scaling.csv
    same "$output" $'1.00 1.00\n1.00 1.00'
}

@test "bench: tables agree only with the same keys and figures" {
    printf '1,2,0.33\n2,10,\n' >ours
    # shellcheck disable=SC2317 # run calls it
    agree() { printf %b "$1" | awk -v keys=1 -v ours=ours -f "$ROOT/bench/lib/agree_table.awk"; }
    run -0 agree '1,2.0,0.3333\n2,10,nan\n'
    run -1 agree '1,2,0.33\n'
    run -1 agree '1,2,0.33\n2,10,\n3,1,1\n'
    run -1 agree '1.0,2,0.33\n2,10,\n'
    run -1 agree '1,2.1,0.33\n2,10,\n'
    run -1 agree '1,2,0.336\n2,10,\n'
    run -1 agree '1,2,\n2,10,\n'
    run -1 agree '1,2,0.33\n2,10,1\n'
    run -1 agree '1,2,0.33,4\n2,10,\n'
}

@test "bench: a lead is over the fastest peer, and a close one is listed" {
    printf 's,bars,,%s,1,ns=%s\n' a,1brc 10 'a,1brc --isa=avx2' 20 a,probe 5 a,slow '90 peer=1' a,fast '40 peer=1' \
        b,1brc 10 'b,1brc --isa=avx2' 20 b,slow '22 peer=1' >samples
    awk -f "$ROOT/bench/lib/summary.awk" samples >results.csv
    leads() { awk -f "$ROOT/bench/lib/results.awk" -f "$ROOT/bench/lib/leads.awk" "$@" results.csv | tail -n +3; }
    same "$(leads)" '| s | fast, slow | 2.20-4.00 | 1.10-2.00 |'
    same "$(leads -v below=1.2)" '| s: b | slow | 2.20 | 1.10 |'
}

@test "bench: tiers" {
    bench tiers
    for tier in auto $(native_tiers); do
        has_rows tiers {"wcl","1brc on 413 keys","1brc on CSV"},"$tier"
    done
}

@test "bench: line-reader" {
    bench line-reader CASES='usual|: (10 B|64 KiB)'
    has_rows line-reader {"10 B","64 KiB"},{next_line,getline} "lines of 100 bytes,getline 4 KiB"
    # 65,500 bytes take one read, and a second finds the end.
    same "$(awk -F, '$4 $5 == "lines of 100 bytesnext_line 256 KiB" { print $20 }' results/line-reader.csv)" 2
}

@test "bench: instructions a row, and a rise beside an earlier build" {
    type -P valgrind >/dev/null || skip "no valgrind"
    [[ $(native_tiers) == *avx2* ]] || skip "no AVX2"
    export ROWS=5000 CASES='id1 -a sum:v1$' LINERATE_BIN=$ROOT
    run -0 "$ROOT/bench/instructions" "$ROOT"
    # shellcheck disable=SC2016 # Markdown's quotes
    [[ ${lines[2]} =~ ^'| groupby.csv | `-k id1 -a sum:v1` | '[1-9][0-9]+\.[0-9]' | '.*' | '[-+][0-2]'% |'$ ]]
    contains "${lines[2]}" "$(tail -n 1 results/instructions.md)"

    # Valgrind does not follow this script into its child, so the script's count is all that it gets.
    mkdir lighter wrong
    # shellcheck disable=SC2016 # for the script
    script lighter/1brc "'$ROOT/1brc'"' "$@"; case $* in *often) for n in $(seq 50); do :; done; esac'
    run -1 "$ROOT/bench/instructions" "$PWD/lighter"
    same "${lines[-1]}" "instructions: 1 of the counts rose by more than 3%"
    script wrong/1brc 'echo 7'
    run -1 "$ROOT/bench/instructions" "$PWD/wrong"
    contains "${lines[-1]}" "gave a wrong output"
}

@test "bench: a peer that is wrong, fails or hangs is named and left out" {
    script hang 'exec sleep 60'
    bench wcl CASES=pipe CONTENDERS='liar|quitter|sleeper' TIME_LIMIT=1 \
        WCL_PEERS="liar=echo 7; quitter=false; sleeper=$PWD/hang"
    contains "$output" "liar gave a wrong output"
    contains "$output" "quitter failed: exit status 1"
    contains "$output" "sleeper did not finish in 1 s"
    same "$(grep -c '^wcl by source' results/wcl.csv)" 1
}

@test "bench: a wrong stream is caught, in a file and in a pipe" {
    bench yes DURATION=150 CASES='sink: (file|pipe to cat)' CONTENDERS=no YES_PEERS='no=yes n'
    contains "$output" "pipe to cat: no gave a wrong output"
    [[ $output =~ "file on "[^:]*": no gave a wrong output" ]]
}

@test "bench: summaries agree only with the same names and figures" {
    agree() { awk -F';' -f "$ROOT/bench/lib/agree.awk" <(printf 'a;1.0;2.0;3.0\nb;-1.0;0.0;1.0\n') <(printf %b "$1"); }
    run -0 agree 'b;-1;-0.04;1\na;1;1.9;3\n'
    run -1 agree 'a;1;2;3\n'
    run -1 agree 'a;1;2;3\na;1;2;3\n'
    run -1 agree 'a;1;2;3\nb;-1;0;1\nc;1;1;1\n'
    run -1 agree 'a;1;2;3.1\nb;-1;0;1\n'
    run -1 agree 'a;1;2.2;3\nb;-1;0;1\n'
    run -1 agree ''
}

@test "bench: a wrong output of the project's own stops the run" {
    mkdir broken
    script broken/wcl 'echo 1'
    LINERATE_BIN=$PWD/broken run -1 "$ROOT/bench/run" wcl CASES=empty
    contains "$output" "an empty file: wcl gave a wrong output"
    same "$(find scratch disk -mindepth 1)" ""
}

@test "bench: an input that would not fit is refused" {
    run -1 "$ROOT/bench/run" wcl SIZE=100000G
    contains "$output" "set a smaller ROWS or SIZE"
    run -1 "$ROOT/bench/run" 1brc ROWS=100000B CASES='B rows'
    contains "$output" "are needed in"
}

@test "bench: a signal ends the contender and removes only the runner's files" {
    touch scratch/mine
    mkfifo started
    script slow "echo \$\$ >'$PWD/started'; exec sleep 60"
    "$ROOT/bench/run" wcl CASES=pipe CONTENDERS=slow WCL_PEERS="slow=$PWD/slow" 2>/dev/null 3>&- &
    contender=$(timeout 60 cat started)
    kill -TERM $!
    wait $! || status=$?
    same "$status" 143
    same "$(find scratch disk -mindepth 1)" scratch/mine
    timeout 10 sh -c "while grep -qs '^State:.[^Z]' /proc/$contender/status; do sleep 0.05; done"
}

@test "bench: a ratio is the median of the rounds' ratios per byte, with its quartiles" {
    # The ratios are 1, 2, 3, 4 and 10; the ratio of the medians would be 4.
    printf 's,bars,,c,first,%s,ns=%s bytes=100\n' 1 50 2 10 3 40 4 10 5 4 >samples
    printf 's,bars,,c,other,%s,ns=%s ns=999 bytes=200\n' 1 100 2 40 3 240 4 80 5 80 >>samples
    run -0 awk -f "$ROOT/bench/lib/summary.awk" samples
    same "$(cut -d, -f5-12 <<<"${lines[2]}")" "other,5,3,2,4,200,8e-08,2.5"
}

@test "bench: the stopwatch waits for orphans, and passes the exit status on" {
    run -3 "$PROBES/stopwatch" /bin/sh -c '(sleep 0.1; echo late >orphan) >/dev/null 2>&1 3>&- & exit 3'
    same "$(<orphan)" late
    [[ $output =~ timing:\ ns=[1-9][0-9]*\ user_us=.*\ peak_kib=[0-9]+$ ]]
    run -137 "$PROBES/stopwatch" /bin/sh -c 'kill -KILL $$'
    run -1 "$PROBES/stopwatch" ./nonesuch
    contains "$output" "./nonesuch: No such file or directory"
}

@test "bench: count-lines is right across the parts of its threads" {
    seq 1000003 >numbers
    for width in 1 32 64; do
        "$PROBES/count-lines" "$width" 1 1 1 </dev/null &>/dev/null || continue
        for method in 1 2 3; do
            same "$("$PROBES/count-lines" "$width" "$method" 5001 3 <numbers)" 1000003
        done
    done
    run -1 "$PROBES/count-lines" 1 1 0 1
    contains "$output" "expected WIDTH METHOD CHUNK THREADS"
}

@test "bench: publish replaces one block of the page, and draws its plot" {
    type -P gnuplot >/dev/null || skip "no gnuplot"
    bench wcl CASES=pipe CONTENDERS=j1
    mkdir docs
    printf '%s\n' '![](plots/wcl.svg)' '<!-- results: wcl -->' old '<!-- end -->' \
        '<!-- results: yes -->' kept '<!-- end -->' >docs/benchmarks.md
    run -0 "$ROOT/bench/publish" docs
    same "$(sed -n '3,/end -->/p' docs/benchmarks.md | sed '$d')" "$(<results/wcl.md)"
    same "$(tail -n 2 docs/benchmarks.md)" $'kept\n<!-- end -->'
    cmp results/wcl.svg docs/plots/wcl.svg
}

@test "bench: profile names the hot function, shows its loop, and feeds a flame graph tool" {
    perf record -q -e cpu-clock -o probe.data true &>/dev/null || skip "perf cannot record here"
    script inferno-collapse-perf 'grep -c bandwidth_sum_'
    script inferno-flamegraph 'sed s/^/frames=/'
    PATH=$PWD:$PATH run -0 "$ROOT/bench/profile" "$PROBES/read-bandwidth" 16K 1000 1 50
    contains "$output" "task-clock"
    contains "$output" "The hot loop of bandwidth_sum_"
    contains "$output" "paddq"
    [[ $(<results/profile.svg) == frames=[1-9]* ]]
}
