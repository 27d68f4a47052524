; Finishing the tables after the last file. Each step is shared among the threads,
; if there are enough keys to repay them:
;
;   1. Every worker's caches are flushed.
;   2. The distinct pairs are counted into their groups, by way of the caches again.
;   3. If any partition is wide, all are made so.

%include "include/macros.inc"
%include "runtime/sync.inc"
%include "input/input.inc"
%include "1brc/table/summary.inc"
%include "1brc/steps/block.inc"
%include "1brc/scan.inc"

; With fewer keys than this to handle, a thread would cost more than it saves.
KEYS_PER_THREAD equ 2000

variable finish_next, 8                 ; the next task of the step at hand

; take_task REGISTER, COUNT: claim the next of COUNT tasks. `jae` then means that none is left.
%macro take_task 2
    mov     %1, 1
    lock xadd [finish_next], %1
    cmp     %1, %2
%endmacro

; finish_tables: make the_groups and the_summary whole, and set shape_in_use.
;   in:    nothing
;   fails: with a message, without memory
proc finish_tables
    call    finish_flush
    invoke  table_total, &[the_pairs]
    test    rax, rax
    jz      .one_shape
    invoke  finish_share, &[finish_count_pairs], rax
    call    finish_flush

.one_shape:
    lea     rax, [shape_narrow]
    mov     [shape_in_use], rax
    cmp     byte [table_is_wide], 0
    jne     .wide
    ret

.wide:
    lea     rax, [shape_wide]
    mov     [shape_in_use], rax
    invoke  table_total, &[the_groups]
    pass    &[finish_widen], rax
    jmp     finish_share
endproc

; finish_share: run a step.
;   in:  rdi = routine(number of a worker); rsi = about how many keys it will handle
proc finish_share
    mov     qword [finish_next], 0
    mov     rax, rsi
    xor     edx, edx
    mov     ecx, KEYS_PER_THREAD
    div     rcx
    mov     rsi, rax
    jmp     pool_share
endproc

; finish_flush: flush the caches of all workers, and gather their decimals.
;   in:    nothing
;   fails: with a message, without memory
proc finish_flush
    alias   number,  rdi
    alias   keys,    rsi
    alias   self,    rax
    alias   slot,    rcx

    xor     number.d, number.d
    xor     keys.d, keys.d
.next_worker:
    call    worker_at
    test    self, self
    jz      .advance
    add     keys, [self + worker.groups + map.count]
    add     keys, [self + worker.groups + cache.spooled]
    add     keys, [self + worker.pairs + map.count]
    add     keys, [self + worker.pairs + cache.spooled]
    lea     r8, [the_summary + summary.decimals]
    mov     slot, [the_plan + plan.first_key]
.next_slot:
    dec     slot
    js      .advance
    movzx   edx, byte [self + worker.decimals + slot]
    cmp     rdx, [r8 + slot * 8]
    jbe     .next_slot
    mov     [r8 + slot * 8], rdx
    jmp     .next_slot
.advance:
    inc     number.d
    cmp     number.d, INPUT_MAX_WORKERS
    jb      .next_worker

    lea     rdi, [finish_close_workers]
    jmp     finish_share
endproc

; finish_close_workers: close the caches of one worker after another.
;   in:    nothing
;   fails: with a message, without memory
proc finish_close_workers
    save    self

.next_worker:
    take_task rdi, INPUT_MAX_WORKERS
    jae     .done
    call    worker_at
    mov     self, rax
    test    self, self
    jz      .next_worker
    invoke  worker_close_reader, self
    invoke  cache_close, &[self + worker.groups]
    invoke  cache_close, &[self + worker.pairs]
    jmp     .next_worker
.done:
    restore
    ret
endproc

; finish_count_pairs: count one partition of pairs after another.
;   in:    edi = the number of a worker, whose cache is closed or new
;   fails: with a message, without memory
proc finish_count_pairs
    save    self

    call    worker_get
    mov     self, rax
    lea     rdi, [self + worker.groups]
    invoke  cache_open, rdi, &[the_groups], [rdi + map.shape]
.next_partition:
    take_task rsi, PARTITIONS
    jae     .done
    invoke  distinct_count, self, rsi
    jmp     .next_partition
.done:
    restore
    ret
endproc

; finish_widen: make one partition of the groups after another wide.
;   in:    edi = the number of a worker
;   fails: with a message, without memory
proc finish_widen
    save    self, part

    call    worker_get
    mov     self, rax
.next_partition:
    take_task part, PARTITIONS
    jae     .done
    imul    part, partition_size
    lea     rax, [the_groups]
    add     part, rax
    cmp     qword [part + map.count], 0
    je      .next_partition
    invoke  table_enter, part, &[shape_wide], &[self + worker.groups + cache.lasting]
    invoke  sync_unlock, &[part + partition.lock]
    jmp     .next_partition
.done:
    restore
    ret
endproc
