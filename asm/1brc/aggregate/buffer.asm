; Buffers of values: growing, joining, sorting and searching them.

%include "include/macros.inc"
%include "1brc/aggregate/buffer.inc"
%include "1brc/aggregate/heap.inc"
%include "1brc/aggregate/values.inc"

; A key with few rows gets small chunks, and one with many gets large ones.
FIRST_BLOCK   equ 48
SECOND_BLOCK  equ 128
LARGEST_BLOCK equ 64 * KIB

; Of a larger chunk only so much is asked for in advance; the CPU sees the rest coming.
MOST_PREFETCHED equ 2 * KIB

; So that a few different values seldom make the same mark.
SPARE_MARKS equ 64

; Odd, and with its bits well mixed: 2^64 divided by the golden ratio.
HASH_FACTOR equ 0x9e37_79b9_7f4a_7c15

; buffer_total: tell how large a buffer is.
;   in:    rdi = buffer*
;   out:   rdx = the bytes for values in its chunks; ZF is set if that is 0
;   keeps: all else
proc buffer_total
    mov     rdx, [rdi + buffer.limit]
    test    rdx, rdx
    jz      .done
    mov     edx, [rdx + chunk.total]
    imul    rdx, TOTAL_UNIT
    test    rdx, rdx
.done:
    ret
endproc

; buffer_next_room: choose the size of a buffer's next chunk.
;   in:    rdi = buffer*, which is kept
;   out:   rax = the chunk's bytes for values; rdx = those of the buffer so far
proc buffer_next_room
    mov     eax, FIRST_BLOCK - chunk_size
    call    buffer_total
    jz      .done
    cmp     rdx, rax
    mov     eax, SECOND_BLOCK - chunk_size
    je      .done
    ; A power of two from a half of the total to all of it, within the bounds.
    mov     eax, LARGEST_BLOCK
    cmp     rdx, rax
    cmovb   eax, edx
    or      eax, CHUNK_BLOCK
    bsr     ecx, eax
    mov     eax, 1
    shl     eax, cl
    sub     eax, chunk_size
.done:
    ret
endproc

; buffer_is_due: tell whether a buffer is worth a test for repeats: its next chunk would take
; it past a power of two.
;   in:    rdi = buffer*, full or empty
;   out:   eax = 1 or 0; rdx = its bytes of values; rdi and rsi are kept
proc buffer_is_due
    call    buffer_next_room
    lea     rcx, [rdx + rax]
    xor     eax, eax
    test    rdx, rdx
    jz      .done
    xor     rcx, rdx                    ; exceeds the total only if their top bits differ
    cmp     rcx, rdx
    seta    al
.done:
    ret
endproc

; buffer_grow: add a chunk to a buffer that is full or empty.
;   in:    rdi = buffer*
;   out:   rax = the bytes that it took
;   fails: with a message and exit status 1
proc buffer_grow
    save    self=rdi, room
    frame   buffer_size                 ; one of just the new chunk

    call    buffer_next_room
    mov     room, rax
    invoke  heap_take, &[room + chunk_size]
    mov     [rsp + buffer.cursor], rax
    add     rax, room
    mov     [rsp + buffer.limit], rax
    mov     [rax + chunk.next], rax
    mov     [rax + chunk.room], room.w
    mov     ecx, room.d
    shr     ecx, 4                      ; TOTAL_UNIT
    mov     [rax + chunk.total], ecx
    cmp     qword [self + buffer.limit], 0
    je      .newest
    invoke  buffer_join, rsp, self
.newest:
    mov     rax, [rsp + buffer.cursor]
    mov     [self + buffer.cursor], rax
    add     rax, room
    mov     [self + buffer.limit], rax
    lea     eax, [room + chunk_size]
    restore
    ret
endproc

; buffer_join: make one ring of two, by exchanging a link of each.
;   in:    rdi = buffer*; rsi = another, which is used up. Both have chunks
;   keeps: rdi and rsi
proc buffer_join
    alias   own,   rdx
    alias   taken, rcx
    close_chunk rsi, taken, rax
    mov     own, [rdi + buffer.limit]
    mov     eax, [taken + chunk.total]
    add     [own + chunk.total], eax
    mov     rax, [own + chunk.next]
    mov     r8, [taken + chunk.next]
    mov     [own + chunk.next], r8
    mov     [taken + chunk.next], rax
    ret
endproc

; buffer_empty: take all values out, and keep only the newest chunk.
;   in:    rdi = buffer*, with a chunk
proc buffer_empty
    save    newest, older
    mov     newest, [rdi + buffer.limit]
    movzx   eax, word [newest + chunk.room]
    mov     [rdi + buffer.cursor], newest
    sub     [rdi + buffer.cursor], rax
    shr     eax, 4                      ; TOTAL_UNIT
    mov     [newest + chunk.total], eax
    mov     older, [newest + chunk.next]
    mov     [newest + chunk.next], newest
    jmp     .check_end
.next_chunk:
    mov     rdi, older
    mov     older, [older + chunk.next]
    call    buffer_give_chunk
.check_end:
    cmp     older, newest
    jne     .next_chunk
    restore
    ret
endproc

; buffer_give_chunk: give a chunk back to the heap.
;   in:    rdi = chunk*
proc buffer_give_chunk
    movzx   esi, word [rdi + chunk.room]
    sub     rdi, rsi
    add     esi, chunk_size
    jmp     heap_give
endproc

; buffer_free: give all chunks back.
;   in:    rdi = buffer*, with a chunk
proc buffer_free
    save    self=rdi
    call    buffer_empty
    xor     eax, eax
    mov     rdi, [self + buffer.limit]
    mov     [self + buffer.cursor], rax
    mov     [self + buffer.limit], rax
    restore
    jmp     buffer_give_chunk
endproc

; buffer_measure: count the bytes of a buffer's values. Its chunks lie far apart, so this also
; asks for them all, and the caller's loop need not wait for each in turn.
;   in:    rdi = buffer*
;   out:   rax = the bytes; ZF is set if there are none
;   keeps: rdi and rsi
proc buffer_measure
    alias   first,       rcx
    alias   last,        rdx
    alias   other_chunk, r8
    xor     eax, eax
    cmp     [rdi + buffer.limit], rax
    je      .done
    each_chunk rdi
    prefetcht0 [other_chunk]
    add     rax, last
    sub     rax, first
    lea     r9, [first + MOST_PREFETCHED]
    cmp     last, r9
    cmova   last, r9
.next_line:
    prefetcht0 [first]
    add     first, CACHE_LINE
    cmp     first, last
    jb      .next_line
    end_each_chunk rdi
    test    rax, rax
.done:
    ret
endproc

; buffer_repeats: tell whether a buffer has at most about one different value in
; four. Each value marks a byte that its hash picks, and the count of new marks is
; never too high. So a wrong answer only causes a sort that saves nothing.
;   in:    rdi = buffer*, with a chunk; rsi = the size of a value
;   out:   eax = 1 or 0
;   fails: with a message and exit status 1
proc buffer_repeats
    alias   allowed,     r12            ; new marks
    alias   first,       rsi
    alias   last,        rdx
    alias   other_chunk, r8
    alias   factor,      r9
    save    self=rdi, size=rsi, allowed, marks

    call    buffer_total
    mov     allowed, rdx
    bsf     ecx, esi
    shr     allowed, cl
    lea     rdi, [allowed + SPARE_MARKS]
    push    rdi
    call    heap_take
    mov     marks, rax
    mov     rdi, rax
    mov     rcx, [rsp]
    xor     eax, eax
    rep stosb
    bsr     rcx, [rsp]
    neg     ecx                         ; a shift by this leaves the hash below the count
    shr     allowed, 2
    mov     factor, HASH_FACTOR

    each_value self
    mov     rax, [first]
    imul    rax, factor
    add     rax, [first + size - 8]     ; the high word, or the same again
    imul    rax, factor
    shr     rax, cl
    cmp     byte [marks + rax], 1
    mov     byte [marks + rax], 1
    sbb     allowed, 0
    js      .counted
    end_each_value self, size
.counted:
    mov     rdi, marks
    pop     rsi
    call    heap_give
    not     allowed
    shr     allowed, 63
    mov     eax, allowed.d
    restore
    ret
endproc

; buffer_gather: copy a buffer's values into one block, and sort them there.
;   in:    rdi = buffer*; rsi = the size of a value; rdx = the bytes of all, above 0
;   out:   rax = a block of the heap, of that size
;   fails: with a message and exit status 1
proc buffer_gather
    alias   first,       rsi
    alias   last,        rdx
    alias   other_chunk, r8
    alias   target,      rdi
    save    self=rdi, size=rsi, bytes=rdx, values

    invoke  heap_take, bytes
    mov     values, rax
    mov     target, rax
    each_value self
    mov     rax, [first]
    mov     [target], rax
    add     target, 8
    end_each_value self, 8

    invoke  values_sort, values, bytes, size
    mov     rax, values
    restore
    ret
endproc

; buffer_sort: put a buffer's values in order, from the newest chunk on around the ring.
;   in:    as buffer_gather
;   fails: with a message and exit status 1
proc buffer_sort
    alias   first,       rsi
    alias   last,        rdx
    alias   other_chunk, r8
    alias   source,      r9
    save    self=rdi, bytes=rdx

    call    buffer_gather
    mov     rdi, rax
    mov     source, rax
    each_value self
    mov     rax, [source]
    mov     [first], rax
    add     source, 8
    end_each_value self, 8
    mov     rsi, bytes
    restore
    jmp     heap_give
endproc

; buffer_find: find the value at a place in a sorted buffer.
;   in:    rdi = buffer*; rsi = the size of a value; rdx = the place, from 0, below their count
;   out:   rax = the value's address
proc buffer_find
    alias   first,       rax
    alias   last,        rcx
    alias   other_chunk, r8
    alias   distance,    rdx

    imul    distance, rsi
    each_chunk rdi
    add     first, distance
    mov     distance, first
    sub     distance, last
    jb      .found
    end_each_chunk rdi
.found:
    ret
endproc
