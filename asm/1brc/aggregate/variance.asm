; var and sd, of a sample. With n values, their sum S and the sum Q of their squares:
;
;   var = (n * Q - S^2) / (n * (n - 1))
;
; In floating point that subtraction would lose the digits that matter. In
; integers it loses nothing. The state is Q, with room for 2^64 squares.

%include "include/macros.inc"
%include "1brc/aggregate/define.inc"

; The words of Q, for values of a size.
%define SQUARES_SIZE(size) (2 * (size) + 8)

define_aggregate var, "var", FIGURE_ROUNDED, NEEDS(VAR) | NEEDS(SUM)
define_form SQUARES_SIZE(NARROW_SIZE), var_add_narrow, integer_merge_3
define_form SQUARES_SIZE(WIDE_SIZE), var_add_wide, integer_merge_5
define_integer_state 2, var_check

define_aggregate sd, "sd", FIGURE_ROUNDED, NEEDS(VAR) | NEEDS(SUM)

; var_add_narrow: add the squares of narrow values.
;   in:    as add_loop
proc var_add_narrow
    add_loop NARROW_SIZE
    imul    rax
    add     [STATE], rax
    adc     [STATE + 8], rdx
    adc     qword [STATE + 16], 0
    end_add_loop
endproc

; var_add_wide: add the squares of wide values. A magnitude high:low has the square
; high^2 * 2^128 + 2 * high * low * 2^64 + low^2, and 2 * high still fits a word.
;   in:    as add_loop
proc var_add_wide
    alias   low,  r9
    alias   high, r10
    alias   kept, r11

    add_loop WIDE_SIZE
    mov     low, rax
    mov     high, rdx
    sar     rdx, 63
    xor     low, rdx
    xor     high, rdx
    sub     low, rdx
    sbb     high, rdx

    lea     rax, [high + high]
    mul     low
    add     [STATE + 8], rax
    adc     rdx, 0
    mov     kept, rdx                   ; belongs to the third word
    mov     rax, high
    mul     high
    add     kept, rax
    adc     rdx, 0
    mov     high, rdx                   ; belongs to the fourth
    mov     rax, low
    mul     low
    add     [STATE], rax
    adc     [STATE + 8], rdx
    adc     [STATE + 16], kept
    adc     [STATE + 24], high
    adc     qword [STATE + 32], 0
    end_add_loop
endproc

; var_spread: work out n * Q - S^2, over n and n - 1.
;   in:    as `finish`
;   out:   rdi = the ratio*, filled
proc var_spread
    save    result=rdi, squares=rsi, values=r8, size=r9
    frame   ratio_size + RATIO_WORDS * 8

    find_state squares, VAR
    find_state rsi, SUM
    mov     rdi, rsp
    lea     edx, [size + 8]
    shr     edx, 3
    call    ratio_load
    call    words_absolute              ; most sums are short, and so are their squares
    call    words_trim
    invoke  words_square, &[rsp + ratio_size], &[rsi * 2], rsp
    mov     rax, rsi
    jmp     .check_zeros
.next_zero:
    mov     qword [rdi + rax * 8], 0
    inc     eax
.check_zeros:
    cmp     eax, RATIO_WORDS
    jb      .next_zero

    mov     rdi, result
    mov     rsi, squares
    lea     edx, [SQUARES_SIZE(size)]
    shr     edx, 3
    invoke  ratio_load, rdi, rsi, rdx, rcx, r8, size
    invoke  words_multiply, rdi, rsi, values
    invoke  words_subtract, rdi, rsi, &[rsp + ratio_size]
    shl     qword [result + ratio.decimals], 1
    mov     [result + ratio.divisors], values
    dec     values
    mov     [result + ratio.divisors + 8], values
    restore
    ret
endproc

; var_finish: give the variance, which one value does not have.
;   in:    as `finish`
proc var_finish
    cmp     r8, 1
    je      .none
    call    var_spread
    mov     ecx, FORM_RATIO
    ret

.none:
    mov     ecx, FORM_NONE
    ret
endproc

; sd_finish: give the root of the variance.
;   in:    as `finish`
proc sd_finish
    call    var_finish
    test    ecx, ecx
    jz      .done
    mov     ecx, FORM_ROOT
.done:
    ret
endproc

; var_check: tell whether some values have this sum of squares. The variance may
; not be negative, and then that of several such states together is not either.
;   in:    as state.check
;   out:   eax = 1 or 0
proc var_check
    frame   ratio_size

    push    rdx
    push    rcx
    push    r8
    call    integer_is_within
    pop     r8
    pop     rcx
    pop     rsi
    test    eax, eax
    jz      .done
    invoke  var_spread, rsp, rsi, rdx, rcx, r8, WIDE_SIZE
    mov     rax, [rdi + ratio.numerator + (RATIO_WORDS - 1) * 8]
    not     rax
    shr     rax, 63
.done:
    restore
    ret
endproc
