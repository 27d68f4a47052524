; The loops of the tests. Which rows pass cannot be predicted, so an outcome is
; computed from the flags, and not branched on.

%include "include/macros.inc"
%include "runtime/cpu.inc"
%include "simd/ranges.inc"
%include "1brc/steps/compare.inc"
%include "1brc/steps/worker.inc"

VECTOR equ 16

%if OUTCOME_LESS != 1 || OUTCOME_EQUAL != 2 || OUTCOME_GREATER != 4
    %error compare_texts computes these
%endif

section .rodata
align 4, db 0
range_kernels: offsets ranges_outside_sse2, ranges_outside_avx2, ranges_outside_avx2

; compare_values: find the cells whose values are outside an interval.
;   in:    as compare.inc says
proc compare_values
    cmp     qword [rdi + cells.is_wide], 0
    jne     compare_wide
    save    rdi, rsi, rdx, rcx
    call    cpu_tier
    restore
    offset_at r9, range_kernels, rax
    pass    &[rdi + CELL_VALUES], rsi, rdx, [rcx + interval.narrow_least], \
            [rcx + interval.narrow_greatest]
    jmp     r9
endproc

; compare_wide: the same for wide values. No interval of those is empty, so one that is counted
; from the least, and without a sign, is outside if it is above the span.
;   in:    as compare_values
proc compare_wide
    alias   value,     rdi
    alias   index,     rsi
    alias   misses,    rdx
    alias   wanted,    rcx
    alias   span_low,  r8
    alias   span_high, r9
    mov     span_low, [wanted + interval.greatest]
    mov     span_high, [wanted + interval.greatest + 8]
    sub     span_low, [wanted + interval.least]
    sbb     span_high, [wanted + interval.least + 8]
    imul    eax, index.d, WIDE_SIZE
    add     value, rax
.next_row:
    sub     value, WIDE_SIZE
    mov     r10, [value + CELL_VALUES]
    mov     r11, [value + CELL_VALUES + 8]
    sub     r10, [wanted + interval.least]
    sbb     r11, [wanted + interval.least + 8]
    mov     rax, span_high
    cmp     span_low, r10
    sbb     rax, r11
    sbb     eax, eax
    mov     [misses + index - 1], al
    dec     index
    jnz     .next_row
    ret
endproc

; compare_short: find the cells that differ from a short text.
;   in:    as compare.inc says
;   reads: a vector of each cell and of the text
proc compare_short
    alias   column,    rdi
    alias   index,     rsi
    alias   misses,    rdx
    alias   text_size, rcx
    alias   beyond,    r8               ; a bit for each byte after the text
    alias   text,      xmm1
    mov     rax, [rcx + condition.text]
    movdqu  text, [rax]
    mov     text_size, [rcx + condition.text_size]
    mov     beyond.d, -1
    shl     beyond.d, cl
.next_row:
    mov     rax, [column + CELL_STARTS + (index - 1) * 8]
    movdqu  xmm0, [rax]
    pcmpeqb xmm0, text
    pmovmskb eax, xmm0
    or      eax, beyond.d
    cmp     text_size.d, [column + CELL_SIZES + (index - 1) * 4]
    cmovne  eax, text_size.d
    cmp     eax, -1
    sbb     eax, eax
    mov     [misses + index - 1], al
    dec     index
    jnz     .next_row
    ret
endproc

; compare_texts: order each cell against a text. The first byte that differs decides,
; or else the sizes do.
;   in:    as compare.inc says
;   reads: a vector past each cell and the text
proc compare_texts
    alias   column,    rdi
    alias   index,     rsi
    alias   misses,    rdx
    alias   text,      rcx
    alias   text_size, r8
    alias   cell,      r9
    alias   size,      r10
    alias   shared,    rbx              ; the smaller size
    alias   equal,     rbp              ; how many bytes have been found equal
    save    shared, equal, unwanted
    movzx   unwanted.d, byte [rcx + condition.outcomes]
    not     unwanted.d
    mov     text_size, [rcx + condition.text_size]
    mov     text, [rcx + condition.text]

    dec     index
.next_row:
    text_of cell, size, column, index
    mov     shared, size
    cmp     shared, text_size
    cmova   shared, text_size
    xor     equal.d, equal.d
.next_vector:
    movdqu  xmm0, [cell + equal]
    movdqu  xmm1, [text + equal]
    pcmpeqb xmm0, xmm1
    pmovmskb eax, xmm0
    not     eax
    tzcnt   eax, eax
    add     equal, rax
    cmp     eax, VECTOR
    jne     .differs
    cmp     equal, shared
    jb      .next_vector
.differs:
    movzx   eax, byte [cell + equal]
    movzx   r11d, byte [text + equal]
    cmp     equal, shared
    cmovae  rax, size
    cmovae  r11, text_size
    cmp     rax, r11
    seta    al
    sbb     al, -1                      ; the outcome's bit; `bt` looks no higher than al
    bt      unwanted.d, eax
    sbb     eax, eax
    mov     [misses + index], al
    dec     index
    jns     .next_row
    restore
    ret
endproc
