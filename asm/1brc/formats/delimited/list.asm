; Which rows of a stretch are ordinary, so that their fields lie between their separators.

%include "include/macros.inc"
%include "1brc/formats/delimited/delimited.inc"
%include "1brc/formats/delimited/stretch.inc"

; delimited_fill: put a chunk's rows into blocks.
;   in:    as format.fill
proc delimited_fill
    pass    rdi, rsi, rdx, &[delimited_list], &[delimited_extract]
    jmp     stretch_fill
endproc

; delimited_list: sort the next rows of a stretch into ordinary and odd ones.
;   in:    as stretch.list
proc delimited_list
    alias   self,    rdi
    alias   piece,   rsi
    alias   end,     rdx                ; the offset of the row's line end
    alias   last,    rcx                ; and its entry among the separators
    alias   line,    r8
    alias   limit,   r9
    alias   before,  r10
    alias   start,   r11
    alias   rows,    rbx
    alias   fields,  rbp                ; the count that the next row is expected to have
    alias   layout,  r12
    alias   text,    r13                ; the address of offset 1
    alias   mask,    r14                ; of the latest watch
    alias   zero,    r15

    save    rows, fields, layout, text, mask, zero

    ; Where a column counts from each row's own end, every row takes the longer way.
    mov     layout, [self + worker.layout]
    xor     zero.d, zero.d
    mov     fields.d, FIELDS_BLOCK + 1
    cmp     [layout + layout.picks_from_end], zero
    cmove   fields, [layout + layout.least_fields]
    mov     mask, [layout + layout.watched + watch.mask]
    mov     text, [piece + stretch.text]
    inc     text
    mov     line, [piece + stretch.line]
    mov     before, [piece + stretch.before]
    mov     start, [piece + stretch.start]
    mov     rows, [self + worker.rows]
    mov     [piece + stretch.odd_count], zero
    lea     limit, [line + BLOCK_ROWS]
    sub     limit, rows
    cmp     limit, [piece + stretch.line_ends]
    cmova   limit, [piece + stretch.line_ends]

align 32
.next_row:
    movzx   end.d, word [piece + LINE_ENDS + line * OFFSET_SIZE]
    lea     last, [before + fields]
    cmp     last, [piece + stretch.separators]
    jae     .other_count
    cmp     end.w, [piece + SEPARATORS + last * OFFSET_SIZE]
    jne     .other_count
.counted:
    mov     rax, [start]
    and     rax, mask
    cmp     rax, [layout + layout.watched + watch.bytes]
    je      .odd
    movzx   eax, byte [start]
    cmp     [layout + layout.classes + rax], zero.b
    jne     .no_text_first
.ordinary:
    mov     [self + worker.row_starts + rows * 8], start
    mov     [piece + stretch.firsts + rows * OFFSET_SIZE], before.w
    inc     rows
.advance:
    mov     before, last
    lea     start, [text + end]
    inc     line
    cmp     line, limit
    jb      .next_row

    cmp     word [start - 1], CRLF
    jne     .done
    inc     start
.done:
    mov     [self + worker.rows], rows
    mov     [piece + stretch.line], line
    mov     [piece + stretch.before], before
    mov     [piece + stretch.start], start
    restore
    ret

.other_count:
    mov     last, before
.next_separator:
    inc     last
    cmp     end.w, [piece + SEPARATORS + last * OFFSET_SIZE]
    jne     .next_separator
    mov     rax, last
    sub     rax, before
    cmp     rax, [layout + layout.least_fields]
    jb      .odd
    cmp     rax, [layout + layout.most_fields]
    ja      .odd
    cmp     [layout + layout.picks_from_end], zero
    cmove   fields, rax
    je      .counted
    mov     [piece + stretch.lasts + rows * OFFSET_SIZE], last.w
    cmp     byte [text + end - 2], ' '  ; blanks at the end would count as a field
    ja      .counted
    jmp     .odd

    ; An LF that is not this row's line end is the rest of the CRLF before it.
.no_text_first:
    cmp     eax, LF
    je      .after_crlf
    cmp     byte [layout + layout.classes + rax], CLASS_QUOTE
    jne     .look_closer
    movzx   eax, byte [start + 1]
    test    byte [layout + layout.classes + rax], ~CLASS_WATCHED
    jz      .ordinary
.look_closer:
    push    rdi
    push    rsi
    push    rdx
    push    rcx
    invoke  delimited_is_ordinary, start, layout
    pop     rcx
    pop     rdx
    pop     rsi
    pop     rdi
    test    eax, eax
    jnz     .ordinary
    jmp     .odd
.after_crlf:
    inc     start
    lea     rax, [text + end]
    cmp     start, rax
    jne     .counted
    jmp     .advance

.odd:
    cmp     byte [start], LF
    jne     .list_odd
    inc     start
    lea     rax, [text + end]
    cmp     start, rax
    je      .advance                    ; an empty line
.list_odd:
    mov     rax, [piece + stretch.odd_count]
    mov     [piece + stretch.odd_rows + rax * 8], start
    inc     qword [piece + stretch.odd_count]
    jmp     .advance
endproc

; delimited_is_ordinary: tell whether a row's start leaves it ordinary: it is not watched, and
; a byte of text shows that the row is not blank.
;   in:    rdi = the start of a row whose line has an end; rsi = layout*
;   out:   eax = 1 or 0
;   keeps: r8 to r11
proc delimited_is_ordinary
    alias   cursor, rdi
    alias   layout, rsi

    mov     ecx, watch_size             ; the latest watch is all, unless the first byte says more
    movzx   eax, byte [cursor]
    test    byte [layout + layout.classes + rax], CLASS_WATCHED
    jz      .next_watch
    imul    ecx, [layout + layout.watch_count], watch_size
.next_watch:
    mov     rax, [cursor]
    and     rax, [layout + layout.watched + rcx - watch_size + watch.mask]
    cmp     rax, [layout + layout.watched + rcx - watch_size + watch.bytes]
    je      .odd
    sub     ecx, watch_size
    jnz     .next_watch

    ; After a blank or a delimiter, it may still be an indented comment, or lack its name.
    movzx   eax, byte [cursor]
    test    byte [layout + layout.classes + rax], CLASS_BLANK | CLASS_DELIMITER
    jz      .seek_text
    cmp     byte [layout + layout.needs_text_first], 0
    jne     .odd
.seek_text:
    movzx   eax, byte [cursor]
    inc     cursor
    movzx   eax, byte [layout + layout.classes + rax]
    test    eax, CLASS_LINE_END
    jnz     .odd
    test    eax, ~CLASS_WATCHED
    jnz     .seek_text
    mov     eax, 1
    ret
.odd:
    xor     eax, eax
    ret
endproc
