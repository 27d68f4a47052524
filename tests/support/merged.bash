# Checks that hold for one run, in every way of 1brc.bash, and for the merged partials of ranges.
# shellcheck disable=SC2154 # run sets output

# answers ROWS INPUT OPTION...: the run gives these rows without their titles, with spaces
# between cells. So do the merged partials of ranges.
answers() {
    local cut
    try "${@:2}" -f tsv
    same "$(sed 1d out | tr '\t' ' ')" "$1"
    for cut in 9 16 $(($(wc -c <in) - 12)); do
        same "$(by_ranges "${cut#-}" "${@:3}" | sed 1d | tr '\t' ' ')" "$1"
    done
}

# by_ranges OFFSET OPTION...: cut `in` there, and merge the partials by way of another.
by_ranges() {
    {
        "$BRC" "${@:2}" -f partial --range=":$1" in &&
            "$BRC" "${@:2}" -f partial --range="$1:" in || echo failed
    } 2>/dev/null | "$BRC" --merge -f partial | "$BRC" --merge -f tsv
}

# doubts MESSAGE INPUT OPTION...: there is no result, from one run or from ranges.
doubts() {
    local cut
    is_refused "$@"
    for cut in 9 16 $(($(wc -c <in) - 4)); do
        run -1 --separate-stderr by_ranges "$cut" "${@:3}"
        same "$output" ''
    done
}

# many COUNT ROW: so many rows, as a format for printf.
many() {
    printf -- "${2//%/%%%%}\\\\n%.0s" $(seq "$1")
}
