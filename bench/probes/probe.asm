; What the probes share. A probe takes a fixed list of numbers, and stops at the
; first call that fails: falling back would measure something else.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/error.inc"
%include "runtime/number.inc"
%include "runtime/thread.inc"
%include "probes/probe.inc"

struc share
    .thread:  resb thread_size
    .routine: resq 1
    .value:   resq 1    ; the thread's index, and then its result
endstruc

variable probe_shares, PROBE_MOST_THREADS * share_size

; probe_arguments: read the last arguments, each a number above 0 that may end in K, M or G.
;   in:    edi = argc; rsi = argv; edx = how many there must be; rcx = the usage;
;          r8 = where they go, 64 bits each
;   out:   nothing
;   fails: prints the usage and exits
proc probe_arguments
    save    cursor, usage=rcx, target=r8

    lea     cursor, [rsi + 8]
    inc     edx
    cmp     edi, edx
    jne     .bad
.next_argument:
    invoke  number_read_size, [cursor]
    test    rdx, rdx
    jz      .bad
    cmp     byte [rdx], 0
    jne     .bad
    test    rax, rax
    jle     .bad
    mov     [target], rax
    add     target, 8
    add     cursor, 8
    cmp     qword [cursor], 0
    jne     .next_argument
    restore
    ret

.bad:
    invoke  error_fatal, "expected %s", usage
endproc

; probe_parallel: run a routine on several threads, this one included.
;   in:    rdi = the routine, which gets its thread's index in rdi; rsi = threads, above 0
;   out:   rax = the sum of its results
;   fails: prints a message and exits
proc probe_parallel
    save    routine, index, other, total

    cmp     rsi, PROBE_MOST_THREADS
    ja      .too_many
    mov     routine, rdi
    mov     index, rsi
    lea     other, [probe_shares]
.next_start:
    dec     index
    jz      .own_share
    mov     [other + share.routine], routine
    mov     [other + share.value], index
    invoke  thread_start, other, &[probe_run_share], other, index.d
    invoke  probe_check, rax, "clone"
    add     other, share_size
    jmp     .next_start

.own_share:
    invoke  routine, 0
    mov     total, rax
    jmp     .check_joined
.next_join:
    sub     other, share_size
    invoke  thread_join, other
    add     total, [other + share.value]
.check_joined:
    lea     rax, [probe_shares]
    cmp     other, rax
    jne     .next_join
    mov     rax, total
    restore
    ret

.too_many:
    invoke  error_fatal, "%u threads are too many"
endproc

; probe_run_share: be one of probe_parallel's threads.
;   in:    rdi = share*
;   out:   its value is the routine's result
proc probe_run_share
    save    self=rdi

    invoke  [self + share.routine], [self + share.value]
    mov     [self + share.value], rax
    restore
    ret
endproc

; probe_check: pass a result on, unless it is an error.
;   in:    rdi = a result or -errno; rsi = the name of what was tried
;   out:   rax = the result
;   fails: prints a message and exits
proc probe_check
    mov     rax, rdi
    cmp     rax, -MAX_ERRNO
    jae     .failed
    ret

.failed:
    invoke  error_fatal, "%s: %e", rsi, rax
endproc
