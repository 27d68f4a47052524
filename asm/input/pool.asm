; The thread pool: how many workers a run gets, and starting and joining their threads.
;
; The calling thread is the leader, and always works itself. It starts a helper
; thread for each share of input that it knows of: all at once for a file, and
; one by one as a stream grows longer. So a small input never pays for starting a
; thread, nor for counting the CPUs. If a helper cannot be started, the run goes
; on with fewer.

%include "include/macros.inc"
%include "runtime/process.inc"
%include "input/run.inc"
%include "runtime/cpu.inc"
%include "runtime/error.inc"
%include "runtime/event.inc"

; The bytes of input for which a thread is worth starting. A job with EDGES_ANY,
; such as counting lines, does so little per byte that it needs more of them.
LIGHT_SHARE equ 4 * MIB
HEAVY_SHARE equ MIB

; Under `ulimit -v`, one helper is allowed for each this many bytes of the limit.
WORKER_SPACE equ 32 * MIB

; With io_uring all workers share one table of descriptors. Each may need a ring, a file
; and the pipes of a program, so one worker is allowed for each so many of `ulimit -n`.
WORKER_DESCRIPTORS equ 12
RLIMIT_NOFILE      equ 7

; Workers keep their buffers and rings from one run to the next.
variable pool_readers, INPUT_MAX_WORKERS * reader_size, CACHE_LINE
variable pool_most, 8       ; the limit of pool_allow, once it is known
variable pool_routine, 8    ; that of input_share
variable pool_unready, 4    ; workers that may yet copy the table of descriptors
variable pool_readied, 4    ; an event, signalled when there are none

; reader_at DESTINATION, INDEX: point at a worker. Clobbers rax.
%macro reader_at 2
    imul    rax, %2, reader_size
    lea     %1, [pool_readers]
    add     %1, rax
%endmacro

; pool_run: work on a run, with helpers if it is large enough, until its source is halted.
;   in:    rdi = run*; rsi = the bytes known to lie ahead
;   out:   rax = 0, or 1 after a stop
;   fails: rax = a failure
proc pool_run
    save    self=rdi, known=rsi

    mov     rax, [self + run.source]
    mov     byte [rax + source.halted], 0
    mov     qword [self + run.pool_size], 1
.prepare:
    invoke  reader_prepare, [self + run.leader], self
    test    rax, rax
    js      .unprepared

    invoke  pool_grow, self, known
    invoke  reader_work, [self + run.leader]
    invoke  pool_join, [self + run.pool_size]
    mov     rdi, self
    restore
    jmp     ledger_close

    ; If memory is short, try smaller chunks, which give the same result.
.unprepared:
    cmp     rax, -ENOMEM
    jne     .done
    shr     qword [self + run.chunk_size], 1
    cmp     qword [self + run.chunk_size], PAGE_SIZE
    jae     .prepare
.done:
    restore
    ret
endproc

; pool_grow: start as many helpers as an amount of input is worth. If workers
; are already running, the caller holds the feed lock.
;   in:    rdi = run*; rsi = the bytes
;   out:   nothing
proc pool_grow
    save    self=rdi, wanted, helper, size

    call    pool_wanted
    mov     wanted, rax
.next_helper:
    mov     size, [self + run.pool_size]
    cmp     size, wanted
    jae     .done
    reader_at helper, size
    mov     [helper + reader.index], size
    invoke  reader_prepare, helper, self
    test    rax, rax
    js      .refused
    invoke  thread_start, &[helper + reader.thread], &[reader_work], helper, size.d
    test    rax, rax
    js      .refused

    call    serial_fork
    inc     size
    mov     [self + run.pool_size], size
    cmp     size, [self + run.most_workers]
    jbe     .next_helper
    mov     [self + run.most_workers], size
    jmp     .next_helper

.refused:
    mov     [self + run.pool_limit], size
.done:
    restore
    ret
endproc

; pool_wanted: decide how many workers an amount of input should have. With
; --jobs, each chunk may have its own.
;   in:    rdi = run*; rsi = the bytes
;   out:   rax = workers; 0 means 1
proc pool_wanted
    alias   share, rcx

    mov     share.d, HEAVY_SHARE
    mov     edx, LIGHT_SHARE
    mov     rax, [rdi + run.job]
    cmp     qword [rax + job.edges], EDGES_ANY
    cmove   share.d, edx
    cmp     qword [settings_jobs], 0
    cmovne  share, [rdi + run.chunk_size]
    mov     rax, rsi
    xor     edx, edx
    div     share
    cmp     rax, [rdi + run.pool_limit]
    cmova   rax, [rdi + run.pool_limit]
    mov     rdi, rax
    jmp     pool_allow
endproc

; pool_allow: limit a number of threads by --jobs or the CPUs, and by the limits on
; address space and descriptors.
;   in:    rdi = the number
;   out:   rax = the number allowed
proc pool_allow
    save    wanted=rdi, most

    cmp     wanted, 1
    jbe     .done
    mov     most, [pool_most]
    test    most, most
    jz      .find_most
.limit:
    cmp     wanted, most
    cmova   wanted, most
.done:
    mov     rax, wanted
    restore
    ret

.find_most:
    mov     most, [settings_jobs]
    test    most, most
    jnz     .limit_by_space
    call    cpu_count
    mov     most.d, INPUT_MAX_WORKERS
    cmp     rax, most
    cmovb   most, rax
.limit_by_space:
    invoke  process_limit, RLIMIT_AS, RLIM_INFINITY
    xor     edx, edx
    mov     ecx, WORKER_SPACE
    div     rcx
    inc     rax
    cmp     rax, most
    cmovb   most, rax
    cmp     byte [settings_method], METHOD_URING
    jne     .found
    invoke  process_limit, RLIMIT_NOFILE, RLIM_INFINITY
    xor     edx, edx
    mov     ecx, WORKER_DESCRIPTORS
    div     rcx
    cmp     rax, 1
    adc     rax, 0
    cmp     rax, most
    cmovb   most, rax
.found:
    mov     [pool_most], most
    jmp     .limit
endproc

; pool_join: wait for the threads of workers 1 and up.
;   in:    rdi = the number of workers, with the caller
;   out:   nothing
proc pool_join
    save    index=rdi, size=rdi

.next_helper:
    dec     index
    jz      .joined
    reader_at rdi, index
    invoke  thread_join, &[rdi + reader.thread]
    jmp     .next_helper
.joined:
    mov     rdi, size
    restore
    cmp     rdi, 1
    ja      serial_join
    ret
endproc

; pool_share: call a routine on several threads, the caller's too, and wait for
; all. Only the main thread may call this, and not from within a job.
;   in:    rdi = the routine, which gets its worker in edi, and as worker 0 the
;          number of threads in rsi; rsi = the most threads
;   out:   rax = the threads that ran it: workers 0 to rax - 1
proc pool_share
    save    routine=rdi, wanted, size

    invoke  pool_allow, rsi
    mov     wanted, rax
    xor     size.d, size.d
.next_helper:
    inc     size
    cmp     size, wanted
    jae     .work
    reader_at rdi, size
    invoke  thread_start, &[rdi + reader.thread], routine, size, size.d
    test    rax, rax
    js      .work
    call    serial_fork
    jmp     .next_helper
.work:
    invoke  routine, 0, size
    invoke  pool_join, size
    mov     rax, size
    restore
    ret
endproc

; input_share: as pool_share, for a routine that opens and reads small files.
;   in:    rdi = the routine, which gets its worker in edi; rsi = the most threads
;   out:   nothing
proc input_share
    mov     [pool_routine], rdi
    mov     dword [pool_unready], INPUT_MAX_WORKERS

    ; Rings stay open, so the helpers' could leave the caller no descriptor for its
    ; own. A refusal recurs in the run that needs the ring, and is reported there.
    cmp     byte [settings_method], METHOD_URING
    jne     .share
    push    rsi
    invoke  uring_open, &[pool_readers + reader.ring]
    pop     rsi
.share:
    invoke  pool_share, &[pool_take_share]
    pass    "small files: threads %u", rax
    cmp     byte [settings_debug], 0
    jne     error_print
    ret
endproc

; pool_take_share: run input_share's routine. A helper takes its own copy of the
; table of descriptors, to avoid the kernel's lock on a shared one, unless it will
; open a ring, which must outlive the thread.
;   in:    edi = the worker; for worker 0, rsi = the number of threads
;   out:   nothing
proc pool_take_share
    save    worker=edi

    cmp     byte [settings_method], METHOD_URING
    je      .work
    test    worker.d, worker.d
    jz      .leader
    sys     SYS_unshare, CLONE_FILES
    push    rax
    invoke  pool_count_ready, 1
    pop     rax
    test    rax, rax
    jz      .work
    jmp     .check

.leader:
    mov     edi, INPUT_MAX_WORKERS + 1
    sub     edi, esi
    call    pool_count_ready
    jmp     .check

    ; Nothing may be opened in the first table until all copies are made. A copy of
    ; a pipe's writing end would keep its reader waiting for ever.
.wait:
    call    event_wait
.check:
    lea     rdi, [pool_readied]
    mov     esi, [rdi]
    cmp     dword [pool_unready], 0
    jne     .wait
.work:
    mov     edi, worker.d
    restore
    jmp     [pool_routine]
endproc

; pool_count_ready: note that some workers will not copy the table of descriptors any more.
;   in:    edi = how many
;   out:   nothing
proc pool_count_ready
    lock sub [pool_unready], edi
    lea     rdi, [pool_readied]
    jz      event_signal
    ret
endproc
