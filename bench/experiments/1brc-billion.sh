# How long does the whole challenge take, ten times ROWS?
# shellcheck shell=bash disable=SC2034,SC2153,SC2154 # bench/run sources this

rows=$((10 * ROWS))
file=$work/rows

add_named_peers challenge BRC_PEERS
note_names

section "The whole challenge" bars seconds gb_per_s
if open_case "$(in_rows "$rows") on $(counted "$most_threads" thread)"; then
    make_rows "$file" standard "$rows"
    own 1brc check=same_file "$bin/1brc" -j "$most_threads" "$file"
    with_avx2 check=same_file -- -j "$most_threads" "$file"
    enter_peers challenge '' enter "$file" "$most_threads"
    own wcl check=same_text expected="$rows $file" "$bin/wcl" -j "$most_threads" "$file"
    race bytes="$(size_of "$file")" check=same_summary expected="$file.answer"
fi
