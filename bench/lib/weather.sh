# shellcheck shell=bash disable=SC2034,SC2154 # bench/run joins the files of lib/
# The CSV input for 1brc, and its answer.

weather_rows=$(at_most $((ROWS / 10)) 10000000)

# weather: print four years of daily weather in two cities, real if it is at hand.
weather() {
    if [[ -f $data/noaa-weather.csv ]]; then
        cat "$data/noaa-weather.csv"
        return
    fi
    awk 'BEGIN {
        print "location,date,precipitation,temp_max,temp_min,wind,weather"
        split("sun rain fog drizzle snow", skies, " ")
        for (row = 0; row < 2922; row++) {
            day = row % 1461
            low = 9 - 10 * cos(day / 58.1) + 8 * (rand() - 0.5)
            printf "%s,%d-%02d-%02d,%.1f,%.1f,%.1f,%.1f,%s\n", (row < 1461 ? "Seattle" : "New York"),
                2012 + day / 366, 1 + day / 31 % 12, 1 + day % 28, 40 * rand() ^ 8,
                low + 12 * rand(), low, 9 * rand(), skies[1 + int(5 * rand() ^ 2)]
        }
    }'
}

# make_csv SHAPE: write $file, the weather repeated to a tenth of ROWS, and its answer,
# which repeating does not change. Sets $csv_rows to the exact count.
make_csv() {
    local once=$work/once body=$work/body output=$work/output expected=$file.answer quote='' lines times
    [[ $1 != quoted ]] || quote='s/[^,]*/"&"/g'
    [[ -f $data/noaa-weather.csv ]] || note "The CSV file is generated, in the shape of NOAA's daily weather."
    weather >"$once"
    "$bin/1brc" -k location -v temp_min "$once" >"$expected"
    "$bench/lib/query" awk awk csv "$once" 1 >"$output"
    same_summary || die "$case_label: 1brc and awk disagree"

    sed "1d; $quote" "$once" >"$body"
    lines=$(wc -l <"$body") times=$(((weather_rows + lines - 1) / lines))
    csv_rows=$((lines * times))
    rm -f "$file"
    need_room $(($(size_of "$body") * times))
    {
        sed "$quote; q" "$once"
        repeat_file "$body" "$times"
    } >"$file"
}
