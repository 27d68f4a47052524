; Printing texts with the escapes of a format. Runs of ordinary bytes are copied
; 16 at a time, and the style's routine sees only the special ones.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/format.inc"
%include "runtime/io.inc"
%include "runtime/text.inc"
%include "1brc/plan/plan.inc"
%include "1brc/table/key.inc"
%include "1brc/output/escape.inc"
%include "1brc/output/printer.inc"

LAST_CONTROL equ 0x9f

variable escape_terminal, 16, 16

section .rodata
align 16, db 0
last_controls: times 16 db ' ' - 1

; escape_start: find out whether standard output is a terminal.
;   in:    nothing
;   out:   escape_terminal is set
proc escape_start
    invoke  io_is_terminal, STDOUT_FILENO
    neg     rax
    mov     [escape_terminal], rax
    mov     [escape_terminal + 8], rax
    ret
endproc

; escape_key: print a stored key, or one of its columns.
;   in:    rdi = printer*; rsi = the bytes; rdx = their count; rcx = style*
;   out:   rdi is kept
;   reads: 16 bytes beyond them
proc escape_key
    mov     r8, [the_plan + plan.key_count]
    jmp     escape_columns
endproc

; escape_text: print any bytes.
;   in:    as escape_key
;   out:   rdi is kept
;   reads: as escape_key
proc escape_text
    mov     r8d, 1
    jmp     escape_columns
endproc

; escape_columns: print a text that is stored as a key of some columns would be.
;   in:    as escape_key, and r8 = the columns
;   out:   rdi is kept
;   reads: as escape_key
proc escape_columns
    alias   self,    rdi
    alias   source,  rsi
    alias   left,    rdx
    alias   manner,  rcx                ; style*
    alias   columns, r8
    alias   cursor,  r9

    mov     cursor, [self + printer.cursor]
.next_vector:
    ; The top bit of each byte of xmm1 comes to say whether it is special.
    ;   text                   a  \t  "  c3
    ;   at most 0x1f           .  x   .  .     its minimum with 0x1f is itself
    ;   one of the specials    .  .   x  .
    ;   top bit AND .high      .  .   .  x
    movdqu  xmm0, [source]
    movdqu  [cursor], xmm0
    movdqa  xmm1, [last_controls]
    pminub  xmm1, xmm0
    pcmpeqb xmm1, xmm0
%assign special 0
%rep 4
    movdqa  xmm2, [manner + style.specials + special * 16]
    pcmpeqb xmm2, xmm0
    por     xmm1, xmm2
    %assign special special + 1
%endrep
    movdqa  xmm2, [manner + style.high]
    por     xmm2, [escape_terminal]
    pand    xmm2, xmm0
    por     xmm1, xmm2
    pmovmskb eax, xmm1
    or      eax, 1 << 16
    bsf     eax, eax                    ; the ordinary bytes, up to 16
    cmp     rax, left
    jae     .last_run
    add     source, rax
    add     cursor, rax
    sub     left, rax
    cmp     eax, 16
    jne     .special
.check_room:
    cmp     cursor, [self + printer.limit]
    jbe     .next_vector
    jmp     .full
.last_run:
    lea     rsi, [cursor + left]
    jmp     printer_commit

.special:
    xor     r10d, r10d                  ; the bytes to skip after it
    cmp     byte [source], 0
    jne     .escape
    cmp     columns, 1
    jbe     .escape
    inc     r10d
    cmp     byte [source + 1], AFTER_NUL
    je      .escape
    mov     rax, [manner + style.between]
    mov     [cursor], rax
    mov     eax, [manner + style.between_size]
    add     cursor, rax
    add     source, JOINT_SIZE
    sub     left, JOINT_SIZE
    jmp     .check_room

.escape:
    save    self, source, left, manner, columns, r10
    follow  rax, manner + style.escape
    movzx   edi, byte [manner + style.high]
    not     edi
    test    dil, [source]               ; negative if it is special only for the terminal
    lea     rdi, [escape_visibly]
    cmovs   rax, rdi
    invoke  rax, cursor
    mov     cursor, rax
    mov     rax, rdx
    restore
    add     rax, r10
    add     source, rax
    sub     left, rax
    jmp     .check_room

.full:
    mov     [self + printer.cursor], cursor
    push    source
    push    left
    push    manner
    push    columns
    call    printer_flush
    pop     columns
    pop     manner
    pop     left
    pop     source
    mov     cursor, [self + printer.cursor]
    jmp     .next_vector
endproc

; escape_on_terminal: keep a terminal safe, but give a program the bytes as they are.
;   in:    as a style's routine
;   out:   as a style's routine
proc escape_on_terminal
    cmp     byte [escape_terminal], 0
    jne     escape_visibly
    jmp     escape_none
endproc

; escape_none: print a byte as it is.
;   in:    as a style's routine
;   out:   as a style's routine
proc escape_none
    mov     edx, 1
    jmp     escape_character
endproc

; escape_visibly: print a character, or escape the first byte of one that could
; steer a terminal. Its other bytes are malformed by themselves, so they follow.
;   in:    as a style's routine
;   out:   as a style's routine
proc escape_visibly
    save    rdi, rsi

    invoke  text_decode, rsi, rdx
    invoke  escape_is_needed, eax
    restore
    test    edx, edx
    jz      text_escape
    test    eax, eax
    jnz     text_escape
    jmp     escape_character
endproc

; escape_is_needed: tell whether a character is escaped for people. Controls
; always are, and those that reorder or break a line only on a terminal.
;   in:    edi = code point
;   out:   eax = 1 or 0
;   keeps: all other registers
proc escape_is_needed
    cmp     edi, LAST_CONTROL
    jbe     format_is_unsafe
    cmp     byte [escape_terminal], 0
    jne     format_is_unsafe
    xor     eax, eax
    ret
endproc

; escape_character: print a character as it is.
;   in:    rdi = room; rsi = its bytes; rdx = their count, 1 to 4
;   out:   as a style's routine
proc escape_character
    mov     eax, [rsi]
    mov     [rdi], eax
    lea     rax, [rdi + rdx]
    ret
endproc
