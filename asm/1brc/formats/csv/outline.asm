; Where a file's table starts; and for --describe, whether it has one or is lines of words.

%include "include/macros.inc"
%include "1brc/formats/csv/csv.inc"
%include "1brc/formats/words/words.inc"

MOST_TITLE_LINES equ 100
SURVEYED_ROWS    equ 200

; What a walk has counted.
struc tally
    .rows:    resd 1
    .misfits: resd 1        ; with another count of fields than the first
    .wider:   resd 1
    .alike:   resd 1        ; with as many fields as the first has texts
    .broad:   resd 1        ; that fit, but are twice as wide
    .narrow:  resd 1        ; of one word
    .preview: resb preview_size
endstruc

; outline_count: count some rows after the start of a tally's preview.
;   in:    rdi = tally*
proc outline_count
    pxor    xmm0, xmm0
    movdqu  [rdi], xmm0
    movq    [rdi + tally.broad], xmm0
    mov     rdx, rdi
    pass    &[rdi + tally.preview], &[outline_count_row], rdx
    jmp     preview_walk
endproc

; outline_count_row: count one row.
;   in:    rdi = preview*, rsi = tally*
;   out:   eax = 0
proc outline_count_row
    alias   first, rdx                  ; the first row's width
    alias   width, rcx
    mov     first, [rdi + preview.file]
    mov     first, [first + layout.width]
    mov     width, [rdi + preview.row + row.width]
    inc     dword [rsi + tally.rows]
    cmp     first, width
    adc     dword [rsi + tally.wider], 0
    cmp     width, 2
    adc     dword [rsi + tally.narrow], 0
    xor     eax, eax
    cmp     first, [rdi + preview.row + row.fields]
    sete    al
    add     [rsi + tally.alike], eax
    ; Text after a quote is how another delimiter shows in a row of quoted fields.
    cmp     qword [rdi + preview.problem], PROBLEM_AFTER_QUOTE
    je      .after_quote
    cmp     qword [rdi + preview.problem], PROBLEM_BACKSLASH
    jne     .check_count
.after_quote:
    mov     r8, [rdi + preview.file]
    mov     r8, [r8 + layout.fields]
    cmp     r8, [rdi + preview.row + row.fields]
    setne   al
    jmp     .judged
.check_count:
    cmp     qword [rdi + preview.problem], PROBLEM_FIELD_COUNT
    sete    al
.judged:
    add     [rsi + tally.misfits], eax
    test    eax, eax
    jnz     .done
    shr     width, 1
    cmp     width, first
    sbb     dword [rsi + tally.broad], -1
.done:
    xor     eax, eax
    ret
endproc

; outline_starts_table: tell whether a table starts at a line. It has two columns or more,
; three in four rows below fit it, and none of them is twice as wide.
;   in:    rdi = lookahead*, whose layout is lost; esi = a candidate, rdx = the line's start
;   out:   eax = 1 or 0; edx = the rows that do not fit
proc outline_starts_table
    save    file=rdi
    frame   tally_size
    call    candidates_try
    xor     eax, eax
    cmp     qword [file + layout.width], 2
    jb      .done
    invoke  preview_begin_first, &[rsp + tally.preview], file, SURVEYED_ROWS
    invoke  outline_count, rsp
    cmp     [rsp + tally.rows], eax
    je      .done
    cmp     [rsp + tally.broad], eax
    jne     .done
    mov     edx, [rsp + tally.misfits]
    imul    ecx, edx, 4
    cmp     ecx, [rsp + tally.rows]
    setbe   al
.done:
    restore
    ret
endproc

; outline_find_table: find the first line where a table starts.
;   in:  rdi = lookahead*, with its preview prepared; its layout is lost; rsi = the line to
;        start at; edx = the most rows to pass
;   out: rax = that line's start, or 0; edx = how many of the rows below do not fit
proc outline_find_table
    save    file=rdi, start=rsi, left=edx, index

.next_line:
    xor     index.d, index.d
.next_candidate:
    invoke  outline_starts_table, file, index.d, start
    test    eax, eax
    jnz     .done
    inc     index.d
    cmp     index.d, CANDIDATE_COUNT
    jb      .next_candidate
    invoke  candidates_next_row, file, start
    mov     start, rax
    test    start, start
    jz      .done
    dec     left.d
    jns     .next_line
    xor     start.d, start.d
.done:
    mov     rax, start
    restore
    ret
endproc

; outline_pass_title: move the cursor to the first line where a table starts, and skip to it.
;   in:  rdi = lookahead*, with its preview prepared
;   out: eax = 1, or 0 if there is no such line
proc outline_pass_title
    save    file=rdi
    invoke  outline_find_table, file, [file + lookahead.cursor], MOST_TITLE_LINES
    test    rax, rax
    jz      .done
    cmp     rax, [file + lookahead.cursor]
    je      .found
    invoke  preview_pass_to, file, rax
    mov     rax, [file + lookahead.lines]
    mov     [file + lookahead.skip], rax
.found:
    mov     eax, 1
.done:
    restore
    ret
endproc

; outline_has_prose_commas: tell whether commas belong to the text, as in 18:01:48,963 at the
; start of a log's lines. The first row has only soft ones, and several rows below have more.
;   in:  rdi = lookahead*, with its preview prepared
;   out: eax = 1 or 0
proc outline_has_prose_commas
    save    file=rdi
    frame   tally_size

    invoke  delimited_try_row, rdi, ',', [file + lookahead.cursor]
    invoke  candidates_scan, [file + lookahead.first + row.start], \
            [file + lookahead.first + row.end]
    cmp     eax, SEEN_SOFT_COMMA
    mov     eax, 0
    jne     .done
    invoke  preview_begin_first, &[rsp + tally.preview], file, ALL_ROWS
    invoke  outline_count, rsp
    ; Rows that are all wider are a table below a title.
    cmp     [rsp + tally.alike], eax
    je      .done
    cmp     dword [rsp + tally.wider], 1
    seta    al
.done:
    restore
    ret
endproc

; outline_survey: pass any title. Where there is no table, take -t space if every row has
; several words.
;   in:    as format.survey
proc outline_survey
    save    file=rdi
    frame   tally_size
    call    delimited_prepare
    cmp     qword [file + lookahead.delimiter], DELIMITER_UNKNOWN
    jne     .title
    invoke  outline_has_prose_commas, file
    test    eax, eax
    jnz     .words
.title:
    invoke  outline_pass_title, file
    or      eax, [file + lookahead.delimiter]
    jnz     .done
.words:
    invoke  delimited_begin, file, DELIMITER_BLANKS
    invoke  words_begin, file
    invoke  preview_begin, &[rsp + tally.preview], file, [file + lookahead.cursor], SURVEYED_ROWS
    invoke  outline_count, rsp
    cmp     dword [rsp + tally.narrow], 0
    jne     .done
    cmp     dword [rsp + tally.rows], 1
    jbe     .done
    mov     qword [file + lookahead.delimiter], DELIMITER_BLANKS
.done:
    restore
    ret
endproc
