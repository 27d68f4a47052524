; Growing buffers. The spare page on either side of each is the padding that
; the layer promises around a chunk.

%include "include/macros.inc"
%include "input/input.inc"
%include "runtime/memory.inc"

MARGIN equ PAGE_SIZE
%if MARGIN < INPUT_PADDING
    %error the margin must hold the padding
%endif

; Capacities are multiples of this, so that a little more rarely means a move.
GRANULE equ 64 * KIB

; buffer_place: move the bytes held to the front, and make room behind them.
; They get the place in a page that they had in their file, because on some
; processors the kernel copies several times slower to a slightly later one.
;   in:    rdi = buffer*, whose .start and .end may lie in another buffer;
;          rsi = the room; rdx = the file offset of the first byte
;   out:   rax = 0
;   fails: rax = -ENOMEM, and nothing has changed
proc buffer_place
    alias   self,     rbx
    alias   indent,   rbp
    alias   capacity, r12
    alias   data,     r13
    save    self, indent, capacity, data

    mov     self, rdi
    mov     indent.d, edx
    and     indent.d, PAGE_SIZE - 1
    lea     capacity, [rsi + PAGE_SIZE + GRANULE - 1]
    add     capacity, [self + buffer.end]
    sub     capacity, [self + buffer.start]
    and     capacity, -GRANULE
    mov     data, [self + buffer.data]
    cmp     capacity, [self + buffer.capacity]
    jbe     .move
    lea     rdi, [capacity + 2 * MARGIN]
    call    memory_try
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
    mov     rdi, self
    call    buffer_release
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
