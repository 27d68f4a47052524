; Dividing a table's entries into buckets, in two parallel walks over its partitions.
;
; The first labels each entry with its bucket, and reserves each partition's share
; of every bucket. The second stores each entry's address in that share. The result
; takes 8 bytes an entry; the labels and shares take 3 more until it is complete.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "1brc/table/table.inc"
%include "1brc/table/tasks.inc"
%include "1brc/sort/bucket.inc"
%include "1brc/sort/scatter.inc"
%include "1brc/sort/sort.inc"
%include "1brc/sort/splitters.inc"

struc scatter
    .sorted:     resq 1
    .splitters:  resq 1     ; trie*
    .buckets:    resq 1
    .sizes:      resq 1     ; of the buckets; each partition's shares follow, and then the labels
    .free_label: resq 1
    .labels:     resq PARTITIONS    ; the address of a word for each entry: its bucket
endstruc

; What a walk over one partition works with.
struc walk
    .scatter: resq 1
    .label:   resq 1    ; the next entry's
    .shares:  resq 1    ; for each bucket, where in it the partition's next entry goes
endstruc

; scatter_table: divide the entries by the splitters. Buckets that hold none of
; the wanted entries are left out.
;   in:    rdi = sorted*; rsi = the splitters' trie*; rdx = the buckets; rcx = how many
;          of the first entries are wanted, at most all
;   fails: with a message and exit status 1, without memory
proc scatter_table
    save    rows=rdi, wanted=rcx, labels, size
    frame   scatter_size

    mov     [rsp + scatter.sorted], rows
    mov     [rsp + scatter.splitters], rsi
    mov     [rsp + scatter.buckets], rdx
    imul    labels, rdx, (1 + PARTITIONS) * 8
    invoke  table_total, [rows + sorted.table]
    lea     size, [labels + rax * 2]
    invoke  memory_take_huge, size
    mov     [rsp + scatter.sizes], rax
    add     rax, labels
    mov     [rsp + scatter.free_label], rax

    invoke  tasks_each_partition, &[scatter_classify], rsp, [rows + sorted.table]
    invoke  scatter_place_buckets, rows, [rsp + scatter.sizes], wanted
    invoke  tasks_each_partition, &[scatter_distribute], rsp, [rows + sorted.table]
    invoke  memory_release, [rsp + scatter.sizes], size
    restore
    ret
endproc

; scatter_take: take the memory of the buckets, with the main thread's scratch space.
;   in:    rdi = sorted*; rsi = the entries; rdx = the buckets; rcx = the entries of the largest
;   out:   its starts are zeros
;   fails: as scatter_table
proc scatter_take
    alias   scratch, rbp                ; its offset
    save    rows=rdi, buckets=rdx, scratch

    lea     scratch, [rsi + buckets + 1 + SORT_PADDING]
    lea     scratch, [scratch * 8 + 15]
    and     scratch, -16
    invoke  bucket_scratch_size, rcx
    mov     [rows + sorted.scratch_size], rax
    invoke  memory_take_huge, &[scratch + rax]
    mov     [rows + sorted.starts], rax
    lea     rcx, [rax + (buckets + 1) * 8]
    mov     [rows + sorted.entries], rcx
    mov     [rows + sorted.buckets], buckets
    add     scratch, rax
    mov     [rows + sorted.scratch], scratch
    restore
    ret
endproc

; scatter_walk: walk a partition with its labels and shares.
;   in:    rdi = scatter*; rsi = the partition; rdx = routine(walk*, entry*)
;   out:   rax = the partition's shares
proc scatter_walk
    frame   walk_size

    mov     [rsp + walk.scatter], rdi
    mov     rax, [rdi + scatter.labels + rsi * 8]
    mov     [rsp + walk.label], rax
    lea     rax, [(rsi + 1) * 8]
    imul    rax, [rdi + scatter.buckets]
    add     rax, [rdi + scatter.sizes]
    mov     [rsp + walk.shares], rax
    mov     rdi, [rdi + scatter.sorted]
    invoke  table_walk, [rdi + sorted.table], rsi, rdx, rsp
    mov     rax, [rsp + walk.shares]
    restore
    ret
endproc

; scatter_classify: label a partition's entries, and reserve room for them. Adding
; its counts to the buckets' sizes gives it the sizes so far: its own offsets.
;   in:    rdi = scatter*; rsi = the partition
proc scatter_classify
    save    self=rdi, number=rsi

    mov     rdi, [self + scatter.sorted]
    invoke  table_count, [rdi + sorted.table], number
    add     rax, rax
    lock xadd [self + scatter.free_label], rax
    mov     [self + scatter.labels + number * 8], rax
    invoke  scatter_walk, self, number, &[scatter_label]
    mov     rsi, [self + scatter.sizes]
    xor     ecx, ecx
.next_bucket:
    mov     rdx, [rax + rcx * 8]
    lock xadd [rsi + rcx * 8], rdx
    mov     [rax + rcx * 8], rdx
    inc     ecx
    cmp     rcx, [self + scatter.buckets]
    jb      .next_bucket
    restore
    ret
endproc

; scatter_label: note an entry's bucket, and count it.
;   in:    rdi = walk*; rsi = entry*
proc scatter_label
    save    rdi

    mov     rdi, [rdi + walk.scatter]
    invoke  splitters_bucket, [rdi + scatter.splitters], rsi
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
;   in:    rdi = sorted*; rsi = the sizes of all buckets; rdx = how many entries are wanted
;   fails: as scatter_table
proc scatter_place_buckets
    alias   total,   r8
    alias   largest, rcx
    save    rows=rdi, sizes=rsi, kept

    xor     total.d, total.d
    xor     kept.d, kept.d
    xor     largest.d, largest.d
.keep_bucket:
    mov     rax, [sizes + kept * 8]
    add     total, rax
    cmp     largest, rax
    cmovb   largest, rax
    inc     kept
    cmp     total, rdx
    jb      .keep_bucket
    invoke  scatter_take, rows, total, kept, largest

    mov     rax, [rows + sorted.starts]
    xor     total.d, total.d
    xor     ecx, ecx
.next_start:
    add     total, [sizes + rcx * 8]
    inc     ecx
    mov     [rax + rcx * 8], total
    cmp     rcx, kept
    jb      .next_start
    restore
    ret
endproc

; scatter_distribute: move a partition's entries to their buckets.
;   in:    rdi = scatter*; rsi = the partition
proc scatter_distribute
    lea     rdx, [scatter_store]
    jmp     scatter_walk
endproc

; scatter_store: append an entry to its partition's share of its bucket, if that is kept.
;   in:    rdi = walk*; rsi = entry*
proc scatter_store
    alias   bucket, rax
    alias   index,  rdx
    alias   rows,   r8

    mov     rcx, [rdi + walk.label]
    movzx   bucket.d, word [rcx]
    add     rcx, 2
    mov     [rdi + walk.label], rcx
    mov     rows, [rdi + walk.scatter]
    mov     rows, [rows + scatter.sorted]
    cmp     bucket, [rows + sorted.buckets]
    jae     .done
    mov     rcx, [rdi + walk.shares]
    mov     index, [rcx + bucket * 8]
    inc     qword [rcx + bucket * 8]
    mov     rcx, [rows + sorted.starts]
    add     index, [rcx + bucket * 8]
    mov     rcx, [rows + sorted.entries]
    mov     [rcx + index * 8], rsi
.done:
    ret
endproc
