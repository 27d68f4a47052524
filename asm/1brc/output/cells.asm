; What several formats print alike: the figures of a row, and whole tables with a delimiter.

%include "include/macros.inc"
%include "1brc/aggregate/entry.inc"
%include "1brc/output/cells.inc"
%include "1brc/output/report.inc"

; The printer.context of a format with a delimiter.
struc delimited
    .print_key:   resq 1
    .print_title: resq 1
    .delimiter:   resq 1    ; and a line end above it, as cells_print takes them
endstruc

; cells_print: print a row's figures.
;   in:    rdi = printer*; rsi = entry*; dl = the byte between them; dh = the byte
;          after the last, or 0 for none
;   out:   rdi is kept
proc cells_print
    save    self=rdi, row=rsi, delimiter=edx, next, limit

    list_figures next, limit, self
    mov     rdi, [self + printer.cursor]
.next_cell:
    invoke  [next + printed.write], rdi, row, [next + printed.figure], [next + printed.decimals]
    add     next, printed_size
    cmp     next, limit
    je      .done
    mov     [rax], delimiter.b
    lea     rdi, [rax + 1]
    cmp     rdi, [self + printer.limit]
    jbe     .next_cell
    invoke  printer_commit, self, rdi
    mov     rdi, [self + printer.cursor]
    jmp     .next_cell
.done:
    shr     delimiter.d, 8
    mov     [rax], delimiter.b
    cmp     delimiter.b, 1
    sbb     rax, -1                     ; on by one, unless it is a NUL
    pass    self, rax
    restore
    jmp     printer_commit
endproc

; cells_print_delimited: print a row of titles, and then every row of the result.
;   in:    rdi = printer*; rsi = the delimiter; rdx = the routine for a stored key; rcx = that
;          for a figure's title
proc cells_print_delimited
    save    next, limit
    frame   delimited_size

    or      esi, LF << 8
    mov     [rsp + delimited.delimiter], rsi
    mov     [rsp + delimited.print_key], rdx
    mov     [rsp + delimited.print_title], rcx
    mov     [rdi + printer.context], rsp
    mov     rax, [rdi + printer.result]
    invoke  [rsp + delimited.print_key], rdi, [rax + result.titles], [rax + result.titles_size]
    list_figures next, limit, rdi
.next_title:
    mov     rax, [next + printed.figure]
    invoke  [rsp + delimited.print_title], rdi, [rax + figure.title], [rax + figure.title_size]
    add     next, printed_size
    cmp     next, limit
    je      .rows
    mov     rsi, [rdi + printer.cursor]
    mov     al, [rsp + delimited.delimiter]
    mov     [rsi], al
    inc     qword [rdi + printer.cursor]
    jmp     .next_title
.rows:
    append  `\n`
    invoke  report_rows, rdi, &[cells_print_row]
    restore
    ret
endproc

; cells_print_row: print one row of a format with a delimiter.
;   in:    rdi = printer*; rsi = entry*
proc cells_print_row
    save    row=rsi, form

    mov     form, [rdi + printer.context]
    invoke  [form + delimited.print_key], rdi, &[row + entry.key], dword [row + entry.key_size]
    pass    rdi, row, [form + delimited.delimiter]
    restore
    jmp     cells_print
endproc
