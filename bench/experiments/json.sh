# How fast does 1brc read JSON Lines and logfmt, beside the engines, simdjson and jq?
# shellcheck shell=bash disable=SC2034,SC2154 # bench/run sources this

declare -A KEYS=([grouped]=service [filtered]=http.route)
declare -A FIGURES=([grouped]='count,sum:bytes' [filtered]='count,mean:ms')
declare -A TESTS=([grouped]='' [filtered]='level=error')
JQ_SHARE=20

# ask QUESTION: set `question` to its options.
ask() {
    question=(-k "${KEYS[$1]}" -a "${FIGURES[$1]}" ${TESTS[$1]:+-w "${TESTS[$1]}"})
}

race_rows() {
    race bytes="$(size_of "$file")" before=warm_memory check=same_table keys=1 expected="$file.answer"
}

# enter_jq: enter it for the grouped question, on a part of the log.
enter_jq() {
    local version file
    version=$(version_of jq --version) || return 0
    note "jq gets 1/$JQ_SHARE of the log, and uses one thread."
    use_part events.jsonl "$JQ_SHARE"
    make_table_answer "${question[@]}"
    # shellcheck disable=SC2016 # for jq
    peer "jq $version" bytes="$(size_of "$file")" expected="$file.answer" jq -rn '"key,count,sum",
        (reduce inputs as $row ({}; .[$row.service] |= [.[0] + 1, .[1] + $row.bytes])
         | to_entries[] | [.key] + .value | @csv)' "$file"
}

# against_engines LABEL TABLE QUESTION
against_engines() {
    open_case "$1" || return 0
    use_table "$2"
    ask "$3"
    enter_1brc "${question[@]}"
    [[ $1 != grouped ]] || enter_jq
    race_engines "${KEYS[$3]}" "${FIGURES[$3]}" "${TESTS[$3]}"
}

# against_simdjson QUESTION
against_simdjson() {
    local most_threads=1
    open_case "$1 by one thread" || return 0
    use_table events.jsonl
    ask "$1"
    enter_1brc "${question[@]}"
    "$root/tools/need" g++ libsimdjson-dev
    if make -s --no-print-directory -C "$root" build/bench/probes/simdjson-query &>/dev/null; then
        peer simdjson "$probes/simdjson-query" "$1" "$file"
        note "simdjson runs in bench/probes/simdjson-query.cpp, which is compiled for this CPU."
    else
        note "simdjson is left out: it needs a C++ compiler and the library."
    fi
    race_rows
}

# against_json QUESTION
against_json() {
    open_case "$1 in both formats" || return 0
    ask "$1"
    use_table events.logfmt
    make_table_answer "${question[@]}"
    own logfmt bytes="$(size_of "$file")" expected="$file.answer" \
        "$bin/1brc" -j "$most_threads" -f csv "${question[@]}" "$file"
    use_table events.jsonl
    make_table_answer "${question[@]}"
    own "JSON Lines" "$bin/1brc" -j "$most_threads" -f csv "${question[@]}" "$file"
    race_rows
}

find_engines
note "A service's log of $(in_rows "${TABLE_ROWS[events.jsonl]}"). $(counted "$most_threads" thread)."

section "JSON Lines" bars seconds gb_per_s
against_engines grouped events.jsonl grouped
against_engines filtered events.jsonl filtered
against_engines "grouped with members in random order" shuffled.jsonl grouped
against_engines "filtered with members in random order" shuffled.jsonl filtered

section "JSON Lines beside simdjson" bars seconds gb_per_s
against_simdjson grouped
against_simdjson filtered

section "logfmt beside JSON Lines" bars seconds gb_per_s
against_json grouped
against_json filtered

section "Memory for JSON Lines from a pipe" bars seconds peak_mib
if open_case "the log once and four times"; then
    use_table events.jsonl
    for copies in 1 4; do
        # shellcheck disable=SC2016 # for the contender's shell
        own "$(counted "$copies" time)" bytes=$((copies * $(size_of "$file"))) \
            expected=$((copies * ${TABLE_ROWS[events.jsonl]})) \
            sh -c 'for _ in $(seq "$1"); do cat "$2"; done | "$3" -k http.route -a count -f csv |
                awk -F, "{ rows += \$2 } END { print rows }"' sh "$copies" "$file" "$bin/1brc"
    done
    race
fi
