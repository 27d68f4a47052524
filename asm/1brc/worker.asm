; The workers' own states, and their union at the end. Only those in use are
; touched, so that a small run faults in few pages.

%include "include/macros.inc"
%include "input/input.inc"
%include "1brc/challenge.inc"
%include "1brc/worker.inc"

variable worker_used, INPUT_MAX_WORKERS
variable worker_states, INPUT_MAX_WORKERS * worker_size, 2 * CACHE_LINE

; worker_get: give a worker's state, and note that it is in use.
;   in:  edx = its index
;   out: rax = worker*; only rcx and rdx change besides
proc worker_get
    mov     edx, edx
    lea     rcx, [worker_used]
    cmp     byte [rcx + rdx], 0
    jne     .noted
    mov     byte [rcx + rdx], 1
.noted:
    imul    eax, edx, worker_size
    lea     rcx, [worker_states]
    add     rax, rcx
    ret
endproc

; worker_gather: move what every worker has seen into the first.
;   out: rax = that worker*
proc worker_gather
    alias   total, rbx
    alias   other, rbp
    alias   index, r12
    save    total, other, index

    lea     total, [worker_states]
    mov     other, total
    xor     index.d, index.d
.next_worker:
    lea     rax, [worker_used]
    cmp     byte [rax + index], 0
    je      .advance
    mov     rdi, other
    call    challenge_finish
    lea     rdi, [other + worker.table]
    call    table_settle
    cmp     other, total
    je      .advance

    lea     rdi, [total + worker.table]
    lea     rsi, [other + worker.table]
    call    table_merge
    mov     rax, [other + worker.missing]
    add     [total + worker.missing], rax
    mov     rax, [other + worker.bad]
    add     [total + worker.bad], rax
    mov     rax, [other + worker.decimals]
    cmp     rax, [total + worker.decimals]
    jbe     .advance
    mov     [total + worker.decimals], rax
.advance:
    add     other, worker_size
    inc     index.d
    cmp     index.d, INPUT_MAX_WORKERS
    jb      .next_worker
    mov     rax, total
    restore
    ret
endproc
