; The adapter for partials of versions 1 and 2. It rewrites each line as today's version
; has it, before the reader sees it, so no other file knows those versions:
;
;   1   row→KEY→MIN→MAX→COUNT→SUM       row→KEY→COUNT→COUNT→SUM→MIN→MAX
;   2   numbers→COLUMN                  subject→number→COLUMN, and the like

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/partial/read.inc"

variable old_line, list_size

constant old_adapters, 4
    offsets old_adapt_row, old_adapt_clause

; Pairs of strings: a start in version 2, and today's.
old_starts:
    db      `key\t`, 0,     CLAUSE_OPTION, `\tkey\t`, 0
    db      `where\t`, 0,   CLAUSE_OPTION, `\twhere\t`, 0
    db      `numbers\t`, 0, CLAUSE_SUBJECT, `\tnumber\t`, 0
    db      `texts\t`, 0,   CLAUSE_SUBJECT, `\ttext\t`, 0
    db      0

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

    invoke  old_copy, [the_lines + lines.line], least
    invoke  old_copy, count, sum
    invoke  old_copy, count, limit
    invoke  old_copy, least, count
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
    invoke  text_pass_prefix, [the_lines + lines.line], rsi
    mov     rest, rdi
    lea     rdi, [limit + 1]
    jne     .next_pair

    invoke  old_copy, start, limit
    mov     limit, [the_lines + lines.line]
    add     limit, [the_lines + lines.size]
    invoke  old_copy, rest, limit
    call    old_end
.done:
    restore
    ret
endproc

; old_copy: add a span to the rewritten line.
;   in:    rdi, rsi = its start and end
;   out:   rax = the end of that line
;   fails: with a message, without memory
proc old_copy
    sub     rsi, rdi
    pass    &[old_line], rdi, rsi
    jmp     list_add
endproc

; old_end: make the rewritten line the current one. The next is written over it.
;   in:    rax = its end
proc old_end
    mov     byte [rax], LF
    mov     rax, [old_line + list.bytes]
    mov     [the_lines + lines.line], rax
    mov     rax, [old_line + list.used]
    mov     [the_lines + lines.size], rax
    mov     qword [old_line + list.used], 0
    ret
endproc
