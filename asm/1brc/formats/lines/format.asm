; Plain lines, as sort and uniq see them. Each is a row of one column, with all of its bytes:
; there is no delimiter, quote or header, and an empty line counts.

%include "include/macros.inc"
%include "input/input.inc"
%include "1brc/value/problem.inc"
%include "1brc/preview/heading.inc"
%include "1brc/formats/lines/lines.inc"

VECTOR equ 16

; Any file has lines, so it is the question or --from that chooses this format.
format_begin lines, layout_do_nothing
    provide open, lines_open_layout
    provide names, lines_names
    provide split, lines_split
    provide fill, lines_fill
format_end

; lines_open_layout: begin the layout.
;   in:    as format.open
proc lines_open_layout
    invoke  layout_begin, rdi, DELIMITER_NONE
    mov     qword [rdi + layout.width], 1
    mov     byte [rdi + layout.has_own_names], 1
    mov     byte [rdi + layout.is_one_text], 1
    ret
endproc

; lines_names: name the column.
;   in:    as format.names
proc lines_names
    pass    rdi, "line"
    jmp     heading_of_names
endproc

; lines_split: find a line's end, and make all of it each pick.
;   in:    as format.split
proc lines_split
    save    found=rdx, layout=rcx
    mov     [found + row.start], rdi
    call    search_line_end
    invoke  row_end, rax, rsi, found
    mov     r8, rdi
    invoke  row_is_comment, [found + row.start], rsi, layout
    xor     eax, 1
    mov     [found + row.fields], rax
    mov     [found + row.width], rax

    imul    ecx, [layout + layout.pick_count], field_size
    jmp     .check_end
.next_pick:
    mov     [found + row.picks + rcx + field.start], rdi
    mov     [found + row.picks + rcx + field.end], r8
    mov     qword [found + row.picks + rcx + field.flags], 0
.check_end:
    sub     ecx, field_size
    jae     .next_pick

    sub     r8, rdi
    xor     eax, eax
    mov     ecx, PROBLEM_TOO_LONG
    cmp     r8, INPUT_MAX_LINE
    cmova   eax, ecx
    restore
    ret
endproc

; lines_fill: put a chunk's lines into blocks.
;   in:    as format.fill
proc lines_fill
    cmp     byte [the_plan + plan.comment], 0
    jne     rows_take_all
    lea     rcx, [lines_take]
    jmp     lines_fill_by
endproc

; lines_take: make listed lines the block's rows, and each pick's cells.
;   in:    as the routine of lines_fill_by
proc lines_take
    alias   self,   rdi
    alias   texts,  rsi
    alias   count,  rdx
    alias   column, r8
    alias   index,  rcx

    mov     [self + worker.rows], count
    lea     column, [self + worker.cells]
    mov     rax, [the_plan + plan.pick_count]
    jmp     .check_end
.next_pick:
    xor     index.d, index.d
.next_four:
    movdqu  xmm0, [texts + text_list.starts + index * 8]
    movdqu  xmm1, [texts + text_list.starts + index * 8 + VECTOR]
    movdqu  xmm2, [texts + text_list.sizes + index * 4]
    movdqu  [column + CELL_STARTS + index * 8], xmm0
    movdqu  [column + CELL_STARTS + index * 8 + VECTOR], xmm1
    movdqu  [column + CELL_SIZES + index * 4], xmm2
    add     index, 4
    cmp     index, count
    jb      .next_four
    add     column, cells_size
.check_end:
    dec     rax
    jns     .next_pick
    ret
endproc
