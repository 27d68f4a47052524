; Which delimiters a file may have: those that split its first row. Usually that is one.

%include "include/macros.inc"
%include "1brc/formats/delimited/candidates.inc"
%include "1brc/formats/delimited/delimited.inc"

constant candidates_bytes, 16
    dd      ',', ';', TAB, '|'

; candidates_scan: find the candidates in a text.
;   in:  rdi = start, rsi = end
;   out: eax = their set; a soft comma gives SEEN_SOFT_COMMA in place of its bit
proc candidates_scan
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
    pcmpeqd xmm0, [candidates_bytes]
    movmskps ecx, xmm0
    cmp     ecx, COMMA_BIT
    je      .comma
    or      eax, ecx
    jmp     .next_byte
.done:
    ret

.comma:
    cmp     cursor, limit
    je      .firm
    movzx   ecx, byte [cursor]
    cmp     ecx, ' '
    je      .soft
    sub     ecx, '0'
    cmp     ecx, 9
    ja      .firm
    sub     previous.d, '0'
    cmp     previous.d, 9
    ja      .firm
.soft:
    or      eax, SEEN_SOFT_COMMA
    jmp     .next_byte
.firm:
    or      eax, COMMA_BIT
    jmp     .next_byte
endproc

; candidates_try: split a row into lookahead.first, with the file's delimiter or else a candidate.
;   in:  rdi = lookahead*, esi = the candidate's index, rdx = the row's start
;   out: eax = a PROBLEM or 0; the layout expects this row's fields
proc candidates_try
    mov     eax, esi
    lea     rcx, [candidates_bytes]
    mov     esi, [rdi + lookahead.delimiter]
    cmp     esi, DELIMITER_UNKNOWN
    cmove   esi, [rcx + rax * 4]
    jmp     delimited_try_row
endproc

; candidates_unquoted: find the candidates that the first row holds outside its quoted fields.
;   in:  rdi = lookahead*
;   out: eax = their set, without the delimiter at hand
proc candidates_unquoted
    save    seen
    frame   preview_size

    invoke  preview_begin_first, rsp, rdi, 0
    xor     seen.d, seen.d
.next_field:
    invoke  delimited_next_field, rsp
    test    eax, eax
    jz      .done
    cmp     byte [rsp + preview.is_quoted], 0
    jne     .next_field
    ; With the blanks around the text, since a tab may be one.
    mov     rsi, [rsp + preview.cursor]
    dec     rsi
    invoke  candidates_scan, [rsp + preview.before], rsi
    or      seen.d, eax
    jmp     .next_field
.done:
    xor     eax, eax
    test    seen.d, SEEN_SOFT_COMMA
    setnz   al                          ; COMMA_BIT
    or      eax, seen.d
    restore
    ret
endproc

; candidates_shortlist: find the candidates that split the row at the cursor.
;   in:  rdi = lookahead*
;   out: eax = their set; if the row is blank with one, only that one
proc candidates_shortlist
    save    file=rdi, remaining, index

    mov     remaining.d, ALL_CANDIDATES
    xor     index.d, index.d
.next_candidate:
    btr     remaining.d, index.d
    jnc     .advance
    invoke  candidates_try, file, index.d, [file + lookahead.cursor]
    cmp     qword [file + layout.fields], 1
    je      .advance
    test    eax, eax
    jnz     .keep
    cmp     qword [file + layout.width], 0
    je      .blank
    ; This reading is sound, so what it has only within quotes is no delimiter.
    invoke  candidates_unquoted, file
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

; candidates_next_row: find the next line of the preview that can start a row. No line within
; a sound quoted field can, by any delimiter that the file may have.
;   in:  rdi = lookahead*, whose layout is lost; rsi = a row's start
;   out: rax = the start of that line, or 0 if there is none
proc candidates_next_row
    save    file=rdi, start=rsi, row_limit, index

    mov     row_limit, start
    xor     index.d, index.d
.next_candidate:
    invoke  candidates_try, file, index.d, start
    test    eax, eax
    jnz     .advance
    cmp     row_limit, [file + lookahead.first + row.end]
    cmovb   row_limit, [file + lookahead.first + row.end]
.advance:
    inc     index.d
    cmp     index.d, CANDIDATE_COUNT
    jb      .next_candidate
    pass    file, row_limit
    restore
    jmp     preview_next_line
endproc
