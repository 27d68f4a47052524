; Inflating gzip members into a batch. A batch may hold many members, or part of one.

%include "include/macros.inc"
%include "input/gzip.inc"

OUTPUT equ gzip.inflater + inflater.output

; The kernel's failures and the layer's are in the same order.
%if INPUT_GZIP_DISTANCE - INPUT_GZIP_BLOCK != INFLATE_BAD_DISTANCE - INFLATE_BAD_BLOCK
    %error the failures of inflating do not match
%endif

; gzip_fill: inflate until a batch is full, or the data ends or fails.
;   in:    rdi = gzip*; rsi = gzip_batch*, which may be the one that was filled last
;   out:   nothing
proc gzip_fill
    save    self=rdi, batch=rsi

    mov     rsi, [self + OUTPUT]
    test    rsi, rsi
    jz      .begin
    sub     rsi, INFLATE_WINDOW
    lea     rdi, [batch + gzip_batch.history]
    mov     ecx, INFLATE_WINDOW
    rep movsb
.begin:
    lea     rax, [batch + gzip_batch.data]
    mov     [batch + gzip_batch.start], rax
    mov     [self + OUTPUT], rax
    add     rax, BATCH_SIZE - INFLATE_SLACK
    mov     [self + gzip.inflater + inflater.limit], rax
    cmp     byte [self + gzip.is_open], 0
    jne     .inflate

.next_member:
    invoke  gzip_begin_member, self
    test    rax, rax
    jnz     .stop
.inflate:
    invoke  gzip_inflate, self
    test    rax, rax
    js      .stop
    cmp     eax, INFLATE_STARVED
    je      .starved
    cmp     eax, INFLATE_FULL
    je      .full
    invoke  gzip_end_member, self
    test    rax, rax
    jz      .next_member
.stop:
    mov     [batch + gzip_batch.ending], rax
    mov     rax, [self + OUTPUT]
    mov     [batch + gzip_batch.end], rax
    restore
    ret

.full:
    xor     eax, eax
    jmp     .stop

.starved:
    invoke  gzip_fetch, self
    test    rax, rax
    jns     .inflate
    jmp     .stop
endproc

; gzip_inflate: run the kernel on the bytes at hand, and take its output into the
; member's size and CRC.
;   in:    rdi = gzip*, within a member
;   out:   rax = INFLATE_FULL, INFLATE_STARVED or INFLATE_ENDED
;   fails: rax = a failure
proc gzip_inflate
    save    self=rdi, start, status

    ; No match may reach into an earlier member.
    mov     start, [self + OUTPUT]
    mov     eax, INFLATE_WINDOW
    cmp     rax, [self + gzip.size]
    cmova   rax, [self + gzip.size]
    neg     rax
    add     rax, start
    mov     [self + gzip.inflater + inflater.history], rax

    mov     rsi, [self + AHEAD + buffer.start]
    mov     rdx, [self + AHEAD + buffer.end]
    sub     rdx, rsi
    invoke  [self + gzip.inflate], &[self + gzip.inflater], rsi, rdx
    mov     status, rax
    add     [self + AHEAD + buffer.start], rdx

    mov     rdx, [self + OUTPUT]
    sub     rdx, start
    add     [self + gzip.size], rdx
    invoke  [self + gzip.crc32], dword [self + gzip.crc], start, rdx
    mov     [self + gzip.crc], eax

    lea     rax, [status - INFLATE_BAD_BLOCK + INPUT_GZIP_BLOCK]
    test    status, status
    cmovns  rax, status
    restore
    ret
endproc
