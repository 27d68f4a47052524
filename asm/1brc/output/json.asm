; The format json: an array with one object to a line. Figures are written in
; full, so a reader that keeps decimals exact loses nothing.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/aggregate/entry.inc"
%include "1brc/output/cells.inc"
%include "1brc/output/report.inc"
%include "1brc/plan/plan.inc"

define_style json_style, json_escape, '", "', ASCII_ONLY, QUOTE, BACKSLASH, DELETE

; json_print: print the report.
;   in:    rdi = printer*
;   out:   nothing
proc json_print
    save    rdi

    append  "["
    lea     rsi, [json_row]
    call    report_rows
    restore
    lea_string rsi, LF, "]", LF
    jmp     printer_string
endproc

; json_row: print one row. A figure without a value is null.
;   in:    rdi = printer*; rsi = entry*
;   out:   nothing
proc json_row
    alias   self, rbx
    alias   row,  rbp
    alias   next, r12
    save    self, row, next

    mov     self, rdi
    mov     row, rsi
    cmp     qword [self + printer.row], 0
    je      .open
    append  ","
.open:
    append  `\n  {`
    append  '"key'
    append  '": '
    call    json_key

    lea     next, [cells_list]
.next_cell:
    append  ', "'
    mov     rax, [next + cell.figure]
    mov     rsi, [rax + figure.title]
    mov     rdx, [rax + figure.title_size]
    lea     rcx, [json_style]
    call    escape_text
    append  '": '
    mov     rdi, rax
    mov     rsi, row
    mov     rdx, [next + cell.figure]
    mov     rcx, [next + cell.decimals]
    call    figure_write
    cmp     rax, [self + printer.cursor]
    jne     .has_text
    mov     dword [rax], "null"
    add     rax, 4
.has_text:
    mov     rdi, self
    mov     rsi, rax
    call    printer_commit
    add     next, cell_size
    cmp     next, [cells_end]
    jb      .next_cell
    append  "}"
    restore
    ret
endproc

; json_key: print a row's key: null, a string, or an array of strings.
;   in:    rdi = printer*; rsi = entry*
;   out:   rdi is kept
proc json_key
    mov     edx, [rsi + entry.key_size]
    add     rsi, entry.key
    lea     rcx, [json_style]
    cmp     qword [the_plan + plan.key_count], 1
    jb      .no_key
    ja      .array
    append  '"'
    call    escape_key
    append  '"'
    ret

.array:
    append  '["'
    call    escape_key
    append  '"]'
    ret
.no_key:
    append  "null"
    ret
endproc

; json_escape: print a special byte or character. A byte that is not part of valid
; UTF-8 becomes the character of the same number, as in Latin-1.
;   in:    as a style's routine
;   out:   as a style's routine
proc json_escape
    save    rdi, rsi

    mov     rdi, rsi
    mov     rsi, rdx
    call    text_decode
    mov     ecx, eax
    mov     edi, eax
    call    escape_is_needed
    restore
    test    edx, edx
    jz      .malformed
    cmp     ecx, ' '
    jb      .by_number
    cmp     ecx, QUOTE
    je      .by_itself
    cmp     ecx, BACKSLASH
    je      .by_itself
    test    [escape_terminal], al
    jz      escape_character
    jmp     .by_number

.by_itself:
    mov     byte [rdi], BACKSLASH
    inc     rdi
    jmp     escape_character
.malformed:
    movzx   ecx, byte [rsi]
    inc     edx
.by_number:
    mov     word [rdi], "\u"
    lea_string rsi, "0123456789abcdef"
    mov     r8d, 4
.next_digit:
    mov     eax, ecx
    and     eax, 0x0f
    movzx   eax, byte [rsi + rax]
    mov     [rdi + 1 + r8], al
    shr     ecx, 4
    dec     r8d
    jnz     .next_digit
    lea     rax, [rdi + 6]
    ret
endproc
