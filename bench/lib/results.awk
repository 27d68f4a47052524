# Reads CSV files of results for table.awk, plot.awk and leads.awk, and formats figures.
#
#   cell[ROW, NAME]                 rows count from 1
#   first_row[S], last_row[S]       of each of section_count sections
#   notes[1..note_count]            the first describes the machine

BEGIN { FS = "," }

/^# / {
    notes[++note_count] = substr($0, 3)
    next
}

$1 == "section" {
    name_count = split($0, names, ",")
    next
}

{
    row_count++
    for (field = 1; field <= name_count; field++)
        cell[row_count, names[field]] = $field
    if ($1 != cell[row_count - 1, "section"])
        first_row[++section_count] = row_count
    last_row[section_count] = row_count
}

# Three digits, but no exponent.
function figure(value) {
    value += 0
    if (value == 0)
        return "0"
    return sprintf(value >= 99.95 ? "%.0f" : value >= 9.995 ? "%.1f" : value >= 0.1 ? "%.2f" : "%.4f", value)
}

function duration(seconds) {
    seconds += 0
    if (seconds >= 1)
        return figure(seconds) " s"
    return seconds >= 0.001 ? figure(seconds * 1e3) " ms" : figure(seconds * 1e6) " us"
}

function opens_case(row) {
    return cell[row, "case"] != cell[row - 1, "case"] || cell[row, "section"] != cell[row - 1, "section"]
}

# Numbers the distinct values of a column within a section, both ways. Returns their count.
function enumerate(section, name, number_of, value_of,    row, count) {
    split("", number_of)
    for (row = first_row[section]; row <= last_row[section]; row++)
        if (!(cell[row, name] in number_of))
            value_of[number_of[cell[row, name]] = ++count] = cell[row, name]
    return count
}
