; The fields of a file's first row, as the names that columns are looked up in.
; A web log has no such row, but its columns have fixed names.

%include "include/macros.inc"
%include "runtime/format.inc"
%include "runtime/memory.inc"
%include "runtime/text.inc"
%include "1brc/plan/name.inc"
%include "1brc/parse/bad_row.inc"
%include "1brc/parse/layout.inc"
%include "1brc/parse/log.inc"
%include "1brc/parse/split.inc"
%include "1brc/detect/heading.inc"

MOST_LISTED equ 100

; heading_read: collect the fields of a first row.
;   in:    rdi = held_heading*, rsi = row*, rdx = layout*
;   fails: with a message, without memory
proc heading_read
    lea     rax, [rdi + held_heading.room]
    mov     [rdi + heading.cells], rax
    mov     qword [rdi + held_heading.taken], 0
    cmp     byte [rdx + layout.log], 0
    jne     heading_read_log

    mov     al, [the_plan + plan.no_header]
    mov     [rdi + heading.is_data], al
    mov     al, [the_plan + plan.header]
    or      al, [rdx + layout.has_header]
    mov     [rdi + heading.has_names], al
    ; Under -t space, rows without a header may differ in length.
    xor     al, 1
    cmp     qword [rdx + layout.delimiter], DELIMITER_BLANKS
    sete    cl
    and     al, cl
    mov     [rdi + heading.is_ragged], al
    jmp     heading_read_fields
endproc

; heading_read_log: collect the names of a web log's columns.
;   in: rdi = held_heading*
proc heading_read_log
    alias   current, r8

    mov     qword [rdi + heading.count], LOG_COLUMNS
    mov     byte [rdi + heading.has_names], 1
    mov     byte [rdi + heading.is_data], 0
    mov     byte [rdi + heading.is_ragged], 1
    mov     current, [rdi + heading.cells]
    lea_string rdi, LOG_COLUMN_NAMES
.next_name:
    call    text_length
    invoke  text_find, rdi, rax, '|'
    mov     [current + cell.text], rdi
    mov     [current + cell.size], rax
    add     current, cell_size
    lea     rdi, [rdi + rax + 1]
    cmp     byte [rdi - 1], 0
    jne     .next_name
    ret
endproc

; heading_read_fields: split a row into cells. The texts that must be rewritten follow those.
;   in: as heading_read
proc heading_read_fields
    alias   spare, r15      ; room for the next rewritten text
    save    self=rdi, first=rsi, dialect=rdx, cursor, current, spare
    frame   field_size

    mov     cursor, [first + row.start]
    imul    spare, [first + row.fields], cell_size
    lea     rdi, [spare + REWRITE_PADDING]
    add     rdi, [first + row.end]
    sub     rdi, cursor
    cmp     rdi, HEADING_ROOM
    jbe     .have_room
    mov     [self + held_heading.taken], rdi
    call    memory_take
    mov     [self + heading.cells], rax
.have_room:
    mov     current, [self + heading.cells]
    add     spare, current
    mov     qword [self + heading.count], 0
.next_field:
    mov     rax, [self + heading.count]
    cmp     rax, [first + row.fields]
    jae     .done
    mov     rsi, [first + row.end]
    cmp     cursor, rsi
    ja      .done
    inc     qword [self + heading.count]
    invoke  split_field, cursor, rsi, rsp, dialect
    lea     cursor, [rax + 1]
    mov     rcx, [rsp + field.start]
    mov     rax, [rsp + field.end]
    sub     rax, rcx
    test    byte [rsp + field.remarks], FIELD_REWRITE
    jz      .store
    invoke  split_rewrite, rsp, spare
    mov     rcx, spare
    add     spare, rax
.store:
    mov     [current + cell.text], rcx
    mov     [current + cell.size], rax
    add     current, cell_size
    jmp     .next_field
.done:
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

; heading_cell: find a field's text.
;   in:  rdi = heading*; rsi = the number from 1, or from -1 at the end
;   out: rax = the text and rdx = its size; both 0 if there is no such field
proc heading_cell
    xor     eax, eax
    xor     edx, edx
    dec     rsi
    jns     .from_start
    cmp     byte [rdi + heading.is_ragged], 0
    jne     .done
    add     rsi, [rdi + heading.count]
    inc     rsi
.from_start:
    cmp     rsi, [rdi + heading.count]
    jae     .done
    imul    rsi, cell_size
    add     rsi, [rdi + heading.cells]
    mov     rax, [rsi + cell.text]
    mov     rdx, [rsi + cell.size]
.done:
    ret
endproc

; heading_list: print the columns' numbers and texts, for a message.
;   in:  rdi = output*, which is kept; rsi = heading*; rdx = how many, less the empty ones at the end
proc heading_list
    save    message=rdi, self=rsi, total=rdx, number

    xor     number.d, number.d
    lea_string rsi, "; the columns are %u "
.next_column:
    inc     number
    invoke  format_print, rdi, rsi, number
    invoke  heading_cell, self, number
    invoke  name_trim, rax, rdx
    invoke  bad_row_excerpt, message, rax, rdx
    mov     rdi, message
    lea_string rsi, ", %u "
    mov     rdx, total
    sub     rdx, number
    jbe     .done
    cmp     number, MOST_LISTED
    jb      .next_column
    invoke  format_print, rdi, " and %u more"
.done:
    restore
    ret
endproc
