#!/usr/bin/env bats
# Abbreviations of options and of their values follow GNU's rule.

load ../support/helpers

# abbreviations WORD WORDS...: print the starts of WORD that begin no other of WORDS.
abbreviations() {
    local word=$1 size other
    shift
    for ((size = 1; size < ${#word}; size++)); do
        for other; do
            [[ $other == "$word" || $other != "${word:0:size}"* ]] || continue 2
        done
        echo "${word:0:size}"
    done
    echo "$word"
}

@test "the start of an option names it if it begins no other, and is refused if it does" {
    local names name short messages
    mapfile -t names < <("$BRC" --help | sed -nE 's/^  (-., |    )--([a-z-]+).*/\2/p')
    ((${#names[@]} > 30))
    for name in "${names[@]}"; do
        for short in $(abbreviations "$name" "${names[@]}"); do
            # Either the lack of a value or its presence is a mistake that names the option.
            messages=$("$BRC" "--$short" 2>&1 </dev/null || true)
            messages+=$("$BRC" "--$short=" 2>&1 </dev/null || true)
            contains "$messages" "'--$name'"
        done
    done
    run -1 "$BRC" --m </dev/null
    contains "$output" "option '--m' is ambiguous; possibilities: '--merge' '--missing'"
}

@test "the start of a value names it if it begins no other" {
    local word short formats=(1brc table bars tsv csv json partial) methods=(auto mmap read uring)
    local file=$BATS_TEST_TMPDIR/rows
    echo 'a;1.0' >"$file"
    for word in "${formats[@]}"; do
        for short in $(abbreviations "$word" "${formats[@]}"); do
            same "$("$BRC" -f "$short" "$file")" "$("$BRC" -f "$word" "$file")"
        done
    done
    for word in "${methods[@]}"; do
        for short in $(abbreviations "$word" "${methods[@]}"); do
            same "$("$BRC" --debug --io="$short" "$file" 2>&1)" "$("$BRC" --debug --io="$word" "$file" 2>&1)"
        done
    done
}

@test "-h prints the help, in groups that fit a terminal" {
    run -0 "$BRC" -h
    same "$output" "$("$BRC" --help)"
    contains "$output" $'\n\nThe answer:\n      --sort='
    same "$(awk 'length > 80' <<<"$output")" ""
    ((${#lines[@]} <= 90))
}
