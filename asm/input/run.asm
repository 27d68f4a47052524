; Running a job on a source.
;
; A large regular file is first read by offset, in parallel, up to the size that
; it had when it was opened. Whatever remains is read as a stream until read
; returns 0: all of a pipe or a small file, a last line without its end, or what
; the file has gained meanwhile.

%include "include/macros.inc"
%include "input/options.inc"
%include "input/run.inc"
%include "runtime/cpu.inc"
%include "runtime/error.inc"

; input_run: hand all that is left of a source to a job's routine.
;   in:    rdi = source*; rsi = job*; edx = ALL_WORKERS, on the main thread, or else
;          the worker that input_share gave this thread, which then works alone
;   out:   rax = 0, also after a stop; the job's results are set
;   fails: rax = a failure, unless a stop came before it
proc input_run
    save    outcome, task=rsi
    frame   run_size

    mov     r8, rdi
    mov     r9d, 1
    cmp     edx, ALL_WORKERS
    jne     .has_leader
    mov     r9d, INPUT_MAX_WORKERS
    xor     edx, edx
.has_leader:
    mov     rdi, rsp
    xor     eax, eax
    mov     ecx, run_size / 8
    rep stosq
    mov     [rsp + run.source], r8
    mov     [rsp + run.job], task
    mov     [rsp + run.pool_limit], r9
    mov     [rsp + run.ledger + tally.earlier], rsp
    mov     [rsp + run.ledger + tally.later], rsp
    mov     qword [rsp + run.method], METHOD_READ
    mov     qword [rsp + run.most_workers], 1
    imul    eax, edx, reader_size
    lea     rcx, [pool_readers]
    add     rax, rcx
    mov     [rax + reader.index], edx
    mov     [rsp + run.leader], rax

    mov     rax, [task + job.edges]
    lea     rdx, [edges_anywhere]
    lea     rcx, [edges_last]
    cmp     eax, EDGES_LINE
    cmove   rdx, rcx
    lea     rcx, [edges_by_job]
    cmova   rdx, rcx
    mov     [rsp + run.cut], rdx

    invoke  run_phases, rsp
    mov     outcome, rax
    mov     rax, [rsp + run.ledger + tally.count]
    mov     [task + job.count], rax
    mov     rax, [rsp + run.ledger + tally.bytes]
    mov     [task + job.bytes], rax

    invoke  progress_end, rsp
    invoke  run_describe, rsp
    xor     eax, eax
    test    outcome, outcome
    cmovs   rax, outcome
    restore
    ret
endproc

; run_phases: find the range, read by offset if that pays, then read the rest.
;   in:    rdi = run*
;   out:   rax = 0, or 1 after a stop
;   fails: rax = a failure
proc run_phases
    save    self=rdi

    call    range_enter
    test    rax, rax
    jnz     .done
    invoke  progress_begin, self
    invoke  method_choose, self
    test    rax, rax
    js      .done
    jz      .stream
    invoke  file_run, self
    test    rax, rax
    jnz     .done
.stream:
    invoke  stream_run, self
.done:
    restore
    ret
endproc

; run_describe: with --debug, say how a source was read.
;   in:    rdi = run*
;   out:   nothing
proc run_describe
    save    self=rdi

    cmp     byte [settings_debug], 0
    je      .done
    call    cpu_tier
    offset_at rdx, .tiers, rax
    mov     rax, [self + run.method]
    offset_at rcx, .methods - METHOD_MMAP * 4, rax
    mov     rsi, [self + run.source]
    lea_string rax, "splice"
    cmp     qword [rsi + source.relay], 0
    cmovne  rcx, rax
    invoke  error_print, "%q: tier %s, method %s, threads %u", [rsi + source.name], rdx, rcx, \
            [self + run.most_workers]
.done:
    restore
    ret

    string  .sse2, "sse2"
    string  .avx2, "avx2"
    string  .avx512, "avx512"
    string  .mmap, "mmap"
    string  .read, "read"
    string  .uring, "uring"
section .rodata
.tiers:
    offsets .sse2, .avx2, .avx512
.methods:
    offsets .mmap, .read, .uring
section .text
endproc
