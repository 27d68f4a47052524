# From the results of 1brc, wcl and yes, keeps the main cases, each with the tool
# and its fastest peer. Of 1brc's thread counts it keeps the last.

BEGIN {
    FS = ","
    SECTION = 1; CASE = 4; CONTENDER = 5; RATIO = 7
    MAIN_SECTIONS = "^(1brc on |A CSV file|wcl by source|yes by sink)"
    MINOR_CASES = "cold|wc -l|dd "
    OURS = "^(1brc|wcl|read bandwidth)( -|$)| alone$"
}

NR == 1 || $SECTION == "section" && !has_header++ { print }

$SECTION ~ MAIN_SECTIONS && $CASE !~ MINOR_CASES && !/^#/ {
    key = $SECTION "," $CASE
    sub(/ on [0-9]+ threads?$/, "", key)
    if (!(key in tool))
        keys[++count] = key
    if (!seen[$SECTION, $CASE]++) {
        tool[key] = $0
        delete peer[key]
    } else if ($CONTENDER !~ OURS && (!(key in peer) || $RATIO + 0 < least[key])) {
        peer[key] = $0
        least[key] = $RATIO + 0
    }
}

END {
    for (i = 1; i <= count; i++)
        if (keys[i] in peer)
            print tool[keys[i]] "\n" peer[keys[i]]
}
