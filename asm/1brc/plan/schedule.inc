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
extern schedule_texts   ; (term*) -> the column of its texts, which becomes its .column
extern schedule_ask     ; (term*, ASKS bits): add them to its pick's
extern schedule_zone    ; (term*, 1 if the text of its whole field would be used)
extern schedule_tests   ; (): all steps of the tests

%endif
