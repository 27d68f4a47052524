; Arenas. The first mapping of each is of small pages, so that a small input
; costs few page faults. The later ones are huge pages.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/memory.inc"
%include "1brc/table/arena.inc"

FIRST_MAPPING equ 512 * KIB

; A mapping starts with this header, which is also the padding before its room.
struc mapping
    .next: resq 1
    .size: resq 1
           resb ARENA_PADDING - ($ - mapping)
    .room:
endstruc

; arena_take: take room from an arena.
;   in:    rdi = arena*; rsi = size
;   out:   rax = the room, 8-byte aligned and not cleared
;   fails: with a message, without memory
proc arena_take
    add     rsi, 7
    and     rsi, -8
.try:
    mov     rax, [rdi + arena.cursor]
    lea     rdx, [rax + rsi]
    cmp     rdx, [rdi + arena.limit]
    jae     .full
    mov     [rdi + arena.cursor], rdx
    add     [rdi + arena.taken], rsi
    ret

.full:
    save    rdi, rsi
    call    arena_advance
    restore
    jmp     .try
endproc

; arena_advance: move on to the next mapping, or a new one if that is too small.
;   in:    rdi = arena*; rsi = the room that it must have
;   fails: with a message, without memory
proc arena_advance
    alias   link, rbp                   ; the address of the link to the next mapping
    save    self=rdi, link, size

    lea     size, [rsi + mapping.room + 2 * ARENA_PADDING]
    mov     link, [self + arena.in_use]
    lea     rax, [self + arena.first]
    test    link, link
    cmovz   link, rax
    mov     rax, [link + mapping.next]
    test    rax, rax
    jz      .add_mapping
    cmp     size, [rax + mapping.size]
    ja      .too_small
.enter:
    mov     [self + arena.in_use], rax
    lea     rcx, [rax + mapping.room]
    mov     [self + arena.cursor], rcx
    add     rax, [rax + mapping.size]
    sub     rax, ARENA_PADDING
    mov     [self + arena.limit], rax
    restore
    ret

    ; Kept, it would let an arena grow a little with each rewind.
.too_small:
    mov     rcx, [rax + mapping.next]
    mov     [link + mapping.next], rcx
    invoke  memory_release, rax, [rax + mapping.size]
.add_mapping:
    mov     ecx, HUGE_PAGE_SIZE - 1
    mov     eax, FIRST_MAPPING - 1
    cmp     qword [self + arena.first], 0
    cmove   ecx, eax
    or      size, rcx
    inc     size
    invoke  memory_take_huge, size
    mov     [rax + mapping.size], size
    mov     rcx, [link + mapping.next]
    mov     [rax + mapping.next], rcx
    mov     [link + mapping.next], rax
    jmp     .enter
endproc

; arena_rewind: hand out an arena's memory anew.
;   in:  rdi = arena*, which is kept
proc arena_rewind
    xor     eax, eax
    mov     [rdi + arena.cursor], rax
    mov     [rdi + arena.limit], rax
    mov     [rdi + arena.in_use], rax
    mov     [rdi + arena.taken], rax
    ret
endproc

; arena_release: give back an arena's memory, and leave it empty.
;   in:  rdi = arena*
proc arena_release
    save    next

    call    arena_rewind
    xor     next.d, next.d
    xchg    next, [rdi + arena.first]
    jmp     .check_end
.next_mapping:
    mov     rdi, next
    mov     rsi, [next + mapping.size]
    mov     next, [next + mapping.next]
    call    memory_release
.check_end:
    test    next, next
    jnz     .next_mapping
    restore
    ret
endproc
