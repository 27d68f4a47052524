# What does a large result cost, and a ranking within a key?
# shellcheck shell=bash disable=SC2034,SC2154 # bench/run sources this

groups=$((table_rows / 10))
file=$work/groups.csv

# use_groups TIMES: make $file have so many rows for each of $groups items, on average. An item
# has one value in each of the columns few, some and many.
use_groups() {
    [[ ${times_made-} != "$1" ]] || return 0
    times_made=$1
    need_room $(($1 * groups * 40))
    awk -v groups="$groups" -v rows=$(($1 * groups)) 'BEGIN {
        print "few,some,many,item,units"
        for (n = 0; n < rows; n++) {
            item = n < groups ? n * 7919 % groups : int(rand() * groups)
            print "c" item % 10 ",b" item % 1000 ",s" item % (groups / 10) ",p" item "," 1 + int(rand() * 1000)
        }
    }' >"$file"
}

# rank COLUMN: write the answers $file.top and $file.per, by awk and sort.
rank() {
    awk -F, -v name="$1" 'NR == 1 { for (at = 1; $at != name; at++); next } { sum[$at "," $4] += $5 }
        END { for (key in sum) print key "," sum[key] }' "$file" | sort -t, -k3,3nr -k1,1 -k2,2 >"$file.sums"
    echo "$1,item,units_sum" | tee "$file.top" >"$file.per"
    head -n 3 "$file.sums" >>"$file.top"
    awk -F, '++seen[$1] <= 3' "$file.sums" | sort -s -t, -k1,1 >>"$file.per"
}

note "$(in_rows "$groups" groups). $(counted "$most_threads" thread)."

for times in 10 1; do
    section "Ranking within a key with $(counted "$times" row) for each group" bars seconds peak_mib
    for column in few:10 some:1000 many:$((groups / 10)); do
        open_case "${column%:*}: $(in_rows "${column#*:}" values)" || continue
        column=${column%:*}
        use_groups "$times"
        rank "$column"
        question=(-j "$most_threads" -f csv -k "$column,item" -a sum:units --top=3 "$file")
        own --top=3 expected="$file.top" "$bin/1brc" "${question[@]}"
        own "--top=3 --per" expected="$file.per" "$bin/1brc" "${question[@]}" --per="$column"
        race before=warm_memory check=same_file
    done
done

section "Printing every group" bars seconds peak_mib
for answer in "csv sum,count" "table sum,count" "json mean,min,max" "csv sd --sort=sd"; do
    open_case "${answer//,/+}" || continue
    use_groups 2
    read -r format figures order <<<"$answer"
    question=(-f "$format" -k "some,item" -v units -a "$figures" ${order:+"$order"} "$file")
    "$bin/1brc" --isa=sse2 --io=read -j1 "${question[@]}" >"$file.answer"
    own 1brc "$bin/1brc" -j "$most_threads" "${question[@]}"
    with_baseline -- -j "$most_threads" "${question[@]}"
    race before=warm_memory check=same_file expected="$file.answer"
done
