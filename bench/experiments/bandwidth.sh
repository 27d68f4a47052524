# How fast can each level of the memory be read, and what share of that does each tool reach?
# shellcheck shell=bash disable=SC2034,SC2154 # bench/run sources this

# reader LABEL ARRAY THREADS: enter the probe; each thread reads about SIZE/4 per run.
reader() {
    local passes=$((SIZE / 4 / $2 + 1))
    own "$1" bytes=$(($2 * passes * $3)) expected=$(($2 * passes * $3)) \
        "$probes/read-bandwidth" "$2" "$passes" "$3" $((DURATION / 4 + 1))
}

note "The probe's figure is the fastest of its repetitions."

section "Read bandwidth by array size per thread" curves gb_per_s seconds mean_s max_s faults
for ((array = 16 << 10; array <= SIZE / 4; array *= 4)); do
    open_case "$(in_units "$array")" || continue
    for threads in $(thread_counts all); do
        need_memory $((array * threads))
        reader "$(counted "$threads" thread)" "$array" "$threads"
    done
    race
done

# The share is the inverse of the time ratio.
section "The tools against the read bandwidth" bars gb_per_s
file=$work/rows
for threads in $(thread_counts); do
    open_case "$(counted "$threads" thread)" || continue
    if [[ ! -f $file ]]; then
        make_rows "$file" standard $((SIZE / 14))
        bytes=$(size_of "$file") limit=$((bytes / 1024 * 1024))
        rows_sum=$(cksum <"$file")
        need_room $((2 * bytes))
    fi
    reader "read bandwidth" $((bytes / threads / 256 * 256)) "$threads"
    own wcl input="$file" expected=$((SIZE / 14)) "$bin/wcl" -j "$threads"
    own 1brc check=same_file expected="$file.answer" "$bin/1brc" -j "$threads" "$file"
    generator standard
    own "1brc-gen (writes)" check=same_sum expected="$rows_sum" "${generator[@]}" -j "$threads" $((SIZE / 14))
    if ((threads == 1)); then
        own "yes (writes)" limit="$limit" bytes="$limit" check=same_stream expected=y "$bin/yes"
    fi
    race bytes="$bytes"
done
