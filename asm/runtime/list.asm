; Lists that grow. Each move at least doubles the room, so all moves take linear time.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/list.inc"
%include "runtime/memory.inc"

; With this much more, most lists never move.
FIRST_ROOM equ 4 * PAGE_SIZE

; list_extend: lengthen a list.
;   in:    rdi = list*; rsi = bytes to add; both are kept
;   out:   rax = where they go
;   fails: with a message and exit status 1
proc list_extend
    mov     rax, [rdi + list.used]
    lea     rdx, [rax + rsi + LIST_PADDING]
    cmp     rdx, [rdi + list.capacity]
    ja      .full
    add     [rdi + list.used], rsi
    add     rax, [rdi + list.bytes]
    ret

.full:
    save    self=rdi, capacity, rsi
    lea     capacity, [rdx * 2 + FIRST_ROOM]
    and     capacity, -PAGE_SIZE
    invoke  memory_take_huge, capacity
    mov     rdi, rax
    mov     rsi, [self + list.bytes]
    mov     rcx, [self + list.used]
    rep     movsb
    xchg    rax, [self + list.bytes]
    xchg    capacity, [self + list.capacity]
    invoke  memory_release, rax, capacity
    mov     rdi, self
    restore
    jmp     list_extend
endproc

; list_add: add bytes to a list.
;   in:    rdi = list*; rsi = the bytes, which lie elsewhere; rdx = their count
;   out:   rax = the end of their copy
;   fails: with a message and exit status 1
proc list_add
    save    bytes=rsi

    invoke  list_extend, rdi, rdx
    mov     rdi, rax
    mov     rcx, rsi
    mov     rsi, bytes
    rep     movsb
    mov     rax, rdi
    restore
    ret
endproc
