; Unsigned 64-bit integers as decimal text, in both directions.

%include "include/macros.inc"
%include "runtime/number.inc"

; x / 10 is the high half of x * TENTH, shifted right by 3, for every 64-bit x.
TENTH equ 0xcccccccccccccccd

; number_write: write a number's digits.
;   in:    rdi = room for NUMBER_DIGITS bytes; rsi = the number
;   out:   rax = digits written
proc number_write
    alias   value, rsi
    alias   count, r8
    alias   tenth, r9
    frame   NUMBER_DIGITS

    ; Division yields the digits last first.
    mov     tenth, TENTH
    xor     count.d, count.d
.next_digit:
    mov     rax, value
    mul     tenth
    shr     rdx, 3
    imul    eax, edx, -10
    lea     eax, [rax + value + '0']
    mov     [rsp + count], al
    inc     count.d
    mov     value, rdx
    test    value, value
    jnz     .next_digit

    mov     eax, count.d
.reverse:
    movzx   edx, byte [rsp + count - 1]
    mov     [rdi], dl
    inc     rdi
    dec     count.d
    jnz     .reverse
    restore
    ret
endproc

; number_read: read the digits at the start of a text.
;   in:    rdi = text, with something other than a digit after the number
;   out:   rax = the number; rdx = the byte after its digits
;   fails: rdx = 0 if there is no digit, or the number needs more than 64 bits
proc number_read
    alias   cursor, rsi
    alias   digit,  rcx
    alias   ten,    r8

    mov     cursor, rdi
    mov     ten.d, 10
    xor     eax, eax
.next_digit:
    movzx   digit.d, byte [cursor]
    sub     digit.d, '0'
    cmp     digit.d, 9
    ja      .end_of_digits
    inc     cursor
    mul     ten
    jc      .failed
    add     rax, digit
    jnc     .next_digit
.failed:
    xor     edx, edx
    ret

.end_of_digits:
    cmp     cursor, rdi
    je      .failed
    mov     rdx, cursor
    ret
endproc

; number_read_size: read a count of bytes, such as 512 or 4K.
;   in:    rdi = string
;   out:   rax = bytes; rdx = the byte after the digits and the suffix
;   fails: rdx = 0, as number_read
proc number_read_size
    alias   suffixes, rsi
    alias   factor,   r8
    alias   after,    r9

    call    number_read
    test    rdx, rdx
    jz      .done
    movzx   ecx, byte [rdx]
    or      ecx, LOWER_CASE_BIT
    lea_string suffixes, "kmgt"
    mov     factor.d, 1
.next_suffix:
    cmp     byte [suffixes], 0
    je      .done
    imul    factor, factor, KIB
    inc     suffixes
    cmp     cl, [suffixes - 1]
    jne     .next_suffix

    lea     after, [rdx + 1]
    mul     factor
    mov     edx, 0
    cmovnc  rdx, after
.done:
    ret
endproc
