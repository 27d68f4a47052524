; The fields of a file's first row, as the names that columns are looked up in.
; A format may have names of its own instead.

%include "include/macros.inc"
%include "runtime/format.inc"
%include "runtime/memory.inc"
%include "runtime/text.inc"
%include "1brc/plan/name.inc"
%include "1brc/plan/interpret.inc"
%include "1brc/row/bad_row.inc"
%include "1brc/row/shell.inc"
%include "1brc/preview/heading.inc"
%include "1brc/preview/lookahead.inc"

MOST_LISTED equ 100

; heading_read: collect the fields of a first row.
;   in:    rdi = held_heading*, rsi = row*, rdx = layout*
;   fails: with a message, without memory
proc heading_read
    lea     rax, [rdi + held_heading.room]
    mov     [rdi + heading.cells], rax
    mov     qword [rdi + held_heading.taken], 0
    mov     byte [rdi + heading.unnumbered], 0
    mov     byte [rdi + heading.is_open], 0

    cmp     qword [rdx + layout.offset_hider], 0
    setne   [rdi + heading.may_hide]
    mov     al, [the_plan + plan.no_header]
    mov     [rdi + heading.is_data], al
    mov     al, [the_plan + plan.header]
    or      al, [rdx + layout.has_header]
    mov     [rdi + heading.has_names], al
    ; A header fixes the columns, even where rows may differ in length.
    xor     al, 1
    and     al, [rdx + layout.is_ragged]
    mov     [rdi + heading.is_ragged], al
    jmp     [rdx + format.names]
endproc

; heading_of_names: fill in a heading with a format's own names.
;   in:    rdi = held_heading*; rsi = the names, with | between them
;   out:   rax = the heading*
proc heading_of_names
    save    self=rdi, current
    mov     qword [self + heading.count], 0
    mov     byte [self + heading.has_names], 1
    mov     byte [self + heading.is_data], 0
    mov     current, [self + heading.cells]
    mov     rdi, rsi
.next_name:
    call    text_length
    invoke  text_find, rdi, rax, '|'
    mov     [current + cell.text], rdi
    mov     [current + cell.size], rax
    add     current, cell_size
    inc     qword [self + heading.count]
    lea     rdi, [rdi + rax + 1]
    cmp     byte [rdi - 1], 0
    jne     .next_name
    mov     rax, self
    restore
    ret
endproc

; heading_has_names: tell whether the first row could be the header that the question needs.
;   in:    rdi = lookahead*
;   out:   eax = 1 if it holds every column that was asked for by name, else 0
proc heading_has_names
    save    has_all
    frame   held_heading_size
    invoke  heading_read, rsp, &[rdi + lookahead.first], rdi
    invoke  interpret_has_names, rsp
    mov     has_all.d, eax
    invoke  heading_release, rsp
    mov     eax, has_all.d
    restore
    ret
endproc

; heading_release: give back what heading_read took.
;   in: rdi = held_heading*
proc heading_release
    mov     rsi, [rdi + held_heading.taken]
    mov     rdi, [rdi + heading.cells]
    test    rsi, rsi
    jnz     memory_release
    ret
endproc

; heading_plain_name: give a column's name if it is a plain word that finds just that column.
;   in:  rdi = heading*, rsi = the column's number
;   out: rax = the name, rdx = its size, or 0 if the number must do
proc heading_plain_name
    save    self=rdi, name, size

    cmp     byte [self + heading.has_names], 0
    je      .unusable
    call    heading_cell
    invoke  name_trim, rax, rdx
    mov     name, rax
    mov     size, rdx
    invoke  shell_is_plain, name, size
    test    eax, eax
    jz      .unusable
    cmp     byte [name], 'A'
    jb      .unusable
    cmp     dword [name], "none"
    je      .unusable
    invoke  heading_find_name, name, size, self
    cmp     edx, LOCATED_FIELD
    je      .done
.unusable:
    xor     size.d, size.d
.done:
    mov     rax, name
    mov     rdx, size
    restore
    ret
endproc

; heading_list: print the columns' numbers and texts, for a message.
;   in:  rdi = output*, which is kept; rsi = heading*; rdx = how many, less the empty ones at the end
proc heading_list
    save    message=rdi, self=rsi, total=rdx, number

    xor     number.d, number.d
    test    total, total
    jz      .done
    lea_string rsi, "; the columns are %u "
    lea_string rax, "; the names seen are "
.next_column:
    cmp     byte [self + heading.is_open], 0
    cmovne  rsi, rax
    inc     number
    invoke  format_print, rdi, rsi, number
    invoke  heading_cell, self, number
    invoke  name_trim, rax, rdx
    invoke  bad_row_excerpt, message, rax, rdx
    mov     rdi, message
    lea_string rsi, ", %u "
    lea_string rax, ", "
    mov     rdx, total
    sub     rdx, number
    jbe     .listed
    cmp     number, MOST_LISTED
    jb      .next_column
    invoke  format_print, rdi, " and %u more"
.listed:
    cmp     byte [self + heading.unnumbered], 0
    je      .done
    invoke  heading_cell, self, UNNUMBERED
    invoke  format_print, message, " and '%Q'", rax, rdx
.done:
    restore
    ret
endproc
