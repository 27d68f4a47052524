; Numbers as they are written. A value keeps 19 digits before its point and 18 after it. Two
; texts are ordered beyond that by their signs, the places of their first digits, and those digits:
;
;   text        sign   place   digits
;   0.00120     1      -2      120
;   1,200e-6    1      -2      1200

%include "include/macros.inc"
%include "1brc/value/digits.inc"
%include "1brc/value/number.inc"
%include "1brc/value/numeral.inc"
%include "1brc/value/unit.inc"

; A longer exponent counts as about this.
EXPONENT_CAP equ 1 << 59

struc numeral
    .sign:   resq 1     ; -1, 0 or 1
    .place:  resq 1     ; the digits from the first that is not 0 to the point
    .cursor: resq 1     ; at that digit
    .limit:  resq 1     ; before any exponent
endstruc

; numeral_read: take a number's text apart. Separators and currency signs are passed.
;   in:    rdi = the text; rsi = its size; rdx = numeral*; rcx = notation*
proc numeral_read
    alias   cursor, rdi
    alias   limit,  rsi
    alias   self,   rdx
    alias   marks,  r8                  ; two bytes, either of which is the decimal mark
    alias   place,  r9
    alias   first,  r10                 ; the first digit that is not 0, or 0
    alias   whole,  r11                 ; 1 before the mark, and 0 after it
    add     limit, cursor
    mov     marks.d, ".,"
    cmp     byte [rcx + notation.thousands], 0
    je      .has_marks
    movzx   marks.d, byte [rcx + notation.decimal_comma]
    imul    marks.d, ",," - ".."
    add     marks.d, ".."
.has_marks:
    mov     qword [self + numeral.sign], 1
    xor     place.d, place.d
    xor     first.d, first.d
    mov     whole.d, 1
    dec     cursor
.next_byte:
    inc     cursor
    cmp     cursor, limit
    je      .ended
    movzx   eax, byte [cursor]
    lea     ecx, [rax - '0']
    cmp     ecx, 9
    ja      .no_digit
    test    first, first
    jnz     .significant
    jrcxz   .leading_zero
    mov     first, cursor
.significant:
    add     place, whole
    jmp     .next_byte
.leading_zero:
    lea     place, [place + whole - 1]
    jmp     .next_byte

.mark:
    xor     whole.d, whole.d
    jmp     .next_byte
.negative:
    mov     qword [self + numeral.sign], -1
    jmp     .next_byte
.no_digit:
    cmp     al, marks.b
    je      .mark
    rol     marks.w, 8
    cmp     al, marks.b
    je      .mark
    cmp     eax, '-'
    je      .negative
    cmp     eax, '('
    je      .negative
    cmp     word [cursor], MINUS_SIGN & 0xffff
    je      .negative
    or      eax, LOWER_CASE_BIT
    cmp     eax, 'e'
    jne     .next_byte
.ended:
    mov     [self + numeral.cursor], first
    mov     [self + numeral.limit], cursor
    test    first, first
    jnz     .has_sign
    mov     [self + numeral.sign], first
.has_sign:
    call    numeral_exponent
    add     place, rax
    mov     [self + numeral.place], place
    ret
endproc

; numeral_exponent: read what is left of a number: nothing, or its exponent.
;   in:    rdi = start, rsi = end
;   out:   rax = the exponent
;   keeps: rdx and r9
proc numeral_exponent
    alias   sign, r8
    xor     eax, eax
    mov     sign.d, 1
    mov     r10, EXPONENT_CAP
.next_byte:
    cmp     rdi, rsi
    je      .done
    movzx   ecx, byte [rdi]
    inc     rdi
    cmp     ecx, '-'
    je      .negative
    sub     ecx, '0'
    cmp     ecx, 9
    ja      .next_byte
    imul    rax, 10
    add     rax, rcx
    cmp     rax, r10
    cmova   rax, r10
    jmp     .next_byte
.negative:
    neg     sign
    jmp     .next_byte
.done:
    imul    rax, sign
    ret
endproc

; numeral_next_digit: take a numeral's next digit, which is 0 after its last.
;   in:    rdi = numeral*
;   out:   eax = the digit; edx is 1 more if there was one
;   keeps: all but rax, rcx and rdx
proc numeral_next_digit
.next_byte:
    xor     eax, eax
    mov     rcx, [rdi + numeral.cursor]
    cmp     rcx, [rdi + numeral.limit]
    je      .done
    inc     qword [rdi + numeral.cursor]
    movzx   eax, byte [rcx]
    sub     eax, '0'
    cmp     eax, 9
    ja      .next_byte
    inc     edx
.done:
    ret
endproc

; numeral_order: order two numbers by their exact values.
;   in:    rdi, rsi = the first text and its size; rdx, rcx = the second; r8 = the notation* in
;          which both are numbers, though they may be too large
;   out:   eax = -1, 0 or 1
;   reads: a byte past each text
proc numeral_order
    save    second=rdx, size=rcx, style=r8
    frame   2 * numeral_size
    invoke  numeral_read, rdi, rsi, rsp, style
    invoke  numeral_read, second, size, &[rsp + numeral_size], style
    mov     esi, 1
    mov     rax, [rsp + numeral.sign]
    cmp     rax, [rsp + numeral_size + numeral.sign]
    jne     .by_flags
    mov     esi, eax
    test    eax, eax
    jz      .by_flags
    mov     rax, [rsp + numeral.place]
    cmp     rax, [rsp + numeral_size + numeral.place]
    jne     .by_flags
.next_digit:
    xor     edx, edx
    invoke  numeral_next_digit, rsp
    mov     r8d, eax
    invoke  numeral_next_digit, &[rsp + numeral_size]
    cmp     r8d, eax
    jne     .by_flags
    test    edx, edx
    jnz     .next_digit
.by_flags:
    setg    al
    setl    cl
    sub     al, cl
    movsx   eax, al
    imul    eax, esi
    restore
    ret
endproc

; numeral_is_padded: tell whether a number starts with a zero that a digit or an exponent
; follows, as 0100, +0100 and 0e123 do. Such a text is a code more likely than an amount.
;   in:    rdi = its text; rsi = the size of that, above 0
;   out:   eax = 1 or 0
proc numeral_is_padded
    xor     eax, eax
    cmp     byte [rdi], '+'
    je      .signed
    cmp     byte [rdi], '-'
    jne     .unsigned
.signed:
    inc     rdi
    dec     rsi
.unsigned:
    cmp     rsi, 2
    jb      .done
    cmp     byte [rdi], '0'
    jne     .done
    movzx   ecx, byte [rdi + 1]
    lea     edx, [rcx - '0']
    or      ecx, LOWER_CASE_BIT
    cmp     ecx, 'e'
    cmove   edx, eax
    cmp     edx, 9
    setbe   al
.done:
    ret
endproc

; numeral_may_mean: tell whether some style of numbers gives a text a value, whatever its unit.
;   in:    rdi = the text; rsi = its size, above 0; rcx:rdx = a wide value
;   out:   eax = 1 or 0
;   reads: 8 bytes past the text
proc numeral_may_mean
    save    start, limit, low=rdx, high=rcx, style
    invoke  unit_strip, rdi, &[rdi + rsi]
    mov     start, rdi
    mov     limit, rsi
    sar     r10, 1                      ; all ones after a minus, else 0
    xor     low, r10
    xor     high, r10
    sub     low, r10
    sbb     high, r10
    xor     eax, eax
    cmp     start, limit
    je      .done
    cmp     byte [start], '9'
    jg      .done
    mov     style.d, STYLES
.next_style:
    xor     eax, eax
    dec     style.d
    js      .done
    invoke  style_parse, start, limit, style.d
    xor     rax, low
    xor     rdx, high
    or      rax, rdx
    or      rax, rcx
    jnz     .next_style
    inc     eax
.done:
    restore
    ret
endproc
