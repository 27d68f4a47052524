; The header of delimited text: where it stands, whether there is one, and its names.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "1brc/preview/heading.inc"
%include "1brc/formats/delimited/delimited.inc"

; delimited_find_header: prepare the preview. The first time, if columns were named, pass
; any title above the row that has them.
;   in:    rdi = lookahead*, whose layout is lost
proc delimited_find_header
    save    file=rdi
    call    delimited_prepare
    cmp     byte [file + layout.marker], MARKER_FIELDS
    jne     .has_notation
    invoke  notation_add_missing, file, "-", 1
.has_notation:
    cmp     byte [file + lookahead.seeks_names], 0
    je      .done
    mov     byte [file + lookahead.seeks_names], 0
    invoke  preamble_pass, file
    test    eax, eax
    jz      .done
    invoke  delimited_prepare, file
.done:
    restore
    ret
endproc

; delimited_header: judge the first row by the options, or else by the rows below it.
;   in:    as format.header
proc delimited_header
    cmp     byte [rdi + layout.marker], 0
    jne     .stated
    push    rdi
    call    row_names_recognise
    pop     rdi
    test    eax, eax
    jnz     .row_names
    cmp     byte [the_plan + plan.header], 0
    je      verdict_weigh
.stated:
    mov     eax, VERDICT_STATED
    ret

.row_names:
    call    row_names_add_title
    mov     eax, VERDICT_ROW_NAMES
    ret
endproc

; delimited_names: split a row into cells. The texts that must be rewritten follow those.
;   in: as format.names
proc delimited_names
    alias   spare, r15                  ; room for the next rewritten text
    save    self=rdi, first=rsi, layout=rdx, cursor, current, spare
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
    invoke  split_field, cursor, rsi, rsp, layout
    lea     cursor, [rax + 1]
    mov     rcx, [rsp + field.start]
    mov     rax, [rsp + field.end]
    sub     rax, rcx
    test    byte [rsp + field.flags], FIELD_REWRITE
    jz      .store
    invoke  quote_unescape, rsp, spare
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
