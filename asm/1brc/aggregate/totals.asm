; The sum, the least and the greatest of a column in one loop, since the commonest question
; asks for all three. Their states are neighbours, and the loop gets the sum's offset.

%include "include/macros.inc"
%include "1brc/aggregate/define.inc"

%if AGGREGATE_MIN != AGGREGATE_SUM + 1 || AGGREGATE_MAX != AGGREGATE_SUM + 2
    %error the three must follow each other
%endif

; So many values of a block may lie beyond those before them, until the rest is taken to do so too.
MOST_SURPRISES equ 4

; keep_extremes: store the least and the greatest, whether or not they change.
%macro keep_extremes 0
    mov     rdx, [STATE - NARROW_SIZE]
    cmp     rax, rdx
    cmovl   rdx, rax
    mov     [STATE - NARROW_SIZE], rdx
    cmp     rax, [STATE - 2 * NARROW_SIZE]
    cmovl   rax, [STATE - 2 * NARROW_SIZE]
    mov     [STATE - 2 * NARROW_SIZE], rax
%endmacro

%macro add_or_pass 0
    add_to_sum
    cmp     rax, [STATE - NARROW_SIZE]
    jl      %%beyond
    cmp     rax, [STATE - 2 * NARROW_SIZE]
    jle     %%done
%%beyond:
    keep_extremes
    lea     rdx, [ROWS_LEFT]
    dec     surprises.d
    jz      totals_add_steadily
%%done:
%endmacro

%macro add_and_keep 0
    add_to_sum
    keep_extremes
%endmacro

; totals_add_narrow: add narrow values to all three. Where keys have many rows, few values lie
; beyond those before them, and a branch passes over both stores.
;   in:    as add_loop
proc totals_add_narrow
    alias   surprises, r10
    mov     surprises.d, MOST_SURPRISES
    add_in_fours add_or_pass
endproc

; totals_add_steadily: the same without a branch, which keys with few rows would mislead.
;   in:    as add_loop, but the count may be 0
proc totals_add_steadily
    add_in_fours add_and_keep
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
