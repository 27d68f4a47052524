# How fast does wcl count each kind of source, beside its peers and the memory's limit?
# shellcheck shell=bash disable=SC2034,SC2154 # bench/run sources this

cpus=$(nproc)
lines=$((SIZE / 64))
file_count=$(at_most 10000 $((SIZE / 8192)))

# right_count: a check; the last row of the output starts with $expected.
right_count() {
    local count
    read -r count _ < <(tail -n 1 "$output") && [[ $count == "$expected" ]]
}

# counters FUNCTION [FILE]...: have FUNCTION enter wcl, on all CPUs and on one, and its peers.
counters() {
    "$1" own wcl "$bin/wcl" "${@:2}"
    "$1" own "wcl -j1" "$bin/wcl" -j1 "${@:2}"
    enter_peers wc '' "$@"
}

# methods FILE...: enter wcl with each way of reading forced.
methods() {
    local method
    for method in mmap read uring; do
        variant "wcl --io=$method" "$bin/wcl" --io="$method" "$@"
    done
}

# from_cat ROLE LABEL COMMAND...: enter a contender that reads $file through a pipe.
from_cat() {
    # shellcheck disable=SC2016 # for the contender's shell
    enter "$1" "$2" sh -c 'cat "$0" | "$@"' "$file" "${@:3}"
}

# race_cached PLACE: a file that is in memory.
race_cached() {
    local file=${place[$1]}/lines array=$((SIZE / cpus / 256 * 256))
    make_lines "$file" "$SIZE"
    need_memory "$SIZE"
    [[ $1 != disk ]] || recache
    counters enter "$file"
    methods "$file"
    own "read bandwidth" bytes=$((array * cpus)) expected=$((array * cpus)) \
        "$probes/read-bandwidth" "$array" 1 "$cpus" $((DURATION / 4 + 1))
    own "mapping alone" input="$file" expected="$SIZE" "$probes/map-pages" "$cpus"
    note "A reader that maps the file must pay for \"mapping alone\" and for \"read bandwidth\"."
    note "Its floor lies between the larger of their time ratios and their sum, since threads can overlap the two."
    race bytes="$SIZE" check=right_count expected="$lines"
    rm "$file"
}

find_coreutils wc WCL_PEERS -l
note "A file of $(in_units "$SIZE")."

section "wcl by source" bars seconds gb_per_s
if open_case "${place_kind[huge]}"; then
    race_cached huge
fi
if has_place small && open_case "${place_kind[small]}"; then
    race_cached small
fi
if has_place disk && open_case "${place_kind[disk]} cached by reading"; then
    race_cached disk
fi
if has_place disk && open_case "${place_kind[disk]} cold"; then
    file=${place[disk]}/lines
    make_lines "$file" "$SIZE"
    counters enter "$file"
    methods "$file"
    race bytes="$SIZE" check=right_count expected="$lines" before=evict file="$file"
    rm "$file"
fi
if open_case "pipe from cat"; then
    file=$work/lines
    make_lines "$file" "$SIZE"
    counters from_cat
    from_cat own "wcl --io=splice" "$bin/wcl" --io=splice
    race bytes="$SIZE" check=right_count expected="$lines"
    rm "$file"
fi

section "wcl on small files" bars seconds
# Each would take a whole huge page on the scratch tmpfs.
small_files=${place[disk]:-${place[small]:-$work}}
if open_case "$file_count files of 4 KiB"; then
    need_room $((file_count * 4096)) "$small_files"
    repeated "$(line_of 64)" $((file_count * 4096)) | split -a 4 -d -b 4096 - "$small_files/part"
    sync --file-system "$small_files" # or writeback would take a CPU during the race
    note "The small files are cached, on $(scratch_kind "$small_files")."
    pushd "$small_files" >/dev/null || exit
    counters enter part*
    methods part*
    race check=right_count expected=$((file_count * 64))
    popd >/dev/null || exit
fi
if open_case "an empty file"; then
    : >"$work/empty"
    counters enter "$work/empty"
    methods "$work/empty"
    race check=right_count expected=0 brief=1
fi
