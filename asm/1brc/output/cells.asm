; What all formats print: the figures of a row, each with its decimals, and the
; titles of the key's columns.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "runtime/number.inc"
%include "1brc/aggregate/entry.inc"
%include "1brc/plan/plan.inc"
%include "1brc/table/summary.inc"
%include "1brc/sort/key_column.inc"
%include "1brc/output/cells.inc"
%include "1brc/output/printer.inc"

%define UNTITLED "key"
%strlen UNTITLED_SIZE UNTITLED

variable cells_list, MAX_FIGURES * cell_size
variable cells_end, 8

section .rodata
untitled:
    db      UNTITLED
    times ENTRY_PADDING db 0

; cells_prepare: list the figures that the plan shows, with their decimals.
;   in:    nothing
;   out:   cells_list and cells_end are set
proc cells_prepare
    alias   next,  rdi
    alias   shown, rsi                  ; figure*

    lea     next, [cells_list]
    imul    rax, [the_plan + plan.shown_figures], cell_size
    add     rax, next
    mov     [cells_end], rax
    lea     shown, [the_plan + plan.figures]
    lea     rdx, [the_summary + summary.decimals]
.next_figure:
    mov     rax, [shown + figure.more_decimals]
    mov     rcx, [shown + figure.slot]
    cmp     rcx, NO_SLOT
    je      .at_least
    add     rax, [rdx + rcx * 8]
.at_least:
    cmp     rax, [shown + figure.least_decimals]
    cmovl   rax, [shown + figure.least_decimals]
    mov     [next + cell.figure], shown
    mov     [next + cell.decimals], rax
    add     shown, figure_size
    add     next, cell_size
    cmp     next, [cells_end]
    jb      .next_figure
    ret
endproc

; cells_print: print a row's figures.
;   in:    rdi = printer*; rsi = entry*; dl = the byte between them; dh = the byte
;          after the last, or 0 for none
;   out:   rdi is kept
proc cells_print
    save    self=rdi, row=rsi, delimiter=edx, next

    lea     next, [cells_list]
    mov     rdi, [self + printer.cursor]
.next_cell:
    invoke  figure_write, rdi, row, [next + cell.figure], [next + cell.decimals]
    add     next, cell_size
    cmp     next, [cells_end]
    je      .done
    mov     [rax], delimiter.b
    lea     rdi, [rax + 1]
    cmp     rdi, [self + printer.limit]
    jbe     .next_cell
    invoke  printer_commit, self, rdi
    mov     rdi, [self + printer.cursor]
    jmp     .next_cell
.done:
    shr     delimiter.d, 8
    mov     [rax], delimiter.b
    cmp     delimiter.b, 1
    sbb     rax, -1                     ; on by one, unless it is a NUL
    pass    self, rax
    restore
    jmp     printer_commit
endproc

; cells_key_titles: get the titles of the key's columns: the header's names, or
; else "key", or "key1", "key2" and so on.
;   in:    nothing
;   out:   rax, rdx = the titles, stored like a key, and their size
;   fails: with a message and exit status 1, without memory
proc cells_key_titles
    alias   titles, rbx
    alias   cursor, rbp
    alias   number, r12

    mov     rax, [the_summary + summary.titles]
    mov     rdx, [the_summary + summary.titles_size]
    test    rax, rax
    jnz     .done
    lea     rax, [untitled]
    imul    rdx, [the_plan + plan.key_count], UNTITLED_SIZE
    cmp     rdx, UNTITLED_SIZE
    ja      .numbered
.done:
    ret

.numbered:
    save    titles, cursor, number
    imul    rdi, [the_plan + plan.key_count], UNTITLED_SIZE + NUMBER_DIGITS + JOINT_SIZE
    add     rdi, ENTRY_PADDING
    call    memory_take
    mov     titles, rax
    mov     cursor, rax
    xor     number.d, number.d
.next_title:
    inc     number
    mov     dword [cursor], UNTITLED
    invoke  number_write, &[cursor + UNTITLED_SIZE], number
    lea     cursor, [cursor + UNTITLED_SIZE + rax + JOINT_SIZE]
    cmp     number, [the_plan + plan.key_count]
    jb      .next_title
    mov     rax, titles
    lea     rdx, [cursor - JOINT_SIZE]
    sub     rdx, titles
    restore
    ret
endproc
