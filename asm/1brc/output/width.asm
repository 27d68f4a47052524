; How many cells of a terminal a text takes: none for a combining accent, two
; for a Chinese character or an emoji, else one. No locale is consulted, and a code
; point that Unicode has not assigned goes with the one before it.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/output/escape.inc"
%include "1brc/output/width.inc"

; A step says that from a code point on, characters have a width.
WIDTH_BITS equ 2

; steps CODE_POINT, WIDTH, ...
%macro steps 2-*
    %rep %0 / 2
        dd      %1 << WIDTH_BITS | %2
        %rotate 2
    %endrep
%endmacro

section .rodata
align 4, db 0
width_steps:
%include "1brc/output/width_steps.inc"
STEP_COUNT equ ($ - width_steps) / 4

align 16, db 0
ones:          times 16 db 1
first_printed: times 16 db ' ' + 1

; width_escaped: measure a text as escape_visibly prints it.
;   in:    rdi, rsi = start and end of the text; rdx = the columns of the key that
;          it belongs to, since among several a NUL is stored as two bytes
;   out:   rax = cells
;   reads: 16 bytes beyond the text
proc width_escaped
    save    cursor=rdi, limit=rsi, cells, columns=rdx
    frame   8

    xor     cells.d, cells.d
.next_vector:
    ; Adding 1 makes DEL negative, so one signed comparison finds all but printable ASCII.
    ;   text            61  09  7f  c3
    ;   plus 1          62  0a  80  c4
    ;   below 0x21      .   x   x   x
    movdqu  xmm0, [cursor]
    paddb   xmm0, [ones]
    movdqa  xmm1, [first_printed]
    pcmpgtb xmm1, xmm0
    pmovmskb eax, xmm1
    or      eax, 1 << 16
    bsf     eax, eax
    add     cursor, rax
    add     cells, rax
    cmp     cursor, limit
    jae     .done
    cmp     eax, 16
    je      .next_vector

    mov     rsi, limit
    sub     rsi, cursor
    invoke  text_decode, cursor, rsi
    test    edx, edx
    jz      .escaped
    invoke  escape_is_needed, eax
    test    eax, eax
    jnz     .escaped
    call    width_of
.measured:
    add     cursor, rdx
    add     cells, rax
    jmp     .next_vector
.done:
    sub     cursor, limit
    sub     cells, cursor
    mov     rax, cells
    restore
    ret

.escaped:
    invoke  text_escape, rsp, cursor
    sub     rax, rsp
    cmp     byte [cursor], 0
    jne     .measured
    cmp     columns, 1
    jbe     .measured
    inc     edx
    jmp     .measured
endproc

; width_fit: find the most whole characters at a text's start that fit some cells.
;   in:    as width_escaped, and rcx = the cells
;   out:   rax = their end; rdx = the cells that are left
;   reads: as width_escaped
proc width_fit
    save    cursor=rdi, limit=rsi, columns=rdx, room=rcx, next
    jmp     .check_end
.next_character:
    mov     rsi, limit
    sub     rsi, cursor
    invoke  text_decode, cursor
    cmp     edx, 1
    adc     edx, 0                      ; a malformed byte stands alone
    cmp     byte [cursor], 0
    jne     .has_size
    cmp     columns, 2
    sbb     edx, -1                     ; among several columns, a NUL takes two bytes
.has_size:
    lea     next, [cursor + rdx]
    invoke  width_escaped, cursor, next, columns
    cmp     rax, room
    ja      .done
    sub     room, rax
    mov     cursor, next
.check_end:
    cmp     cursor, limit
    jb      .next_character
.done:
    mov     rax, cursor
    mov     rdx, room
    restore
    ret
endproc

; width_of: look up a character, by bisection for the last step not above it.
;   in:    edi = code point
;   out:   rax = cells; rdx is kept
proc width_of
    alias   first, rsi
    alias   count, rcx
    alias   half,  rax

    lea     edi, [rdi * (1 << WIDTH_BITS) + (1 << WIDTH_BITS) - 1]
    lea     first, [width_steps]
    mov     count.d, STEP_COUNT
.bisect:
    mov     half.d, count.d
    shr     half.d, 1
    sub     count.d, half.d
    lea     r8, [first + half * 4]
    cmp     [r8], edi
    cmovbe  first, r8
    cmp     count.d, 1
    ja      .bisect
    mov     eax, [first]
    and     eax, (1 << WIDTH_BITS) - 1
    ret
endproc
