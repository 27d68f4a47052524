; Steps: what is done to a block of rows. The plan lists them, and a block walks the list.
; Each kind is a row of the table below, and a routine in steps/:
;
;   NAME_run    rdi = worker*, with rows; rsi = step*
;
; A kind that makes a column may have a suffix, as COL:FROM-TO has:
;
;   NAME_read   rdi, rsi = start and end of the text after the colon, where no digit follows;
;               rdx = the step's arguments to fill -> eax = 1 if it is that suffix, else 0

%ifndef STEP_INC
%define STEP_INC

; each_step MACRO: the table of steps, as `MACRO NAME, name` for each row. A row defines
; STEP_NAME, and stands for name_step, which define_step makes.
%macro each_step 1
    ; These make their output column from their input.
    %1 PART, part
    %1 NUMBER, number
    %1 TIME, time
    %1 EITHER, either
    %1 SIDE, side
    %1 LOWER, lower
    %1 BUCKET, bucket
    %1 FORMAT, format
    %1 BIN, bin
    %1 CONSTANT, constant
    %1 OPERAND, operand
    %1 ARITHMETIC, arithmetic
    %1 SPELL, spell
    %1 VERDICT, verdict
    ; These change the texts of picks.
    %1 EXTRACT, extract
    %1 ZONE, zone
    ; These choose the rows.
    %1 TEST, test
    %1 CHECK, check
    %1 DROP, drop
    ; These count them.
    %1 MARKS, marks
    %1 ROUNDED, rounded
    %1 CODES, codes
    %1 GROUP, group
    %1 MISSING, missing
    %1 DISTINCT, distinct
    %1 ADD, add
    %1 TRIM, trim
    %1 NAMES, names
%endmacro

STEP_NONE equ 0
%assign STEP_KINDS 1
%macro number_step 2
    STEP_%1 equ STEP_KINDS
    %assign STEP_KINDS STEP_KINDS + 1
%endmacro
each_step number_step
%unmacro number_step 2

; The type of a column.
TYPE_TEXT   equ 0
TYPE_NUMBER equ 1
TYPE_TIME   equ 2
%define TYPE_NAMES "text", "number"     ; those of subjects, for partials; each has at most 7 bytes

struc step_kind
    .run:   resd 1      ; `offsets`
    .type:  resd 1      ; of the column that it makes
    .read:  resd 1      ; `offsets`; 0 if it has no suffix
    .takes: resd 1      ; the type of a suffix's input
endstruc

; define_step NAME[, TYPE[, READ[, TAKES]]]: a row whose routine is NAME_run.
%macro define_step 1-4 TYPE_TEXT, $, TYPE_TEXT
    constant %1_step, 4
    offsets %1_run
    dd      %2
    offsets %3
    dd      %4
%endmacro

; What STEP_ARITHMETIC does. All before the last may have narrow results.
OPERATION_ADD      equ 0
OPERATION_SUBTRACT equ 1
OPERATION_MULTIPLY equ 2
OPERATION_FLOOR    equ 3    ; for STEP_BIN
OPERATION_DIVIDE   equ 4

STEP_ARGUMENTS equ 2
struc step
    .run:       resq 1
    .input:     resq 1      ; a column
    .output:    resq 1      ; a column, if it makes one
    .arguments: resq STEP_ARGUMENTS
endstruc

extern step_kind_at     ; (STEP) -> step_kind*; only rax and r11 change

%endif
