; Durations as Go writes them, in seconds: 15ms, 250µs, 1h2m3.5s. Each term is some digits
; and a suffix, and the suffixes get smaller. A lone 5m is none, for that may be metres or
; millions; Go writes 5m0s.

%include "include/macros.inc"
%include "1brc/value/digits.inc"
%include "1brc/value/number.inc"
%include "1brc/value/problem.inc"
%include "1brc/value/unit.inc"

; With no more in a term, no sum of terms is too large for a value.
MOST_DIGITS equ 15

; A suffix stands for .seconds / 10^.decimals.
struc suffix
    .text:     resd 1
    .decimals: resw 1
    .seconds:  resw 1
endstruc

; define_suffix TEXT, SECONDS, DECIMALS
%macro define_suffix 3
    dd      %1
    dw      %3, %2
%endmacro

section .rodata
align suffix_size, db 0
suffixes:
    define_suffix "h", 3600, 0
minutes:
    define_suffix "m", 60, 0
    define_suffix "s", 1, 0
    define_suffix "ms", 1, 3
    define_suffix `\u00b5s`, 1, 6
    define_suffix `\u03bcs`, 1, 6
    define_suffix "us", 1, 6
    define_suffix "ns", 1, 9
suffixes_end:

; duration_suffix: find the suffix that fills the bytes up to the next digit or point.
;   in:    rdi = cursor; rsi = end; r9 = the first suffix* that may come
;   out:   rdi = after it; r9 = its suffix*, or else suffixes_end
;   keeps: all else but rcx and rdx
proc duration_suffix
    xor     edx, edx                    ; its bytes
    xor     ecx, ecx                    ; and their bits
    push    rax
.next_byte:
    cmp     rdi, rsi
    je      .ended
    movzx   eax, byte [rdi]
    cmp     eax, '9'
    jbe     .ended
    shl     eax, cl
    or      edx, eax
    inc     rdi
    add     ecx, 8
    cmp     ecx, 32
    jb      .next_byte
.ended:
    lea     rax, [suffixes_end]
    sub     r9, suffix_size
.next_suffix:
    add     r9, suffix_size
    cmp     r9, rax
    je      .done
    cmp     edx, [r9 + suffix.text]
    jne     .next_suffix
.done:
    pop     rax
    ret
endproc

; duration_parse: read a duration that has no blanks around it.
;   in:    rdi = start, rsi = end
;   out:   as number_parse_literal
;   reads: 8 bytes past the end
proc duration_parse
    alias   cursor,   rdi
    alias   limit,    rsi
    alias   decimals, r8                ; the most of any term
    alias   current,  r9                ; suffix*
    alias   first,    r10               ; the term's first digit, and then the count of its digits
    alias   own,      r11               ; the term's decimals
    save    low, high, sign, terms

    cmp     cursor, limit
    je      .no
    call    digits_sign_size
    xor     sign.d, sign.d
    cmp     byte [cursor], '+'
    cmovne  sign.d, eax
    neg     sign
    sbb     sign, sign
    add     cursor, rax
    xor     low.d, low.d
    xor     high.d, high.d
    xor     terms.d, terms.d
    xor     decimals.d, decimals.d
    lea     current, [suffixes]
.next_term:
    mov     first, cursor
    xor     eax, eax
    xor     own.d, own.d
    call    digits_gather
    cmp     cursor, limit
    je      .no
    cmp     byte [cursor], '.'
    jne     .has_digits
    inc     cursor
    inc     first
    sub     own, cursor
    call    digits_gather
    add     own, cursor
.has_digits:
    not     first
    add     first, cursor               ; less 1
    cmp     first, MOST_DIGITS
    jae     .no
    call    duration_suffix
    lea     rcx, [suffixes_end]
    cmp     current, rcx
    je      .no

    add     own.b, [current + suffix.decimals]
    cmp     own, decimals
    cmova   decimals, own
    movzx   ecx, word [current + suffix.seconds]
    imul    rax, rcx
    neg     own
    add     own, WIDE_DECIMALS
    js      .no
    lea     rcx, [words_powers]
    mul     qword [rcx + own * 8]
    add     low, rax
    adc     high, rdx
    inc     terms
    add     current, suffix_size
    cmp     cursor, limit
    jb      .next_term

    lea     rcx, [minutes + suffix_size]
    cmp     rcx, current
    jne     .sign
    dec     terms
    jz      .no
.sign:
    mov     rax, low
    mov     rdx, high
    xor     rax, sign
    xor     rdx, sign
    sub     rax, sign
    sbb     rdx, sign
    xor     ecx, ecx
    restore
    ret

.no:
    mov     ecx, PROBLEM_NOT_A_NUMBER
    restore
    ret
endproc
