; Recognising a file, in the order of docs/dialects.md: its encoding, its first row with the
; format, its header and its columns.

%include "include/macros.inc"
%include "1brc/row/findings.inc"
%include "1brc/preview/preview.inc"
%include "1brc/formats/formats.inc"
%include "1brc/detect/columns.inc"
%include "1brc/detect/detect.inc"

; detect_file: recognise the open file.
;   in:    rdi = lookahead*
;   out:   eax = 0 if the file has no row; else 1, with the layout complete and the
;          cursor at the first row of data
;   fails: with a message
proc detect_file
    save    file=rdi, verdict

    mov     qword [file + lookahead.kept_size], 0
    mov     qword [file + lookahead.skipped], 0
    call    encoding_recognise
    mov     rdi, file
    cmp     byte [the_plan + plan.strict], 0
    jne     .strict
    call    first_row_find
    test    eax, eax
    jz      .done
    invoke  [file + format.confirm], file
    invoke  header_guess, file
    mov     verdict.d, eax
    invoke  columns_choose, file, &[file + lookahead.first]

    ; Now that the columns are bound, the first row's picks can be filled.
    invoke  lookahead_split, file
    cmp     byte [file + layout.has_free_text], 0
    je      .has_width
    ; A quote that was taken for free text may lie in a column in use.
    mov     rax, [file + lookahead.first + row.fields]
    mov     [file + layout.fields], rax
    mov     rax, [file + lookahead.first + row.width]
    mov     [file + layout.width], rax
.has_width:
    invoke  header_decide, file, verdict.d
    invoke  columns_take_titles, file, &[file + lookahead.first]
    cmp     byte [file + layout.has_header], 0
    je      .at_data
    invoke  header_pass, file
.at_data:
    invoke  keep_preview, file
    invoke  [file + format.settle], file
.found:
    invoke  layout_finish, file
    invoke  contents_survey, file
    invoke  points_survey, file
    mov     al, [the_plan + plan.range]
    or      [file + layout.one_line], al
    mov     eax, 1
.done:
    restore
    ret

.strict:
    call    formats_choose
    invoke  [file + format.open], file
    mov     qword [file + layout.fields], 2
    invoke  columns_strict, file
    jmp     .found
endproc

; detect_report: add the rows that recognition skipped to a file's findings.
;   in: rdi = lookahead*, rsi = findings*
proc detect_report
    alias   file, rdx

    mov     rax, [rdi + lookahead.skipped]
    test    rax, rax
    jz      .done
    add     [rsi + findings.counts + FINDING_BAD * 8], rax
    mov     file, rdi
    lea     rdi, [rsi + findings.firsts + FINDING_BAD * finding_size]
    lea     rsi, [file + lookahead.first_bad]
    mov     ecx, finding_size
    rep movsb
.done:
    ret
endproc
