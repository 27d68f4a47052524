; Columns that are chosen by number may be in another order in a later file. So the titles
; of each header are compared with those of the first, and become facts for a merge to compare.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "runtime/format.inc"
%include "runtime/memory.inc"
%include "1brc/plan/name.inc"
%include "1brc/plan/term.inc"
%include "1brc/plan/title.inc"
%include "1brc/row/facts.inc"
%include "1brc/preview/lookahead.inc"
%include "1brc/detect/detect.inc"

variable column_order_first, MAX_PICKS * cell_size
variable column_order_first_file, 8       ; its name; 0 before the first header

; column_order_title: give a title's real text, without the blanks around it.
;   in:    rdi = layout*; rsi = its field*
;   out:   rax = the text; rdx = its size
;   fails: with a message, without memory
proc column_order_title
    save    layout=rdi, title=rsi, text
    mov     text, [title + field.start]
    mov     rax, [title + field.end]
    sub     rax, text
    test    byte [title + field.flags], FIELD_REWRITE
    jz      .trim
    invoke  memory_take, &[rax + REWRITE_PADDING]
    mov     text, rax
    invoke  [layout + format.rewrite], title, text
.trim:
    pass    text, rax
    restore
    jmp     name_trim
endproc

; column_order_check: refuse a file whose titles are not those of the first header.
; Files must come here in the order of the operands, one at a time.
;   in:    rdi = lookahead* of a file with a row
;   fails: with a message
proc column_order_check
    save    file=rdi, pick, known, text, size

    cmp     byte [file + layout.has_header], 0
    je      .done
    cmp     byte [the_plan + plan.as_is], 0
    jne     .done
    lea     known, [column_order_first - cell_size]
    mov     pick, -1
.next_pick:
    inc     pick
    add     known, cell_size
    cmp     pick, [the_plan + plan.pick_count]
    je      .compared
    element rax, picks, term, pick
    cmp     qword [rax + term.number], 0
    je      .next_pick
    cmp     qword [rax + term.number], WHOLE_LINE
    je      .next_pick
    imul    eax, pick.d, field_size
    invoke  column_order_title, file, &[file + lookahead.first + row.picks + rax]
    mov     text, rax
    mov     size, rdx
    invoke  name_hash, text, size
    push    rax
    invoke  facts_of_pick, pick
    pop     rdx
    invoke  facts_add, rax, FACT_TITLE, rdx, rdx
    cmp     qword [column_order_first_file], 0
    je      .keep
    invoke  name_matches_latin1, text, size, [known + cell.text], [known + cell.size]
    test    eax, eax
    jnz     .next_pick

    invoke  bad_row_begin, file, [file + layout.first_line]
    lea_string rsi, "the column that is '%Q' in %q is '%Q' here (a column that is given by ", \
                    "name is found in each file; --as-is goes by the numbers)"
    invoke  format_print, rdi, rsi, [known + cell.text], [known + cell.size], \
            [column_order_first_file], text, size
    call    error_end
    call    error_exit

.keep:
    invoke  title_join, text, size, rdx, 0
    mov     [known + cell.text], rax
    mov     [known + cell.size], rdx
    jmp     .next_pick
.compared:
    cmp     qword [column_order_first_file], 0
    jne     .done
    mov     rax, [file + layout.name]
    mov     [column_order_first_file], rax
.done:
    restore
    ret
endproc
