# Does any kind of input make 1brc much slower per byte than the 413 keys do?
# shellcheck shell=bash disable=SC2034,SC2153,SC2154 # bench/run sources this

BLOCK_ROWS=1000000
base=$work/rows
file=$work/cliff
cpus=$(nproc)

need_base() {
    [[ -f $base ]] || make_rows "$base" standard "$ROWS"
    base_bytes=$(size_of "$base")
}

# with_names FORMAT COUNT: print rows whose names are a printf FORMAT of 1 to COUNT.
with_names() {
    awk -v format="$1;12.5\n" -v count="$2" 'BEGIN { for (i = 1; i <= count; i++) printf format, i }' >"$work/names"
    from_names
}

# from_names: print about as many bytes as the base file has, with the names in $work/names.
from_names() {
    local row_bytes=$(($(size_of "$work/names") / $(wc -l <"$work/names")))
    "$bin/1brc-gen" --seed=1 --stations="$work/names" $((base_bytes / row_bytes + 1))
}

# one_byte_apart: print rows whose 10000 names of 100 bytes each differ from a
# common one in a single byte, which is never among the first or last 8.
one_byte_apart() {
    awk 'BEGIN {
        plain = sprintf("%0100d", 0)
        for (i = 0; i < 10000; i++) {
            at = 9 + i % 84
            code = 1 + int(i / 84)
            code += (code >= 9) * 5
            code += (code >= 48)
            code += (code >= 59)
            printf "%s%c%s;12.5\n", substr(plain, 1, at - 1), code, substr(plain, at + 1)
        }
    }' >"$work/names"
    from_names
}

# with_crlf: print the base file's first rows with CRLF, over and over.
with_crlf() {
    local rows
    rows=$(at_most "$ROWS" "$BLOCK_ROWS")
    head -n "$rows" "$base" | sed 's/$/\r/' >"$work/block"
    repeat_file "$work/block" $((ROWS / rows))
}

# sorted: print the base file's first rows in order, each key's repeated to make up ROWS.
sorted() {
    local rows
    rows=$(at_most "$ROWS" "$BLOCK_ROWS")
    head -n "$rows" "$base" | sort -s -t';' -k1,1 | awk -F';' -v times=$((ROWS / rows)) '
        function flush() { for (i = 0; i < times; i++) printf "%s", run; run = "" }
        $1 != name { flush(); name = $1 }
        { run = run $0 "\n" }
        END { flush() }'
}

# brc LABEL FILE [OPTION]...: enter 1brc on a file that has an answer.
brc() {
    own "$1" bytes="$(size_of "$2")" expected="$2.answer" "$bin/1brc" "${@:3}" "$2"
}

# cliff LABEL COMMAND...: race the rows that COMMAND prints against the base file.
cliff() {
    local threads
    rm -f "$file"
    for threads in $(thread_counts); do
        open_case "$1 on $(counted "$threads" thread)" || continue
        if [[ ! -f $file ]]; then
            need_base
            need_room $((base_bytes + base_bytes / 8))
            "${@:2}" >"$file"
            make_answer "$file"
        fi
        brc "413 keys" "$base" -j "$threads"
        brc "$1" "$file" -j "$threads"
        with_baseline bytes="$(size_of "$file")" expected="$file.answer" -- -j "$threads" "$file"
        race check=same_file
    done
    rm -f "$file"
}

add_named_peers challenge BRC_PEERS
find_coreutils wc WCL_PEERS -l
note_names
note "Each file is about as large as $(in_rows "$ROWS") of the 413 keys."

section "1brc by kind of input" bars gb_per_s
cliff CRLF with_crlf
cliff sensor_000123 with_names 'sensor_%06d' 10000
cliff URLs with_names 'https://example.org/api/v2/devices/%d/readings/latest.json' 10000
cliff "one byte apart" one_byte_apart
cliff sorted sorted
cliff "a single key" with_names 'Station%d' 1

section "1brc from a pipe and on threads" bars seconds gb_per_s
if open_case pipe; then
    need_base
    # shellcheck disable=SC2016 # for the contender's shell
    piped=(sh -c 'cat "$0" | "$@"' "$base")
    own "1brc from cat" expected="$base.answer" "${piped[@]}" "$bin/1brc"
    variant "1brc --io=splice from cat" expected="$base.answer" "${piped[@]}" "$bin/1brc" --io=splice
    own "wc -l from cat" check=same_text expected="$ROWS" "${piped[@]}" wc -l
    brc "1brc -j1" "$base" -j1
    race bytes="$base_bytes" check=same_file
fi
if ((cpus > 1)) && open_case threads; then
    need_base
    for threads in $(printf '%s\n' "$cpus" 1 64 | awk '!seen[$0]++'); do
        brc "1brc -j$threads" "$base" -j "$threads"
    done
    enter_peers challenge " on $cpus" enter "$base" "$cpus"
    enter_peers challenge " on 1" enter "$base" 1
    race bytes="$base_bytes" check=same_summary expected="$base.answer"
fi

section "1brc on a tiny file" bars seconds
if open_case "ten rows"; then
    make_rows "$file" standard 10
    own 1brc check=same_file expected="$file.answer" "$bin/1brc" "$file"
    enter_peers wc " wc -l" enter "$file"
    race expected="10 $file" brief=1
fi
if open_case "1000 rows"; then
    make_rows "$file" standard 1000
    own 1brc "$bin/1brc" "$file"
    with_baseline -- "$file"
    race check=same_file expected="$file.answer" brief=1
fi
