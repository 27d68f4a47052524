; Memory in whole zeroed pages, from mmap, or from brk when mmap is refused.
; There is no general allocator: each module takes a few large blocks.

%include "include/macros.inc"
%include "include/linux.inc"
%include "runtime/error.inc"
%include "runtime/memory.inc"
%include "runtime/process.inc"
%include "runtime/sync.inc"

variable memory_break_mutex, 4
variable memory_in_use, 8

; memory_try: get pages.
;   in:    rdi = size, above 0
;   out:   rax = the pages
;   fails: rax = 0
proc memory_try
    sys     SYS_mmap, 0, rdi, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0
    test    rax, rax
    js      .refused
.count:
    lock add [memory_in_use], rsi
    ret

.refused:
    push    rsi
    invoke  memory_move_break, rsi
    pop     rsi
    test    rax, rax
    jnz     .count
    ret
endproc

; memory_move_break: get pages by moving the program break, which never moves back.
;   in:    rdi = size
;   out:   rax = the pages
;   fails: rax = 0
proc memory_move_break
    save    size=rdi, pages

    invoke  sync_lock, &[memory_break_mutex]

    ; brk returns no error: if it fails, it returns the old break.
    sys     SYS_brk, 0
    lea     pages, [rax + PAGE_SIZE - 1]
    and     pages, -PAGE_SIZE
    mov     rdi, pages
    add     rdi, size
    jc      .refused
    sys     SYS_brk
    cmp     rax, rdi
    je      .done
.refused:
    xor     pages.d, pages.d
.done:
    invoke  sync_unlock, &[memory_break_mutex]
    mov     rax, pages
    restore
    ret
endproc

; memory_try_huge: get pages; from 2 MiB up, aligned and marked for huge pages.
;   in:    rdi = size, above 0
;   out:   rax = the pages
;   fails: rax = 0
proc memory_try_huge
    alias   size,    rbx
    alias   block,   rbp
    alias   aligned, r12

    cmp     rdi, HUGE_PAGE_SIZE
    jl      memory_try
    save    size, block, aligned

    ; Take too much, then give back what lies outside the aligned part.
    lea     size, [rdi + PAGE_SIZE - 1]
    and     size, -PAGE_SIZE
    invoke  memory_try, &[size + HUGE_PAGE_SIZE]
    test    rax, rax
    jz      .no_room_to_align
    mov     block, rax
    lea     aligned, [block + HUGE_PAGE_SIZE - 1]
    and     aligned, -HUGE_PAGE_SIZE

    mov     rsi, aligned
    sub     rsi, block
    invoke  memory_release, block, rsi
    lea     rsi, [block + HUGE_PAGE_SIZE]
    sub     rsi, aligned
    invoke  memory_release, &[aligned + size], rsi

    ; Small pages serve as well if this is refused.
    sys     SYS_madvise, aligned, size, MADV_HUGEPAGE
    mov     rax, aligned
    restore
    ret

.no_room_to_align:
    mov     rdi, size
    restore
    jmp     memory_try
endproc

; memory_take: get pages that the tool cannot do without.
;   in:    rdi = size, above 0
;   out:   rax = the pages
;   fails: with a message and exit status 1
proc memory_take
    call    memory_try
    test    rax, rax
    jz      memory_exhausted
    ret
endproc

; memory_take_huge: as memory_take, on huge pages if the kernel will.
;   in:    rdi = size, above 0
;   out:   rax = the pages
;   fails: with a message and exit status 1
proc memory_take_huge
    call    memory_try_huge
    test    rax, rax
    jz      memory_exhausted
    ret
endproc

; memory_release: give pages back. If the kernel refuses, they just stay.
;   in:    rdi = the pages, or 0; rsi = their size, which may be 0
;   out:   nothing
proc memory_release
    test    rdi, rdi
    jz      .done
    test    rsi, rsi
    jz      .done
    lock sub [memory_in_use], rsi
    sys     SYS_munmap
.done:
    ret
endproc

; memory_is_scarce: tell whether the pages taken here, and some more, would fill over half
; of the address space that is allowed.
;   in:    rdi = the size of those further pages
;   out:   CF is set if so
proc memory_is_scarce
    save    more=rdi

    invoke  process_limit, RLIMIT_AS, RLIM_INFINITY
    shr     rax, 1
    add     more, [memory_in_use]
    cmp     rax, more
    restore
    ret
endproc

; memory_guard: make any access to some pages fault. If the kernel refuses, they
; stay as they are.
;   in:    rdi = the pages; rsi = their size
;   out:   rdi and rsi are kept
proc memory_guard
    sys     SYS_mprotect, rdi, rsi, PROT_NONE
    ret
endproc

; memory_exhausted: report that memory has run out.
;   in:    nothing
;   out:   does not return
proc memory_exhausted
    lea_string rdi, "memory exhausted"
    jmp     error_fatal
endproc
