; Small tasks on the cells of a block, which several steps share.

%include "include/macros.inc"
%include "1brc/row/row.inc"
%include "1brc/steps/block.inc"

VECTOR equ 16

; cells_rewrite: write a field's real text into the block's scratch memory.
;   in:    rdi = worker*; rsi = field*, with a flag of FIELD_REWRITE
;   out:   rax = the text; rdx = its size
;   fails: with a message, without memory
proc cells_rewrite
    save    found=rsi, text, layout
    mov     layout, [rdi + worker.layout]

    mov     rsi, [found + field.end]
    sub     rsi, [found + field.start]
    add     rsi, REWRITE_PADDING + VECTOR
    add     rdi, worker.scratch
    call    arena_take
    mov     text, rax
    invoke  [layout + format.rewrite], found, text

    ; Zeros after the text, and after any offset that it hides, would slow keys_copy down.
    lea     rdx, [rax + HIDDEN_OFFSET_SIZE]
    test    byte [found + field.flags], FIELD_HIDES_OFFSET
    cmovz   rdx, rax
    pcmpeqb xmm0, xmm0
    movdqu  [text + rdx], xmm0
    mov     rdx, rax
    mov     rax, text
    restore
    ret
endproc

; cells_bytes: add up the sizes of some fields.
;   in:  rdi = their 32-bit sizes; rsi = how many, at least 1
;   out: rax = the sum
proc cells_bytes
    pxor    xmm0, xmm0
    xor     eax, eax
    jmp     .check_rest
.next_one:
    dec     esi
    add     eax, [rdi + rsi * 4]
.check_rest:
    test    esi, 3
    jnz     .next_one
    jmp     .check_fours
.next_four:
    movdqu  xmm1, [rdi + rsi * 4]
    paddd   xmm0, xmm1
.check_fours:
    sub     esi, 4
    jae     .next_four
    pshufd  xmm1, xmm0, 0b11_10
    paddd   xmm0, xmm1
    movq    rcx, xmm0
    add     eax, ecx
    shr     rcx, 32
    add     rax, rcx
    ret
endproc

; cells_clear_problems: make the cells of a column free of problems.
;   in:  rdi = cells*
;   out: nothing; only rax, rcx and rdi change
proc cells_clear_problems
    xor     eax, eax
    cmp     [rdi + cells.has_problems], rax
    je      .done
    mov     [rdi + cells.has_problems], rax
    add     rdi, cells.problems
    mov     ecx, BLOCK_ROWS / 8
    rep stosq
.done:
    ret
endproc

; cells_put_number: store a value in a cell.
;   in:    rdi = cells*; rsi = the index; rdx:rax and r8 = as number_parse gives them
;   out:   CF is set if the column is narrow, and the value is not
proc cells_put_number
    alias   column, rdi
    alias   index,  rsi
    mov     [column + CELL_DECIMALS + index], r8b
    cmp     qword [column + cells.is_wide], 0
    je      .narrow
    add     index, index
    mov     [column + CELL_VALUES + index * 8], rax
    mov     [column + CELL_VALUES + index * 8 + 8], rdx
    ret

.narrow:
    and     r8d, NUMBER_DECIMALS
    cmp     r8d, NARROW_DECIMALS
    ja      .too_wide
    mov     rcx, NARROW_REACH
    lea     r8, [rdx + rcx]
    add     rcx, rcx
    cmp     r8, rcx
    ja      .too_wide
    mov     rcx, WIDEN_FACTOR
    idiv    rcx
    mov     [column + CELL_VALUES + index * 8], rax
    clc
    ret

.too_wide:
    stc
    ret
endproc

; cells_value: load a cell's value.
;   in:    rdi = cells*; rsi = the index
;   out:   rdx:rax = the wide value
;   keeps: all else but rsi
proc cells_value
    cmp     qword [rdi + cells.is_wide], 0
    jne     .wide
    mov     rax, WIDEN_FACTOR
    imul    qword [rdi + CELL_VALUES + rsi * 8]
    ret

.wide:
    add     rsi, rsi
    mov     rax, [rdi + CELL_VALUES + rsi * 8]
    mov     rdx, [rdi + CELL_VALUES + rsi * 8 + 8]
    ret
endproc

; cells_widen: make a narrow column wide. That goes from the last value on, so that none is
; overwritten before it is read.
;   in:    rdi = cells*; rsi = the rows, at least 1
proc cells_widen
    mov     qword [rdi + cells.is_wide], 1
    imul    ecx, esi, NARROW_SIZE
.next_value:
    mov     rax, WIDEN_FACTOR
    imul    qword [rdi + CELL_VALUES + rcx - NARROW_SIZE]
    mov     [rdi + CELL_VALUES + rcx * 2 - WIDE_SIZE], rax
    mov     [rdi + CELL_VALUES + rcx * 2 - WIDE_SIZE + 8], rdx
    sub     ecx, NARROW_SIZE
    jnz     .next_value
    ret
endproc
