; Sorting values, narrow or wide, in a few nanoseconds each.
;
; The range from the least value to the greatest is cut into equal buckets, about
; as many as there are values, and a counting sort puts each value into its own.
; Most buckets then hold a value or two. One that holds many is spread in the same
; way, over its own range, so skewed values only cost another pass. At the end no
; value is far from its place, and an insertion sort finishes the work.

%include "include/macros.inc"
%include "1brc/aggregate/heap.inc"
%include "1brc/aggregate/values.inc"

MOST_BUCKET_BITS equ 12     ; their counters stay in the L1 cache
SMALL_BUCKET     equ 16     ; is left to the insertion sort

; values_sort: sort values, the least first.
;   in:    rdi = the values; rsi = their bytes, above 0; rdx = the size of one
;   out:   nothing
;   fails: with a message and exit status 1, without memory
proc values_sort
    cmp     edx, NARROW_SIZE
    je      values_sort_8
    jmp     values_sort_16
endproc

%macro define_sort 1
; values_sort_SIZE: values_sort, for one size.
proc values_sort_%1
    alias   cursor, rdi
    alias   hole,   rsi
    save    first=rdi, limit, scratch

    lea     limit, [rdi + rsi]
    cmp     rsi, SMALL_BUCKET * %1
    jbe     .insert
    invoke  heap_take, rsi
    mov     scratch, rax
    invoke  values_spread_%1, first, limit, scratch
    mov     rsi, limit
    sub     rsi, first
    invoke  heap_give, scratch, rsi
.insert:
    mov     cursor, first
.next_value:
    add     cursor, %1
    cmp     cursor, limit
    jae     .done
    load_value %1, rax, rdx, cursor
    compare_wide %1, rax, rdx, [cursor - %1], [cursor - 8]
    jge     .next_value
    mov     hole, cursor
.move_up:
    load_value %1, r8, r9, hole - %1
    store_value %1, hole, r8, r9
    sub     hole, %1
    cmp     hole, first
    je      .place
    compare_wide %1, rax, rdx, [hole - %1], [hole - 8]
    jl      .move_up
.place:
    store_value %1, hole, rax, rdx
    jmp     .next_value
.done:
    restore
    ret
endproc

; values_spread_SIZE: order values so that none is SMALL_BUCKET places from its own.
;   in:    rdi, rsi = the start and end of more than SMALL_BUCKET values; rdx = scratch for as many
;   out:   nothing
proc values_spread_%1
    alias   counters,  r13              ; of bytes, for each bucket
    alias   cursor,    rsi
    alias   most,      r8
    alias   most_high, r9
    save    first=rdi, limit=rsi, scratch=rdx, counters, least, least_high
    frame   16
    %define shift        [rsp]
    %define counter_size [rsp + 8]

    load_value %1, least, least_high, first
    load_value %1, most, most_high, first
    mov     cursor, first
.next_bound:
    load_value %1, rax, rdx, cursor
    compare_wide %1, rax, rdx, least, least_high
    choose_value %1, l, least, least_high, rax, rdx
    compare_wide %1, rax, rdx, most, most_high
    choose_value %1, ge, most, most_high, rax, rdx
    add     cursor, %1
    cmp     cursor, limit
    jb      .next_bound

    ; The shift leaves as many bits of the range as the count of values has.
    store_value %1, scratch, most, most_high
    compare_wide %1, least, least_high, most, most_high
    jge     .done                       ; all are equal
    sub     cursor, first
    shr     cursor, 3 + %1 / WIDE_SIZE
    bsr     rax, cursor
    choose_shift %1, MOST_BUCKET_BITS
    mov     shift, rcx
    bucket_of %1, scratch
    lea     rdi, [rax * 8 + 8]
    mov     counter_size, rdi
    call    heap_take
    mov     counters, rax
    mov     rdi, rax
    mov     rcx, counter_size
    xor     eax, eax
    rep stosb

    mov     rcx, shift
    mov     cursor, first
.next_count:
    bucket_of %1, cursor
    add     qword [counters + rax * 8], %1
    add     cursor, %1
    cmp     cursor, limit
    jb      .next_count

    ; Each counter becomes the address where its bucket starts.
    alias   all_sizes, r10
    xor     all_sizes.d, all_sizes.d
    mov     rdx, scratch
    mov     cursor, counters
.next_start:
    mov     rax, [cursor]
    mov     [cursor], rdx
    add     rdx, rax
    or      all_sizes, rax
    add     cursor, 8
    cmp     cursor, rdi
    jb      .next_start

    mov     cursor, first
.next_move:
    bucket_of %1, cursor
    mov     rdi, [counters + rax * 8]
    load_value %1, r8, r9, cursor
    store_value %1, rdi, r8, r9
    add     rdi, %1
    mov     [counters + rax * 8], rdi
    add     cursor, %1
    cmp     cursor, limit
    jb      .next_move
    mov     rdi, first
    mov     rsi, scratch
    mov     rcx, limit
    sub     rcx, first
    rep movsb
    cmp     all_sizes, SMALL_BUCKET * %1
    jbe     .spread

    alias   counter, r14
    alias   start,   r15                ; of the bucket, among the values
    mov     counter, counters
    mov     start, first
.next_bucket:
    mov     rdi, start
    mov     start, [counter]
    add     counter, 8
    sub     start, scratch
    add     start, first
    lea     rax, [rdi + SMALL_BUCKET * %1]
    cmp     start, rax
    jbe     .check_end
    invoke  values_spread_%1, rdi, start, scratch
.check_end:
    cmp     start, limit
    jb      .next_bucket
.spread:
    invoke  heap_give, counters, counter_size
.done:
    restore
    ret
    %undef shift
    %undef counter_size
endproc
%endmacro

define_sort 8
define_sort 16
