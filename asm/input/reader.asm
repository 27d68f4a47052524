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
    alias   self,    rbx
    alias   current, rbp
    save    self, current

    mov     self, rdi
    mov     current, rsi
    mov     [self + reader.run], current
    xor     eax, eax
    mov     [self + reader.reached], rax
    mov     [self + reader.buffer + buffer.start], rax
    mov     [self + reader.buffer + buffer.end], rax
    cmp     [current + run.mapping], rax
    jne     .done

    lea     rdi, [self + reader.buffer]
    mov     rsi, [current + run.chunk_size]
    xor     edx, edx
    call    buffer_place
    test    rax, rax
    js      .done
    cmp     qword [current + run.method], METHOD_URING
    jne     .done
    lea     rdi, [self + reader.ring]
    call    uring_open
.done:
    restore
    ret
endproc

; reader_work: process chunks until none is left, or any worker stops.
;   in:    rdi = reader*
;   out:   nothing
proc reader_work
    alias   self,    rbx
    alias   current, rbp
    alias   input,   r12
    save    self, current, input

    mov     self, rdi
    mov     current, [self + reader.run]
    mov     input, [current + run.source]
.next_chunk:
    lea     rdi, [current + run.feed_lock]
    call    sync_lock
    mov     byte [self + reader.holds_feed], 1
    call    serial_begin
    mov     [self + reader.fed_at], rax
    cmp     byte [input + source.halted], 0
    jne     .done
    mov     rdi, self
    call    ledger_enter
    mov     rdi, self
    lea     rsi, [reader_process]
    call    guard_call
    test    rax, rax
    jnz     .stopped

    mov     rdi, self
    call    ledger_leave
    mov     rdi, current
    call    map_drop_behind
    mov     rdi, current
    call    progress_update
    jmp     .next_chunk

.stopped:
    mov     byte [input + source.halted], 1
    mov     rdi, self
    mov     rsi, rax
    call    ledger_stop
    mov     rdi, self
    call    chain_break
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
    alias   self,    rbx
    alias   current, rbp
    save    self, current

    mov     self, rdi
    mov     current, [self + reader.run]
    xor     eax, eax
    mov     [self + reader.start], rax
    mov     [self + reader.end], rax
    mov     [self + reader.count], rax
    call    [current + run.claim]
    test    rax, rax
    js      .done
    mov     rdi, self
    call    reader_release_feed

    mov     rax, [current + run.load]
    test    rax, rax
    jz      .loaded
    mov     rdi, self
    call    rax
    test    rax, rax
    js      .done
.loaded:
    mov     rdi, [self + reader.start]
    mov     rsi, [self + reader.end]
    cmp     rdi, rsi
    je      .done
    mov     edx, [self + reader.index]
    mov     rax, [current + run.job]
    mov     rcx, [rax + job.argument]
    call    [rax + job.routine]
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
    mov     rdi, [rdi + reader.fed_at]
    call    serial_end
    pop     rdi
    add     rdi, run.feed_lock
    jmp     sync_unlock
.done:
    ret
endproc
