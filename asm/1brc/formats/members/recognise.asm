; What both formats ask before they take a file. A line of members may also be the title of a
; table, as an instrument writes its settings above its readings.

%include "include/macros.inc"
%include "1brc/plan/interpret.inc"
%include "1brc/preview/heading.inc"
%include "1brc/preview/preview.inc"
%include "1brc/formats/members/members.inc"

; So many lines are searched for a table, which has a header and a row at least.
FIRST_LINES equ 256
LEAST_TABLE equ 2

variable members_no_heading, heading_size

; members_are_asked: tell whether rows of members could answer the question: it names some
; column, or uses none at all and says nothing of a header.
;   out:   eax = 1 or 0
proc members_are_asked
    call    interpret_asks_names
    or      al, [the_plan + plan.describe]
    jnz     .done
    movzx   ecx, byte [the_plan + plan.header]
    or      cl, [the_plan + plan.no_header]
    or      rcx, [the_plan + plan.key_count]
    jnz     .done
    push    1
    invoke  interpret_visit, &[members_no_heading], &[members_deny], rsp
    pop     rax
.done:
    ret
endproc

; members_deny: clear a flag, since some column was typed.
;   in:    rdx = the address of the flag
proc members_deny
    mov     byte [rdx], 0
    ret
endproc

; members_prepare: have a preview below the line at the cursor.
;   in:    rdi = lookahead*
proc members_prepare
    save    file=rdi
    call    lookahead_line
    sub     rsi, rdi
    mov     rdi, file
    restore
    jmp     preview_prepare
endproc

; members_line_after: find the next line of the preview that is not empty.
;   in:    rdi = lookahead*, after members_prepare; rsi = the start of a line
;   out:   rdi, rsi = its start and end; both 0 if no whole one is left
proc members_line_after
    save    file=rdi, start=rsi
.next_line:
    invoke  preview_next_line, file, start
    mov     start, rax
    test    rax, rax
    jz      .none
    invoke  preview_limit, file
    invoke  search_line_end, start, rax
    cmp     rax, start
    je      .next_line
    cmp     rax, rsi
    jb      .whole
    cmp     rax, [file + lookahead.limit]
    jne     .none
.whole:
    pass    start, rax
    restore
    ret

.none:
    pass    0, 0
    restore
    ret
endproc

; members_second_line: find the first line that is not empty, below the one at the cursor.
;   in:    rdi = lookahead*
;   out:   as members_line_after
proc members_second_line
    save    file=rdi
    call    members_prepare
    pass    file, [file + lookahead.cursor]
    restore
    jmp     members_line_after
endproc

; members_is_delimiter: tell whether a byte parts the fields of tables.
;   in:    al = the byte
;   out:   the zero flag, set if so; no register changes
proc members_is_delimiter
    cmp     al, ','
    je      .done
    cmp     al, ';'
    je      .done
    cmp     al, '|'
    je      .done
    cmp     al, TAB
.done:
    ret
endproc

; members_look_like: tell whether a line starts with { and a quote, has an = before any delimiter, or
; has a quote and a colon. Blanks may stand between those, as in the output of journalctl.
;   in:    rdi, rsi = its start and end, which differ
;   out:   eax = 1 or 0
proc members_look_like
    mov     cl, '='
    mov     dl, QUOTE                   ; the byte that would tell, after any blanks
    cmp     byte [rdi], '{'
    je      .look_ahead
.next_byte:
    mov     al, [rdi]
    cmp     al, cl
    je      .alike
    mov     dl, ':'
    cmp     al, QUOTE
    je      .look_ahead
    call    members_is_delimiter
    jne     .advance
    mov     cl, LF                      ; which no line has
.advance:
    inc     rdi
    cmp     rdi, rsi
    jb      .next_byte
    xor     eax, eax
    ret

.look_ahead:
    mov     rax, rdi
.next_blank:
    inc     rax
    cmp     rax, rsi
    je      .advance
    cmp     byte [rax], ' '
    je      .next_blank
    cmp     byte [rax], TAB
    je      .next_blank
    cmp     [rax], dl
    jne     .advance
.alike:
    mov     eax, 1
    ret
endproc

; members_may_be_header: tell whether a line, cut at every delimiter and quote, has each column
; that the question names.
;   in:    rdi, rsi = its start and end, which differ
;   out:   eax = 1 or 0
proc members_may_be_header
    alias   cursor,  rdi
    alias   limit,   rsi
    alias   current, rdx                ; cell*
    frame   held_heading_size
    mov     qword [rsp + heading.count], 0
    mov     qword [rsp + heading.has_names], 1      ; and none of the flags after it
    lea     current, [rsp + held_heading.room]
    mov     [rsp + heading.cells], current
    cmp     byte [cursor], HEADER_MARKER
    jne     .next_field
    inc     cursor
.next_field:
    mov     [current + cell.text], cursor
    dec     cursor
.next_byte:
    inc     cursor
    cmp     cursor, limit
    je      .has_field
    mov     al, [cursor]
    cmp     al, QUOTE
    je      .has_field
    call    members_is_delimiter
    jne     .next_byte
.has_field:
    mov     rax, cursor
    sub     rax, [current + cell.text]
    mov     [current + cell.size], rax
    jz      .advance
    add     current, cell_size
    inc     qword [rsp + heading.count]
    cmp     qword [rsp + heading.count], HEADING_ROOM / cell_size
    je      .look_up
.advance:
    inc     cursor
    cmp     cursor, limit
    jb      .next_field
.look_up:
    invoke  interpret_has_names, rsp
    restore
    ret
endproc

; members_take_file: take a file whose first line has members, unless a table follows: a header with
; the question's names and a row or, if it has no names, some lines after which no members come,
; of which the first has a delimiter.
;   in:    rdi = lookahead*
;   out:   eax = 1 or 0
proc members_take_file
    save    file=rdi, start, limit, left, others, has_names
    call    members_prepare
    call    interpret_asks_names
    mov     has_names.d, eax
    mov     start, [file + lookahead.cursor]
    mov     left.d, FIRST_LINES
.is_alike:
    xor     others.d, others.d
.next_line:
    dec     left.d
    jz      .searched
    invoke  members_line_after, file, start
    mov     start, rdi
    mov     limit, rsi
    test    start, start
    jz      .searched
    call    members_look_like
    test    eax, eax
    jnz     .is_alike
    inc     others.d
    test    has_names.d, has_names.d
    jz      .no_names
    cmp     others.d, LEAST_TABLE
    je      .searched
    invoke  members_may_be_header, start, limit
    mov     others.d, eax
    jmp     .next_line
.searched:
    xor     eax, eax
    cmp     others.d, LEAST_TABLE
    setl    al
    restore
    ret

    ; A table starts with a line of several fields, as a stack trace does not.
.no_names:
    cmp     others.d, 1
    jne     .next_line
    mov     rsi, start
.next_byte:
    lodsb
    call    members_is_delimiter
    je      .next_line
    cmp     rsi, limit
    jb      .next_byte
    mov     others.d, -FIRST_LINES
    jmp     .next_line
endproc
