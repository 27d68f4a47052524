; Parts of columns, COL:FROM-TO. A character is a UTF-8 sequence, or a byte that
; belongs to none.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/steps/block.inc"

VECTOR equ 16

; parts_cut: narrow each cell of a block down to the part that its slot asks for.
;   in:  rdi = worker*
proc parts_cut
    save    self=rdi, slot

    mov     slot, [the_plan + plan.slot_count]
.next_slot:
    dec     slot
    js      .done
    imul    eax, slot.d, column_size
    lea     rcx, [the_plan + plan.columns]
    mov     rdx, [rcx + rax + column.from]
    mov     rcx, [rcx + rax + column.to]
    lea     rax, [rcx + 1]
    or      rax, rdx
    jz      .next_slot
    cells_of rdi, slot
    invoke  parts_cut_column, rdi, [self + worker.rows], rdx, rcx
    jmp     .next_slot
.done:
    restore
    ret
endproc

; parts_cut_column: narrow down the cells of one slot.
;   in:    rdi = cells*; rsi = rows; rdx, rcx = the first character from 0, and the end
;   reads: a vector past each field
proc parts_cut_column
    save    column=rdi, index, from, to, text, size

    lea     index, [rsi - 1]
    mov     from, rdx
    mov     to, rcx
.next_row:
    mov     text, [column + CELL_STARTS + index * 8]
    mov     size.d, [column + CELL_SIZES + index * 4]
    mov     rdx, size
    cmp     rdx, to
    cmova   rdx, to

    ; Where the bytes up to the part's end are ASCII, each is a character.
    xor     ecx, ecx
.next_vector:
    movdqu  xmm0, [text + rcx]
    pmovmskb eax, xmm0
    or      eax, 1 << VECTOR
    tzcnt   eax, eax
    add     rcx, rax
    cmp     rcx, rdx
    jb      .more
    mov     rax, from
    cmp     rax, rdx
    cmova   rax, rdx
.found:
    sub     rdx, rax
    add     rax, text
    mov     [column + CELL_STARTS + index * 8], rax
    mov     [column + CELL_SIZES + index * 4], edx
    dec     index
    jns     .next_row
    restore
    ret

.more:
    cmp     eax, VECTOR
    je      .next_vector
    invoke  parts_offset, text, size, to
    mov     size, rax
    invoke  parts_offset, text, size, from
    mov     rdx, size
    jmp     .found
endproc

; parts_offset: find where a character starts.
;   in:  rdi = text; rsi = its size; rdx = how many characters come before that one
;   out: rax = its offset; the size if the text has no more
proc parts_offset
    save    text=rdi, size=rsi, left=rdx, offset

    xor     offset.d, offset.d
.next_character:
    sub     left, 1
    jc      .done
    mov     rsi, size
    sub     rsi, offset
    jz      .done
    invoke  text_decode, &[text + offset], rsi
    cmp     edx, 1
    adc     edx, 0
    add     offset, rdx
    jmp     .next_character
.done:
    mov     rax, offset
    restore
    ret
endproc
