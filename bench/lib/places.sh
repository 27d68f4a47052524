# shellcheck shell=bash disable=SC2034,SC2154 # bench/run joins the files of lib/
# Where files go. The places are `huge`, the scratch folder; `small`, a tmpfs
# with 4 KiB pages; and `disk`. Each is a new folder, removed on any exit.
#
#   place[NAME]       its folder, if this machine has such a place
#   place_kind[NAME]  what it really is, for labels
#   $work             the folder for everything else

declare -A place=() place_kind=() stream_sums=()

places_open() {
    local disk name
    scratch_open
    work=$SCRATCH/work
    place[huge]=$work
    mkdir "$work"
    if [[ $SCRATCH_KIND != "4 KiB tmpfs" ]] && scratch_open_small; then
        place[small]=$SCRATCH_SMALL
    fi
    if scratch_make disk "${DISK_DIR:-/var/tmp}" && [[ $(scratch_kind "$disk") != *tmpfs ]]; then
        place[disk]=$disk
    fi
    for name in "${!place[@]}"; do
        place_kind[$name]=$(scratch_kind "${place[$name]}")
    done
}

places_empty() {
    find "${place[@]}" -mindepth 1 -delete
}

# has_place NAME: fail, with a note, if there is no such place.
has_place() {
    [[ ! -v place[$1] ]] || return 0
    case $1 in
    small) note "There is no second tmpfs, with 4 KiB pages, to compare with." ;;
    disk) note "Cases on a disk are left out: set DISK_DIR to a folder on one." ;;
    esac
    return 1
}

# stop_short REASON: report the cases so far, and fail.
stop_short() {
    note "Stopped early: $1."
    [[ ! -s $samples ]] || report_end
    die "$1; set a smaller ROWS or SIZE"
}

# need_room BYTES [FOLDER]: stop unless they fit.
need_room() {
    scratch_require "$1" "${2:-$work}" || stop_short "a file does not fit"
}

# need_memory BYTES: stop unless a contender may take them.
need_memory() {
    (($1 < $(scratch_memory) / 2)) || stop_short "$(scratch_size "$1") of memory would be needed"
}

# repeated LINE BYTES: print that many bytes of the line, over and over.
repeated() {
    { yes -- "$1" 2>/dev/null || true; } | head -c "$2"
}

# sum_stream LINE BYTES: set $sum to the checksum of what `repeated` prints.
sum_stream() {
    local key="$2 $1"
    sum=${stream_sums[$key]:=$(repeated "$1" "$2" | cksum)}
}

# same_stream: a check; the output is $bytes bytes of the line $expected.
same_stream() {
    local sum
    sum_stream "$expected" "$bytes"
    expected=$sum same_sum
}

# make_lines FILE BYTES [LENGTH]: write lines of LENGTH bytes (64), newline included.
make_lines() {
    rm -f "$1"
    need_room "$2" "${1%/*}"
    repeated "$(line_of "${3:-64}")" "$2" >"$1"
}

# line_of LENGTH: print a line of that many bytes, newline included.
line_of() {
    printf '%0*d\n' $(($1 - 1)) 1
}

# evict: drop $file from the page cache.
evict() {
    sync "$file"
    dd if="$file" iflag=nocache count=0 status=none
}

# recache: drop $file from the page cache, and read it back in.
recache() {
    evict
    cat "$file" >/dev/null
}
