; Comparing column names without regard to the blanks around them, or to letter
; case in the Latin, Greek and Cyrillic alphabets.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/value/number.inc"
%include "1brc/plan/name.inc"

; Above every code point, so that a byte outside UTF-8 matches only itself.
RAW_BYTES equ 0x110000

FNV_BASIS equ 2166136261
FNV_PRIME equ 16777619

; A run of capitals. Where .distance is 1, capitals and small letters alternate.
struc capitals
    .first:    resw 1
    .last:     resw 1
    .distance: resw 1   ; to the small letter
endstruc

section .rodata
align 2, db 0
name_capitals:
    dw      'A', 'Z', 32
    dw      0x00c0, 0x00d6, 32
    dw      0x00d8, 0x00de, 32
    dw      0x0100, 0x012e, 1
    dw      0x0132, 0x0136, 1
    dw      0x0139, 0x0147, 1
    dw      0x014a, 0x0176, 1
    dw      0x0179, 0x017d, 1
    dw      0x0386, 0x0386, 38
    dw      0x0388, 0x038a, 37
    dw      0x038c, 0x038c, 64
    dw      0x038e, 0x038f, 63
    dw      0x0391, 0x03ab, 32
    dw      0x03c2, 0x03c2, 1           ; the final sigma
    dw      0x0400, 0x040f, 80
    dw      0x0410, 0x042f, 32
CAPITALS_SIZE equ $ - name_capitals

; name_fold: read one character, as a small letter.
;   in:  rdi = bytes, rsi = their size, above 0; rdx = what to add to a byte outside UTF-8
;   out: eax = the character, rdx = its size
proc name_fold
    alias   run,  rdi
    alias   last, rsi

    push    rdx
    push    rdi
    call    text_decode
    pop     rdi
    pop     rcx
    mov     edx, edx
    test    edx, edx
    jz      .raw_byte
.decoded:
    lea     run, [name_capitals - capitals_size]
    lea     last, [run + CAPITALS_SIZE]
.next_run:
    cmp     run, last
    je      .done
    add     run, capitals_size
    movzx   ecx, word [run + capitals.last]
    cmp     eax, ecx
    ja      .next_run
    movzx   ecx, word [run + capitals.first]
    sub     ecx, eax
    ja      .done
    movzx   r8d, word [run + capitals.distance]
    cmp     r8d, 1
    jne     .capital
    test    cl, 1
    jnz     .done
.capital:
    add     eax, r8d
.done:
    ret

.raw_byte:
    movzx   eax, byte [rdi]
    add     eax, ecx
    inc     edx
    jmp     .decoded
endproc

; name_equals: compare two names exactly.
;   in:  as name_matches
;   out: eax = 1 if they are the same bytes, else 0
proc name_equals
    call    text_compare
    sete    al
    movzx   eax, al
    ret
endproc

; name_matches: compare two names.
;   in:  rdi, rsi = one and its size; rdx, rcx = the other and its size
;   out: eax = 1 if they differ at most in letter case, else 0
proc name_matches
    mov     r8d, RAW_BYTES
    jmp     name_compare
endproc

; name_matches_latin1: as name_matches, but read the bytes outside UTF-8 as Latin-1.
proc name_matches_latin1
    xor     r8d, r8d
    jmp     name_compare
endproc

; name_compare: compare two names, character by character.
;   in:  as name_matches; r8 = what to add to a byte outside UTF-8
;   out: as name_matches
proc name_compare
    save    one=rdi, other=rdx, one_left=rsi, other_left=rcx, raw=r8, letter

.next_character:
    test    one_left, one_left
    jz      .ended
    test    other_left, other_left
    jz      .ended
    invoke  name_fold, one, one_left, raw
    mov     letter.d, eax
    add     one, rdx
    sub     one_left, rdx
    invoke  name_fold, other, other_left, raw
    add     other, rdx
    sub     other_left, rdx
    cmp     eax, letter.d
    je      .next_character
    jmp     .verdict
.ended:
    or      one_left, other_left
.verdict:
    sete    al
    movzx   eax, al
    restore
    ret
endproc

; name_hash: take the 32-bit FNV-1a hash of a name's characters, as small letters.
;   in:  rdi = its text, rsi = its size
;   out: eax = the hash
proc name_hash
    save    text=rdi, left=rsi, hash
    mov     hash.d, FNV_BASIS
    jmp     .check_end
.next_character:
    invoke  name_fold, text, left, 0
    add     text, rdx
    sub     left, rdx
    xor     hash.d, eax
    imul    hash.d, FNV_PRIME
.check_end:
    test    left, left
    jnz     .next_character
    mov     eax, hash.d
    restore
    ret
endproc

; name_trim: drop the spaces and tabs around a name.
;   in:  rdi = its text, rsi = its size
;   out: rax, rdx = what is left, and its size
proc name_trim
    save    rdi, rsi
    invoke  number_trim, rdi, &[rdi + rsi]
    mov     rax, rdi
    mov     rdx, rsi
    sub     rdx, rdi
    restore
    ret
endproc
