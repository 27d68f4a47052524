; The CSV scanner's last step: dealing the numbers to their keys. The straight
; path is for a short number and a key of one column that lies ready in the
; input. Other numbers and keys borrow parts of the general parser, and a row
; with anything wrong goes to it whole.

%include "include/macros.inc"
%include "simd/search.inc"
%include "1brc/csv.inc"
%include "1brc/dialect.inc"
%include "1brc/numeral.inc"
%include "1brc/split.inc"
%include "1brc/worker.inc"

; deal_block: add the rows of a block to the worker's table.
;   in:    rdi = block*, with its numbers read
;   out:   rax = rows taken, before the bad one if there is one; edx = 1 if so
;   reads: INPUT_PADDING past the block
proc deal_block
    alias   state, rbx
    alias   self,  rbp
    alias   index, r12
    alias   text,  r13
    alias   low,   r14
    alias   high,  r15
    alias   start, rsi
    alias   end,   rdx
    save    state, self, index, text, low, high

    mov     state, rdi
    mov     self, [state + block.worker]
    mov     text, [state + block.start]
    xor     index.d, index.d

.next_row:
    mov     ecx, [state + block.numbers + index * 8 + short_number.places]
    cmp     ecx, [self + worker.places]
    ja      .unusual_number
.short_number:
    movsxd  rax, dword [state + block.numbers + index * 8 + short_number.digits]
    lea     rdx, [numeral_powers + STATS_DECIMALS * 8]
    neg     rcx
    imul    qword [rdx + rcx * 8]
.have_number:
    mov     low, rax
    mov     high, rdx

    cmp     qword [request_key_count], 1
    jne     .built_key
    movsx   rax, word [state + block.firsts + index * ENTRY_SIZE]
    add     rax, [dialect_columns + SLOT_KEYS * 8]
    movsx   start, word [state + BLOCK_SEPARATORS + rax * ENTRY_SIZE]
    movzx   end.d, word [state + BLOCK_SEPARATORS + (rax + 1) * ENTRY_SIZE]
    lea     start, [text + start + 1]
    add     end, text
.check_key:
    cmp     byte [start], QUOTE
    jbe     .quote_or_control
    cmp     byte [end - 1], ' '
    jbe     .built_key
.key_in_place:
    sub     end, start
.have_key:
    lea     rdi, [self + worker.table]
    call    table_find
    lea     rdi, [rax + entry.stats]
    mov     rsi, low
    mov     rdx, high
    call    stats_add
.advance:
    inc     index
    cmp     index, [state + block.rows]
    jb      .next_row
    xor     edx, edx
.done:
    mov     rax, index
    restore
    ret

.quote_or_control:
    je      .quoted_key
    cmp     start, end
    je      .key_in_place
    cmp     byte [start], LF
    jne     .built_key
    inc     start
    jmp     .check_key
    ; The text is ready if the next quote is the last.
.quoted_key:
    lea     rdi, [start + 1]
    mov     rsi, end
    call    search_quote
    mov     start, rdi
    dec     end
    cmp     rax, end
    je      .key_in_place
.built_key:
    mov     rdi, state
    mov     rsi, index
    call    deal_build_key
    mov     rsi, rax
    jmp     .have_key

.unusual_number:
    cmp     ecx, NUMBERS_MOST_PLACES
    ja      .long_number
    mov     [self + worker.places], rcx
    lea     eax, [rcx - 1]
    cmp     rax, [self + worker.decimals]
    jbe     .short_number
    mov     [self + worker.decimals], rax
    jmp     .short_number
.long_number:
    mov     rdi, state
    mov     rsi, index
    call    deal_parse_number
    test    ecx, ecx
    jnz     .general_row
    cmp     r8, [self + worker.decimals]
    jbe     .have_number
    mov     [self + worker.decimals], r8
    jmp     .have_number

.general_row:
    mov     rdi, state
    mov     rsi, index
    call    csv_row_start
    mov     rdi, self
    mov     rsi, rax
    mov     rdx, [state + block.limit]
    call    rows_parse_one
    test    edx, edx
    jz      .advance
    jmp     .done
endproc

; deal_parse_number: read a row's value with the general number parser.
;   in:    rdi = block*, rsi = the row
;   out:   as numeral_parse, but ecx is only 0 or not
;   reads: as numeral_parse
proc deal_parse_number
    alias   state, rdi

    movsx   rax, word [state + block.firsts + rsi * ENTRY_SIZE]
    movzx   edx, word [state + block.sizes + rsi * ENTRY_SIZE]
    test    edx, edx
    jz      .no_text
    add     rax, [dialect_columns + SLOT_VALUE * 8]
    movzx   esi, word [state + BLOCK_SEPARATORS + (rax + 1) * ENTRY_SIZE]
    add     rsi, [state + block.start]
    xor     eax, eax
    cmp     byte [rsi - 1], QUOTE
    sete    al
    sub     rsi, rax
    mov     rdi, rsi
    sub     rdi, rdx
    jmp     numeral_parse
.no_text:
    mov     ecx, PROBLEM_MISSING
    ret
endproc

; deal_build_key: give a row's key, whatever its fields hold.
;   in:    rdi = block*, rsi = the row
;   out:   rax = key, padded for table_find; rdx = its size
;   reads: INPUT_PADDING past the row
proc deal_build_key
    alias   state, rbx
    alias   first, rbp
    alias   key,   r12
    save    state, first, key
    frame   MAX_KEY_COLUMNS * field_size

    mov     state, rdi
    movsx   first, word [state + block.firsts + rsi * ENTRY_SIZE]
    mov     key, [request_key_count]
    mov     rsi, [state + block.limit]
.next_key:
    dec     key
    js      .join
    lea     rax, [dialect_columns + SLOT_KEYS * 8]
    mov     rax, [rax + key * 8]
    add     rax, first
    movsx   rdi, word [state + BLOCK_SEPARATORS + rax * ENTRY_SIZE]
    add     rdi, [state + block.start]
    xor     eax, eax
    cmp     word [rdi], CRLF
    sete    al
    lea     rdi, [rdi + rax + 1]
    imul    edx, key.d, field_size
    add     rdx, rsp
    call    split_field
    jmp     .next_key
.join:
    mov     rdi, [state + block.worker]
    add     rdi, worker.key_buffer
    mov     rsi, rsp
    mov     rdx, [request_key_count]
    call    rowkey_build
    restore
    ret
endproc
