# How fast does 1brc summarise ordinary tables, beside Polars, DuckDB and ClickHouse?
# shellcheck shell=bash disable=SC2034,SC2154 # bench/run sources this

# summarise TABLE KEYS VALUE: race for the minimum, mean, maximum, count and sum.
summarise() {
    local keys=${2//,/+}
    open_case "${1%.csv}: ${3#l_} by ${keys//l_/}" || return 0
    use_table "$1"
    enter_1brc -k "$2" -v "$3"
    with_baseline check=same_file -- -j "$most_threads" -f csv -k "$2" -v "$3" "$file"
    race_engines "$2" "min:$3,mean:$3,max:$3,count,sum:$3"
}

find_engines
note "Tables of $(in_rows "$table_rows"), but lineitem has 6 for every 10. $(counted "$most_threads" thread)."

section "Summaries of tables" bars seconds gb_per_s
summarise groupby.csv id1 v1
summarise groupby.csv id1,id2 v1
summarise groupby.csv id2,id4 v3
summarise groupby.csv id3 v3
summarise groupby.csv id6 v3
summarise users.csv user amount
summarise doubles.csv sensor reading
summarise lineitem.csv l_returnflag,l_linestatus l_extendedprice
