; Text from a template, in the manner of printf. format.inc lists the
; directives; a table maps each one's letter to the code that prints it.

%include "include/macros.inc"
%include "runtime/errno.inc"
%include "runtime/format.inc"
%include "runtime/number.inc"
%include "runtime/output.inc"
%include "runtime/text.inc"

%define DIRECTIVE_LETTERS "sqQuce%"
%strlen DIRECTIVE_COUNT DIRECTIVE_LETTERS

; The first and last code points of each range that could steer a terminal.
section .rodata
align 4, db 0
unsafe_ranges:
    dd      0x0000, 0x001f              ; the C0 controls
    dd      0x007f, 0x009f              ; DEL and the C1 controls
    dd      0x2028, 0x202e              ; line and paragraph ends; embeddings and overrides of direction
    dd      0x2066, 0x2069              ; isolates of direction
UNSAFE_RANGES_SIZE equ $ - unsafe_ranges

; format_print: print a template with arguments from registers.
;   in:    rdi = output*; rsi = template; rdx, rcx, r8, r9, r10, r11 = arguments
;   out:   rdi is kept
proc format_print
    save    r11, r10, r9, r8, rcx, rdx

    invoke  format_list, rdi, rsi, rsp
    restore
    ret
endproc

; format_list: print a template with arguments from an array.
;   in:    rdi = output*; rsi = template; rdx = 64-bit arguments
;   out:   rdi is kept
proc format_list
    save    template=rsi, arguments=rdx

.next:
    movzx   esi, byte [template]
    inc     template
    cmp     esi, '%'
    je      .directive
    test    esi, esi
    jz      .done
.byte:
    call    output_byte
    jmp     .next
.done:
    restore
    ret

.directive:
    push    rdi
    lea_string rdi, DIRECTIVE_LETTERS
    mov     esi, DIRECTIVE_COUNT - 1
    movzx   edx, byte [template]
    inc     template
    call    text_find
    pop     rdi
    mov     rsi, [arguments]
    add     arguments, 8
    offset_at rax, .directives, rax
    jmp     rax

.string:
    call    output_string
    jmp     .next
.escaped_string:
    xchg    rdi, rsi
    call    text_length
    xchg    rdi, rsi
    mov     rdx, rax
    jmp     .escape
.escaped_bytes:
    mov     rdx, [arguments]
    add     arguments, 8
.escape:
    call    format_escaped
    jmp     .next
.unsigned:
    invoke  format_unsigned, rdi, rsi, 0
    jmp     .next
.errno:
    call    errno_print
    jmp     .next
.percent:
    sub     arguments, 8
    mov     esi, '%'
    jmp     .byte

section .rodata
.directives:
    offsets .string, .escaped_string, .escaped_bytes, .unsigned, .byte, .errno, .percent
section .text
endproc

; format_unsigned: print a number, with spaces in front up to a width.
;   in:    rdi = output*; rsi = the number; rdx = the least width
;   out:   rdi is kept
proc format_unsigned
    save    stream=rdi, width=rdx, digits
    frame   NUMBER_DIGITS

    invoke  number_write, rsp, rsi
    mov     digits, rax

    mov     rdx, width
    sub     rdx, digits
    invoke  output_repeat, stream, ' ', rdx
    invoke  output_bytes, rdi, rsp, digits
    restore
    ret
endproc

; format_escaped: print bytes so that they cannot steer a terminal or break a
; line. Other valid UTF-8 passes as it is.
;   in:    rdi = output*; rsi = bytes; rdx = their count
;   out:   rdi is kept
proc format_escaped
    save    stream=rdi, cursor=rsi, left=rdx
    frame   4                           ; for an escape

.next_character:
    test    left, left
    jz      .done
    invoke  text_decode, cursor, left
    test    edx, edx
    jz      .escape
    invoke  format_is_unsafe, eax
    mov     rdi, stream
    test    eax, eax
    jnz     .escape
    mov     rsi, cursor
    add     cursor, rdx
    sub     left, rdx
    call    output_bytes
    jmp     .next_character
.done:
    restore
    ret

.escape:
    invoke  text_escape, rsp, cursor
    sub     rax, rsp
    invoke  output_bytes, stream, rsp, rax
    inc     cursor
    dec     left
    jmp     .next_character
endproc

; format_is_unsafe: tell whether a character could steer a terminal, or reorder
; the text around it.
;   in:    edi = code point
;   out:   eax = 1 or 0
;   keeps: all other registers
proc format_is_unsafe
    save    rsi

    lea     rsi, [unsafe_ranges]
    mov     eax, UNSAFE_RANGES_SIZE
.next_range:
    sub     eax, 8
    cmp     edi, [rsi + rax]
    jb      .next_range
    cmp     edi, [rsi + rax + 4]
    setbe   al
    restore
    ret
endproc
