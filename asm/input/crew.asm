; The crew: how many workers a run gets, and starting and joining their threads.
;
; The calling thread is the leader, and always works itself. It gets a helper
; for each share of input in sight: at once for a file, and as the bytes go by
; for a stream. So small input never pays for a thread, nor for counting CPUs.
; A helper that cannot be had is done without.

%include "include/macros.inc"
%include "input/run.inc"
%include "runtime/cpu.inc"
%include "runtime/error.inc"

; The bytes that repay a thread. A job that needs no edges is as light as jobs get.
LIGHT_SHARE equ 4 * MIB
HEAVY_SHARE equ MIB

; Under a limit on address space, a worker is allowed for each of these.
WORKER_SPACE equ 32 * MIB

; Workers keep their buffers and rings from one run to the next.
variable crew_workers, INPUT_MAX_WORKERS * worker_size, CACHE_LINE
variable crew_most, 8
variable crew_routine, 8

; worker_at DESTINATION, INDEX: point at a worker. Clobbers rax.
%macro worker_at 2
    imul    rax, %2, worker_size
    lea     %1, [crew_workers]
    add     %1, rax
%endmacro

; crew_run: work on a run, with helpers if they pay, until its source is halted.
;   in:    rdi = run*; rsi = the bytes known to lie ahead
;   out:   rax = 0, or 1 after a stop
;   fails: rax = a failure
proc crew_run
    alias   self,     rbx
    alias   in_sight, rbp
    save    self, in_sight

    mov     self, rdi
    mov     in_sight, rsi
    mov     rax, [self + run.source]
    mov     byte [rax + source.halted], 0
    mov     qword [self + run.crew_size], 1
.prepare:
    mov     rdi, [self + run.leader]
    mov     rsi, self
    call    worker_prepare
    test    rax, rax
    js      .unprepared

    mov     rdi, self
    mov     rsi, in_sight
    call    crew_grow
    mov     rdi, [self + run.leader]
    call    worker_work
    mov     rdi, [self + run.crew_size]
    call    crew_join
    mov     rdi, self
    restore
    jmp     ledger_close

    ; Smaller chunks give the same result.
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

; crew_grow: start as many helpers as an amount of input repays. While workers
; are at work, the caller holds the feed lock.
;   in:    rdi = run*; rsi = the bytes
;   out:   nothing
proc crew_grow
    alias   self,   rbx
    alias   wanted, rbp
    alias   helper, r12
    alias   size,   r13
    save    self, wanted, helper, size

    mov     self, rdi
    call    crew_wanted
    mov     wanted, rax
.next_helper:
    mov     size, [self + run.crew_size]
    cmp     size, wanted
    jae     .done
    worker_at helper, size
    mov     [helper + worker.index], size
    mov     rdi, helper
    mov     rsi, self
    call    worker_prepare
    test    rax, rax
    js      .refused
    lea     rdi, [helper + worker.thread]
    lea     rsi, [worker_work]
    mov     rdx, helper
    mov     ecx, size.d
    call    thread_start
    test    rax, rax
    js      .refused

    inc     size
    mov     [self + run.crew_size], size
    cmp     size, [self + run.most_workers]
    jbe     .next_helper
    mov     [self + run.most_workers], size
    jmp     .next_helper

.refused:
    mov     [self + run.crew_limit], size
.done:
    restore
    ret
endproc

; crew_wanted: decide how many workers an amount of input should have. With
; --jobs, one chunk is share enough.
;   in:    rdi = run*; rsi = the bytes
;   out:   rax = workers; 0 means 1
proc crew_wanted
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
    cmp     rax, [rdi + run.crew_limit]
    cmova   rax, [rdi + run.crew_limit]
    mov     rdi, rax
    jmp     crew_allow
endproc

; crew_allow: cut a number of threads down to what the process should run.
;   in:    rdi = the number
;   out:   rax = the number allowed
proc crew_allow
    alias   wanted, rbx
    alias   most,   rbp
    save    wanted, most

    mov     wanted, rdi
    cmp     wanted, 1
    jbe     .done
    mov     most, [crew_most]
    test    most, most
    jz      .find_most
.cut_down:
    cmp     wanted, most
    cmova   wanted, most
.done:
    mov     rax, wanted
    restore
    ret

.find_most:
    mov     most, [settings_jobs]
    test    most, most
    jnz     .mind_space
    call    cpu_count
    mov     most.d, INPUT_MAX_WORKERS
    cmp     rax, most
    cmovb   most, rax
.mind_space:
    call    crew_space
    xor     edx, edx
    mov     ecx, WORKER_SPACE
    div     rcx
    inc     rax
    cmp     rax, most
    cmovb   most, rax
    mov     [crew_most], most
    jmp     .cut_down
endproc

; crew_space: find the limit on the process's address space.
;   in:    nothing
;   out:   rax = bytes, or RLIM_INFINITY
proc crew_space
    frame   rlimit_size

    mov     qword [rsp + rlimit.rlim_cur], RLIM_INFINITY
    mov     edi, RLIMIT_AS
    mov     rsi, rsp
    sys     SYS_getrlimit
    mov     rax, [rsp + rlimit.rlim_cur]
    restore
    ret
endproc

; crew_join: wait for the threads of workers 1 and up.
;   in:    rdi = the number of workers, with the caller
;   out:   nothing
proc crew_join
    alias   index, rbx
    save    index

    mov     index, rdi
    jmp     .count_down
.next_helper:
    worker_at rdi, index
    add     rdi, worker.thread
    call    thread_join
.count_down:
    dec     index
    jnz     .next_helper
    restore
    ret
endproc

; input_share: call a routine on several threads, the caller's too, and wait for all.
;   in:    rdi = the routine, which gets its worker in edi; rsi = the threads that
;          the work repays
;   out:   nothing
proc input_share
    alias   wanted, rbx
    alias   size,   rbp
    save    wanted, size

    mov     [crew_routine], rdi
    mov     rdi, rsi
    call    crew_allow
    mov     wanted, rax

    ; Rings stay open, so the helpers' could leave the caller no descriptor for its
    ; own. A refusal recurs in the run that needs the ring, and is reported there.
    cmp     byte [settings_method], METHOD_URING
    jne     .start
    lea     rdi, [crew_workers + worker.ring]
    call    uring_open
.start:
    xor     size.d, size.d
.next_helper:
    inc     size
    cmp     size, wanted
    jae     .work
    worker_at rdi, size
    add     rdi, worker.thread
    lea     rsi, [crew_take_share]
    mov     rdx, size
    mov     ecx, size.d
    call    thread_start
    test    rax, rax
    jns     .next_helper
.work:
    xor     edi, edi
    call    [crew_routine]
    mov     rdi, size
    call    crew_join
    cmp     byte [settings_debug], 0
    je      .done
    lea_string rdi, "small files: threads %u"
    mov     rsi, size
    call    error_print
.done:
    restore
    ret
endproc

; crew_take_share: be a helper of input_share. A table of descriptors of its own
; spares it the others' locks, but a ring must outlive the thread.
;   in:    edi = the worker
;   out:   nothing
proc crew_take_share
    cmp     byte [settings_method], METHOD_URING
    je      .work
    mov     esi, edi
    mov     edi, CLONE_FILES
    sys     SYS_unshare
    mov     edi, esi
.work:
    jmp     [crew_routine]
endproc
