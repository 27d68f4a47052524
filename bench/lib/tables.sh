# shellcheck shell=bash disable=SC2034,SC2153,SC2154 # bench/run joins the files of lib/
# Tables and logs for 1brc, and races on them whose answers are CSV.

table_rows=$(at_most $((ROWS / 10)) 10000000)
declare -A TABLE_ROWS=([groupby.csv]=$table_rows [users.csv]=$table_rows [doubles.csv]=$table_rows
    [lineitem.csv]=$((table_rows * 6 / 10)) [access.log]=$((table_rows / 2)) [auth.log]=$((table_rows * 4 / 10))
    [events.jsonl]=$((table_rows / 5)) [shuffled.jsonl]=$((table_rows / 5)) [events.logfmt]=$((table_rows / 5)))
LONGEST_ROW=250

# kept NAME COMMAND...: write $work/NAME with the command's output, or copy it from KEEP_DIR.
kept() {
    local copy=${KEEP_DIR-}/$table_rows-$1
    [[ ! -f $work/$1 ]] || return 0
    if [[ -z ${KEEP_DIR-} ]]; then
        "${@:2}" >"$work/$1"
        return
    fi
    if [[ ! -f $copy ]]; then
        mkdir -p "$KEEP_DIR"
        "${@:2}" >"$copy.part"
        mv "$copy.part" "$copy"
    fi
    cp "$copy" "$work/$1"
}

# use_table NAME: make $file that table.
use_table() {
    local rows=${TABLE_ROWS[$1]}
    file=$work/$1
    [[ -f $file ]] || need_room $((rows * LONGEST_ROW))
    # At smaller scales, TPC-H's generator has too few suppliers.
    if [[ $1 == lineitem.csv ]] && ((rows >= 60000)) && type -P tpchgen-cli >/dev/null; then
        note "lineitem.csv is TPC-H's, by tpchgen-cli."
        kept "tpch-$1" tpchgen-cli csv --tables=lineitem --stdout --no-progress --scale-factor="${table_rows}e-7"
        file=$work/tpch-$1
    else
        kept "$1" awk -v table="$1" -v rows="$rows" -f "$bench/lib/table_rows.awk"
    fi
}

# use_part NAME SHARE: make $file the first 1/SHARE of that table.
use_part() {
    use_table "$1"
    head -n $((TABLE_ROWS[$1] / $2)) "$file" >"$work/$2th-$1"
    file=$work/$2th-$1
}

# make_table_answer OPTION...: write $file.answer, by 1brc's SSE2 tier and plain reads.
make_table_answer() {
    "$bin/1brc" --isa=sse2 --io=read -f csv "$@" "$file" >"$file.answer" 2>"$work/errors" ||
        die "$case_label: $(<"$work/errors")"
}

# comparable FILE: print its rows without their header and quotes, in one order.
comparable() {
    tail -n +2 "$1" | tr -d '"' | sort
}

# same_table: a check. A peer's CSV has the $keys key columns and the figures of the file
# $expected. That can take longer than the run, so later rounds only count the rows.
same_table() {
    if ((round > 1)); then
        [[ $(wc -l <"$output") == "$(wc -l <"$expected")" ]]
    else
        comparable "$output" | awk -v keys="$keys" -v ours=<(comparable "$expected") -f "$bench/lib/agree_table.awk"
    fi
}

# enter_1brc OPTION...: enter 1brc on $file, by the tier that it picks and by AVX2.
enter_1brc() {
    make_table_answer "$@"
    own 1brc check=same_file "$bin/1brc" -j "$most_threads" -f csv "$@" "$file"
    with_avx2 check=same_file -- -j "$most_threads" -f csv "$@" "$file"
}

# race_engines KEYS FIGURES [TEST]: race those entered so far against the engines.
race_engines() {
    local commas=${1//[^,]/}
    need_memory $((8 * $(size_of "$file")))
    enter_peers engines '' enter "$most_threads" "$file" "$@"
    race bytes="$(size_of "$file")" before=warm_memory check=same_table keys=$((${#commas} + 1)) expected="$file.answer"
}
