# How fast does 1brc answer the questions of H2O.ai and TPC-H, beside the engines?
# shellcheck shell=bash disable=SC2034,SC2154 # bench/run sources this

# ask KEYS FIGURES [TEST]: race on $file.
ask() {
    enter_1brc -k "$1" -a "$2" ${3:+-w "$3"}
    with_baseline check=same_file -- -j "$most_threads" -f csv -k "$1" -a "$2" ${3:+-w "$3"} "$file"
    race_engines "$@"
}

# ask_groupby LABEL KEYS FIGURES
ask_groupby() {
    open_case "$1" || return 0
    use_table groupby.csv
    ask "${@:2}"
}

find_engines
note "groupby.csv has $(in_rows "$table_rows"), and lineitem.csv 6 for every 10. $(counted "$most_threads" thread)."

section "Sums and means" bars seconds gb_per_s
ask_groupby "H2O 1: sum by id1" id1 sum:v1
ask_groupby "H2O 2: sum by id1+id2" id1,id2 sum:v1
ask_groupby "H2O 3: sum and mean by id3" id3 sum:v1,mean:v3
ask_groupby "H2O 4: three means by id4" id4 mean:v1,mean:v2,mean:v3
ask_groupby "H2O 5: three sums by id6" id6 sum:v1,sum:v2,sum:v3
if open_case "H2O 10: a group for each row"; then
    note "H2O 10 gets the first fifth of the table."
    use_part groupby.csv 5
    ask id1,id2,id3,id4,id5,id6 sum:v3,count
fi
if open_case "TPC-H 1 less its products"; then
    use_table lineitem.csv
    ask l_returnflag,l_linestatus \
        sum:l_quantity,sum:l_extendedprice,mean:l_quantity,mean:l_extendedprice,mean:l_discount,count \
        'l_shipdate<=1998-09-02'
fi

section "Medians and distinct counts" bars seconds gb_per_s
ask_groupby "H2O 6: median and sd by id4+id5" id4,id5 median:v3,sd:v3
ask_groupby "distinct id5 by id1" id1 distinct:id5
ask_groupby "distinct id3 by id1" id1 distinct:id3
