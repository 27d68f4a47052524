#!/usr/bin/env bats
# The man pages and the completions are in step with each tool's --help.

load ../support/helpers

TOOLS=(yes wcl 1brc 1brc-gen)

# installed_name TOOL
installed_name() {
    echo "${1/#yes/linerate-yes}"
}

# option_names: print, sorted, the options that head the lines of standard input.
option_names() {
    grep -Eo '^ *(-[[:alnum:]]( [^ ,]+)?, )?--?[[:alnum:]][[:alnum:]-]*' |
        tr -s ' ,' '\n' | grep -e ^- | LC_ALL=C sort -u
}

help_options() {
    "$BIN/$1" --help | grep -E '^  (-.,|   ) --' | option_names
}

# manual TOOL: print its man page as plain text, a paragraph on each line.
manual() {
    mandoc -T ascii -O width=1000 "$ROOT/docs/$(installed_name "$1").1" | sed 's/.\x08//g'
}

# bash_offers WORD...: print what bash completes the last word to.
bash_offers() {
    local COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMPREPLY
    # shellcheck source=completions/linerate.bash
    source "$ROOT/completions/linerate.bash"
    _linerate "$1" "${*: -1}" "${*: -2:1}" || true
    printf '%s\n' "${COMPREPLY[@]}"
}

# zsh_specs TOOL: print what the zsh completion hands to _arguments.
zsh_specs() {
    # shellcheck disable=SC2016 # zsh expands these
    zsh -fc 'service=$1; _arguments() { print -rl -- ${@:3} }; f() { source $1 }; f $2' zsh \
        "$(installed_name "$1")" "$ROOT/completions/_linerate"
}

@test "each man page describes exactly the options of --help" {
    local tool
    for tool in "${TOOLS[@]}"; do
        contains "$(help_options "$tool")" --version
        same "$tool $(manual "$tool" | sed -n '/^DESCRIPTION/,/^EXIT STATUS/p' |
            grep -E '^ {5,7}-' | option_names)" "$tool $(help_options "$tool")"
    done
}

@test "each man page has examples and the exit status" {
    local tool
    for tool in "${TOOLS[@]}"; do
        same "$tool $(manual "$tool" | grep -cxE 'EXAMPLES|EXIT STATUS')" "$tool 2"
    done
}

@test "bash completes every long option" {
    local tool
    for tool in "${TOOLS[@]}"; do
        same "$(bash_offers "$BIN/$tool" -- | option_names)" "$(help_options "$tool" | grep -e ^--)"
    done
    same "$(bash_offers "$GEN" --wo)" --workload=
    same "$(bash_offers "$GEN" --workload = u)" uniform
    same "$(bash_offers "$BRC" -f t)" $'table\ntsv'
    same "$(bash_offers "$BRC" t)" ""
}

@test "bash completes a column's suffix" {
    same "$(bash_offers "$BRC" -k date : 1m)" $'1m\n1mo'
    same "$(bash_offers "$BRC" --key = city,path : lo)" lower
    same "$(bash_offers "$BRC" -a count,distinct : path : lo)" lower
    same "$(bash_offers "$BRC" -k t : 1h -a sum : lo)" ""
}

@test "bash completes an aggregate after one with a column" {
    same "$(bash_offers "$BRC" -a sum : x,med)" x,median
    same "$(bash_offers "$BRC" --aggregate = sum : x : 1-3,max : y,med)" y,median
    same "$(bash_offers "$BRC" -a sum : me)" ""
    same "$(bash_offers "$BRC" -a sum :)" ""
    same "$(bash_offers "$BRC" -k date : 1-7,me)" ""
    same "$(bash_offers "$BRC" -a sum : x --ag)" --aggregate=
}

@test "zsh completes exactly the options of --help" {
    local tool
    for tool in "${TOOLS[@]}"; do
        same "$tool $(zsh_specs "$tool" | sed 's/^([^)]*)//; s/^[*]//' | option_names)" \
            "$tool $(help_options "$tool")"
    done
}

@test "both shells offer the words that an option accepts" {
    local pair tool option words
    for pair in wcl:--io wcl:--isa wcl:--total 1brc:--io 1brc:--format 1brc-gen:--workload; do
        tool=${pair%:*} option=${pair#*:}
        run -1 "$BIN/$tool" "$option=?"
        words=$(grep -Eo '[[:alnum:]]+(\|[[:alnum:]]+)+' <<<"$output" | tr '|' '\n' | sort)
        same "$(bash_offers "$tool" "$option" = | sort)" "$words"
        same "$(zsh_specs "$tool" | sed -n "s/.*$option=.*:(\(.*\))$/\1/p" | tr ' ' '\n' | sort)" "$words"
    done
}

@test "both shells offer every aggregate" {
    local words word
    run -1 "$BRC" -a '?'
    words=$(sed -n 's/.*aggregates are \(.*\), and p0.*/\1/p' <<<"$output" | tr -d ,)
    contains "$words" distinct
    for word in $words p99; do
        same "$(bash_offers "$BRC" -a "count,$word")" "count,$word"
        contains "$(zsh_specs 1brc | grep -e --aggregate) " " $word "
    done
}
