; Adding up the wholes that shares are taken of. Each takes a pass over all groups.

%include "include/macros.inc"
%include "1brc/aggregate/share.inc"
%include "1brc/plan/plan.inc"
%include "1brc/table/table.inc"
%include "1brc/table/tasks.inc"

; Each partition has a total of its own, which is then added to the whole.
struc subtotal
    .words:   resq WHOLE_WORDS
    .subject: resq 1
    .table:   resq 1
endstruc

; shares_total: add up the whole of each figure that is a share.
;   in:    rdi = table*
proc shares_total
    save    index, total
    frame   subtotal_size
    mov     [rsp + subtotal.table], rdi
    mov     index, [the_plan + plan.figure_count]
.next_figure:
    dec     index
    js      .done
    element rax, figures, figure, index
    cmp     qword [rax + figure.aggregate], AGGREGATE_SHARE
    jne     .next_figure
    invoke  share_whole, [rax + figure.subject]
    mov     total, rax
    cmp     qword [total + whole.count], 0
    jne     .next_figure
    mov     [rsp + subtotal.subject], rdi
    invoke  tasks_each_partition, &[shares_partition], rsp, [rsp + subtotal.table]
    invoke  share_settle, total
    jmp     .next_figure
.done:
    restore
    ret
endproc

; shares_partition: add the groups of a partition to a whole.
;   in:    rdi = subtotal* with the subject and the table; rsi = the partition
proc shares_partition
    frame   subtotal_size
    pxor    xmm0, xmm0
    movdqu  [rsp + subtotal.words], xmm0
    movdqu  [rsp + subtotal.words + 16], xmm0
    mov     rax, [rdi + subtotal.subject]
    mov     [rsp + subtotal.subject], rax
    invoke  table_visit, [rdi + subtotal.table], rsi, &[shares_entry], rsp

    ; Each thread carries what its own additions overflow, so their order does not matter.
    invoke  share_whole, [rsp + subtotal.subject]
    mov     rdi, rax
    xor     ecx, ecx
    mov     edx, WHOLE_WORDS
.next_word:
    mov     rax, [rsp + subtotal.words + rcx * 8]
    lock adc [rdi + whole.words + rcx * 8], rax
    inc     ecx
    dec     edx
    jnz     .next_word
    restore
    ret
endproc

; shares_entry: add a group's part.
;   in:    rdi = subtotal*; rsi = entry*
proc shares_entry
    mov     rdx, [rdi + subtotal.subject]
    jmp     share_add
endproc
