#!/usr/bin/env bats
# Scripts that were written for the first release keep working.
#
# The transcripts beside this file are what that release printed. Add to them, but do not change
# what stands there. tests/support/replay explains their form.

load ../support/helpers

replays() {
    local transcript=$BATS_TEST_DIRNAME/$1.txt
    "$ROOT/tests/support/replay" "$BIN" "$transcript" >replayed
    diff --text --unified=1 --show-function-line='^\$ ' "$transcript" replayed
}

# export_table DELIMITER LINE_END QUOTED HEADER MARK COPIES: write one table in some dialect.
# QUOTED is none, text or all, and MARK is the decimal mark.
export_table() {
    awk -v OFS="$1" -v ORS="$2" -v quoted="$3" -v header="$4" -v mark="$5" -v copies="$6" '
        function field(text, is_text) {
            if (!is_text) sub(/\./, mark, text)
            if (quoted == "all" || quoted == "text" && is_text || index(text, OFS))
                return "\"" text "\""
            return text
        }
        function row(city, day, temp) { print field(city, 1), field(day, 1), field(temp, 0) }
        BEGIN {
            if (header) row("city", "day", "temp")
            while (copies--) {
                row("Oslo", "2020-01-31", "-3.5")
                row("Washington, D.C.", "2020-02-01", "12")
                row("Oslo", "2020-02-02", "10.25")
                row("Biel|Bienne; CH", "2020-02-03", "0.5")
            }
        }'
}

@test "1brc's options and their abbreviations" {
    replays options
}

@test "1brc's output formats" {
    replays formats
}

@test "files in every dialect" {
    replays files
}

@test "stored partials of version 1" {
    replays partials
}

@test "stored partials of version 2, which the second release wrote" {
    replays questions
}

@test "wcl, yes and 1brc-gen" {
    replays tools
}

@test "a table reads the same in every mix of delimiter, line end, quoting, header and size" {
    local expected='{Biel|Bienne; CH=0.50/0.50/0.50, Oslo=-3.50/3.38/10.25, '
    expected+='Washington, D.C.=12.00/12.00/12.00}'
    local dialect settings
    local dialects=({',',';','\t','|'}' '{'\n','\r\n','\r'}' '{none,text,all}' '{0,1}' '{.,','})
    for dialect in "${dialects[@]/%/ 1}" "${dialects[@]/%/ 900}"; do
        # The first release split this one at its commas.
        [[ $dialect != '\t '*' none 0 , 900' ]] || continue
        read -ra settings <<<"$dialect"
        export_table "${settings[@]}" >table
        same "$dialect: $("$BRC" -v 3 table 2>/dev/null)" "$dialect: $expected"
    done
}
