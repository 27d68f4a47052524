; Finding a file's first row, and the format that it calls for. Before it
; may stand the lines of --skip, blank rows, comments, Excel's sep= line and a title.

%include "include/macros.inc"
%include "1brc/plan/interpret.inc"
%include "1brc/row/bad_row.inc"
%include "1brc/preview/preview.inc"
%include "1brc/formats/formats.inc"
%include "1brc/detect/detect.inc"

; first_row_pass_lines: pass the lines that are dropped whatever the delimiter is.
;   in:    rdi = lookahead*
;   out:   rax = 0 if the file has no other line
;   fails: with a message, if a line is too long
proc first_row_pass_lines
    save    file=rdi

.next_line:
    invoke  lookahead_shorten_hole, file
    invoke  lookahead_line, file
    test    rax, rax
    jz      .done
    mov     rax, [file + lookahead.lines]
    cmp     rax, [file + lookahead.skip]
    jb      .pass_line
    movzx   eax, byte [formats_keeps_lines]
    test    eax, eax
    jnz     .done
    call    row_pass_marks
    mov     [file + lookahead.cursor], rdi
    cmp     rdi, rsi
    je      .pass_line
    mov     al, [the_plan + plan.comment]
    test    al, al
    jz      .no_comment
    cmp     al, [rdi]
    je      .pass_line
.no_comment:
    call    row_match_sep
    test    eax, eax
    jnz     .sep_line
    inc     eax
.done:
    restore
    ret

.sep_line:
    mov     [file + layout.sep], rax
    cmp     qword [the_plan + plan.delimiter], DELIMITER_UNKNOWN
    jne     .pass_line
    mov     [file + lookahead.delimiter], rax
.pass_line:
    invoke  lookahead_pass_line, file
    jmp     .next_line
endproc

; first_row_is_junk: tell whether --skip-bad drops a first row of one field. Such a row
; cannot hold two columns, so it sets no standard for the others.
;   out: eax = 1 or 0
proc first_row_is_junk
    xor     eax, eax
    cmp     byte [the_plan + plan.skip_bad], 0
    je      .done
    cmp     byte [the_plan + plan.header], 0
    jne     .done
    call    plan_names_one_column
    xor     eax, 1
.done:
    ret
endproc

; first_row_find: move the cursor to the first row, and split it into lookahead.first.
;   in:    rdi = lookahead*
;   out:   eax = 0 if there is none; else 1, and the layout expects that row's fields
;   fails: with a message
proc first_row_find
    save    file=rdi

    mov     al, [the_plan + plan.header]
    mov     [file + lookahead.seeks_names], al
.next_row:
    invoke  first_row_pass_lines, file
    test    rax, rax
    jz      .done
    invoke  formats_choose, file
    invoke  [file + format.open], file
    shr     byte [file + lookahead.looks_again], 1
    jc      .next_row
    invoke  lookahead_check_hole, file
    invoke  lookahead_split, file
    cmp     byte [file + layout.has_own_names], 0
    jne     .has_columns
    test    eax, eax
    jnz     .suspect
    cmp     qword [file + lookahead.first + row.width], 0
    je      .pass_row
    cmp     qword [file + lookahead.first + row.fields], 1
    je      .suspect
.found:
    mov     rax, [file + lookahead.lines]
    inc     rax
    mov     [file + layout.first_line], rax
    mov     rax, [file + lookahead.first + row.fields]
    mov     [file + layout.fields], rax
    mov     rax, [file + lookahead.first + row.width]
    mov     [file + layout.width], rax
    mov     eax, 1
.done:
    restore
    ret

    ; Such a format has its columns, even if its first row is bad.
.has_columns:
    or      rax, [file + lookahead.first + row.width]
    jz      .pass_row
    mov     rax, [file + layout.width]
    mov     [file + lookahead.first + row.fields], rax
    mov     [file + lookahead.first + row.width], rax
    jmp     .found
.suspect:
    cmp     qword [file + lookahead.delimiter], DELIMITER_UNKNOWN
    jne     .not_json
    invoke  json_refuse_if_seen, file
.not_json:
    cmp     qword [file + lookahead.first + row.fields], 1
    jne     .found
    cmp     byte [file + layout.marker], 0
    jne     .found
    call    first_row_is_junk
    test    eax, eax
    jz      .found
    inc     qword [file + lookahead.skipped]
    cmp     qword [file + lookahead.skipped], 1
    jne     .pass_row
    invoke  lookahead_record, file, PROBLEM_ONE_COLUMN, &[file + lookahead.first_bad]
.pass_row:
    mov     byte [file + layout.marker], 0
    invoke  lookahead_pass_row, file
    jmp     .next_row
endproc
