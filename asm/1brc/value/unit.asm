; Reading a value with a currency sign, a percent sign, or an accountant's brackets. What
; stands around the number is peeled off from the outside in, each thing at most once:
;
;   -$5    $-5    ($5)    $ (5)    5 €    (5%)
;
; and a plain number must be left. A text that leaves none may still be a duration.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/value/digits.inc"
%include "1brc/value/number.inc"
%include "1brc/value/problem.inc"
%include "1brc/value/unit.inc"

LONGEST_SIGN equ 4                      ; as in USD$; a character has at most 3 bytes
EURO_IN_1252 equ 0x80
TWO_BYTES    equ 0xc2                   ; UTF-8 puts this before a byte of Latin-1 up to 0xbf

; The currency signs beyond ASCII, as the first and last code point of each range.
section .rodata
align 2, db 0
currencies:
    dw      0x00a2, 0x00a5, 0x058f, 0x058f, 0x09f3, 0x09f3, 0x0e3f, 0x0e3f, 0x17db, 0x17db
    dw      0x20a0, 0x20cf, 0xfdfc, 0xfdfc, 0xff04, 0xff04, 0xffe0, 0xffe1, 0xffe5, 0xffe6
CURRENCIES_SIZE equ $ - currencies

; What may part a sign from its number, besides a space: a no-break space, wide or narrow.
; Windows-1252 has the first as its last byte alone.
WIDE_GAP   equ `\u00a0`
NARROW_GAP equ `\u202f`

; unit_of: tell whether a text is just one currency sign.
;   in:    rdi = the text; rsi = its size, from 1 to LONGEST_SIGN
;   out:   rax = its unit, or UNIT_NONE
;   reads: 3 bytes past the end
proc unit_of
    save    size=rsi, unit
    lea     ecx, [rsi * 8]
    mov     unit.d, 1
    shl     unit, cl
    dec     unit
    and     unit.d, [rdi]
    cmp     byte [rdi + size - 1], '$'
    je      .next_letter
    cmp     size, 1
    je      .one_byte
    call    text_decode
    cmp     rdx, size
    jne     .none
.look_up:
    lea     rdx, [currencies]
    mov     ecx, CURRENCIES_SIZE
.next_range:
    sub     ecx, 4
    jb      .none
    movzx   esi, word [rdx + rcx]
    cmp     eax, esi
    jb      .next_range
    movzx   esi, word [rdx + rcx + 2]
    cmp     eax, esi
    ja      .none
.found:
    mov     rax, unit
    restore
    ret

    ; Capitals before a dollar sign say whose it is: R$, HK$.
.next_letter:
    dec     size
    jz      .found
    movzx   eax, byte [rdi + size - 1]
    sub     eax, 'A'
    cmp     eax, 'Z' - 'A'
    jbe     .next_letter
.none:
    xor     unit.d, unit.d
    jmp     .found

    ; A spreadsheet may save its signs in Windows-1252.
.one_byte:
    mov     eax, unit.d
    mov     unit.d, `\u20ac`
    cmp     eax, EURO_IN_1252
    je      .found
    mov     unit.d, eax
    shl     unit.d, 8
    or      unit.d, TWO_BYTES
    jmp     .look_up
endproc

; unit_find: find the longest currency sign at one end of a text.
;   in:    rdi = start, rsi = end; edx = 1 for its end, or 0 for its start
;   out:   rax = the unit, or UNIT_NONE; rdx = the sign's size, or 0
;   reads: 3 bytes past the end
proc unit_find
    save    start=rdi, limit=rsi, at_end=edx, size
    mov     size.d, LONGEST_SIGN + 1
.next_size:
    xor     eax, eax
    dec     size
    jz      .done
    mov     rdi, limit
    sub     rdi, size
    cmp     rdi, start
    jb      .next_size
    test    at_end.d, at_end.d
    cmovz   rdi, start
    ; Most sizes would take in a digit.
    movzx   eax, byte [rdi]
    cmp     byte [rdi + size - 1], '$'
    je      .ask
    and     al, [rdi + size - 1]
    jns     .next_size
.ask:
    invoke  unit_of, rdi, size
    test    rax, rax
    jz      .next_size
.done:
    mov     rdx, size
    restore
    ret
endproc

; unit_gap: measure the gap at one end of a text.
;   in:    rdi = start, rsi = end; edx = 1 for its end, or 0 for its start
;   out:   rax = the gap's size, or 0
;   reads: 3 bytes past the end
proc unit_gap
    %macro try_gap 2
        mov     eax, %2
        lea     rcx, [rsi - %2]
        cmp     rcx, rdi
        jb      %%other
        test    edx, edx
        cmovz   rcx, rdi
        mov     ecx, [rcx]
        and     ecx, (1 << 8 * %2) - 1
        cmp     ecx, %1
        je      .done
%%other:
    %endmacro
    try_gap WIDE_GAP, 2
    try_gap NARROW_GAP, 3
    try_gap WIDE_GAP >> 8, 1
    xor     eax, eax
.done:
    ret
endproc

; unit_strip: peel off all that may stand around a number.
;   in:    rdi = start, rsi = end
;   out:   rdi, rsi = what is left; r9 = the unit; r10 = -1 if a minus or brackets went,
;          1 if a plus did, else 0
;   reads: 3 bytes past the end
proc unit_strip
    save    start=rdi, limit=rsi, unit, sign
    xor     unit.d, unit.d
    xor     sign.d, sign.d
.next_layer:
    invoke  number_trim, start, limit
    mov     start, rdi
    mov     limit, rsi
    cmp     start, limit
    je      .done
    test    sign, sign
    jnz     .maybe_unit
    cmp     byte [start], '('
    jne     .maybe_sign
    cmp     byte [limit - 1], ')'
    jne     .maybe_unit
    dec     limit
.minus:
    dec     sign
    inc     start
    jmp     .next_layer

    ; A sign that stands before the digits is the number's own.
.maybe_sign:
    test    unit, unit
    jnz     .done
    invoke  digits_sign_size, start, limit
    test    eax, eax
    jz      .maybe_unit
    invoke  unit_find, &[start + rax], limit, 0
    test    rax, rax
    jz      .maybe_unit
    invoke  digits_sign_size, start, limit
    cmp     byte [start], '+'
    lea     start, [start + rax - 1]
    jne     .minus
    mov     sign.d, 2
    jmp     .minus

.maybe_unit:
    test    unit, unit
    jnz     .done
    invoke  unit_find, start, limit, 0
    mov     unit, rax
    add     start, rdx
    test    unit, unit
    jz      .maybe_behind
    invoke  unit_gap, start, limit, 0
    add     start, rax
    jmp     .next_layer
.maybe_behind:
    mov     eax, UNIT_PERCENT
    mov     edx, 1
    cmp     [limit - 1], al
    je      .behind
    invoke  unit_find, start, limit, edx
    test    rax, rax
    jz      .done
.behind:
    mov     unit, rax
    sub     limit, rdx
    invoke  unit_gap, start, limit, 1
    sub     limit, rax
    jmp     .next_layer
.done:
    mov     r9, unit
    mov     r10, sign
    pass    start, limit
    restore
    ret
endproc

; unit_parse: read a value that is no plain number.
;   in:    rdi = start, rsi = end, rdx = notation*
;   out:   as number_parse_literal; and r9 = the unit
;   reads: 8 bytes past the end
proc unit_parse
    ; A text with a digit at each end, such as a date, has no room for a unit.
    mov     ecx, PROBLEM_NOT_A_NUMBER
    movzx   eax, byte [rdi]
    sub     eax, '0'
    cmp     eax, 9
    ja      .may_have_unit
    movzx   eax, byte [rsi - 1]
    sub     eax, '0'
    cmp     eax, 9
    ja      .may_have_unit
    ret

.may_have_unit:
    save    start=rdi, limit=rsi, notation=rdx, unit, sign
    call    unit_strip
    mov     unit, r9
    mov     sign, r10
    or      r9, sign
    jz      .duration
    mov     ecx, PROBLEM_NOT_A_NUMBER
    cmp     rdi, rsi
    je      .done
    call    digits_sign_size
    mov     ecx, PROBLEM_NOT_A_NUMBER
    imul    rax, sign
    test    rax, rax
    jnz     .done                       ; two signs

    cmp     unit, UNIT_PLAIN
    adc     unit, 0                     ; brackets alone
    invoke  number_parse_literal, rdi, rsi, notation
    sar     sign, 1                     ; now all ones, or 0
    xor     rax, sign
    xor     rdx, sign
    sub     rax, sign
    sbb     rdx, sign
.done:
    mov     r9, unit
    restore
    ret

.duration:
    call    duration_parse
    mov     unit.d, UNIT_SECONDS
    jmp     .done
endproc

; unit_compare: hold a value's unit against its column's.
;   in:    rdi = the column's, or UNIT_NONE if it has none yet; rsi = the value's
;   out:   ecx = UNIT_FITS, UNIT_DECIDES or UNIT_MISFITS
;   keeps: all else but rdi and rsi
proc unit_compare
    mov     ecx, UNIT_FITS
    cmp     rsi, rdi
    je      .done
    cmp     rsi, UNIT_NONE
    je      .done
    cmp     rsi, UNIT_PLAIN
    cmove   rsi, rdi                    ; now rsi is a unit that must go with plain numbers
    je      .plain_value
    mov     ecx, UNIT_DECIDES
    cmp     rdi, UNIT_NONE
    je      .done
    cmp     rdi, UNIT_PLAIN
    jne     .misfit
.beside_plain:
    cmp     rsi, UNIT_PERCENT
    je      .misfit
    cmp     rsi, UNIT_SECONDS
    je      .misfit
.done:
    ret

.plain_value:
    cmp     rdi, UNIT_NONE
    jne     .beside_plain
    mov     ecx, UNIT_DECIDES
    ret
.misfit:
    mov     ecx, UNIT_MISFITS
    ret
endproc
