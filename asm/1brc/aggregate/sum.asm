; sum and mean. A sum is one word longer than a value, so 2^64 values fit it.

%include "include/macros.inc"
%include "1brc/aggregate/define.inc"

define_aggregate sum, "sum", FIGURE_EXACT, NEEDS(SUM)
define_form NARROW_SIZE + 8, sum_add_narrow, integer_merge_2
define_form WIDE_SIZE + 8, sum_add_wide, integer_merge_3
define_integer_state 1, sum_check

define_aggregate mean, "mean", FIGURE_ROUNDED, NEEDS(SUM)

; sum_add_narrow: add narrow values.
;   in:    as add_loop
proc sum_add_narrow
    add_in_fours add_to_sum
endproc

; sum_add_wide: add wide values.
;   in:    as add_loop
proc sum_add_wide
    add_loop WIDE_SIZE
    mov     r9, rdx
    sar     r9, 63
    add     [STATE], rax
    adc     [STATE + 8], rdx
    adc     [STATE + 16], r9
    end_add_loop
endproc

; sum_finish: give the sum.
;   in:    as `finish`
proc sum_finish
    mov     r8d, 1
    jmp     mean_finish
endproc

; mean_finish: divide the sum by the count.
;   in:    as `finish`
proc mean_finish
    find_state rsi, SUM
    jmp     ratio_of_sum
endproc

; sum_check: tell whether some values have this sum. If the least and the greatest
; are known, one value is each of those, and the others lie between.
;   in:    as state.check
;   out:   eax = 1 or 0
proc sum_check
    alias   total,  rbx
    alias   least,  rbp
    alias   most,   r12
    alias   others, r13

    cmp     dword [rcx + AGGREGATE_MIN * 4], 0
    je      integer_is_within
    cmp     dword [rcx + AGGREGATE_MAX * 4], 0
    je      integer_is_within
    save    total=rdi, least, most, others

    lea     others, [r8 - 1]
    mov     least, rdx
    find_state least, MIN
    mov     most, rdx
    find_state most, MAX

    invoke  sum_compare_bound, rdi, least, most, others
    jg      .impossible
    invoke  sum_compare_bound, total, most, least, others
    jl      .impossible
    mov     eax, 1
    restore
    ret

.impossible:
    xor     eax, eax
    restore
    ret
endproc

; sum_compare_bound: compare count * repeated + single with a wide sum.
;   in:    rdi = the sum; rsi, rdx = the wide values `repeated` and `single`; rcx = the count
;   out:   the flags, for a signed jump
proc sum_compare_bound
    alias   total, r10
    alias   count, r11
    %assign SUM_WORDS WIDE_SIZE / 8 + 1
    frame   2 * SUM_WORDS * 8

    mov     total, rdi
    mov     count, rcx
    push    rsi
    invoke  words_extend, &[rsp + 8 + SUM_WORDS * 8], SUM_WORDS, rdx, WIDE_SIZE / 8
    pop     rdx
    invoke  words_extend, rsp, rsi, rdx, rcx
    invoke  words_multiply, rdi, rsi, count
    invoke  words_add, rdi, rsi, &[rsp + SUM_WORDS * 8]
    invoke  words_compare, rdi, rsi, total
    restore
    ret
endproc
