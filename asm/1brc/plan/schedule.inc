; What the files that list the steps share.

%ifndef SCHEDULE_INC
%define SCHEDULE_INC

%include "1brc/plan/figures.inc"

; What entries can keep of times.
TIMES_STATES equ 1 << AGGREGATE_COUNT | 1 << AGGREGATE_MIN | 1 << AGGREGATE_MAX

; each_term TERM, ARRAY, STRUC, END ... next_term: loop over an array of the plan, while
; `index` is below the plan's member END. The caller sets the first index.
%macro each_term 4
    %push   each_term
    dec     index
%$next:
    inc     index
    cmp     index, [the_plan + plan.%4]
    jae     %$done
    element %1, %2, %3, index
%endmacro

%macro next_term 0
    jmp     %$next
%$done:
    %pop    each_term
%endmacro

; These three take (STEP, input, two arguments), append a step and give its step*.
extern schedule_add
extern schedule_read    ; one that reads its input
extern schedule_flag    ; and may flag rows

extern schedule_drop    ; (): drop the flagged rows, if there may be any
extern schedule_derive  ; (STEP, input, two arguments) -> the column that such a step makes
extern schedule_marks   ; (a column of numbers) -> the step* that looks at its decimal marks
extern schedule_keep    ; (column, step*): that step reads it too
extern schedule_guard   ; (a column of values, condition* or 0): its problems make rows bad
extern schedule_ask     ; (term*, ASKS bits): add them to its pick's
extern schedule_zone    ; (term*, 1 if the text of its whole field would be used)
extern schedule_tests   ; (): all steps of the tests

; These take a term*, and the condition* whose side it is or 0. They give a column.
extern schedule_column  ; what its suffix or its expression makes, or else its pick
extern schedule_texts   ; its texts, which become its .column
extern schedule_operand ; its numbers, which are guarded
extern schedule_operate ; (an OPERATION, condition* or 0, two columns of numbers) -> their results
extern schedule_is_made ; (term*) -> the zero flag, set if a step makes it as numbers; keeps all but rax and r11

%endif
