# Does 1brc keep its speed on a table that is saved in other ways?
# shellcheck shell=bash disable=SC2034,SC2154 # bench/run sources this

# form LABEL SHARE AWK_PROGRAM [OPTION]...: race on 1/SHARE of groupby.csv, as the program rewrites it.
form() {
    local question
    rm -f "$work/form.csv"
    for question in 'id1 sum:v1' 'id2,id4 min:v3,mean:v3,max:v3'; do
        open_case "$1: ${question##*:} by $(tr , + <<<"${question% *}")" || continue
        if [[ ! -f $work/form.csv ]]; then
            use_table groupby.csv
            need_room "$(size_of "$file")"
            head -n $((table_rows / $2)) "$file" | awk -F, -v OFS=, "$3" >"$work/form.csv"
        fi
        file=$work/form.csv
        enter_1brc -k "${question% *}" -a "${question#* }" "${@:4}"
        with_baseline -- -j "$most_threads" -f csv -k "${question% *}" -a "${question#* }" "${@:4}" "$file"
        race bytes="$(size_of "$file")" check=same_file expected="$file.answer"
    done
}

note "Half of groupby.csv, of $(in_rows "$table_rows"); with 80 columns, a tenth. $(counted "$most_threads" thread)."

section "Forms of a table" bars seconds gb_per_s
# shellcheck disable=SC2016 # for awk
{
    form plain 2 '1'
    form CRLF 2 '{ print $0 "\r" }'
    form "all quoted" 2 '{ gsub(/,/, "\",\""); print "\"" $0 "\"" }'
    form "a tenth empty" 2 'NR > 1 { for (i = 1; i <= NF; i++) if (rand() < 0.1) $i = "" } 1'
    form "decimal commas" 2 '{ gsub(/,/, ";"); sub(/\./, ","); print }' --decimal-comma
    form "80 columns" 10 '{ row = $0; for (i = 0; i < 71; i++) row = row "," (NR > 1 ? $(i % 9 + 1) : "c" i); print row }'
}
