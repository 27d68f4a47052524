; Texts that are neither numbers nor times. Only a plain word is ordered by its bytes without
; being quoted: 1.10.0, 10K, v1.9 and Feb 30 each have an order of their own, which is another.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/value/numeral.inc"

VECTOR equ 16

; word_is_plain: tell whether a text starts with a letter or an underscore, and either has no
; digit, or is a code like id-050, with nothing but those, digits and hyphens. Bytes beyond
; ASCII count as letters, but not in a code, since they may be a currency sign.
;   in:    rdi = the text; rsi = its size
;   out:   eax = 1 or 0
proc word_is_plain
    alias   has_digit, r8
    alias   has_other, r9
    xor     eax, eax
    test    rsi, rsi
    jz      .done
    movzx   ecx, byte [rdi]
    cmp     ecx, 0x80
    jae     .starts_well
    call    word_is_letter
    ja      .done
.starts_well:
    xor     has_digit.d, has_digit.d
    xor     has_other.d, has_other.d
.next_byte:
    movzx   ecx, byte [rdi + rsi - 1]
    cmp     ecx, '-'
    je      .advance
    lea     edx, [rcx - '0']
    cmp     edx, 9
    setbe   dl
    jbe     .digit
    call    word_is_letter
    seta    cl
    or      has_other.b, cl
.digit:
    or      has_digit.b, dl
.advance:
    dec     rsi
    jnz     .next_byte
    test    has_digit.b, has_other.b
    setz    al
.done:
    ret
endproc

; word_is_letter: test a byte.
;   in:    ecx = the byte
;   out:   the flags: "above" unless it is a letter of ASCII or an underscore
;   keeps: all but rcx
proc word_is_letter
    cmp     ecx, '_'
    je      .done
    or      ecx, LOWER_CASE_BIT
    sub     ecx, 'a'
    cmp     ecx, 'z' - 'a'
.done:
    ret
endproc

; word_encoding: judge a text by its first byte beyond ASCII.
;   in:    rdi = the text; rsi = its size
;   out:   eax = WORD_ASCII, WORD_UTF8 or WORD_OTHER
;   reads: a vector past the text
proc word_encoding
    xor     ecx, ecx
.next_vector:
    movdqu  xmm0, [rdi + rcx]
    pmovmskb eax, xmm0
    or      eax, 1 << VECTOR
    tzcnt   eax, eax
    add     rcx, rax
    cmp     rcx, rsi
    jae     .ascii
    cmp     eax, VECTOR
    je      .next_vector
    sub     rsi, rcx
    invoke  text_decode, &[rdi + rcx], rsi
    cmp     edx, 1
    mov     eax, WORD_UTF8
    adc     eax, 0
    ret

.ascii:
    mov     eax, WORD_ASCII
    ret
endproc
