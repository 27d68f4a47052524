# How fast is 1brc on the three workloads and on a CSV file, and in how much memory?
# shellcheck shell=bash disable=SC2034,SC2154 # bench/run sources this
#
# Programs written for the challenge (BRC_PEERS) get all ROWS. The general-purpose
# tools would need minutes for those, so they get a file of their own.

sample_rows=$(at_most $((ROWS / 20)) 5000000)
file=$work/rows

# race_rows GROUP ROWS THREADS [OPTION]...: 1brc and a group of peers, on $file.
race_rows() {
    own 1brc check=same_file "$bin/1brc" -j "$3" "${@:4}" "$file"
    [[ $1 == rows ]] || with_avx2 check=same_file -- -j "$3" "${@:4}" "$file"
    with_baseline check=same_file -- -j "$3" "${@:4}" "$file"
    enter_peers "$1" '' enter "$file" "$3"
    [[ $1 != challenge ]] || own "1brc --io=read" check=same_file "$bin/1brc" -j "$3" --io=read "$file"
    race bytes="$(size_of "$file")" rows="$2" check=same_summary expected="$file.answer"
}

add_named_peers challenge BRC_PEERS
find_table_tools
add_named_peers csv CSV_PEERS
add_named_peers quoted CSV_PEERS
note_names
note "Peak memory is that of the largest process, with the file's pages if it maps them; --io=read maps none."

section "1brc on $(in_rows "$ROWS")" bars seconds ns_per_row gb_per_s peak_mib
for workload in "${WORKLOADS[@]}"; do
    rm -f "$file"
    for threads in $(thread_counts); do
        open_case "${WORKLOAD_LABEL[$workload]} on $(counted "$threads" thread)" || continue
        if [[ ! -f $file ]] && ! scratch_require "$(rows_bytes "$workload" "$ROWS")"; then
            note "${WORKLOAD_LABEL[$workload]}: left out, for lack of room."
            break
        fi
        [[ -f $file ]] || make_rows "$file" "$workload" "$ROWS"
        race_rows challenge "$ROWS" "$threads"
    done
done

section "General-purpose tools on $(in_rows "$sample_rows")" bars seconds ns_per_row peak_mib
for workload in "${WORKLOADS[@]}"; do
    open_case "${WORKLOAD_LABEL[$workload]} on $(counted "$most_threads" thread)" || continue
    make_rows "$file" "$workload" "$sample_rows"
    need_memory $((4 * $(size_of "$file")))
    race_rows rows "$sample_rows" "$most_threads"
done

section "A CSV file of $(in_rows "$weather_rows")" bars seconds ns_per_row gb_per_s peak_mib
for shape in csv quoted; do
    open_case "${shape/csv/plain} on $(counted "$most_threads" thread)" || continue
    make_csv "$shape"
    need_memory $((2 * $(size_of "$file")))
    race_rows "$shape" "$csv_rows" "$most_threads" -k location -v temp_min
done
