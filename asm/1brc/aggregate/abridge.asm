; Finding a few percentiles of many values, without sorting them all.
;
; The range of the values is cut into equal buckets, and these are counted. That tells which
; buckets hold the wanted places, and only their values are collected and sorted. For the
; places 6 and 7:
;
;   counts     3  2  4  1        bucket 2 has the places 5 to 8
;   collected        * * * *     so the answers are the second and third of these
;
; The result is a block of runs that has only those places, which is all that runs_find needs.

%include "include/macros.inc"
%include "1brc/aggregate/heap.inc"
%include "1brc/aggregate/sample.inc"
%include "1brc/aggregate/values.inc"

MOST_BUCKET_BITS equ 11
VALUES_A_BUCKET_BITS equ 2

struc buckets
    .least:    resq 2                   ; of the values
    .shift:    resq 1                   ; makes a bucket of a value's distance from that
    .count:    resq 1
    .counters: resq 1 << MOST_BUCKET_BITS
endstruc

; sample_abridge: replace the values of a sample by those that some percentiles need.
;   in:    rdi = sample*, without runs; rsi = the size of a value; rdx = the bytes of all, more
;          than a few; rcx = the ranks, ascending; r8 = their count, above 0
;   fails: with a message and exit status 1
proc sample_abridge
    save    self=rdi, size=rsi, count=rdx, ranks=rcx, left=r8, run
    bsf     ecx, esi
    shr     count, cl
    invoke  runs_new, &[left * 2], size
    mov     [self + sample.runs], rax

    ; A rank needs the place that it falls on, and the next. Ranks may share those.
    alias   unlisted, r8                ; the first place after those listed
    lea     run, [rax + runs.first]
    xor     unlisted.d, unlisted.d
.next_rank:
    lea     rax, [count - 1]
    mul     qword [ranks]
    mov     rcx, RANK_ONE
    div     rcx
    cmp     rax, unlisted
    cmova   unlisted, rax
    add     rax, 2
    cmp     rax, count
    cmova   rax, count
    jmp     .check_place
.next_place:
    mov     [run + size], unlisted
    lea     run, [run + size + 8]
    inc     unlisted
.check_place:
    cmp     unlisted, rax
    jb      .next_place
    add     ranks, 8
    dec     left
    jnz     .next_rank
    invoke  runs_close, [self + sample.runs], size, run, count

    pass    self, count
    cmp     size, NARROW_SIZE
    restore
    je      abridge_select_8
    jmp     abridge_select_16
endproc

; load_buckets ADDRESS: load what bucket_of needs.
%macro load_buckets 1
    mov     least, [%1 + buckets.least]
    mov     least_high, [%1 + buckets.least + 8]
    mov     rcx, [%1 + buckets.shift]
%endmacro

%macro name_registers 0
    alias   first,       r8
    alias   last,        r9
    alias   other_chunk, r10
    alias   least,       rbx
    alias   least_high,  rbp
%endmacro

%macro define_abridge 1
%assign RUN_SIZE %1 + 8

; abridge_select_SIZE: fill in the values of a sample's runs, and give its buffer back.
;   in:    rdi = sample*; rsi = the count of its values
proc abridge_select_%1
    save    self=rdi, count=rsi, collected, bytes
    frame   buckets_size
    invoke  abridge_cut_%1, self, rsp, count
    invoke  abridge_count_%1, self, rsp

    ; A wanted bucket's counter becomes SIZE, and any other's 0. For now, a run's value is its
    ; index among the collected ones.
    alias   run,     rdi
    alias   bucket,  rsi
    alias   passed,  rdx                ; values, to the end of the bucket
    alias   skipped, rcx                ; those of them in unwanted buckets
    mov     run, [self + sample.runs]
    add     run, runs.first
    xor     bucket.d, bucket.d
    xor     passed.d, passed.d
    xor     skipped.d, skipped.d
.next_bucket:
    mov     rax, [rsp + buckets.counters + bucket * 8]
    add     passed, rax
    cmp     [run + %1], passed
    jb      .wanted
    mov     qword [rsp + buckets.counters + bucket * 8], 0
    add     skipped, rax
.advance:
    inc     bucket
    cmp     bucket, [rsp + buckets.count]
    jb      .next_bucket

    sub     count, skipped
    imul    bytes, count, %1
    invoke  heap_take, &[bytes + %1]
    mov     collected, rax
    invoke  abridge_collect_%1, self, rsp, collected
    invoke  values_sort, collected, bytes, %1
    mov     run, [self + sample.runs]
    mov     count, [run + runs.count]
    add     run, runs.first
.next_run:
    imul    rcx, [run], %1
    load_value %1, rax, rdx, collected + rcx
    store_value %1, run, rax, rdx
    add     run, RUN_SIZE
    dec     count
    jnz     .next_run
    invoke  heap_give, collected, &[bytes + %1]
    mov     rdi, self
    restore
    jmp     buffer_free

.wanted:
    mov     qword [rsp + buckets.counters + bucket * 8], %1
    mov     rax, [run + %1]
    sub     rax, skipped
    mov     [run], rax
    add     run, RUN_SIZE
    cmp     [run + %1], passed
    jb      .wanted
    jmp     .advance
endproc

; abridge_cut_SIZE: cut the range of a buffer's values into buckets.
;   in:    rdi = buffer*; rsi = buckets* to fill, but for the counters; rdx = the count of values
proc abridge_cut_%1
    name_registers
    save    least, least_high, most, most_high, count=rdx
    mov     least_high, GREATEST_WORD
    mov     least, %1 == WIDE_SIZE ? -1 : GREATEST_WORD
    mov     most, least
    mov     most_high, least_high
    not     most
    not     most_high
    each_value rdi
    load_value %1, rax, rdx, first
    compare_wide %1, rax, rdx, least, least_high
    choose_value %1, l, least, least_high, rax, rdx
    compare_wide %1, rax, rdx, most, most_high
    choose_value %1, ge, most, most_high, rax, rdx
    end_each_value rdi, %1
    store_value %1, rsi + buckets.least, least, least_high

    store_value %1, rsi + buckets.counters, most, most_high
    bsr     rax, count
    sub     eax, VALUES_A_BUCKET_BITS
    choose_shift %1, MOST_BUCKET_BITS
    mov     [rsi + buckets.shift], rcx
    bucket_of %1, rsi + buckets.counters
    inc     rax
    mov     [rsi + buckets.count], rax
    restore
    ret
endproc

; abridge_count_SIZE: count the values in each bucket.
;   in:    rdi = buffer*; rsi = buckets*
proc abridge_count_%1
    name_registers
    save    least, least_high, self=rdi
    lea     rdi, [rsi + buckets.counters]
    mov     rcx, [rsi + buckets.count]
    xor     eax, eax
    rep stosq
    load_buckets rsi
    each_value self
    bucket_of %1, first
    inc     qword [rsi + buckets.counters + rax * 8]
    end_each_value self, %1
    restore
    ret
endproc

; abridge_collect_SIZE: copy the values of the wanted buckets. Every value is stored, and the
; cursor moves on by its bucket's counter.
;   in:    rdi = buffer*; rsi = buckets*; rdx = room for them, and for one more
proc abridge_collect_%1
    name_registers
    save    least, least_high, cursor=rdx
    load_buckets rsi
    each_value rdi
    load_value %1, rax, rdx, first
    store_value %1, cursor, rax, rdx
    bucket_of %1, first
    add     cursor, [rsi + buckets.counters + rax * 8]
    end_each_value rdi, %1
    restore
    ret
endproc
%endmacro

define_abridge 8
define_abridge 16
