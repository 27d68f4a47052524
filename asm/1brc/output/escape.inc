; Printing keys and titles of any size, with the escapes of a format.

%ifndef ESCAPE_INC
%define ESCAPE_INC

; A style says which bytes are special, and how to print those. Bytes below a
; space always are. On a terminal, other bytes from 0x80 on go to escape_visibly.
struc style
    .specials:     resb 4 * 16  ; four more, each 16 times
    .high:         resb 16      ; all ones if the bytes from 0x80 on are special too
    .between:      resq 1       ; the text between a key's columns
    .between_size: resd 1
    .escape:       resd 1       ; `offsets`: the routine for a special byte
endstruc

; A style's routine prints one special byte, or the character that starts there.
;   in:  rdi = room; rsi = the byte's address; rdx = the bytes left, at least 1
;   out: rax = the end of what it wrote; rdx = the bytes that it took

DELETE equ 0x7f

ASCII_ONLY equ 0xff
ANY_BYTES  equ 0

; define_style NAME, ROUTINE, BETWEEN, ASCII_ONLY or ANY_BYTES, up to four SPECIALS
%macro define_style 4-8 0, 0, 0, 0
    [section .rodata]
    align   16, db 0
%1: times 16 db %5
    times 16 db %6
    times 16 db %7
    times 16 db %8
    times 16 db %4
    %strlen %%size %3
    db      %3
    times 8 - %%size db 0
    dd      %%size
    offsets %2
    __?SECT?__
%endmacro

extern escape_terminal  ; 16 bytes: all ones if standard output is a terminal, else zeros
extern escape_start     ; (): find that out

; Both read 16 bytes beyond the text, and keep rdi.
extern escape_text      ; (printer*, bytes, size, style*)
extern escape_key       ; (printer*, bytes, size, style*): a stored key, or one column of it

; Routines for styles. text_escape and text_escape_hex are such routines too.
extern escape_none        ; the byte as it is
extern escape_visibly     ; that for what could steer a terminal; other characters as they are
extern escape_on_terminal ; as escape_visibly on a terminal; elsewhere, the byte as it is
extern escape_character   ; the character as it is, with its size in rdx

extern escape_is_needed   ; (code point) -> eax = 1 if escape_visibly escapes it; keeps all else

%endif
