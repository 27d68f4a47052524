; What the table of options shares with the files that handle its rows.

%ifndef PLAN_OPTIONS_INC
%define PLAN_OPTIONS_INC

%include "runtime/options.inc"

extern plan_options     ; the option_table
extern plan_row_option  ; the last option_row given that changes how rows are read, or 0
extern plan_said_header ; a byte: 1 after -H
extern plan_sort_title  ; the value of --sort, or 0
extern plan_per_names   ; the value of --per, or 0
extern bounds_read      ; (): once all options are known, see what each test compares

; note_row_option: remember the option at hand as one that --strict and --merge
; rule out. Clobbers rax.
%macro note_row_option 0
    mov     rax, [options_current]
    mov     [plan_row_option], rax
%endmacro

; switch NAME[, STEP]: the handler of an option that only sets plan.NAME.
%macro switch 1-2
proc plan_take_%1
    %2
    mov     byte [the_plan + plan.%1], 1
    ret
endproc
%endmacro

%endif
