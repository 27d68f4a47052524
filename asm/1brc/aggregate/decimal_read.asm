; Reading the exact numbers of a partial, which can have up to 94 digits.

%include "include/macros.inc"
%include "1brc/aggregate/decimal.inc"

; decimal_read: read an optional minus, digits, and optionally a point and more digits.
;   in:    rdi = text that ends with something else; rsi = RATIO_WORDS words for the
;          signed result; rdx, rcx = the most digits before and after the point;
;          r8 = the decimals of the result's unit, at least rcx
;   out:   rax = the byte after the number
;   fails: rax = 0
proc decimal_read
    save    cursor, scale=r8, negative, most=rcx

    xor     negative.d, negative.d
    cmp     byte [rdi], '-'
    sete    negative.b
    lea     cursor, [rdi + negative]
    mov     rdi, rsi
    pxor    xmm0, xmm0
    %assign pair 0
    %rep RATIO_WORDS / 2
        movdqu  [rdi + pair * 16], xmm0
        %assign pair pair + 1
    %endrep
    invoke  decimal_read_digits, rdi, 1, rdx
    jae     .bad
    cmp     byte [cursor], '.'
    jne     .scale
    inc     cursor
    invoke  decimal_read_digits, rdi, rsi, most
    jae     .bad
    sub     scale, rax
.scale:
    invoke  words_scale, rdi, rsi, scale
    test    negative, negative
    jz      .done
    invoke  words_negate, rdi, RATIO_WORDS
.done:
    mov     rax, cursor
    restore
    ret

.bad:
    xor     eax, eax
    restore
    ret
endproc

; decimal_read_digits: append digits to an unsigned number.
;   in:    rdi, rsi = the number, with zeros after it; rbx = text; rdx = the most digits
;   out:   rsi = its count of words; rbx = the byte after the digits; rax = their
;          count; the carry flag is set
;   fails: the carry flag is clear, for none or too many
proc decimal_read_digits
    alias   cursor, rbx
    alias   group,  r13     ; digits are gathered in a word first
    save    most=rdx, count, group

    xor     count.d, count.d
.next_group:
    xor     group.d, group.d
    xor     edx, edx
.next_digit:
    movzx   eax, byte [cursor + rdx]
    sub     eax, '0'
    cmp     eax, 9
    ja      .has_group
    lea     group, [group * 5]
    lea     group, [rax + group * 2]
    inc     edx
    cmp     edx, WORD_DIGITS
    jb      .next_digit
.has_group:
    test    edx, edx
    jz      .done
    add     cursor, rdx
    add     count, rdx
    cmp     count, most
    ja      .done
    call    words_scale
    mov     rax, rdi
    add     [rax], group
.carry:
    lea     rax, [rax + 8]
    adc     qword [rax], 0
    jc      .carry
    inc     rsi
    call    words_trim
    jmp     .next_group
.done:
    mov     rax, count
    dec     count
    cmp     count, most
    restore
    ret
endproc
