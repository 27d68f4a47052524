; The fast way through files of the challenge's dialect: cut a chunk into
; batches, run the CPU's kernels on each, and settle the rows that they leave.
; docs/scanner.md has the whole picture.

%include "include/macros.inc"
%include "runtime/cpu.inc"
%include "runtime/memory.inc"
%include "runtime/process.inc"
%include "1brc/challenge.inc"
%include "1brc/scanner.inc"
%include "1brc/worker.inc"

; For less than this, the general parser is done before a scanner is set up.
LEAST_CHUNK equ 2 * KIB

BATCHES_PER_SPILL equ SPILL_ROWS / BATCH_ROWS

; The multiplier of Knuth's MMIX generator, which stretches the random bytes.
SEED_FACTOR equ 6364136223846793005

section .rodata
index_kernels: offsets challenge_index_sse2, challenge_index_avx2, challenge_index_avx512
tally_kernels: offsets challenge_tally_sse2, challenge_tally_avx2, challenge_tally_avx512

; challenge_scan: aggregate a chunk of whole lines.
;   in:    rdi = worker*; rsi, rdx = start and end; ecx = 1 if CRLF may end a row
;   out:   as rows_parse
;   reads: the chunk's padding
proc challenge_scan
    alias   self,   rbx
    alias   cursor, rbp
    alias   limit,  r12
    alias   rows,   r13
    alias   gatherer, r14
    save    self, cursor, limit, rows, gatherer

    mov     gatherer, rdi
    mov     cursor, rsi
    mov     limit, rdx
    mov     rows.d, ecx
    mov     self, [gatherer + worker.challenge]
    test    self, self
    jz      .first_chunk
.begin:
    mov     [self + scanner.allows_crlf], rows
    mov     qword [self + scanner.lines], 0

.next_batch:
    mov     rdi, self
    mov     rsi, cursor
    mov     rdx, limit
    call    challenge_cut_batch
    mov     rows, rax
    test    rows, rows
    jz      .rest
    mov     rdi, self
    call    [self + scanner.tally]
    mov     rdi, self
    mov     rsi, rows
    call    leftover_settle_batch
    test    edx, edx
    jnz     .done

    movzx   eax, word [self + batch.ends + rows * 2]
    add     cursor, rax
    dec     qword [self + scanner.until_spill]
    jnz     .next_batch
    mov     rdi, self
    call    challenge_spill
    jmp     .next_batch

    ; What remains is nothing, a last line without LF, or an overlong one.
.rest:
    xor     eax, eax
    xor     edx, edx
    cmp     cursor, limit
    je      .done
    mov     rdi, gatherer
    mov     rsi, cursor
    mov     rdx, limit
    call    rows_parse
.done:
    add     rax, [self + scanner.lines]
    restore
    ret

.first_chunk:
    lea     rax, [cursor + LEAST_CHUNK]
    cmp     rax, limit
    ja      .without_scanner
    call    challenge_open
    mov     self, rax
    mov     [gatherer + worker.challenge], self
    test    self, self
    jnz     .begin
.without_scanner:
    mov     rdi, gatherer
    mov     rsi, cursor
    mov     rdx, limit
    restore
    jmp     rows_parse
endproc

; challenge_cut_batch: make the next lines that end with LF a batch.
;   in:    rdi = scanner*; rsi, rdx = start and end of what is left of a chunk
;   out:   rax = the number of rows, or 0 if no line feed is near
proc challenge_cut_batch
    alias   self, rbx
    alias   size, rbp
    alias   rows, rax
    save    self, size

    mov     self, rdi
    mov     size, rdx
    sub     size, rsi
    mov     rows.d, 0
    jz      .done
    mov     eax, BATCH_BYTES
    cmp     size, rax
    cmova   size, rax
    dec     rsi
    mov     [self + batch.origin], rsi
    mov     rsi, size
    call    [self + scanner.index]
    cmp     rows.d, BATCH_ROWS
    jb      .too_few
    mov     rows.d, BATCH_ROWS
    cmp     [self + batch.ends + BATCH_ROWS * 2], size.w
    ja      .too_few

    ; The first row's line end decides for the batch.
.choose_ending:
    movzx   ecx, word [self + batch.ends + 2]
    add     rcx, [self + batch.origin]
    xor     edx, edx
    cmp     byte [rcx - 1], CR
    cmove   edx, [self + scanner.allows_crlf]
    mov     [self + batch.crlf], rdx
.done:
    restore
    ret

    ; Drop line feeds found past the end. Then fill the batch with rows of no
    ; bytes, which no kernel counts.
.drop_one:
    dec     rows.d
.too_few:
    cmp     [self + batch.ends + rows * 2], size.w
    ja      .drop_one
    test    rows.d, rows.d
    jz      .done
    mov     edx, rows.d
    lea     rdi, [self + batch.ends + rows * 2 + 2]
    mov     ecx, BATCH_ROWS
    sub     ecx, rows.d
    movzx   eax, word [rdi - 2]
    rep stosw
    mov     rows.d, edx
    jmp     .choose_ending
endproc

; challenge_spill: keep the caches' counts from overflowing.
;   in:    rdi = scanner*
;   out:   nothing
proc challenge_spill
    save    rdi
    mov     qword [rdi + scanner.until_spill], BATCHES_PER_SPILL
    add     rdi, scanner.short_keys
    mov     esi, SPILL_COUNT
    call    cache_spill
    restore
    add     rdi, scanner.long_keys
    mov     esi, SPILL_COUNT
    jmp     cache_spill
endproc

; challenge_open: set up a worker's scanner.
;   in:    rdi = worker*
;   out:   rax = scanner*
;   fails: rax = 0 without memory
proc challenge_open
    alias   self,     rbx
    alias   gatherer, rbp
    save    self, gatherer

    mov     gatherer, rdi
    mov     edi, scanner_size
    call    memory_try
    mov     self, rax
    test    self, self
    jz      .done
    mov     [self + scanner.worker], gatherer
    mov     qword [self + scanner.until_spill], BATCHES_PER_SPILL

    lea     rdi, [self + scanner.short_keys]
    mov     [self + batch.short_keys], rdi
    mov     esi, SHORT_ENTRY_SIZE
    call    cache_open
    test    rax, rax
    js      .no_memory
    lea     rdi, [self + scanner.long_keys]
    mov     [self + batch.long_keys], rdi
    mov     esi, LONG_ENTRY_SIZE
    call    cache_open
    test    rax, rax
    js      .no_memory

    call    cpu_tier
    offset_at rcx, index_kernels, rax
    mov     [self + scanner.index], rcx
    offset_at rcx, tally_kernels, rax
    mov     [self + scanner.tally], rcx
    lea     rdi, [self + batch.seeds]
    call    challenge_seed
.done:
    mov     rax, self
    restore
    ret

.no_memory:
    mov     rdi, self
    call    challenge_close
    xor     self.d, self.d
    jmp     .done
endproc

; challenge_seed: choose the hash's seeds, anew for each run.
;   in:    rdi = room for LONG_ENTRY_SIZE bytes
;   out:   nothing
proc challenge_seed
    alias   seeds, rbx
    save    seeds

    mov     seeds, rdi
    call    process_random
    mov     rsi, SEED_FACTOR
    or      rdx, 1
    xor     ecx, ecx
.next_seeds:
    imul    rax, rsi
    add     rax, rdx
    mov     rdi, rax
    shr     rdi, 32
    or      edi, 0x00010001     ; a seed of 0 would ignore two bytes of every key
    mov     [seeds + rcx], edi
    add     ecx, 4
    cmp     ecx, LONG_ENTRY_SIZE
    jb      .next_seeds
    restore
    ret
endproc

; challenge_finish: move what a worker's scanner holds into its table.
;   in:    rdi = worker*
;   out:   nothing
proc challenge_finish
    xor     eax, eax
    xchg    rax, [rdi + worker.challenge]
    mov     rdi, rax
    test    rdi, rdi
    jnz     challenge_close
    ret
endproc

; challenge_close: close a scanner's caches, open or still zeroed, and free it.
;   in:    rdi = scanner*
;   out:   nothing
proc challenge_close
    alias   self, rbx
    save    self

    mov     self, rdi
    lea     rdi, [self + scanner.short_keys]
    call    cache_close
    lea     rdi, [self + scanner.long_keys]
    call    cache_close
    mov     rdi, self
    mov     esi, scanner_size
    restore
    jmp     memory_release
endproc
