; The table of 1brc's options, which is also its help.

%include "include/macros.inc"
%include "runtime/options.inc"
%include "input/options.inc"

; handlers.asm
extern plan_take_delimiter, plan_take_header, plan_take_skip, plan_take_comment
extern plan_take_decimal_comma, plan_take_skip_missing, plan_take_skip_bad, plan_take_strict
extern plan_take_range, plan_take_format, plan_take_precision, plan_take_merge
extern plan_take_keys, plan_take_value

; reading.asm
extern plan_take_quotes, plan_take_log, plan_take_thousands, plan_take_missing

options_begin plan_options, \
    "Usage: 1brc [OPTION]... [FILE]...", LF, \
    "Print the exact minimum, mean and maximum of a value for each key, over the rows", LF, \
    "of CSV, TSV or name;value files. With no FILE, or for -, read standard input."

option_group "The question:"
option  'k', "key", "COL[,COL]...", plan_take_keys, \
        "key columns, by number or name (default: 1);", LF, "none gives one overall row"
option  'v', "value", "COL", plan_take_value, "the value column (default: 2)"

option_group "The answer:"
option  'f', "format", "FORMAT", plan_take_format, \
        "1brc (default), table, tsv, csv, json or partial"
option  'p', "precision", "N", plan_take_precision, "print the mean with N decimals"
option  0, "merge", "", plan_take_merge, "combine the results of -f partial"

option_group "Rows:"
option  't', "delimiter", "CHAR", plan_take_delimiter, \
        "the delimiter: a character, tab, or space for", LF, \
        "runs of blanks (default: one of ; tab , |)"
option  'H', "header", "", plan_take_header, "the first row of each file names the columns"
option  0, "skip", "N", plan_take_skip, "drop the first N lines of each file"
option  0, "comment", "CHAR", plan_take_comment, "drop lines that start with CHAR"
later_option 0, "quotes", "STYLE", plan_take_quotes, \
        "double (default), backslash for \", '"', " too, or none"
later_option 0, "log", "", plan_take_log, "read the access logs of Apache and nginx"
option  0, "skip-bad", "", plan_take_skip_bad, "skip every unreadable row"
option  0, "strict", "", plan_take_strict, "accept only the challenge's rows"
option  0, "range", "START:END", plan_take_range, "read the rows that begin in these bytes"

option_group "Values:"
option  0, "decimal-comma", "", plan_take_decimal_comma, "read 1,234 as 1.234"
later_option 0, "thousands", "", plan_take_thousands, "read 1,299.99, 1 299.99 and 1'299.99"
later_option 0, "missing", "TEXT", plan_take_missing, "TEXT is a missing value too; skip its rows"
option  0, "skip-missing", "", plan_take_skip_missing, \
        "skip rows whose value is empty, NA, N/A, NaN or null"

option_group "Running:"
input_options
option_short_help
options_end "Examples:", LF, \
    "  1brc measurements.txt", LF, \
    "  1brc -k location -v temp_min -f table weather.csv", LF, \
    "  zcat access.log.gz | 1brc -t space -k 7 -v 8 --skip-bad -f tsv"
