; Schoolbook arithmetic on integers of several words. Figures are worked out
; with it once for each key, never for each row, so it is plain rather than fast.

%include "include/macros.inc"
%include "1brc/aggregate/words.inc"

constant words_powers, 8
%assign power 1
%rep WORD_DIGITS + 1
    dq      power
    %assign power power * 10
%endrep

; words_extend: copy a signed number into more words, or into fewer that hold it.
;   in:    rdi, rsi = the destination; rdx, rcx = the source and its count of words
;   out:   nothing
proc words_extend
    alias   sign,  r8
    alias   index, r9

    mov     sign, [rdx + rcx * 8 - 8]
    sar     sign, 63
    mov     index, rsi
    jmp     .check_sign
.next_sign:
    dec     index
    mov     [rdi + index * 8], sign
.check_sign:
    cmp     index, rcx
    ja      .next_sign
.next_word:
    mov     rax, [rdx + (index - 1) * 8]
    mov     [rdi + (index - 1) * 8], rax
    dec     index
    jnz     .next_word
    ret
endproc

; carry_chain INSTRUCTION: apply adc or sbb to each word and that of the number at
; rdx. inc and dec leave the carry alone. Clobbers rax, rcx and r8.
%macro carry_chain 1
    mov     r8, rsi
    xor     ecx, ecx
.next_word:
    mov     rax, [rdx + rcx * 8]
    %1      [rdi + rcx * 8], rax
    inc     rcx
    dec     r8
    jnz     .next_word
%endmacro

; words_add: add another number.
;   in:    rdi, rsi = the number; rdx = as many words
;   out:   nothing
proc words_add
    carry_chain adc
    ret
endproc

; words_subtract: subtract another number.
;   in:    rdi, rsi = the number; rdx = as many words
;   out:   nothing
proc words_subtract
    carry_chain sbb
    ret
endproc

; words_compare: compare two signed numbers.
;   in:    rdi, rsi = the first; rdx = as many words
;   out:   eax = -1, 0 or 1; the flags of `test eax, eax`; rdx is kept
proc words_compare
    lea     rcx, [rsi - 1]
    mov     rax, [rdi + rcx * 8]
    cmp     rax, [rdx + rcx * 8]
    jl      .below
    jg      .above
.next_word:
    dec     rcx
    js      .equal
    mov     rax, [rdi + rcx * 8]
    cmp     rax, [rdx + rcx * 8]
    je      .next_word
    ja      .above
.below:
    or      eax, -1
    ret
.above:
    xor     eax, eax
    inc     eax
    ret
.equal:
    xor     eax, eax
    ret
endproc

; words_negate: change a number's sign.
;   in:    rdi, rsi = the number
;   out:   nothing
proc words_negate
    mov     r8, rsi
    xor     ecx, ecx
.next_word:
    mov     eax, 0                      ; xor would clear the borrow
    sbb     rax, [rdi + rcx * 8]
    mov     [rdi + rcx * 8], rax
    inc     rcx
    dec     r8
    jnz     .next_word
    ret
endproc

; words_absolute: drop a number's sign.
;   in:    rdi, rsi = the number
;   out:   rax = -1 if it was negative, else 0
proc words_absolute
    xor     eax, eax
    cmp     [rdi + rsi * 8 - 8], rax
    jge     .done
    call    words_negate
    or      rax, -1
.done:
    ret
endproc

; words_multiply: multiply by an unsigned word.
;   in:    rdi, rsi = the number; rdx = the factor
;   out:   rax = the word that did not fit
proc words_multiply
    alias   factor, r8
    alias   carry,  r9

    mov     factor, rdx
    xor     carry.d, carry.d
    xor     ecx, ecx
.next_word:
    mov     rax, [rdi + rcx * 8]
    mul     factor
    add     rax, carry
    adc     rdx, 0
    mov     [rdi + rcx * 8], rax
    mov     carry, rdx
    inc     rcx
    cmp     rcx, rsi
    jb      .next_word
    mov     rax, carry
    ret
endproc

; words_square: multiply a number by itself.
;   in:    rdi, rsi = the destination; rdx = as many words, elsewhere
;   out:   nothing
proc words_square
    alias   source, r8
    alias   carry,  r9
    alias   row,    r10
    alias   column, r11
    alias   place,  rcx

    mov     source, rdx
    xor     row.d, row.d
.clear:
    mov     qword [rdi + row * 8], 0
    inc     row
    cmp     row, rsi
    jb      .clear

    xor     row.d, row.d
.next_row:
    xor     carry.d, carry.d
    xor     column.d, column.d
    mov     place, row
.next_column:
    mov     rax, [source + row * 8]
    mul     qword [source + column * 8]
    add     rax, carry
    adc     rdx, 0
    add     [rdi + place * 8], rax
    adc     rdx, 0
    mov     carry, rdx
    inc     column
    inc     place
    cmp     place, rsi
    jb      .next_column
    inc     row
    cmp     row, rsi
    jb      .next_row
    ret
endproc

; words_divide: divide an unsigned number by a word, rounding down.
;   in:    rdi, rsi = the number; rdx = the divisor, above 0
;   out:   rax = the remainder; rsi = the quotient's count of words
proc words_divide
    alias   divisor, r8

    mov     divisor, rdx
    xor     edx, edx
    cmp     divisor, 1
    je      .divided
    mov     rcx, rsi
.next_word:
    mov     rax, [rdi + rcx * 8 - 8]
    div     divisor
    mov     [rdi + rcx * 8 - 8], rax
    dec     rcx
    jnz     .next_word
.divided:
    mov     rax, rdx
    jmp     words_trim
endproc

; words_trim: drop an unsigned number's leading zeros.
;   in:    rdi, rsi = the number
;   out:   rsi = its count of words, at least 1; nothing else is changed
proc words_trim
.next_word:
    cmp     qword [rdi + rsi * 8 - 8], 0
    jne     .done
    dec     rsi
    jnz     .next_word
    inc     esi
.done:
    ret
endproc

; words_scale: multiply an unsigned number by a power of ten, rounding down.
;   in:    rdi, rsi = the number, with room to grow and a word more; rdx = the signed exponent
;   out:   rax = 0 if nothing was lost; rsi = the result's count of words
proc words_scale
    save    exponent=rdx, lost

    xor     lost.d, lost.d
    jmp     .check_end
.next_step:
    mov     rcx, exponent
    neg     rcx
    cmovs   rcx, exponent
    mov     eax, WORD_DIGITS
    cmp     rcx, rax
    cmova   rcx, rax
    lea     rdx, [words_powers]
    mov     rdx, [rdx + rcx * 8]
    test    exponent, exponent
    js      .divide
    sub     exponent, rcx
    call    words_multiply
    mov     [rdi + rsi * 8], rax
    inc     rsi
    call    words_trim
    jmp     .check_end
.divide:
    add     exponent, rcx
    call    words_divide
    or      lost, rax
.check_end:
    test    exponent, exponent
    jnz     .next_step
    mov     rax, lost
    restore
    ret
endproc
