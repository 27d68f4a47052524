; Dividing a table's entries into buckets, in two parallel passes over its partitions' lists.
;
; The first labels each entry with its bucket, and reserves each partition's share of every
; bucket. The second stores each entry's address in that share, without reading the entry. A
; label lies in the list, above the address, so the lists are used up.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "1brc/table/table.inc"
%include "1brc/table/tasks.inc"
%include "1brc/sort/bucket.inc"
%include "1brc/sort/fetch.inc"
%include "1brc/sort/scatter.inc"
%include "1brc/sort/sort.inc"
%include "1brc/sort/splitters.inc"

ADDRESS_BITS equ 48

struc scatter
    .sorted:    resq 1
    .splitters: resq 1      ; trie*
    .buckets:   resq 1
    .sizes:     resq 1      ; of the buckets; each partition's shares follow
endstruc

; scatter_table: divide the entries by the splitters. Buckets that hold none of
; the wanted entries are left out, or empty.
;   in:    rdi = sorted*; rsi = the splitters' trie*; rdx = the buckets; rcx = how many
;          of the first entries are wanted, at most all
;   out:   rax = the entries in the buckets
;   fails: with a message and exit status 1, without memory
proc scatter_table
    save    rows=rdi, wanted=rcx, size
    frame   scatter_size

    mov     [rsp + scatter.sorted], rows
    mov     [rsp + scatter.splitters], rsi
    mov     [rsp + scatter.buckets], rdx
    imul    size, rdx, (1 + PARTITIONS) * 8
    invoke  memory_take_huge, size
    mov     [rsp + scatter.sizes], rax

    invoke  tasks_each_partition, &[scatter_classify], rsp, [rows + sorted.table]
    invoke  scatter_place_buckets, rows, [rsp + scatter.sizes], wanted, [rsp + scatter.buckets]
    mov     wanted, rax
    invoke  tasks_each_partition, &[scatter_distribute], rsp, [rows + sorted.table]
    invoke  memory_release, [rsp + scatter.sizes], size
    mov     rax, wanted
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
    lea     rcx, [rax + FETCH_ROOM]
    cmp     buckets, 1
    cmova   rax, rcx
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

; scatter_open: find what a pass over one partition works with.
;   in:    rdi = scatter*; rsi = the partition
;   out:   rax, rdx = start and end of its list; rcx = its shares: a quadword for each bucket
proc scatter_open
    lea     rax, [(rsi + 1) * 8]
    imul    rax, [rdi + scatter.buckets]
    add     rax, [rdi + scatter.sizes]
    push    rax
    mov     rdi, [rdi + scatter.sorted]
    invoke  table_list, [rdi + sorted.table], rsi
    lea     rdx, [rax + rdx * 8]
    pop     rcx
    ret
endproc

; scatter_classify: label a partition's entries, and reserve room for them. Adding
; its counts to the buckets' sizes gives it the sizes so far: its own offsets.
;   in:    rdi = scatter*; rsi = the partition
proc scatter_classify
    save    self=rdi, cursor, limit, shares

    call    scatter_open
    mov     cursor, rax
    mov     limit, rdx
    mov     shares, rcx
    jmp     .check_end
.next_entry:
    mov     rsi, [cursor]
    list_prefetch cursor
    invoke  splitters_bucket, [self + scatter.splitters], rsi
    mov     [cursor + ADDRESS_BITS / 8], ax
    inc     qword [shares + rax * 8]
    add     cursor, 8
.check_end:
    cmp     cursor, limit
    jb      .next_entry

    mov     rsi, [self + scatter.sizes]
    xor     ecx, ecx
.next_bucket:
    mov     rdx, [shares + rcx * 8]
    lock xadd [rsi + rcx * 8], rdx
    mov     [shares + rcx * 8], rdx
    inc     ecx
    cmp     rcx, [self + scatter.buckets]
    jb      .next_bucket
    restore
    ret
endproc

; scatter_place_buckets: lay out the buckets that hold the wanted entries. The others get
; the size 0.
;   in:    rdi = sorted*; rsi = the sizes of all buckets; rdx = how many entries are wanted;
;          rcx = the buckets
;   out:   rax = the entries in those
;   fails: as scatter_table
proc scatter_place_buckets
    alias   wanted,   rdx
    alias   largest,  rcx
    alias   total,    r8
    alias   index,    r9
    alias   unwanted, r10
    save    rows=rdi, sizes=rsi, buckets=rcx, kept

    mov     unwanted, [rows + sorted.unwanted]
    xor     total.d, total.d
    xor     index.d, index.d
    xor     largest.d, largest.d
    mov     kept.d, 1
.next_bucket:
    mov     rax, [sizes + index * 8]
    inc     index
    cmp     total, wanted
    jae     .leave_out
    test    unwanted, unwanted
    jz      .keep
    cmp     byte [unwanted + index - 1], 0
    je      .keep
.leave_out:
    mov     qword [sizes + (index - 1) * 8], 0
    jmp     .check_end
.keep:
    mov     kept, index
    add     total, rax
    cmp     largest, rax
    cmovb   largest, rax
.check_end:
    cmp     index, buckets
    jb      .next_bucket
    invoke  scatter_take, rows, total, kept, largest

    mov     rdx, [rows + sorted.starts]
    xor     eax, eax
    xor     ecx, ecx
.next_start:
    add     rax, [sizes + rcx * 8]
    inc     ecx
    mov     [rdx + rcx * 8], rax
    cmp     rcx, kept
    jb      .next_start
    restore
    ret
endproc

; scatter_distribute: append each entry of a partition to its share of its bucket, if that is kept.
;   in:    rdi = scatter*; rsi = the partition
proc scatter_distribute
    alias   cursor,  rax
    alias   limit,   rdx
    alias   shares,  rcx
    alias   bucket,  rsi
    alias   sizes,   rdi
    alias   starts,  r8
    alias   entries, r9
    alias   index,   r10
    save    self=rdi

    call    scatter_open
    mov     sizes, [self + scatter.sizes]
    mov     r11, [self + scatter.sorted]
    mov     starts, [r11 + sorted.starts]
    mov     entries, [r11 + sorted.entries]
    jmp     .check_end
.next_entry:
    movzx   bucket.d, word [cursor + ADDRESS_BITS / 8]
    add     cursor, 8
    cmp     qword [sizes + bucket * 8], 0
    je      .check_end
    mov     index, [shares + bucket * 8]
    inc     qword [shares + bucket * 8]
    add     index, [starts + bucket * 8]
    mov     r11, [cursor - 8]
    shl     r11, 64 - ADDRESS_BITS
    shr     r11, 64 - ADDRESS_BITS
    mov     [entries + index * 8], r11
.check_end:
    cmp     cursor, limit
    jb      .next_entry
    restore
    ret
endproc
