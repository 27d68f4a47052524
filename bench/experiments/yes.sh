# How fast does yes fill each kind of file and pipe, beside its peers?
# shellcheck shell=bash disable=SC2034,SC2154 # bench/run sources this
#
# A file ends at SIZE, by the file size limit. A pipe runs for DURATION, and its
# reader tells how much came.

LINE_LENGTHS=(3 7 100 5000)
stream_bytes=$((SIZE / 1024 * 1024))
stream_seconds=$((DURATION / 1000)).$(printf %03d $((DURATION % 1000)))

# Readers, each of which prints the bytes that it took. The kernel adds what a
# child has read to its parent's count.
# shellcheck disable=SC2016 # for the contender's shell
TALLY='>/dev/null; read -r _ count </proc/self/io; echo "$count"'
PV_TALLY='--numeric --bytes --interval 600 2>&1 >/dev/null'
declare -A READERS=(
    [pv]="pv $PV_TALLY"
    ["pv -S"]="pv --stop-at-size --size 100T $PV_TALLY"
    [cat]="cat $TALLY"
    ["wc -l"]="wc -l $TALLY"
    ["dd bs=4096"]="dd bs=4096 status=none $TALLY"
)

# right_count sh -c PIPELINE sh COMMAND...: a check. The reader has dropped the
# bytes, so once per contender the stream is checked in a run of its own.
right_count() {
    local sum sample=$((SIZE / 4))
    bytes=$(tail -n 1 "$output")
    [[ $bytes =~ ^[1-9][0-9]*$ ]] || return
    ((round == 1)) || return 0
    sum_stream "$expected" "$sample"
    [[ $(timeout "$TIME_LIMIT" "${@:5}" 2>/dev/null | head -c "$sample" | cksum) == "$sum" ]]
}

# into_sink ROLE LABEL expected=LINE COMMAND...: enter a contender for $sink.
into_sink() {
    if [[ -v place[$sink] ]]; then
        enter "$@"
    else
        enter "${@:1:3}" sh -c "timeout --foreground $stream_seconds \"\$@\" | { ${READERS[$sink]}; }" sh "${@:4}"
    fi
}

# with_y ROLE LABEL COMMAND...: enter a contender with the default line.
with_y() {
    into_sink "$1" "$2" expected=y "${@:3}"
}

# open_sink: open the case for $sink, a place or a reader, if this machine has it.
open_sink() {
    if [[ ! -v READERS[$sink] ]]; then
        has_place "$sink" && open_case "file on ${place_kind[$sink]}"
    elif type -P "${sink%% *}" >/dev/null && [[ $sink == pv* || -r /proc/self/io ]]; then
        open_case "pipe to $sink"
    else
        note "The pipe to $sink is left out: that reader, or /proc/self/io, is missing."
        return 1
    fi
}

# rehearse COMMAND...: a `before`. An untimed run leaves a contender the kind of
# pages that it takes, just freed, and not what the one before it left.
rehearse() {
    rm -f "$output"
    in_background start "$@" || true
}

# all_allocated: a check; the output has $bytes bytes, and pages for all of them.
all_allocated() {
    (($(stat -c '%s == '"$bytes"' && %b * %B >= %s' "$output")))
}

# enter_floor: for a file on a tmpfs, enter the part of the work that no writer can avoid.
enter_floor() {
    [[ ${place_kind[$sink]-} == *tmpfs ]] || return 0
    own "allocation alone" check=all_allocated "$probes/allocate-pages" "$stream_bytes"
    note "\"allocation alone\" gets the file's pages, of the size that the tmpfs chooses, and does not fill them."
}

race_sink() {
    if [[ -v place[$sink] ]]; then
        need_room "$stream_bytes" "${place[$sink]}"
        race output="${place[$sink]}/stream" limit="$stream_bytes" bytes="$stream_bytes" check=same_stream \
            before=rehearse
        rm "${place[$sink]}/stream"
    else
        race check=right_count
    fi
}

find_coreutils yes YES_PEERS
note "Files get $(in_units "$stream_bytes"), and pipes $DURATION ms."

section "yes by sink" bars gb_per_s
for sink in huge small disk pv 'pv -S' cat 'wc -l' 'dd bs=4096'; do
    open_sink || continue
    with_y own yes "$bin/yes"
    enter_peers yes '' with_y
    enter_floor
    race_sink
done

# first_line ROLE LABEL COMMAND...: enter a contender that answers one prompt.
first_line() {
    enter "$1" "$2" sh -c '"$@" | head -n 1' sh "${@:3}"
}

section "yes for a prompt" bars seconds
if open_case "pipe to head -1"; then
    first_line own yes "$bin/yes"
    enter_peers yes '' first_line
    race expected=y brief=1
fi

section "yes by line length" bars gb_per_s
for sink in huge small disk cat; do
    open_sink || continue
    with_y own y "$bin/yes"
    for length in "${LINE_LENGTHS[@]}"; do
        line=$(line_of "$length")
        into_sink own "$length bytes" expected="$line" "$bin/yes" "$line"
    done
    race_sink
done
