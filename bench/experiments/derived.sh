# What do buckets of time and arithmetic cost, and how fast is the whole of TPC-H's query 1?
# shellcheck shell=bash disable=SC2034,SC2154 # bench/run sources this

# enter_question LABEL OPTION...: enter 1brc with a question and an answer of its own.
enter_question() {
    local answer=$file.answer${#labels[@]}
    make_table_answer "${@:2}"
    mv "$file.answer" "$answer"
    own "$1" expected="$answer" "$bin/1brc" -j "$most_threads" -f csv "${@:2}" "$file"
}

# beside LABEL TABLE PLAIN DERIVED: race two questions, each a list of options without blanks in them.
beside() {
    local plain derived
    open_case "$1" || return 0
    use_table "$2"
    read -ra plain <<<"$3"
    read -ra derived <<<"$4"
    enter_question "the column" "${plain[@]}"
    enter_question derived "${derived[@]}"
    race bytes="$(size_of "$file")" check=same_file
}

find_engines
note "lineitem.csv has $(in_rows "${TABLE_ROWS[lineitem.csv]}"), and the web log $(in_rows "${TABLE_ROWS[access.log]}")."
note "1brc and the engines have $(counted "$most_threads" thread)."

section "Products" bars seconds gb_per_s
if open_case "TPC-H 1"; then
    use_table lineitem.csv
    keys=l_returnflag,l_linestatus net='l_extendedprice*(1-l_discount)' shipped='l_shipdate<=1998-09-02'
    figures="sum:l_quantity,sum:l_extendedprice,sum:$net,sum:$net*(1+l_tax)"
    figures+=,mean:l_quantity,mean:l_extendedprice,mean:l_discount,count
    enter_1brc -k "$keys" -a "$figures" -w "$shipped"
    race_engines "$keys" "$figures" "$shipped"
fi

section "Buckets of a web log" bars seconds gb_per_s
if open_case "requests in five minutes"; then
    use_table access.log
    enter_question "by status" -k status -a count
    enter_question "by time:5m" -k time:5m -a count
    race bytes="$(size_of "$file")" check=same_file
fi

section "A derived column beside the column itself" bars seconds gb_per_s
beside "a rate" access.log '-k method -a mean:status' '-k method -a mean:status>=500'
beside "small letters" access.log '-k method' '-k method:lower'
beside "bins" access.log '-k status' '-k bytes:bin1000'
beside "months in no order" lineitem.csv '-k l_shipdate' '-k l_shipdate:1mo'
beside "a quotient" lineitem.csv '-k l_shipmode -a mean:l_extendedprice,mean:l_quantity' \
    '-k l_shipmode -a mean:l_extendedprice/l_quantity'
