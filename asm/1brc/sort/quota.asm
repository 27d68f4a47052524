; Keeping the first entries of each value of --per.
;
; The order has those of one value together, best first. So an entry is one too many just if
; the entry that was kept `quota` places before it has its value. Each bucket is cut so by the
; thread that finishes it. As the buckets are then joined, only their starts need a second look.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "1brc/table/tasks.inc"
%include "1brc/sort/fetch.inc"
%include "1brc/sort/key_column.inc"
%include "1brc/sort/sort.inc"

; quota_apply: finish all buckets, and keep only the wanted entries.
;   in:    rdi = sorted*, after sort_table
;   fails: with a message and exit status 1, without memory
proc quota_apply
    save    self=rdi, bucket, kept, source, left
    mov     rdi, [self + sorted.buckets]
    invoke  memory_take, &[rdi * 8]
    mov     [self + sorted.kept], rax
    invoke  tasks_share, &[quota_work], self, [self + sorted.buckets], [self + sorted.count]

    xor     bucket.d, bucket.d
    xor     kept.d, kept.d
.next_bucket:
    mov     rax, [self + sorted.starts]
    mov     rax, [rax + bucket * 8]
    mov     source, [self + sorted.entries]
    lea     source, [source + rax * 8]
    mov     rax, [self + sorted.kept]
    mov     left, [rax + bucket * 8]
    mov     r8, [self + order.quota]
    cmp     r8, left
    cmova   r8, left
    sub     left, r8
    mov     rcx, source
    lea     source, [source + r8 * 8]
    invoke  quota_append, self, [self + sorted.entries], kept, rcx, r8
    lea     kept, [rax + left]
    mov     rdi, [self + sorted.entries]
    lea     rdi, [rdi + rax * 8]
    mov     rsi, source
    mov     rcx, left
    rep movsq
    inc     bucket
    cmp     bucket, [self + sorted.buckets]
    jb      .next_bucket

    pass    self, kept
    restore
    jmp     quota_rebucket
endproc

; quota_rebucket: cut the entries that are left into equal buckets, for the threads that print them.
;   in:    rdi = sorted*; rsi = their count
proc quota_rebucket
    alias   buckets, rcx
    mov     [rdi + sorted.count], rsi
    mov     qword [rdi + sorted.is_finished], 1
    mov     buckets, rsi
    shr     buckets, __?ilog2e?__(BUCKET_ENTRIES)
    inc     buckets
    cmp     buckets, [rdi + sorted.buckets]
    cmova   buckets, [rdi + sorted.buckets]
    mov     [rdi + sorted.buckets], buckets
    mov     rax, rsi
    xor     edx, edx
    div     buckets
    mov     rdi, [rdi + sorted.starts]
.next_start:
    mov     [rdi + buckets * 8], rsi
    dec     buckets
    mov     rsi, buckets
    imul    rsi, rax
    test    buckets, buckets
    jnz     .next_start
    ret
endproc

; quota_work: be one thread that finishes and cuts buckets. A helper without memory gives up.
;   in:    rdi = sorted*; rsi = the worker
proc quota_work
    save    self=rdi, scratch, taken, bucket, first, copies
    mov     scratch, [self + sorted.scratch]
    xor     taken.d, taken.d
    test    rsi, rsi
    jz      .take
    invoke  memory_try, [self + sorted.scratch_size]
    mov     scratch, rax
    mov     taken, rax
    test    rax, rax
    jnz     .take
    jmp     .done
.next_bucket:
    mov     bucket, rax
    invoke  sort_finish, self, bucket, scratch
    sub     rdx, rax
    mov     first, rax
    mov     copies, rcx
    invoke  quota_append, self, copies, 0, copies, rdx
    mov     rcx, [self + sorted.kept]
    mov     [rcx + bucket * 8], rax
    mov     rcx, [self + sorted.entries]
    invoke  fetch_originals, &[rcx + first * 8], rax, [self + sorted.states], copies
.take:
    call    tasks_take
    jc      .next_bucket
    invoke  memory_release, taken, [self + sorted.scratch_size]
.done:
    restore
    ret
endproc

; quota_append: append some entries to an array, unless their value has its quota there.
;   in:    rdi = order*; rsi = the array of entry*; rdx = its length; rcx = the entries, which
;          may lie in it at or after that length; r8 = their count
;   out:   rax = its new length
proc quota_append
    save    self=rdi, array=rsi, length=rdx, source=rcx, left=r8
    jmp     .count_down
.next_entry:
    mov     rsi, [source]
    add     source, 8
    mov     [array + length * 8], rsi
    mov     rax, length
    inc     length
    sub     rax, [self + order.quota]
    jb      .count_down
    invoke  key_columns_match, [array + rax * 8], rsi, [self + order.per]
    sub     length, rax
.count_down:
    dec     left
    jns     .next_entry
    mov     rax, length
    restore
    ret
endproc
