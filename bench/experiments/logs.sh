# How fast does 1brc read web logs, plain and compressed, beside awk, GoAccess and sort?
# shellcheck shell=bash disable=SC2034,SC2154 # bench/run sources this

BY_STATUS=(--log -k status -a 'count,sum:bytes')
BY_PATH=(--log -k path -a count --top=10)
GOACCESS_SHARE=10

# ranking FILE: print its rows in one order, without the keys that tie with the last.
ranking() {
    comparable "$1" | sort -t, -k2n | awk -F, 'NR == 1 { least = $2 } { print $2 == least ? "" : $1, $2 }' | sort
}

# same_ranking: a check.
same_ranking() {
    cmp -s <(ranking "$output") <(ranking "$expected")
}

# enter_goaccess QUESTION OPTION...: enter it, on a part of the log that 1brc answers with OPTIONs.
enter_goaccess() {
    local version file
    if ! version=$(version_of goaccess --version); then
        note "Peers not found: GoAccess."
        return
    fi
    note "GoAccess gets 1/$GOACCESS_SHARE of the log, and fills only the panel that is asked for."
    use_part access.log "$GOACCESS_SHARE"
    make_table_answer "${@:2}"
    peer "GoAccess $version" bytes="$(size_of "$file")" expected="$file.answer" \
        "$bench/lib/log_query" goaccess "$1" "$file"
}

# enter_awk QUESTION: enter mawk, the fastest awk, or else the system's.
enter_awk() {
    local awk=mawk
    type -P mawk >/dev/null || awk='awk'
    peer "$awk $(version_of "$awk" -W version)" "$bench/lib/log_query" "$awk" "$1" "$file"
}

race_log() {
    race bytes="$(size_of "$file")" before=warm_memory check="$1" keys=1 expected="$file.answer"
}

# by_status LABEL OPTION...
by_status() {
    open_case "requests and bytes by status: $1" || return 0
    use_table access.log
    enter_1brc "${@:2}"
    enter_awk status
    [[ $1 != --log ]] || enter_goaccess status "${@:2}"
    race_log same_table
}

# by_path LABEL OPTION...
by_path() {
    open_case "ten busiest paths: $1" || return 0
    use_table access.log
    enter_1brc "${@:2}"
    enter_awk paths
    [[ $1 != --log ]] || enter_goaccess paths "${@:2}"
    race_log same_ranking
}

# unpack PROGRAM: race 1brc on a compressed file against only unpacking it.
unpack() {
    if ! type -P "$1" >/dev/null; then
        note "$1 is not installed."
        return
    fi
    open_case "$1" || return 0
    use_part access.log 10
    kept "log.$1" "$1" -3 -c "$file"
    make_table_answer "${BY_STATUS[@]}"
    # The test mode unpacks and verifies, and writes nothing.
    own "$1 -t" check=same_text expected='' "$1" -qt "$work/log.$1"
    own 1brc "$bin/1brc" -j "$most_threads" -f csv "${BY_STATUS[@]}" "$work/log.$1"
    race bytes="$(size_of "$file")" check=same_file expected="$file.answer"
}

note "A log of $(in_rows $((table_rows / 2))). 1brc has $(counted "$most_threads" thread); awk and GoAccess use one."

section "Web logs" bars seconds gb_per_s
by_status --log "${BY_STATUS[@]}"
by_status "-t space" -t space --missing=- -k 7 -a count,sum:8
by_path --log "${BY_PATH[@]}"
by_path "-t space" -t space --quotes=none -k 7 -a count --top=10

section "A ranking" bars seconds gb_per_s
if open_case "ten busiest paths"; then
    use_table access.log
    enter_1brc "${BY_PATH[@]}"
    peer "cut sort uniq sort" "$bench/lib/log_query" cut paths "$file"
    note "The pipeline is \`cut | sort | uniq -c | sort -rn | head\`, in the C locale, with sort $(version_of sort --version)."
    race_log same_ranking
fi

section "Compressed logs beside unpacking alone" bars seconds gb_per_s
note "A compressed file holds a tenth of the log, at level 3, and its GB/s count the unpacked bytes."
for program in zstd xz bzip2 lz4; do
    unpack "$program"
done
