; Sorting a table: a sample sort, in which every pass over the entries is parallel.
;
;   sample      Partition 0 is a random sample, since a hash chose its entries.
;               It is sorted, and every 16th entry becomes a splitter.
;   classify    Each entry's bucket is noted, and each partition reserves its
;               share of every bucket.
;   scatter     Each entry's address goes to its share of the result.
;   finish      Each bucket, of about 4,000 entries, is sorted in a thread's cache.
;
; The result takes 8 bytes an entry, and the notes under 3 more until the scatter
; is over. For --top, only the first buckets are scattered and sorted. A small
; table is one bucket.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "input/input.inc"
%include "1brc/plan/plan.inc"
%include "1brc/sort/bucket.inc"
%include "1brc/sort/key_column.inc"
%include "1brc/sort/order.inc"
%include "1brc/sort/sort.inc"
%include "1brc/sort/splitters.inc"
%include "1brc/sort/tasks.inc"
%include "1brc/table/table.inc"

SAMPLES_PER_BUCKET equ 16
LEAST_SAMPLE       equ 4 * SAMPLES_PER_BUCKET
MOST_SAMPLE        equ (MAX_SPLITTERS + 1) * SAMPLES_PER_BUCKET
BUCKET_ENTRIES     equ SAMPLES_PER_BUCKET * PARTITIONS

struc sorting
    .table:       resq 1
    .total:       resq 1    ; its entries
    .wanted:      resq 1    ; how many of the first are wanted
    .buckets:     resq 1
    .kept:        resq 1    ; the buckets that hold wanted entries
    .largest:     resq 1    ; the entries in the largest of those
    .result:      resq 1
    .notes:       resq 1    ; one block: each partition's shares, then all the labels
    .notes_size:  resq 1
    .labels:      resq PARTITIONS           ; for each partition, a word for each entry: its bucket
    .scratch:     resq INPUT_MAX_WORKERS
    .starts:      resq MAX_SPLITTERS + 2    ; each bucket's size, and later its index in the result
endstruc

; What a walk over one partition works with.
struc walk
    .label:  resq 1     ; the next entry's
    .shares: resq 1     ; for each bucket, where in it the partition's next entry goes
endstruc

variable sort_state, sorting_size

; sort_by_bytes: sort all entries by the bytes of their keys.
;   in:    rdi = table*
;   out:   rax = an array of entry*; rdx = its length
;   fails: with a message and exit status 1, without memory
proc sort_by_bytes
    push    rdi
    xor     edi, edi
    xor     esi, esi
    xor     edx, edx
    call    order_choose
    pop     rdi
    mov     rsi, -1
    jmp     sort_table
endproc

; sort_by_plan: select and sort the entries as the plan asks. Classic plans and
; partials order numbers in keys as text.
;   in:    rdi = table*
;   out:   as sort_by_bytes
;   fails: as sort_by_bytes
proc sort_by_plan
    push    rdi
    cmp     qword [the_plan + plan.is_classic], 0
    jne     .choose
    cmp     qword [the_plan + plan.format], FORMAT_PARTIAL
    je      .choose
    call    key_find_numeric
.choose:
    mov     rdi, [the_plan + plan.sort_figure]
    mov     rsi, [the_plan + plan.reverse]
    mov     rdx, [key_numeric]
    call    order_choose
    pop     rdi
    mov     rsi, [the_plan + plan.top]
    jmp     sort_table
endproc

; sort_table: find the first entries of the chosen order.
;   in:    rdi = table*; rsi = the most that are wanted
;   out:   as sort_by_bytes
;   fails: as sort_by_bytes
proc sort_table
    mov     [sort_state + sorting.table], rdi
    push    rsi
    call    table_total
    pop     rsi
    mov     [sort_state + sorting.total], rax
    cmp     rsi, rax
    cmova   rsi, rax
    mov     [sort_state + sorting.wanted], rsi

    mov     rdi, [sort_state + sorting.table]
    xor     esi, esi
    call    table_count
    cmp     rax, LEAST_SAMPLE
    jb      .one_bucket
    mov     rdi, rax
    call    sort_sample
    call    sort_take_notes
    lea     rdi, [sort_classify]
    call    sort_each_partition
    call    sort_place_buckets
    lea     rdi, [sort_scatter]
    call    sort_each_partition
    mov     rdi, [sort_state + sorting.notes]
    mov     rsi, [sort_state + sorting.notes_size]
    call    memory_release
    call    sort_finish
    mov     rax, [sort_state + sorting.result]
    mov     rdx, [sort_state + sorting.wanted]
    ret

.one_bucket:
    mov     edi, PARTITIONS
    mov     rsi, [sort_state + sorting.total]
    mov     rdx, rsi
    mov     rcx, [sort_state + sorting.wanted]
    call    sort_partitions
    mov     rdx, [sort_state + sorting.wanted]
    ret
endproc

; sort_partitions: gather the entries of the first partitions, and sort some of
; them on this thread.
;   in:    rdi = the partitions; rsi = their entries; rdx = how many of those to
;          sort; rcx = how many of the first are wanted in order
;   out:   rax = an array of entry*
;   fails: as sort_by_bytes
proc sort_partitions
    alias   entries, rbx
    alias   left,    rbp
    alias   scratch, r12
    save    entries, left, scratch, rdx, rcx
    frame   8

    mov     left, rdi
    lea     scratch, [(rsi + SORT_PADDING) * 8 + 15]
    and     scratch, -16
    mov     rdi, rdx
    call    bucket_scratch_size
    lea     rdi, [scratch + rax]
    call    memory_take
    mov     entries, rax
    add     scratch, entries
    mov     [rsp], entries
.next_partition:
    dec     left
    mov     rdi, [sort_state + sorting.table]
    mov     rsi, left
    lea     rdx, [sort_append]
    mov     rcx, rsp
    call    table_walk
    test    left, left
    jnz     .next_partition

    mov     rdi, entries
    mov     r8, scratch
    restore
    mov     rsi, rdx
    mov     rdx, rcx
    mov     rcx, r8
    push    rdi
    call    bucket_sort
    pop     rax
    ret
endproc

; sort_append: append an entry to an array.
;   in:    rdi = where the array's end is kept; rsi = entry*
;   out:   nothing
proc sort_append
    mov     rax, [rdi]
    mov     [rax], rsi
    add     rax, 8
    mov     [rdi], rax
    ret
endproc

; sort_sample: choose the splitters.
;   in:    rdi = the entries of partition 0, at least LEAST_SAMPLE
;   out:   sorting.buckets is set
;   fails: as sort_by_bytes
proc sort_sample
    alias   splitters, rbx
    save    splitters

    mov     rsi, rdi
    mov     edx, MOST_SAMPLE
    cmp     rdx, rsi
    cmova   rdx, rsi
    lea     splitters, [rdx - SAMPLES_PER_BUCKET]
    shr     splitters, __?ilog2e?__(SAMPLES_PER_BUCKET)
    mov     edi, 1
    mov     rcx, rdx
    call    sort_partitions
    mov     rdi, rax

    ; Far beyond the wanted entries, one bucket will do for all.
    mov     rax, [sort_state + sorting.wanted]
    shr     rax, __?ilog2e?__(BUCKET_ENTRIES)
    lea     rax, [rax * 2 + 3]
    cmp     splitters, rax
    cmova   splitters, rax
    lea     rax, [splitters + 1]
    mov     [sort_state + sorting.buckets], rax

    xor     ecx, ecx
.next_splitter:
    inc     ecx
    imul    eax, ecx, SAMPLES_PER_BUCKET
    mov     rax, [rdi + rax * 8]
    mov     [rdi + rcx * 8 - 8], rax
    cmp     rcx, splitters
    jb      .next_splitter
    mov     rsi, splitters
    restore
    jmp     splitters_build
endproc

; sort_take_notes: clear .scratch and .starts, and take the memory for the notes.
;   in:    nothing
;   out:   nothing
;   fails: as sort_by_bytes
proc sort_take_notes
    alias   labels, rbx
    alias   index,  rbp
    save    labels, index

    ; Another table may have been sorted before.
    lea     rdi, [sort_state + sorting.scratch]
    mov     rcx, [sort_state + sorting.buckets]
    add     ecx, INPUT_MAX_WORKERS
    xor     eax, eax
    rep stosq

    imul    labels, [sort_state + sorting.buckets], PARTITIONS * 8
    mov     rax, [sort_state + sorting.total]
    lea     rdi, [labels + rax * 2]
    mov     [sort_state + sorting.notes_size], rdi
    call    memory_take_huge
    mov     [sort_state + sorting.notes], rax
    add     labels, rax
    xor     index.d, index.d
.next_partition:
    lea     rax, [sort_state + sorting.labels]
    mov     [rax + index * 8], labels
    mov     rdi, [sort_state + sorting.table]
    mov     esi, index.d
    call    table_count
    lea     labels, [labels + rax * 2]
    inc     index.d
    cmp     index.d, PARTITIONS
    jb      .next_partition
    restore
    ret
endproc

; sort_each_partition: run a task for each partition.
;   in:    rdi = routine(partition)
;   out:   nothing
proc sort_each_partition
    mov     esi, PARTITIONS
    mov     rdx, [sort_state + sorting.total]
    jmp     tasks_run
endproc

; sort_walk: walk a partition with its labels and shares.
;   in:    rdi = the partition; rsi = routine(walk*, entry*)
;   out:   rax = the partition's shares
proc sort_walk
    frame   walk_size

    lea     rax, [sort_state + sorting.labels]
    mov     rax, [rax + rdi * 8]
    mov     [rsp + walk.label], rax
    imul    rax, [sort_state + sorting.buckets], 8
    imul    rax, rdi
    add     rax, [sort_state + sorting.notes]
    mov     [rsp + walk.shares], rax
    mov     rdx, rsi
    mov     rsi, rdi
    mov     rdi, [sort_state + sorting.table]
    mov     rcx, rsp
    call    table_walk
    mov     rax, [rsp + walk.shares]
    restore
    ret
endproc

; sort_classify: label a partition's entries, and reserve room for them. Adding
; its counts to the buckets' sizes gives it the sizes so far: its own offsets.
;   in:    rdi = the partition
;   out:   nothing
proc sort_classify
    lea     rsi, [sort_label]
    call    sort_walk
    lea     rsi, [sort_state + sorting.starts]
    xor     ecx, ecx
.next_bucket:
    mov     rdx, [rax + rcx * 8]
    lock xadd [rsi + rcx * 8], rdx
    mov     [rax + rcx * 8], rdx
    inc     ecx
    cmp     rcx, [sort_state + sorting.buckets]
    jb      .next_bucket
    ret
endproc

; sort_label: note an entry's bucket, and count it.
;   in:    rdi = walk*; rsi = entry*
;   out:   nothing
proc sort_label
    save    rdi

    mov     rdi, rsi
    call    splitters_bucket
    restore
    mov     rcx, [rdi + walk.label]
    mov     [rcx], ax
    add     rcx, 2
    mov     [rdi + walk.label], rcx
    mov     rcx, [rdi + walk.shares]
    inc     qword [rcx + rax * 8]
    ret
endproc

; sort_place_buckets: turn the sizes of the wanted buckets into their starts, and
; take the memory for the result.
;   in:    nothing
;   out:   sorting.kept, .largest and .result are set
;   fails: as sort_by_bytes
proc sort_place_buckets
    alias   starts,  rsi
    alias   start,   rdi
    alias   largest, rdx

    lea     starts, [sort_state + sorting.starts]
    xor     start.d, start.d
    xor     largest.d, largest.d
    xor     ecx, ecx
.next_bucket:
    mov     rax, [starts + rcx * 8]
    mov     [starts + rcx * 8], start
    add     start, rax
    cmp     largest, rax
    cmovb   largest, rax
    inc     ecx
    cmp     start, [sort_state + sorting.wanted]
    jb      .next_bucket
    mov     [starts + rcx * 8], start
    mov     [sort_state + sorting.kept], rcx
    mov     [sort_state + sorting.largest], largest

    lea     rdi, [(start + SORT_PADDING) * 8]
    call    memory_take_huge
    mov     [sort_state + sorting.result], rax
    ret
endproc

; sort_scatter: move a partition's entries to their buckets.
;   in:    rdi = the partition
;   out:   nothing
proc sort_scatter
    lea     rsi, [sort_move]
    jmp     sort_walk
endproc

; sort_move: append an entry to its partition's share of its bucket, if that is kept.
;   in:    rdi = walk*; rsi = entry*
;   out:   nothing
proc sort_move
    alias   bucket, rax
    alias   index,  rdx

    mov     rcx, [rdi + walk.label]
    movzx   bucket.d, word [rcx]
    add     rcx, 2
    mov     [rdi + walk.label], rcx
    cmp     bucket, [sort_state + sorting.kept]
    jae     .done
    mov     rcx, [rdi + walk.shares]
    mov     index, [rcx + bucket * 8]
    inc     qword [rcx + bucket * 8]
    lea     rcx, [sort_state + sorting.starts]
    add     index, [rcx + bucket * 8]
    mov     rcx, [sort_state + sorting.result]
    mov     [rcx + index * 8], rsi
.done:
    ret
endproc

; sort_finish: sort the buckets that are kept.
;   in:    nothing
;   out:   nothing
;   fails: as sort_by_bytes
proc sort_finish
    lea     rdi, [sort_bucket]
    mov     rsi, [sort_state + sorting.kept]
    mov     rdx, [sort_state + sorting.wanted]
    jmp     tasks_run
endproc

; sort_bucket: sort one bucket, in its worker's scratch space.
;   in:    rdi = the bucket; rsi = the worker
;   out:   nothing
;   fails: as sort_by_bytes
proc sort_bucket
    lea     rax, [sort_state + sorting.scratch]
    lea     rsi, [rax + rsi * 8]
    cmp     qword [rsi], 0
    je      .take_scratch
.sort:
    mov     rcx, [rsi]
    lea     rax, [sort_state + sorting.starts]
    mov     rsi, [rax + rdi * 8 + 8]
    mov     rax, [rax + rdi * 8]
    sub     rsi, rax
    mov     rdx, [sort_state + sorting.wanted]
    sub     rdx, rax
    mov     rdi, [sort_state + sorting.result]
    lea     rdi, [rdi + rax * 8]
    jmp     bucket_sort

.take_scratch:
    push    rdi
    push    rsi
    mov     rdi, [sort_state + sorting.largest]
    call    bucket_scratch_size
    mov     rdi, rax
    call    memory_take
    pop     rsi
    pop     rdi
    mov     [rsi], rax
    jmp     .sort
endproc
