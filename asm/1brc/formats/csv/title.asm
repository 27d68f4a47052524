; A title above a table, where no column's name leads to the header:
;
;   Rain by town,          Lines above a header are a title if they are narrower. Above a row
;   ,                      of data they must have one field each. Such a line may also be a
;   Oslo,5                 damaged row, so one that looks it needs a blank row below it.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/plan/interpret.inc"
%include "1brc/preview/heading.inc"
%include "1brc/formats/csv/csv.inc"

MOST_LINES equ 20
FIRM_REACH equ KIB      ; a table of commas has one that is not soft in so many bytes

; title_pass: move the cursor to the table below a title, if the line at it starts one.
;   in:  rdi = lookahead*, with its preview prepared; its layout is lost; esi = the delimiter
;        of that line, or DELIMITER_UNKNOWN
;   out: eax = 1 if the cursor moved, else 0
;   fails: with a message, if it stays above a table that the question would misread
proc title_pass
    save    file=rdi, start, misfits, delimiter, has_header

    mov     al, [file + lookahead.passed_title]
    or      al, [file + layout.marker]
    or      al, [file + lookahead.skipped]
    or      al, [the_plan + plan.no_header]
    or      al, [the_plan + plan.ragged]
    or      al, [the_plan + plan.as_is]
    jnz     .stay
    call    title_may_be
    test    rax, rax
    jz      .stay
    invoke  outline_find_table, file, rax, MOST_LINES
    mov     start, rax
    mov     misfits.d, edx
    cmp     start, [file + lookahead.cursor]
    jbe     .stay
    invoke  delimiter_at, file, start
    mov     delimiter.d, eax
    cmp     eax, DELIMITER_UNKNOWN
    je      .stay
    invoke  delimited_try_row, file, delimiter, start
    cmp     qword [file + layout.width], 2
    jb      .stay

    ; If one column can answer the question, the file may well have just one.
    call    plan_names_one_column
    test    eax, eax
    jz      .weigh
    test    misfits.d, misfits.d
    jnz     .stay
    invoke  preview_limit, file
    lea     rsi, [start + FIRM_REACH]
    cmp     rsi, rax
    cmova   rsi, rax
    invoke  candidates_scan, start, rsi
    cmp     delimiter.d, ','
    jne     .weigh
    test    eax, COMMA_BIT
    jz      .stay
.weigh:
    invoke  verdict_weigh, file
    cmp     eax, VERDICT_HEADER
    sete    has_header.b
    cmp     byte [the_plan + plan.header], 0
    je      .check_lines
    invoke  heading_has_names, file
    test    al, has_header.b
    jz      .stay
.check_lines:
    invoke  title_is_above, file, start, has_header.b
    test    eax, eax
    jz      .no_title
    mov     byte [file + lookahead.passed_title], 1
    invoke  title_pass_to, file, start
    mov     eax, 1
.done:
    restore
    ret

    ; To read on would take each row of that table for one field.
.no_title:
    call    plan_names_one_column
    mov     ecx, eax
    call    question_has_keys_alone
    or      eax, ecx
    jz      .stay
    invoke  delimiter_at, file, [file + lookahead.cursor]
    cmp     eax, DELIMITER_NONE
    jne     .stay
    invoke  lookahead_refuse, file, PROBLEM_ONE_COLUMN
.stay:
    xor     eax, eax
    jmp     .done
endproc

; title_pass_to: pass the lines above a row, as --skip would, and say so.
;   in:  rdi = lookahead*, rsi = the row's start
proc title_pass_to
    save    file=rdi
    call    preview_pass_to
    mov     rcx, [file + lookahead.lines]
    mov     [file + lookahead.skip], rcx
    lea_string rdi, "%q: starting at line %u, since the lines above are no part of the table ", \
                    "(--skip=%u says so without this notice)"
    pass    rdi, [file + layout.name], &[rcx + 1], rcx
    restore
    jmp     error_print
endproc

; title_may_be: tell whether an empty line follows the row at the cursor, or that has one
; field, or the next row does not fit it.
;   in:  as title_pass
;   out: rax = where to look for a table if so, else 0
proc title_may_be
    save    file=rdi, delimiter=esi, width, next
    frame   preview_size
    invoke  candidates_next_row, file, [file + lookahead.cursor]
    mov     next, rax
    mov     width.d, 1                  ; of a row whose delimiter is ambiguous
    cmp     delimiter.d, DELIMITER_UNKNOWN
    je      .has_width
    invoke  delimited_try_row, file, delimiter, [file + lookahead.cursor]
    mov     width, [file + layout.width]
.has_width:
    mov     rax, width
    test    rax, rax
    jz      .done
    mov     rax, next
    test    rax, rax
    jz      .done
    movzx   ecx, byte [rax]
    test    byte [file + layout.classes + rcx], CLASS_LINE_END
    jnz     .done
    cmp     width, 1
    je      .from_cursor
    invoke  preview_begin_first, rsp, file, 1
    invoke  preview_walk, rsp, &[title_misfits]
    test    eax, eax
    jz      .done
.from_cursor:
    mov     rax, [file + lookahead.cursor]
.done:
    restore
    ret
endproc

; title_misfits: tell whether a row is bad.
;   in:  rdi = preview*
;   out: eax = 1 or 0
proc title_misfits
    xor     eax, eax
    cmp     [rdi + preview.problem], rax
    setne   al
    ret
endproc

; title_is_above: tell whether the lines from the cursor to a table are a title.
;   in:  rdi = lookahead*, with the table's layout; rsi = its start; edx = 1 if it has a header
;   out: eax = 1 or 0
proc title_is_above
    save    file=rdi, table=rsi, has_header=edx, line, is_sure
    frame   row_size + field_size

    mov     line, [file + lookahead.cursor]
    mov     is_sure.d, 1
.next_line:
    invoke  [file + format.split], line, table, rsp, file
    cmp     eax, PROBLEM_FIELD_COUNT
    ja      .bad_quote
    mov     line, [rsp + row.end]       ; past any quoted line breaks
    mov     rcx, [rsp + row.width]
    jrcxz   .blank
    cmp     rcx, [file + layout.width]
    jae     .no
    test    has_header.d, has_header.d
    jnz     .advance
    cmp     rcx, 1
    ja      .no

    cmp     qword [rsp + row.fields], 1
    jne     .unsure
    invoke  split_field, [rsp + row.start], [rsp + row.end], &[rsp + row_size], file
    invoke  kind_of_ending, [rsp + row_size + field.start], [rsp + row_size + field.end]
    cmp     eax, ENDS_IN_TEXT
    jne     .unsure
    cmp     rdx, [rsp + row_size + field.start]
    jne     .advance
    jmp     .unsure
.bad_quote:
    test    has_header.d, has_header.d
    jnz     .advance
.unsure:
    xor     is_sure.d, is_sure.d
    jmp     .advance
.blank:
    mov     is_sure.d, 1
.advance:
    invoke  preview_next_line, file, line
    mov     line, rax
    cmp     line, table
    jne     .next_line
    mov     eax, is_sure.d
    restore
    ret

.no:
    xor     eax, eax
    restore
    ret
endproc
