; The counters of `distinct`: giving them out, and counting the pairs into them.

%include "include/macros.inc"
%include "runtime/sync.inc"
%include "1brc/plan/plan.inc"
%include "1brc/table/cache.inc"
%include "1brc/table/pairs.inc"
%include "1brc/table/tasks.inc"

variable the_pairs, PARTITIONS * partition_size, 2 * CACHE_LINE
variable pairs_counters, arena_size, CACHE_LINE
variable pairs_lock, 4

; Threads would queue for the counters of a few groups. So each first counts in a table of its
; own, where a counter has the one place that its address gives, until another needs that.
DEBTS equ 256
struc debt
    .counter: resq 1
    .pairs:   resq 1
endstruc

; pay PLACE: add a debt to its counter. Clobbers r10 and r11.
%macro pay 1
    mov     r10, [%1 + debt.counter]
    mov     r11, [%1 + debt.pairs]
    test    r11, r11
    jz      %%paid
    lock    add [r10], r11
%%paid:
%endmacro

; next_counter OFFSET, SUBJECT, SHAPE, NONE: go on to the subject before that has a counter, and
; load the offset of that state; or jump if there is none.
%macro next_counter 4
%%next_subject:
    dec     %2
    js      %4
    imul    %1, %2, SUBJECT_STATES * 4
    movsxd  %1, dword [%3 + shape.offsets + %1 + AGGREGATE_DISTINCT * 4]
    test    %1, %1
    jz      %%next_subject
%endmacro

; pairs_own_counters: give a group its counters, if it has none.
;   in:    rdi = an entry* of the_groups that no other thread can touch; rsi = its shape*
;   fails: with a message, without memory
proc pairs_own_counters
    save    group=rdi, form=rsi, subject, offset
    mov     subject, [the_plan + plan.subject_count]
    next_counter offset, subject, form, .done
    cmp     qword [group + offset], 0
    jne     .done
    invoke  sync_lock, &[pairs_lock]
.next:
    invoke  arena_take, &[pairs_counters], 1 << COUNTER_SHIFT
    mov     [group + offset], rax
    mov     qword [rax], 0
    next_counter offset, subject, form, .all_given
    jmp     .next
.all_given:
    invoke  sync_unlock, &[pairs_lock]
.done:
    restore
    ret
endproc

; pairs_copy_counters: give a cache's entry the counters that the table's entry has.
;   in:    rdi = cache*; rsi = entry*
;   fails: with a message, without memory
proc pairs_copy_counters
    alias   subject, rsi
    alias   table_form, rdi
    save    copy=rsi, form, part, group

    mov     form, [rdi + map.shape]
    invoke  table_hold, &[the_groups], &[copy + entry.key], dword [copy + entry.key_size], form, \
            &[rdi + cache.lasting]
    mov     group, rax
    mov     part, rdx
    invoke  pairs_own_counters, group, [part + map.shape]
    mov     table_form, [part + map.shape]
    mov     subject, [the_plan + plan.subject_count]
.next:
    next_counter rcx, subject, table_form, .copied
    mov     rax, [group + rcx]
    inc     subject
    next_counter rcx, subject, form, .copied
    mov     [copy + rcx], rax
    jmp     .next
.copied:
    pass    &[part + partition.lock]
    restore
    jmp     sync_unlock
endproc

; pairs_count: add every pair to its counter.
proc pairs_count
    invoke  table_total, &[the_pairs]
    test    rax, rax
    jz      .done
    invoke  tasks_share, &[pairs_count_partitions], 0, PARTITIONS, rax
.done:
    ret
endproc

; pairs_count_partitions: be one thread of pairs_count.
proc pairs_count_partitions
    frame   DEBTS * debt_size
    mov     rdi, rsp
    mov     ecx, DEBTS * debt_size
    xor     eax, eax
    rep     stosb
    jmp     .take
.next_partition:
    invoke  table_walk, &[the_pairs], rax, &[pairs_count_entry], rsp
.take:
    call    tasks_take
    jc      .next_partition

    mov     ecx, DEBTS * debt_size
.next_debt:
    pay     rsp + rcx - debt_size
    sub     ecx, debt_size
    jnz     .next_debt
    restore
    ret
endproc

; pairs_count_entry: count the pairs of an entry.
;   in:    rdi = the debts; rsi = entry*
proc pairs_count_entry
    alias   debts, rdi
    alias   bank, r8
    alias   left, r9                    ; the bits
    alias   counter, rdx
    alias   place, rcx

    first_counter bank, rsi
    mov     left, [rsi + entry.rows]
.next_pair:
    tzcnt   rax, left
    lea     counter, [bank + rax * 8]
    mov     place.d, counter.d
    and     place.d, (DEBTS - 1) << COUNTER_SHIFT
    lea     place, [debts + place * (debt_size >> COUNTER_SHIFT)]
    cmp     counter, [place + debt.counter]
    jne     .other_counter
.owed:
    inc     qword [place + debt.pairs]
    lea     rax, [left - 1]
    and     left, rax
    jnz     .next_pair
    ret

.other_counter:
    pay     place
    prefetcht0 [counter]                ; for when it is paid
    mov     [place + debt.counter], counter
    mov     qword [place + debt.pairs], 0
    jmp     .owed
endproc
