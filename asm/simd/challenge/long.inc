; The stage for long keys, which AVX2 and AVX-512 share but for the handling of vectors.
;
; The rows are listed first, and no branch depends on a row's size. One pass then finds and
; prefetches their entries, and a second compares and counts. The including file defines:
;
;   load_key_size     the size of the key of `row`, into rcx
;   hash_long_row     with that size, and the row's offset in rax: the eight parts of its
;                     hash, into ymm0
;   compare_long_row  likewise: set ZF if the entry `found` has the row's key

; begin_long_rows: name, save and load the general registers.
%macro begin_long_rows 0
    alias   self,          rdi
    alias   images,        rsi      ; plus an offset, a row aligned with an entry's key
    alias   row,           rdx
    alias   found,         r15
    alias   addend,        rax
    alias   keys,          r8
    alias   count,         r9
    alias   masks,         r10
    alias   displacements, r11
    alias   entries,       rbx
    alias   bucket_shift,  rbp
    alias   home_shift,    r12
    alias   index,         r13
    alias   longest,       r14      ; the argument in esi, if there is one
    save    entries, bucket_shift, home_shift, index, longest, found

    mov     longest.d, esi
    mov     images, [self + batch.origin]
    sub     images, cached.key - 1
    mov     keys, [self + batch.long_keys]
    mov     entries, [keys + lookup.entries]
    mov     displacements, [keys + lookup.displacements]
    mov     bucket_shift.d, [keys + lookup.bucket_shift]
    mov     home_shift.d, [keys + lookup.home_shift]
%endmacro

; find_long_entry: add up the eight parts of a hash in ymm0, and leave in `found`
; its entry's distance from `entries`. Clobbers rax, rcx, ymm0 and ymm1.
%macro find_long_entry 0
    vextracti128 xmm1, ymm0, 1
    vpaddd  xmm0, xmm0, xmm1
    vpunpckhqdq xmm1, xmm0, xmm0
    vpaddd  xmm0, xmm0, xmm1
    vmovq   rax, xmm0
    rorx    rcx, rax, 32
    add     eax, ecx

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

; count_long_rows: the two passes over `count` rows in batch.long_rows, and the function's end.
%macro count_long_rows 0
    mov     index.d, count.d
    test    index.d, index.d
    jz      .done
.next_hash:
    movzx   row.d, word [self + batch.long_rows + (index - 1) * 2]
    load_key_size
    cmp     ecx, LONG_KEY_SIZE
    ja      .hashed
    movzx   eax, word [self + batch.ends + row * 2]
    hash_long_row
    find_long_entry
    mov     [self + batch.places + (index - 1) * 4], found.d
    prefetcht0 [entries + found]
    prefetcht0 [entries + found + CACHE_LINE]
.hashed:
    dec     index.d
    jnz     .next_hash

.next_match:
    movzx   row.d, word [self + batch.long_rows + (count - 1) * 2]
    load_key_size
    cmp     ecx, LONG_KEY_SIZE
    ja      .leave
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
