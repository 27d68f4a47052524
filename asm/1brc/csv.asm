; The CSV scanner. It takes a chunk in blocks that fit the first-level cache, and
; each block in four short loops, whose rows do not wait for each other:
;
;   1. fields_index lists where the fields and rows end.
;   2. csv_gather checks each row's field count and collects its value's bytes.
;   3. numbers_read turns those into numbers, several at a time.
;   4. deal_block finds each row's key and adds the number to it.
;
; Columns that nobody asked for cost only the first. A row that any step doubts
; goes to the general parser, as does one that is longer than a block.

%include "include/macros.inc"
%include "runtime/cpu.inc"
%include "1brc/csv.inc"
%include "1brc/dialect.inc"
%include "1brc/split.inc"
%include "1brc/worker.inc"

section .rodata
align 4, db 0
csv_indexers: offsets fields_index_sse2, fields_index_avx2, fields_index_avx512
csv_readers:  offsets numbers_read_sse2, numbers_read_avx2, numbers_read_avx2

; csv_scan: aggregate a chunk.
;   in:    rdi = worker*; rsi, rdx = start and end of whole rows
;   out:   as rows_parse
;   reads: INPUT_PADDING on both sides
proc csv_scan
    alias   cursor, rbx
    alias   limit,  rbp
    alias   lines,  r12
    alias   tier,   r13
    save    cursor, limit, lines, tier
    frame   block_size

    mov     cursor, rsi
    mov     limit, rdx
    xor     lines.d, lines.d
    mov     rcx, rdi
    mov     rdi, rsp
    call    csv_begin
    call    cpu_tier
    mov     tier.d, eax

.next_block:
    mov     [rsp + block.start], cursor
    mov     rdi, cursor
    lea     rsi, [cursor + FIELDS_BLOCK]
    cmp     rsi, limit
    cmova   rsi, limit
    mov     edx, [dialect_delimiter]
    lea     rcx, [rsp + block.index]
    offset_at rax, csv_indexers, tier
    call    rax
    test    rax, rax
    jz      .general_row
    mov     [rsp + block.rows], rax
    mov     [rsp + block.entries], rdx

    mov     rdi, rsp
    call    csv_gather

    lea     rdi, [rsp + block.numbers]
    lea     rsi, [rsp + block.sizes]
    mov     rdx, [rsp + block.rows]
    mov     ecx, '.'
    mov     eax, ','
    cmp     byte [request_decimal_comma], 0
    cmovne  ecx, eax
    offset_at rax, csv_readers, tier
    call    rax

    mov     rdi, rsp
    call    deal_block
    add     lines, rax
    test    edx, edx
    jnz     .done
    mov     rdi, rsp
    mov     rsi, rax
    call    csv_row_start
    mov     cursor, rax
.advanced:
    cmp     cursor, limit
    jb      .next_block
    xor     edx, edx
.done:
    mov     rax, lines
    restore
    ret

.general_row:
    mov     rdi, [rsp + block.worker]
    mov     rsi, cursor
    mov     rdx, limit
    call    rows_parse_one
    add     lines, rax
    mov     cursor, rcx
    test    edx, edx
    jz      .advanced
    jmp     .done
endproc

; csv_begin: set what all the blocks of a chunk share.
;   in: rdi = block*; rsi, rdx = the chunk's start and end; rcx = worker*
proc csv_begin
    alias   state,   rdi
    alias   columns, r8
    alias   first,   r9
    alias   key,     r10

    mov     [state + block.worker], rcx
    mov     [state + block.limit], rdx
    mov     word [state + block.before], BEFORE_BLOCK

    ; The memo can hold a key whose columns stand side by side, in their order.
    mov     qword [state + block.least_fill], -MEMO_TEXT_SIZE
    lea     columns, [dialect_columns + SLOT_KEYS * 8]
    mov     first, [columns]
    xor     key.d, key.d
.next_key:
    cmp     key, [request_key_count]
    je      .spanned
    lea     rax, [first + key]
    inc     key
    cmp     rax, [columns + (key - 1) * 8]
    je      .next_key
    mov     qword [state + block.least_fill], 1
    xor     key.d, key.d
.spanned:
    lea     rax, [state + BLOCK_SEPARATORS + first * ENTRY_SIZE]
    mov     [state + block.key_starts], rax
    lea     rax, [rax + key * ENTRY_SIZE]
    mov     [state + block.key_ends], rax

    lea     rdi, [rcx + worker.memo]
    neg     rsi
    add     rsi, rdx
    jmp     memo_prepare
endproc

; csv_row_start: find where a row of a block starts.
;   in:    rdi = block*, rsi = the row, or the number of rows for what follows them
;   out:   rax = its address; only rdi and rsi change besides
;   reads: as split_next_line
proc csv_row_start
    mov     rax, [rdi + block.start]
    test    rsi, rsi
    jz      .done
    movzx   esi, word [rdi + BLOCK_LINE_ENDS + (rsi - 1) * ENTRY_SIZE]
    add     rax, rsi
    mov     rsi, [rdi + block.limit]
    mov     rdi, rax
    jmp     split_next_line
.done:
    ret
endproc

; csv_gather: note where each row of an indexed block has its fields, and what
; its value ends with.
;   in:    rdi = block*, with at least one row
;   reads: 8 bytes before the block
proc csv_gather
    alias   state,  rbx
    alias   first,  rbp         ; the entry before the row's first field
    alias   index,  r8
    alias   fields, r9
    alias   values, r10         ; the separators, from the value's column on
    alias   text,   r11
    alias   last,   r12         ; the entry that should be the row's line end
    alias   start,  rcx
    alias   end,    rdx
    save    state, first, last

    mov     state, rdi
    mov     text, [state + block.start]
    mov     fields, [dialect_fields]
    mov     values, [dialect_columns + SLOT_VALUE * 8]
    lea     values, [state + BLOCK_SEPARATORS + values * ENTRY_SIZE]
    mov     first, -1
    xor     index.d, index.d

.next_row:
    lea     last, [first + fields]
    cmp     last, [state + block.entries]
    jae     .misfit
    movzx   eax, word [state + BLOCK_LINE_ENDS + index * ENTRY_SIZE]
    cmp     ax, [state + BLOCK_SEPARATORS + last * ENTRY_SIZE]
    jne     .misfit
    cmp     byte [request_comment], 0
    jne     .maybe_comment
.ordinary:
    mov     [state + block.firsts + index * ENTRY_SIZE], first.w
    movsx   start, word [values + first * ENTRY_SIZE]
    movzx   end.d, word [values + (first + 1) * ENTRY_SIZE]
    mov     first, last
.pass_byte:
    inc     start
    cmp     byte [text + start], QUOTE
    jbe     .quote_or_control
.collect:
    mov     rax, [text + end - 8]
    mov     [state + block.numbers + index * 8], rax
    sub     end.d, start.d
.advance:
    mov     [state + block.sizes + index * ENTRY_SIZE], end.w
    inc     index
    cmp     index, [state + block.rows]
    jb      .next_row
    restore
    ret

.quote_or_control:
    jne     .blank_or_control
    inc     start
    dec     end
    jmp     .collect
    ; Within a field, an LF can only be the rest of the CRLF before it.
.blank_or_control:
    cmp     start, end
    je      .collect
    cmp     byte [text + start], LF
    je      .pass_byte
    cmp     byte [text + start], ' '
    je      .pass_byte
    jmp     .collect

.maybe_comment:
    mov     rdi, state
    mov     rsi, index
    call    csv_row_start
    mov     cl, [request_comment]
    cmp     cl, [rax]
    jne     .ordinary
.misfit:
    movzx   eax, word [state + BLOCK_LINE_ENDS + index * ENTRY_SIZE]
.pass_field:
    inc     first
    cmp     ax, [state + BLOCK_SEPARATORS + first * ENTRY_SIZE]
    jne     .pass_field
    xor     end.d, end.d
    jmp     .advance
endproc
