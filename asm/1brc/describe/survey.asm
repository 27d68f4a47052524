; Finding the options that a file needs. A run never guesses these, since a wrong guess
; would lose rows. --describe may, because the user sees the guess before using it.

%include "include/macros.inc"
%include "1brc/parse/bad_row.inc"
%include "1brc/detect/detect.inc"
%include "1brc/describe/describe.inc"

FURTHER_BYTES equ MIB - PREVIEW_SIZE

; survey_quotes: name a style of quotes if the rows call for one, or for another than the
; last call named. Styles only advance, from unnamed to double or backslash, and then to none.
;   in:  rdi = lookahead*, at its first row
;   out: eax = 1 if the style has changed, else 0
proc survey_quotes
    save    file, has_breaks
    frame   preview_size

    ; Quotes are judged most strictly in a finished layout that has a header. The command
    ; may use any column, so none is free text.
    mov     file, rdi
    mov     byte [file + layout.has_header], 1
    mov     byte [file + layout.has_free_text], 0
    call    layout_finish
    invoke  preview_begin, rsp, file, [file + lookahead.cursor], ALL_ROWS
    xor     has_breaks.d, has_breaks.d
.next_row:
    invoke  preview_next_row, rsp
    test    eax, eax
    jz      .walked
    ; A quoted line break may be doubted in a run, unless the style is named.
    cmp     qword [rsp + preview.row + row.line_ends], 1
    jbe     .judge
    mov     has_breaks.d, 1
.judge:
    mov     rcx, [rsp + preview.problem]
    mov     dl, QUOTES_BACKSLASH
    cmp     ecx, PROBLEM_BACKSLASH
    je      .change
    mov     dl, QUOTES_NONE
    cmp     ecx, PROBLEM_LAST_SKIPPABLE
    ja      .change
    ; Between tabs or blanks, such quotes are seldom more than text.
    cmp     ecx, PROBLEM_AFTER_QUOTE
    jne     .next_row
    cmp     qword [file + layout.delimiter], DELIMITER_BLANKS
    je      .change
    cmp     qword [file + layout.delimiter], TAB
    jne     .next_row
.change:
    mov     [the_plan + plan.quotes], dl
    mov     byte [the_plan + plan.chose_quotes], 1
    restore
    ret

.walked:
    cmp     byte [the_plan + plan.chose_quotes], 0
    cmove   eax, has_breaks.d
    or      [the_plan + plan.chose_quotes], al
    restore
    ret
endproc

; survey_file: find the first row of an open file, with whatever options that takes.
;   in:    rdi = lookahead*, after its signature
;   out:   eax = 0 if it has no row; else 1, as after first_row_find, with a preview
;   fails: with a message, as a run would
proc survey_file
    alias   has_style, rbp      ; 1 once the style of quotes is final
    save    file=rdi, has_style

    movzx   has_style.d, byte [the_plan + plan.chose_quotes]
    call    first_row_pass_lines
    test    rax, rax
    jz      .done
    invoke  json_refuse_if_seen, file
    invoke  preview_prepare, file
    invoke  first_row_dialect, file
    cmp     eax, DIALECT_CSV
    jne     .find
    cmp     qword [file + lookahead.delimiter], DELIMITER_BLANKS
    je      .find
    cmp     qword [file + lookahead.delimiter], DELIMITER_UNKNOWN
    jne     .title
    invoke  outline_has_prose_commas, file
    test    eax, eax
    jnz     .blanks
.title:
    invoke  outline_pass_title, file
    or      eax, [file + lookahead.delimiter]
    jnz     .find
.blanks:
    invoke  outline_try_blanks, file

.find:
    invoke  first_row_find, file
    test    eax, eax
    jz      .done
    ; A longer preview makes the command more certain. Fetching it may move the first row.
    add     qword [file + lookahead.preview_size], FURTHER_BYTES
    mov     rdi, file
    mov     rsi, [file + lookahead.preview_size]
    inc     rsi
    call    lookahead_need
    invoke  lookahead_split, file
    test    has_style.d, has_style.d
    jnz     .found
    invoke  survey_quotes, file
    cmp     byte [the_plan + plan.quotes], QUOTES_NONE
    sete    has_style.b
    test    eax, eax
    jnz     .find
.found:
    mov     eax, 1
.done:
    restore
    ret
endproc
