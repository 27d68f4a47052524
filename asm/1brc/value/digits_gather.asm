; Turning a run of digits into a number, eight at a time: a loop over single
; digits would be mispredicted at the end of each run.

%include "include/macros.inc"
%include "1brc/value/digits.inc"
%include "1brc/value/number.inc"

section .rodata
align 16, db 0
all_zero_digits: times 16 db '0'
above_nine:      times 16 db 127 - 9
tens:            times 8 dw 10 << 8 | 1
hundreds:        times 4 dw 100, 1
ten_thousands:   times 4 dw 10_000, 1

; digits_gather: append a run of digits to a number, which may wrap around.
;   in:    rdi = cursor, rsi = end, not below it; rax = the number so far
;   out:   rdi = after the digits, rax = the number
;   keeps: all else but rcx, xmm0 and xmm1
;   reads: 8 bytes past the end
proc digits_gather
    alias   digits, xmm0

.next_word:
    movq    digits, [rdi]
    psubb   digits, [all_zero_digits]
    movdqa  xmm1, digits
    paddusb xmm1, [above_nine]
    pmovmskb ecx, xmm1
    tzcnt   ecx, ecx
    add     rcx, rdi
    cmp     rcx, rsi
    cmova   rcx, rsi
    sub     rcx, rdi
    add     rdi, rcx
    push    rdx
    lea     rdx, [words_powers]
    imul    rax, [rdx + rcx * 8]

    ; The run moves to the end of the word, and then neighbours join. For 12345;ab:
    ;   0 0 0 1 2 3 4 5  ->  00 01 23 45  ->  0001 2345  ->  12345
    imul    edx, ecx, -8
    add     edx, 64
    movd    xmm1, edx
    psllq   digits, xmm1
    pmullw  digits, [tens]
    psrlw   digits, 8
    pmaddwd digits, [hundreds]
    packssdw digits, digits
    pmaddwd digits, [ten_thousands]
    movd    edx, digits
    add     rax, rdx
    pop     rdx
    cmp     ecx, 8
    je      .next_word
    ret
endproc
