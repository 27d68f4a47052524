; The workers. Each is made by its own thread when that gets its first chunk.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "input/input.inc"
%include "1brc/steps/worker.inc"

variable worker_list, INPUT_MAX_WORKERS * 8

; worker_at: give a worker, if it has been used.
;   in:  edi = its number, which is kept
;   out: rax = worker*, or 0
proc worker_at
    mov     edi, edi
    lea     rax, [worker_list]
    mov     rax, [rax + rdi * 8]
    ret
endproc

; worker_get: give a worker, and make it if it is new.
;   in:    edi = its number
;   out:   rax = worker*
;   fails: with a message, without memory
proc worker_get
    alias   self,   rbx
    alias   number, rbp

    call    worker_at
    test    rax, rax
    jz      .new
    ret

.new:
    save    self, number=rdi
    imul    rdi, [the_plan + plan.column_count], cells_size
    add     rdi, worker_size
    call    memory_take
    mov     self, rax
    lea     rax, [worker_list]
    mov     [rax + number * 8], self
    mov     [self + worker.number], number
    invoke  cache_open, &[self + worker.groups], &[the_groups], &[shape_narrow]
    mov     rax, self
    restore
    ret
endproc

; worker_close_reader: close what a format has kept in a worker.
;   in:    rdi = worker*
proc worker_close_reader
    mov     rax, rdi
    xor     edi, edi
    xchg    rdi, [rax + worker.reader]
    test    rdi, rdi
    jz      .done
    jmp     [rax + worker.close]
.done:
    ret
endproc
