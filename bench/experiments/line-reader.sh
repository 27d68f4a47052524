# How fast is the runtime's next_line, by buffer size and line length, beside getline?
# shellcheck shell=bash disable=SC2034,SC2154 # bench/run sources this
#
# Both are repeated within one process, so a time is the least of many.

MOST_READS=20000
file=$work/lines

# make_input LENGTH BUFFER: write $file, small enough for a tiny buffer to get through.
make_input() {
    local most
    most=$(at_most $((SIZE / 4)) $(($2 * MOST_READS)))
    lines=$((most / $1))
    [[ -f $file && $made == "$lines $1" ]] || make_lines "$file" $((lines * $1)) "$1"
    made="$lines $1"
}

# libc LABEL BUFFER: enter the baseline, if it could be built.
libc() {
    if [[ -x $probes/getline ]]; then
        own "$1" "$probes/getline" "$2" "$patience"
    else
        note "getline is left out: it needs a C compiler."
    fi
}

race_lines() {
    race input="$file" bytes=$((lines * $1)) rows="$lines" expected="$lines $((lines * ($1 - 1)))"
}

patience=$((DURATION / 4 + 1))
columns=(gb_per_s ns_per_row seconds mean_s max_s faults reads read_percent)
note "Files of up to $(in_units $((SIZE / 4)))."

# The runtime starts with 256 KiB, and glibc gives a stream 4 KiB on most file systems.
section "With their usual buffers" bars gb_per_s ns_per_row reads read_percent
for length in 10 100 1000 10000; do
    open_case "lines of $length bytes" || continue
    make_input "$length" $((256 << 10))
    own "next_line 256 KiB" "$probes/read-lines" 256K "$patience"
    libc "getline 4 KiB" 4096
    libc "getline 256 KiB" $((256 << 10))
    race_lines "$length"
done

for length in 10 100 1000 10000; do
    section "Lines of $length bytes by buffer size" curves "${columns[@]}"
    for buffer in 10 128 $((1 << 10)) $((8 << 10)) $((64 << 10)) $((256 << 10)) $((1 << 20)) $((16 << 20)) $((128 << 20)); do
        ((buffer <= SIZE / 4)) || break
        open_case "$(in_units "$buffer")" || continue
        make_input "$length" "$buffer"
        own next_line "$probes/read-lines" "$buffer" "$patience"
        libc getline "$buffer"
        race_lines "$length"
    done
done
