; The format json: an array with one object to a line. Figures are written in
; full, so a reader that keeps decimals exact loses nothing.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/aggregate/entry.inc"
%include "1brc/output/report.inc"

define_style json_style, json_escape, '", "', ASCII_ONLY, QUOTE, BACKSLASH, DELETE

; json_print: print the report.
;   in:    rdi = printer*
;   out:   nothing
proc json_print
    save    rdi

    append  "["
    invoke  report_rows, rdi, &[json_row]
    restore
    lea_string rsi, LF, "]", LF
    jmp     printer_string
endproc

; json_row: print one row. A figure without a value is null, and a time is a string.
;   in:    rdi = printer*; rsi = entry*
;   out:   nothing
proc json_row
    save    self=rdi, row=rsi, next, limit

    cmp     qword [self + printer.row], 0
    je      .open
    append  ","
.open:
    append  `\n  {`
    append  '"key'
    append  '": '
    call    json_key

    list_figures next, limit, self
.next_cell:
    append  ', "'
    mov     rax, [next + printed.figure]
    invoke  escape_text, rdi, [rax + figure.title], [rax + figure.title_size], &[json_style]
    append  '": '
    mov     byte [rax], QUOTE
    add     rax, [next + printed.is_text]
    invoke  [next + printed.write], rax, row, [next + printed.figure], [next + printed.decimals]
    mov     byte [rax], QUOTE
    mov     rcx, [self + printer.cursor]
    add     rcx, [next + printed.is_text]
    cmp     rax, rcx
    mov     rcx, [next + printed.is_text]
    lea     rax, [rax + rcx]
    jne     .has_text
    mov     rax, [self + printer.cursor]
    mov     dword [rax], "null"
    add     rax, 4
.has_text:
    invoke  printer_commit, self, rax
    add     next, printed_size
    cmp     next, limit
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

    invoke  text_decode, rsi, rdx
    mov     ecx, eax
    invoke  escape_is_needed, eax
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
