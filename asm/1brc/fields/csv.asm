; The CSV scanner. It takes a chunk in blocks that fit the first-level cache, and
; each block in five short loops. One long loop would wait on each row's chain of
; dependent instructions; in a short one, the processor overlaps many rows.
;
;   1. fields_index lists where the fields and rows end.
;   2. extract_block checks each row's field count, and collects its value and key.
;   3. numbers_read turns the values into numbers, several at a time.
;   4. key_cache_locate hashes the keys.
;   5. aggregate_block adds each number to its key's statistics.
;
; Columns that nobody asked for cost only the first. A row that any step doubts
; goes to the general parser, as does one that is longer than a block.

%include "include/macros.inc"
%include "runtime/cpu.inc"
%include "1brc/fields/csv.inc"
%include "1brc/parse/layout.inc"
%include "1brc/parse/split.inc"
%include "1brc/fields/worker.inc"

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
    alias   state,  r14
    ; The options that only the general parser knows.
    movzx   eax, word [the_plan + plan.thousands]
    or      al, [the_plan + plan.quotes]
    or      al, [the_plan + plan.comment]
    or      al, [the_layout + layout.log]
    or      rax, [the_plan + plan.missing_count]
    jnz     rows_parse
    save    cursor, limit, lines, tier, state
    frame   block_size + CACHE_LINE

    lea     state, [rsp + CACHE_LINE - 1]
    and     state, -CACHE_LINE
    mov     cursor, rsi
    mov     limit, rdx
    xor     lines.d, lines.d
    mov     rcx, rdi
    mov     rdi, state
    call    csv_begin
    call    cpu_tier
    mov     tier.d, eax

.next_block:
    mov     [state + block.start], cursor
    mov     rdi, cursor
    lea     rsi, [cursor + FIELDS_BLOCK]
    cmp     rsi, limit
    cmova   rsi, limit
    mov     edx, [the_layout + layout.delimiter]
    lea     rcx, [state + block.index]
    offset_at rax, csv_indexers, tier
    call    rax
    test    rax, rax
    jz      .general_row
    mov     ecx, MOST_ROWS
    cmp     rax, rcx
    cmova   rax, rcx
    mov     [state + block.rows], rax
    mov     [state + block.entries], edx

    mov     rdi, state
    call    extract_block

    lea     rdi, [state + block.numbers]
    lea     rsi, [state + block.sizes]
    mov     rdx, [state + block.rows]
    mov     ecx, '.'
    mov     eax, ','
    cmp     byte [the_plan + plan.decimal_comma], 0
    cmovne  ecx, eax
    offset_at rax, csv_readers, tier
    call    rax

    mov     rdi, [state + block.worker]
    add     rdi, worker.key_cache
    lea     rsi, [state + block.texts]
    mov     rdx, [state + block.rows]
    lea     rcx, [state + block.slots]
    call    key_cache_locate

    mov     rdi, state
    call    aggregate_block
    add     lines, rax
    test    edx, edx
    jnz     .done
    mov     rdi, state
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
    mov     rdi, [state + block.worker]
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

    ; The key_cache can hold a key whose columns stand side by side, in their order.
    mov     qword [state + block.least_fill], -KEY_CACHE_TEXT_SIZE
    lea     columns, [the_layout + layout.bindings + SLOT_KEYS * binding_size]
    mov     first, [columns]
    xor     key.d, key.d
.next_key:
    cmp     key, [the_plan + plan.key_count]
    je      .spanned
    lea     rax, [first + key]
    inc     key
    add     columns, binding_size
    cmp     rax, [columns - binding_size]
    je      .next_key
    mov     qword [state + block.least_fill], 1
    xor     key.d, key.d
.spanned:
    lea     rax, [state + BLOCK_SEPARATORS + first * ENTRY_SIZE]
    mov     [state + block.key_starts], rax
    lea     rax, [rax + key * ENTRY_SIZE]
    mov     [state + block.key_ends], rax

    lea     rdi, [rcx + worker.key_cache]
    neg     rsi
    add     rsi, rdx
    jmp     key_cache_prepare
endproc
