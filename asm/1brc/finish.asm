; Finishing the tables after the last file. Each step is shared among the threads,
; if there are enough keys to repay them:
;
;   1. Every worker's caches are flushed.
;   2. The distinct pairs are counted for their groups.
;   3. If any partition is wide, all are made so.

%include "include/macros.inc"
%include "runtime/sync.inc"
%include "input/input.inc"
%include "1brc/table/pairs.inc"
%include "1brc/table/summary.inc"
%include "1brc/table/tasks.inc"
%include "1brc/steps/block.inc"
%include "1brc/scan.inc"

; The work of handling one key here, in the units of table/tasks.inc.
KEY_WORK equ 4

; finish_tables: make the_groups and the_summary whole, and set shape_in_use.
;   in:    nothing
;   fails: with a message, without memory
proc finish_tables
    call    finish_flush
    call    pairs_count

    lea     rax, [shape_narrow]
    mov     [shape_in_use], rax
    cmp     byte [table_is_wide], 0
    jne     .wide
    ret

.wide:
    lea     rax, [shape_wide]
    mov     [shape_in_use], rax
    invoke  table_total, &[the_groups]
    pass    &[finish_widen], &[the_groups], PARTITIONS, &[rax * KEY_WORK]
    jmp     tasks_run
endproc

; finish_flush: flush the caches of all workers, and gather their decimals.
;   in:    nothing
;   fails: with a message, without memory
proc finish_flush
    alias   number,  rdi
    alias   keys,    rsi
    alias   self,    rax
    alias   subject, rcx
    alias   workers, r9                 ; up to the last that was used

    xor     number.d, number.d
    xor     keys.d, keys.d
    xor     workers.d, workers.d
.next_worker:
    call    worker_at
    test    self, self
    jz      .advance
    lea     workers.d, [number + 1]
    add     keys, [self + worker.groups + map.count]
    add     keys, [self + worker.groups + cache.spooled]
    add     keys, [self + worker.pairs + map.count]
    add     keys, [self + worker.pairs + cache.spooled]
    lea     r8, [the_summary + summary.decimals]
    mov     subject, [the_plan + plan.number_count]
.next_subject:
    dec     subject
    js      .advance
    movzx   edx, byte [self + worker.decimals + subject]
    cmp     rdx, [r8 + subject * 8]
    jbe     .next_subject
    mov     [r8 + subject * 8], rdx
    jmp     .next_subject
.advance:
    inc     number.d
    cmp     number.d, INPUT_MAX_WORKERS
    jb      .next_worker

    pass    &[finish_close_worker], 0, workers, &[keys * KEY_WORK]
    jmp     tasks_run
endproc

; finish_close_worker: close the caches of a worker, if it was used.
;   in:    rsi = its number
;   fails: with a message, without memory
proc finish_close_worker
    save    self

    invoke  worker_at, rsi
    mov     self, rax
    test    self, self
    jz      .done
    invoke  worker_close_reader, self
    invoke  cache_close, &[self + worker.groups]
    invoke  cache_close, &[self + worker.pairs]
.done:
    restore
    ret
endproc

; finish_widen: make a partition wide, if it has entries.
;   in:    rdi = table*; rsi = the partition's number; rdx = the number of a worker
;   fails: with a message, without memory
proc finish_widen
    save    part

    imul    part, rsi, partition_size
    add     part, rdi
    cmp     qword [part + map.count], 0
    je      .done
    invoke  worker_get, rdx
    invoke  table_enter, part, &[shape_wide], &[rax + worker.groups + cache.lasting]
    invoke  sync_unlock, &[part + partition.lock]
.done:
    restore
    ret
endproc
