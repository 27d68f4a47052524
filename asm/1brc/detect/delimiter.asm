; Recognising the delimiter. If only one candidate splits the first row, no other row is
; looked at. Otherwise the first lines nearly always decide, and the whole preview the rest.

%include "include/macros.inc"
%include "1brc/parse/number.inc"
%include "1brc/detect/candidates.inc"
%include "1brc/detect/preview.inc"
%include "1brc/detect/detect.inc"

FIRST_LINES equ 16

; delimiter_recognise: find the delimiter of the row at the cursor.
;   in:  rdi = lookahead*, with its preview prepared; its layout is lost
;   out: eax = the delimiter, DELIMITER_NONE, or DELIMITER_UNKNOWN if it is ambiguous
proc delimiter_recognise
    alias   file,   rbx
    alias   before, rbp
    save    file, before

    mov     file, rdi
    call    candidates_shortlist
    test    eax, eax
    jz      .none
    cmp     eax, COMMA_BIT
    je      .only_comma
    mov     rdi, file
    mov     esi, eax
    mov     edx, FIRST_LINES
    call    contest_narrow
    ; A candidate that has dropped out no longer counts against the others.
.again:
    mov     before.d, eax
    mov     rdi, file
    mov     esi, eax
    mov     edx, ALL_ROWS
    call    contest_narrow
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
