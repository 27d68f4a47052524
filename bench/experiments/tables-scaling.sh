# What limits 1brc on tables: memory for many keys, many small files, or its serial share?
# shellcheck shell=bash disable=SC2034,SC2154 # bench/run sources this

USERS=(-k user -v amount)
LINEITEM=(-k 'l_returnflag,l_linestatus' -v l_extendedprice)
GROUPBY=(-k id1 -v v1)
file_count=$(at_most 2000 $((table_rows / 100)))

# with_serial_share: a check, which also takes the share from the last line of --debug --debug, and
# what Amdahl's law makes of it.
with_serial_share() {
    local predictions
    predictions=$(awk '/: serial share / {
        share = $4 / 100
        printf "serial_percent=%s on_16=%f on_64=%f ", 100 * share, 16 / (1 + 15 * share), 64 / (1 + 63 * share)
    }' "$errors")
    figures+=$predictions
    [[ -n $predictions ]] && same_file
}

# serial_share TABLE OPTION...
serial_share() {
    open_case "$1" || return 0
    use_table "$1"
    make_table_answer "${@:2}"
    own 1brc "$bin/1brc" -j "$most_threads" --debug --debug -f csv "${@:2}" "$file"
    race before=warm_memory bytes="$(size_of "$file")" check=with_serial_share expected="$file.answer"
}

section "Memory for $(in_rows $((table_rows / 10)) keys)" bars seconds peak_mib
for threads in 1 8; do
    open_case "users.csv on $(counted "$threads" thread)" || continue
    use_table users.csv
    need_memory $((4 * $(size_of "$file")))
    make_table_answer "${USERS[@]}"
    own "1brc --io=read" "$bin/1brc" -j "$threads" --io=read -f csv "${USERS[@]}" "$file"
    with_baseline -- -j "$threads" --io=read -f csv "${USERS[@]}" "$file"
    race before=warm_memory bytes="$(size_of "$file")" check=same_file expected="$file.answer"
done

section "Many small files" bars seconds gb_per_s
if open_case "a fifth of groupby.csv"; then
    use_part groupby.csv 5
    make_table_answer "${GROUPBY[@]}"
    # Each would take a whole huge page on the scratch tmpfs.
    folder=${place[small]:-${place[disk]:-$work}}
    need_room $((3 * $(size_of "$file"))) "$folder"
    cp "$file" "$folder/whole"
    tail -n +2 "$file" >"$work/body"
    # shellcheck disable=SC2016 # for split's shell
    header=$(head -n 1 "$file") split -d -a 4 -n "l/$file_count" \
        --filter='{ echo "$header"; cat; } >"$FILE"' "$work/body" "$folder/part"
    note "The small files have $(($(size_of "$file") / file_count / 1024)) KiB each, on $(scratch_kind "$folder")."
    pushd "$folder" >/dev/null || exit
    own "one file" "$bin/1brc" -j "$most_threads" -f csv "${GROUPBY[@]}" whole
    own "$file_count files" "$bin/1brc" -j "$most_threads" -f csv "${GROUPBY[@]}" part*
    with_baseline -- -j "$most_threads" -f csv "${GROUPBY[@]}" part*
    race before=warm_memory bytes="$(size_of "$file")" check=same_file expected="$file.answer"
    popd >/dev/null || exit
fi

section "The serial share on $(counted "$most_threads" thread)" bars seconds serial_percent on_16 on_64
note "The speed-ups are predictions by Amdahl's law, which knows nothing of memory bandwidth."
serial_share lineitem.csv "${LINEITEM[@]}"
serial_share users.csv "${USERS[@]}"
