# How fast does 1brc read plain lines and a system log, beside wcl, awk, and sort with uniq?
# shellcheck shell=bash disable=SC2034,SC2154,SC2016 # bench/run sources this; awk and sh expand the rest

# same_counts: a check of the output of uniq -c.
same_counts() {
    cmp -s <(sed -E 's/^ *([0-9]+) (.*)/\2,\1/' "$output" | tr -d '"' | sort) <(comparable "$expected")
}

race_lines() {
    race bytes="$(size_of "$file")" before=warm_memory check=same_table keys="$1" expected="$file.answer"
}

# enter_awk KEY: count the rows for each value of an expression, with mawk or else the system's awk.
enter_awk() {
    local awk=mawk
    type -P mawk >/dev/null || awk='awk'
    peer "$awk $(version_of "$awk" -W version)" "$awk" \
        "{ $1; count[key]++ }"' END { print "key,count"; for (key in count) print key "," count[key] }' "$file"
}

note "A system log of $(in_rows "${TABLE_ROWS[auth.log]}"). 1brc and wcl have $(counted "$most_threads" thread); awk uses one."

section "Plain lines" bars seconds gb_per_s
if open_case "the number of lines"; then
    use_table auth.log
    enter_1brc --from=lines -k none -a count
    own wcl sh -c 'echo count && "$1" -j "$2" <"$3"' sh "$bin/wcl" "$most_threads" "$file"
    race_lines 0
fi
if open_case "each line"; then
    use_part auth.log 4
    enter_1brc -k 0
    peer "sort uniq" check=same_counts sh -c 'sort "$1" | uniq -c' sh "$file"
    note "The pipeline runs in the C locale, with sort $(version_of sort --version), on a quarter of the log."
    race_lines 1
fi

section "A system log" bars seconds gb_per_s
if open_case "lines by program"; then
    use_table auth.log
    enter_1brc -k program
    enter_awk 'key = $5; sub(/[:[].*/, "", key)'
    race_lines 1
fi
