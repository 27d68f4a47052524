; Arithmetic on wide values. Products and quotients are worked out on the magnitudes, in up to four
; words, and get their sign at the end.

%include "include/macros.inc"
%include "1brc/aggregate/shape.inc"
%include "1brc/value/exact.inc"
%include "1brc/value/number.inc"
%include "1brc/value/problem.inc"

; 10^37, the least magnitude that is too large.
LIMIT_HIGH equ 0x0785_ee10_d5da_46d9
LIMIT_LOW  equ 0x00f4_36a0_0000_0000

; negate_if HIGH, LOW, MASK: negate two words if a mask is all ones.
%macro negate_if 3
    xor     %2, %3
    xor     %1, %3
    sub     %2, %3
    sbb     %1, %3
%endmacro

; take_signs SIGN: make both operands magnitudes, and SIGN all ones if just one was negative.
%macro take_signs 1
    mov     %1, rsi
    sar     %1, 63
    negate_if rsi, rdi, %1
    mov     rax, rcx
    sar     rax, 63
    negate_if rcx, rdx, rax
    xor     %1, rax
%endmacro

; exact_parse: read a constant.
;   in:    rdi, rsi = the start and the end of its text
;   out:   as exact.inc says
;   reads: 8 bytes past the end
proc exact_parse
    call    number_trim
    invoke  style_parse, rdi, rsi, 0
    test    ecx, ecx
    jnz     .done
    test    r8d, NUMBER_TINY
    jnz     .misfit
    test    rdx, rdx
    js      .misfit
.done:
    ret

.misfit:
    mov     ecx, PROBLEM_TOO_LARGE
    ret
endproc

; exact_finish: check a result, and give it its sign.
;   in:    rdx:rax = its magnitude; r8 = all ones for a negative one, else 0
;   out:   as exact.inc says
proc exact_finish
    mov     rcx, LIMIT_LOW
    mov     rsi, LIMIT_HIGH
    mov     rdi, rdx
    cmp     rax, rcx
    sbb     rdi, rsi
    mov     ecx, PROBLEM_TOO_LARGE
    jae     .done
    negate_if rdx, rax, r8
    xor     ecx, ecx
.done:
    ret
endproc

; exact_subtract: subtract.
;   in:    as exact.inc says
proc exact_subtract
    negate_if rcx, rdx, -1
    jmp     exact_add
endproc

; exact_add: add.
;   in:    as exact.inc says
proc exact_add
    add     rdi, rdx
    adc     rsi, rcx
    mov     r8, rsi
    sar     r8, 63
    negate_if rsi, rdi, r8
    mov     rax, rdi
    mov     rdx, rsi
    jmp     exact_finish
endproc

; exact_multiply: multiply.
;   in:    as exact.inc says
proc exact_multiply
    alias   sign,   r8
    alias   low,    r9                  ; three words of the product
    alias   middle, r10
    alias   high,   r11
    take_signs sign
    mov     low, rdx

    ; No upper half has more than 59 bits, so the two middle products cannot carry.
    mov     rax, rsi
    mul     low
    mov     middle, rax
    mov     high, rdx
    mov     rax, rdi
    mul     rcx
    add     middle, rax
    adc     high, rdx
    mov     rax, rdi
    mul     low
    mov     low, WIDE_ONE / 2
    add     low, rax
    adc     middle, rdx
    adc     high, 0
    imul    rsi, rcx
    jo      .too_large
    add     high, rsi

    mov     rcx, WIDE_ONE
    cmp     high, rcx
    jae     .too_large
    mov     rdx, high
    mov     rax, middle
    div     rcx
    mov     high, rax
    mov     rax, low
    div     rcx
    mov     rdx, high
    jmp     exact_finish

.too_large:
    mov     ecx, PROBLEM_TOO_LARGE
    ret
endproc

; exact_divide: divide.
;   in:    as exact.inc says
proc exact_divide
    alias   high,   r8                  ; three words of the dividend, in the result's unit
    alias   middle, r9
    alias   low,    r10
    save    sign
    take_signs sign
    mov     r11, rdx
    or      rdx, rcx
    jz      .by_zero

    ; Half of the divisor is added, for the rounding.
    mov     low, r11
    mov     middle, rcx
    shr     middle, 1
    rcr     low, 1
    mov     high, WIDE_ONE
    mov     rax, rdi
    mul     high
    add     low, rax
    adc     middle, rdx
    mov     rax, rsi
    mul     high
    add     middle, rax
    adc     rdx, 0
    mov     high, rdx
    invoke  exact_divide_words, r11, rcx
    mov     r8, sign
    restore
    jmp     exact_finish

.by_zero:
    mov     ecx, PROBLEM_MISSING
    restore
    ret
endproc

; exact_floor: round down to a multiple.
;   in:    as exact.inc says
proc exact_floor
    save    sign, low=rdx, high=rcx
    take_signs sign
    test    sign, sign
    jz      .divide
    add     rdi, low                    ; down is away from zero
    adc     rsi, high
    sub     rdi, 1
    sbb     rsi, 0
.divide:
    mov     r10, rdi
    mov     r9, rsi
    xor     r8d, r8d
    invoke  exact_divide_words, low, high
    imul    high, rax
    imul    rdx, low
    add     high, rdx
    mul     low
    add     rdx, high
    mov     r8, sign
    restore
    jmp     exact_finish
endproc

; exact_divide_words: divide three words by two, as by hand.
;   in:    r8:r9:r10 = the dividend; rsi:rdi = the divisor, above 0
;   out:   rdx:rax = the quotient; all ones in rdx if two words cannot hold it
proc exact_divide_words
    test    rsi, rsi
    jnz     .long
    mov     rdx, -1
    cmp     r8, rdi
    jae     .done
    mov     rdx, r8
    mov     rax, r9
    div     rdi
    mov     r8, rax
    mov     rax, r10
    div     rdi
    mov     rdx, r8
.done:
    ret

    ; Both are shifted until the divisor has its highest bit, and the dividend four words.
.long:
    bsr     rcx, rsi
    xor     ecx, 63
    shld    rsi, rdi, cl
    shl     rdi, cl
    mov     r11, r10
    mov     r10, r9
    mov     r9, r8
    xor     r8d, r8d
    shld    r8, r9, cl
    shld    r9, r10, cl
    shld    r10, r11, cl
    shl     r11, cl
    call    exact_divide_step
    mov     r8, r9
    mov     r9, r10
    mov     r10, r11
    mov     r11, rcx
    call    exact_divide_step
    mov     rax, rcx
    mov     rdx, r11
    ret
endproc

; exact_divide_step: find one word of a quotient. A guess from the upper words is at most 2 too high.
;   in:    r8:r9:r10 = what is left of the dividend; rsi:rdi = the divisor, which is above r8:r9
;          and has its highest bit
;   out:   rcx = the word; r9:r10 = the rest
;   keeps: rsi, rdi and r11
proc exact_divide_step
    alias   guess, rcx
    mov     guess, -1
    cmp     r8, rsi
    jae     .subtract
    mov     rdx, r8
    mov     rax, r9
    div     rsi
    mov     guess, rax
.subtract:
    mov     rax, guess
    mul     rdi
    sub     r10, rax
    sbb     r9, rdx
    sbb     r8, 0
    mov     rax, guess
    mul     rsi
    sub     r9, rax
    sbb     r8, rdx
    jz      .done
.too_high:
    dec     guess
    add     r10, rdi
    adc     r9, rsi
    adc     r8, 0
    jnz     .too_high
.done:
    ret
endproc
