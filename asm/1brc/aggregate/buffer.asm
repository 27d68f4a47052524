; Buffers of values: growing, sorting and searching them.

%include "include/macros.inc"
%include "1brc/aggregate/buffer.inc"
%include "1brc/aggregate/heap.inc"
%include "1brc/aggregate/values.inc"

; A key with few rows gets small chunks, and one with many gets large ones.
FIRST_BLOCK   equ 48
SECOND_BLOCK  equ 128
LARGEST_BLOCK equ 64 * KIB

; A sorted buffer of more bytes is made one chunk, so that no search is long.
LONGEST_LIST equ 64 * KIB

; So that a few different values seldom make the same mark.
SPARE_MARKS equ 64

; Odd, and with its bits well mixed: 2^64 divided by the golden ratio.
HASH_FACTOR equ 0x9e37_79b9_7f4a_7c15

; buffer_next_room: choose the size of a buffer's next chunk.
;   in:    rdi = buffer*, which is kept
;   out:   rax = the chunk's bytes for values; rdx = those of the buffer so far
proc buffer_next_room
    mov     eax, FIRST_BLOCK - chunk_size
    mov     rdx, [rdi + buffer.limit]
    test    rdx, rdx
    jz      .done
    mov     rdx, [rdx + chunk.total]
    cmp     rdx, rax
    mov     eax, SECOND_BLOCK - chunk_size
    je      .done
    ; A power of two from a quarter to a half of the total, within the bounds.
    mov     eax, LARGEST_BLOCK * 2
    cmp     rdx, rax
    cmovb   eax, edx
    shr     eax, 1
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
    save    self=rdi, room, total

    call    buffer_next_room
    mov     room, rax
    mov     total, rdx
    lea     edi, [room + chunk_size]
    call    heap_take
    mov     [self + buffer.cursor], rax
    add     rax, room
    mov     rcx, [self + buffer.limit]
    mov     [self + buffer.limit], rax
    mov     [rax + chunk.previous], rcx
    add     total, room
    mov     [rax + chunk.total], total
    lea     eax, [room + chunk_size]
    restore
    ret
endproc

; buffer_free: give all chunks back.
;   in:    rdi = buffer*
;   out:   nothing
proc buffer_free
    alias   first, rdi
    alias   last,  rsi
    save    older

    mov     rax, rdi
    mov     rcx, [rax + buffer.limit]
    test    rcx, rcx
    jz      .done
    push    rax
    mov     [rax + buffer.cursor], rcx
    each_chunk rax
    sub     rsi, first
    add     rsi, chunk_size
    call    heap_give
    end_each_chunk
    pop     rax
    mov     [rax + buffer.cursor], older
    mov     [rax + buffer.limit], older
.done:
    restore
    ret
endproc

; buffer_repeats: tell whether a buffer has at most about one different value in
; four. Each value marks a byte that its hash picks, and the count of new marks is
; never too high. So a wrong answer only causes a sort that saves nothing.
;   in:    rdi = buffer*, full; rsi = the size of a value
;   out:   eax = 1 or 0
;   fails: with a message and exit status 1
proc buffer_repeats
    alias   allowed, r12    ; new marks
    alias   first,   rsi
    alias   last,    rdx
    alias   older,   r8
    alias   factor,  r9
    save    self=rdi, size=rsi, allowed, marks

    mov     rax, [self + buffer.limit]
    mov     allowed, [rax + chunk.total]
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

    each_chunk self
.next_value:
    mov     rax, [first]
    imul    rax, factor
    add     rax, [first + size - 8]     ; the high word, or the same again
    imul    rax, factor
    shr     rax, cl
    cmp     byte [marks + rax], 1
    mov     byte [marks + rax], 1
    sbb     allowed, 0
    js      .counted
    add     first, size
    cmp     first, last
    jb      .next_value
    end_each_chunk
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

; copy_words DESTINATION, SOURCE: copy a chunk's worth, advancing `first` and
; `other`, which are the two. Clobbers rax.
%macro copy_words 2
    jmp     .check_end
.next_word:
    mov     rax, [%2]
    mov     [%1], rax
    add     first, 8
    add     other, 8
.check_end:
    cmp     first, last
    jb      .next_word
%endmacro

; buffer_gather: copy a buffer's values into one block, and sort them there.
;   in:    rdi = buffer*, not empty; rsi = the size of a value
;   out:   rax = a block of the heap, chunk_size longer than the values; rdx = their bytes
;   fails: with a message and exit status 1
proc buffer_gather
    alias   first, rsi
    alias   last,  rdx
    alias   older, r8
    alias   other, rdi
    save    self=rdi, size=rsi, bytes, values

    mov     rax, [self + buffer.limit]
    mov     bytes, [rax + chunk.total]
    sub     bytes, rax
    add     bytes, [self + buffer.cursor]
    invoke  heap_take, &[bytes + chunk_size]
    mov     values, rax
    mov     other, rax
    each_chunk self
    copy_words other, first
    end_each_chunk

    invoke  values_sort, values, bytes, size
    mov     rax, values
    mov     rdx, bytes
    restore
    ret
endproc

; buffer_sort: put a buffer's values in order, from the newest chunk to the oldest.
;   in:    rdi = buffer*; rsi = the size of a value
;   out:   nothing
;   fails: with a message and exit status 1
proc buffer_sort
    alias   first, rsi
    alias   last,  rdx
    alias   older, r8
    alias   other, rdi
    save    self=rdi, values, bytes

    cmp     qword [self + buffer.limit], 0
    je      .done
    call    buffer_gather
    mov     values, rax
    mov     bytes, rdx
    cmp     bytes, LONGEST_LIST
    ja      .one_chunk
    mov     other, values
    each_chunk self
    copy_words first, other
    end_each_chunk
    invoke  heap_give, values, &[bytes + chunk_size]
.done:
    restore
    ret

.one_chunk:
    invoke  buffer_free, self
    add     values, bytes
    mov     [self + buffer.cursor], values
    mov     [self + buffer.limit], values
    mov     qword [values + chunk.previous], 0
    mov     [values + chunk.total], bytes
    jmp     .done
endproc

; buffer_find: find the value at a place in a sorted buffer.
;   in:    rdi = buffer*; rsi = the size of a value; rdx = the place, from 0, below their count
;   out:   rax = the value's address
proc buffer_find
    alias   first,    rax
    alias   last,     rcx
    alias   older,    r8
    alias   distance, rdx

    imul    distance, rsi
    each_chunk rdi
    add     first, distance
    mov     distance, first
    sub     distance, last
    jb      .found
    end_each_chunk
.found:
    ret
endproc
