; Dividing a table's entries into buckets, in two parallel walks over its partitions.
;
; The first labels each entry with its bucket, and reserves each partition's share
; of every bucket. The second stores each entry's address in that share. The result
; takes 8 bytes an entry; the labels and shares take 3 more until it is complete.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "1brc/table/table.inc"
%include "1brc/sort/bucket.inc"
%include "1brc/sort/scatter.inc"
%include "1brc/sort/sort.inc"
%include "1brc/sort/splitters.inc"
%include "1brc/sort/tasks.inc"

struc scatter
    .table:      resq 1
    .total:      resq 1     ; its entries
    .buckets:    resq 1
    .block:      resq 1     ; the buckets' sizes, each partition's shares, and all the labels
    .block_size: resq 1
    .labels:     resq PARTITIONS    ; the address of a word for each entry: its bucket
    .result:     resq 1     ; sorted*
endstruc

; What a walk over one partition works with.
struc walk
    .label:  resq 1     ; the next entry's
    .shares: resq 1     ; for each bucket, where in it the partition's next entry goes
endstruc

variable scatter_state, scatter_size

; scatter_table: divide the entries by the splitters. Buckets that hold none of
; the wanted entries are left out.
;   in:    rdi = table*; rsi = the buckets; rdx = how many of the first entries are
;          wanted, at most all
;   out:   rax = sorted*
;   fails: with a message and exit status 1, without memory
proc scatter_table
    save    wanted=rdx

    mov     [scatter_state + scatter.table], rdi
    mov     [scatter_state + scatter.buckets], rsi
    call    table_total
    mov     [scatter_state + scatter.total], rax
    call    scatter_take_block
    invoke  scatter_each_partition, &[scatter_classify]
    invoke  scatter_place_buckets, wanted
    invoke  scatter_each_partition, &[scatter_distribute]
    invoke  memory_release, [scatter_state + scatter.block], [scatter_state + scatter.block_size]
    mov     rax, [scatter_state + scatter.result]
    restore
    ret
endproc

; scatter_take: take the memory of a result, with the main thread's scratch space.
;   in:    rdi = its entries; rsi = its buckets; rdx = the entries of the largest
;   out:   rax = sorted*, whose .count and .starts are zeros
;   fails: as scatter_table
proc scatter_take
    alias   scratch, rbp                ; its offset
    alias   size,    r12                ; and size
    save    buckets=rsi, scratch, size

    lea     scratch, [rdi + buckets + 1 + SORT_PADDING]
    lea     scratch, [sorted.starts + scratch * 8 + 15]
    and     scratch, -16
    invoke  bucket_scratch_size, rdx
    mov     size, rax
    invoke  memory_take_huge, &[scratch + size]
    lea     rcx, [rax + sorted.starts + (buckets + 1) * 8]
    mov     [rax + sorted.entries], rcx
    mov     [rax + sorted.buckets], buckets
    mov     [rax + sorted.scratch_size], size
    add     scratch, rax
    mov     [rax + sorted.scratch], scratch
    restore
    ret
endproc

; scatter_take_block: take the memory for the sizes, the shares and the labels.
;   in:    nothing
;   out:   nothing
;   fails: as scatter_table
proc scatter_take_block
    save    labels, index

    imul    labels, [scatter_state + scatter.buckets], (1 + PARTITIONS) * 8
    mov     rax, [scatter_state + scatter.total]
    lea     rdi, [labels + rax * 2]
    mov     [scatter_state + scatter.block_size], rdi
    call    memory_take_huge
    mov     [scatter_state + scatter.block], rax
    add     labels, rax
    xor     index.d, index.d
.next_partition:
    lea     rax, [scatter_state + scatter.labels]
    mov     [rax + index * 8], labels
    invoke  table_count, [scatter_state + scatter.table], index.d
    lea     labels, [labels + rax * 2]
    inc     index.d
    cmp     index.d, PARTITIONS
    jb      .next_partition
    restore
    ret
endproc

; scatter_each_partition: run a task for each partition.
;   in:    rdi = routine(partition)
;   out:   nothing
proc scatter_each_partition
    pass    rdi, PARTITIONS, [scatter_state + scatter.total]
    jmp     tasks_run
endproc

; scatter_walk: walk a partition with its labels and shares.
;   in:    rdi = the partition; rsi = routine(walk*, entry*)
;   out:   rax = the partition's shares
proc scatter_walk
    frame   walk_size

    lea     rax, [scatter_state + scatter.labels]
    mov     rax, [rax + rdi * 8]
    mov     [rsp + walk.label], rax
    imul    rax, [scatter_state + scatter.buckets], 8
    lea     rcx, [rdi + 1]
    imul    rax, rcx
    add     rax, [scatter_state + scatter.block]
    mov     [rsp + walk.shares], rax
    invoke  table_walk, [scatter_state + scatter.table], rdi, rsi, rsp
    mov     rax, [rsp + walk.shares]
    restore
    ret
endproc

; scatter_classify: label a partition's entries, and reserve room for them. Adding
; its counts to the buckets' sizes gives it the sizes so far: its own offsets.
;   in:    rdi = the partition
;   out:   nothing
proc scatter_classify
    invoke  scatter_walk, rdi, &[scatter_label]
    mov     rsi, [scatter_state + scatter.block]
    xor     ecx, ecx
.next_bucket:
    mov     rdx, [rax + rcx * 8]
    lock xadd [rsi + rcx * 8], rdx
    mov     [rax + rcx * 8], rdx
    inc     ecx
    cmp     rcx, [scatter_state + scatter.buckets]
    jb      .next_bucket
    ret
endproc

; scatter_label: note an entry's bucket, and count it.
;   in:    rdi = walk*; rsi = entry*
;   out:   nothing
proc scatter_label
    save    rdi

    invoke  splitters_bucket, rsi
    restore
    mov     rcx, [rdi + walk.label]
    mov     [rcx], ax
    add     rcx, 2
    mov     [rdi + walk.label], rcx
    mov     rcx, [rdi + walk.shares]
    inc     qword [rcx + rax * 8]
    ret
endproc

; scatter_place_buckets: lay out the buckets that hold the wanted entries.
;   in:    rdi = how many of the first entries are wanted
;   out:   scatter.result is set
;   fails: as scatter_table
proc scatter_place_buckets
    alias   total,   rdi
    alias   kept,    rsi
    alias   largest, rdx
    save    wanted=rdi, sizes

    mov     sizes, [scatter_state + scatter.block]
    xor     total.d, total.d
    xor     kept.d, kept.d
    xor     largest.d, largest.d
.keep_bucket:
    mov     rax, [sizes + kept * 8]
    add     total, rax
    cmp     largest, rax
    cmovb   largest, rax
    inc     kept
    cmp     total, wanted
    jb      .keep_bucket
    call    scatter_take
    mov     [scatter_state + scatter.result], rax
    mov     [rax + sorted.count], wanted

    xor     total.d, total.d
    xor     ecx, ecx
.next_start:
    add     total, [sizes + rcx * 8]
    inc     ecx
    mov     [rax + sorted.starts + rcx * 8], total
    cmp     rcx, [rax + sorted.buckets]
    jb      .next_start
    restore
    ret
endproc

; scatter_distribute: move a partition's entries to their buckets.
;   in:    rdi = the partition
;   out:   nothing
proc scatter_distribute
    lea     rsi, [scatter_store]
    jmp     scatter_walk
endproc

; scatter_store: append an entry to its partition's share of its bucket, if that is kept.
;   in:    rdi = walk*; rsi = entry*
;   out:   nothing
proc scatter_store
    alias   bucket, rax
    alias   index,  rdx
    alias   result, r8

    mov     rcx, [rdi + walk.label]
    movzx   bucket.d, word [rcx]
    add     rcx, 2
    mov     [rdi + walk.label], rcx
    mov     result, [scatter_state + scatter.result]
    cmp     bucket, [result + sorted.buckets]
    jae     .done
    mov     rcx, [rdi + walk.shares]
    mov     index, [rcx + bucket * 8]
    inc     qword [rcx + bucket * 8]
    add     index, [result + sorted.starts + bucket * 8]
    mov     rcx, [result + sorted.entries]
    mov     [rcx + index * 8], rsi
.done:
    ret
endproc
