; The fast way through the challenge's rows: cut a chunk into batches,
; run the CPU's kernels on each, and take the rows that they leave one by one.
; docs/scanner.md has the whole picture.

%include "include/macros.inc"
%include "runtime/cpu.inc"
%include "runtime/memory.inc"
%include "1brc/steps/block.inc"
%include "1brc/formats/challenge/budget.inc"
%include "1brc/formats/challenge/challenge.inc"
%include "1brc/formats/challenge/scanner.inc"

; For less input, setting up a scanner takes longer than it saves. The lower bound holds
; where the other way is slower, under --strict, and where --isa asks for a tier's kernels.
LEAST_INPUT       equ 512 * KIB
LEAST_ASKED_INPUT equ 2 * KIB

; When the key caches are full and most rows of a chunk still miss them, the file has
; far more names than they hold. The scanner then gives back their memory, and declines some
; chunks before it begins anew. Filling them is costly, so that pause is twice the one before,
; and a chunk more for each so many bytes of them.
LEAST_PAUSE     equ 16
BYTES_PER_PAUSE equ 128 * KIB

; A kernel that takes keys of ONE_LANE is faster with TWO_LANES if more rows of a batch than
; this need the second. One batch in SURVEY_INTERVAL is checked for that, from the first on.
MOST_TWO_LANE_ROWS equ BATCH_ROWS / 8
SURVEY_INTERVAL    equ 128

; A value such as 12.3, and the line feed.
USUAL_VALUE_SIZE equ 5

; challenge_scan: count a chunk of whole lines, up to a row that ends the run.
;   in:    rdi = worker*; rsi, rdx = start and end
;   out:   rax = the line ends passed; or -1, with nothing done, if the scanner would not pay
;   reads: the chunk's padding
proc challenge_scan
    save    self, cursor=rsi, limit=rdx, rows, parent=rdi

    invoke  memory_is_scarce, 0
    jc      .give_way
    mov     rdi, limit
    sub     rdi, cursor
    call    budget_add_chunk
    mov     self, [parent + worker.reader]
    test    self, self
    jz      .first_chunk
.begin:
    movzx   eax, byte [the_plan + plan.strict]
    xor     eax, 1
    mov     [self + scanner.allows_crlf], rax
    invoke  challenge_begin_chunk, self
    test    eax, eax
    jz      .decline

.next_batch:
    invoke  challenge_cut_batch, self, cursor, limit
    mov     rows, rax
    test    rows, rows
    jz      .rest
    invoke  [self + scanner.aggregate], self
    invoke  fallback_take_batch, self, rows
    cmp     qword [parent + worker.stop + pending.row], 0
    jne     .done
    movzx   eax, word [self + batch.ends + rows * 2]
    add     cursor, rax
    test    qword [self + scanner.until_spill], SURVEY_INTERVAL - 1
    jnz     .surveyed
    invoke  challenge_survey_keys, self
.surveyed:
    dec     qword [self + scanner.until_spill]
    jnz     .next_batch
    invoke  challenge_spill, self
    jmp     .next_batch

    ; What remains is nothing, a last line without LF, or an overlong one.
.rest:
    invoke  rows_take_all, parent, cursor, limit
.done:
    add     rax, [self + scanner.lines]
    restore
    ret

.first_chunk:
    mov     ecx, LEAST_INPUT
    mov     edx, LEAST_ASKED_INPUT
    mov     sil, [cpu_is_forced]
    or      sil, [the_plan + plan.strict]
    cmovnz  ecx, edx
    cmp     rax, rcx
    jb      .decline
    invoke  scanner_open, parent
    mov     self, rax
    mov     [parent + worker.reader], self
    test    self, self
    jnz     .begin
.decline:
    mov     rax, -1
    restore
    ret

.give_way:
    invoke  worker_close_reader, parent
    jmp     .decline
endproc

; challenge_begin_chunk: decide whether to scan a chunk. With far more keys than
; the caches hold, looking there first only adds a wait for memory.
;   in:    rdi = scanner*
;   out:   eax = 1 to scan it, or 0 to bypass the scanner
;   fails: with a message, without memory
proc challenge_begin_chunk
    alias   self, rdi

    xor     eax, eax
    cmp     [self + scanner.bypassed], rax
    jne     .pausing
    mov     rcx, [self + scanner.misses]
    mov     rdx, [self + scanner.lines]
    mov     [self + scanner.misses], rax
    mov     [self + scanner.lines], rax
    mov     rsi, [self + scanner.short_keys + key_cache.room]
    or      rsi, [self + scanner.long_keys + key_cache.room]
    js      .a_cache_is_full
.scan:
    inc     eax
.done:
    ret

.pausing:
    dec     qword [self + scanner.bypassed]
    jnz     .done
    push    self
    call    scanner_open_caches
    pop     self
    test    rax, rax
    jz      .scan
.pause:
    push    self
    call    scanner_close_caches
    pop     self
    mov     rax, [self + scanner.claim]
    shr     rax, __?ilog2e?__(BYTES_PER_PAUSE)
    mov     rcx, [self + scanner.pause]
    lea     rax, [rax + rcx * 2 + LEAST_PAUSE]
    mov     [self + scanner.pause], rax
    mov     [self + scanner.bypassed], rax
    xor     eax, eax
    ret

.a_cache_is_full:
    shr     rdx, 1
    cmp     rcx, rdx
    ja      .pause
    ; The budget may have grown since. A room of -1 becomes 0.
    cmp     qword [self + scanner.short_keys + key_cache.room], -1
    sbb     qword [self + scanner.short_keys + key_cache.room], -1
    cmp     qword [self + scanner.long_keys + key_cache.room], -1
    sbb     qword [self + scanner.long_keys + key_cache.room], -1
    jmp     .scan
endproc

; challenge_cut_batch: make the next lines that end with LF a batch.
;   in:    rdi = scanner*; rsi, rdx = start and end of what is left of a chunk
;   out:   rax = the number of rows, or 0 if no line feed is near
proc challenge_cut_batch
    alias   rows, rax
    save    self=rdi, size=rdx

    sub     size, rsi
    mov     rows.d, 0
    jz      .done
    mov     eax, BATCH_BYTES
    cmp     size, rax
    cmova   size, rax
    dec     rsi
    mov     [self + batch.origin], rsi
    invoke  [self + scanner.index], rdi, size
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

; challenge_survey_keys: widen the short keys to TWO_LANES for good, if the last batch calls
; for it. Keys that become short are learned again; the long cache keeps their earlier rows.
;   in:    rdi = scanner*
;   out:   nothing
proc challenge_survey_keys
    alias   self,  rdi
    alias   row,   rcx
    alias   count, rdx

    cmp     qword [self + batch.short_key_size], ONE_LANE
    jne     .done
    xor     count.d, count.d
    mov     row.d, BATCH_ROWS
.next_row:
    movzx   eax, word [self + batch.ends + row * 2]
    movzx   esi, word [self + batch.ends + row * 2 - 2]
    sub     eax, esi
    sub     eax, ONE_LANE + 1 + USUAL_VALUE_SIZE
    cmp     eax, TWO_LANES - ONE_LANE
    adc     count.d, 0
    dec     row.d
    jnz     .next_row
    cmp     count.d, MOST_TWO_LANE_ROWS
    jbe     .done
    mov     qword [self + batch.short_key_size], TWO_LANES
.done:
    ret
endproc

; challenge_spill: keep the caches' counts from overflowing.
;   in:    rdi = scanner*
;   out:   nothing
proc challenge_spill
    save    rdi
    mov     qword [rdi + scanner.until_spill], BATCHES_PER_SPILL
    add     rdi, scanner.short_keys
    invoke  key_cache_spill, rdi, SPILL_COUNT
    restore
    add     rdi, scanner.long_keys
    mov     esi, SPILL_COUNT
    jmp     key_cache_spill
endproc
