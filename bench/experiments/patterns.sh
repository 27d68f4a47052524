# How fast does -e count what a pattern extracts, beside grep -oP piped into 1brc?
# shellcheck shell=bash disable=SC2034,SC2154 # bench/run sources this

# extract LABEL BEFORE GROUP [AFTER]: count the texts of GROUP, where it stands between the others.
extract() {
    local after=${4:+(?=$4)}
    open_case "$1" || return 0
    use_table auth.log
    enter_1brc -e "$2(?<text>$3)${4-}"
    # shellcheck disable=SC2016 # that shell expands them
    peer "grep $(version_of grep --version) -oP into 1brc" \
        sh -c 'grep -oP -e "$1" "$2" | "$3" -j "$4" -f csv -k 0' sh \
        "$2\\K$3$after" "$file" "$bin/1brc" "$most_threads"
    race bytes="$(size_of "$file")" before=warm_memory check=same_table keys=1 expected="$file.answer"
}

note "A system log of $(in_rows "${TABLE_ROWS[auth.log]}"). 1brc has $(counted "$most_threads" thread)."
note "grep runs in the C locale, where it is fastest."

section "Patterns that match few lines" bars seconds gb_per_s
extract "a literal first" 'Invalid user ' '\S+'
extract "a class first" '' '\w+' ' : TTY='
extract "either of two literals in any case" '(?i)(?:invalid user|timeout from) ' '\S+'

section "Patterns that match many lines" bars seconds gb_per_s
extract "failed logins in a third" 'Failed password for .* from ' '\S+' ' port'
extract "addresses in most" '' '\d+\.\d+\.\d+\.\d+'
extract "programs in all" '^\w+ +\d+ \S+ \S+ ' '[^:\[]+'
