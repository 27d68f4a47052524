; The ledger sums the chunks' counts in input order, though they finish in any.
;
; It lists only the chunks that are being processed. A finished chunk leaves the
; list, and adds its count, with the counts that were added to it, to the node
; before it. So the head always holds the sum over all that precedes the earliest
; unfinished chunk, and no worker has to wait for a slower one.
;
;   head 0   A 0   B 0   C 0
;   head 0   A 7         C 0     B has finished with a count of 7
;   head 12              C 0     A has finished with a count of 5
;
; A chunk that stops or fails never leaves the list. So in the end the first chunk
; listed is the first such one in the input.

%include "include/macros.inc"
%include "input/run.inc"
%include "runtime/event.inc"
%include "runtime/sync.inc"

; ledger_enter: list a worker's next chunk after all others.
;   in:    rdi = reader*, which holds the feed lock
;   out:   nothing
proc ledger_enter
    save    self=rdi, head

    mov     head, [self + reader.run]
    mov     qword [self + tally.count], 0
    mov     qword [self + tally.bytes], 0
    mov     qword [self + reader.outcome], 0
    mov     [self + tally.later], head
    invoke  sync_lock, &[head + run.ledger_lock]
    mov     rax, [head + tally.earlier]
    mov     [self + tally.earlier], rax
    mov     [rax + tally.later], self
    mov     [head + tally.earlier], self
    lea     rdi, [head + run.ledger_lock]
    restore
    jmp     sync_unlock
endproc

; ledger_leave: take a worker's finished chunk off the list.
;   in:    rdi = reader*
;   out:   nothing
proc ledger_leave
    alias   previous, rdx
    save    self=rdi, mutex

    mov     mutex, [self + reader.run]
    add     mutex, run.ledger_lock
    invoke  sync_lock, mutex
    mov     previous, [self + tally.earlier]
    mov     rax, [self + tally.later]
    mov     [previous + tally.later], rax
    mov     [rax + tally.earlier], previous

    mov     rax, [self + reader.count]
    add     rax, [self + tally.count]
    add     [previous + tally.count], rax
    mov     rax, [self + reader.end]
    sub     rax, [self + reader.start]
    add     rax, [self + tally.bytes]
    add     [previous + tally.bytes], rax
    invoke  sync_unlock, mutex
    lea     rdi, [mutex - run.ledger_lock + run.ledger_changed]
    restore
    jmp     event_signal
endproc

; ledger_stop: leave a worker's chunk on the list for good.
;   in:    rdi = reader*; rsi = 1 after a stop, or a failure
;   out:   nothing
proc ledger_stop
    mov     [rdi + reader.outcome], rsi
    mov     rdi, [rdi + reader.run]
    add     rdi, run.ledger_changed
    jmp     event_signal
endproc

; input_count_before: wait for all chunks before a worker's, and sum their counts.
; The caller must hold no lock that their routines may need.
;   in:    edi = the worker, which is within a job's routine
;   out:   rax = the sum, or -1 if one of those chunks stopped or failed
proc input_count_before
    save    self, head, seen, sum, first

    imul    eax, edi, reader_size
    lea     self, [pool_readers]
    add     self, rax
    mov     head, [self + reader.run]
.look:
    mov     seen.d, [head + run.ledger_changed]
    invoke  sync_lock, &[head + run.ledger_lock]
    mov     first, [head + tally.later]
    mov     sum, [head + tally.count]
    cmp     first, self
    je      .unlock
    cmp     qword [first + reader.outcome], 0
    je      .unlock
    mov     first, self
    mov     sum, -1
.unlock:
    invoke  sync_unlock, &[head + run.ledger_lock]
    cmp     first, self
    jne     .wait
    mov     rax, sum
    restore
    ret

.wait:
    invoke  event_wait, &[head + run.ledger_changed], seen.d
    jmp     .look
endproc

; ledger_close: once all workers have ended, account for the first chunk that
; stopped or failed, if any did.
;   in:    rdi = run*
;   out:   rax = 0, or 1 after a stop
;   fails: rax = that chunk's failure
proc ledger_close
    alias   head,  rdi
    alias   first, rsi

    xor     eax, eax
    mov     first, [head + tally.later]
    cmp     first, head
    je      .done
    mov     rax, [first + reader.outcome]
    test    rax, rax
    js      .done

    mov     rdx, [first + reader.count]
    add     [head + tally.count], rdx
    mov     rdx, [first + reader.end]
    sub     rdx, [first + reader.start]
    add     [head + tally.bytes], rdx
.done:
    ret
endproc
