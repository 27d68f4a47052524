; The CSV scanner's second step: checking each row's field count, and copying its
; value and key into dense arrays, where the later steps find them at once.

%include "include/macros.inc"
%include "1brc/fields/csv.inc"
%include "1brc/parse/split.inc"
%include "1brc/parse/layout.inc"

VECTOR equ 16

; extract_block: fill the arrays of an indexed block, but for .slots.
;   in:    rdi = block*, with at least one row
;   reads: 8 bytes before the block, and KEY_CACHE_TEXT_SIZE after it
proc extract_block
    alias   state,  rbx
    alias   first,  rbp         ; the entry before the row's first field
    alias   index,  r8
    alias   copy,   r9          ; the row's place in .texts
    alias   values, r10         ; the separators, from the value's column on
    alias   text,   r11
    alias   last,   r12         ; the entry that should be the row's line end
    alias   starts, r13
    alias   ends,   r14
    alias   filler, r15
    alias   start,  rcx
    alias   end,    rdx
    save    state, first, last, starts, ends, filler

    mov     state, rdi
    mov     text, [state + block.start]
    mov     starts, [state + block.key_starts]
    mov     ends, [state + block.key_ends]
    mov     values, [the_layout + layout.bindings + SLOT_VALUE * binding_size]
    lea     values, [state + BLOCK_SEPARATORS + values * ENTRY_SIZE]
    lea     filler, [key_cache_filler]
    lea     copy, [state + block.texts]
    mov     first, -1
    xor     index.d, index.d

.next_row:
    mov     last, [the_layout + layout.fields]
    add     last, first
    cmp     last.d, [state + block.entries]
    jae     .misfit
    movzx   eax, word [state + BLOCK_LINE_ENDS + index * ENTRY_SIZE]
    cmp     ax, [state + BLOCK_SEPARATORS + last * ENTRY_SIZE]
    jne     .misfit
    cmp     byte [the_plan + plan.comment], 0
    jne     .maybe_comment
.ordinary:
    mov     [state + block.firsts + index * ENTRY_SIZE], first.w

    movsx   start, word [starts + first * ENTRY_SIZE]
    movsx   end, word [ends + first * ENTRY_SIZE]
    movdqu  xmm0, [text + start + 1]
    movdqu  xmm1, [text + start + 1 + VECTOR]
    sub     start, end
    cmp     start, [state + block.least_fill]
    jl      .long_key
    movdqu  xmm2, [filler + start]
    movdqu  xmm3, [filler + start + VECTOR]
    por     xmm0, xmm2
    por     xmm1, xmm3
    movdqa  [copy], xmm0
    movdqa  [copy + VECTOR], xmm1

.value:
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
    add     copy, KEY_CACHE_TEXT_SIZE
    inc     index
    cmp     index, [state + block.rows]
    jb      .next_row
    restore
    ret

.long_key:
    mov     word [copy], KEY_CACHE_NO_TEXT
    jmp     .value

.quote_or_control:
    jne     .blank_or_control
    cmp     byte [the_layout + layout.challenge], 0
    jne     .no_value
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
    mov     cl, [the_plan + plan.comment]
    cmp     cl, [rax]
    jne     .ordinary
.misfit:
    movzx   eax, word [state + BLOCK_LINE_ENDS + index * ENTRY_SIZE]
.pass_field:
    inc     first
    cmp     ax, [state + BLOCK_SEPARATORS + first * ENTRY_SIZE]
    jne     .pass_field
.no_value:
    xor     end.d, end.d
    jmp     .advance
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
