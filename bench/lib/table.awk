# Prints results as Markdown tables that are also aligned for a terminal.
# With -v condensed=1, a section of curves shows only a grid of its speeds, unless
# it is about memory too.

BEGIN {
    count = split("seconds:Time gb_per_s:GB/s ns_per_row:ns/row mean_s:Mean max_s:Max user_s:User " \
        "system_s:System faults:Faults peak_mib:Peak_MiB reads:Reads read_percent:%_in_read " \
        "serial_percent:Serial_% on_16:Speed-up_on_16_cores on_64:Speed-up_on_64_cores", pairs, " ")
    for (i = 1; i <= count; i++) {
        split(pairs[i], pair, ":")
        gsub("_", " ", pair[2])
        heading[pair[1]] = pair[2]
    }
}

function put(line, column, text) {
    grid[line, column] = text
    if (length(text) > width[column])
        width[column] = length(text)
}

# Prints lines 0 to `lines` of the grid, and empties it. The first `labels` columns are text.
function flush(lines, columns, labels,    line, column, rule) {
    for (line = 0; line <= lines; line++) {
        for (column = 1; column <= columns; column++)
            printf "| %" (column <= labels ? "-" : "") width[column] "s ", grid[line, column]
        print "|"
        if (line > 0)
            continue
        for (column = 1; column <= columns; column++) {
            rule = sprintf("%" (width[column] + 1) "s", "")
            gsub(" ", "-", rule)
            printf "|%s%s", rule, column <= labels ? "-" : ":"
        }
        print "|"
    }
    print ""
    split("", grid)
    split("", width)
}

function shown(row, name,    value) {
    value = cell[row, name]
    if (value == "")
        return ""
    if (name ~ /^(seconds|mean_s|max_s|user_s|system_s)$/)
        return duration(value)
    return name ~ /^(faults|reads|read_percent)$/ ? sprintf("%.0f", value) : figure(value)
}

function print_full(section,    wanted, count, row, line, i) {
    count = split(cell[first_row[section], "shown"], wanted, " ")
    put(0, 1, "Case")
    put(0, 2, "Contender")
    put(0, 3, "Time ratio")
    put(0, 4, "Quartiles")
    for (i = 1; i <= count; i++)
        put(0, 4 + i, heading[wanted[i]])

    for (row = first_row[section]; row <= last_row[section]; row++) {
        put(++line, 2, cell[row, "contender"])
        if (opens_case(row)) {
            put(line, 1, cell[row, "case"])
            put(line, 3, "1")
        } else {
            put(line, 3, figure(cell[row, "ratio"]))
            put(line, 4, cell[row, "rounds"] + 0 == 1 ? "one round" : \
                figure(cell[row, "ratio_low"]) "-" figure(cell[row, "ratio_high"]))
        }
        for (i = 1; i <= count; i++)
            put(line, 4 + i, shown(row, wanted[i]))
    }
    flush(line, 4 + count, 2)
}

function print_condensed(section,    line_of, cases, column_of, contenders, lines, columns, row, line, column) {
    lines = enumerate(section, "case", line_of, cases)
    columns = enumerate(section, "contender", column_of, contenders)
    put(0, 1, "GB/s")
    for (row = first_row[section]; row <= last_row[section]; row++) {
        line = line_of[cell[row, "case"]]
        column = 1 + column_of[cell[row, "contender"]]
        put(0, column, cell[row, "contender"])
        put(line, 1, cell[row, "case"])
        put(line, column, shown(row, "gb_per_s"))
    }
    flush(lines, 1 + columns, 1)
}

END {
    for (s = 1; s <= section_count; s++) {
        print "### " cell[first_row[s], "section"] "\n"
        if (condensed && cell[first_row[s], "plot"] == "curves" && cell[first_row[s], "shown"] !~ /peak/)
            print_condensed(s)
        else
            print_full(s)
    }
    for (i = 1; i <= note_count; i++)
        print "- " notes[i]
}
