; The challenge's own rules: the shape that selects its format, and the further
; ones that --strict holds every row to.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/row/bad_row.inc"
%include "1brc/formats/challenge/strict.inc"

SHORTEST_VALUE equ 3    ; 0.0

; strict_name_end: match a line with NAME;-?[1-9]?[0-9].[0-9], NAME being any
; bytes but a semicolon.
;   in:  rdi = start, rsi = end
;   out: rax = the semicolon, or 0 if the line has another shape
proc strict_name_end
    save    semicolon=rdi, limit=rsi

    sub     rsi, rdi
    invoke  text_find, rdi, rsi, ';'
    add     semicolon, rax
    lea     rdi, [semicolon + 1]
    lea     rsi, [limit - SHORTEST_VALUE]
    cmp     rdi, rsi
    ja      .other

    cmp     byte [rsi + 1], '.'
    jne     .other
    movzx   eax, byte [rsi]
    sub     eax, '0'
    cmp     eax, 9
    ja      .other
    movzx   eax, byte [rsi + 2]
    sub     eax, '0'
    cmp     eax, 9
    ja      .other

    cmp     byte [rdi], '-'
    jne     .unsigned
    inc     rdi
.unsigned:
    sub     rsi, rdi
    jz      .match
    cmp     rsi, 1
    jne     .other
    movzx   eax, byte [rdi]
    sub     eax, '1'
    cmp     eax, '9' - '1'
    ja      .other
.match:
    mov     rax, semicolon
    restore
    ret
.other:
    xor     eax, eax
    restore
    ret
endproc

; strict_check: hold a line to every rule of the challenge.
;   in:  rdi = start, rsi = its line end or limit, rdx = limit
;   out: eax = a PROBLEM or 0
proc strict_check
    save    cursor, left

    mov     eax, PROBLEM_STRICT_LINE_END
    cmp     rsi, rdx
    je      .done
    cmp     byte [rsi], LF
    jne     .done
    mov     cursor, rdi
    call    strict_name_end
    mov     left, rax
    mov     eax, PROBLEM_STRICT_SHAPE
    test    left, left
    jz      .done
    mov     eax, PROBLEM_STRICT_NAME
    sub     left, cursor
    jz      .done
    cmp     left, STRICT_MAX_NAME
    ja      .done

.next_character:
    invoke  text_decode, cursor, left
    mov     eax, PROBLEM_STRICT_UTF8
    mov     edx, edx
    test    edx, edx
    jz      .done
    add     cursor, rdx
    sub     left, rdx
    jnz     .next_character
    xor     eax, eax
.done:
    restore
    ret
endproc
