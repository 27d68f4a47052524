# What the tests of partials share.
# shellcheck disable=SC2154 # run sets output and stderr

# seal LINE...: these lines and a good end mark. A | stands for a tab.
seal() {
    printf '%s\n' "$@" | tr '|' '\t' >body
    cat body
    echo "end $(cksum <body)"
}

# refused MESSAGE [FILE]...: --merge prints nothing but this, and fails.
refused() {
    run -1 --separate-stderr "$BRC" --merge "${@:2}"
    same "$output" ''
    contains "$stderr" "$1"
}

# recipe_text WORDS: the block of docs/partials.md that holds these words, with small ranges.
recipe_text() {
    awk -v words="$1" '
        /^```$/ && index(block, words) { printf "%s", block; exit }
        { block = block $0 "\n" }
        /^```/ { block = "" }' "$ROOT/docs/partials.md" | sed 's/^step=.*/step=9000/' | grep .
}

# weather FROM TO: a table with those dates.
weather() {
    echo date,location,temp_min
    seq "$1" "$2" | awk '{ printf "%d,\"City, %d\",%.*f\n", $1, $1 % 7, $1 % 3, $1 / 7 - 99 }'
}
