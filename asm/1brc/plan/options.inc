; What the command line asks for. Constant once plan_parse has returned.

%ifndef PLAN_OPTIONS_INC
%define PLAN_OPTIONS_INC

FORMAT_1BRC    equ 0
FORMAT_TABLE   equ 1
FORMAT_TSV     equ 2
FORMAT_CSV     equ 3
FORMAT_JSON    equ 4
FORMAT_PARTIAL equ 5
%define FORMAT_NAMES "1brc|table|tsv|csv|json|partial"

MEAN_MAX_DECIMALS equ 100

MAX_KEY_COLUMNS equ 32

; A row's fields of interest are kept in slots: the value, then the keys.
SLOT_VALUE equ 0
SLOT_KEYS  equ 1
SLOT_COUNT equ SLOT_KEYS + MAX_KEY_COLUMNS

; In place of a delimiter's byte.
DELIMITER_UNKNOWN equ 0
DELIMITER_BLANKS  equ ' ' + 256

struc column
    .name:      resq 1  ; as it was typed; 0 for a default
    .name_size: resq 1
    .number:    resq 1  ; from 1; 0 if the header must tell
endstruc

; Quadwords.
extern plan_columns      ; a column for each slot
extern plan_key_count
extern plan_delimiter
extern plan_skip
extern plan_range_start, plan_range_end
extern plan_format
extern plan_precision    ; or -1

; Bytes; 0 when not asked for.
extern plan_comment
extern plan_chose_layout ; -t, -k or -v
extern plan_header       ; -H, or a column given by name
extern plan_range, plan_strict, plan_merge
extern plan_decimal_comma, plan_skip_missing, plan_skip_bad

extern plan_parse    ; (argc, argv) -> rax = operand count, rdx = their array

%endif
