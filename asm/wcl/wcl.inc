; What the parts of wcl share.

%ifndef WCL_INC
%define WCL_INC

; The bits of request_counters.
COUNT_LINES equ 1
COUNT_BYTES equ 2

TOTAL_AUTO   equ 0
TOTAL_ALWAYS equ 1
TOTAL_ONLY   equ 2
TOTAL_NEVER  equ 3
%define TOTAL_NAMES "auto|always|only|never"

; The states of an item.
ITEM_WAITING  equ 0
ITEM_COUNTED  equ 1     ; it has a row, perhaps with a failure
ITEM_UNUSABLE equ 2     ; it has only a failure

; One input. All but the name start as zero.
struc item
    .name:    resq 1    ; 0 for standard input without a name
    .size:    resq 1    ; by stat, of a regular file
    .lines:   resq 1
    .bytes:   resq 1
    .failure: resq 1
    .type:    resd 1    ; S_IFREG and so on; 0 if stat failed or was not called
    .state:   resd 1
endstruc

; Bytes, from the options.
extern request_counters, request_total
extern request_list     ; the value of --files0-from, or 0

extern item_count       ; (item*, worker or ALL_WORKERS)
extern item_note_output ; (): call before item_examine
extern item_examine     ; (item*, worker): stat it, and count it at once if it is a small file
extern item_is_stdin    ; (item*) -> ZF set if so

extern batch_run        ; (items, how many, 1 if they are all the inputs)
extern batch_finish     ; () -> the exit status, after printing the total
extern batch_fail       ; () -> rdi = output_stderr, as error_begin; the exit status becomes 1

extern list_run         ; (): count the files that request_list names
extern list_is_stdin    ; () -> ZF set if the list is standard input

extern row_width        ; 64 bits: the least width of a count
extern row_print        ; (item*)

extern quote_if_needed  ; (output*, name)
extern quote_always     ; (output*, name)

%endif
