; Growing buffers. The spare page on either side of each is the padding that
; the layer promises around a chunk.

%include "include/macros.inc"
%include "input/input.inc"
%include "runtime/memory.inc"
%include "runtime/sync.inc"

MARGIN equ PAGE_SIZE
%if MARGIN < INPUT_PADDING
    %error the margin must hold the padding
%endif

; Capacities are multiples of this, so that a little more rarely means a move.
GRANULE equ 64 * KIB

; Memory that was set aside forms a stack, linked through its first bytes.
struc spare
    .next:     resq 1
    .capacity: resq 1
endstruc

variable buffer_spares, 8
variable buffer_spares_lock, 4

; buffer_place: move the bytes held to the front, and make room behind them.
; They are put at the same offset within a page as they have in their file. On some
; processors a copy is several times slower if its destination's offset is slightly
; larger than its source's (4K aliasing).
;   in:    rdi = buffer*, whose .start and .end may lie in another buffer;
;          rsi = the room; rdx = the file offset of the first byte
;   out:   rax = 0
;   fails: rax = -ENOMEM, and nothing has changed
proc buffer_place
    save    self=rdi, indent=edx, capacity, data

    and     indent.d, PAGE_SIZE - 1
    lea     capacity, [rsi + PAGE_SIZE + GRANULE - 1]
    add     capacity, [self + buffer.end]
    sub     capacity, [self + buffer.start]
    and     capacity, -GRANULE
    mov     data, [self + buffer.data]
    cmp     capacity, [self + buffer.capacity]
    jbe     .move
    invoke  memory_try, &[capacity + 2 * MARGIN]
    test    rax, rax
    jz      .no_memory
    lea     data, [rax + MARGIN]

.move:
    mov     rsi, [self + buffer.start]
    mov     rcx, [self + buffer.end]
    sub     rcx, rsi
    lea     rdi, [data + indent]
    mov     [self + buffer.start], rdi
    rep movsb
    mov     [self + buffer.end], rdi

    cmp     data, [self + buffer.data]
    je      .done
    invoke  buffer_release, self
    mov     [self + buffer.data], data
    mov     [self + buffer.capacity], capacity
.done:
    xor     eax, eax
    restore
    ret

.no_memory:
    mov     rax, -ENOMEM
    restore
    ret
endproc

; buffer_reserve: make room behind the bytes held. When that takes a move, it
; leaves as much again as is moved, so that moves cost linear time in all.
;   in:    rdi = buffer*; rsi = the room
;   out:   rax = 0
;   fails: rax = -ENOMEM
proc buffer_reserve
    mov     rax, [rdi + buffer.data]
    add     rax, [rdi + buffer.capacity]
    sub     rax, [rdi + buffer.end]
    cmp     rax, rsi
    jbe     .move
    xor     eax, eax
    ret

.move:
    add     rsi, [rdi + buffer.end]
    sub     rsi, [rdi + buffer.start]
    xor     edx, edx
    jmp     buffer_place
endproc

; buffer_release: give a buffer's memory back, if it has any.
;   in:    rdi = buffer*
;   out:   nothing
proc buffer_release
    mov     rsi, [rdi + buffer.capacity]
    mov     rdi, [rdi + buffer.data]
    test    rdi, rdi
    jnz     .has_memory
    ret

.has_memory:
    sub     rdi, MARGIN
    add     rsi, 2 * MARGIN
    jmp     memory_release
endproc

; buffer_set_aside: keep a buffer's memory, if it has any, for buffer_reuse. With
; many small files, that saves mapping and faulting in new pages for each.
;   in:    rdi = buffer*
;   out:   nothing; the buffer is zeroed
proc buffer_set_aside
    save    data

    mov     data, [rdi + buffer.data]
    test    data, data
    jz      .done
    mov     rax, [rdi + buffer.capacity]
    mov     [data + spare.capacity], rax
    xor     eax, eax
    mov     ecx, buffer_size / 8
    rep stosq
    invoke  sync_lock, &[buffer_spares_lock]
    mov     rax, [buffer_spares]
    mov     [data + spare.next], rax
    mov     [buffer_spares], data
    invoke  sync_unlock, &[buffer_spares_lock]
.done:
    restore
    ret
endproc

; buffer_reuse: if a buffer has no memory, give it some that was set aside, if there is any.
;   in:    rdi = buffer*
;   out:   nothing
proc buffer_reuse
    save    self=rdi

    cmp     qword [self + buffer.data], 0
    jne     .done
    invoke  sync_lock, &[buffer_spares_lock]
    mov     rax, [buffer_spares]
    test    rax, rax
    jz      .unlock
    mov     [self + buffer.data], rax
    mov     [self + buffer.start], rax
    mov     [self + buffer.end], rax
    mov     rdx, [rax + spare.capacity]
    mov     [self + buffer.capacity], rdx
    mov     rdx, [rax + spare.next]
    mov     [buffer_spares], rdx
.unlock:
    invoke  sync_unlock, &[buffer_spares_lock]
.done:
    restore
    ret
endproc
