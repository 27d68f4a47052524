# Filters results for a headline plot. Of the main cases it keeps the tool, its AVX2 tier and its
# fastest peer. Of cases that differ only in their thread count it keeps the last.

BEGIN {
    FS = ","
    MAIN_SECTIONS = "^(1brc on [0-9]|wcl by source|yes by sink|Summaries of tables|Web logs|A ranking)"
    MINOR_CASES = "cold|wc -l|dd |-t space"
}

NR == 1 { print }

/^# / { next }

$1 == "section" {
    if (!("case" in at))
        print
    for (field = 1; field <= NF; field++)
        at[$field] = field
    next
}

$1 ~ MAIN_SECTIONS && $at["case"] !~ MINOR_CASES {
    key = $1 "," $at["case"]
    sub(/ on [0-9]+ threads?$/, "", key)
    if (!(key in ours))
        keys[++count] = key
    if (!seen[$1, $at["case"]]++) {
        ours[key] = $0
        delete peer[key]
    } else if ($at["contender"] ~ /--isa=avx2$/) {
        ours[key] = ours[key] "\n" $0
    } else if ($at["peer"] && (!(key in peer) || $at["ratio"] + 0 < least[key])) {
        peer[key] = $0
        least[key] = $at["ratio"] + 0
    }
}

END {
    for (i = 1; i <= count; i++)
        if (keys[i] in peer)
            print ours[keys[i]] "\n" peer[keys[i]]
}
