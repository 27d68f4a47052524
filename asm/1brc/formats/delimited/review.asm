; For --describe: the style of quotes that the rows call for.

%include "include/macros.inc"
%include "1brc/formats/delimited/delimited.inc"

; delimited_review: name a style of quotes if the rows call for one, or for another than the
; last call named. Styles only advance, from unnamed to double or backslash, and then to none.
;   in:    as format.review
proc delimited_review
    save    file=rdi, before
    frame   preview_size
    mov     before, [file + layout.given_quotes]
    cmp     byte [the_plan + plan.quotes], QUOTES_UNNAMED
    jne     .done
    cmp     before, QUOTES_NONE
    je      .done

    ; Quotes are judged most strictly in a finished layout that has a header. The command
    ; may use any column, so none is free text.
    mov     byte [file + layout.has_header], 1
    mov     byte [file + layout.has_free_text], 0
    call    layout_finish
    invoke  preview_begin, rsp, file, [file + lookahead.cursor], ALL_ROWS
    push    before
    invoke  preview_walk, &[rsp + 8], &[review_row], rsp
    pop     qword [file + layout.given_quotes]
.done:
    xor     eax, eax
    cmp     before, [file + layout.given_quotes]
    setne   al
    restore
    ret
endproc

; review_row: see whether a row calls for a style.
;   in:    rdi = preview*, rsi = the address of the style
;   out:   eax = 1 if that settles it, else 0
proc review_row
    alias   style, rdx
    mov     rcx, [rdi + preview.problem]
    mov     style.d, QUOTES_BACKSLASH
    cmp     ecx, PROBLEM_BACKSLASH
    je      .settled
    mov     style.d, QUOTES_NONE
    cmp     ecx, PROBLEM_TOO_LONG
    jae     .settled
    ; Between tabs or blanks, such quotes are seldom more than text.
    cmp     ecx, PROBLEM_AFTER_QUOTE
    jne     .no_problem
    mov     rax, [rdi + preview.file]
    test    byte [rax + layout.classes + TAB], CLASS_DELIMITER
    jnz     .settled
.no_problem:
    ; A quoted line break may be doubted in a run, unless the style is named.
    xor     eax, eax
    cmp     qword [rdi + preview.row + row.line_ends], 1
    jbe     .done
    cmp     qword [rsi], QUOTES_UNNAMED
    jne     .done
    mov     qword [rsi], QUOTES_DOUBLE
.done:
    ret

.settled:
    mov     [rsi], style
    mov     eax, 1
    ret
endproc
