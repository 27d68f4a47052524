# What do the buffer's size, writev and a second writer do for a plain write loop?
# shellcheck shell=bash disable=SC2034,SC2154 # bench/run sources this
#
# The whole process is timed, so a large buffer pays for being filled.

MOST_CALLS=100000
stream=$work/stream

# writer LABEL SEGMENT SEGMENTS WRITERS: enter one that writes about SIZE bytes, or
# less if the calls are tiny. Fails if one call each would be too much.
writer() {
    local step=$(($2 * $3 * $4)) calls
    calls=$(at_most $((SIZE / step)) "$(at_most "$MOST_CALLS" $((SIZE / 1024)))")
    ((calls > 0)) || return
    own "$1" bytes=$((calls * step)) "$probes/write-loop" "$2" "$3" "$calls" "$4"
}

need_room $((SIZE + SIZE / 4))
note "A file of up to $(in_units "$SIZE")."

section "write by buffer size" curves gb_per_s
for segment in 2 16 128 $((1 << 10)) $((8 << 10)) $((32 << 10)) $((128 << 10)) \
    $((512 << 10)) $((2 << 20)) $((16 << 20)) $((256 << 20)); do
    open_case "$(in_units "$segment")" || continue
    writer write "$segment" 1 1 || continue
    race output="$stream" check=same_stream expected=y
done

section "writev by segment size" curves gb_per_s
for segment in 256 $((4 << 10)) $((16 << 10)) $((128 << 10)) $((1 << 20)); do
    open_case "$(in_units "$segment")" || continue
    writer write "$segment" 1 1 || continue
    for segments in 8 128 1024; do
        writer "$segments segments" "$segment" "$segments" 1 || break
    done
    race output="$stream" check=same_stream expected=y
done

section "Appending by buffer size" bars gb_per_s user_s system_s
for segment in $((8 << 10)) $((128 << 10)) $((2 << 20)); do
    open_case "$(in_units "$segment")" || continue
    writer "1 writer" "$segment" 1 1 || continue
    writer "2 writers" "$segment" 1 2 || continue
    race output="$stream" check=same_stream expected=y append=1
done
