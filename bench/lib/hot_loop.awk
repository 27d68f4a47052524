# From the output of perf annotate, prints the loop around the hottest instruction:
# the shortest stretch that a backward jump closes, or else the lines nearby.

$2 == ":" && $3 ~ /^[0-9a-f]+:$/ {
    text[++count] = $0
    line_at[$3] = count
    if ($4 ~ /^j/ && ($5 ":") in line_at)
        loop_start[count] = line_at[$5 ":"]
    if (!hottest || $1 + 0 > heat) {
        hottest = count
        heat = $1 + 0
    }
}

END {
    for (end = hottest; end <= count; end++)
        if ((end in loop_start) && loop_start[end] <= hottest && (!last || end - loop_start[end] < last - first)) {
            first = loop_start[end]
            last = end
        }
    if (!last) {
        first = hottest - 15
        last = hottest + 15
    }
    for (line = first; line <= last; line++)
        if (line in text)
            print text[line]
}
