; Reading decimal numbers into fixed point with SSE2, one at a time.
;
; A vector is loaded so that the number's mark falls on its tenth byte. Every
; digit then has a fixed weight, whatever the number's length, and no scaling by
; a power of ten is needed. For "-12.5" in the row "a,-12.5,xyz":
;
;   text     ? ? ? ? a , - 1 2 . 5 , x y z ?
;   keep     . . . . . . . 1 1 1 1 . . . . .    2 bytes before the mark, 2 from it on
;   digits   0 0 0 0 0 0 0 1 2 0 5 0 0 0 0 0    less '0', and the mark less itself
;   pairs     0   0   0   1   20  50  0   0     10 * left + right
;   fours       0       1      250      0       100 * left + right, but 10 * 20 + 50
;   eights          1           2500000         12,500,000 millionths
;
; A wide number takes its next 12 decimals from a second vector. No branch
; depends on a number's sign or length.

%include "include/macros.inc"
%include "simd/numbers.inc"

VECTOR          equ 16
MARK_PLACE    equ 9
NARROW_DECIMALS equ VECTOR - MARK_PLACE - 1
WIDE_DECIMALS   equ 18

section .rodata
align VECTOR, db 0
zero_digits:  times VECTOR db '0'
above_nine:   times VECTOR db 127 - 9   ; adding this sets the top bit of a byte above 9
tens:         times 8 dw 10 << 8 | 1
hundreds:     times 4 dw 100, 1
with_mark:    dw 100, 1, 100, 1, 10, 1, 100, 1
eight_eight:  times 4 dw 10_000, 1
eight_four:   times 2 dw 10_000, 1, 1, 0
mark_place:   times MARK_PLACE db 0
              db 0xff
              times NARROW_DECIMALS db 0

; Masks are cut from this at any offset.
              times VECTOR db 0
ones:         times VECTOR + VECTOR db 0xff
ones_end:     times VECTOR + VECTOR db 0

; join_digits DIGITS, WEIGHTS, WEIGHTS: turn 16 digits into two numbers, in the
; halves of rax. Leaves any byte above 9 marked in `wrong`.
%macro join_digits 3
    movdqa  xmm2, %1
    paddusb xmm2, [above_nine]
    por     wrong, xmm2
    pmullw  %1, [tens]
    psrlw   %1, 8
    pmaddwd %1, [%2]
    packssdw %1, %1
    pmaddwd %1, [%3]
    movq    rax, %1
%endmacro

; numbers_kernel DECIMALS: a kernel's body, for values with that many decimals.
%macro numbers_kernel 1
    alias   list,     rdi
    alias   count,    rsi
    alias   index,    r8
    alias   text,     r9
    alias   after,    r10               ; the bytes from the mark on
    alias   negative, r11
    alias   masks,    rbx
    alias   doubtful, rbp               ; the value of `after` that is declined
    alias   declined, r12
    alias   digits,   xmm0
    alias   wrong,    xmm3
    alias   marks,    xmm4
    alias   zeros,    xmm5              ; '0', but the mark in its place
    save    masks, doubtful=ecx, declined, texts=r8

    movzx   eax, dl
    imul    eax, 0x01010101
    movd    marks, eax
    pshufd  marks, marks, 0
    movdqa  zeros, marks
    psubb   zeros, [zero_digits]
    pand    zeros, [mark_place]
    paddb   zeros, [zero_digits]
    lea     masks, [ones]
    xor     declined.d, declined.d
    xor     index.d, index.d

align 16
.next_number:
    mov     text, [texts + text_list.starts + index * 8]
    mov     after.d, [texts + text_list.sizes + index * 4]
    movdqu  xmm1, [text]
    pcmpeqb xmm1, marks
    pmovmskb eax, xmm1
    or      eax, 1 << VECTOR
    tzcnt   eax, eax
    cmp     eax, after.d
    cmova   eax, after.d                ; the bytes before the mark
    cmp     eax, NUMBERS_WHOLE_SIZE
    ja      .decline
    sub     after.d, eax
    cmp     byte [text], '-'
    sete    negative.b
    movzx   negative.d, negative.b
    add     text, rax
    neg     negative
    add     rax, negative               ; the digits before the mark
    jle     .decline
    cmp     after.d, 1 + %1
    ja      .decline
    cmp     after.d, doubtful.d
    je      .decline

    movdqu  digits, [text - MARK_PLACE]
    psubb   digits, zeros
    movdqu  xmm1, [masks + rax - MARK_PLACE]
    pand    digits, xmm1
    mov     rcx, masks
    sub     rcx, after
    movdqu  xmm1, [rcx + ones_end - ones - MARK_PLACE]
    pand    digits, xmm1
    pxor    wrong, wrong
    join_digits digits, with_mark, eight_eight
    mov     edx, eax
    shr     rax, 32
    imul    rdx, 10_000_000
    add     rdx, rax

    %if %1 == NARROW_DECIMALS
        xor     rdx, negative
        sub     rdx, negative
        mov     [list + number_list.values + index * 8], rdx
    %else
        movdqu  digits, [text + 1 + NARROW_DECIMALS]
        psubb   digits, [zero_digits]
        movdqu  xmm1, [rcx + ones_end - ones + 1 + NARROW_DECIMALS]
        pand    digits, xmm1
        join_digits digits, hundreds, eight_four
        mov     ecx, eax
        shr     rax, 32
        imul    rcx, 10_000
        add     rcx, rax
        mov     rax, 1_000_000_000_000
        mul     rdx
        add     rax, rcx
        adc     rdx, 0
        xor     rax, negative
        xor     rdx, negative
        sub     rax, negative
        sbb     rdx, negative
        lea     rcx, [index + index]
        mov     [list + number_list.values + rcx * 8], rax
        mov     [list + number_list.values + rcx * 8 + 8], rdx
    %endif
    sub     after.d, 1
    adc     after.d, 0
    mov     [list + number_list.decimals + index], after.b
    pmovmskb eax, wrong
    test    eax, eax
    jnz     .decline
.advance:
    inc     index
    cmp     index, count
    jb      .next_number
    mov     rax, declined
    restore
    ret

.decline:
    mov     [list + number_list.declined + declined], index.b
    inc     declined
    jmp     .advance
%endmacro

; numbers_narrow_sse2: read numbers of up to 6 decimals.
;   in:  rdi = number_list*; rsi = how many; dl = the mark; ecx = the decimals to decline;
;        r8 = text_list*
;   out: as numbers.inc says
proc numbers_narrow_sse2
    numbers_kernel NARROW_DECIMALS
endproc

; numbers_wide_sse2: read numbers of up to 18 decimals.
;   in:  as numbers_narrow_sse2
;   out: as numbers.inc says
proc numbers_wide_sse2
    numbers_kernel WIDE_DECIMALS
endproc
