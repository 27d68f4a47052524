#!/usr/bin/env bats
# Each pair of commands in docs/recipes.md gives the same rows.

load ../support/helpers

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    awk 'function pick(list,  words) { return words[1 + int(rand() ^ 2 * split(list, words))] }
    BEGIN {
        srand(1)
        print "date,city,product,units,price" >"sales.csv"
        for (row = 0; row < 3000; row++) {
            print pick("apple pear;ripe Plum fig \"quince date") >"words.txt"
            printf "Jan %2d %02d:00:00 gate %s: %s password for ana from 10.0.0.%d\n", 1 + rand() * 28, rand() * 24,
                pick("sshd[7] sudo CRON[81]"), pick("Failed Accepted"), rand() ^ 2 * 50 >"auth.log"
            printf "2026-%02d-%02d,%s,%s,%d,%.2f\n", 1 + rand() * 12, 1 + rand() * 28,
                pick("Oslo Lima Accra Hanoi"), pick("tea teapot cocoa coffee mint-tea sugar"),
                1 + rand() * 40, rand() * 90 >"sales.csv"
            printf "10.0.0.%d - - [31/Jan/2026:%02d:30:00 +0000] \"GET /page%d%s HTTP/1.1\" %d %d\n",
                rand() ^ 2 * 200, rand() * 24, rand() ^ 2 * 60, rand() < 0.2 ? "?from=" row : "",
                pick("200 304 404 500 503"), rand() * 9000 >"access.log"
            printf "{\"level\":\"%s\",%s\"http\":{\"route\":\"/page%d\"},\"tags\":[\"%s\",\"x\"],\"ms\":%.1f}\n",
                pick("info warn error"), rand() < 0.7 ? "\"user\":\"u" int(rand() * 500) "\"," : "",
                rand() * 9, pick("web app api"), rand() * 90 >"app.jsonl"
        }
    }'
    # Pair N becomes N.theirs and N.ours.
    awk '/^```sh/ { file = ++pair ".theirs"; next } /^```/ { file = "" }
        file && /^1brc / { file = pair ".ours" } file { print >file }' "$ROOT/docs/recipes.md"
}

# fields: print rows with one blank between their fields. The count of `uniq -c` goes last.
fields() {
    sed -E 's/^ +([0-9]+) (.*)/\2 \1/' | tr ',|' '  '
}

# agree OURS THEIRS: fail unless the files have the same fields. A number may be rounded to the
# last decimal in OURS.
agree() {
    awk 'NR == FNR { ours[++rows] = $0; next }
        split(ours[FNR], our) != NF { wrong = 1 }
        { for (i = 1; i <= NF; i++) {
            point = our[i] ~ /^[0-9]+\.[0-9]+$/ ? index(our[i], ".") : 0
            if (!point) wrong += our[i] "" != $i ""
            else wrong += (our[i] - $i) ^ 2 > 10 ^ (2 * (point - length(our[i]))) * 1.01
        } }
        END { exit wrong || !rows || rows != FNR }' "$1" "$2"
}

@test "every recipe gives the same rows as its 1brc form" {
    local pair
    cd "$BATS_FILE_TMPDIR"
    export LC_ALL=C PATH=$BIN:$PATH
    for pair in *.ours; do
        bash -e "$pair" | sed '1d; s/^ *//' >ours
        bash -e "${pair%ours}theirs" | fields >theirs
        agree ours theirs || same "$(<"$pair") $(<ours)" "$(<theirs)"
    done
    same "$(grep -l '^1brc ' ./*.ours | wc -l)" "$(grep -c '^```sh' "$ROOT/docs/recipes.md")"
}

@test "the comparison notices a wrong digit, word and row" {
    printf 'a 1.50\nb 2\n' >ours
    agree ours <(printf 'a 1.504\nb 2\n')
    run -1 agree ours <(printf 'a 1.52\nb 2\n')
    run -1 agree ours <(printf 'a 1.5\nb 3\n')
    run -1 agree ours <(printf 'a 1.5\nc 2\n')
    run -1 agree ours <(printf 'a 1.5\n')
}
