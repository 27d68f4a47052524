; The format json: an array with one object to a line. Figures are written in
; full, so a reader that keeps decimals exact loses nothing.

%include "include/macros.inc"
%include "runtime/format.inc"
%include "runtime/output.inc"
%include "runtime/text.inc"
%include "1brc/output/key.inc"
%include "1brc/output/report.inc"

QUOTE     equ '"'
BACKSLASH equ '\'

section .rodata
json_figures:
    db      ', "min": ', FIGURE_MIN, ', "mean": ', FIGURE_MEAN, ', "max": ', FIGURE_MAX
    db      ', "count": ', FIGURE_COUNT, ', "sum": ', FIGURE_SUM, "}", 0

; json_print: print the report.
;   in:    nothing
;   out:   nothing
proc json_print
    lea     rdi, [output_stdout]
    mov     esi, '['
    call    output_byte
    lea     rdi, [json_row]
    call    report_rows
    lea     rdi, [output_stdout]
    lea_string rsi, LF, "]", LF
    jmp     output_string
endproc

; json_row: print one row. Its key is null, a string or an array of strings.
;   in:    rdi = entry*; rsi = its index
;   out:   nothing
proc json_row
    alias   row, rbx
    save    row

    mov     row, rdi
    lea     rdi, [output_stdout]
    cmp     rsi, 1
    lea_string rsi, ",", LF, '  {"key": '
    adc     rsi, 0                      ; the first row has no comma before it
    call    output_string

    cmp     qword [report_state + summary.key_columns], 1
    jb      .no_key
    ja      .array
    lea     rsi, [row + entry.key]
    mov     edx, [row + entry.key_size]
    call    json_string
.figures:
    lea     rdi, [row + entry.stats]
    lea     rsi, [json_figures]
    restore
    jmp     report_figures

.no_key:
    lea_string rsi, "null"
    call    output_string
    jmp     .figures
.array:
    mov     rdi, row
    lea     rsi, [json_element]
    call    key_columns
    lea     rdi, [output_stdout]
    mov     esi, ']'
    call    output_byte
    jmp     .figures
endproc

; json_element: print one column of a key as an element of an array.
;   in:    rdi = output*; rsi = bytes; rdx = their count; rcx = the column's index
;   out:   nothing
proc json_element
    save    rsi, rdx

    lea_string rsi, "["
    lea_string rax, ", "
    test    rcx, rcx
    cmovnz  rsi, rax
    call    output_string
    restore
    jmp     json_string
endproc

; json_string: print any bytes as a string. One that is not part of valid UTF-8
; becomes the character of the same number, as in Latin-1.
;   in:    rdi = output*; rsi = bytes; rdx = their count
;   out:   nothing
proc json_string
    alias   stream, rbx
    alias   cursor, rbp
    alias   left,   r12
    save    stream, cursor, left

    mov     stream, rdi
    mov     cursor, rsi
    mov     left, rdx
    mov     esi, QUOTE
    call    output_byte
    jmp     .check_end
.next_character:
    mov     rdi, cursor
    mov     rsi, left
    call    text_decode
    mov     rdi, stream
    test    edx, edx
    jz      .by_number
    cmp     eax, ' '
    jb      .by_number
    cmp     eax, QUOTE
    je      .by_itself
    cmp     eax, BACKSLASH
    je      .by_itself
    mov     rsi, cursor
    add     cursor, rdx
    sub     left, rdx
    call    output_bytes
.check_end:
    test    left, left
    jnz     .next_character
    mov     esi, QUOTE
    restore
    jmp     output_byte

.by_itself:
    mov     edx, eax
    lea_string rsi, "\%c"
    jmp     .escape
.by_number:
    movzx   ecx, byte [cursor]
    mov     edx, ecx
    shr     edx, 4
    and     ecx, 0x0f
    lea_string rax, "0123456789abcdef"
    movzx   edx, byte [rax + rdx]
    movzx   ecx, byte [rax + rcx]
    lea_string rsi, "\u00%c%c"
.escape:
    call    format_print
    inc     cursor
    dec     left
    jmp     .check_end
endproc
