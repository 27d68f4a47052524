#!/usr/bin/env bats
# Input that ends oddly, never ends, or has very long lines.
# shellcheck disable=SC2154 # run sets stderr

load ../support/helpers

@test "a quoted last field may end the input with blanks" {
    same "$(printf 'a,"1.5"  ' | "$BRC")" '{a=1.5/1.5/1.5}'
}

@test "an excerpt of bytes that are all UTF-8 tails is cut, though no character starts" {
    run -1 "$BRC" < <(printf 'a;1.0\n' && letters 200 '\200')
    contains "$output" "1brc: -:2: "
    contains "$output" "\\x80\\x80'..."
    ((${#output} < 500))
}

@test "a bad row ends the run though its pipe stays open and silent" {
    mkfifo pipe
    { yes 'a;1.0' | head -n 3000000 && echo 'a;x'; } >rows
    for _ in 1 2 3; do
        exec {writer}<>pipe
        cat rows >&"$writer" 3>&- &
        run -1 timeout 20 "$BRC" -j3 --read-size=64K pipe
        exec {writer}>&-
        wait $!
        contains "$output" "1brc: pipe:3000001: "
    done
}

@test "a partial with a line of megabytes merges from a pipe" {
    { letters 3000000 && printf ';1.0\nz;2.0\n'; } >rows
    "$BRC" -f partial rows >state
    cmp <("$BRC" --merge < <(cat state)) <(printf '{' && letters 3000000 &&
        echo '=1.0/1.0/1.0, z=2.0/2.0/2.0}')
}

@test "a partial's line that outgrows memory is an error" {
    run -1 --separate-stderr prlimit --as=30000000 "$BRC" --merge \
        < <(printf '1brc-partial 1\nkeys 1\ndecimals 0\nrow\t' && letters 50M)
    same "$output" ""
    contains "$stderr" "memory"
}
