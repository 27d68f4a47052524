; Finding the span of a block's times.

%include "include/macros.inc"
%include "1brc/steps/clock.inc"
%include "1brc/steps/time_span.inc"

VECTOR equ 16

; Fewer rows are read as fast as two ends.
WORTHY_ROWS equ 8

; Numbers with so many digits are Unix time in one unit, whatever the later digits are.
UNIX_SIZES equ 1 << 10 | 1 << 13 | 1 << 16 | 1 << 19

section .rodata
align VECTOR, db 0
zeros: times VECTOR db '0'
nines: times VECTOR db '9'

; take_text ROW: widen the span by a row's text.
%macro take_text 1
    mov     rax, [texts + CELL_STARTS + (%1) * 8]
    movdqu  xmm4, [rax]
    movdqu  xmm5, [rax + VECTOR]
    pminub  xmm0, xmm4
    pminub  xmm1, xmm5
    pmaxub  xmm2, xmm4
    pmaxub  xmm3, xmm5
%endmacro

; time_span_find: find the span. Times in no order are mostly told by the first text and the last.
;   in:    rdi = time_span*; rsi = clock*
;   out:   eax = 1 if all texts have one size and differ only in digits, else 0
;   reads: SPAN_BYTES of each text
proc time_span_find
    alias   self,  rdi
    alias   texts, rdx
    alias   index, r8
    alias   size,  rcx
    alias   sizes, xmm6                 ; the first, in each lane
    alias   odd,   xmm7                 ; the bits in which others differ from it
    mov     texts, [rsi + clock.texts]
    mov     rax, [rsi + clock.worker]
    mov     index, [rax + worker.rows]
    cmp     index, WORTHY_ROWS
    jb      .other
    cmp     qword [the_plan + plan.notation + notation.spelling_count], 0
    jne     .other
    text_of rax, size, texts, 0
    movd    sizes, size.d
    add     size, [rsi + clock.hidden]
    cmp     size, SPAN_BYTES
    ja      .other
    mov     rsi, [texts + CELL_STARTS + (index - 1) * 8]
    mov     rsi, [rsi]
    cmp     rsi, [rax]
    jne     .other

    pshufd  sizes, sizes, 0
    pxor    odd, odd
    pcmpeqb xmm0, xmm0
    pcmpeqb xmm1, xmm1
    pxor    xmm2, xmm2
    pxor    xmm3, xmm3
align 32
.next_four:
    %assign row -4
    %rep 4
        take_text index + row
        %assign row row + 1
    %endrep
    movdqu  xmm4, [texts + CELL_SIZES + (index - 4) * 4]
    pxor    xmm4, sizes
    por     odd, xmm4
    sub     index, 4
    cmp     index, 4
    jae     .next_four
    test    index, index
    mov     index.d, 4                  ; the first few, and some again
    jnz     .next_four

    pxor    xmm4, xmm4
    pcmpeqb odd, xmm4
    pmovmskb eax, odd
    inc     ax
    jnz     .other
    xor     r9d, r9d                    ; the places that are the same in all,
    xor     r10d, r10d                  ; and those that have only digits
    %macro judge_half 3
        movdqu  [self + time_span.least + %3], %1
        movdqu  [self + time_span.greatest + %3], %2
        movdqa  xmm4, [zeros]
        psubusb xmm4, %1
        pcmpeqb %1, %2
        pmovmskb eax, %1
        shl     eax, %3
        or      r9d, eax
        psubusb %2, [nines]
        por     %2, xmm4
        pxor    xmm4, xmm4
        pcmpeqb %2, xmm4
        pmovmskb eax, %2
        shl     eax, %3
        or      r10d, eax
    %endmacro
    judge_half xmm0, xmm2, 0
    judge_half xmm1, xmm3, VECTOR
    mov     rax, -1
    shl     rax, cl
    or      r9, rax
    not     r9
    mov     [self + time_span.varying], r9
    not     r10
    xor     eax, eax
    test    r9, r10
    setz    al
    ret

.other:
    xor     eax, eax
    ret
endproc

; time_span_fits: tell whether the digits that differ are ones in which a greater digit is a later time.
;   in:    rdi = time_span*; rsi = the moment* that was read from one of its ends
;   out:   eax = 1 or 0
proc time_span_fits
    alias   varying, rdx
    mov     varying, [rdi + time_span.varying]
    mov     eax, 1
    test    varying, varying
    jz      .done
    mov     ecx, [rsi + moment.ends + GRAIN_SECOND * 4]
    cmp     byte [rsi + moment.is_number], 0
    jne     .number

    bsf     r8, varying
    bsr     r9, varying
    xor     eax, eax
    mov     edi, [rsi + moment.ends + GRAIN_MINUTE * 4]
    cmp     ecx, edi
    cmovb   ecx, edi
    cmp     ecx, [rsi + moment.ends + (GRAIN_SECOND + 1) * 4]
    cmovb   ecx, [rsi + moment.ends + (GRAIN_SECOND + 1) * 4]
    sub     edi, 2                      ; with no minutes, that is beyond all places
    cmp     r8d, edi
    jb      .done
    cmp     r9d, ecx
    setb    al
.done:
    ret

.number:
    xor     eax, eax
    cmp     byte [rdi + time_span.least], '1'
    jb      .done
    mov     edx, UNIX_SIZES
    bt      rdx, rcx
    setc    al
    ret
endproc
