; The sum, the least and the greatest of a column in one loop, since the commonest question
; asks for all three. Their states are neighbours, and the loop gets the sum's offset.

%include "include/macros.inc"
%include "1brc/aggregate/define.inc"

%if AGGREGATE_MIN != AGGREGATE_SUM + 1 || AGGREGATE_MAX != AGGREGATE_SUM + 2
    %error the three must follow each other
%endif

; add_to_totals: few values lie beyond those before them, so one branch passes over both stores.
%macro add_to_totals 0
    add_to_sum
    mov     rdx, [STATE - NARROW_SIZE]
    cmp     rax, rdx
    jl      %%beyond
    cmp     rax, [STATE - 2 * NARROW_SIZE]
    jle     %%done
%%beyond:
    cmp     rax, rdx
    cmovl   rdx, rax
    mov     [STATE - NARROW_SIZE], rdx
    cmp     rax, [STATE - 2 * NARROW_SIZE]
    cmovl   rax, [STATE - 2 * NARROW_SIZE]
    mov     [STATE - 2 * NARROW_SIZE], rax
%%done:
%endmacro

; totals_add_narrow: add narrow values to all three.
;   in:    as add_loop
proc totals_add_narrow
    add_in_fours add_to_totals
endproc

; totals_add_wide: add wide values to all three. Moving those costs more than a branch that
; is seldom taken.
;   in:    as add_loop
proc totals_add_wide
    add_loop WIDE_SIZE
    mov     r9, rdx
    sar     r9, 63
    add     [STATE], rax
    adc     [STATE + 8], rdx
    adc     [STATE + 16], r9
    mov     r9, rdx
    cmp     rax, [STATE - WIDE_SIZE]
    sbb     r9, [STATE - WIDE_SIZE + 8]
    jl      .least
.check_greatest:
    mov     r9, [STATE - 2 * WIDE_SIZE + 8]
    cmp     [STATE - 2 * WIDE_SIZE], rax
    sbb     r9, rdx
    jl      .greatest
.advance:
    end_add_loop

.least:
    mov     [STATE - WIDE_SIZE], rax
    mov     [STATE - WIDE_SIZE + 8], rdx
    jmp     .check_greatest
.greatest:
    mov     [STATE - 2 * WIDE_SIZE], rax
    mov     [STATE - 2 * WIDE_SIZE + 8], rdx
    jmp     .advance
endproc
