; The table of 1brc's options, which is also its help.

%include "include/macros.inc"
%include "runtime/options.inc"
%include "input/options.inc"

; handlers.asm
extern plan_take_delimiter, plan_take_header, plan_take_skip, plan_take_comment
extern plan_take_decimal_comma, plan_take_skip_missing, plan_take_skip_bad, plan_take_strict
extern plan_take_range, plan_take_output, plan_take_precision, plan_take_merge
extern plan_take_no_header, plan_take_describe, plan_take_sort, plan_take_reverse, plan_take_top
extern plan_take_per
; having.asm
extern having_take
; question.asm, items.asm, filter.asm and extract.asm
extern question_take_keys, question_take_values, items_take_list, filter_take_test
extern extract_take_pattern, extract_take_source

; reading.asm
extern plan_take_quotes, plan_take_log, plan_take_thousands, plan_take_missing
extern plan_take_dates, plan_take_zone
extern plan_take_ragged, plan_take_as_is, plan_take_from

options_begin plan_options, \
    "Usage: 1brc [OPTION]... [FILE]...", LF, \
    "Group the rows of CSV, TSV, JSON Lines, logs or name;value files by a key, and", LF, \
    "print exact figures for each key. With no FILE, or for -, read standard input.", LF, \
    "Input may be compressed with gzip, zstd, xz, bzip2 or lz4."

option_group "The question (COL is a name, N, -1 for the last, 0 for the line, or as below):"
option  'k', "key", "COL[,COL]...", question_take_keys, \
        "key columns (default: 1); none gives one overall row"
option  'v', "value", "COL,...", question_take_values, \
        "value columns (default: the second of two; where", LF, "there is none, -k alone counts rows)"
option  'a', "aggregate", "LIST", items_take_list, \
        "[TITLE=]NAME[:COL], of count, sum, min, max, mean,", LF, \
        "sd, var, median, p0 to p100, distinct and share", LF, \
        "(default: min, mean, max, count and sum)"
option  'w', "where", "TEST", filter_take_test, \
        "keep the rows that pass a test such as 'size>=100',", LF, \
        "'day=2026-01' or 'to!=$from or n>1', with", LF, \
        "= != < <= > >= ~ (contains) !~ =~ (matches) or !=~"
option  'e', "extract", "REGEX", extract_take_pattern, \
        "keep the lines that match, and count them by the", LF, \
        "groups; (?<name>...) and \1, \2 are columns"
option  0, "in", "COL", extract_take_source, "let each later -e read this column, not the line"

option_group "The answer:"
option  0, "sort", "TITLE", plan_take_sort, "put the largest of this figure first"
option  0, "reverse", "", plan_take_reverse, "turn the order around"
option  0, "top", "N", plan_take_top, "keep N rows, ranked by --sort or the first figure"
option  0, "per", "COL", plan_take_per, "keep them for each value of this key column"
option  0, "having", "TEST", having_take, "keep the groups that pass a test like 'count>=100'"
option  'f', "format", "FORMAT", plan_take_output, "1brc, table, bars, tsv, csv, json or partial"
option  'p', "precision", "N", plan_take_precision, "give means and other rounded figures N decimals"
option  0, "merge", "", plan_take_merge, "combine the results of -f partial"
option  0, "describe", "", plan_take_describe, "only show how a file is read, and its columns"

option_group "Rows:"
option  0, "from", "FORMAT", plan_take_from, "csv, log, json, logfmt, w3c, syslog or lines"
option  't', "delimiter", "CHAR", plan_take_delimiter, \
        "the delimiter: a character, tab, or space for", LF, \
        "runs of blanks (default: one of ; tab , |)"
option  'H', "header", "", plan_take_header, "the first row of each file names the columns"
option  0, "no-header", "", plan_take_no_header, "the first row is data, whatever it looks like"
option  0, "skip", "N", plan_take_skip, "drop the first N lines of each file"
option  0, "comment", "CHAR", plan_take_comment, "drop lines that start with CHAR"
option  0, "quotes", "STYLE", plan_take_quotes, \
        "double (default), backslash for \", '"', " too, or none"
option  0, "log", "", plan_take_log, "--from=log: the access logs of Apache and nginx"
option  0, "ragged", "", plan_take_ragged, "allow rows of any width"
option  0, "as-is", "", plan_take_as_is, \
        "count a total, a repeated header and other rows in", LF, \
        "doubt; let titles differ, and a member be in no row"
option  0, "skip-bad", "", plan_take_skip_bad, "skip every unreadable row"
option  0, "strict", "", plan_take_strict, "accept only the challenge's rows"
option  0, "range", "START:END", plan_take_range, "read the rows that begin in these bytes"

option_group "Values:"
option  0, "decimal-comma", "", plan_take_decimal_comma, "read 1,234 as 1.234"
option  0, "thousands", "", plan_take_thousands, "read 1,299.99, 1 299.99 and 1'299.99"
option  0, "dates", "FORM", plan_take_dates, \
        "dmy or mdy for 01/02/2026; unix for any number"
option  0, "zone", "ZONE", plan_take_zone, "convert times to UTC, or an offset like +01:00"
option  0, "missing", "TEXT", plan_take_missing, "TEXT is a missing value too; skip its rows"
option  0, "skip-missing", "", plan_take_skip_missing, \
        "skip rows whose value is empty, NA, N/A, NaN or null"

option_group "Running:"
input_options
option_short_help
options_end "Derived columns, wherever a COL is named:", LF, \
    "  COL:1-7                 those characters", LF, \
    "  COL:lower               in small letters", LF, \
    "  COL:bin100              rounded down to a multiple of 100", LF, \
    "  COL:5m                  the start of a time's bucket, in s m h d w mo y", LF, \
    "  COL:%H                  a time, by %Y %m %d %H %M %S %u %a %b %F as in date", LF, \
    "  price*(1-cut), $3-$2    exact + - * /; one time less another gives seconds", LF, \
    "  status>=500             a test as 1 or 0, so mean gives a rate", LF, LF, \
    "Examples:", LF, \
    "  1brc measurements.txt", LF, \
    "  1brc -k path -a count --top=10 access.log.gz", LF, \
    "  1brc -k http.route -a count,p99:ms -w level=error app.jsonl", LF, \
    "  1brc -k endpoint -v ms -a count,p50,p99 --sort=p99 timings.tsv", LF, \
    "  1brc -k time:5m -a 'count,errors=mean:status>=500' access.log", LF, \
    "  1brc -k date:1mo -a 'revenue=sum:price*qty' -w city=Oslo -f bars sales.csv"
