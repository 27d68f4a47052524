; The adapter for partials of versions 1 and 2. It rewrites each line as today's version
; has it, before the reader sees it, so no other file knows those versions:
;
;   1   row→KEY→MIN→MAX→COUNT→SUM       row→KEY→COUNT→COUNT→SUM→MIN→MAX
;   2   numbers→COLUMN                  subject→number→COLUMN, and the like

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/aggregate/heap.inc"
%include "1brc/partial/read.inc"

; The most that a new start adds to a line, with the LF and the padding after it.
GROWTH equ 16 + ENTRY_PADDING

variable old_line, 8
variable old_room, 8

constant old_adapters, 4
    offsets old_adapt_row, old_adapt_clause

; Pairs of strings: a start in version 2, and today's.
old_starts:
    db      `key\t`, 0,     CLAUSE_OPTION, `\tkey\t`, 0
    db      `where\t`, 0,   CLAUSE_OPTION, `\twhere\t`, 0
    db      `numbers\t`, 0, CLAUSE_SUBJECT, `\tnumber\t`, 0
    db      `texts\t`, 0,   CLAUSE_SUBJECT, `\ttext\t`, 0
    db      0

; copy START, END: append a span at rdi.
%macro copy 2
    mov     rsi, %1
    mov     rcx, %2
    sub     rcx, rsi
    rep     movsb
%endmacro

; old_adapt_row: rewrite the current line, if it is a row of version 1.
;   fails: with a message
proc old_adapt_row
    ; Each of these is the tab before its field.
    save    least, count, sum, limit
    match   PARTIAL_ROW
    jne     .done
    mov     limit, [the_lines + lines.line]
    add     limit, [the_lines + lines.size]
    invoke  old_find_tab, limit
    mov     sum, rdi
    call    old_find_tab
    mov     count, rdi
    call    old_find_tab
    call    old_find_tab
    mov     least, rdi

    mov     rdi, sum
    sub     rdi, count
    call    old_begin
    copy    [the_lines + lines.line], least
    copy    count, sum
    copy    count, limit
    copy    least, count
    call    old_end
.done:
    restore
    ret
endproc

; old_find_tab: go back to the last tab of the current line before some place.
;   in:    rdi = the place
;   out:   rdi = the tab
;   fails: with a message, if there is none
proc old_find_tab
.previous_byte:
    dec     rdi
    cmp     rdi, [the_lines + lines.line]
    je      lines_damaged
    cmp     byte [rdi], TAB
    jne     .previous_byte
    ret
endproc

; old_adapt_clause: rewrite the current line, if it starts like a clause of version 2.
;   fails: with a message, without memory
proc old_adapt_clause
    save    start, limit, rest
    lea     rdi, [old_starts]
.next_pair:
    call    text_length
    test    eax, eax
    jz      .done
    mov     rsi, rdi
    lea     start, [rdi + rax + 1]
    invoke  text_length, start
    lea     limit, [start + rax]
    invoke  lines_match, [the_lines + lines.line], rsi
    mov     rest, rdi
    lea     rdi, [limit + 1]
    jne     .next_pair

    invoke  old_begin, 0
    copy    start, limit
    mov     limit, [the_lines + lines.line]
    add     limit, [the_lines + lines.size]
    copy    rest, limit
    call    old_end
.done:
    restore
    ret
endproc

; old_begin: make room for a rewritten line.
;   in:    rdi = by how much it may outgrow the current one, besides GROWTH
;   out:   rdi = where to write it
;   fails: with a message, without memory
proc old_begin
    add     rdi, [the_lines + lines.size]
    add     rdi, GROWTH
    cmp     rdi, [old_room]
    jbe     .done
    mov     rsi, [old_room]
    mov     [old_room], rdi
    invoke  heap_give, [old_line], rsi
    invoke  heap_take, [old_room]
    mov     [old_line], rax
.done:
    mov     rdi, [old_line]
    ret
endproc

; old_end: make the rewritten line the current one.
;   in:    rdi = its end
proc old_end
    mov     byte [rdi], LF
    mov     rax, [old_line]
    sub     rdi, rax
    mov     [the_lines + lines.line], rax
    mov     [the_lines + lines.size], rdi
    ret
endproc
