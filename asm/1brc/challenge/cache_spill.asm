; Spilling: a cache's narrow sums and limits go into the exact statistics of the
; worker's table.

%use ifunc
%include "include/macros.inc"
%include "1brc/challenge/cache.inc"
%include "1brc/table/table.inc"

UNITS_PER_TENTH equ 100_000_000_000_000_000

; cache_spill: move the larger counts, with their sums and limits, into the table.
;   in:    rdi = cache*; esi = the least count to move, a power of 2
;   out:   nothing
proc cache_spill
    alias   self,   rbx
    alias   bucket, rbp
    alias   link,   r12
    alias   large,  r13     ; the bits of a count that is to be moved
    save    self, bucket, link, large

    mov     self, rdi
    mov     large.d, 1 << COUNT_BITS
    sub     large.d, esi
    mov     bucket, [self + cache.buckets]
.next_bucket:
    dec     bucket
    js      .done
    mov     rax, [self + cache.heads]
    mov     link.d, [rax + bucket * 4]
.next_key:
    sub     link.d, 1
    jc      .next_bucket
    mov     rsi, [self + cache.entry_size]
    shr     esi, ilog2e(PLACE_SCALE)
    imul    rsi, link
    add     rsi, [self + lookup.entries]
    owner_of rdi, link
    mov     link.d, [rdi + owner.next]
    mov     rdx, [rsi + cached.sum]
    test    edx, large.d
    jz      .next_key

    mov     qword [rsi + cached.sum], 0
    mov     rdi, [rdi + owner.entry]
    call    cache_spill_key
    jmp     .next_key
.done:
    restore
    ret
endproc

; widen FIELD: store the tenths of the addend in rax as a 128-bit value. Clobbers rdx.
%macro widen 1
    sar     rax, COUNT_BITS
    imul    units
    mov     [rsp + %1], rax
    mov     [rsp + %1 + 8], rdx
%endmacro

; cache_spill_key: add one key's limits and sum to its exact statistics.
;   in:    rdi = entry*; rsi = cached*; rdx = the sum of its addends
;   out:   nothing
proc cache_spill_key
    alias   units, rcx
    frame   stats_size

    mov     units, UNITS_PER_TENTH
    mov     rax, rdx
    and     edx, (1 << COUNT_BITS) - 1
    mov     [rsp + stats.count], rdx
    widen   stats.sum
    sar     rdx, 63
    mov     [rsp + stats.sum + 16], rdx
    movsxd  rax, dword [rsi + cached.least]
    widen   stats.min
    movsxd  rax, dword [rsi + cached.most]
    widen   stats.max

    ; This cannot overflow: nobody can read 2^64 rows.
    add     rdi, entry.stats
    mov     rsi, rsp
    call    stats_merge
    restore
    ret
endproc
