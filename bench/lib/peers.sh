# shellcheck shell=bash disable=SC2034,SC2154 # bench/run joins the files of lib/
# Finding the peers. A group of peers is a list of "LABEL=COMMAND" lines, and a
# label includes the version. Nothing is built or installed.

declare -A peers=()

# add_peer GROUP LABEL COMMAND...: a label that the group has already is passed over.
add_peer() {
    local group=$1 label=${2//,/}
    shift 2
    [[ $'\n'${peers[$group]-} == *$'\n'"$label="* ]] || peers[$group]+="$label=${*@Q}"$'\n'
}

# add_named_peers GROUP SETTING: add those that the user has named.
add_named_peers() {
    local entry words
    while read -r entry; do
        [[ -n $entry ]] || continue
        [[ $entry == ?*=?* ]] || die "$2: '$entry' is not LABEL=COMMAND"
        eval "words=(${entry#*=})"
        add_peer "$1" "${entry%%=*}" "${words[@]}"
    done < <(tr ';' '\n' <<<"${!2-}"$'\n')
}

# enter_peers GROUP SUFFIX FUNCTION [ARGUMENT]...: for each peer, call
# FUNCTION peer LABEL COMMAND... ARGUMENT..., as one would call `enter`.
enter_peers() {
    local entry words
    while IFS= read -r entry; do
        [[ -n $entry ]] || continue
        eval "words=(${entry#*=})"
        "$3" peer "${entry%%=*}$2" "${words[@]}" "${@:4}"
    done <<<"${peers[$1]-}"
}

# version_of COMMAND...: print the first thing like a version number that it prints.
version_of() {
    [[ $("$@" 2>&1 </dev/null) =~ [0-9]+(\.[0-9]+)+ ]] && echo "${BASH_REMATCH[0]}"
}

# note_missing GROUP NAME...: list those that have no label in the group.
note_missing() {
    local name missing=''
    for name in "${@:2}"; do
        [[ $'\n'${peers[$1]-} == *$'\n'"$name "* ]] || missing+=", $name"
    done
    [[ -z $missing ]] || note "Peers not found: ${missing#, }."
}

# find_coreutils TOOL SETTING [OPTION]: make the group TOOL of every TOOL on the PATH.
find_coreutils() {
    local path maker version
    while IFS= read -r path; do
        case $("$path" --version 2>/dev/null </dev/null | head -c 100) in
        *'GNU coreutils'*) maker=GNU ;;
        *'uutils coreutils'*) maker=uutils ;;
        *) continue ;;
        esac
        add_peer "$1" "$maker $(version_of "$path" --version)" "$path" "${@:3}"
    done < <(type -ap "$1" "gnu$1" "uu-$1" "/usr/lib/cargo/bin/coreutils/$1")
    if version=$(version_of busybox --help); then
        add_peer "$1" "busybox $version" busybox "$1" "${@:3}"
    fi
    add_named_peers "$1" "$2"
    note_missing "$1" GNU uutils busybox
}

# add_table_tool TOOL LABEL PROGRAM SHAPE...: add it to the group of each shape of file.
add_table_tool() {
    local shape
    for shape in "${@:4}"; do
        add_peer "$shape" "$2" "$bench/lib/query" "$1" "$3" "$shape"
    done
}

# find_table_tools: make the groups rows, csv and quoted of the general-purpose tools.
find_table_tools() {
    local version path
    if version=$(version_of awk -W version); then
        add_table_tool awk "awk $version" awk rows csv
    fi
    if version=$(version_of datamash --version); then
        add_table_tool datamash "datamash $version" datamash rows csv
    fi
    if version=$(version_of mlr --version); then
        add_table_tool miller "Miller $version" mlr rows csv quoted
    fi
    if version=$(version_of duckdb --version); then
        add_table_tool duckdb "DuckDB $version" duckdb rows csv quoted
    fi
    while IFS= read -r path; do
        if version=$("$path" -c 'import polars; print(polars.__version__)' 2>/dev/null); then
            add_table_tool polars "Polars $version" "$path" rows csv quoted
            note "Polars times itself, so its start-up is not counted."
            break
        fi
    done < <(type -ap python3)
    note_missing rows awk datamash Miller DuckDB Polars
}

# find_engines: make the group `engines` of those that some python3 on the PATH can import.
find_engines() {
    local engine module path version
    for engine in Polars:polars:__version__ DuckDB:duckdb:__version__ ClickHouse:chdb:engine_version; do
        module=${engine#*:} module=${module%:*}
        while IFS= read -r path; do
            version=$("$path" -c "import $module; print($module.${engine##*:})" 2>/dev/null) || continue
            add_peer engines "${engine%%:*} $version" "$path" "$bench/lib/engines.py" "$module"
            note "The engines are given the columns' types, and time themselves without their start-up."
            break
        done < <(type -ap python3)
    done
    note_missing engines Polars DuckDB ClickHouse
}
