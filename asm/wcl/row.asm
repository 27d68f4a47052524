; Printing a row.
;
; Rows are gathered into writes of at most PIPE_BUF bytes, which are atomic on a
; pipe, so that the rows of several processes that share one never mix.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/format.inc"
%include "runtime/number.inc"
%include "runtime/output.inc"
%include "runtime/text.inc"
%include "wcl/wcl.inc"

; Two counts, their spaces, the newline and a name's outer quotes.
MOST_BESIDES_NAME equ 2 * (NUMBER_DIGITS + 1) + 3

; Quoting turns a byte into at most '$'\377'.
MOST_PER_QUOTED_BYTE equ 8

variable row_width, 8

; row_print: print the counts that were asked for, and the name if there is one.
;   in:    rdi = item*
;   out:   nothing
proc row_print
    save    self=rdi, name, print_name

    mov     name, [self + item.name]
    xor     esi, esi
    test    name, name
    jz      .make_room

    ; Only a newline makes a name need quotes here.
    invoke  text_length, name
    invoke  text_find, rdi, rax, LF
    lea     print_name, [output_string]
    cmp     rax, rsi
    je      .make_room
    lea     print_name, [quote_always]
    imul    rsi, rsi, MOST_PER_QUOTED_BYTE

.make_room:
    lea     rdi, [output_stdout]
    add     rsi, [rdi + output.used]
    cmp     rsi, PIPE_BUF - MOST_BESIDES_NAME
    jbe     .counts
    call    output_flush
.counts:
    mov     rsi, [self + item.bytes]
    test    byte [request_counters], COUNT_LINES
    cmovnz  rsi, [self + item.lines]
    invoke  format_unsigned, rdi, rsi, [row_width]
    cmp     byte [request_counters], COUNT_LINES | COUNT_BYTES
    jne     .name
    invoke  output_byte, rdi, ' '
    invoke  format_unsigned, rdi, [self + item.bytes], [row_width]
.name:
    test    name, name
    jz      .end_row
    invoke  output_byte, rdi, ' '
    invoke  print_name, rdi, name
.end_row:
    mov     esi, LF
    restore
    jmp     output_byte
endproc
