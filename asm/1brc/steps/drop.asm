; Taking the flagged rows out of a block. The last rows that stay take their places, since
; the order does not matter.

%include "include/macros.inc"
%include "1brc/steps/block.inc"

VECTOR equ 16

define_step drop

struc moves
    .last:    resq 1                    ; the last column*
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

; drop_run: close up the rows, in the columns that a later step reads.
;   in:    as a step
proc drop_run
    alias   self,    rdi
    alias   now,     rsi                ; step*
    alias   count,   r8                 ; of the moves
    alias   kept,    rdx
    alias   column,  r9
    alias   current, r10                ; column*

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
    lea     column, [self + worker.cells - cells_size]
    lea     current, [the_plan + plan.columns - column_size]
    imul    rax, [the_plan + plan.column_count], column_size
    add     rax, current
    mov     [rsp + moves.last], rax
.next_column:
    cmp     current, [rsp + moves.last]
    je      .done
    add     column, cells_size
    add     current, column_size
    cmp     now, [current + column.made_by]
    jb      .next_column
    cmp     now, [current + column.last_use]
    ja      .next_column
    cmp     qword [current + column.type], TYPE_TEXT
    jne     .numbers
    close_up column + CELL_STARTS, 8, mov, rdx
    close_up column + CELL_SIZES, 4, mov, edx
    jmp     .next_column
.done:
    restore
    ret

.numbers:
    cmp     qword [column + cells.is_wide], 0
    jne     .wide
    close_up column + CELL_VALUES, NARROW_SIZE, mov, rdx
    jmp     .decimals
.wide:
    close_up column + CELL_VALUES, WIDE_SIZE, movdqa, xmm0
.decimals:
    close_up column + CELL_DECIMALS, 1, mov, dl
    cmp     qword [column + cells.has_problems], 0
    je      .next_column
    close_up column + cells.problems, 1, mov, dl
    jmp     .next_column
endproc
