; The counters of `distinct`: giving them out, and counting the pairs into them.

%include "include/macros.inc"
%include "runtime/sync.inc"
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

; pairs_own_counter: give a group its counter, if it has none.
;   in:    rdi = the state, in an entry of the_groups that no other thread can touch
;   out:   rax = counter*
;   fails: with a message, without memory
proc pairs_own_counter
    save    state=rdi
    cmp     qword [state], 0
    jne     .done
    invoke  sync_lock, &[pairs_lock]
    invoke  arena_take, &[pairs_counters], 1 << COUNTER_SHIFT
    mov     [state], rax
    mov     qword [rax], 0
    invoke  sync_unlock, &[pairs_lock]
.done:
    mov     rax, [state]
    restore
    ret
endproc

; pairs_find_counter: find the counter of a cache's entry, which the table's entry has.
;   in:    rdi = cache*; rsi = entry*; rdx = the subject
;   out:   rax = counter*
;   fails: with a message, without memory
proc pairs_find_counter
    save    subject=rdx, part, counter

    lea     r8, [rdi + cache.lasting]
    mov     rcx, [rdi + map.shape]
    invoke  table_hold, &[the_groups], &[rsi + entry.key], dword [rsi + entry.key_size], rcx, r8
    mov     part, rdx
    imul    rcx, subject, SUBJECT_STATES * 4
    add     rcx, [part + map.shape]
    movsxd  rcx, dword [rcx + shape.offsets + AGGREGATE_DISTINCT * 4]
    invoke  pairs_own_counter, &[rax + rcx]
    mov     counter, rax
    invoke  sync_unlock, &[part + partition.lock]
    mov     rax, counter
    restore
    ret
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
