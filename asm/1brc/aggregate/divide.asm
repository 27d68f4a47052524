; Long division by a number of several words.
;
; Both numbers are first doubled until the divisor's top bit is set. A word of the quotient is
; then guessed from the divisor's top word alone, and is at most 2 too large.

%include "include/macros.inc"
%include "1brc/aggregate/words.inc"

struc division
    .rest:    resq ROOT_WORDS + DIVISOR_WORDS + 1
    .divisor: resq DIVISOR_WORDS + 1
    .product: resq DIVISOR_WORDS + 1
endstruc

; words_divide_long: divide an unsigned number by another, rounding down.
;   in:    rdi, rsi = the number, of at most ROOT_WORDS words; rdx = the divisor; rcx = its count
;          of words, at most DIVISOR_WORDS, of which the last is not 0
;   out:   rax = 0 if nothing was lost; rsi = the quotient's count of words
proc words_divide_long
    cmp     rcx, 1
    ja      .long
    mov     rdx, [rdx]
    jmp     words_divide

.long:
    save    quotient=rdi, count=rsi, place, size=rcx, guess
    frame   division_size
    mov     rdi, rsp
    mov     ecx, division_size / 8
    xor     eax, eax
    rep stosq
    mov     rsi, quotient
    mov     rdi, rsp
    mov     rcx, count
    rep movsq
    mov     rsi, rdx
    lea     rdi, [rsp + division.divisor]
    mov     rcx, size
    rep movsq

    bsr     rcx, [rdi - 8]
    not     ecx                         ; modulo 64, the zeros above that bit
    xor     r10d, r10d
    bts     r10, rcx
    invoke  words_multiply, &[rsp + division.divisor], size, r10
    invoke  words_multiply, rsp, &[count + 1], r10

    mov     place, count
.next_word:
    lea     r10, [rsp + division.rest + (place - 1) * 8]
    mov     rcx, [rsp + division.divisor + (size - 1) * 8]
    mov     rdx, [r10 + size * 8]
    mov     rax, -1
    cmp     rdx, rcx
    jae     .guessed
    mov     rax, [r10 + (size - 1) * 8]
    div     rcx
.guessed:
    mov     guess, rax
    lea     rsi, [size + 1]
    invoke  words_extend, &[rsp + division.product], rsi, &[rsp + division.divisor], rsi
    invoke  words_multiply, rdi, rsi, guess
    invoke  words_subtract, r10, rsi, &[rsp + division.product]
    jnc     .fits
.too_large:
    dec     guess
    invoke  words_add, rdi, rsi, &[rsp + division.divisor]
    jnc     .too_large
.fits:
    mov     [quotient + (place - 1) * 8], guess
    dec     place
    jnz     .next_word

    invoke  words_trim, rsp, size
    mov     rax, [rsp + division.rest + (rsi - 1) * 8]
    pass    quotient, count
    restore
    jmp     words_trim
endproc
