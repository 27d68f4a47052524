; Chunks of a stream.
;
; Workers take turns under the feed lock. Each copies the unfinished line from the
; end of the previous worker's buffer, reads on into its own buffer, and cuts at
; the last edge. The previous worker cannot refill its buffer until it has the
; lock again, so the unfinished line is safe there.
;
; If no edge is found, the bytes held are at least doubled before the next search.
; A long row is therefore searched and moved in linear time, however small the
; chunks are.

%include "include/macros.inc"
%include "input/run.inc"

; stream_run: read a source in order, to its end or that of the range, and leave it there.
;   in:    rdi = run*
;   out:   rax = 0, or 1 after a stop
;   fails: rax = a failure
proc stream_run
    mov     rdx, [rdi + run.source]
    mov     rax, [rdx + source.position]
    cmp     rax, [rdi + run.range_end]
    jae     .nothing_left
    mov     [rdi + run.cursor], rax
    lea     rax, [stream_claim]
    mov     [rdi + run.claim], rax
    mov     qword [rdi + run.load], 0
    mov     eax, COPIED_CHUNK
    cmp     qword [settings_read_size], 0
    cmovne  rax, [settings_read_size]
    mov     [rdi + run.chunk_size], rax
    push    rdi
    invoke  pool_run, rdi, 0
    pop     rdi
    test    rax, rax
    jz      stream_put_back
    ret

.nothing_left:
    xor     eax, eax
    ret
endproc

; stream_put_back: leave what was read beyond a range's last line to be read again.
;   in:    rdi = run*, which has ended
;   out:   rax = 0
;   fails: rax = -ENOMEM
proc stream_put_back
    save    ahead
    frame   buffer_size

    xor     eax, eax
    mov     rcx, [rdi + run.carry_start]
    mov     rdx, [rdi + run.carry_end]
    cmp     rcx, rdx
    je      .done
    mov     [rsp + buffer.data], rax
    mov     [rsp + buffer.capacity], rax
    mov     [rsp + buffer.start], rcx
    mov     [rsp + buffer.end], rdx
    mov     ahead, [rdi + run.source]
    add     ahead, source.ahead
    mov     rsi, [ahead + buffer.end]
    sub     rsi, [ahead + buffer.start]
    invoke  buffer_place, rsp, rsi, 0
    test    rax, rax
    js      .done
    mov     rdi, [rsp + buffer.end]
    mov     rsi, [ahead + buffer.start]
    mov     rcx, [ahead + buffer.end]
    sub     rcx, rsi
    rep movsb
    mov     [rsp + buffer.end], rdi
    invoke  buffer_release, ahead
    mov     rdi, ahead
    mov     rsi, rsp
    mov     ecx, buffer_size
    rep movsb
    xor     eax, eax
.done:
    restore
    ret
endproc

; stream_claim: read a worker's next chunk.
;   in:    rdi = reader*, which holds the feed lock
;   out:   rax = 0
;   fails: rax = a failure
proc stream_claim
    save    self=rdi, current, status, first, last

    mov     current, [self + reader.run]
    invoke  stream_take_ahead, current
    mov     first, rax
    mov     last, rdx
    test    rax, rax
    jnz     .final_chunk

    mov     rax, [current + run.carry_start]
    mov     [self + reader.buffer + buffer.start], rax
    mov     rax, [current + run.carry_end]
    mov     [self + reader.buffer + buffer.end], rax
.read_more:
    invoke  stream_fill, self
    mov     status, rax
    mov     first, [self + reader.buffer + buffer.start]
    mov     last, [self + reader.buffer + buffer.end]
    test    status, status
    jz      .final_chunk
    cmp     first, last
    je      .no_row
    cmp     status, -ENOMEM
    je      .no_row
    invoke  [current + run.cut], first, last, [current + run.job]
    cmp     rax, first
    je      .no_row

.hand_over:
    mov     [self + reader.start], first
    mov     [self + reader.end], rax
    mov     [current + run.carry_start], rax
    mov     [current + run.carry_end], last
    invoke  stream_advance, self
    xor     eax, eax
.done:
    restore
    ret

    ; A failure is returned only when no whole row precedes it. Otherwise those rows
    ; are handed over first, and the next read fails again.
.no_row:
    mov     rax, status
    test    rax, rax
    js      .done
    lea     rax, [first + OVERLONG]
    cmp     last, rax
    jb      .read_more
.final_chunk:
    mov     rax, [current + run.source]
    mov     byte [rax + source.halted], 1
    mov     rax, last
    jmp     .hand_over
endproc

; stream_take_ahead: if input_peek has read all that is left, and that is at most a
; chunk, take it where it lies. That spares a small file a copy and a cut.
;   in:    rdi = run*
;   out:   rax, rdx = start and end of those bytes; rax = 0 if that is not so
proc stream_take_ahead
    alias   self,  rdi
    alias   input, rsi

    mov     input, [self + run.source]
    cmp     qword [input + source.ending], ENDED
    jne     .no
    movzx   eax, byte [input + source.is_utf16]
    or      rax, [input + source.unpacker]
    or      rax, [self + run.carry_end]
    jnz     .no
    mov     rax, [input + source.ahead + buffer.start]
    mov     rdx, [input + source.ahead + buffer.end]
    mov     rcx, rdx
    sub     rcx, rax
    cmp     rcx, [self + run.chunk_size]
    ja      .no
    mov     [input + source.ahead + buffer.start], rdx
    ret

.no:
    xor     eax, eax
    ret
endproc

; stream_fill: read into a worker's buffer, at least as much as it holds.
;   in:    rdi = reader*
;   out:   rax = above 0, or 0 at the end of the input
;   fails: rax = a failure. Bytes may have been added even so, as at the end.
proc stream_fill
    save    bytes, input, least, room

    lea     bytes, [rdi + reader.buffer]
    mov     rax, [rdi + reader.run]
    mov     input, [rax + run.source]
    mov     room, [rax + run.chunk_size]
    mov     least, [bytes + buffer.end]
    sub     least, [bytes + buffer.start]
    mov     eax, OVERLONG
    sub     rax, least
    cmp     least, rax
    cmovg   least, rax
    cmp     room, least
    cmovl   room, least

    invoke  buffer_place, bytes, room, [input + source.position]
    test    rax, rax
    js      .done
.read:
    invoke  source_read, input, [bytes + buffer.end], room
    test    rax, rax
    jle     .done
    add     [bytes + buffer.end], rax
    sub     room, rax
    sub     least, rax
    jg      .read
.done:
    restore
    ret
endproc

; stream_advance: move the source past a worker's chunk. End the chunk early if
; the range ends in it, or else start another worker if the stream is long enough.
;   in:    rdi = reader*, which holds the feed lock
;   out:   nothing
proc stream_advance
    alias   after, rsi
    save    self=rdi, current, input

    mov     current, [self + reader.run]
    mov     input, [current + run.source]
    mov     after, [self + reader.end]
    sub     after, [self + reader.start]
    add     after, [input + source.position]
    mov     [input + source.position], after
    cmp     after, [current + run.range_end]
    jae     .range_ends

    ; Only the leader starts helpers, since it must know them all when it joins them.
    cmp     self, [current + run.leader]
    jne     .done
    cmp     byte [input + source.halted], 0
    jne     .done

    ; A job with EDGES_ANY spends its time reading, which only one worker can do at once.
    mov     rax, [current + run.job]
    cmp     qword [rax + job.edges], EDGES_ANY
    jne     .grow
    cmp     qword [settings_jobs], 0
    je      .done
.grow:
    sub     after, [current + run.cursor]
    invoke  pool_grow, current, rsi
    cmp     qword [current + run.pool_size], 1
    seta    [input + source.is_shared]
.done:
    restore
    ret

.range_ends:
    mov     byte [input + source.halted], 1
    sub     after, [current + run.range_end]
    mov     rdi, [self + reader.end]
    sub     rdi, after
    dec     rdi
    invoke  edges_next, rdi, [self + reader.end], [current + run.job]
    test    rax, rax
    jz      .done
    mov     [current + run.carry_start], rax
    xchg    rax, [self + reader.end]
    sub     rax, [self + reader.end]
    sub     [input + source.position], rax
    jmp     .done
endproc
