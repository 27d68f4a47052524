; Mapping a file.
;
; The whole file is mapped at once, inside a larger mapping of zeros. The zeros are
; the padding at both ends. They also give room to start the file at a multiple of
; 2 MiB, so that one page-table entry can map a huge page of the page cache.
;
; Pages that all workers have passed are unmapped during the run. That bounds the
; resident size, and leaves little for the single thread that unmaps the rest.

%include "include/macros.inc"
%include "input/run.inc"

SURROUNDINGS equ HUGE_PAGE_SIZE + 2 * PAGE_SIZE

; Unmapping interrupts every other worker's CPU, so it is done in large steps,
; and in larger ones for huge pages, which are cheaper to keep.
DROP_STEP      equ 32 * MIB
HUGE_DROP_STEP equ 256 * MIB

; map_open: map a run's file, and guard against its truncation.
;   in:    rdi = run*
;   out:   rax = 0
;   fails: rax = -errno, and nothing is mapped
proc map_open
    save    self=rdi, input

    mov     input, [self + run.source]
    call    guard_install
    test    rax, rax
    js      .done
    xor     edi, edi
    mov     rsi, [input + source.size]
    add     rsi, SURROUNDINGS
    sys     SYS_mmap, rdi, rsi, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0
    test    rax, rax
    js      .done
    mov     [self + run.reservation], rax

    lea     rdi, [rax + HUGE_PAGE_SIZE]
    and     rdi, -HUGE_PAGE_SIZE
    sys     SYS_mmap, rdi, [input + source.size], rdx, MAP_SHARED | MAP_FIXED, [input + source.fd]
    test    rax, rax
    js      .refused
    mov     [self + run.mapping], rax
    xor     eax, eax
.done:
    restore
    ret

.refused:
    push    rax
    invoke  map_close, self
    pop     rax
    jmp     .done
endproc

; map_close: unmap a run's file, if it is mapped.
;   in:    rdi = run*
;   out:   nothing
proc map_close
    mov     rax, [rdi + run.source]
    mov     rsi, [rax + source.size]
    add     rsi, SURROUNDINGS
    mov     rax, [rdi + run.reservation]
    mov     qword [rdi + run.reservation], 0
    mov     qword [rdi + run.mapping], 0
    test    rax, rax
    jz      .done
    sys     SYS_munmap, rax, rsi
.done:
    ret
endproc

; map_drop_behind: unmap the whole steps that all workers have passed. If the
; kernel refuses, they stay until map_close.
;   in:    rdi = run*, mapped or not
;   out:   nothing
proc map_drop_behind
    alias   self,   rdi
    alias   passed, rsi

    cmp     qword [self + run.mapping], 0
    je      .done
    mov     passed, [self + run.begin]
    add     passed, [self + run.ledger + tally.bytes]
    and     passed, -DROP_STEP
    mov     rax, [self + run.source]
    cmp     qword [rax + source.block_size], HUGE_PAGE_SIZE
    jne     .rounded
    and     passed, -HUGE_DROP_STEP
.rounded:
    mov     rax, [self + run.dropped]
    cmp     passed, rax
    jbe     .done
    lock cmpxchg [self + run.dropped], passed
    jne     .done

    sub     rsi, rax
    mov     rdi, [self + run.mapping]
    add     rdi, rax
    sys     SYS_madvise, rdi, rsi, MADV_DONTNEED
.done:
    ret
endproc

; map_collapse: ask the kernel to move a mapped file's pages into huge pages. It
; is asked for each by itself, because it gives up on a range at its first failure.
;   in:    rdi = run*
;   out:   rax = how many huge pages it made or found
proc map_collapse
    alias   page,  rdi
    alias   last,  r8
    alias   moved, r9

    mov     rax, [rdi + run.source]
    mov     last, [rax + source.size]
    mov     page, [rdi + run.mapping]
    lea     last, [page + last - HUGE_PAGE_SIZE]
    mov     esi, HUGE_PAGE_SIZE
    mov     edx, MADV_COLLAPSE
    xor     moved.d, moved.d
    jmp     .check
.next_page:
    sys     SYS_madvise
    cmp     rax, 1
    adc     moved, 0
    add     page, rsi
.check:
    cmp     page, last
    jbe     .next_page
    mov     rax, moved
    ret
endproc
