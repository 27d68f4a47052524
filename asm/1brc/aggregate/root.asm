; Square roots of integers of several words, for standard deviations.

%include "include/macros.inc"
%include "1brc/aggregate/words.inc"

; words_root: replace an unsigned number by its square root, rounded down.
;
; The root's bits are found from the top. With the root so far r, the next bit b
; belongs to it if (r + b)^2 - r^2 = 2rb + b^2 fits into the rest of the number.
; `root` holds 2rb, so it is halved in each step, and is r after the last.
;   in:    rdi, rsi = the number, of at most ROOT_WORDS words
;   out:   nothing
proc words_root
    alias   rest,     rdi
    alias   count,    rsi
    alias   place,    r9        ; of the bit b^2
    alias   bit_word, r10
    alias   bit,      r11
    cmp     count, 2
    jb      words_root_short
    ja      .long
    mov     rax, [rest + 8]
    shr     rax, 62
    jz      words_root_short
.long:
    frame   (ROOT_WORDS + 1) * 8
    %define root rsp

    xor     ecx, ecx
.clear:
    mov     qword [root + rcx * 8], 0
    inc     rcx
    cmp     rcx, count
    jbe     .clear
    mov     place, count
    shl     place, 6
    mov     rax, [rest + count * 8 - 8]
    or      rax, 1
    bsr     rax, rax
    lea     place, [place + rax - 64]
    and     place, -2

.next_bit:
    mov     bit_word, place
    shr     bit_word, 6
    xor     bit.d, bit.d
    bts     bit, place
    xor     [root + bit_word * 8], bit
    invoke  words_subtract, rdi, rsi, root
    jnc     .fits
    call    words_add
    xor     [root + bit_word * 8], bit
    xor     bit.d, bit.d
.fits:
    xor     [root + bit_word * 8], bit
    xor     ecx, ecx
.halve:
    mov     rax, [root + rcx * 8 + 8]
    shrd    [root + rcx * 8], rax, 1
    inc     rcx
    cmp     rcx, count
    jb      .halve
    or      [root + bit_word * 8], bit
    sub     place, 2
    jns     .next_bit

    invoke  words_extend, rdi, rsi, root, count
    restore
    ret
    %undef root
endproc

; words_root_short: the same by Newton's method, for a number below 2^126. A guess that is not
; below the root falls with each step, until it is the root.
;   in:    rdi, rsi = the number, of 1 or 2 words
proc words_root_short
    alias   high,  r8
    alias   guess, r9
    xor     high.d, high.d
    bsr     rcx, [rdi]
    cmovz   ecx, high.d
    cmp     esi, 1
    je      .has_bit
    mov     high, [rdi + 8]
    mov     qword [rdi + 8], 0
    bsr     rax, high
    lea     eax, [rax + 64]
    cmovnz  ecx, eax
.has_bit:
    shr     ecx, 1
    mov     eax, 2
    shl     rax, cl
.next_guess:
    mov     guess, rax
    test    guess, guess
    jz      .found
    mov     rax, [rdi]
    mov     rdx, high
    div     guess
    add     rax, guess
    rcr     rax, 1
    cmp     rax, guess
    jb      .next_guess
.found:
    mov     [rdi], guess
    ret
endproc
