; The workers' own states. Only those in use are touched, so that a small run
; faults in few pages.

%include "include/macros.inc"
%include "input/input.inc"
%include "1brc/fields/worker.inc"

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
