; What the command line asks for. Constant once request_parse has returned.

%ifndef REQUEST_INC
%define REQUEST_INC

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
extern request_columns      ; a column for each slot
extern request_key_count
extern request_delimiter
extern request_skip
extern request_range_start, request_range_end
extern request_format
extern request_precision    ; or -1

; Bytes; 0 when not asked for.
extern request_comment
extern request_chose_layout ; -t, -k or -v
extern request_header       ; -H, or a column given by name
extern request_range, request_strict, request_merge
extern request_decimal_comma, request_skip_missing, request_skip_bad

extern request_parse    ; (argc, argv) -> rax = operand count, rdx = their array

%endif
