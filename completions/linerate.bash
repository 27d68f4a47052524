# Bash completion for the linerate tools. The options come from each tool's --help.

# _linerate_values OPTION WORD: complete the option's value; fail if it takes none.
_linerate_values() {
    local words='' listed=
    case $1 in
    --io) words='auto mmap read uring splice' ;;
    --isa) words='auto sse2 avx2 avx512' ;;
    --from) words='csv log json logfmt w3c syslog lines' ;;
    --quotes) words='double backslash none' ;;
    --dates) words='dmy mdy unix' ;;
    --zone) words=UTC ;;
    --total) words='auto always only never' ;;
    --workload) words='standard 10k uniform' ;;
    -f | --format) words='1brc table bars tsv csv json partial' ;;
    -t | --delimiter) words='tab space' ;;
    -a | --aggregate)
        words='count sum min max mean sd var median p50 p90 p99 distinct share'
        listed=${2%"${2##*,}"} # the items before the last comma
        ;;
    --files0-from | --stations) return 0 ;;
    -[ejkvpw] | --jobs | --read-size | --key | --value | --precision | --skip | --comment | \
        --range | --where | --extract | --in | --sort | --top | --having | --per | --missing | --seed) ;;
    *) return 1 ;;
    esac
    compopt +o default 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -P "$listed" -W "$words" -- "${2#"$listed"}")
}

# _linerate_takes_suffix OPTION: succeed if the last colon follows a column, and not an aggregate.
_linerate_takes_suffix() {
    local IFS=''
    case $1 in
    -[kvw] | --key | --value | --where | --in | --per) ;;
    -a | --aggregate) [[ ${COMP_WORDS[*]:0:COMP_CWORD+1} =~ (-a|--aggregate|,)[^,:]*:[^,]*:[^,]*$ ]] ;;
    *) return 1 ;;
    esac
}

_linerate() {
    local suffixes='lower bin10 bin100 bin1000 1s 1m 5m 1h 1d 1w 1mo 1y %Y %m %d %H %M %S %u %a %b %F'
    local tool=${1/#\~\//$HOME/} word=$2 option=$3 at=$COMP_CWORD mark options
    COMPREPLY=()

    # Bash makes a word of each = and : in --aggregate=sum:x,med.
    if [[ ${COMP_WORDS[at]} == [=:] ]]; then
        word='' at=$((at + 1))
    fi
    mark=${COMP_WORDS[at - 1]}
    while ((at > 2)) && [[ ${COMP_WORDS[at - 1]} == [=:] ]]; do
        at=$((at - 2))
        option=${COMP_WORDS[at]}
        [[ $option != -* ]] || break
        option=${COMP_WORDS[at - 1]}
    done
    if [[ $mark == : && $word != *,* ]] && _linerate_takes_suffix "$option"; then
        compopt +o default 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -W "$suffixes" -- "$word")
        return 0
    fi
    if _linerate_values "$option" "$word"; then
        [[ $mark != : || $word == *,* ]] || COMPREPLY=() # a column is being named
        return 0
    fi
    [[ $word == -* ]] || return 0

    options=$("$tool" --help 2>/dev/null | sed -En 's/^  (-.,|   ) (--[a-z0-9-]+=?).*/\2/p')
    mapfile -t COMPREPLY < <(compgen -W "$options" -- "$word")
    if [[ ${COMPREPLY[*]} == *= ]]; then
        compopt -o nospace 2>/dev/null
    fi
    return 0
}

complete -o default -F _linerate linerate-yes wcl 1brc 1brc-gen
