; Reading times with SSE2, eight at a time. SSE2 has no shuffle for bytes. So the texts' digits
; are put side by side on the stack, and each pair that the shape has is fetched from there:
;
;   texts     31.01.2026    01.12.1999    ...
;   pair 2    1             12            ...     a 16-bit lane for each row
;   pair 3    31            1             ...
;
; The calendar's years start in March, as in 1brc/value/time_calendar.asm.

%include "include/macros.inc"
%include "simd/times.inc"

ROWS   equ 8
VECTOR equ 16

; words LABEL, VALUES...: a constant that repeats them.
%macro words 2-3
    %if %0 == 2
%1:     times ROWS dw %2
    %else
%1:     times ROWS / 2 dw %2, %3
    %endif
%endmacro

section .rodata
align VECTOR, db 0
words ten_and_one,   10 << 8 | 1
words ones,          1
words february,      2
words march,         3
words twelve,        12
words thirty,        30
words sixty,         60
words hundred,       100
words by_hundred,    5243               ; 2^19 / 100
words month_parts,   979                ; 2^5 * 153 / 5
words march_parts,   3 * 979 - 15 + 32  ; and one day, since those count from 1
words year_days,     365, 1
words minute_centis, 6000, 1
no_places:      times VECTOR db NO_PLACE
centi_micros:   times 4 dd 10_000
day_factor:     times 4 dd DAY_FACTOR
greatest_pairs: db 99, 99, 12, 31, 23, 59, 59, 99, 99, 99

; A pair that has a place.
struc fetch
    .mask:     resb VECTOR              ; 0xff for each of its digits that has one
    .greatest: resb VECTOR
    .digits:   resq 1                   ; their address, for the first row
    .values:   resq 1                   ; the address of its vector in room.pairs
endstruc

struc room
    .pairs:   resb SHAPE_PAIRS * VECTOR
    .fetches: resb SHAPE_PAIRS * fetch_size
    .shape:   resb 2 * SHAPE_SIZE       ; its .lowest and .spans, aligned
    .digits:  resb ROWS * SHAPE_SIZE
endstruc
%define PAIR(number) [rsp + room.pairs + (number) * VECTOR]

; fill VECTOR: put ax into each of its words.
%macro fill 1
    movd    %1, eax
    pshuflw %1, %1, 0
    pshufd  %1, %1, 0
%endmacro

; check_half OFFSET: store 16 bytes of each text, less their lowest. Each row that has one beyond
; its span gets a word that is not 0 in `wrong`; packing keeps what is not 0 so.
%macro check_half 1
    %assign %%row 0
    %rep ROWS
        mov     rax, [texts + text_list.starts + (index + %%row) * 8]
        movdqu  xmm%[%%row], [rax + %1]
        psubb   xmm%[%%row], [rsp + room.shape + time_shape.lowest + %1]
        movdqa  [rsp + room.digits + %%row * SHAPE_SIZE + %1], xmm%[%%row]
        psubusb xmm%[%%row], [rsp + room.shape + time_shape.spans + %1]
        %assign %%row %%row + 1
    %endrep
    packsswb xmm0, xmm1
    packsswb xmm2, xmm3
    packsswb xmm4, xmm5
    packsswb xmm6, xmm7
    packsswb xmm0, xmm2
    packsswb xmm4, xmm6
    packsswb xmm0, xmm4
    por     wrong, xmm0
%endmacro

; join_pairs VECTOR, FIRST, WEIGHT: a pair times a weight, plus the next.
%macro join_pairs 3
    movdqa  %1, PAIR(%2)
    pmullw  %1, [%3]
    paddw   %1, PAIR(%2 + 1)
%endmacro

; store_four UNPACK, ROW: store the values of four rows. Clobbers xmm5 to xmm7, and xmm9 to xmm10.
%macro store_four 2
    movdqa  xmm5, years
    %1      xmm5, days
    pmaddwd xmm5, [year_days]
    movdqa  xmm6, minutes
    %1      xmm6, centis
    pmaddwd xmm6, [minute_centis]
    movdqa  xmm7, fine
    %1      xmm7, zeros
    store_two punpckldq, %2
    store_two punpckhdq, %2 + 2
%endmacro

%macro store_two 2
    movdqa  xmm9, xmm5
    %1      xmm9, xmm9
    pmuludq xmm9, [day_factor]
    psllq   xmm9, DAY_SHIFT
    movdqa  xmm10, xmm6
    %1      xmm10, xmm10
    pmuludq xmm10, [centi_micros]
    paddq   xmm9, xmm10
    movdqa  xmm10, xmm7
    %1      xmm10, zeros
    paddq   xmm9, xmm10
    paddq   xmm9, shift
    movdqu  [list + number_list.values + (index + %2) * 8], xmm9
%endmacro

; times_prepare: fill in a room for a shape.
;   in:    r10 = room*; rdx = time_shape*
;   out:   r11 = the end of its fetches
;   keeps: all but rax, r8, r9, r11 and xmm0
proc times_prepare
    alias   self,  r10
    alias   shape, rdx
    alias   next,  r11                  ; fetch*
    alias   pair,  r8
    %assign at 0
    %rep 2 * SHAPE_SIZE / VECTOR
        movdqu  xmm0, [shape + at]
        movdqa  [self + room.shape + at], xmm0
        %assign at at + VECTOR
    %endrep
    lea     next, [self + room.fetches]
    xor     pair.d, pair.d
.next_pair:
    imul    r9d, pair.d, VECTOR
    add     r9, self
    mov     [next + fetch.values], r9
    xor     eax, eax
    cmp     pair.d, GIVEN_PAIRS
    jae     .has_given
    movzx   eax, word [shape + time_shape.given + pair * 2]
.has_given:
    fill    xmm0
    movdqa  [r9 + room.pairs], xmm0

    movzx   eax, word [shape + time_shape.places + pair * 2]
    cmp     eax, NO_PLACE << 8 | NO_PLACE
    je      .advance
    fill    xmm0
    pcmpgtb xmm0, [no_places]
    movdqa  [next + fetch.mask], xmm0
    test    ah, ah
    js      .has_start
    shr     eax, 8
    dec     eax
.has_start:
    movsx   rax, al
    lea     rax, [self + room.digits + rax]
    mov     [next + fetch.digits], rax
    lea     rax, [greatest_pairs]
    movzx   eax, byte [rax + pair]
    fill    xmm0
    movdqa  [next + fetch.greatest], xmm0
    add     next, fetch_size
.advance:
    inc     pair.d
    cmp     pair.d, SHAPE_PAIRS
    jb      .next_pair
    ret
endproc

; times_read_sse2: read times.
;   in:    as times.inc says
proc times_read_sse2
    alias   list,     rdi
    alias   count,    rsi
    alias   shape,    rdx
    alias   texts,    rcx
    alias   index,    r8
    alias   declined, r9
    alias   next,     r10               ; fetch*
    alias   limit,    r11
    alias   years,    xmm0
    alias   months,   xmm1
    alias   minutes,  xmm1              ; once the months have become days
    alias   days,     xmm2
    alias   centis,   xmm3
    alias   fine,     xmm4
    alias   spare,    xmm5
    alias   wrong,    xmm8
    alias   length,   xmm13
    alias   shift,    xmm14
    alias   zeros,    xmm15
    save    rbp, late
    mov     rbp, rsp
    sub     rsp, room_size
    and     rsp, -VECTOR
    mov     r10, rsp
    call    times_prepare
    mov     rax, -DAYS_BEFORE_1970 * (DAY_FACTOR << DAY_SHIFT)
    add     rax, [shape + time_shape.shift]
    movq    shift, rax
    punpcklqdq shift, shift
    movd    length, [shape + time_shape.length]
    pshufd  length, length, 0
    pxor    zeros, zeros

    ; Not 0 if the shape looks beyond a text's first 16 bytes.
    mov     late, [shape + time_shape.spans + VECTOR]
    and     late, [shape + time_shape.spans + VECTOR + 8]
    not     late

    ; The rows beyond the count read the first text again.
    movq    xmm0, [texts + text_list.starts]
    punpcklqdq xmm0, xmm0
    %assign at 0
    %rep ROWS / 2
        movdqu  [texts + text_list.starts + count * 8 + at], xmm0
        %assign at at + VECTOR
    %endrep
    xor     index.d, index.d
    xor     declined.d, declined.d

.next_eight:
    movdqu  wrong, [texts + text_list.sizes + index * 4]
    movdqu  spare, [texts + text_list.sizes + index * 4 + VECTOR]
    pxor    wrong, length
    pxor    spare, length
    packssdw wrong, spare
    check_half 0
    test    late, late
    jz      .checked
    check_half VECTOR
.checked:
    lea     next, [rsp + room.fetches]
.next_pair:
    mov     rax, [next + fetch.digits]
    pxor    xmm0, xmm0
    %assign at 0
    %rep ROWS
        pinsrw  xmm0, [rax + at * SHAPE_SIZE], at
        %assign at at + 1
    %endrep
    pand    xmm0, [next + fetch.mask]
    pmullw  xmm0, [ten_and_one]
    psrlw   xmm0, 8
    mov     rax, [next + fetch.values]
    movdqa  [rax + room.pairs], xmm0
    psubusw xmm0, [next + fetch.greatest]
    por     wrong, xmm0
    add     next, fetch_size
    cmp     next, limit
    jb      .next_pair

    ; The odd months have 31 days, and from August on the even ones.
    join_pairs years, 0, hundred
    movdqa  months, PAIR(2)
    movdqa  days, PAIR(3)
    movdqa  spare, months
    psrlw   spare, 3
    paddw   spare, months
    pand    spare, [ones]
    paddw   spare, [thirty]
    movdqa  xmm6, months
    pcmpeqw xmm6, [february]
    paddw   spare, xmm6
    paddw   spare, xmm6
    movdqa  xmm6, days
    psubusw xmm6, spare
    por     wrong, xmm6
    movdqa  spare, years
    pminsw  spare, months
    pminsw  spare, days
    pcmpeqw spare, zeros
    por     wrong, spare

    ; `days` becomes all but 365 for each year.
    movdqa  spare, [march]
    pcmpgtw spare, months
    paddw   years, spare
    pand    spare, [twelve]
    paddw   months, spare
    pmullw  months, [month_parts]
    psubw   months, [march_parts]
    psraw   months, 5
    paddw   days, months
    movdqa  spare, years
    psrlw   spare, 2
    paddw   days, spare
    movdqa  spare, years
    pmulhuw spare, [by_hundred]
    psrlw   spare, 19 - 16
    psubw   days, spare
    psrlw   spare, 2
    paddw   days, spare

    join_pairs minutes, 4, sixty
    join_pairs centis, 6, hundred
    join_pairs fine, 8, hundred
    store_four punpcklwd, 0
    store_four punpckhwd, ROWS / 2
    pcmpeqw wrong, zeros
    packsswb wrong, wrong
    pmovmskb r10d, wrong
    xor     r10d, (1 << VECTOR) - 1
    jnz     .next_wrong
.advance:
    add     index, ROWS
    cmp     index, count
    jb      .next_eight
    mov     rax, declined
    mov     rsp, rbp
    restore
    ret

.next_wrong:
    test    r10b, r10b
    jz      .advance
    bsf     eax, r10d
    btr     r10d, eax
    add     eax, index.d
    cmp     rax, count
    jae     .advance
    mov     [list + number_list.declined + declined], al
    inc     declined
    jmp     .next_wrong
endproc
