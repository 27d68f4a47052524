; What every worker does: claim a chunk, load it, give it to the job's routine,
; and add its count to the ledger, until the source is halted.

%include "include/macros.inc"
%include "input/run.inc"
%include "runtime/sync.inc"

; reader_prepare: get a worker all that it needs, before it takes on any chunk.
;   in:    rdi = reader*; rsi = run*
;   out:   rax = 0
;   fails: rax = a failure
proc reader_prepare
    save    self=rdi, current=rsi

    mov     [self + reader.run], current
    xor     eax, eax
    mov     [self + reader.reached], rax
    mov     [self + reader.foreseen], rax
    mov     [self + reader.buffer + buffer.start], rax
    mov     [self + reader.buffer + buffer.end], rax
    cmp     [current + run.mapping], rax
    jne     .done

    invoke  buffer_place, &[self + reader.buffer], [current + run.chunk_size], 0
    test    rax, rax
    js      .done
    cmp     qword [current + run.method], METHOD_URING
    jne     .done
    invoke  uring_open, &[self + reader.ring]
.done:
    restore
    ret
endproc

; reader_work: process chunks until none is left, or any worker stops.
;   in:    rdi = reader*
;   out:   nothing
proc reader_work
    save    self=rdi, current, input

    mov     current, [self + reader.run]
    mov     input, [current + run.source]
.next_chunk:
    invoke  sync_lock, &[current + run.feed_lock]
    mov     byte [self + reader.holds_feed], 1
    call    serial_begin
    mov     [self + reader.fed_at], rax
    cmp     byte [input + source.halted], 0
    jne     .done
    invoke  ledger_enter, self
    invoke  guard_call, self, &[reader_process]
    test    rax, rax
    jnz     .stopped

    invoke  ledger_leave, self
    invoke  map_drop_behind, current
    invoke  progress_update, current
    jmp     .next_chunk

.stopped:
    mov     byte [input + source.halted], 1
    invoke  ledger_stop, self, rax
    invoke  chain_break, self
.done:
    mov     rdi, self
    restore
    jmp     reader_release_feed
endproc

; reader_process: claim one chunk, load it, and give it to the job's routine.
;   in:    rdi = reader*, which holds the feed lock
;   out:   rax = 0, or 1 if the routine stopped; the lock is released
;   fails: rax = a failure; the lock may still be held
proc reader_process
    save    self=rdi, current

    mov     current, [self + reader.run]
    xor     eax, eax
    mov     [self + reader.start], rax
    mov     [self + reader.end], rax
    mov     [self + reader.count], rax
    call    [current + run.claim]
    test    rax, rax
    js      .done
    invoke  reader_release_feed, self

    mov     rax, [current + run.load]
    test    rax, rax
    jz      .loaded
    invoke  rax, self
    test    rax, rax
    js      .done
.loaded:
    mov     rdi, [self + reader.start]
    mov     rsi, [self + reader.end]
    cmp     rdi, rsi
    je      .done
    mov     rax, [current + run.job]
    invoke  [rax + job.routine], rdi, rsi, dword [self + reader.index], [rax + job.argument]
    mov     [self + reader.count], rax
    mov     eax, edx
.done:
    restore
    ret
endproc

; reader_release_feed: release the feed lock, if the worker holds it.
;   in:    rdi = reader*
;   out:   nothing
proc reader_release_feed
    btr     dword [rdi + reader.holds_feed], 0
    jnc     .done
    push    qword [rdi + reader.run]
    invoke  serial_end, [rdi + reader.fed_at]
    pop     rdi
    add     rdi, run.feed_lock
    jmp     sync_unlock
.done:
    ret
endproc
