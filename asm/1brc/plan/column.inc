; Columns as the command line names them, and finding them in a file's first row.

%ifndef COLUMN_INC
%define COLUMN_INC

%include "1brc/plan/plan.inc"

struc cell
    .text: resq 1
    .size: resq 1
endstruc

; The first row of a file, or the names of a web log's columns.
struc heading
    .cells:     resq 1  ; the address of a `cell` for each field
    .count:     resq 1
    .has_names: resb 1  ; 1 if the row is known to hold names
    .is_data:   resb 1  ; 1 if it is known not to
    .is_ragged: resb 1  ; 1 if other rows may have more fields
                resb 5
endstruc

; What column_locate returns in edx.
LOCATED_NOWHERE equ 0
LOCATED_TWICE   equ 1   ; several fields have the name
LOCATED_FIELD   equ 2

extern column_read      ; (column*, text, size) -> eax = 1 for a name, 0 for a number, -1 for neither
extern column_default   ; (column*, number)
extern column_as_name   ; (column*): take all that was typed as a name
extern column_copy      ; (column*, the column* to copy)
extern column_equals    ; (column*, column*) -> eax = 1 if both are written alike
extern column_is_literal ; (column*, heading*) -> eax = 1 if a field is really named like -1 or x:1-3
extern column_find_name ; (name, size, heading*) -> as column_locate
extern column_locate    ; (column*, heading*) -> edx = a LOCATED; rax = a number as in column.number

%endif
