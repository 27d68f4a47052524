; Finding the options that a file needs. A run never guesses these, since a wrong guess
; would lose rows. --describe may, because the user sees the guess before using it.

%include "include/macros.inc"
%include "1brc/parse/bad_row.inc"
%include "1brc/detect/candidates.inc"
%include "1brc/detect/detect.inc"
%include "1brc/describe/describe.inc"

MOST_TITLE_LINES equ 100
SURVEYED_ROWS    equ 200
FURTHER_BYTES    equ MIB - PREVIEW_SIZE

; survey_starts_table: tell whether a table starts at a line. It has two columns or more,
; three in four rows below fit it, and none of them is twice as wide.
;   in:  rdi = lookahead*, whose layout is lost; esi = a delimiter, rdx = the line's start
;   out: eax = 1 or 0
proc survey_starts_table
    alias   file,    rbx
    alias   balance, rbp    ; the fitting rows, less three times the others
    alias   rows,    r12
    save    file, balance, rows
    frame   preview_size

    mov     file, rdi
    call    preview_try_row
    cmp     qword [file + layout.width], 2
    jb      .no
    mov     rdi, rsp
    mov     rsi, file
    mov     edx, SURVEYED_ROWS
    call    preview_begin_first
    xor     balance.d, balance.d
    xor     rows.d, rows.d
.next_row:
    mov     rdi, rsp
    call    preview_next_row
    test    eax, eax
    jz      .walked
    inc     rows.d
    mov     rax, [rsp + preview.row + row.width]
    shr     rax, 1
    cmp     qword [rsp + preview.problem], PROBLEM_FIELD_COUNT
    je      .misfit
    inc     balance.d
    cmp     rax, [file + layout.width]
    jb      .next_row
.no:
    xor     eax, eax
    restore
    ret

.misfit:
    sub     balance.d, 3
    jmp     .next_row
.walked:
    test    rows.d, rows.d
    jz      .no
    test    balance.d, balance.d
    setns   al
    restore
    ret
endproc

; survey_pass_title: move the cursor to the first line where a table starts, and set plan.skip.
;   in:  rdi = lookahead*, with its preview prepared
;   out: eax = 1, or 0 if there is no such line
proc survey_pass_title
    alias   file,  rbx
    alias   start, rbp
    alias   lines, r12
    alias   index, r13
    save    file, start, lines, index

    mov     file, rdi
    mov     start, [file + lookahead.cursor]
    xor     lines.d, lines.d
.next_line:
    xor     index.d, index.d
.next_candidate:
    lea     rax, [candidates_bytes]
    mov     esi, [file + lookahead.delimiter]
    cmp     esi, DELIMITER_UNKNOWN
    cmove   esi, [rax + index * 4]
    mov     rdi, file
    mov     rdx, start
    call    survey_starts_table
    test    eax, eax
    jnz     .found
    inc     index.d
    cmp     index.d, CANDIDATE_COUNT
    jb      .next_candidate
    mov     rdi, file
    mov     rsi, start
    call    preview_next_line
    mov     start, rax
    test    rax, rax
    jz      .done
    inc     lines.d
    cmp     lines.d, MOST_TITLE_LINES
    jbe     .next_line
    xor     eax, eax
.done:
    restore
    ret

.found:
    test    lines.d, lines.d
    jz      .done
    mov     [file + lookahead.cursor], start
    add     lines, [file + lookahead.lines]
    mov     [file + lookahead.lines], lines
    mov     [the_plan + plan.skip], lines
    jmp     .done
endproc

; survey_try_blanks: take -t space if the first row has no other delimiter or the rows below
; do not fit it, and every row has several words.
;   in: rdi = lookahead*, with its preview prepared
proc survey_try_blanks
    alias   file, rbx
    alias   rows, rbp
    save    file, rows
    frame   preview_size

    mov     file, rdi
    mov     esi, DELIMITER_BLANKS
    mov     edx, DIALECT_CSV
    call    layout_begin
    mov     rdi, rsp
    mov     rsi, file
    mov     rdx, [file + lookahead.cursor]
    mov     ecx, SURVEYED_ROWS
    call    preview_begin
    xor     rows.d, rows.d
.next_row:
    mov     rdi, rsp
    call    preview_next_row
    test    eax, eax
    jz      .walked
    inc     rows.d
    cmp     qword [rsp + preview.row + row.width], 2
    jae     .next_row
.done:
    restore
    ret

.walked:
    cmp     rows.d, 1
    jbe     .done
    mov     qword [file + lookahead.delimiter], DELIMITER_BLANKS
    jmp     .done
endproc

; survey_quotes: name a style of quotes if the rows call for one.
;   in:  rdi = lookahead*, at its first row
;   out: eax = 1 if the style has changed, else 0
proc survey_quotes
    alias   file,       rbx
    alias   has_breaks, rbp
    save    file, has_breaks
    frame   preview_size

    ; Quotes are judged most strictly in a finished layout that has a header.
    mov     file, rdi
    mov     byte [file + layout.has_header], 1
    call    layout_finish
    mov     rdi, rsp
    mov     rsi, file
    mov     rdx, [file + lookahead.cursor]
    mov     ecx, ALL_ROWS
    call    preview_begin
    xor     has_breaks.d, has_breaks.d
.next_row:
    mov     rdi, rsp
    call    preview_next_row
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
    ; Between tabs, quotes are seldom more than text.
    cmp     ecx, PROBLEM_AFTER_QUOTE
    jne     .next_row
    cmp     qword [file + layout.delimiter], TAB
    jne     .next_row
.change:
    mov     [the_plan + plan.quotes], dl
    mov     byte [the_plan + plan.chose_quotes], 1
    restore
    ret

.walked:
    mov     [the_plan + plan.chose_quotes], has_breaks.b
    restore
    ret
endproc

; survey_file: find the first row of an open file, with whatever options that takes.
;   in:    rdi = lookahead*, after its signature
;   out:   eax = 0 if it has no row; else 1, as after first_row_find, with a preview
;   fails: with a message, as a run would
proc survey_file
    alias   file, rbx
    save    file

    mov     file, rdi
    call    first_row_pass_lines
    test    rax, rax
    jz      .done
    mov     rdi, file
    call    json_refuse_if_seen
    mov     rdi, file
    call    preview_prepare
    mov     rdi, file
    call    first_row_dialect
    cmp     eax, DIALECT_CSV
    jne     .find
    cmp     qword [file + lookahead.delimiter], DELIMITER_BLANKS
    je      .find
    mov     rdi, file
    call    survey_pass_title
    or      eax, [file + lookahead.delimiter]
    jnz     .find
    mov     rdi, file
    call    survey_try_blanks

.find:
    mov     rdi, file
    call    first_row_find
    test    eax, eax
    jz      .done
    ; A longer preview makes the command more certain. Fetching it may move the first row.
    add     qword [file + lookahead.preview_size], FURTHER_BYTES
    mov     rdi, file
    mov     rsi, [file + lookahead.preview_size]
    inc     rsi
    call    lookahead_need
    mov     rdi, file
    call    lookahead_split
    cmp     byte [the_plan + plan.chose_quotes], 0
    jne     .found
    mov     rdi, file
    call    survey_quotes
    test    eax, eax
    jnz     .find
.found:
    mov     eax, 1
.done:
    restore
    ret
endproc
