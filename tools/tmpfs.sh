# shellcheck shell=bash
# A scratch folder on a tmpfs with huge pages, for scripts that time the tools.
#
#   scratch_open         make the folder $SCRATCH, and say where and what it is;
#                        $SCRATCH_KIND is "huge-page tmpfs", "4 KiB tmpfs" or the file system
#   scratch_open_small   after it: make $SCRATCH_SMALL on a tmpfs without huge pages, or fail
#   scratch_room [DIR]   print the bytes that may still be written there
#   scratch_require BYTES [DIR]   fail with a message unless that many may
#   scratch_close        end the script's background jobs and remove what was made
#
# The folder is a new one in $BENCH_DIR or /tmp/test. If that is not a tmpfs with
# huge=always, one is mounted on the new folder, where it hides nobody's files.
# scratch_open sets the traps that call scratch_close on exit and on signals, so
# call it from the main shell, and set no such traps of your own.

# Room leaves an eighth of the memory, or of a disk's free space, alone.
SCRATCH_RESERVE_SHARE=8

scratch_folders=()
scratch_mounts=()
scratch_made_base=

scratch_say() {
    echo "${0##*/}: $*" >&2
}

# scratch_size BYTES: print them for people.
scratch_size() {
    numfmt --to=si --suffix=B "$1" | sed 's/[kKMGT]\?B$/ &/'
}

# scratch_kind DIR: print what kind of storage it is on.
scratch_kind() {
    local type options
    read -r type options < <(findmnt -n -o FSTYPE,OPTIONS -T "$1" 2>/dev/null | tail -n 1) ||
        type=$(stat -f -c %T "$1")
    case $type,${options-}, in
    tmpfs*,huge=always,*) echo "huge-page tmpfs" ;;
    tmpfs,*) echo "4 KiB tmpfs" ;;
    *) echo "$type" ;;
    esac
}

# scratch_memory: print the bytes of memory available, within the limits of our cgroup.
scratch_memory() {
    local available group
    available=$(($(sed -n 's/^MemAvailable: *\([0-9]*\).*/\1/p' /proc/meminfo) * 1024))
    group=/sys/fs/cgroup$(sed -n 's/^0:://p' /proc/self/cgroup)
    while [[ $group == /sys/fs/cgroup* ]]; do
        scratch_lower_to "$group" memory.max memory.current
        group=${group%/*}
    done
    scratch_lower_to /sys/fs/cgroup/memory memory.limit_in_bytes memory.usage_in_bytes
    echo "$available"
}

# scratch_lower_to GROUP LIMIT USAGE: lower the caller's `available` to what a cgroup has left.
# Its usage includes cached files, which the kernel drops when it must.
scratch_lower_to() {
    local limit cached left
    [[ -r $1/$2 ]] || return 0
    limit=$(<"$1/$2")
    [[ $limit != max ]] || return 0
    cached=$(sed -n 's/^inactive_file //p' "$1/memory.stat")
    left=$((limit - ($(<"$1/$3") - ${cached:-0})))
    available=$((left < available ? left : available))
}

# shellcheck disable=SC2120 # DIR is optional
scratch_room() {
    local folder=${1:-$SCRATCH} space memory
    space=$(($(stat -f -c '%a * %S' "$folder")))
    if [[ $(scratch_kind "$folder") == *tmpfs ]]; then
        memory=$(scratch_memory)
        space=$((memory < space ? memory : space))
    fi
    echo $((space > 0 ? space - space / SCRATCH_RESERVE_SHARE : 0))
}

scratch_require() {
    local folder=${2:-$SCRATCH} room
    room=$(scratch_room "$folder")
    (($1 > room)) || return 0
    scratch_say "$(scratch_size "$1") are needed in $folder," \
        "but there is room for $(scratch_size "$room")"
    return 1
}

# scratch_make VARIABLE PARENT: make a folder that scratch_close removes.
scratch_make() {
    local folder
    folder=$(mktemp -d "$2/linerate.XXXXXX" 2>/dev/null) || return
    scratch_folders+=("$folder")
    printf -v "$1" %s "$folder"
}

# scratch_mount DIR HUGE: try to mount a tmpfs, as large as the available memory.
scratch_mount() {
    scratch_mounts+=("$1")
    mount -t tmpfs -o "huge=$2,size=$(scratch_memory),mode=700" linerate "$1" 2>/dev/null
}

# scratch_fall_back: move $SCRATCH to the best place that needs no mount.
# Containers have a tiny /dev/shm, which is worse than a disk's cache.
scratch_fall_back() {
    if [[ -d /dev/shm && $(scratch_kind /dev/shm) == *tmpfs ]] &&
        (($(scratch_room /dev/shm) >= 2 ** 30)) && scratch_make SCRATCH /dev/shm; then
        return
    fi
    scratch_make SCRATCH "${TMPDIR:-/tmp}"
}

scratch_set_traps() {
    local signal
    trap scratch_close EXIT
    for signal in HUP INT PIPE TERM; do
        # shellcheck disable=SC2064 # each trap names its own signal
        trap "scratch_close; trap - EXIT $signal; kill -$signal $$" "$signal"
    done
}

scratch_open() {
    local base
    base=$(realpath -m -- "${BENCH_DIR:-/tmp/test}")
    scratch_set_traps
    if mkdir "$base" 2>/dev/null; then
        scratch_made_base=$base
    fi
    SCRATCH=
    if scratch_make SCRATCH "$base" && [[ $(scratch_kind "$SCRATCH") != huge* ]]; then
        scratch_mount "$SCRATCH" always || true
    fi
    if [[ -z ${BENCH_DIR-} && (-z $SCRATCH || $(scratch_kind "$SCRATCH") != *tmpfs) ]]; then
        scratch_fall_back || true
    fi
    if [[ -z $SCRATCH ]]; then
        scratch_say "cannot make a folder in $base; set BENCH_DIR to a place that you may write to"
        return 1
    fi

    SCRATCH_KIND=$(scratch_kind "$SCRATCH")
    scratch_say "working in $SCRATCH ($SCRATCH_KIND):" \
        "room for $(scratch_size "$(scratch_room)")," \
        "$(scratch_size "$(scratch_memory)") of memory available"
    if [[ $SCRATCH_KIND != huge* ]]; then
        scratch_say "could not mount a tmpfs with huge pages, so figures will be lower; for one:"
        echo "  sudo mount -t tmpfs -o huge=always,size=80%,X-mount.mkdir tmpfs ${base@Q}" >&2
    fi
}

# shellcheck disable=SC2034 # callers use SCRATCH_SMALL
scratch_open_small() {
    scratch_make SCRATCH_SMALL "$SCRATCH" || return
    if [[ $SCRATCH_KIND == "4 KiB tmpfs" ]] || scratch_mount "$SCRATCH_SMALL" never; then
        return
    fi
    [[ -d /dev/shm && $(scratch_kind /dev/shm) == "4 KiB tmpfs" ]] &&
        scratch_make SCRATCH_SMALL /dev/shm
}

scratch_close() {
    local running index
    trap '' HUP INT PIPE TERM
    running=$(jobs -p)
    if [[ -n $running ]]; then
        # shellcheck disable=SC2086 # one word per job
        {
            kill $running || true
            wait $running || true
        } 2>/dev/null
    fi
    for ((index = ${#scratch_mounts[@]} - 1; index >= 0; index--)); do
        umount --lazy "${scratch_mounts[index]}" 2>/dev/null || true
    done
    rm -rf -- "${scratch_folders[@]}"
    if [[ -n $scratch_made_base ]]; then
        rmdir "$scratch_made_base" 2>/dev/null || true
    fi
    scratch_folders=() scratch_mounts=() scratch_made_base=
    trap - HUP INT PIPE TERM
}
