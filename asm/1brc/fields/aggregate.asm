; The CSV scanner's last step: dealing the numbers to their keys. The straight
; path is for a short number and a key that the key_cache knows. Other numbers and
; keys borrow parts of the general parser, and a row with anything wrong goes to
; it whole.

%include "include/macros.inc"
%include "1brc/fields/csv.inc"
%include "1brc/parse/layout.inc"
%include "1brc/parse/number.inc"
%include "1brc/parse/split.inc"
%include "1brc/fields/worker.inc"

VECTOR equ 16

; Up to this many keys, the key_cache gains by learning each one at once.
KEY_CACHE_KEYS equ 32 * KIB

; note_decimals: bring `usual` up to date. Only the general parser raises the decimals.
%macro note_decimals 0
    mov     usual.d, NUMBERS_MOST_PLACES - 1
    cmp     usual, [self + worker.decimals]
    cmova   usual, [self + worker.decimals]
    inc     usual
%endmacro

; aggregate_block: add the rows of a block to the worker's table.
;   in:    rdi = block*, with its numbers read
;   out:   rax = rows taken, before the bad one if there is one; edx = 1 if so
;   reads: INPUT_PADDING past the block
proc aggregate_block
    alias   state,  rbx
    alias   self,   rbp
    alias   index,  r12
    alias   text,   r13         ; the row's, in block.texts
    alias   powers, r14
    alias   usual,  r15         ; the most places that add nothing to worker.decimals
    alias   low,    r8
    alias   high,   rdx
    alias   slot,   rdi
    alias   found,  rsi         ; the key's entry, which starts with its stats
    save    state, self, index, text, powers, usual

    mov     state, rdi
    mov     self, [state + block.worker]
    lea     text, [state + block.texts]
    lea     powers, [number_powers + STATS_DECIMALS * 8]
    xor     index.d, index.d
    note_decimals

.next_row:
    mov     ecx, [state + block.numbers + index * 8 + short_number.places]
    cmp     ecx, usual.d
    ja      .unusual_number
    movsxd  rax, dword [state + block.numbers + index * 8 + short_number.digits]
    neg     rcx
    imul    qword [powers + rcx * 8]
.have_number:
    mov     low, rax

    mov     slot, [state + block.slots + index * 8]
    movdqa  xmm0, [text]
    movdqa  xmm1, [text + VECTOR]
    pcmpeqb xmm0, [slot + key_cache_slot.text]
    pcmpeqb xmm1, [slot + key_cache_slot.text + VECTOR]
    pand    xmm0, xmm1
    pmovmskb eax, xmm0
    cmp     eax, (1 << VECTOR) - 1
    jne     .new_key
    mov     found, [slot + key_cache_slot.entry]

    ; What stats_add does for a value between the extremes.
    cmp     low, [found + stats.min]
    mov     rax, high
    sbb     rax, [found + stats.min + 8]
    jl      .new_extreme
    cmp     [found + stats.max], low
    mov     rax, [found + stats.max + 8]
    sbb     rax, high
    jl      .new_extreme
    mov     rax, high
    sar     rax, 63
    add     [found + stats.sum], low
    adc     [found + stats.sum + 8], high
    adc     [found + stats.sum + 16], rax
    inc     qword [found + stats.count]
.advance:
    add     text, KEY_CACHE_TEXT_SIZE
    inc     index
    cmp     index, [state + block.rows]
    jb      .next_row
    xor     edx, edx
.done:
    mov     rax, index
    restore
    ret

.new_extreme:
    mov     rdi, found
    mov     rsi, low
    call    stats_add
    jmp     .advance

.new_key:
    mov     rdi, state
    mov     rsi, index
    cmp     byte [the_layout + layout.challenge], 0
    jne     .new_name
    mov     rcx, low
    call    aggregate_add_row
.remember:
    test    rax, rax
    jz      .advance
    cmp     word [text], KEY_CACHE_NO_TEXT
    je      .advance
    mov     slot, [state + block.slots + index * 8]
    movdqa  xmm0, [text]
    movdqa  xmm1, [text + VECTOR]
    movdqa  [slot + key_cache_slot.text], xmm0
    movdqa  [slot + key_cache_slot.text + VECTOR], xmm1
    mov     [slot + key_cache_slot.entry], rax
    jmp     .advance

    ; The index follows CSV's rules, so the general parser must vouch for a name.
.new_name:
    mov     qword [self + worker.last_entry], 0
    call    aggregate_general_row
    mov     rax, [self + worker.last_entry]
    test    edx, edx
    jz      .remember
    jmp     .done

.unusual_number:
    cmp     ecx, NUMBERS_MOST_PLACES
    jbe     .general_row
    mov     rdi, state
    mov     rsi, index
    call    aggregate_parse_number
    test    ecx, ecx
    jnz     .general_row
    cmp     r8, [self + worker.decimals]
    jbe     .have_number
.general_row:
    mov     rdi, state
    mov     rsi, index
    call    aggregate_general_row
    note_decimals
    test    edx, edx
    jz      .advance
    jmp     .done
endproc

; aggregate_general_row: hand a row to the general parser.
;   in:  rdi = block*, rsi = the row
;   out: edx = 1 if it is bad, else 0
proc aggregate_general_row
    mov     rcx, [rdi + block.worker]
    mov     rdx, [rdi + block.limit]
    call    csv_row_start
    mov     rdi, rcx
    mov     rsi, rax
    jmp     rows_parse_one
endproc

; aggregate_parse_number: read a row's value with the general number parser.
;   in:    rdi = block*, rsi = the row
;   out:   as number_parse, but ecx is only 0 or not
;   reads: as number_parse
proc aggregate_parse_number
    alias   state, rdi

    movsx   rax, word [state + block.firsts + rsi * ENTRY_SIZE]
    movzx   edx, word [state + block.sizes + rsi * ENTRY_SIZE]
    test    edx, edx
    jz      .no_text
    add     rax, [the_layout + layout.bindings + SLOT_VALUE * binding_size]
    movzx   esi, word [state + BLOCK_SEPARATORS + (rax + 1) * ENTRY_SIZE]
    add     rsi, [state + block.start]
    xor     eax, eax
    cmp     byte [rsi - 1], QUOTE
    sete    al
    sub     rsi, rax
    mov     rdi, rsi
    sub     rdi, rdx
    lea     rdx, [the_layout]
    call    number_parse
    and     r8d, NUMBER_DECIMALS
    ret
.no_text:
    mov     ecx, PROBLEM_MISSING
    ret
endproc

; aggregate_add_row: count a row under its key, whatever the key's fields hold.
;   in:    rdi = block*, rsi = the row, rdx:rcx = its value
;   out:   as table_add
;   reads: INPUT_PADDING past the row
proc aggregate_add_row
    alias   state, rbx
    alias   first, rbp
    alias   key,   r12
    alias   low,   r13
    alias   high,  r14
    save    state, first, key, low, high
    frame   MAX_KEY_COLUMNS * field_size

    mov     low, rcx
    mov     high, rdx
    mov     state, rdi
    movsx   first, word [state + block.firsts + rsi * ENTRY_SIZE]
    mov     key, [the_plan + plan.key_count]
    mov     rsi, [state + block.limit]
.next_key:
    dec     key
    js      .join
    lea     rax, [the_layout + layout.bindings + SLOT_KEYS * binding_size]
    imul    ecx, key.d, binding_size
    mov     rax, [rax + rcx]
    add     rax, first
    movsx   rdi, word [state + BLOCK_SEPARATORS + rax * ENTRY_SIZE]
    add     rdi, [state + block.start]
    xor     eax, eax
    cmp     word [rdi], CRLF
    sete    al
    lea     rdi, [rdi + rax + 1]
    imul    edx, key.d, field_size
    add     rdx, rsp
    lea     rcx, [the_layout]
    call    split_field
    jmp     .next_key
.join:
    mov     rdi, [state + block.worker]
    add     rdi, worker.key_buffer
    mov     rsi, rsp
    call    key_of_fields
    mov     rdi, [state + block.worker]
    add     rdi, worker.table
    mov     rsi, rax
    mov     rcx, low
    mov     r8, high
    mov     r9d, KEY_CACHE_KEYS
    restore
    jmp     table_add
endproc
