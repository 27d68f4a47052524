; Recognising the delimiter. If only one candidate splits the first row, no other row is
; looked at. Otherwise the first lines nearly always decide, and the whole preview the rest.

%include "include/macros.inc"
%include "1brc/value/number.inc"
%include "1brc/formats/csv/csv.inc"

FIRST_LINES equ 16

; delimiter_recognise: find the delimiter of the row at the cursor.
;   in:  rdi = lookahead*, with its preview prepared; its layout is lost
;   out: eax = the delimiter, DELIMITER_NONE, or DELIMITER_UNKNOWN if it is ambiguous
proc delimiter_recognise
    save    file=rdi, before

    call    candidates_shortlist
    test    eax, eax
    jz      .none
    cmp     eax, COMMA_BIT
    je      .only_comma
    invoke  contest_narrow, file, eax, FIRST_LINES
    ; A candidate that has dropped out no longer counts against the others.
.again:
    mov     before.d, eax
    invoke  contest_narrow, file, eax, ALL_ROWS
    cmp     eax, before.d
    jne     .again
    lea     ecx, [rax - 1]
    test    ecx, eax
    jnz     .ambiguous
    bsf     eax, eax
    lea     rcx, [candidates_bytes]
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
    invoke  number_parse, [file + lookahead.first + row.start], \
            [file + lookahead.first + row.end], file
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

; delimiter_at: give the delimiter that was named, or else that of some row of the preview.
;   in:  rdi = lookahead*, whose layout is lost; rsi = the row's start
;   out: as delimiter_recognise
proc delimiter_at
    save    file=rdi, cursor, found
    mov     found, [file + lookahead.delimiter]
    cmp     found, DELIMITER_UNKNOWN
    jne     .done
    mov     cursor, [file + lookahead.cursor]
    call    preview_move
    call    delimiter_recognise
    mov     found.d, eax
    invoke  preview_move, file, cursor
.done:
    mov     eax, found.d
    restore
    ret
endproc
