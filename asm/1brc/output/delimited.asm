; The formats tsv and csv: a header row, then the key columns and five figures.
; They differ in the delimiter and in how a key is kept from breaking its field.

%include "include/macros.inc"
%include "runtime/output.inc"
%include "runtime/text.inc"
%include "1brc/output/key.inc"
%include "1brc/output/report.inc"

QUOTE     equ '"'
BACKSLASH equ '\'

; A spreadsheet takes a cell for text if it starts with this.
TEXT_GUARD equ "'"

; heading DELIMITER, figures DELIMITER: what follows the key columns.
%define heading(d) "min", d, "mean", d, "max", d, "count", d, "sum", LF
%define figures(d) FIGURE_MIN, d, FIGURE_MEAN, d, FIGURE_MAX, d, FIGURE_COUNT, d, FIGURE_SUM, LF

; byte_set NAME, BYTES...: a constant set of bytes, and NAME_size.
%macro byte_set 2+
    [section .rodata]
%1: db      %2
%1_size equ $ - %1
    __?SECT?__
%endmacro

byte_set tsv_escaped,    TAB, LF, CR, BACKSLASH
byte_set tsv_letters,    "t", "n", "r", BACKSLASH
byte_set csv_specials,   QUOTE, ",;|"
byte_set formula_starts, "=+-@", TAB, CR, LF

; tsv_print: print the report as tab-separated values.
;   in:    nothing
;   out:   nothing
proc tsv_print
    lea     rdi, [tsv_column]
    call    key_titles
    lea     rdi, [output_stdout]
    lea_string rsi, heading(TAB)
    call    output_string
    lea     rdi, [tsv_row]
    jmp     report_rows
endproc

; tsv_row: print one row.
;   in:    rdi = entry*
;   out:   nothing
proc tsv_row
    save    rdi

    lea     rsi, [tsv_column]
    call    key_columns
    restore
    lea_string rsi, figures(TAB)
    jmp     report_figures
endproc

; tsv_column: print a key's column with \t, \n, \r and \\ for those bytes, and a tab.
;   in:    rdi = output*; rsi = bytes; rdx = their count
;   out:   nothing
proc tsv_column
    alias   cursor, rbx
    alias   limit,  rbp
    save    cursor, limit

    mov     cursor, rsi
    lea     limit, [rsi + rdx]
    jmp     .check_end
.next_byte:
    movzx   esi, byte [cursor]
    cmp     esi, CR
    jbe     .look_up
    cmp     esi, BACKSLASH
    je      .look_up
.print:
    call    output_byte
    inc     cursor
.check_end:
    cmp     cursor, limit
    jb      .next_byte
    mov     esi, TAB
    restore
    jmp     output_byte

.look_up:
    push    rdi
    mov     edx, esi
    lea     rdi, [tsv_escaped]
    mov     esi, tsv_escaped_size
    call    text_find
    pop     rdi
    movzx   esi, byte [cursor]
    cmp     eax, tsv_escaped_size
    je      .print
    push    rax
    mov     esi, BACKSLASH
    call    output_byte
    pop     rax
    lea     rsi, [tsv_letters]
    movzx   esi, byte [rsi + rax]
    jmp     .print
endproc

; csv_print: print the report as comma-separated values.
;   in:    nothing
;   out:   nothing
proc csv_print
    lea     rdi, [csv_column]
    call    key_titles
    lea     rdi, [output_stdout]
    lea_string rsi, heading(",")
    call    output_string
    lea     rdi, [csv_row]
    jmp     report_rows
endproc

; csv_row: print one row.
;   in:    rdi = entry*
;   out:   nothing
proc csv_row
    save    rdi

    lea     rsi, [csv_column]
    call    key_columns
    restore
    lea_string rsi, figures(",")
    jmp     report_figures
endproc

; csv_column: print a key's column, in quotes unless it is plain, and a comma.
;   in:    rdi = output*; rsi = bytes; rdx = their count
;   out:   nothing
proc csv_column
    alias   stream, rbx
    alias   cursor, rbp
    alias   limit,  r12
    save    stream, cursor, limit

    mov     stream, rdi
    mov     cursor, rsi
    lea     limit, [rsi + rdx]
    mov     rdi, cursor
    mov     rsi, limit
    call    csv_is_plain
    mov     rdi, stream
    test    eax, eax
    jz      .quoted
    mov     rsi, cursor
    mov     rdx, limit
    sub     rdx, cursor
    call    output_bytes
.comma:
    mov     esi, ','
    restore
    jmp     output_byte

.quoted:
    mov     esi, QUOTE
    call    output_byte
    mov     rdi, cursor
    mov     rsi, limit
    call    csv_is_formula
    mov     rdi, stream
    mov     esi, TEXT_GUARD
    mov     edx, eax
    call    output_repeat
    jmp     .check_end
.next_byte:
    movzx   esi, byte [cursor]
    cmp     esi, QUOTE
    jne     .print
    call    output_byte
    mov     esi, QUOTE
.print:
    call    output_byte
    inc     cursor
.check_end:
    cmp     cursor, limit
    jb      .next_byte
    mov     esi, QUOTE
    call    output_byte
    jmp     .comma
endproc

; csv_is_plain: tell whether any reader takes a field for this text without
; quotes. It must start with no sign, digit or blank, end with no blank, and hold
; no control byte, quote or common delimiter.
;   in:    rdi, rsi = start and end of the text
;   out:   eax = 1 or 0
proc csv_is_plain
    alias   cursor, rbx
    alias   limit,  rbp
    save    cursor, limit

    mov     cursor, rdi
    mov     limit, rsi
    cmp     cursor, limit
    je      .not_plain
    cmp     byte [cursor], 'A'          ; blanks, digits and signs all come before it
    jb      .not_plain
    cmp     byte [limit - 1], ' '
    je      .not_plain
.next_byte:
    movzx   edx, byte [cursor]
    cmp     edx, ' '
    jb      .not_plain
    lea     rdi, [csv_specials]
    mov     esi, csv_specials_size
    call    text_find
    cmp     eax, csv_specials_size
    jne     .not_plain
    inc     cursor
    cmp     cursor, limit
    jb      .next_byte
    mov     eax, 1
    restore
    ret

.not_plain:
    xor     eax, eax
    restore
    ret
endproc

; csv_is_formula: tell whether a spreadsheet might run a text, even if it drops
; the spaces in front first.
;   in:    rdi, rsi = start and end of the text
;   out:   eax = 1 or 0
proc csv_is_formula
    xor     eax, eax
.next_byte:
    cmp     rdi, rsi
    je      .done
    movzx   edx, byte [rdi]
    inc     rdi
    cmp     edx, ' '
    je      .next_byte
    lea     rdi, [formula_starts]
    mov     esi, formula_starts_size
    call    text_find
    cmp     eax, formula_starts_size
    setne   al
.done:
    ret
endproc
