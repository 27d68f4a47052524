; The body of a challenge kernel's last stage, once `count` rows with long keys
; are in batch.long_rows. A first pass finds and prefetches their entries, and a
; second compares and counts. The including file defines three steps:
;
;   load_long_row     with `row`, and its key size in rcx: load the key
;   hash_long_row     leave the eight parts of its hash in ymm0
;   compare_long_row  set ZF if the entry `found` has that key

    mov     index.d, count.d
    test    index.d, index.d
    jz      .done
.next_hash:
    movzx   row.d, word [self + batch.long_rows + (index - 1) * 2]
    mov     ecx, [self + batch.key_sizes + row * 4]
    cmp     ecx, LONG_KEY_SIZE
    ja      .hashed
    load_long_row
    hash_long_row
    find_long_entry
    mov     [self + batch.long_entries + (index - 1) * 4], found.d
    prefetcht0 [entries + found]
    prefetcht0 [entries + found + CACHE_LINE]
.hashed:
    dec     index.d
    jnz     .next_hash

.next_match:
    movzx   row.d, word [self + batch.long_rows + (count - 1) * 2]
    mov     ecx, [self + batch.key_sizes + row * 4]
    cmp     ecx, LONG_KEY_SIZE
    ja      .leave
    load_long_row
    mov     found.d, [self + batch.long_entries + (count - 1) * 4]
    add     found, entries
    compare_long_row
    jnz     .leave
    movsxd  addend, dword [self + batch.addends + row * 4]
    add     [found + cached.sum], addend
    cmp     addend.d, [found + cached.least]
    jl      .new_limit
    cmp     addend.d, [found + cached.most]
    jg      .new_limit
.matched:
    dec     count.d
    jnz     .next_match
.done:
    vzeroupper
    restore
    ret

.new_limit:
    widen_limits found, addend.d, edx
    jmp     .matched

.leave:
    bts     [self + batch.left], row.d
    jmp     .matched
