# Turns samples into a CSV file with a row per contender and case.
#
# A sample is "section,plot,columns,case,contender,round,NAME=VALUE NAME=VALUE...".
# Each figure is the median of the rounds. A ratio is the contender's time per
# byte over that of the case's first contender in the same round; its spread is
# given by the quartiles. A lead is the same ratio for the case's fastest peer over
# a contender that is no peer.

BEGIN {
    FS = ","
    # Each column is name:figure:divisor.
    column_count = split("bytes:bytes:1 seconds:ns:1e9 gb_per_s:rate:1 ns_per_row:row_ns:1 " \
        "mean_s:mean_ns:1e9 max_s:max_ns:1e9 user_s:user_us:1e6 system_s:system_us:1e6 " \
        "faults:faults:1 peak_mib:peak_kib:1024 reads:reads:1 read_percent:read_percent:1 " \
        "serial_percent:serial_percent:1 on_16:on_16:1 on_64:on_64:1 peer:peer:1 lead:lead:1", columns, " ")
}

function record(name, value) {
    values[row, name, ++counts[row, name]] = value + 0
}

# The value that the share q of a figure's values lie below.
function quantile(row, name, q,    n, i, j, value, sorted, position) {
    n = counts[row, name]
    for (i = 1; i <= n; i++) {
        value = values[row, name, i]
        for (j = i; j > 1 && sorted[j - 1] > value; j--)
            sorted[j] = sorted[j - 1]
        sorted[j] = value
    }
    position = 1 + q * (n - 1)
    i = int(position)
    return sorted[i] + (position - i) * (sorted[i + 1] - sorted[i])
}

{
    row = $1 "," $2 "," $3 "," $4 "," $5
    if (!((row, "ns") in counts))
        rows[++row_count] = row

    split("", sample)
    n = split($7, pairs, " ")
    for (i = 1; i <= n; i++) {
        split(pairs[i], pair, "=")
        if (!(pair[1] in sample))
            record(pair[1], sample[pair[1]] = pair[2] + 0)
    }
    if (sample["bytes"])
        record("rate", sample["bytes"] / sample["ns"])
    if (sample["rows"])
        record("row_ns", sample["ns"] / sample["rows"])

    cost = sample["ns"] / (sample["bytes"] ? sample["bytes"] : 1)
    if (!(($1, $4, $6) in first_cost))
        first_cost[$1, $4, $6] = cost
    record("ratio", cost / first_cost[$1, $4, $6])
    case_of[row] = $1 "," $4
    costs[row, $6] = cost
}

function record_leads(    r, fastest, peer, round) {
    for (r = 1; r <= row_count; r++) {
        row = rows[r]
        if (!((row, "peer") in counts))
            continue
        if (!(case_of[row] in fastest) || quantile(row, "ratio", 0.5) < quantile(fastest[case_of[row]], "ratio", 0.5))
            fastest[case_of[row]] = row
    }
    for (r = 1; r <= row_count; r++) {
        row = rows[r]
        if ((row, "peer") in counts || !(case_of[row] in fastest))
            continue
        peer = fastest[case_of[row]]
        for (round = 1; (peer, round) in costs; round++)
            record("lead", costs[peer, round] / costs[row, round])
    }
}

END {
    record_leads()
    printf "section,plot,shown,case,contender,rounds,ratio,ratio_low,ratio_high"
    for (c = 1; c <= column_count; c++)
        printf ",%s", substr(columns[c], 1, index(columns[c], ":") - 1)
    print ""

    for (r = 1; r <= row_count; r++) {
        row = rows[r]
        printf "%s,%d,%.4g,%.4g,%.4g", row, counts[row, "ns"], quantile(row, "ratio", 0.5),
            quantile(row, "ratio", 0.25), quantile(row, "ratio", 0.75)
        for (c = 1; c <= column_count; c++) {
            split(columns[c], column, ":")
            if (!((row, column[2]) in counts))
                printf ","
            else
                printf column[3] == 1 ? ",%.12g" : ",%.6g", quantile(row, column[2], 0.5) / column[3]
        }
        print ""
    }
}
