; Keeping only the groups that pass the tests of --having. The others leave the table's lists,
; so the sort never sees them.

%include "include/macros.inc"
%include "runtime/error.inc"
%include "1brc/value/time.inc"
%include "1brc/plan/having.inc"
%include "1brc/table/table.inc"
%include "1brc/table/tasks.inc"
%include "1brc/result/result.inc"

extern times_choose     ; times.asm

; having_apply: drop the groups that fail.
;   in:    rdi = result*, with its table
;   fails: with a message, if a bound is of another kind than its figure
proc having_apply
    save    self=rdi, index, wish
    frame   printed_size
    mov     index, [having_count]
    test    index, index
    jz      .done
.next_demand:
    dec     index
    imul    wish, index, demand_size
    lea     rax, [having_demands]
    add     wish, rax
    mov     rax, [wish + demand.figure]
    mov     [rsp + printed.figure], rax
    mov     qword [rsp + printed.is_text], 0
    invoke  times_choose, rsp
    cmp     qword [rsp + printed.is_text], 0
    jne     .time
    lea_string rdi, "--having: %Q is a number, but '%q' is a time"
    cmp     qword [wish + demand.is_number], 0
    je      .refuse
.suits:
    test    index, index
    jnz     .next_demand
    invoke  tasks_each_partition, &[having_partition], self, [self + result.rows + sorted.table]
.done:
    restore
    ret

.time:
    bts     [self + result.timed], index
    movzx   eax, byte [rsp + printed.decimals]
    cmp     rax, [wish + demand.kind]
    je      .suits
    lea_string rdi, "--having: %Q is a time, but '%q' is none of its kind"
.refuse:
    mov     rax, [wish + demand.figure]
    invoke  error_fatal, rdi, [rax + figure.title], [rax + figure.title_size], [wish + demand.typed]
endproc

%if MAX_DEMANDS > 64
    %error result.timed has a bit for each demand
%endif

; having_partition: drop those of one partition.
;   in:    rdi = result*; rsi = the partition
proc having_partition
    pass    [rdi + result.rows + sorted.table], rsi, &[having_passes], rdi
    jmp     table_filter
endproc

; having_passes: tell whether a group passes. "and" binds tighter than "or".
;   in:    rdi = result*, after having_apply; rsi = entry*
;   out:   eax = 1 or 0
proc having_passes
    alias   all, r14                    ; 1 while each test since the last "or" has passed
    alias   any, r15                    ; 1 once an alternative of this option has
    save    timed, row=rsi, wish, left, all, any
    mov     timed, [rdi + result.timed]
    lea     wish, [having_demands - demand_size]
    mov     left, [having_count]
.next_option:
    mov     eax, 1
    test    left, left
    jz      .done
    xor     any.d, any.d
.next_alternative:
    mov     all.d, 1
.next_demand:
    add     wish, demand_size
    dec     left
    xor     edx, edx
    shr     timed, 1
    setc    dl
    invoke  having_test, row, wish
    and     all.d, eax
    cmp     qword [wish + demand.join], JOIN_AND
    je      .next_demand
    or      any.d, all.d
    cmp     qword [wish + demand.join], JOIN_OR
    je      .next_alternative
    mov     eax, any.d
    test    eax, eax
    jnz     .next_option
.done:
    restore
    ret
endproc

; having_test: make one test. A figure without a value fails any, as in SQL.
;   in:    rdi = entry*; rsi = demand*; edx = 1 if the figure is a time
;   out:   eax = 1 or 0
proc having_test
    save    row=rdi, wish=rsi
    test    edx, edx
    jnz     .time
    invoke  bound_compare, row, [wish + demand.figure], &[wish + demand.number]
.compared:
    lea     ecx, [rax + 1]              ; the outcome's bit; no operator has that of BOUND_NO_VALUE
    mov     eax, [wish + demand.outcomes]
    shr     eax, cl
    and     eax, 1
    restore
    ret

    ; A time equals the bound anywhere within its period.
.time:
    invoke  bound_compare, row, [wish + demand.figure], &[wish + demand.first]
    cmp     eax, 1
    jne     .compared
    invoke  bound_compare, row, [wish + demand.figure], &[wish + demand.last]
    test    eax, eax
    setg    al
    movzx   eax, al
    jmp     .compared
endproc
