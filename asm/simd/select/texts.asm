; From a matrix of marks to lists of texts, 8 rows at a time, with AVX2. Single loads gather
; them, since those are faster than a gather instruction on most processors.

%include "include/macros.inc"
%include "simd/select.inc"

LANES equ 8

section .rodata
align 4, db 0
mark_weights: times 2 db 1, SELECT_WINDOW   ; they turn a mark into an offset
later_less_earlier: dw -1, 1
; These widen the earlier offset of the first two rows of a half, and of its last two.
first_pair:   db 0, 1, -1, -1, -1, -1, -1, -1, 4, 5, -1, -1, -1, -1, -1, -1
last_pair:    db 8, 9, -1, -1, -1, -1, -1, -1, 12, 13, -1, -1, -1, -1, -1, -1
; A row's first two bytes as a number, high first; and the least that is not suspect.
first_two:    db 1, 0, -1, -1, 5, 4, -1, -1, 9, 8, -1, -1, 13, 12, -1, -1
least_plain:  dd QUOTE << 8 | QUOTE + 1

; gather_four VECTOR, A, B, C, D: load four doublewords.
%macro gather_four 5
    vmovd   %1, [%2]
    vpinsrd %1, %1, [%3], 1
    vpinsrd %1, %1, [%4], 2
    vpinsrd %1, %1, [%5], 3
%endmacro

; select_texts_avx2: list the texts between two marks of each row.
;   in:    as select.inc says
proc select_texts_avx2
    alias   pair, rsi                   ; of marks
    alias   index, rcx
    alias   later, r11                  ; that of 4 rows on
    alias   stride, r8
    alias   strides, r9                 ; three of them
    alias   sizes, r10                  ; the index counts up to the ends of these
    alias   starts, rdx
    alias   origin, ymm2                ; of the texts' starts
    alias   separator, ymm3
    alias   weights, ymm4
    alias   subtract, ymm5
    alias   widen_first, ymm6
    alias   widen_last, ymm7

    vmovd   separator.x, ecx
    vpbroadcastd separator, separator.x
    add     rcx, [rdi + portion.origin]
    vmovq   origin.x, rcx
    vpbroadcastq origin, origin.x
    vpbroadcastd weights, [mark_weights]
    vpbroadcastd subtract, [later_less_earlier]
    vbroadcasti128 widen_first, [first_pair]
    vbroadcasti128 widen_last, [last_pair]
    mov     stride, [rdi + portion.stride]
    lea     strides, [stride * 3]
    mov     index, [rdi + portion.rows]
    mov     rax, [rdi + portion.first]
    add     rax, index
    neg     index
    lea     sizes, [rdx + text_list.sizes + rax * 4]
    lea     starts, [rdx + text_list.starts + rax * 8]
    lea     later, [pair + stride * 4]

    ; The halves hold rows 0, 1, 4, 5 and 2, 3, 6, 7, so that no start has to change its half.
align 32
.next_rows:
    gather_four xmm0, pair, pair + stride, later, later + stride
    gather_four xmm1, pair + stride * 2, pair + strides, later + stride * 2, later + strides
    lea     pair, [pair + stride * 8]
    lea     later, [later + stride * 8]
    vinserti128 ymm0, ymm0, xmm1, 1
    vpmaddubsw ymm0, ymm0, weights
    vpmaddwd ymm1, ymm0, subtract
    vpsubd  ymm1, ymm1, separator
    vpermq  ymm1, ymm1, 0b11_01_10_00
    vmovdqu [sizes + index * 4], ymm1

    vpshufb ymm1, ymm0, widen_last
    vpshufb ymm0, ymm0, widen_first
    vpaddq  ymm0, ymm0, origin
    vpaddq  ymm1, ymm1, origin
    vmovdqu [starts + index * 8], ymm0
    vmovdqu [starts + index * 8 + 32], ymm1
    add     index, LANES
    js      .next_rows
    vzeroupper
    ret
endproc

; gather_heads VECTOR, ROW: load the first four bytes of four rows, from that one on.
%macro gather_heads 2
    mov     r8, [starts + (%2) * 8]
    mov     r9, [starts + (%2 + 1) * 8]
    mov     r10, [starts + (%2 + 2) * 8]
    mov     r11, [starts + (%2 + 3) * 8]
    gather_four %1, r8, r9, r10, r11
%endmacro

; match_pattern MASK, BYTES: add to ymm1 the heads in ymm0 that fit a pattern.
%macro match_pattern 2
    vpand   ymm2, ymm0, %1
    vpcmpeqd ymm2, ymm2, %2
    vpor    ymm1, ymm1, ymm2
%endmacro

; select_suspects_avx2: find the rows whose start calls for a closer look.
;   in:    as select.inc says
proc select_suspects_avx2
    alias   starts, rdi
    alias   left, rsi
    alias   patterns, rdx
    alias   suspects, rcx
    alias   delimiters, ymm3
    alias   plain, ymm4
    alias   any, ymm5
    alias   swap, ymm6

    ; The lanes beyond the count read the last row again.
    vpbroadcastq ymm0, [starts + (left - 1) * 8]
    vmovdqu [starts + left * 8], ymm0
    vmovdqu [starts + (left + 3) * 8], ymm0
    vpbroadcastb delimiters, [patterns + heads.delimiter]
    vpbroadcastd plain, [least_plain]
    vbroadcasti128 swap, [first_two]
    vpxor   any, any, any
    %assign pattern 0
    %rep    HEAD_PATTERNS
        %assign masks 8 + pattern
        %assign bytes 12 + pattern
        vpbroadcastd ymm%[masks], [patterns + heads.masks + pattern * 4]
        vpbroadcastd ymm%[bytes], [patterns + heads.bytes + pattern * 4]
        %assign pattern pattern + 1
    %endrep

align 32
.next_rows:
    gather_heads xmm0, 0
    gather_heads xmm1, 4
    vinserti128 ymm0, ymm0, xmm1, 1
    vpshufb ymm1, ymm0, swap
    vpcmpgtd ymm1, plain, ymm1
    vpcmpeqb ymm2, ymm0, delimiters
    vpslld  ymm2, ymm2, 24              ; the verdict on the first byte becomes the sign
    vpor    ymm1, ymm1, ymm2
    match_pattern ymm8, ymm12
    match_pattern ymm9, ymm13
    cmp     dword [patterns + heads.count], 2
    ja      .more_patterns
.matched:
    vpor    any, any, ymm1
    vmovmskps eax, ymm1
    mov     [suspects], al
    inc     suspects
    add     starts, LANES * 8
    sub     left, LANES
    ja      .next_rows
    vmovmskps eax, any
    vzeroupper
    ret

.more_patterns:
    match_pattern ymm10, ymm14
    match_pattern ymm11, ymm15
    jmp     .matched
endproc
