; Recognising the delimiter. The candidates are those that split the first row, which is
; usually one. If there are several, the preview is read with each, and four counts of
; rows are compared in turn; the candidates that fall behind in one drop out.
;
;                      split at tabs              split at commas
;   Oslo<tab>12,5      Oslo | 12,5                Oslo<tab>12 | 5
;                      numeric, fitting, clean    numeric and fitting, but a tab is left over
;
; A *soft* comma stands before a space or between two digits. Text and numbers are full
; of those, so one that is left in a field does not count against a reading.

%include "include/macros.inc"
%include "1brc/parse/bad_row.inc"
%include "1brc/parse/number.inc"
%include "1brc/detect/preview.inc"
%include "1brc/detect/detect.inc"

; The whole preview is read only if so many rows leave a tie.
FIRST_ROWS equ 32

; A set of candidates has a bit for each. delimiter_scan adds the last two.
COMMA_BIT       equ 1 << 0
ALL_CANDIDATES  equ (1 << CANDIDATE_COUNT) - 1
SEEN_SOFT_COMMA equ 1 << CANDIDATE_COUNT
SEEN_LEFTOVER   equ 2 << CANDIDATE_COUNT    ; a candidate other than a soft comma
SEEN_NUMBER     equ 4 << CANDIDATE_COUNT    ; in a row's summary: a field is a number

; Counts of rows, in the order in which they are compared.
struc score
    .numeric: resd 1    ; with a number, or with a soft comma, which may be part of one
    .perfect: resd 1    ; clean, with a number
    .fitting: resd 1    ; with the first row's fields
    .clean:   resd 1    ; fitting, with no candidate left over
endstruc

constant delimiter_candidates, 16
    dd      ',', ';', TAB, '|'

; delimiter_scan: find the candidates in a text.
;   in:  rdi = start, rsi = end
;   out: eax = their set, with SEEN_SOFT_COMMA and SEEN_LEFTOVER
proc delimiter_scan
    alias   cursor,   rdi
    alias   limit,    rsi
    alias   current,  rdx
    alias   previous, r8

    xor     eax, eax
    xor     current.d, current.d
.next_byte:
    cmp     cursor, limit
    je      .done
    mov     previous.d, current.d
    movzx   current.d, byte [cursor]
    inc     cursor
    ; The byte is compared with all four at once: ; ; ; ; against , ; tab | gives 0010b.
    movd    xmm0, current.d
    pshufd  xmm0, xmm0, 0
    pcmpeqd xmm0, [delimiter_candidates]
    movmskps ecx, xmm0
    or      eax, ecx
    cmp     ecx, COMMA_BIT
    jb      .next_byte
    ja      .leftover

    cmp     cursor, limit
    je      .leftover
    movzx   ecx, byte [cursor]
    cmp     ecx, ' '
    je      .soft
    sub     ecx, '0'
    cmp     ecx, 9
    ja      .leftover
    sub     previous.d, '0'
    cmp     previous.d, 9
    ja      .leftover
.soft:
    or      eax, SEEN_SOFT_COMMA
    jmp     .next_byte
.leftover:
    or      eax, SEEN_LEFTOVER
    jmp     .next_byte
.done:
    ret
endproc

; delimiter_try: split the row at the cursor into lookahead.first, with one candidate.
;   in:  rdi = lookahead*, esi = the candidate's index
;   out: eax = a PROBLEM or 0; the layout expects this row's fields
proc delimiter_try
    alias   file, rbx
    save    file

    mov     file, rdi
    mov     eax, esi
    lea     rsi, [delimiter_candidates]
    mov     esi, [rsi + rax * 4]
    mov     rdx, [file + lookahead.cursor]
    restore
    jmp     preview_try_row
endproc

; delimiter_unquoted: find the candidates that the first row holds outside its quoted fields.
;   in:  rdi = lookahead*
;   out: eax = their set, without the delimiter at hand
proc delimiter_unquoted
    alias   seen, rbx
    save    seen
    frame   preview_size

    mov     rsi, rdi
    mov     rdi, rsp
    xor     edx, edx
    call    preview_begin_first
    xor     seen.d, seen.d
.next_field:
    mov     rdi, rsp
    call    preview_next_field
    test    eax, eax
    jz      .done
    cmp     byte [rsp + preview.is_quoted], 0
    jne     .next_field
    ; With the blanks around the text, since a tab may be one.
    mov     rdi, [rsp + preview.before]
    mov     rsi, [rsp + preview.cursor]
    dec     rsi
    call    delimiter_scan
    or      seen.d, eax
    jmp     .next_field
.done:
    mov     eax, seen.d
    and     eax, ALL_CANDIDATES
    restore
    ret
endproc

; delimiter_shortlist: find the candidates that split the row at the cursor.
;   in:  rdi = lookahead*
;   out: eax = their set; if the row is blank with one, only that one
proc delimiter_shortlist
    alias   file,      rbx
    alias   remaining, rbp
    alias   index,     r12
    save    file, remaining, index

    mov     file, rdi
    mov     remaining.d, ALL_CANDIDATES
    xor     index.d, index.d
.next_candidate:
    btr     remaining.d, index.d
    jnc     .advance
    mov     rdi, file
    mov     esi, index.d
    call    delimiter_try
    cmp     qword [file + layout.fields], 1
    je      .advance
    test    eax, eax
    jnz     .keep
    cmp     qword [file + layout.width], 0
    je      .blank
    ; This reading is sound, so what it has only within quotes is no delimiter.
    mov     rdi, file
    call    delimiter_unquoted
    and     remaining.d, eax
.keep:
    bts     remaining.d, index.d
.advance:
    inc     index.d
    cmp     index.d, CANDIDATE_COUNT
    jb      .next_candidate
    mov     eax, remaining.d
    restore
    ret

.blank:
    xor     eax, eax
    bts     eax, index.d
    restore
    ret
endproc

; delimiter_survey_row: look through the fields of a row.
;   in:  rdi = preview*
;   out: eax = SEEN bits
proc delimiter_survey_row
    alias   walk, rbx
    alias   seen, rbp
    save    walk, seen

    mov     walk, rdi
    xor     seen.d, seen.d
.next_field:
    mov     rdi, walk
    call    preview_next_field
    test    eax, eax
    jz      .done
    cmp     byte [walk + preview.is_quoted], 0
    jne     .scanned
    call    delimiter_scan
    or      seen.d, eax
.scanned:
    test    seen.d, SEEN_NUMBER
    jnz     .next_field
    mov     rdi, [walk + preview.field + field.start]
    mov     rsi, [walk + preview.field + field.end]
    mov     rdx, [walk + preview.file]
    call    kind_of
    cmp     eax, KIND_NUMBER
    jne     .next_field
    or      seen.d, SEEN_NUMBER
    jmp     .next_field
.done:
    mov     eax, seen.d
    restore
    ret
endproc

; delimiter_score: read the preview with the layout at hand.
;   in:  rdi = lookahead*, rsi = score*, edx = the most rows
;   out: eax = how many there were
proc delimiter_score
    alias   counts, rbx
    alias   rows,   rbp
    save    counts, rows
    frame   preview_size

    mov     counts, rsi
    pxor    xmm0, xmm0
    movdqu  [counts], xmm0
    mov     ecx, edx
    mov     rsi, rdi
    mov     rdx, [rdi + lookahead.cursor]
    mov     rdi, rsp
    call    preview_begin
    xor     rows.d, rows.d
.next_row:
    mov     rdi, rsp
    call    preview_next_row
    test    eax, eax
    jz      .done
    inc     rows.d
    mov     rdi, rsp
    call    delimiter_survey_row
    test    eax, SEEN_NUMBER | SEEN_SOFT_COMMA
    jz      .no_number
    inc     dword [counts + score.numeric]
.no_number:
    cmp     qword [rsp + preview.problem], 0
    jne     .next_row
    inc     dword [counts + score.fitting]
    test    eax, SEEN_LEFTOVER
    jnz     .next_row
    inc     dword [counts + score.clean]
    test    eax, SEEN_NUMBER
    jz      .next_row
    inc     dword [counts + score.perfect]
    jmp     .next_row
.done:
    mov     eax, rows.d
    restore
    ret
endproc

; delimiter_drop_behind: drop the candidates that trail the best in one count.
;   in:  rdi = that count in the first of the scores, esi = the candidates,
;        edx = by how much one may trail
;   out: esi = those that remain; rdi and edx are kept
proc delimiter_drop_behind
    alias   remaining, rsi
    alias   unseen,    r8
    alias   least,     r9

    xor     least.d, least.d
    mov     unseen.d, remaining.d
.next_for_best:
    bsf     ecx, unseen.d
    jz      .have_best
    btr     unseen.d, ecx
    imul    eax, ecx, score_size
    cmp     least.d, [rdi + rax]
    cmovb   least.d, [rdi + rax]
    jmp     .next_for_best
.have_best:
    sub     least.d, edx
    mov     unseen.d, remaining.d
.next_candidate:
    bsf     ecx, unseen.d
    jz      .done
    btr     unseen.d, ecx
    imul    eax, ecx, score_size
    cmp     [rdi + rax], least.d
    jge     .next_candidate
    btr     remaining.d, ecx
    jmp     .next_candidate
.done:
    ret
endproc

; delimiter_narrow: compare several candidates on the first rows of the preview.
;   in:  rdi = lookahead*, esi = the candidates, edx = the most rows
;   out: eax = those that remain
proc delimiter_narrow
    alias   file,      rbx
    alias   remaining, rbp
    alias   unscored,  r12
    alias   most_rows, r13
    alias   rows,      r14
    alias   index,     r15
    save    file, remaining, unscored, most_rows, rows, index
    frame   CANDIDATE_COUNT * score_size

    mov     file, rdi
    mov     remaining.d, esi
    mov     most_rows.d, edx
    lea     eax, [rsi - 1]
    test    eax, esi
    jz      .done
    mov     unscored.d, esi
    xor     rows.d, rows.d
.next_candidate:
    bsf     index.d, unscored.d
    jz      .scored
    btr     unscored.d, index.d
    mov     rdi, file
    mov     esi, index.d
    call    delimiter_try
    mov     rdi, file
    imul    esi, index.d, score_size
    add     rsi, rsp
    mov     edx, most_rows.d
    call    delimiter_score
    cmp     eax, rows.d
    cmova   rows.d, eax
    jmp     .next_candidate

    ; What the fields look like decides if it tells in most rows. Then any lead will do.
.scored:
    mov     esi, remaining.d
    mov     edx, rows.d
    shr     edx, 1
    lea     rdi, [rsp + score.numeric]
    call    delimiter_drop_behind
    lea     rdi, [rsp + score.perfect]
    call    delimiter_drop_behind
    xor     edx, edx
    lea     rdi, [rsp + score.fitting]
    call    delimiter_drop_behind
    lea     rdi, [rsp + score.clean]
    call    delimiter_drop_behind
    mov     remaining.d, esi
.done:
    mov     eax, remaining.d
    restore
    ret
endproc

; delimiter_recognise: find the delimiter of the row at the cursor.
;   in:  rdi = lookahead*, with its preview prepared; its layout is lost
;   out: eax = the delimiter, DELIMITER_NONE, or DELIMITER_UNKNOWN if it is ambiguous
proc delimiter_recognise
    alias   file, rbx
    save    file

    mov     file, rdi
    call    delimiter_shortlist
    test    eax, eax
    jz      .none
    cmp     eax, COMMA_BIT
    je      .only_comma
    mov     rdi, file
    mov     esi, eax
    mov     edx, FIRST_ROWS
    call    delimiter_narrow
    mov     rdi, file
    mov     esi, eax
    mov     edx, ALL_ROWS
    call    delimiter_narrow
    lea     ecx, [rax - 1]
    test    ecx, eax
    jnz     .ambiguous
    bsf     eax, eax
    lea     rcx, [delimiter_candidates]
    mov     eax, [rcx + rax * 4]
.done:
    restore
    ret

    ; Where an option says that numbers have commas, 12,5 or 1,299.99 is one field.
.only_comma:
    mov     al, [the_plan + plan.decimal_comma]
    or      al, [the_plan + plan.thousands]
    mov     eax, ','
    jz      .done
    mov     rdi, [file + lookahead.first + row.start]
    mov     rsi, [file + lookahead.first + row.end]
    mov     rdx, file
    call    number_parse
    mov     eax, ','
    test    ecx, ecx
    jnz     .done
.none:
    mov     eax, DELIMITER_NONE
    jmp     .done
.ambiguous:
    mov     eax, DELIMITER_UNKNOWN
    jmp     .done
endproc
