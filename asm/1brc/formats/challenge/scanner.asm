; Setting up a worker's scanner for the challenge's format, and taking it down.

%include "include/macros.inc"
%include "runtime/cpu.inc"
%include "runtime/memory.inc"
%include "runtime/process.inc"
%include "1brc/steps/worker.inc"
%include "1brc/formats/challenge/budget.inc"
%include "1brc/formats/challenge/scanner.inc"

; The multiplier of Knuth's MMIX generator, which stretches the random bytes.
SEED_FACTOR equ 6364136223846793005

section .rodata
index_kernels: offsets challenge_index_sse2, challenge_index_avx2, challenge_index_avx512
aggregate_kernels:
    offsets challenge_aggregate_sse2, challenge_aggregate_avx2, challenge_aggregate_avx512
short_key_sizes: db SHORT_KEY_SIZE, ONE_LANE, SHORT_KEY_SIZE

; scanner_open: set up a worker's scanner.
;   in:    rdi = worker*
;   out:   rax = scanner*
;   fails: rax = 0 without memory
proc scanner_open
    save    self, parent=rdi

    invoke  memory_try, scanner_size
    mov     self, rax
    test    self, self
    jz      .done
    mov     [self + scanner.worker], parent
    lea     rax, [scanner_close]
    mov     [parent + worker.close], rax
    mov     qword [self + scanner.until_spill], BATCHES_PER_SPILL

    invoke  scanner_open_caches, self
    test    rax, rax
    js      .no_memory

    call    cpu_tier
    offset_at rcx, index_kernels, rax
    mov     [self + scanner.index], rcx
    offset_at rcx, aggregate_kernels, rax
    mov     [self + scanner.aggregate], rcx
    lea     rcx, [short_key_sizes]
    movzx   ecx, byte [rcx + rax]
    mov     [self + batch.short_key_size], rcx
    invoke  scanner_seed, &[self + batch.seeds]
.done:
    mov     rax, self
    restore
    ret

.no_memory:
    invoke  scanner_close, self
    xor     self.d, self.d
    jmp     .done
endproc

; scanner_open_caches: give a scanner empty key caches.
;   in:    rdi = scanner*, whose caches are zeroed
;   out:   rax = 0
;   fails: rax = -ENOMEM
proc scanner_open_caches
    save    self=rdi, groups

    xor     edi, edi
    sub     rdi, [self + scanner.claim]
    mov     qword [self + scanner.claim], 0
    call    budget_charge
    mov     groups, [self + scanner.worker]
    add     groups, worker.groups
    lea     rdi, [self + scanner.short_keys]
    mov     [self + batch.short_keys], rdi
    invoke  key_cache_open, rdi, SHORT_ENTRY_SIZE, groups
    test    rax, rax
    js      .done
    lea     rdi, [self + scanner.long_keys]
    mov     [self + batch.long_keys], rdi
    invoke  key_cache_open, rdi, LONG_ENTRY_SIZE, groups
.done:
    restore
    ret
endproc

; scanner_close_caches: close a scanner's key caches, open or zeroed, and leave them zeroed. They
; keep their part of the budget, or another worker would fill that with the same keys in vain.
;   in:    rdi = scanner*
;   fails: with a message, without memory
proc scanner_close_caches
    save    self=rdi

    mov     rdi, [self + scanner.short_keys + key_cache.block_size]
    add     rdi, [self + scanner.long_keys + key_cache.block_size]
    add     [self + scanner.claim], rdi
    call    budget_charge
    invoke  key_cache_close, &[self + scanner.short_keys]
    invoke  key_cache_close, &[self + scanner.long_keys]
    lea     rdi, [self + scanner.short_keys]
    mov     ecx, 2 * key_cache_size
    xor     eax, eax
    rep stosb
    restore
    ret
endproc

; scanner_seed: choose the hash's seeds, anew for each run.
;   in:    rdi = room for LONG_ENTRY_SIZE bytes
;   out:   nothing
proc scanner_seed
    save    seeds=rdi

    call    process_random
    mov     rsi, SEED_FACTOR
    or      rdx, 1
    xor     ecx, ecx
.next_seeds:
    imul    rax, rsi
    add     rax, rdx
    mov     rdi, rax
    shr     rdi, 32
    or      edi, 0x00010001             ; a seed of 0 would ignore two bytes of every key
    mov     [seeds + rcx], edi
    add     ecx, 4
    cmp     ecx, LONG_ENTRY_SIZE
    jb      .next_seeds
    restore
    ret
endproc

; scanner_close: close a scanner's caches, open or still zeroed, and free it.
;   in:    rdi = scanner*
;   out:   nothing
proc scanner_close
    save    self=rdi

    call    scanner_close_caches
    mov     rdi, [self + scanner.claim]
    neg     rdi
    call    budget_charge
    pass    self, scanner_size
    restore
    jmp     memory_release
endproc
