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
    pcmpeqb xmm0, xmm0                  ; zeros after it would slow keys_copy down
    movdqu  [text + rax], xmm0
    mov     rdx, rax
    mov     rax, text
    restore
    ret
endproc

; cells_bytes: add up the sizes of some fields.
;   in:  rdi = their 32-bit sizes; rsi = how many, at least 1
;   out: rax = the sum
proc cells_bytes
    xor     eax, eax
.next_size:
    mov     ecx, [rdi + (rsi - 1) * 4]
    add     rax, rcx
    dec     rsi
    jnz     .next_size
    ret
endproc

struc moves
    .holes:   resb BLOCK_ROWS + 1       ; the dropped rows among those at the front,
    .fillers: resb BLOCK_ROWS + 1       ; and the kept rows behind them
endstruc

; close_up ARRAY, SIZE, MOVE, REGISTER: fill the holes of an array. Clobbers rax, rcx,
; r11 and the register.
%macro close_up 4
    mov     rcx, count
%%next:
    movzx   eax, byte [rsp + moves.fillers + rcx - 1]
    movzx   r11d, byte [rsp + moves.holes + rcx - 1]
    %if %2 == 16
        add     eax, eax
        add     r11d, r11d
    %endif
    %3      %4, [%1 + rax * (%2 == 16 ? 8 : %2)]
    %3      [%1 + r11 * (%2 == 16 ? 8 : %2)], %4
    dec     ecx
    jnz     %%next
%endmacro

; drop_rows: take the dropped rows out of a block. The last rows that stay take
; their places, since the order does not matter. The cells of the tests are left
; behind, as no later step reads them.
;   in:  rdi = worker*; rsi = the size of a value once the value columns are read, else 0
proc drop_rows
    alias   self,       rdi
    alias   value_size, rsi
    alias   count,      r8              ; of the moves
    alias   kept,       rdx
    alias   column,     r9
    alias   slot,       r10

    cmp     qword [self + worker.has_dropped], 0
    jne     .some
    ret

.some:
    frame   moves_size
    mov     kept, [self + worker.rows]
    pxor    xmm0, xmm0
    movdqu  [self + worker.dropped + kept], xmm0
    pxor    xmm1, xmm1
    xor     ecx, ecx
.next_vector:
    psubb   xmm1, [self + worker.dropped + rcx]
    add     ecx, VECTOR
    cmp     rcx, kept
    jb      .next_vector
    psadbw  xmm1, xmm0
    pshufd  xmm0, xmm1, 0b11_10
    paddd   xmm1, xmm0
    movd    eax, xmm1
    sub     kept, rax

    ; The number of every row is listed, and a list advances only past those that it is for.
    xor     count.d, count.d
    xor     ecx, ecx
    jmp     .check_holes
.next_hole:
    mov     [rsp + moves.holes + count], cl
    movsx   rax, byte [self + worker.dropped + rcx]
    sub     count, rax
    inc     ecx
.check_holes:
    cmp     rcx, kept
    jb      .next_hole
    xor     r11d, r11d
    jmp     .check_fillers
.next_filler:
    mov     [rsp + moves.fillers + r11], cl
    movsx   rax, byte [self + worker.dropped + rcx]
    lea     r11, [r11 + rax + 1]
    inc     ecx
.check_fillers:
    cmp     r11, count
    jb      .next_filler

    mov     [self + worker.rows], kept
    mov     qword [self + worker.has_dropped], 0
    pxor    xmm0, xmm0
    %assign at 0
    %rep BLOCK_ROWS / VECTOR
        movdqa  [self + worker.dropped + at], xmm0
        %assign at at + VECTOR
    %endrep
    test    count, count
    jz      .done

    close_up self + worker.row_starts, 8, mov, rdx
    lea     column, [self + worker.cells]
    xor     slot.d, slot.d
    jmp     .check_end
.next_slot:
    close_up column + CELL_STARTS, 8, mov, rdx
    close_up column + CELL_SIZES, 4, mov, edx
    cmp     slot, [the_plan + plan.first_key]
    jae     .advance
    cmp     value_size, NARROW_SIZE
    jb      .advance
    ja      .wide
    close_up column + CELL_VALUES, NARROW_SIZE, mov, rdx
    jmp     .flags
.wide:
    close_up column + CELL_VALUES, WIDE_SIZE, movdqa, xmm0
.flags:
    close_up column + CELL_DECIMALS, 1, mov, dl
    close_up column + cells.problems, 1, mov, dl
.advance:
    add     column, cells_size
    inc     slot
.check_end:
    cmp     slot, [the_plan + plan.first_test]
    jb      .next_slot
.done:
    restore
    ret
endproc

; cells_clear_problems: make the cells of a slot free of problems.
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
