# Does 1brc's memory follow what it must keep, and not the size of its input?
# shellcheck shell=bash disable=SC2034,SC2154 # bench/run sources this

file=$work/rows

# copied LABEL TIMES PROGRAM OPTION...: enter a build of 1brc on so many copies of $file, from a pipe.
copied() {
    # shellcheck disable=SC2016 # for the contender's shell
    own "$1" bytes=$(($2 * $(size_of "$file"))) \
        sh -c 'times=$1; shift; yes "$0" 2>&- | head -n "$times" | xargs -d "\n" cat | "$@"' "$file" "${@:2}"
}

keys=$(at_most $((ROWS / 100)) 1000000)
question=(-k 1 -a median:2 -f csv)
section "A median of $(in_rows "$keys" keys) with one value each" bars seconds peak_mib
for times in 40 400; do
    open_case "the rows $times times over" || continue
    awk -v keys="$keys" 'BEGIN { for (n = 0; n < keys; n++) print "k" n "," n % 1000 }' >"$file"
    make_table_answer "${question[@]}"
    copied "once over" 1 "$bin/1brc" "${question[@]}"
    copied 1brc "$times" "$bin/1brc" "${question[@]}"
    [[ -z ${BASELINE_DIR-} ]] || copied "1brc (baseline)" "$times" "$BASELINE_DIR/1brc" "${question[@]}"
    race before=warm_memory check=same_file expected="$file.answer"
done

section "Distinct texts" bars seconds peak_mib
for texts in $(at_most $((ROWS / 2500)) 40000) $(at_most $((ROWS / 250)) 400000); do
    open_case "$(in_rows "$texts" texts) under one key" || continue
    for size in 1 999; do
        awk -v texts="$texts" -v size="$size" \
            'BEGIN { key = sprintf("k%0" size "d", 0); for (n = 0; n < texts; n++) print key ",t" n }' >"$file.$size"
        printf 'key,col2_distinct\nk%0*d,%d\n' "$size" 0 "$texts" >"$file.$size.answer"
        own "a key of $((size + 1)) bytes" expected="$file.$size.answer" \
            "$bin/1brc" --io=read --no-header -k 1 -a distinct:2 -f csv "$file.$size"
    done
    race before=warm_memory check=same_file
    rm "$file".{1,999}{,.answer}
done
for keys in $(at_most $((ROWS / 20000 + 1)) 5000) $(at_most $((ROWS / 2000 + 1)) 50000); do
    open_case "$(in_rows "$keys" keys) with 2 rows each" || continue
    awk -v keys="$keys" 'BEGIN {
        for (n = 0; n < 2 * keys; n++) {
            row = "k" n % keys
            for (column = 0; column < 120; column++) row = row "," int(rand() * 1000)
            print row
        }
    }' >"$file"
    for columns in 12 120; do
        question=(-k 1 -v "$(seq -s, 2 $((columns + 1)))" -a distinct -f csv)
        make_table_answer "${question[@]}"
        mv "$file.answer" "$file.$columns"
        own "$columns columns" expected="$file.$columns" "$bin/1brc" --io=read "${question[@]}" "$file"
    done
    race before=warm_memory check=same_file
done

names=$(at_most $((ROWS / 500)) 200000)
section "The challenge's rows with $(in_rows "$names" names) on 16 threads" bars seconds peak_mib
note "With -t, the challenge's rows take the general way, which has no key caches."
for times in 3 30; do
    open_case "$times rows for each name" || continue
    awk -v names="$names" -v times="$times" \
        'BEGIN { for (n = 0; n < times * names; n++) printf "name%06d;%d.5\n", n * 7919 % names, n % 7 }' >"$file"
    make_answer "$file"
    own "1brc -t" "$bin/1brc" -j16 --io=read -t ';' "$file"
    own 1brc "$bin/1brc" -j16 --io=read "$file"
    with_baseline -- -j16 --io=read "$file"
    race before=warm_memory bytes="$(size_of "$file")" check=same_file expected="$file.answer"
done
