# Prints how many times as fast the tools are as their fastest peers, as a Markdown table.
#
# A row is a job in plain words, with the range over the cases of its sections. With
# -v below=N it lists instead every case in which a lead is less than N.

function job_of(section) {
    if (section ~ /^1brc on [0-9]/) return "The One Billion Row Challenge's rows"
    if (section ~ /^(A CSV file|Summaries|Sums and means|Products)/) return "Sums, means and extremes by key, in a CSV file"
    if (section ~ /^(Web logs|A ranking)$/) return "Counts, sums and rankings from a web log"
    if (section == "JSON Lines") return "Counts, sums and means from JSON Lines"
    if (section ~ /^Patterns/) return "Counting what a regular expression finds"
    if (section ~ /gzip file/) return "Logs and tables in gzip files"
    if (section ~ /^wcl /) return "Counting lines, from a cold disk to memory"
    if (section ~ /^yes /) return "Repeating a line into a file or a pipe"
    return section
}

function widen(job, tier, lead) {
    if (!((job, tier) in least) || lead < least[job, tier])
        least[job, tier] = lead
    if (lead > most[job, tier])
        most[job, tier] = lead
}

function range(job, tier,    low, high) {
    if (!((job, tier) in least))
        return ""
    low = figure(least[job, tier])
    high = figure(most[job, tier])
    return low == high ? low : low "-" high
}

# Reads the case that starts at a row: its leads, and its fastest peer.
function read_case(row,    job, fastest) {
    job = below ? cell[row, "section"] ": " cell[row, "case"] : job_of(cell[row, "section"])
    if (!((job, "best") in least))
        jobs[++job_count] = job
    widen(job, "best", cell[row, "lead"] + 0)
    for (row++; row <= row_count && !opens_case(row); row++) {
        if (cell[row, "contender"] ~ /--isa=avx2$/) {
            widen(job, "avx2", cell[row, "lead"] + 0)
            has_avx2 = 1
        }
        if (cell[row, "peer"] && (!fastest || cell[row, "ratio"] + 0 < cell[fastest, "ratio"] + 0))
            fastest = row
    }
    if (!named[job, cell[fastest, "contender"]]++)
        peers[job] = peers[job] (peers[job] == "" ? "" : ", ") cell[fastest, "contender"]
}

function is_close(job) {
    return least[job, "best"] < below + 0 || (job, "avx2") in least && least[job, "avx2"] < below + 0
}

END {
    # On the challenge's rows, the general-purpose tools are not the fastest peers. The program on
    # simdjson is a baseline that nobody could run instead, so it counts only among the losses.
    passed = below ? "^General-purpose" : "^General-purpose|simdjson"
    for (row = 1; row <= row_count; row++)
        if (opens_case(row) && cell[row, "lead"] != "" && cell[row, "section"] !~ passed)
            read_case(row)
    for (i = 1; i <= job_count; i++) {
        job = jobs[i]
        if (below && !is_close(job))
            continue
        if (!printed++) {
            print "| Job | Fastest peer | " (has_avx2 ? "AVX-512 | AVX2 |" : "Times as fast |")
            print "|---|---|--:|" (has_avx2 ? "--:|" : "")
        }
        print "| " job " | " peers[job] " | " range(job, "best") " |" (has_avx2 ? " " range(job, "avx2") " |" : "")
    }
    if (!printed)
        print "There is no such case."
}
