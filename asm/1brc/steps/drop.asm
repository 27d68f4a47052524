; Taking the flagged rows out of a block. The last rows that stay take their places, since
; the order does not matter, and so only about a quarter of the rows can ever move:
;
;   flagged   . x . x . . x .     five stay
;   holes       1   3             the flagged rows among the first five
;   fillers             5   7     the others behind those

%include "include/macros.inc"
%include "1brc/steps/block.inc"

VECTOR equ 16

define_step drop

struc moves
    .last:    resq 1                    ; the last column*
    .holes:   resb BLOCK_ROWS + 8
    .fillers: resb BLOCK_ROWS + 8
endstruc

; For each byte, the numbers of its bits that are set, one to a byte; and how many there are.
; list_bits IS_COUNT: a table of the one or the other.
%macro list_bits 1
    %assign %%byte 0
    %rep 256
        %assign %%places 0
        %assign %%count 0
        %assign %%bit 0
        %rep 8
            %if %%byte >> %%bit & 1
                %assign %%places %%places | %%bit << 8 * %%count
                %assign %%count %%count + 1
            %endif
            %assign %%bit %%bit + 1
        %endrep
        %if %1
            db      %%count
        %else
            dq      %%places
        %endif
        %assign %%byte %%byte + 1
    %endrep
%endmacro

section .rodata
align 8, db 0
drop_places: list_bits 0
drop_counts: list_bits 1

; drop_list: list the rows that have some flag, eight at a time, and so up to seven too many.
;   in:    rdi = worker*; rsi = room for their numbers; rcx, rdx = the first row, and the end;
;          r8d = 0 for the flagged rows, or 0xff for the others
;   out:   rsi = the end of the list
;   keeps: rdi and rdx
proc drop_list
    alias   target, rsi
    alias   index,  rcx
    alias   places, r9
    alias   first,  r10                 ; `index` in each byte
    alias   eights, r11
    lea     places, [drop_places]
    mov     eights, 0x0101010101010101
    mov     first, index
    imul    first, eights
    shl     eights, 3
    movd    xmm1, r8d
    punpcklbw xmm1, xmm1
    pshuflw xmm1, xmm1, 0
.next_eight:
    movq    xmm0, [rdi + worker.dropped + index]
    pxor    xmm0, xmm1
    pmovmskb eax, xmm0
    mov     r8, [places + rax * 8]
    add     r8, first
    mov     [target], r8
    movzx   eax, byte [places + drop_counts - drop_places + rax]
    add     target, rax
    add     first, eights
    add     index, 8
    cmp     index, rdx
    jb      .next_eight
    ret
endproc

; each_move ... end_moves: a loop over the moves, with `from` and `to`.
%macro each_move 0
    %push   each_move
    mov     rcx, count
%$next:
    movzx   from.d, byte [rsp + moves.fillers + rcx - 1]
    movzx   to.d, byte [rsp + moves.holes + rcx - 1]
%endmacro

%macro end_moves 0
    dec     ecx
    jnz     %$next
    %pop    each_move
%endmacro

; move ARRAY, SIZE, REGISTER: move an element.
%macro move 3
    mov     %3, [%1 + from * %2]
    mov     [%1 + to * %2], %3
%endmacro

; drop_run: close up the rows, in the columns that a later step reads.
;   in:    as a step
proc drop_run
    alias   self,    rdi
    alias   count,   r8                 ; of the moves
    alias   column,  r9
    alias   current, r10                ; column*
    alias   from,    rax
    alias   to,      r11

    cmp     qword [self + worker.has_dropped], 0
    jne     .some
    ret

.some:
    save    now=rsi, kept, rows
    frame   moves_size
    mov     qword [self + worker.has_dropped], 0
    mov     rows, [self + worker.rows]
    pxor    xmm0, xmm0
    movdqu  [self + worker.dropped + rows], xmm0
    pxor    xmm1, xmm1
    xor     ecx, ecx
.next_vector:
    psubb   xmm1, [self + worker.dropped + rcx]
    add     ecx, VECTOR
    cmp     rcx, rows
    jb      .next_vector
    psadbw  xmm1, xmm0
    pshufd  xmm0, xmm1, 0b11_10
    paddd   xmm1, xmm0
    movd    eax, xmm1
    test    eax, eax
    jz      .done
    mov     kept, rows
    sub     kept, rax
    mov     [self + worker.rows], kept

    ; Beyond the rows there is no filler, so those give the count.
    mov     qword [self + worker.dropped + rows], -1
    invoke  drop_list, self, &[rsp + moves.holes], kept, 0, 0
    invoke  drop_list, self, &[rsp + moves.fillers], rows, kept, 0xff
    lea     count, [rsi - moves.fillers]
    sub     count, rsp
    pxor    xmm0, xmm0
    %assign at 0
    %rep BLOCK_ROWS / VECTOR
        movdqa  [self + worker.dropped + at], xmm0
        %assign at at + VECTOR
    %endrep
    test    count, count
    jz      .done

    each_move
    move    self + worker.row_starts, 8, rdx
    end_moves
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
    jne     .values
    each_move
    move    column + CELL_STARTS, 8, rdx
    move    column + CELL_SIZES, 4, edx
    end_moves
    jmp     .next_column
.done:
    restore
    ret

.values:
    cmp     qword [column + cells.is_wide], 0
    jne     .wide
    each_move
    move    column + CELL_VALUES, NARROW_SIZE, rdx
    move    column + CELL_DECIMALS, 1, dl
    end_moves
.problems:
    cmp     qword [column + cells.has_problems], 0
    je      .next_column
    each_move
    move    column + cells.problems, 1, dl
    end_moves
    jmp     .next_column

.wide:
    each_move
    move    column + CELL_DECIMALS, 1, dl
    add     from.d, from.d
    add     to.d, to.d
    move    column + CELL_VALUES, 8, rdx
    move    column + CELL_VALUES + 8, 8, rdx
    end_moves
    jmp     .problems
endproc
