; Filling blocks from the SIMD index. A chunk is indexed in stretches that fit the
; first-level cache. Columns that the plan does not name cost nothing beyond that.
;
; The index vouches for plain quotes and for the absence of line breaks. A row
; that also has a usual number of fields, and is neither blank nor a comment, is
; ordinary: its fields lie between its separators. Any other row goes to the
; general splitter, as does one that is longer than a stretch.

%include "include/macros.inc"
%include "runtime/cpu.inc"
%include "1brc/formats/delimited/stretch.inc"

; A block is run once it has this many rows, while their text is still in the cache.
ENOUGH_ROWS equ BLOCK_ROWS / 2

section .rodata
align 4, db 0
index_kernels: offsets fields_index_sse2, fields_index_avx2, fields_index_avx512

; stretch_fill: put the rows of a chunk into blocks, until its end or a row that ends the run.
;   in:    rdi = worker*; rsi, rdx = start and end of whole rows; rcx, r8 = the format's
;          routines for stretch.list and stretch.extract
;   out:   rax = the line ends passed
;   reads: INPUT_PADDING on both sides
proc stretch_fill
    alias   self,   rbx
    alias   cursor, rbp
    alias   limit,  r12
    alias   lines,  r13
    alias   kernel, r14

    mov     rax, [rdi + worker.layout]
    mov     r9, [rax + layout.least_fields]
    cmp     r9, [rax + layout.most_fields]
    ja      rows_take_all

    save    self=rdi, cursor=rsi, limit=rdx, lines, kernel
    frame   stretch_size
    xor     lines.d, lines.d
    mov     [rsp + stretch.list], rcx
    mov     [rsp + stretch.extract], r8
    mov     word [rsp + stretch.index + field_index.before], -1
    mov     ecx, [rax + layout.delimiter]
    mov     [rsp + stretch.index + field_index.delimiter], ecx
    mov     ecx, [rax + layout.index_rules]
    mov     [rsp + stretch.index + field_index.rules], ecx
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
    invoke  stretch_take, self, rsp
    mov     cursor, [rsp + stretch.start]
.advance:
    cmp     qword [self + worker.stop + pending.row], 0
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

; stretch_take: put all rows of a stretch into blocks.
;   in:  rdi = worker*; rsi = stretch*, with at least one row
proc stretch_take
    save    self=rdi, piece=rsi, index

    jmp     .make_room

    ; The odd rows join the same block as their neighbours, so blocks keep the input's order.
.next_part:
    mov     index, [self + worker.rows]
    invoke  [piece + stretch.list], self, piece
    invoke  stretch_extract, self, piece, index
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

; stretch_extract: fill the cells of the rows that stretch.list has added.
;   in:    rdi = worker*; rsi = stretch*; rdx = the first such row
;   fails: with a message, without memory
proc stretch_extract
    save    self=rdi, piece=rsi, first=rdx, wanted, left
    cmp     first, [self + worker.rows]
    jae     .done
    mov     wanted, [self + worker.layout]
    mov     left, [wanted + layout.pick_count]
    add     wanted, layout.bindings
.next_pick:
    movsxd  rcx, dword [wanted + binding.position]
    cmp     ecx, BINDINGS_END
    je      .advance
    mov     r8d, [wanted + binding.pick]
    cells_of r8, r8
    invoke  [piece + stretch.extract], self, piece, first
.advance:
    add     wanted, binding_size
    dec     left
    jns     .next_pick
.done:
    restore
    ret
endproc
