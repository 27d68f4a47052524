; Chunks of a regular file whose rows may hold line ends, as quoted CSV does.
;
; A worker's chunk is the rows that end in its slice. Where the first of them
; begins depends on all that precedes it, so the worker guesses: at the last line
; end before the slice. It runs job.cut from there, in parallel with the others.
;
; Then the workers take turns, in the order of their slices. In its turn a worker
; learns where the rows handed out so far end. If that is its guess, it only
; passes on the end of its own rows. If not, it first cuts again from there.
;
;            slice 1           |         slice 2
;   a,1 LF   b,"two LF   lines |",2 LF   c,3 LF   d,|
;            ^           ^                        ^
;            |           worker 2's guess         what worker 2 passes on
;            what worker 1 passes on
;
; What follows the file's last whole row is left to be read as a stream.

%include "include/macros.inc"
%include "input/run.inc"
%include "runtime/event.inc"

; run.rows_end after a failure or an overlong row: later workers get no chunk.
CHAIN_BROKEN equ -1

; chain_claim: give a worker a slice, and the turn after that of the last slice.
;   in:    rdi = reader*, which holds the feed lock
;   out:   rax = 0
proc chain_claim
    alias   self,    rdi
    alias   current, rsi

    mov     current, [self + reader.run]
    mov     rax, [current + run.last_turn]
    mov     [self + reader.awaited], rax
    mov     eax, [current + run.last_turn_value]
    mov     [self + reader.awaited_value], eax

    lea     rax, [self + reader.turn_over]
    mov     [current + run.last_turn], rax
    mov     eax, [rax]
    mov     [current + run.last_turn_value], eax
    mov     byte [self + reader.has_turn], 1
    jmp     file_claim_slice
endproc

; chain_load: make the rows that end in a worker's slice its chunk.
;   in:    rdi = reader*
;   out:   rax = 0
;   fails: rax = a failure; the caller must then call chain_break
proc chain_load
    alias   viewed, r12     ; the offset at which the view begins
    alias   zero,   r13     ; where offset 0 would lie in the view
    save    self=rdi, current, viewed, zero, began

    call    chain_foresee
    mov     current, [self + reader.run]
    mov     viewed, [self + reader.from]
    sub     viewed, [current + run.look_behind]
    cmp     viewed, [current + run.begin]
    cmovl   viewed, [current + run.begin]
    invoke  file_view, rdi, viewed, [self + reader.to]
    test    rax, rax
    js      .done
    mov     zero, rax
    sub     zero, viewed

    mov     rdi, rax
    mov     rsi, [self + reader.from]
    add     rsi, zero
    invoke  edges_last, rdi, rsi, [current + run.job]
    mov     rdx, [self + reader.to]
    add     rdx, zero
    invoke  chain_cut, self, rax, rdx

    invoke  chain_await_turn, self
    call    serial_begin
    mov     began, rax
    mov     rax, [self + reader.start]
    sub     rax, zero
    cmp     rax, [current + run.rows_end]
    jne     .guessed_wrong
    mov     rax, [self + reader.to]
    mov     [current + run.searched], rax
.pass_on:
    mov     rax, [self + reader.end]
    sub     rax, [self + reader.start]
    add     [current + run.rows_end], rax
.end_turn:
    invoke  serial_end, began
    invoke  chain_end_turn, self
    xor     eax, eax
.done:
    restore
    ret

.guessed_wrong:
    invoke  chain_cut_again, self, viewed, zero
    test    rax, rax
    js      .done
    jz      .pass_on
    mov     qword [current + run.rows_end], CHAIN_BROKEN
    mov     rax, [current + run.source]
    mov     byte [rax + source.halted], 1
    jmp     .end_turn
endproc

; chain_foresee: guess where a worker's next slice will lie. job.cut may read all of a slice, and
; do little else while it waits for memory; the routine can prefetch it meanwhile. A wrong guess
; wastes bandwidth, so one is made only while the workers come round nearly in order.
;   in:    rdi = reader*, which is kept
proc chain_foresee
    alias   current, rsi
    alias   stride,  rax
    alias   next,    rcx

    mov     current, [rdi + reader.run]
    mov     qword [rdi + reader.foreseen], 0
    mov     stride, [current + run.chunk_size]
    imul    stride, [current + run.pool_size]
    mov     next, [rdi + reader.from]
    mov     rdx, [rdi + reader.last_from]
    mov     [rdi + reader.last_from], next
    add     rdx, stride
    sub     rdx, next
    add     rdx, [current + run.chunk_size]
    shr     rdx, 1
    cmp     rdx, [current + run.chunk_size]
    ja      .done
    add     next, stride
    cmp     next, [current + run.slices_end]
    jae     .done
    mov     rdx, [current + run.mapping]
    test    rdx, rdx
    jz      .done
    mov     [rdi + reader.foreseen], stride
    ; A prefetch is dropped unless its page is mapped, which this read sees to.
    movzx   eax, byte [rdx + next]
.done:
    ret
endproc

; input_foresee: tell a routine how far its worker's next chunk is likely to lie ahead.
;   in:    edi = the worker
;   out:   rax = the distance in memory; 0 if a prefetch would gain nothing
proc input_foresee
    imul    edi, reader_size
    lea     rax, [pool_readers]
    mov     rax, [rax + rdi + reader.foreseen]
    ret
endproc

; chain_cut_again: find a worker's chunk from the true start of its first row.
;   in:    rdi = reader*, in its turn; rsi = the offset at which its view begins;
;          rdx = where offset 0 would lie in the view
;   out:   rax = 0, or 1 if no chunk may follow this one
;   fails: rax = a failure
proc chain_cut_again
    alias   first, r12      ; offsets
    save    self=rdi, current, first, size

    mov     current, [self + reader.run]
    mov     rax, [self + reader.start]
    mov     [self + reader.end], rax
    mov     first, [current + run.rows_end]
    cmp     first, CHAIN_BROKEN
    je      .last
    mov     size, [self + reader.to]
    sub     size, first
    cmp     size, OVERLONG
    jae     .at_limit

    ; A row that spans many slices is searched again only when twice as much of
    ; it is at hand, which keeps the time linear.
    mov     rax, [current + run.searched]
    sub     rax, first
    add     rax, rax
    cmp     size, rax
    jb      .more
.search:
    lea     rax, [first + size]
    mov     [current + run.searched], rax
    lea     rax, [rdx + first]
    cmp     first, rsi
    jae     .cut

    ; Rows are longer than the views allow for, so later views begin earlier.
    mov     rax, [current + run.look_behind]
    add     rax, rax
    cmp     rax, [current + run.chunk_size]
    cmova   rax, [current + run.chunk_size]
    mov     [current + run.look_behind], rax
    invoke  file_view, rdi, first, &[first + size]
    test    rax, rax
    js      .done
.cut:
    invoke  chain_cut, self, rax, &[rax + size]
    cmp     rax, [self + reader.start]
    jne     .more
    cmp     size, OVERLONG
    jne     .more

    ; The routine gets the start of the overlong row, to say what is wrong with it.
    add     [self + reader.end], size
.last:
    mov     eax, 1
.done:
    restore
    ret

.more:
    xor     eax, eax
    jmp     .done

.at_limit:
    mov     size.d, OVERLONG
    jmp     .search
endproc

; chain_cut: make the whole rows among some bytes a worker's chunk.
;   in:    rdi = reader*; rsi, rdx = start and end of the bytes
;   out:   rax = the chunk's end
proc chain_cut
    save    self=rdi

    mov     [self + reader.start], rsi
    mov     rax, [self + reader.run]
    invoke  edges_by_job, rsi, rdx, [rax + run.job]
    mov     [self + reader.end], rax
    restore
    ret
endproc

; chain_await_turn: wait until the worker of the slice before has had its turn.
;   in:    rdi = reader*
;   out:   nothing
proc chain_await_turn
    mov     esi, [rdi + reader.awaited_value]
    mov     rdi, [rdi + reader.awaited]
    test    rdi, rdi
    jnz     event_wait
    ret
endproc

; chain_end_turn: let the worker of the next slice have its turn.
;   in:    rdi = reader*
;   out:   nothing
proc chain_end_turn
    mov     byte [rdi + reader.has_turn], 0
    add     rdi, reader.turn_over
    jmp     event_signal
endproc

; chain_break: if a worker has failed before the end of its turn, tell the later
; ones, which would otherwise wait for ever.
;   in:    rdi = reader*
;   out:   nothing
proc chain_break
    cmp     byte [rdi + reader.has_turn], 0
    jne     .break
    ret

.break:
    push    rdi
    call    chain_await_turn
    pop     rdi
    mov     rax, [rdi + reader.run]
    mov     qword [rax + run.rows_end], CHAIN_BROKEN
    jmp     chain_end_turn
endproc
