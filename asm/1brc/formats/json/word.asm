; The bare values that a question may use: numbers, true, false and null, and what Python writes
; for the floats that JSON lacks. NaN is taken for null.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/formats/json/json.inc"

struc known_word
    .text:    resb 14
    .size:    resb 1        ; 0 after the last
    .is_null: resb 1
endstruc

; know TEXT, IS_NULL: a row of json_words.
%macro know 2
    %strlen %%size %1
    db      %1
    times known_word.size - %%size db 0
    db      %%size, %2
%endmacro

section .rodata
json_words:
    know    "null", 1
    know    "true", 0
    know    "false", 0
    know    "NaN", 1
    know    "Infinity", 0
    know    "-Infinity", 0
    know    "", 0

; json_pass_digits: pass some digits.
;   in:    rdi = cursor, within a word
;   out:   rdi = after them; the zero flag, set if there is none
;   keeps: all but rax, rcx and rdi
proc json_pass_digits
    mov     rcx, rdi
    dec     rdi
.next_byte:
    inc     rdi
    movzx   eax, byte [rdi]
    sub     eax, '0'
    cmp     eax, 9
    jbe     .next_byte
    cmp     rdi, rcx
    ret
endproc

; json_word: check a bare value. The byte after it is a blank or a mark of the grammar.
;   in:    as format.word
proc json_word
    mov     r8, rdi
    mov     rdx, rsi
    cmp     byte [rdi], '-'
    jne     .whole
    inc     rdi
.whole:
    call    json_pass_digits
    jz      .no_number
    cmp     byte [rcx], '0'
    jne     .fraction
    lea     rdi, [rcx + 1]
.fraction:
    cmp     byte [rdi], '.'
    jne     .exponent
    mov     al, [the_plan + plan.decimal_comma]
    test    al, [the_plan + plan.thousands]
    jnz     .misread
    inc     rdi
    call    json_pass_digits
    jz      .bad
.exponent:
    mov     al, [rdi]
    or      al, LOWER_CASE_BIT
    cmp     al, 'e'
    jne     .ended
    inc     rdi
    cmp     byte [rdi], '+'
    je      .signed
    cmp     byte [rdi], '-'
    jne     .power
.signed:
    inc     rdi
.power:
    call    json_pass_digits
    jz      .bad
.ended:
    xor     eax, eax
    cmp     rdi, rdx
    jne     .bad
    ret

.misread:
    lea_string rax, "a number has a decimal point, but the options say that points mark thousands"
    ret

.no_number:
    save    start=r8, size=rsi, known
    sub     size, start
    lea     known, [json_words - known_word_size]
.next_word:
    add     known, known_word_size
    movzx   esi, byte [known + known_word.size]
    test    esi, esi
    jz      .unknown
    cmp     rsi, size
    jne     .next_word
    invoke  text_compare, known, size, start, size
    jne     .next_word
    lea     rdx, [start + size]
    cmp     byte [known + known_word.is_null], 0
    cmovne  rdx, start
    xor     eax, eax
    restore
    ret
.unknown:
    lea     rdx, [start + size]
    restore
.bad:
    lea_string rax, "a value in use is no number, string, true, false or null"
    ret
endproc
