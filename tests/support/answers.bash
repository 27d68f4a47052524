# shellcheck shell=bash
# Checking the answer to a question, or its refusal. The test file sets SALES.

# answers ROWS INPUT OPTION...: ROWS are those of -f csv, with a blank after each but the last.
answers() {
    try "${@:2}" -f csv
    same "$(tr -d '"' <out | paste -sd' ')" "$1"
}

# refuses MESSAGE OPTION...: on SALES.
refuses() {
    is_refused "$1" "$SALES" "${@:2}"
}
