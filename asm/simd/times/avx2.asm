; Reading times with AVX2, eight at a time.
;
; First each text has half a vector. One shuffle brings its digits into the order of the shape's
; pairs, whatever the form, and two multiplications make four numbers of them:
;
;   text      3 1 . 0 1 . 2 0 2 6   2 3 : 5 9
;   pairs     20  26    1  31    23  59    0  0
;   numbers   2026      0x011f   1439      0          year, month and day, minutes, centiseconds
;
; Four such vectors are transposed, so that the calendar is worked out for eight rows at once.
; Its years start in March, as in 1brc/value/time_calendar.asm.

%include "include/macros.inc"
%include "simd/times.inc"

ROWS equ 8
HALF equ 16

; halves LABEL, DIRECTIVE, VALUES...: a constant with the same 16 bytes in both halves.
%macro halves 3+
%1: times 2 %2 %3
%endmacro

; lanes LABEL, VALUE: a constant with the same 32 bits for each row.
%macro lanes 2
%1: times ROWS dd %2
%endmacro

section .rodata
align 32, db 0
tens:           times HALF db 10, 1
beyond_half:    times 2 * HALF db 0x80 - HALF
half_size:      times 2 * HALF db HALF
halves greatest_pairs, dw, 99, 99, 12, 31, 23, 59, 59, 99
halves pair_weights,   dw, 100, 1, 256, 1, 60, 1, 100, 1
halves month_days,     db, 0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31, 0, 0, 0
lanes hundreds,        100 | 1 << 16
lanes low_byte,        0xff
lanes march,           3
lanes twelve,          12
lanes year_quarters,   365 * 4 + 1
lanes by_hundred,      5243             ; 2^19 / 100
lanes month_parts,     979              ; 2^5 * 153 / 5
lanes march_parts,     3 * 979 - 15 + 32 ; and one day, since those count from 1
lanes minute_centis,   6000
lanes centi_micros,    10_000
lanes day_factor,      DAY_FACTOR

; The shape, with each 16 bytes twice. .places becomes two shuffles: one for the digits in the
; first half of a text, and one for those in the second.
struc wide
    .shape: resb 2 * time_shape.length
    .early: resb 2 * SHAPE_SIZE
    .late:  resb 2 * SHAPE_SIZE
endstruc
%define WIDE(member) rsp + wide.shape + 2 * (time_shape. %+ member)

; read_two ROW, NUMBERS, WRONG, FINE, IS_LONG: read a row and the fourth after it. WRONG is not 0
; in the half of one that is to be declined. FINE starts with the last four digits of a fraction.
%macro read_two 5
    mov     rax, [texts + text_list.starts + (index + %1) * 8]
    mov     r11, [texts + text_list.starts + (index + %1 + ROWS / 2) * 8]
    vmovdqu xmm%2, [rax]
    vinserti128 ymm%2, ymm%2, [r11], 1
    vpsubb  ymm%2, ymm%2, [WIDE(lowest)]
    vpsubusb ymm%3, ymm%2, [WIDE(spans)]
    %if %5
        vmovdqu spare.x, [rax + HALF]
        vinserti128 spare, spare, [r11 + HALF], 1
        vpsubb  spare, spare, [WIDE(lowest + HALF)]
        vpsubusb other, spare, [WIDE(spans + HALF)]
        vpor    ymm%3, ymm%3, other
        vpshufb ymm%4, ymm%2, [rsp + wide.early + 32]
        vpshufb other, spare, [rsp + wide.late + 32]
        vpor    ymm%4, ymm%4, other
        vpshufb spare, spare, [rsp + wide.late]
    %endif
    vpshufb ymm%2, ymm%2, [rsp + wide.early]
    %if %5
        vpor    ymm%2, ymm%2, spare
    %endif
    vpmaddubsw ymm%2, ymm%2, [tens]
    vpaddw  ymm%2, ymm%2, [WIDE(given)]
    vpsubusw spare, ymm%2, [greatest_pairs]
    vpor    ymm%3, ymm%3, spare
    vpmaddwd ymm%2, ymm%2, [pair_weights]
%endmacro

; store_four UNPACK, ROW, IS_LONG: store the values of two rows and the fourth after each.
%macro store_four 3
    %1      spare, days, zeros
    vpmuludq spare, spare, [day_factor]
    vpsllq  spare, spare, DAY_SHIFT
    %1      other, centis, zeros
    vpmuludq other, other, [centi_micros]
    vpaddq  spare, spare, other
    %if %3
        %1      other, fine, zeros
        vpaddq  spare, spare, other
    %endif
    vpaddq  spare, spare, shift
    vmovdqu [list + number_list.values + (index + %2) * 8], spare.x
    vextracti128 [list + number_list.values + (index + %2 + ROWS / 2) * 8], spare, 1
%endmacro

; read_all IS_LONG: the loop. A short shape lies in the first half of its bytes, and has no
; fraction beyond hundredths.
%macro read_all 1
align 32
%%next_eight:
    read_two 0, 0, 4, 8, %1
    read_two 1, 1, 5, 9, %1
    read_two 2, 2, 6, 10, %1
    read_two 3, 3, 7, 11, %1
    %if %1
        vpunpckldq fine, ymm8, ymm9
        vpunpckldq spare, ymm10, ymm11
        vpunpcklqdq fine, fine, spare
        vpmaddubsw fine, fine, [tens]
        vpmaddwd fine, fine, [hundreds]
    %endif
    vpacksswb wrong, ymm4, ymm5
    vpacksswb spare, ymm6, ymm7
    vpacksswb wrong, wrong, spare

    vpunpckldq ymm5, ymm0, ymm1
    vpunpckldq ymm6, ymm2, ymm3
    vpunpckhdq spare, ymm0, ymm1
    vpunpckhdq other, ymm2, ymm3
    vpunpcklqdq years, ymm5, ymm6
    vpunpckhqdq days, ymm5, ymm6
    vpunpckhqdq centis, spare, other
    vpunpcklqdq spare, spare, other
    vpmaddwd spare, spare, [minute_centis]
    vpaddd  centis, centis, spare
    vpsrld  months, days, 8
    vpand   days, days, [low_byte]

    ; The month 0 has no days.
    vmovdqa spare, [month_days]
    vpshufb spare, spare, months
    vpsubusb spare, days, spare
    vpor    wrong, wrong, spare
    vpbroadcastd spare, [shape + time_shape.length]
    vpxor   spare, spare, [texts + text_list.sizes + index * 4]
    vpor    wrong, wrong, spare
    vpminud spare, days, years
    vpcmpeqd spare, spare, zeros
    vpor    wrong, wrong, spare

    vmovdqa spare, [march]
    vpcmpgtd spare, spare, months
    vpaddd  years, years, spare
    vpand   spare, spare, [twelve]
    vpaddd  months, months, spare
    vpmaddwd months, months, [month_parts]
    vpsubd  months, months, [march_parts]
    vpsrad  months, months, 5
    vpaddd  days, days, months
    vpmaddwd spare, years, [year_quarters]
    vpsrld  spare, spare, 2
    vpaddd  days, days, spare
    vpmaddwd years, years, [by_hundred]
    vpsrld  years, years, 19
    vpsubd  days, days, years
    vpsrld  years, years, 2
    vpaddd  days, days, years
    store_four vpunpckldq, 0, %1
    store_four vpunpckhdq, 2, %1

    vptest  wrong, wrong
    jz      %%advance
    call    times_decline_avx2
%%advance:
    add     index, ROWS
    cmp     index, count
    jb      %%next_eight
%endmacro

; times_read_avx2: read times.
;   in:    as times.inc says
proc times_read_avx2
    alias   list,     rdi
    alias   count,    rsi
    alias   shape,    rdx
    alias   texts,    rcx
    alias   index,    r8
    alias   declined, r9
    alias   years,    ymm0
    alias   months,   ymm1
    alias   days,     ymm2
    alias   centis,   ymm3
    alias   wrong,    ymm4
    alias   fine,     ymm8
    alias   spare,    ymm12
    alias   other,    ymm13
    alias   shift,    ymm14
    alias   zeros,    ymm15
    save    rbp
    mov     rbp, rsp
    sub     rsp, wide_size
    and     rsp, -32

    %assign at 0
    %rep time_shape.length / HALF
        vbroadcasti128 spare, [shape + at]
        vmovdqa [rsp + wide.shape + 2 * at], spare
        %assign at at + HALF
    %endrep
    %assign at 0
    %rep 2
        vmovdqa spare, [WIDE(places) + at]
        vpaddusb other, spare, [beyond_half]
        vmovdqa [rsp + wide.early + at], other
        vpsubb  other, spare, [half_size]
        vmovdqa [rsp + wide.late + at], other
        %assign at at + 32
    %endrep
    mov     rax, -DAYS_BEFORE_1970 * (DAY_FACTOR << DAY_SHIFT)
    add     rax, [shape + time_shape.shift]
    vmovq   shift.x, rax
    vpbroadcastq shift, shift.x
    vpxor   zeros, zeros, zeros

    ; The rows beyond the count read the first text again.
    vpbroadcastq spare, [texts + text_list.starts]
    vmovdqu [texts + text_list.starts + count * 8], spare
    vmovdqu [texts + text_list.starts + count * 8 + 32], spare
    xor     index.d, index.d
    xor     declined.d, declined.d
    vmovdqu spare.x, [shape + time_shape.spans + HALF]
    vpand   spare.x, spare.x, [shape + time_shape.places + HALF]
    vpcmpeqb other.x, other.x, other.x
    vptest  spare.x, other.x
    jnc     .long
    read_all 0
.done:
    mov     rax, declined
    vzeroupper
    mov     rsp, rbp
    restore
    ret

.long:
    read_all 1
    jmp     .done
endproc

; times_decline_avx2: list the rows in hand that are wrong.
;   in:    the registers of times_read_avx2
;   keeps: all but rax, r10, `wrong` and `declined`
proc times_decline_avx2
    alias   list,     rdi
    alias   count,    rsi
    alias   index,    r8
    alias   declined, r9
    alias   wrong,    ymm4
    alias   zeros,    ymm15
    vpcmpeqd wrong, wrong, zeros
    vmovmskps r10d, wrong
    xor     r10d, (1 << ROWS) - 1
.next_wrong:
    tzcnt   eax, r10d
    add     eax, index.d
    cmp     rax, count
    jae     .done
    mov     [list + number_list.declined + declined], al
    inc     declined
    blsr    r10d, r10d
    jnz     .next_wrong
.done:
    ret
endproc
