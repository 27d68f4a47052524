; The stage for long keys, which AVX2 and AVX-512 share but for the handling of vectors.
;
; The rows are listed first, and no branch depends on a row's size. One pass then hashes
; them, a second finds and prefetches their entries, and a third compares and counts. The
; including file defines:
;
;   LISTS_OVERLONG    1 if a listed key may exceed LONG_KEY_SIZE, by batch.name_sizes
;   hash_long_row     with `row`, and its offset in rax: the eight parts of its hash, into ymm0
;   compare_long_row  likewise: set ZF if the entry `found` has the row's key

; begin_long_rows: name and save the general registers.
%macro begin_long_rows 0
    alias   self,          rdi
    alias   longest,       rsi      ; an argument, if the kernel knows it
    alias   row,           rdx
    alias   addend,        rax
    alias   keys,          r8
    alias   count,         r9
    alias   images,        r10      ; plus an offset, a row aligned with an entry's key
    alias   displacements, r11
    alias   entries,       rbx
    alias   bucket_shift,  rbp
    alias   home_shift,    r12
    alias   index,         r13
    alias   found,         r14
    save    entries, bucket_shift, home_shift, index, found
%endmacro

; store_long_hash: add up the eight parts of a hash in ymm0, to two. Clobbers ymm1.
%macro store_long_hash 0
    vextracti128 xmm1, ymm0, 1
    vpaddd  xmm0, xmm0, xmm1
    vpunpckhqdq xmm1, xmm0, xmm0
    vpaddd  xmm0, xmm0, xmm1
    vmovq   [self + batch.long_hashes + (index - 1) * 8], xmm0
%endmacro

; find_long_entry: leave in `found` the distance from `entries` of a stored hash's entry.
; Clobbers rax and rcx.
%macro find_long_entry 0
    mov     eax, [self + batch.long_hashes + (index - 1) * 8]
    add     eax, [self + batch.long_hashes + (index - 1) * 8 + 4]
    mov     ecx, eax
    imul    ecx, [keys + lookup.bucket_factor]
    shrx    ecx, ecx, bucket_shift.d
    movzx   ecx, word [displacements + rcx * 2]
    imul    eax, [keys + lookup.home_factor]
    shrx    eax, eax, home_shift.d
    and     eax, [keys + lookup.home_mask]
    xor     eax, ecx
    imul    found.d, eax, LONG_SCALE
%endmacro

; count_long_rows: the three passes over `count` rows in batch.long_rows, and the function's end.
%macro count_long_rows 0
    mov     index.d, count.d
    test    index.d, index.d
    jz      .done
    mov     images, [self + batch.origin]
    sub     images, cached.key - 1
    mov     keys, [self + batch.long_keys]
    mov     entries, [keys + lookup.entries]
    mov     displacements, [keys + lookup.displacements]
    mov     bucket_shift.d, [keys + lookup.bucket_shift]
    mov     home_shift.d, [keys + lookup.home_shift]

align 32
.next_hash:
    movzx   row.d, word [self + batch.long_rows + (index - 1) * 2]
    %if LISTS_OVERLONG
        cmp     dword [self + batch.name_sizes + row * 4], LONG_KEY_SIZE
        jae     .hashed
    %endif
    movzx   eax, word [self + batch.ends + row * 2]
    hash_long_row
    store_long_hash
.hashed:
    dec     index.d
    jnz     .next_hash

    mov     index.d, count.d
.next_place:
    find_long_entry
    mov     [self + batch.places + (index - 1) * 4], found.d
    prefetcht0 [entries + found]
    prefetcht0 [entries + found + CACHE_LINE]
    dec     index.d
    jnz     .next_place

align 32
.next_match:
    movzx   row.d, word [self + batch.long_rows + (count - 1) * 2]
    %if LISTS_OVERLONG
        cmp     dword [self + batch.name_sizes + row * 4], LONG_KEY_SIZE
        jae     .leave
    %endif
    movzx   eax, word [self + batch.ends + row * 2]
    mov     found.d, [self + batch.places + (count - 1) * 4]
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
%endmacro
