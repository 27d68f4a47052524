# shellcheck shell=bash disable=SC2034,SC2154 # bench/run joins the files of lib/
# Inputs for 1brc, and their answers.

data=${DATA_DIR:-$root/../shared/data}

WORKLOADS=(standard 10k uniform)
declare -A WORKLOAD_LABEL=([standard]="413 keys" [10k]="10000 keys" [uniform]="uniform")
declare -A WORKLOAD_LIST=([standard]=stations-413.txt [10k]=stations-10k.txt)

# The rows on which awk checks an answer; they take it about a tenth of a second.
AWK_CHECKED_ROWS=200000

# generator WORKLOAD: set the array `generator` to the command that prints its rows,
# with the challenge's own names if they are at hand.
generator() {
    local list=$data/${WORKLOAD_LIST[$1]-}
    generator=("$bin/1brc-gen" --seed=1 --workload="$1")
    [[ ! -f $list ]] || generator+=(--stations="$list")
}

# in_rows N [NOUN]: print "100M rows".
in_rows() {
    in_powers "$1" 1000 " ${2:-rows}" {K,M,B}" ${2:-rows}"
}

# note_names: say whose names the rows have.
note_names() {
    if [[ -f $data/stations-413.txt ]]; then
        note "The 413 and the 10000 keys are the challenge's own station names."
    else
        note "The keys are those built into 1brc-gen."
    fi
}

# rows_bytes WORKLOAD ROWS: print a little more than their size.
rows_bytes() {
    generator "$1"
    echo $((($("${generator[@]}" 10000 | wc -c) / 98 + 1) * $2 / 100))
}

# make_rows FILE WORKLOAD ROWS: write the file and its answer.
make_rows() {
    rm -f "$1"
    need_room "$(rows_bytes "$2" "$3")" "${1%/*}"
    generator "$2"
    "${generator[@]}" "$3" >"$1"
    make_answer "$1"
}

# make_answer FILE: write FILE.answer, by 1brc's SSE2 tier and plain reads. awk checks that
# combination on the first rows, and the peers check it on all.
make_answer() {
    local plainest=("$bin/1brc" --isa=sse2 --io=read) output=$work/output expected=$work/head.answer
    head -n "$AWK_CHECKED_ROWS" "$1" | tr -d '\r' >"$work/head"
    "${plainest[@]}" "$work/head" >"$expected"
    "$bench/lib/query" awk awk rows "$work/head" 1 >"$output"
    same_summary || die "$case_label: 1brc and awk disagree"
    "${plainest[@]}" "$1" >"$1.answer"
}

# summary_lines FILE: print the challenge's format as lines of name;min;mean;max.
summary_lines() {
    local number='(-?[0-9]+\.[0-9]+)'
    sed -E "1{/^\{.*\}\$/{s/^\{//; s#=$number/$number/$number(, |\}\$)#;\1;\2;\3\n#g; s/\n\$//}}" "$1"
}

# same_summary: a check. The output has the names and figures of the file $expected,
# in any order. A mean may be a tenth off, as sums of doubles round some ties down.
same_summary() {
    same_file || awk -F';' -f "$bench/lib/agree.awk" <(summary_lines "$expected") <(summary_lines "$output")
}

# size_of FILE: print its bytes.
size_of() {
    stat -c %s "$1"
}

# repeat_file FILE TIMES: print it that often.
repeat_file() {
    repeated "$1" $(((${#1} + 1) * $2)) | xargs -r -d '\n' cat
}

# enter_build LABEL PROGRAM [SETTING]... -- ARGUMENT...: enter another build or tier of 1brc.
enter_build() {
    local words=("${@:3}") at=0
    while [[ ${words[at]} != -- ]]; do
        at=$((at + 1))
    done
    words[at]=$2
    own "$1" "${words[@]}"
}

# with_avx2 [SETTING]... -- ARGUMENT...: enter the AVX2 tier too, if this CPU has a better one.
with_avx2() {
    if has_avx512; then
        enter_build "1brc --isa=avx2" "$bin/1brc" "$@" --isa=avx2
    fi
}

# with_baseline [SETTING]... -- ARGUMENT...: enter the earlier build too, if one was named,
# with each tier that with_avx2 would give this one.
with_baseline() {
    [[ -n ${BASELINE_DIR-} ]] || return 0
    enter_build "1brc (baseline)" "$BASELINE_DIR/1brc" "$@"
    if has_avx512; then
        enter_build "1brc (baseline) --isa=avx2" "$BASELINE_DIR/1brc" "$@" --isa=avx2
    fi
}

has_avx512() {
    "$bin/1brc" --isa=avx512 <<<'' &>/dev/null
}
