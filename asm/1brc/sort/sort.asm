; Sorting a table: a sample sort, in which every pass over the entries is parallel.
;
;   sample      Partition 0 is a random sample, since a hash chose its entries.
;               It is sorted, and every 8th entry becomes a splitter.
;   scatter     The splitters divide the entries into buckets of about 2,000.
;   finish      Each bucket is sorted in the cache of the thread that will print it.
;
; For --top, only the first buckets are kept; with --per, only those that the sample does
; not show to lie beyond a value's first entries. A small table is one bucket.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "1brc/table/table.inc"
%include "1brc/sort/bucket.inc"
%include "1brc/sort/fetch.inc"
%include "1brc/sort/key_column.inc"
%include "1brc/sort/scatter.inc"
%include "1brc/sort/sort.inc"
%include "1brc/sort/splitters.inc"

SAMPLES_PER_BUCKET equ BUCKET_ENTRIES / PARTITIONS
LEAST_SAMPLE       equ 8 * SAMPLES_PER_BUCKET
MOST_SAMPLE        equ (MAX_SPLITTERS + 1) * SAMPLES_PER_BUCKET

; The splitters that --top keeps beyond twice those that it should need.
SPARE_SPLITTERS equ 3

; sort_by_bytes: sort all entries by the bytes of their keys.
;   in:    rdi = table*
;   out:   rax = sorted*
;   fails: with a message and exit status 1, without memory
proc sort_by_bytes
    save    self, source=rdi

    invoke  memory_take, sorted_size
    mov     self, rax
    mov     [self + sorted.table], source
    invoke  order_choose, self, 0, 0, 0
    invoke  sort_table, self, -1
    mov     rax, self
    restore
    ret
endproc

; sort_table: divide the first entries of an order into buckets.
;   in:    rdi = sorted*, with its order and table; rsi = the most entries that are wanted,
;          or under order.per the most of each value
;   fails: as sort_by_bytes
proc sort_table
    save    self=rdi, wanted=rsi, total, quota

    invoke  table_total, [self + sorted.table]
    mov     total, rax
    cmp     wanted, total
    cmova   wanted, total
    mov     quota, wanted
    cmp     qword [self + order.per], 0
    cmovne  wanted, total
    invoke  table_count, [self + sorted.table], 0
    cmp     rax, LEAST_SAMPLE
    jb      .one_bucket
    mov     rcx, [self + sorted.table]
    mov     rcx, [rcx + map.shape]      ; of partition 0
    mov     rcx, [rcx + shape.size]
    mov     [self + sorted.states], rcx
    invoke  sort_sample, self, rax, wanted, quota
    invoke  scatter_table, self, rax, rdx, wanted
    cmp     wanted, rax
    cmova   wanted, rax
.done:
    mov     [self + order.quota], quota
    mov     [self + sorted.count], wanted
    restore
    ret

.one_bucket:
    invoke  sort_gather, self, PARTITIONS, total, total
    jmp     .done
endproc

; sort_gather: make one bucket from the entries of the first partitions.
;   in:    rdi = sorted*; rsi = the partitions; rdx = their entries; rcx = how many
;          of those the bucket is to hold
;   fails: as sort_by_bytes
proc sort_gather
    save    self=rdi, left=rsi, size=rcx
    frame   8                           ; the end of the entries so far

    invoke  scatter_take, self, rdx, 1, size
    mov     rax, [self + sorted.starts]
    mov     [rax + 8], size
    mov     rax, [self + sorted.entries]
    mov     [rsp], rax
.next_partition:
    invoke  table_visit, [self + sorted.table], &[left - 1], &[sort_append], rsp
    dec     left
    jnz     .next_partition
    restore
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
;   in:    rdi = sorted*; rsi = the entries of partition 0, at least LEAST_SAMPLE;
;          rdx = how many of the table's first entries are wanted; rcx = the quota of order.per
;   out:   rax = their trie*; rdx = the buckets
;   fails: as sort_by_bytes
proc sort_sample
    save    self=rdi, splitters, quota=rcx

    ; Far beyond the wanted entries, one bucket will do for all the rest.
    shr     rdx, __?ilog2e?__(BUCKET_ENTRIES)
    lea     splitters, [rdx * 2 + SPARE_SPLITTERS]
    mov     rdx, rsi
    mov     ecx, MOST_SAMPLE
    cmp     rcx, rdx
    cmova   rcx, rdx
    lea     rax, [rcx - SAMPLES_PER_BUCKET]
    shr     rax, __?ilog2e?__(SAMPLES_PER_BUCKET)
    cmp     splitters, rax
    cmova   splitters, rax

    invoke  sort_gather, rdi, 1, rdx, rcx
    imul    rax, splitters, SAMPLES_PER_BUCKET
    inc     rax
    mov     [self + sorted.count], rax
    invoke  sort_finish, self, 0, [self + sorted.scratch]

    cmp     qword [self + order.per], 0
    jne     .by_quota
    mov     rdi, [self + sorted.entries]
    xor     ecx, ecx
.next_splitter:
    inc     ecx
    imul    eax, ecx, SAMPLES_PER_BUCKET
    mov     rax, [rdi + rax * 8]
    mov     [rdi + rcx * 8 - 8], rax
    cmp     rcx, splitters
    jb      .next_splitter
.build:
    invoke  splitters_build, [self + sorted.entries], splitters, self
    lea     rdx, [splitters + 1]
    restore
    ret

.by_quota:
    invoke  sort_thin_out, self, splitters, quota
    mov     splitters, rax
    jmp     .build
endproc

; sort_thin_out: choose the splitters under order.per, and fill in sorted.unwanted. A bucket is
; unwanted if the sample alone has a quota of its one value before it. Several such in a row
; become one. The splitters replace the start of the sample only once that has been read.
;   in:    rdi = sorted*, whose entries are the sorted sample; rsi = the most splitters;
;          rdx = the quota, above 0
;   out:   rax = the splitters
;   fails: as sort_by_bytes
proc sort_thin_out
    save    self=rdi, count=rsi, quota=rdx, sample, unwanted, index
    invoke  memory_take, &[count + 1]
    mov     unwanted, rax
    mov     [self + sorted.unwanted], rax
    mov     sample, [self + sorted.entries]
    xor     index.d, index.d
.next_bucket:
    imul    rax, index, SAMPLES_PER_BUCKET  ; the splitter before it
    mov     rsi, [sample + (rax + SAMPLES_PER_BUCKET) * 8]
    inc     rax
    sub     rax, quota
    jbe     .judged
    invoke  key_columns_match, [sample + rax * 8], rsi, [self + order.per]
    mov     [unwanted + index], al
.judged:
    inc     index
    cmp     index, count
    jb      .next_bucket

    xor     eax, eax
    xor     index.d, index.d
.next_splitter:
    movzx   ecx, word [unwanted + index]
    inc     index
    imul    rdx, index, SAMPLES_PER_BUCKET
    mov     rdx, [sample + rdx * 8]
    mov     [sample + rax * 8], rdx
    mov     [unwanted + rax], cl
    cmp     ecx, 1 | 1 << 8             ; the next bucket is unwanted too
    adc     rax, 0
    cmp     index, count
    jb      .next_splitter
    mov     byte [unwanted + rax], 0
    restore
    ret
endproc

; sort_finish: put a bucket in order, unless all are. Threads may finish different
; buckets at once.
;   in:    rdi = sorted*; rsi = the bucket; rdx = sorted.scratch_size bytes, 16-byte aligned
;   out:   rax, rdx = the index of its first entry, and that after its last wanted one;
;          rcx = an array of those entries, or of copies of them in the scratch space
proc sort_finish
    save    self=rdi, scratch=rdx, first, wanted, size, copies

    mov     rax, [self + sorted.starts]
    mov     first, [rax + rsi * 8]
    inc     rsi
    mov     size, [rax + rsi * 8]
    mov     wanted, size
    cmp     rsi, [self + sorted.buckets]
    cmove   wanted, [self + sorted.count]
    sub     size, first
    sub     wanted, first
    mov     rax, [self + sorted.entries]
    lea     copies, [rax + first * 8]
    cmp     qword [self + sorted.buckets], 1
    je      .sort
    invoke  fetch_copies, copies, size, [self + sorted.states], scratch
    mov     copies, rax
    add     scratch, FETCH_ROOM
.sort:
    cmp     qword [self + sorted.is_finished], 0
    jne     .done
    invoke  bucket_sort, copies, size, wanted, scratch, self
    mov     rax, [self + sorted.entries]
    invoke  fetch_originals, &[rax + first * 8], wanted, [self + sorted.states], copies
.done:
    mov     rax, first
    lea     rdx, [first + wanted]
    mov     rcx, copies
    restore
    ret
endproc
