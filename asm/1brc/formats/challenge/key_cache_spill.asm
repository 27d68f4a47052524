; Spilling: the key cache's counts, sums and limits are added to the worker's entries,
; before a count can outgrow its bits, and at the end.

%include "include/macros.inc"
%include "1brc/table/cache.inc"
%include "1brc/formats/challenge/key_cache.inc"

; key_cache_spill: move the larger counts, with their sums and limits, to the worker's entries.
;   in:    rdi = key_cache*; esi = the least count to move, a power of 2
;   out:   nothing
proc key_cache_spill
    alias   record, r12     ; owner*
    alias   large,  r13     ; the bits of a count that is to be moved
    save    self=rdi, found, record, large

    mov     large.d, 1 << COUNT_BITS
    sub     large.d, esi
    mov     found, [self + lookup.entries]
    mov     record, [self + key_cache.owners]
    jmp     .check

    ; Which places are free is unpredictable. For those, the test reads a key size of 0.
.next_place:
    mov     rdx, [record + owner.key_size]
    test    rdx, rdx
    mov     rsi, found
    cmovz   rsi, record
    test    [rsi + cached.sum], large.d
    jnz     .is_large
.advance:
    add     found, [self + key_cache.entry_size]
    add     record, owner_size
.check:
    cmp     record, [self + key_cache.heads]    ; which follow the owners
    jb      .next_place
    restore
    ret

.is_large:
    cmp     rdx, SCRATCH_OWNER
    je      .advance
    invoke  key_cache_spill_key, [self + key_cache.groups], rsi, rdx
    jmp     .advance
endproc

; narrow_value FIELD: store the tenths of the addend in rax as a narrow value.
%macro narrow_value 1
    sar     rax, COUNT_BITS
    imul    rax, NARROW_ONE / 10
    mov     [rsp + %1], rax
%endmacro

; key_cache_spill_key: add one name's figures to its entry, and clear its sum.
;   in:    rdi = the worker's cache*; rsi = cached*; rdx = the size of its name
;   fails: with a message, without memory
proc key_cache_spill_key
    save    groups=rdi, name, size
    frame   totals_size

    lea     name, [rsi + cached.key]
    mov     size, rdx
    mov     rax, [rsi + cached.sum]
    mov     qword [rsi + cached.sum], 0
    mov     edx, eax
    and     edx, (1 << COUNT_BITS) - 1
    mov     [rsp + totals.rows], rdx
    narrow_value totals.sum
    movsxd  rax, dword [rsi + cached.least]
    narrow_value totals.least
    movsxd  rax, dword [rsi + cached.most]
    narrow_value totals.most

    invoke  hash_key, name, size
    invoke  map_find, groups, name, size, rax
    invoke  shape_add_summary, [groups + map.shape], rax, rsp
    mov     rdi, groups
    restore
    jmp     cache_trim
endproc
