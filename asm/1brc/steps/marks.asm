; Noting the values that number_parse has marked: they may call for a message.

%include "include/macros.inc"
%include "1brc/value/number.inc"
%include "1brc/steps/block.inc"
%include "1brc/steps/pending.inc"

VECTOR equ 16

define_step marks

section .rodata
align VECTOR, db 0
decimal_bits: times VECTOR db NUMBER_DECIMALS

; note_if BIT, KIND, PROBLEM: note the row at hand if its value has a NUMBER bit.
%macro note_if 3
    test    byte [column + CELL_DECIMALS + index], %1
    jz      %%done
    invoke  pending_add, self, &[abs %2], [self + worker.row_starts + index * 8], %3, pick.d
%%done:
%endmacro

; marks_run: note the marked values of a column.
;   in:    as a step
proc marks_run
    alias   marked, xmm1
    save    self=rdi, pick, column, index
    cells_of column, [rsi + step.input]
    mov     index, [self + worker.rows]
    pxor    marked, marked
    movdqu  [column + CELL_DECIMALS + index], marked ; the last vector takes in some spare ones
    xor     ecx, ecx
.next_vector:
    por     marked, [column + CELL_DECIMALS + rcx]
    add     ecx, VECTOR
    cmp     rcx, index
    jb      .next_vector
    psubusb marked, [decimal_bits]
    pxor    xmm0, xmm0
    pcmpeqb marked, xmm0
    pmovmskb eax, marked
    inc     ax
    jnz     .some_marked
.done:
    restore
    ret

.some_marked:
    pick_of pick, [rsi + step.input]
.next_row:
    dec     index
    js      .done
    note_if NUMBER_COMMA, FINDING_COMMA + 2 * pick, PROBLEM_MIXED_MARKS
    note_if NUMBER_GROUPED, FINDING_GROUPED + 2 * pick, PROBLEM_MIXED_MARKS
    note_if NUMBER_TINY, FINDING_TINY, PROBLEM_TINY
    jmp     .next_row
endproc
