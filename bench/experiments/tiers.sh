# What does each CPU tier gain in each kernel, and do the tools pick the fastest?
# shellcheck shell=bash disable=SC2034,SC2154 # bench/run sources this

file=$work/rows

# race_tiers EXPECTED TOOL [OPTION]...: the tool on $file, on one thread, with each tier.
race_tiers() {
    local tier
    own auto "$bin/$2" -j1 "${@:3}"
    for tier in sse2 avx2 avx512; do
        variant "$tier" "$bin/$2" -j1 --isa="$tier" "${@:3}"
    done
    race input="$file" bytes="$(size_of "$file")" check=same_file expected="$1"
}

note_names

section "CPU tiers on 1 thread" bars seconds gb_per_s
if open_case wcl; then
    make_lines "$file" "$SIZE"
    echo $((SIZE / 64)) >"$work/count"
    race_tiers "$work/count" wcl
fi
for workload in "${WORKLOADS[@]}"; do
    open_case "1brc on ${WORKLOAD_LABEL[$workload]}" || continue
    make_rows "$file" "$workload" "$ROWS"
    race_tiers "$file.answer" 1brc
done
if open_case "1brc on CSV"; then
    make_csv csv
    race_tiers "$file.answer" 1brc -k location -v temp_min
fi
