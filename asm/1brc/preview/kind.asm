; What a field's text looks like: a missing value, a number, a word or something else.
; Only a word can be a column's title by itself. So the test for one is narrow, and a
; damaged number in the first row is left to fail as a number.

%include "include/macros.inc"
%include "1brc/value/number.inc"
%include "1brc/plan/name.inc"
%include "1brc/row/bad_row.inc"
%include "1brc/preview/preview.inc"

; The digits of East Asian text, U+FF10 to U+FF19, differ in their last byte.
WIDE_ZERO      equ `\uff10`
WIDE_ZERO_SIZE equ 3

FIRST_YEAR  equ 1800
LAST_YEAR   equ 2100
YEAR_DIGITS equ 4

%define INFINITY "infinity"
%strlen INFINITY_SIZE INFINITY
INF_SIZE equ 3

; The outcomes of number_parse, as bits, for text that has the form of a number.
NUMERIC_OUTCOMES equ 1 << 0 | 1 << PROBLEM_TOO_LARGE | 1 << PROBLEM_AMBIGUOUS_COMMA \
                   | 1 << PROBLEM_AMBIGUOUS_POINT

; kind_of: tell what a text looks like, less the blanks around it.
;   in:    rdi = start, rsi = end, rdx = layout*
;   out:   eax = a KIND
;   reads: 8 bytes past the end
proc kind_of
    save    text=rdi, size=rsi

    sub     size, rdi
    call    number_parse
    mov     eax, KIND_NUMBER
    mov     edx, NUMERIC_OUTCOMES
    bt      rdx, rcx
    jc      .done
    mov     eax, KIND_MISSING
    cmp     ecx, PROBLEM_MISSING
    je      .done

    invoke  name_trim, text, size
    mov     text, rax
    mov     size, rdx
    invoke  kind_is_infinity, text, size
    test    eax, eax
    mov     eax, KIND_OTHER
    jnz     .done
    invoke  kind_of_text, text, &[text + size]
.done:
    restore
    ret
endproc

; kind_is_infinity: tell whether a text is inf or infinity.
;   in:  rdi = the text, rsi = its size, above 0
;   out: eax = 1 or 0
proc kind_is_infinity
    movzx   ecx, byte [rdi]
    or      ecx, LOWER_CASE_BIT
    xor     eax, eax
    cmp     ecx, 'i'
    jne     .done
    lea_string rdx, INFINITY
    mov     ecx, INFINITY_SIZE
    cmp     rsi, INF_SIZE
    cmove   ecx, esi
    jmp     name_matches
.done:
    ret
endproc

; kind_of_text: finish kind_of for a text that is no number. A word starts with a letter
; or an underscore, or else has a letter, no digit and no sign.
;   in:    rdi = start, rsi = end, above it
;   out:   eax = KIND_WORD, KIND_LABEL or KIND_OTHER
;   reads: 3 bytes past the end
proc kind_of_text
    movzx   ecx, byte [rdi]
    mov     eax, KIND_LABEL
    lea     edx, [rcx - '0']
    cmp     edx, 9
    jbe     .done
    cmp     ecx, '-'
    je      .other
    cmp     ecx, '+'
    je      .other
    mov     eax, KIND_WORD
    cmp     ecx, '_'
    je      .done
    or      ecx, LOWER_CASE_BIT
    sub     ecx, 'a'
    cmp     ecx, 'z' - 'a'
    jbe     .done

    mov     eax, KIND_OTHER
.next_byte:
    movsx   ecx, byte [rdi]
    lea     edx, [rcx - '0']
    cmp     edx, 9
    jbe     .other
    ; For U+FF17, the bytes ef bc 97 xx less ef bc 90 leave 00 00 07 xx. The shift drops
    ; xx, and the rotation brings the 07 down.
    mov     edx, [rdi]
    sub     edx, WIDE_ZERO
    shl     edx, 8
    rol     edx, 8
    cmp     edx, 9
    jbe     .maybe_wide_digit
.no_digit:
    ; Every byte beyond ASCII counts as a letter.
    or      ecx, LOWER_CASE_BIT
    js      .letter
    sub     ecx, 'a'
    cmp     ecx, 'z' - 'a'
    ja      .advance
.letter:
    mov     eax, KIND_WORD
.advance:
    inc     rdi
    cmp     rdi, rsi
    jb      .next_byte
.done:
    ret

.maybe_wide_digit:
    lea     rdx, [rdi + WIDE_ZERO_SIZE]
    cmp     rdx, rsi
    ja      .no_digit
.other:
    mov     eax, KIND_OTHER
    ret
endproc

; kind_of_year: read a whole number of up to four digits, with no sign.
;   in:  rdi = its text, rsi = its size, above 0
;   out: eax = it, or -1; edx = 1 if it may be a year, else 0; rdi and rsi are kept
proc kind_of_year
    xor     eax, eax
    xor     edx, edx
    cmp     rsi, YEAR_DIGITS
    ja      .other
.next_digit:
    movzx   ecx, byte [rdi + rdx]
    sub     ecx, '0'
    cmp     ecx, 9
    ja      .other
    imul    eax, eax, 10
    add     eax, ecx
    inc     edx
    cmp     edx, esi
    jb      .next_digit
    lea     ecx, [rax - FIRST_YEAR]
    cmp     ecx, LAST_YEAR - FIRST_YEAR
    setbe   dl
    ret
.other:
    mov     eax, -1
    xor     edx, edx
    ret
endproc

; kind_of_ending: tell whether a text ends with a number, as a damaged value or row does.
;   in:  rdi = start, rsi = end
;   out: eax = an ENDS value; rdx = where its last digits and points start
proc kind_of_ending
    alias   first,  r8
    alias   points, r9
    mov     first, rsi
    xor     points.d, points.d
.previous_byte:
    cmp     first, rdi
    je      .found
    movzx   eax, byte [first - 1]
    cmp     eax, '.'
    je      .point
    sub     eax, '0'
    cmp     eax, 9
    ja      .found
    dec     first
    jmp     .previous_byte
.point:
    inc     points
    dec     first
    jmp     .previous_byte

.found:
    xor     eax, eax
    cmp     first, rsi
    je      .done
    cmp     byte [rsi - 1], '.'
    je      .done
    cmp     points.d, 1
    ja      .done
    mov     eax, ENDS_IN_DECIMAL
    je      .done
    sub     rsi, first
    invoke  kind_of_year, first, rsi
    mov     eax, ENDS_IN_WHOLE
    sub     eax, edx
.done:
    mov     rdx, first
    ret
endproc
