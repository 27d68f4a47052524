# What does each step from a byte loop to wcl gain, and where does the time go?
# shellcheck shell=bash disable=SC2034,SC2154 # bench/run sources this
#
# The file has 4 KiB pages. Collapsing them lasts, so the last steps read a copy,
# and the cost of the first collapse is a case of its own.

# The methods of count-lines.
READ=1 MAP=2 POPULATE=3 COLLAPSE=4

cpus=$(nproc)
home=huge
if has_place small; then
    home=small
fi
file=${place[$home]}/lines
copy=${place[$home]}/copy
width=32
if "$probes/count-lines" 64 "$READ" 1 1 </dev/null &>/dev/null; then
    width=64
fi

# step LABEL INPUT WIDTH METHOD CHUNK THREADS
step() {
    variant "$1" input="$2" "$probes/count-lines" "${@:3}"
}

fresh_copy() {
    rm -f "$copy"
    cp "$file" "$copy"
}

need_room $((2 * SIZE)) "${place[$home]}"
make_lines "$file" "$SIZE"
note "A file of $(in_units "$SIZE") on ${place_kind[$home]}."

section "From a byte loop to wcl" bars gb_per_s user_s system_s faults
if open_case "step by step"; then
    short=$((SIZE / 1024))
    make_lines "$work/short" "$short"
    fresh_copy
    "$probes/count-lines" 1 "$COLLAPSE" 1 "$cpus" <"$copy" &>/dev/null || true
    note "The byte loop, with a read for each byte, gets only $(in_units "$short")."

    own "wcl (collapsed)" input="$copy" "$bin/wcl"
    own "byte loop" input="$work/short" bytes="$short" expected=$((short / 64)) \
        "$probes/count-lines" 1 "$READ" 1 1
    step "8 KiB reads" "$file" 1 "$READ" 8K 1
    step "256 KiB reads" "$file" 1 "$READ" 256K 1
    step AVX2 "$file" 32 "$READ" 256K 1
    step AVX-512 "$file" 64 "$READ" 256K 1
    step mmap "$file" "$width" "$MAP" 1 1
    step MAP_POPULATE "$file" "$width" "$POPULATE" 1 1
    step "after MADV_COLLAPSE" "$copy" "$width" "$COLLAPSE" 1 1
    step "threads: $cpus" "$copy" "$width" "$COLLAPSE" 1 "$cpus"
    race bytes="$SIZE" expected=$((SIZE / 64))
fi
if open_case "the first collapse"; then
    own "wcl -j1" input="$file" "$bin/wcl" -j1
    variant MADV_COLLAPSE before=fresh_copy file="$file" input="$copy" \
        "$probes/count-lines" "$width" "$COLLAPSE" 1 1
    race bytes="$SIZE" expected=$((SIZE / 64))
fi
