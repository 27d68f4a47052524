# How does 1brc scale with threads and input method, with rows, and with keys?
# shellcheck shell=bash disable=SC2034,SC2153,SC2154 # bench/run sources this

# by_threads FILE [SETTING]...: a case per thread count, with each way of reading.
by_threads() {
    local threads method
    for threads in $(thread_counts all); do
        open_case "$(counted "$threads" thread)" || continue
        [[ -f $1 ]] || make_rows "$1" standard "$ROWS"
        own auto "$bin/1brc" -j "$threads" "$1"
        for method in mmap read uring; do
            variant "$method" "$bin/1brc" -j "$threads" --io="$method" "$1"
        done
        race bytes="$(size_of "$1")" check=same_file expected="$1.answer" "${@:2}"
    done
    rm -f "$1"
}

# race_file ROWS: time 1brc on $file. Without mappings, the peak is its own memory.
race_file() {
    own "1brc --io=read" "$bin/1brc" --io=read "$file"
    with_baseline -- --io=read "$file"
    race before=warm_memory bytes="$(size_of "$file")" rows="$1" check=same_file expected="$file.answer"
}

# make_keys KEYS ROWS: write $file, in which the keys come in a scattered order, and
# its answer. Both are powers of ten, with which the step has no factor in common.
make_keys() {
    local block_rows=$(($1 > $2 / 1000 ? $1 : $2 / 1000))
    rm -f "$file"
    need_room $((14 * ($2 + block_rows) + 2 * 26 * $1))
    need_memory $((400 * $1))
    awk -v keys="$1" -v rows="$block_rows" 'BEGIN {
        for (row = 0; row < rows; row++) {
            key = row * 7654337 % keys
            printf "k%07d;%d.5\n", key, key % 90
        }
    }' >"$work/block"
    repeat_file "$work/block" $(($2 / block_rows)) >"$file"
    awk -v keys="$1" 'BEGIN {
        for (key = 0; key < keys; key++)
            printf "%sk%07d=%d.5/%d.5/%d.5", (key ? ", " : "{"), key, key % 90, key % 90, key % 90
        print "}"
    }' >"$file.answer"
}

file=$work/rows
note_names
note "Threads are compared on $(in_rows "$ROWS") of the 413 keys."

section "Warm by thread count" curves seconds gb_per_s
by_threads "$file"

if has_place disk; then
    section "Cold ${place_kind[disk]} by thread count" curves seconds gb_per_s
    by_threads "${place[disk]}/rows" before=evict file="${place[disk]}/rows"
fi

section "By rows" curves seconds ns_per_row gb_per_s peak_mib
for ((rows = 1000; rows <= ROWS; rows *= 10)); do
    open_case "$(in_rows "$rows")" || continue
    make_rows "$file" standard "$rows"
    own 1brc "$bin/1brc" "$file"
    race_file "$rows"
done

rows=$(at_most $((10 ** (${#ROWS} - 1))) 10000000)
section "By keys in $(in_rows "$rows")" curves seconds ns_per_row gb_per_s peak_mib
for ((keys = 10; keys <= rows; keys *= 10)); do
    open_case "$(in_rows "$keys" keys)" || continue
    make_keys "$keys" "$rows"
    race_file "$rows"
done
