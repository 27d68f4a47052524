; Where a file's table starts, and whether it has one or is lines of words.

%include "include/macros.inc"
%include "1brc/parse/bad_row.inc"
%include "1brc/detect/candidates.inc"
%include "1brc/describe/describe.inc"

MOST_TITLE_LINES equ 100
SURVEYED_ROWS    equ 200

; outline_starts_table: tell whether a table starts at a line. It has two columns or more,
; three in four rows below fit it, and none of them is twice as wide.
;   in:  rdi = lookahead*, whose layout is lost; esi = a delimiter, rdx = the line's start
;   out: eax = 1 or 0
proc outline_starts_table
    alias   balance, rbp    ; the fitting rows, less three times the others
    save    file=rdi, balance, rows
    frame   preview_size

    call    preview_try_row
    cmp     qword [file + layout.width], 2
    jb      .no
    invoke  preview_begin_first, rsp, file, SURVEYED_ROWS
    xor     balance.d, balance.d
    xor     rows.d, rows.d
.next_row:
    invoke  preview_next_row, rsp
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

; outline_pass_title: move the cursor to the first line where a table starts, and set plan.skip.
;   in:  rdi = lookahead*, with its preview prepared
;   out: eax = 1, or 0 if there is no such line
proc outline_pass_title
    save    file=rdi, start, lines, index

    mov     start, [file + lookahead.cursor]
    xor     lines.d, lines.d
.next_line:
    xor     index.d, index.d
.next_candidate:
    lea     rax, [candidates_bytes]
    mov     esi, [file + lookahead.delimiter]
    cmp     esi, DELIMITER_UNKNOWN
    cmove   esi, [rax + index * 4]
    invoke  outline_starts_table, file, rsi, start
    test    eax, eax
    jnz     .found
    inc     index.d
    cmp     index.d, CANDIDATE_COUNT
    jb      .next_candidate
    invoke  preview_next_line, file, start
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

; outline_has_prose_commas: tell whether commas belong to the text, as in 18:01:48,963 at the
; start of a log's lines. The first row has only soft ones, and several rows below have more.
;   in:  rdi = lookahead*, with its preview prepared
;   out: eax = 1 or 0
proc outline_has_prose_commas
    save    file=rdi, wider, has_like
    frame   preview_size

    invoke  preview_try_row, rdi, ',', [file + lookahead.cursor]
    invoke  candidates_scan, [file + lookahead.first + row.start], \
            [file + lookahead.first + row.end]
    cmp     eax, SEEN_SOFT_COMMA
    jne     .no
    invoke  preview_begin_first, rsp, file, ALL_ROWS
    xor     wider.d, wider.d
    xor     has_like.d, has_like.d
.next_row:
    invoke  preview_next_row, rsp
    test    eax, eax
    jz      .walked
    mov     rax, [file + layout.width]
    cmp     rax, [rsp + preview.row + row.width]
    adc     wider.d, 0
    ; Rows that are all wider are a table below a title.
    cmp     rax, [rsp + preview.row + row.fields]
    sete    al
    or      has_like.b, al
    jmp     .next_row
.walked:
    cmp     wider.d, 1
    seta    al
    and     al, has_like.b
    restore
    ret
.no:
    xor     eax, eax
    restore
    ret
endproc

; outline_try_blanks: take -t space if every row has several words.
;   in: rdi = lookahead*, with its preview prepared
proc outline_try_blanks
    save    file=rdi, rows
    frame   preview_size

    invoke  layout_begin, rdi, DELIMITER_BLANKS, DIALECT_CSV
    invoke  preview_begin, rsp, file, [file + lookahead.cursor], SURVEYED_ROWS
    xor     rows.d, rows.d
.next_row:
    invoke  preview_next_row, rsp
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
