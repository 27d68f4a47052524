; Filling blocks from the SIMD index. A chunk is indexed in stretches that fit the
; first-level cache. Columns that the plan does not name cost nothing beyond that.
;
; The index vouches for plain quotes and for the absence of line breaks. A row
; that also has a usual number of fields, and is neither blank nor a comment, is
; ordinary: its fields lie between its separators. Any other row goes to the
; general splitter, as does one that is longer than a stretch.

%include "include/macros.inc"
%include "runtime/cpu.inc"
%include "1brc/parse/split.inc"
%include "1brc/fields/split.inc"

; A block is run once it has this many rows, while their text is still in the cache.
ENOUGH_ROWS equ BLOCK_ROWS / 2

section .rodata
align 4, db 0
index_kernels: offsets fields_index_sse2, fields_index_avx2, fields_index_avx512

; split_chunk: put the rows of a chunk into blocks, until its end or a row that ends the run.
;   in:    rdi = worker*; rsi, rdx = start and end of whole rows
;   out:   rax = the line ends passed
;   reads: INPUT_PADDING on both sides
proc split_chunk
    alias   self,   rbx
    alias   cursor, rbp
    alias   limit,  r12
    alias   lines,  r13
    alias   kernel, r14

    mov     rax, [rdi + worker.layout]
    mov     rcx, [rax + layout.least_fields]
    cmp     rcx, [rax + layout.most_fields]
    ja      rows_take_all

    save    self=rdi, cursor=rsi, limit=rdx, lines, kernel
    frame   stretch_size
    xor     lines.d, lines.d
    invoke  split_describe, rax, &[rsp + stretch.index]
    call    cpu_tier
    offset_at kernel, index_kernels, rax

.next_stretch:
    mov     rdi, cursor
    lea     rsi, [cursor + FIELDS_BLOCK]
    cmp     rsi, limit
    cmova   rsi, limit
    invoke  kernel, rdi, rsi, &[rsp + stretch.index]
    test    rax, rax
    jz      .general_row
    add     lines, rax
    mov     [rsp + stretch.text], cursor
    mov     [rsp + stretch.line_ends], rax
    mov     [rsp + stretch.separators], rdx
    mov     qword [rsp + stretch.line], 0
    mov     qword [rsp + stretch.before], -1
    mov     [rsp + stretch.start], cursor
    invoke  split_stretch, self, rsp
    mov     cursor, [rsp + stretch.start]
.advance:
    cmp     qword [self + worker.stop + note.row], 0
    jne     .done
    cmp     cursor, limit
    jb      .next_stretch
.done:
    mov     rax, lines
    restore
    ret

.general_row:
    invoke  rows_take, self, cursor, limit
    add     lines, rax
    mov     cursor, rdx
    jmp     .advance
endproc

; split_describe: tell the index a layout's rules.
;   in:  rdi = layout*; rsi = field_index*
proc split_describe
    mov     word [rsi + field_index.before], -1
    mov     rdx, [rdi + layout.delimiter]
    mov     [rsi + field_index.delimiter], edx
    xor     eax, eax
    mov     ecx, FIELDS_NO_QUOTES
    cmp     qword [rdi + layout.quotes], QUOTES_NONE
    cmove   eax, ecx
    mov     ecx, FIELDS_BACKSLASH
    cmp     byte [rdi + layout.log], 0
    cmovne  eax, ecx
    cmp     qword [rdi + layout.quotes], QUOTES_BACKSLASH
    cmove   eax, ecx
    lea     ecx, [rax + FIELDS_BLANK_RUNS]
    cmp     edx, DELIMITER_BLANKS
    cmove   eax, ecx
    mov     [rsi + field_index.rules], eax
    ret
endproc

; split_stretch: put all rows of a stretch into blocks.
;   in:  rdi = worker*; rsi = stretch*, with at least one row
proc split_stretch
    save    self=rdi, piece=rsi, index

    jmp     .make_room

    ; The odd rows join the same block as their neighbours, so blocks keep the input's order.
.next_part:
    mov     index, [self + worker.rows]
    invoke  split_list_rows, self, piece
    invoke  extract_cells, self, piece, index
    xor     index.d, index.d
    jmp     .check_odd_rows
.next_odd_row:
    invoke  rows_take, self, [piece + stretch.odd_rows + index * 8], [self + worker.chunk_end]
    inc     index
.check_odd_rows:
    cmp     index, [piece + stretch.odd_count]
    jb      .next_odd_row

.make_room:
    cmp     qword [self + worker.rows], ENOUGH_ROWS
    jb      .has_room
    invoke  block_run, self
.has_room:
    mov     rax, [piece + stretch.line]
    cmp     rax, [piece + stretch.line_ends]
    jb      .next_part
    restore
    ret
endproc

; split_list_rows: sort the next rows of a stretch, as many as the block has room
; for, into ordinary and odd ones. The ordinary ones join the block, without cells.
;   in:  rdi = worker*; rsi = stretch*
proc split_list_rows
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
    alias   rules,   r12
    alias   text,    r13                ; the address of offset 1
    alias   comment, r14
    alias   zero,    r15

    mov     rax, [self + worker.layout]
    cmp     byte [rax + layout.log], 0
    jne     log_list_rows
    save    rows, fields, rules, text, comment, zero

    ; Where a column counts from each row's own end, every row takes the longer way.
    mov     rules, [self + worker.layout]
    xor     zero.d, zero.d
    mov     fields.d, FIELDS_BLOCK + 1
    cmp     [rules + layout.picks_from_end], zero
    cmove   fields, [rules + layout.least_fields]
    movzx   comment.d, byte [the_plan + plan.comment]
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
    movzx   eax, byte [start]
    cmp     [rules + layout.classes + rax], zero.b
    jne     .no_text_first
    cmp     eax, comment.d
    je      .odd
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
    cmp     rax, [rules + layout.least_fields]
    jb      .odd
    cmp     rax, [rules + layout.most_fields]
    ja      .odd
    cmp     [rules + layout.picks_from_end], zero
    cmove   fields, rax
    je      .counted
    mov     [piece + stretch.lasts + rows * OFFSET_SIZE], last.w
    cmp     byte [text + end - 2], ' '  ; blanks at the end would count as a field
    ja      .counted
    jmp     .odd

    ; An LF that is not this row's line end is the rest of the CRLF before it.
.no_text_first:
    cmp     eax, LF
    jne     .maybe_blank
    inc     start
    lea     rax, [text + end]
    cmp     start, rax
    jne     .counted
    jmp     .advance

    ; The row starts with a quote, a blank or a separator. Any byte of text shows
    ; that it is not blank, but it may still be an indented comment, or lack its name.
.maybe_blank:
    test    byte [rules + layout.classes + rax], CLASS_QUOTE
    jz      .no_quote_first
    movzx   eax, byte [start + 1]
    cmp     [rules + layout.classes + rax], zero.b
    je      .ordinary
    mov     eax, QUOTE
    jmp     .seek_text
.no_quote_first:
    test    comment.d, comment.d
    jnz     .odd
    cmp     [rules + layout.challenge], zero.b
    jne     .odd
.seek_text:
    push    start
.next_byte:
    test    byte [rules + layout.classes + rax], CLASS_LINE_END
    jnz     .no_text
    inc     start
    movzx   eax, byte [start]
    cmp     [rules + layout.classes + rax], zero.b
    jne     .next_byte
    pop     start
    jmp     .ordinary
.no_text:
    pop     start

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
