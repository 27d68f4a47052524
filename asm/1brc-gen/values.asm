; The distributions of values.
;
; A distribution is a weight for each outcome, out of 2^32. Walker's alias method
; divides the weights among columns of equal height, each of which holds its own
; outcome and at most one other, its alias. With weights A 1, B 2, C 6 and height 3:
;
;   column A   A C C
;   column B   B B C
;   column C   C C C
;
; A draw picks a column and a height in it, so it takes one load and one compare.
; It still reaches the far tails: a Gaussian goes out to about six deviations.
;
; The floating-point steps are additions, multiplications and divisions, which
; every x86-64 CPU rounds alike.

%include "include/macros.inc"
%include "runtime/number.inc"
%include "1brc-gen/values.inc"

TOTAL_WEIGHT  equ 1 << 32
COLUMN_HEIGHT equ TOTAL_WEIGHT / OUTCOMES
TEXT_COUNT    equ OUTCOMES + 2 * MAX_TENTHS
ZERO_TEXT     equ ZERO_OUTCOME + MAX_TENTHS

; In the uniform workload every mean is 0, so the outcome just above 99.9 is never
; needed for a value. It is used for -0.0.
MINUS_ZERO      equ MAX_TENTHS + 1
MINUS_ZERO_TEXT equ `-0.0\n` | 5 << TEXT_SIZE_SHIFT

section .rodata
align 8, db 0
one:  dq 1.0
half: dq 0.5
peak_times_deviation: dq 1713444047.2   ; TOTAL_WEIGHT / sqrt(2 pi)

variable value_columns, OUTCOMES * 4, CACHE_LINE
variable value_texts,   TEXT_COUNT * 8, CACHE_LINE
variable value_weights, OUTCOMES * 4

; values_gaussian: prepare values that spread normally round the mean.
;   in:    edi = the deviation, in tenths, from 50 to 150
;   out:   nothing
proc values_gaussian
    alias   center,   rsi
    alias   distance, rcx
    alias   weight,   xmm1
    alias   ratio,    xmm2
    alias   decay,    xmm3

    cvtsi2sd xmm0, edi
    movsd   weight, [peak_times_deviation]
    divsd   weight, xmm0

    ; With x = 1 / (2 deviation^2), distance d has the weight exp(-x d^2). Each
    ; weight is the last times a ratio that starts at exp(-x) and shrinks by
    ; exp(-2x). x is so small that exp(-x) is 1 - x (1 - x / 2).
    mulsd   xmm0, xmm0
    movsd   xmm4, [half]
    divsd   xmm4, xmm0
    movsd   xmm0, [half]
    mulsd   xmm0, xmm4
    subsd   xmm0, [one]
    mulsd   xmm0, xmm4
    movsd   ratio, [one]
    addsd   ratio, xmm0
    movapd  decay, ratio
    mulsd   decay, ratio

    lea     center, [value_weights + ZERO_OUTCOME * 4]
    mov     distance.d, 1
.next_distance:
    mulsd   weight, ratio
    mulsd   ratio, decay
    cvtsd2si eax, weight
    mov     [center + distance * 4], eax
    imul    rdx, distance, -4
    mov     [center + rdx], eax
    inc     distance.d
    cmp     distance.d, ZERO_OUTCOME
    jb      .next_distance

    call    values_fill_columns
    jmp     values_write_texts
endproc

; values_uniform: prepare values that are all equally likely; half the zeros are -0.0.
;   in:    nothing
;   out:   nothing
proc values_uniform
    lea     rdi, [value_weights + (ZERO_OUTCOME - MAX_TENTHS) * 4]
    mov     eax, TOTAL_WEIGHT / (2 * MAX_TENTHS + 1)
    mov     ecx, 2 * MAX_TENTHS + 1
    rep stosd
    shr     eax, 1
    mov     [value_weights + (ZERO_OUTCOME + MINUS_ZERO) * 4], eax

    call    values_fill_columns
    call    values_write_texts
    mov     rax, MINUS_ZERO_TEXT
    mov     [value_texts + (ZERO_TEXT + MINUS_ZERO) * 8], rax
    ret
endproc

; values_fill_columns: fill value_columns from value_weights, which it overwrites.
; First the weight of ZERO_OUTCOME is set so that the total is exactly TOTAL_WEIGHT.
;   in:    nothing
;   out:   nothing
proc values_fill_columns
    alias   weights, rsi
    alias   columns, rdi
    alias   outcome, rcx
    alias   donor,   r8
    alias   waiting, r9
    frame   OUTCOMES * 4

    ; The total is 2^32, so in 32 bits the rest is minus the sum.
    lea     weights, [value_weights]
    lea     columns, [value_columns]
    xor     eax, eax
    mov     [weights + ZERO_OUTCOME * 4], eax
    xor     outcome.d, outcome.d
.next_weight:
    sub     eax, [weights + outcome * 4]
    inc     outcome.d
    cmp     outcome.d, OUTCOMES
    jb      .next_weight
    mov     [weights + ZERO_OUTCOME * 4], eax

    ; Each column starts with only its own outcome. Those whose weight is less than
    ; the column's height are listed on the stack, to be topped up by a donor.
    xor     waiting.d, waiting.d
.next_column:
    dec     outcome.d
    mov     [columns + outcome * 4], outcome.d
    mov     [rsp + waiting * 4], outcome.d
    cmp     dword [weights + outcome * 4], COLUMN_HEIGHT
    adc     waiting.d, 0
    test    outcome.d, outcome.d
    jnz     .next_column

    ; The total is exact, so while one column is short, another has weight to spare.
    mov     donor, -1
.next_donor:
    inc     donor
.next_short:
    test    waiting.d, waiting.d
    jz      .done
    cmp     dword [weights + donor * 4], COLUMN_HEIGHT
    jbe     .next_donor
    dec     waiting.d
    mov     outcome.d, [rsp + waiting * 4]
    mov     eax, [weights + outcome * 4]
    lea     edx, [rax - COLUMN_HEIGHT]
    shl     eax, OUTCOME_BITS
    or      eax, donor.d
    mov     [columns + outcome * 4], eax

    ; The donor may now be too light for its own column, and then joins the list.
    add     [weights + donor * 4], edx
    mov     [rsp + waiting * 4], donor.d
    cmp     dword [weights + donor * 4], COLUMN_HEIGHT
    adc     waiting.d, 0
    jmp     .next_short
.done:
    restore
    ret
endproc

; values_write_texts: fill value_texts. Values out of range become the nearest in it.
;   in:    nothing
;   out:   nothing
proc values_write_texts
    save    entry, tenths

    lea     entry, [value_texts]
    mov     tenths.d, -ZERO_TEXT
.next_text:
    invoke  values_write_text, entry, tenths.d
    add     entry, 8
    inc     tenths.d
    cmp     tenths.d, TEXT_COUNT - ZERO_TEXT
    jl      .next_text
    restore
    ret
endproc

; values_write_text: fill one entry of value_texts.
;   in:    rdi = the entry; esi = tenths, signed
;   out:   nothing
proc values_write_text
    save    entry=rdi, cursor=rdi, decimal

    test    esi, esi
    jns     .magnitude
    mov     byte [cursor], '-'
    inc     cursor
    neg     esi
.magnitude:
    mov     eax, MAX_TENTHS
    cmp     esi, eax
    cmovb   eax, esi
    xor     edx, edx
    mov     ecx, 10
    div     ecx
    lea     decimal.d, [rdx + '0']
    invoke  number_write, cursor, eax
    lea     cursor, [cursor + rax + 3]
    mov     byte [cursor - 3], '.'
    mov     [cursor - 2], decimal.b
    mov     byte [cursor - 1], LF
    sub     cursor, entry
    mov     [entry + TEXT_SIZE_SHIFT / 8], cursor.b
    restore
    ret
endproc
