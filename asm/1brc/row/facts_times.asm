; Refusing times that cannot be taken together. Only all files or partials tell that.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/value/time.inc"
%include "1brc/plan/plan.inc"
%include "1brc/row/facts.inc"

; Summer time moves a clock by so much.
WIDEST_SPREAD equ HOUR

; spread_of FACT: set rax to the width of a fact's range in the facts named `column`; 0 if it has none.
%macro spread_of 1
    mov     rax, [column + facts.most + %1 * 8]
    sub     rax, [column + facts.least + %1 * 8]
%endmacro

; facts_check_times: check each column's facts.
;   fails: with a message
proc facts_check_times
    alias   column, r9
    lea     column, [facts_first - facts.next]
.next_column:
    mov     column, [column + facts.next]
    test    column, column
    jz      .done
    mov     rsi, [column + facts.title]
    mov     rdx, [column + facts.title_size]
    lea_string rdi, "column '%Q' has times whose offsets differ by more than an hour ", \
                    "(--zone=UTC, or a zone such as --zone=+01:00, converts them)"
    spread_of FACT_OFFSET
    cmp     rax, WIDEST_SPREAD
    ja      error_fatal
    cmp     byte [the_plan + plan.as_is], 0
    jne     .order
    bt      dword [column + facts.known], FACT_REGION
    jnc     .order
    lea_string rdi, "column '%Q' has times of several zones, whose names do not tell their offsets ", \
                    "(write offsets such as -08:00; --as-is takes the clocks as they are written)"
    spread_of FACT_REGION
    jnz     error_fatal
    bt      dword [column + facts.known], FACT_OFFSET
    jc      error_fatal
.order:
    lea_string rdi, "column '%Q' has the day first in one input and the month in another, ", \
                    "so a bound could be either (write it like 2026-01-31)"
    spread_of FACT_ORDER
    jnz     error_fatal
    jmp     .next_column
.done:
    ret
endproc
