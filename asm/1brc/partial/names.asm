; The line `names`: the titles of the figures. A run without rows may have seen no header,
; so each partial's names replace the earlier ones until one has had a row.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/plan/name.inc"
%include "1brc/plan/title.inc"
%include "1brc/partial/read.inc"

variable names_are_final, 1, 1

; names_read: read the line `names` and go to the next, if the question has clauses for figures.
;   in:    nothing
;   out:   nothing
proc names_read
    save    rest, index
    cmp     qword [the_plan + plan.figure_clauses], 0
    je      .done
    match   PARTIAL_NAMES
    jne     lines_damaged
    mov     rest, rdi

    ; A damaged line is reported as that, and not for a name that the damage changed.
    mov     index, [the_plan + plan.figure_clauses]
.check_name:
    invoke  text_read_key, rdi, 1
    dec     index
    jnz     .check_name
    call    lines_end
.next_name:
    invoke  text_read_key, rest, 1
    mov     rest, rdi
    cmp     byte [names_are_final], 0
    je      .keep
    element rdi, figures, figure, index
    call    names_compare
    jmp     .named
.keep:
    invoke  title_join, [the_text + list.bytes], [the_text + list.used], 0, 0
    invoke  recall_title, index, rax, rdx
.named:
    inc     index
    cmp     index, [the_plan + plan.figure_clauses]
    jb      .next_name
    call    lines_advance
.done:
    restore
    ret
endproc

; names_compare: refuse the_text if it is another name than a figure has. Older partials
; have no facts that would show this.
; A column that is chosen by number may be in another place in another job's file.
;   in:    rdi = figure*
;   fails: with a message
proc names_compare
    save    known=rdi
    cmp     byte [the_plan + plan.as_is], 0
    jne     .done
    pass    [the_text + list.bytes], [the_text + list.used], [known + figure.title], \
            [known + figure.title_size]
    mov     rax, rdi
    call    names_is_numbered
    je      .done
    mov     rax, rdx
    call    names_is_numbered
    je      .done
    call    name_matches_latin1
    test    eax, eax
    jnz     .done

    lea_string rdi, "%q: the figure that is '%Q' in an earlier partial is '%Q' here (a column ", \
                    "that is given by name is found in each file; --as-is goes by the numbers)"
    invoke  error_fatal, rdi, [the_lines + lines.path], [known + figure.title], \
            [known + figure.title_size], [the_text + list.bytes], [the_text + list.used]
.done:
    restore
    ret
endproc

; names_is_numbered: tell whether a title is like col3_sum or col-1_sum, as without a header.
;   in:  rax = the title, with 4 readable bytes
;   out: the zero flag if so; only rax changes
proc names_is_numbered
    mov     eax, [rax]
    cmp     eax, "col-"
    je      .done
    sub     eax, "col1"
    rol     eax, 8                      ; col3 leaves 00 00 00 02, and that last byte comes down
    cmp     eax, 9 - 1
    ja      .done
    xor     eax, eax
.done:
    ret
endproc
