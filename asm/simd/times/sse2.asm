; Reading times with SSE2, one at a time. Vectors check a text's bytes, and then its pairs of
; digits, which are fetched one by one, since SSE2 has no shuffle for bytes.

%include "include/macros.inc"
%include "simd/times.inc"

HALF equ 16

section .rodata
align HALF, db 0
ten_and_one:    times 8 dw 10 << 8 | 1
greatest_pairs: dw 99, 99, 12, 31, 23, 59, 59, 99
pair_weights:   dw 100, 1, 256, 1, 60, 1, 100, 1
fine_weights:   dw 100, 1, 0, 0, 0, 0, 0, 0
month_days:     db 0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31

; How the pairs are fetched.
struc fetching
    .masks:   resb SHAPE_SIZE           ; 0x0f for each digit that has a place
    .offsets: resq SHAPE_PAIRS          ; of the two bytes of each pair
endstruc

; fetch VECTOR, FIRST, COUNT: fill words with the values of some pairs. Clobbers rax and xmm2.
%macro fetch 3
    %assign %%word 0
    %rep %3
        mov     rax, [rsp + fetching.offsets + (%2 + %%word) * 8]
        pinsrw  %1, [text + rax], %%word
        %assign %%word %%word + 1
    %endrep
    movdqu  xmm2, [rsp + fetching.masks + %2 * 2]
    pand    %1, xmm2
    pmullw  %1, [ten_and_one]
    psrlw   %1, 8
%endmacro

; times_read_sse2: read times.
;   in:    as times.inc says
proc times_read_sse2
    alias   list,     rdi
    alias   shape,    rdx
    alias   index,    r8
    alias   declined, r9
    alias   text,     r10
    alias   year,     r10
    alias   month,    r11
    alias   day,      rsi
    save    count=rsi, texts=rcx
    frame   fetching_size

    mov     ecx, SHAPE_PAIRS
.next_pair:
    movsx   rax, byte [shape + time_shape.places + (rcx - 1) * 2]
    movsx   r11, byte [shape + time_shape.places + (rcx - 1) * 2 + 1]
    test    r11, r11
    lea     r11, [r11 - 1]
    cmovns  rax, r11
    mov     [rsp + fetching.offsets + (rcx - 1) * 8], rax
    loop    .next_pair
    mov     ecx, SHAPE_SIZE
.next_mask:
    cmp     byte [shape + time_shape.places + rcx - 1], NO_PLACE
    sbb     eax, eax
    and     eax, 0x0f
    mov     [rsp + fetching.masks + rcx - 1], al
    loop    .next_mask
    movdqu  xmm8, [shape + time_shape.lowest]
    movdqu  xmm9, [shape + time_shape.lowest + HALF]
    movdqu  xmm10, [shape + time_shape.spans]
    movdqu  xmm11, [shape + time_shape.spans + HALF]
    movdqu  xmm12, [shape + time_shape.given]
    pxor    xmm13, xmm13
    xor     index.d, index.d
    xor     declined.d, declined.d

.next_row:
    mov     text, [texts + text_list.starts + index * 8]
    mov     eax, [texts + text_list.sizes + index * 4]
    cmp     rax, [shape + time_shape.length]
    jne     .decline
    fetch   xmm0, 0, 8
    paddw   xmm0, xmm12
    movdqu  xmm1, [text]
    movdqu  xmm2, [text + HALF]
    psubb   xmm1, xmm8
    psubb   xmm2, xmm9
    psubusb xmm1, xmm10
    psubusb xmm2, xmm11
    por     xmm1, xmm2
    movdqa  xmm2, xmm0
    psubusw xmm2, [greatest_pairs]
    por     xmm1, xmm2
    pcmpeqb xmm1, xmm13
    pmovmskb eax, xmm1
    inc     ax
    jnz     .decline
    fetch   xmm1, 8, 2
    pmaddwd xmm1, [fine_weights]
    pmaddwd xmm0, [pair_weights]

    pextrw  year.d, xmm0, 0
    pextrw  month.d, xmm0, 2
    movzx   day.d, month.b
    shr     month.d, 8
    dec     day.d
    lea     rax, [month_days]
    cmp     day.b, [rax + month]
    jae     .decline
    test    year.d, year.d
    jz      .decline

    ; The years start in March, as in 1brc/value/time_calendar.asm.
    sub     month.d, 3
    lea     eax, [month + 12]
    cmovb   month.d, eax
    sbb     year.d, 0
    imul    month.d, 979                ; 2^5 * 153 / 5
    add     month.d, 15
    shr     month.d, 5
    imul    eax, year.d, 365 * 4 + 1
    shr     eax, 2
    add     eax, month.d
    imul    year.d, 5243                ; 2^19 / 100
    shr     year.d, 19
    sub     eax, year.d
    shr     year.d, 2
    add     eax, year.d
    lea     rax, [rax + day - DAYS_BEFORE_1970]

    imul    rax, 24 * 60
    pextrw  ecx, xmm0, 4
    add     rax, rcx
    imul    rax, 6000
    pextrw  ecx, xmm0, 6
    add     rax, rcx
    imul    rax, 10_000
    movd    ecx, xmm1
    add     rax, rcx
    add     rax, [shape + time_shape.shift]
    mov     [list + number_list.values + index * 8], rax
.advance:
    inc     index
    cmp     index, count
    jb      .next_row
    mov     rax, declined
    restore
    ret

.decline:
    mov     [list + number_list.declined + declined], index.b
    inc     declined
    jmp     .advance
endproc
