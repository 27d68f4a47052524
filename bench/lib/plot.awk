# Prints a gnuplot script that draws results as one SVG, a panel per section.
#
# Bars show speed, scaled to the fastest contender of each case, so that cases in
# microseconds and in seconds can share a panel. Curves show GB/s over the cases.

BEGIN {
    # In pixels.
    WIDTH = 900
    TITLE = 40
    BAR = 19
    CURVES = 300
    FOOT = 30

    FIRST_COLOUR = "0x0072b2"
    AVX2_COLOUR = "0x56b4e9"
    OTHER_COLOUR = "0xb0b0b0"
    colour_count = split("0072b2 d55e00 009e73 cc79a7 e69f00 56b4e9 000000", colours, " ")
}

function quoted(text) {
    gsub("'", "''", text)
    return "'" text "'"
}

# The height of a section's bars, in bars; cases are half a bar apart.
function bar_lines(section,    number_of, value_of) {
    return last_row[section] - first_row[section] + 1 + enumerate(section, "case", number_of, value_of) / 2
}

function panel_height(section) {
    return TITLE + (cell[first_row[section], "plot"] == "curves" ? CURVES : BAR * bar_lines(section))
}

# Starts a panel below the last one. Its margins are in pixels.
function open_panel(section, left, right, bottom) {
    print "reset"
    printf "set label %s at screen 0.015, %f font 'sans-serif Bold,15'\n",
        quoted(cell[first_row[section], "section"]), 1 - (used + TITLE / 2) / height
    printf "set tmargin at screen %f\n", 1 - (used + TITLE) / height
    used += panel_height(section)
    printf "set bmargin at screen %f\n", 1 - (used - bottom) / height
    printf "set lmargin at screen %f; set rmargin at screen %f\n", left / WIDTH, 1 - right / WIDTH
    if (section == section_count)
        printf "set label %s at screen 0.015, %f font ',11' textcolor '#606060'\n", quoted(notes[1] ". Longer or higher is faster."), FOOT / 2 / height
}

function bar_text(row) {
    return (cell[row, "gb_per_s"] == "" ? duration(cell[row, "seconds"]) : figure(cell[row, "gb_per_s"]) " GB/s") \
        (opens_case(row) ? "" : "  (" figure(cell[row, "ratio"]) "x the time)")
}

function bar_colour(row) {
    return opens_case(row) ? FIRST_COLOUR : cell[row, "contender"] ~ /--isa=avx2$/ ? AVX2_COLOUR : OTHER_COLOUR
}

function draw_bars(section,    row, least, y, share, bars) {
    open_panel(section, 400, 210, 0)
    for (row = first_row[section]; row <= last_row[section]; row++)
        if (opens_case(row) || cell[row, "ratio"] + 0 < least[cell[row, "case"]])
            least[cell[row, "case"]] = cell[row, "ratio"] + 0

    for (row = first_row[section]; row <= last_row[section]; row++) {
        y += opens_case(row) && y ? 1.5 : 1
        share = least[cell[row, "case"]] / cell[row, "ratio"]
        if (opens_case(row))
            printf "set label %s at screen 0.015, first %f\n", quoted(cell[row, "case"]), y
        printf "set label %s at -0.03, %f right\n", quoted(cell[row, "contender"]), y
        printf "set label %s at %f, %f\n", quoted(bar_text(row)), share + 0.03, y
        bars = bars y " " share " " bar_colour(row) "\n"
    }
    print "unset border; unset tics; unset key; set style fill solid noborder"
    printf "plot [0:1] [%f:0.5] '-' using 2:1:(0):2:($1-0.38):($1+0.38):3 with boxxyerror linecolor rgb variable\n",
        bar_lines(section) + 0.5
    print bars "e"
}

function draw_curves(section,    x_of, cases, curve_of, curves, case_count, curve_count, row, rate, low, high, points, i) {
    open_panel(section, 100, 210, 35)
    case_count = enumerate(section, "case", x_of, cases)
    curve_count = enumerate(section, "contender", curve_of, curves)
    for (row = first_row[section]; row <= last_row[section]; row++) {
        rate = cell[row, "gb_per_s"] + 0
        low = !low || rate < low ? rate : low
        high = rate > high ? rate : high
        i = curve_of[cell[row, "contender"]]
        points[i] = points[i] x_of[cell[row, "case"]] " " rate "\n"
    }

    print (high > 50 * low ? "set logscale y" : "set yrange [0:" 1.1 * high "]")
    print "set border 3; set tics nomirror; set grid ytics linecolor '#d0d0d0'; set ylabel 'GB/s'"
    print "set key at graph 1.02, 1 left top Left reverse; set xtics () font ',11'"
    for (i = 1; i <= case_count; i++)
        printf "set xtics add (%s %d)\n", quoted(cases[i]), i
    printf "plot [0.5:%f]", case_count + 0.5
    for (i = 1; i <= curve_count; i++)
        printf "%s '-' title %s with linespoints linewidth 2 pointtype 7 pointsize 0.6 linecolor '#%s'",
            (i > 1 ? "," : ""), quoted(curves[i]), colours[(i - 1) % colour_count + 1]
    print ""
    for (i = 1; i <= curve_count; i++)
        print points[i] "e"
}

END {
    height = FOOT
    for (s = 1; s <= section_count; s++)
        height += panel_height(s)
    printf "set terminal svg size %d,%d font 'sans-serif,13' noenhanced background 'white'\n", WIDTH, height
    print "set multiplot"
    for (s = 1; s <= section_count; s++) {
        if (cell[first_row[s], "plot"] == "curves")
            draw_curves(s)
        else
            draw_bars(s)
    }
    print "unset multiplot"
}
