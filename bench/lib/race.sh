# shellcheck shell=bash disable=SC2034,SC2153,SC2154 # bench/run joins the files of lib/
# The runner: contenders take turns, and every output is checked.
#
#   section TITLE PLOT COLUMN...    begin a table; PLOT is bars or curves
#   open_case LABEL                 begin a case; fails if CASES leaves it out
#   own     LABEL [SETTING]... COMMAND...   a contender that must work
#   variant LABEL [SETTING]... COMMAND...   one that the machine may refuse, but must be right
#   peer    LABEL [SETTING]... COMMAND...   another program; if it fails or is wrong, it is dropped
#   race [SETTING]...               time them; these settings are the contenders' defaults
#
# Ratios are to the first contender of a case. The settings:
#
#   bytes=N, rows=N   the work done; without bytes, only times are compared
#   check=FUNCTION    judges $output by $expected, and may set $bytes (same_text)
#   expected=VALUE    and keys=N, for the check
#   before=FUNCTION   runs before each run, untimed, with the command; `file=PATH` is for it
#   input=PATH        standard input
#   output=PATH       standard output: a new file each time, opened for appending if append=1
#   limit=N           the most bytes that a file may get, a multiple of 1024
#   brief=1           the run is too short to time once, so hyperfine repeats it
#
# A contender that times itself prints "timing: ns=N" on standard error, with any
# other figure that summary.awk knows. These go before the stopwatch's.

bin=${LINERATE_BIN:-$root}
probes=$root/build/bench/probes

section() {
    section_title=$1
    section_view="$2,${*:3}"
}

open_case() {
    case_label=$1
    roles=() labels=() entries=()
    [[ "$section_title: $case_label" =~ ${CASES:-.} ]] || return
    progress "preparing"
}

enter() {
    local label
    ((${#labels[@]} == 0)) || [[ $2 =~ ${CONTENDERS:-.} && ! $2 =~ ${WITHOUT:-^$} ]] || return 0
    for label in "${labels[@]}"; do
        [[ $label != "$2" ]] || die "two contenders are called $2"
    done
    roles+=("$1") labels+=("$2")
    shift 2
    entries+=("${*@Q}")
}

own() { enter own "$@"; }
variant() { enter variant "$@"; }
peer() { enter peer "$@"; }

# progress [TEXT]: on a terminal, show what is going on, or clear that line.
progress() {
    [[ ! -t 2 ]] || printf '\r\e[K%.78s' "${1:+$experiment: $case_label: $1}" >&2
}

# same_text: the output is $expected and a newline.
same_text() {
    [[ $(<"$output") == "$expected" ]]
}

# same_file: the output is the file $expected.
same_file() {
    cmp -s "$output" "$expected"
}

# same_sum: cksum prints $expected for the output.
same_sum() {
    [[ $(cksum <"$output") == "$expected" ]]
}

# warm_memory: a `before`. A hypervisor takes back free memory within seconds, and is then ten
# times slower to hand it out. Without this, a contender's time would depend on who ran before it.
warm_memory() {
    dd if=/dev/zero of="$work/warm" bs=1000K count="$(at_most $((ROWS / 125000 + 1)) 800)" status=none
    rm "$work/warm"
}

# in_background COMMAND...: run it as a job, which a signal to the runner ends at once.
in_background() {
    "$@" &
    wait $!
}

# start COMMAND...: exec a contender under the stopwatch. A write past $limit fails, without a signal.
start() {
    exec 2>"$errors"
    if ((append)); then exec >>"$output"; else exec >"$output"; fi
    if ((limit)); then
        trap '' XFSZ
        ulimit -f $((limit / 1024))
    fi
    exec timeout --kill-after=1 "$TIME_LIMIT" "$probes/stopwatch" "$@" <"$input"
}

# repeat_briefly COMMAND...: if hyperfine is installed, put its median before the other figures.
repeat_briefly() {
    local table=$work/hyperfine.csv
    in_background hyperfine --shell=none --style=none --warmup=3 --runs=$((DURATION / 2 + 2)) \
        --command-name=brief --export-csv="$table" "${*@Q}" &>/dev/null || return 0
    figures="$(awk -F, 'NR == 2 { printf "ns=%.0f", $4 * 1e9 }' "$table") $figures"
}

# run_once [SETTING]... COMMAND...: set $figures; or fail with $trouble, 1 for a
# run that failed and 2 for a wrong output.
run_once() {
    local bytes=0 rows=0 check=same_text expected='' keys=0 before=true file='' input=/dev/null
    local output=$work/output errors=$work/errors append=0 limit=0 brief=0 status=0 line reason=''
    while [[ $1 =~ ^[a-z]+= ]]; do
        local "$1"
        shift
    done
    [[ $1 == */* ]] || set -- "$(type -P "$1" || echo "$1")" "${@:2}"

    "$before" "$@"
    # Memory that was freed a moment ago is the quickest to get again, so the
    # last output goes only now.
    rm -f "$output"
    in_background start "$@" || status=$?

    figures=''
    while IFS= read -r line; do
        case $line in
        'timing: '*) figures+="${line#timing: } " ;;
        *) reason=${reason:-$line} ;;
        esac
    done <"$errors"
    if [[ $figures != ns=* ]] || ((status != 0 && !(limit && status == 1))); then
        trouble="failed: ${reason:-exit status $status}"
        ((status != 124)) || trouble="did not finish in $TIME_LIMIT s"
        return 1
    fi
    if ! "$check" "$@"; then
        trouble="gave a wrong output"
        return 2
    fi
    ((!brief)) || repeat_briefly "$@"
    figures+="bytes=$bytes rows=$rows"
}

# take_turn INDEX: run a contender. If that goes wrong, stop the experiment or drop the contender.
take_turn() {
    local status=0
    eval "run_once $defaults ${entries[$1]}" || status=$?
    ((status != 0)) || return 0
    progress
    if [[ ${roles[$1]} == own || (${roles[$1]} == variant && $status == 2) ]]; then
        die "$section_title: $case_label: ${labels[$1]} $trouble"
    fi
    note "$section_title: $case_label: ${labels[$1]} $trouble"
    unset "entries[$1]" "results[$1]"
    return 1
}

# charge_peer INDEX: add its last run to the time that it has spent, and note its time per MiB.
charge_peer() {
    local ns=${figures%% *} bytes=${figures#* bytes=}
    ns=${ns#ns=} bytes=${bytes%% *}
    spent[$1]=$((${spent[$1]-0} + ns))
    costs[$1]=$((ns / (bytes / 2 ** 20 + 1)))
    figures+=" peer=1"
}

# retire_slow_peers: give no further round to those that have spent their PEER_TIME.
retire_slow_peers() {
    local index cost allowed
    for index in "${!spent[@]}"; do
        allowed=$((PEER_TIME * 10 ** 9))
        for cost in "${costs[@]}"; do
            ((4 * costs[index] < 5 * cost)) || allowed=$((PEER_TIME * 10 ** 9 / 5))
        done
        ((spent[index] < allowed)) || unset "entries[index]"
    done
}

race() {
    local defaults=${*@Q} results=() costs=() spent=() round=0 index figures trouble
    [[ -t 2 ]] || say "$experiment: $section_title: $case_label"
    take_turn 0 # untimed: it warms the input, and the memory for the output
    for ((round = 1; round <= ROUNDS; round++)); do
        for index in "${!entries[@]}"; do
            progress "round $round of $ROUNDS: ${labels[index]}"
            take_turn "$index" || continue
            [[ ${roles[index]} != peer ]] || charge_peer "$index"
            results[index]+="$section_title,$section_view,$case_label,${labels[index]},$round,$figures"$'\n'
        done
        retire_slow_peers
    done
    printf %s "${results[@]}" >>"$samples"
    progress
}

# thread_counts [all]: print THREADS; or 1 and the CPU count, with `all` the powers of 2 between.
thread_counts() {
    local count=1 cpus
    cpus=$(nproc)
    if [[ -n ${THREADS-} ]]; then
        echo "$THREADS"
        return
    fi
    while ((count < cpus)); do
        echo "$count"
        count=$(($# ? count * 2 : cpus))
    done
    echo "$cpus"
}

most_threads=$(thread_counts all | xargs -n 1 | tail -n 1)

# counted N NOUN: print "1 thread" or "2 threads".
counted() {
    if (($1 == 1)); then echo "$1 $2"; else echo "$1 $2s"; fi
}

# in_powers N BASE UNIT...: print N in the largest unit that divides it.
in_powers() {
    local amount=$1 base=$2
    shift 2
    while (($# > 1 && amount % base == 0)); do
        amount=$((amount / base))
        shift
    done
    echo "$amount$1"
}

# in_units BYTES: print "10 B" or "64 KiB".
in_units() {
    in_powers "$1" 1024 ' '{B,KiB,MiB,GiB}
}

# at_most A B: print the smaller.
at_most() {
    echo $(($1 < $2 ? $1 : $2))
}
