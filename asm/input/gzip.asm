; Reading gzip data, with inflating and parsing side by side.
;
; One stream can only be inflated in order, so that sets the pace. At first the reader
; fills a batch itself whenever it needs one. Once the data has proved long, and a CPU
; is to spare, a thread takes over and does nothing else. It stays a ring of batches ahead:
;
;   packed source -> thread -> | filled | filled | being read | -> workers' chunks
;
; While there are as many files open as CPUs, none gets a thread. The last ones do.

%include "include/macros.inc"
%include "input/gzip.inc"
%include "input/options.inc"
%include "input/run.inc"
%include "runtime/cpu.inc"
%include "runtime/event.inc"
%include "simd/crc32.inc"

; A thread is not worth starting until this much has been read.
LEAST_FOR_THREAD equ MIB

; The gzip sources that are open, and their threads: each keeps a CPU busy.
variable gzip_busy, 8

section .rodata
; For each tier. Wider vectors would speed up neither.
inflate_kernels: offsets inflate_sse2, inflate_avx2, inflate_avx2
crc32_kernels:   offsets crc32_sse2, crc32_avx2, crc32_avx2

; batch_at DESTINATION, COUNT: point at the batch that follows so many.
%macro batch_at 2
    mov     %1, %2
    and     %1, BATCHES - 1
    imul    %1, %1, gzip_batch_size
    lea     %1, [self + gzip.batches + %1]
%endmacro

; gzip_open: make a source yield the inflated bytes.
;   in:    rdi = source*, whose unpacker is a zeroed gzip
;   out:   rax = 0
proc gzip_open
    save    self

    mov     self, [rdi + source.unpacker]
    lea     rax, [gzip_read]
    mov     [self + unpacker.read], rax
    lea     rax, [gzip_stop]
    mov     [self + unpacker.stop], rax
    call    cpu_tier
    offset_at rdx, inflate_kernels, rax
    mov     [self + gzip.inflate], rdx
    offset_at rdx, crc32_kernels, rax
    mov     [self + gzip.crc32], rdx
    lock inc qword [gzip_busy]
    xor     eax, eax
    restore
    ret
endproc

; gzip_read: read the next inflated bytes.
;   in:    as source_read
;   out:   as source_read
proc gzip_read
    save    input=rdi, destination=rsi, room=rdx, self, current

    mov     self, [input + source.unpacker]
.look:
    batch_at current, [self + gzip.emptied]
    mov     esi, [self + gzip.changed]
    mov     rax, [self + gzip.emptied]
    cmp     rax, [self + gzip.filled]
    je      .none_filled
    mov     rsi, [current + gzip_batch.start]
    mov     rax, [current + gzip_batch.end]
    sub     rax, rsi
    jz      .emptied
    cmp     rax, room
    cmova   rax, room
    mov     rdi, destination
    mov     rcx, rax
    rep movsb
    mov     [current + gzip_batch.start], rsi
.done:
    restore
    ret

.none_filled:
    cmp     dword [self + gzip.has_thread], 0
    jne     .wait
    invoke  gzip_fill, self, current
    inc     qword [self + gzip.filled]
    jmp     .look
.wait:
    invoke  event_wait, &[self + gzip.changed], esi
    jmp     .look

.emptied:
    mov     rdx, [current + gzip_batch.ending]
    test    rdx, rdx
    cmovs   rax, rdx
    jnz     .done
    cmp     dword [self + gzip.has_thread], 0
    je      .use_again
    inc     qword [self + gzip.emptied]
    invoke  event_signal, &[self + gzip.changed]
    jmp     .look

    ; Without a thread one batch is enough, and it stays in the cache.
.use_again:
    dec     qword [self + gzip.filled]
    cmp     qword [input + source.position], LEAST_FOR_THREAD
    jb      .look
    invoke  gzip_start_thread, self
    jmp     .look
endproc

; gzip_start_thread: start the thread, if a CPU is to spare and the kernel allows it.
;   in:    rdi = gzip*, with no batch filled
;   out:   nothing
proc gzip_start_thread
    save    self=rdi

    invoke  pool_allow, INPUT_MAX_WORKERS
    cmp     rax, [gzip_busy]
    jbe     .done

    ; Reads of a shared source give up when it is halted.
    mov     byte [self + unpacker.packed + source.is_shared], 1
    invoke  thread_start, &[self + gzip.thread], &[gzip_work_ahead], self, 1
    test    rax, rax
    js      .done
    mov     dword [self + gzip.has_thread], 1
    lock inc qword [gzip_busy]
.done:
    restore
    ret
endproc

; gzip_work_ahead: be the thread, until the data ends or fails, or the source is closed.
;   in:    rdi = gzip*
;   out:   nothing
proc gzip_work_ahead
    save    self=rdi, current

    jmp     .check
.wait:
    invoke  event_wait, &[self + gzip.changed], esi
.check:
    mov     esi, [self + gzip.changed]
    cmp     byte [self + unpacker.packed + source.halted], 0
    jne     .done
    mov     rax, [self + gzip.filled]
    sub     rax, [self + gzip.emptied]
    cmp     rax, BATCHES
    je      .wait

    batch_at current, [self + gzip.filled]
    invoke  gzip_fill, self, current
    inc     qword [self + gzip.filled]
    invoke  event_signal, &[self + gzip.changed]
    cmp     qword [current + gzip_batch.ending], 0
    je      .check
.done:
    lock dec qword [gzip_busy]
    restore
    ret
endproc

; gzip_stop: end the thread, if there is one.
;   in:    rdi = gzip*
;   out:   nothing
proc gzip_stop
    save    self=rdi

    lock dec qword [gzip_busy]
    cmp     dword [self + gzip.has_thread], 0
    je      .done
    mov     byte [self + unpacker.packed + source.halted], 1
    invoke  event_signal, &[self + gzip.changed]
    invoke  thread_join, &[self + gzip.thread]
.done:
    restore
    ret
endproc
