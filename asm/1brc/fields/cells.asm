; Small tasks on the cells of a block, which several steps share.

%include "include/macros.inc"
%include "1brc/parse/split.inc"
%include "1brc/fields/block.inc"

VECTOR equ 16

; cells_rewrite: write a field's real text into the block's scratch memory.
;   in:    rdi = worker*; rsi = field*, with a remark of FIELD_REWRITE
;   out:   rax = the text; rdx = its size
;   fails: with a message, without memory
proc cells_rewrite
    alias   found, rbx
    alias   text,  rbp
    save    found, text

    mov     found, rsi
    mov     rsi, [found + field.end]
    sub     rsi, [found + field.start]
    add     rsi, REWRITE_PADDING + VECTOR
    add     rdi, worker.scratch
    call    arena_take
    mov     text, rax
    mov     rdi, found
    mov     rsi, text
    call    split_rewrite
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

; close_up ARRAY, SIZE, LOAD, REGISTER: move an array's elements of the kept rows
; to its front. Clobbers rax, rcx and the register.
%macro close_up 4
    xor     ecx, ecx
%%next:
    movzx   eax, byte [rsp + rcx]
    %if %2 == 16
        shl     eax, 4
        %3      %4, [%1 + rax]
        lea     eax, [rcx + rcx]
        %3      [%1 + rax * 8], %4
    %else
        %3      %4, [%1 + rax * %2]
        %3      [%1 + rcx * %2], %4
    %endif
    inc     ecx
    cmp     rcx, kept
    jb      %%next
%endmacro

; drop_rows: take the dropped rows out of a block. The cells of the tests are
; left behind, as no later step reads them.
;   in:  rdi = worker*; rsi = the size of a value once the value columns are read, else 0
proc drop_rows
    alias   self,       rdi
    alias   value_size, rsi
    alias   kept,       r8
    alias   column,     r9
    alias   slot,       r10

    cmp     qword [self + worker.has_dropped], 0
    jne     .some
    ret

.some:
    frame   BLOCK_ROWS + 1
    ; The number of every row is listed, and the list advances only past those that stay.
    xor     kept.d, kept.d
    xor     ecx, ecx
.next_row:
    mov     [rsp + kept], cl
    movsx   rax, byte [self + worker.dropped + rcx]
    lea     kept, [kept + rax + 1]
    inc     ecx
    cmp     rcx, [self + worker.rows]
    jb      .next_row
    mov     [self + worker.rows], kept
    mov     qword [self + worker.has_dropped], 0
    pxor    xmm0, xmm0
    %assign at 0
    %rep BLOCK_ROWS / VECTOR
        movdqa  [self + worker.dropped + at], xmm0
        %assign at at + VECTOR
    %endrep
    test    kept, kept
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
    jmp     .remarks
.wide:
    close_up column + CELL_VALUES, WIDE_SIZE, movdqa, xmm0
.remarks:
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
