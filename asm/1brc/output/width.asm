; How many cells of a terminal a text takes: none for a combining accent, two
; for a Chinese character or an emoji, else one. No locale is consulted, and a code
; point that Unicode has not assigned goes with the one before it.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/output/width.inc"

; These are escaped, as are the bytes below a space and malformed UTF-8.
DELETE       equ 0x7f
LAST_CONTROL equ 0x9f

LETTER_ESCAPES equ 1 << TAB | 1 << LF | 1 << CR
LETTER_ESCAPE_WIDTH equ 2               ; \n
NUMBER_ESCAPE_WIDTH equ 4               ; \x1b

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

; width_escaped: measure a text as format_escaped prints it.
;   in:    rdi = bytes; rsi = their count
;   out:   rax = cells
proc width_escaped
    alias   cursor, rbx
    alias   limit,  rbp
    alias   cells,  r12
    save    cursor, limit, cells

    mov     cursor, rdi
    lea     limit, [rdi + rsi]
    xor     cells.d, cells.d
    jmp     .check_end
.next_character:
    mov     rdi, cursor
    mov     rsi, limit
    sub     rsi, cursor
    call    text_decode
    test    edx, edx
    jz      .by_number
    cmp     eax, ' '
    jb      .control
    mov     edi, eax
    mov     eax, 1
    cmp     edi, DELETE
    jb      .measured
    cmp     edi, LAST_CONTROL
    jbe     .by_number
    call    width_of
.measured:
    add     cursor, rdx
    add     cells, rax
.check_end:
    cmp     cursor, limit
    jb      .next_character
    mov     rax, cells
    restore
    ret

.control:
    mov     ecx, LETTER_ESCAPES
    bt      ecx, eax
    mov     eax, LETTER_ESCAPE_WIDTH
    jc      .measured
.by_number:
    mov     eax, NUMBER_ESCAPE_WIDTH
    mov     edx, 1
    jmp     .measured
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
