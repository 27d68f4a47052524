; Choosing how to read a source.
;
; Mapping saves a copy, but costs a page-table entry for each folio, the unit in
; which the page cache holds the file. With large folios mapping wins by far, with
; 4 KiB ones it loses, and no system call tells their size. So unless the file
; system announces huge pages, one sample is mapped and another read, and both are timed.

%include "include/macros.inc"
%include "runtime/process.inc"
%include "input/run.inc"
%include "runtime/clock.inc"
%include "runtime/error.inc"

; The smallest input that is worth mapping, and the smallest that is worth timing.
LEAST_TO_MAP    equ 2 * MIB
LEAST_TO_SAMPLE equ 32 * MIB

MAPPED_SAMPLE equ HUGE_PAGE_SIZE
COPIED_SAMPLE equ 128 * KIB

; Mapping wins if its sample takes less than this many times the copied one's time.
BREAK_EVEN equ 13

; method_choose: decide how a run reads its source, and map the file if so.
;   in:    rdi = run*
;   out:   rax = 1 to read it by offset, 0 to read it as a stream
;   fails: rax = a failure, if --io forces a mapping that is refused
proc method_choose
    save    self=rdi, input, left, forced

    mov     input, [self + run.source]
    movzx   forced.d, byte [settings_method]
    xor     eax, eax
    mov     left, [input + source.size]
    cmp     left, [self + run.range_end]
    cmova   left, [self + run.range_end]
    sub     left, [self + run.begin]
    jbe     .done

    ; One chunk is read with the fewest system calls as a stream.
    cmp     forced.d, METHOD_MMAP
    je      .by_offset
    cmp     forced.d, METHOD_URING
    je      .by_offset
    mov     edx, COPIED_CHUNK
    cmp     [settings_read_size], rax
    cmovne  rdx, [settings_read_size]
    cmp     left, rdx
    jbe     .done
.by_offset:
    invoke  source_has_size, input
    test    eax, eax
    jz      .done

    ; This doubles the read-ahead of a file that is not cached; a refusal costs only speed.
    sys     SYS_fadvise64, [input + source.fd], 0, 0, POSIX_FADV_SEQUENTIAL

    ; On tmpfs, reading a mapped hole would fill it, and so would a collapse.
    mov     rax, [input + source.allocated]
    cmp     rax, [input + source.size]
    jb      .copy
    cmp     byte [settings_collapse], 0
    je      .choose
    invoke  method_collapse, self
.choose:
    cmp     forced.d, METHOD_MMAP
    ja      .copy
    je      .must_map
    invoke  method_try_mapping, self, left
    test    eax, eax
    jz      .copy
.mapped:
    mov     qword [self + run.method], METHOD_MMAP
.chosen:
    mov     eax, 1
.done:
    restore
    ret

.copy:
    cmp     forced.d, METHOD_URING
    jne     .chosen
    mov     [self + run.method], forced
    jmp     .chosen

.must_map:
    invoke  map_open, self
    test    rax, rax
    jz      .mapped
    add     rax, MMAP_REFUSED
    jmp     .done
endproc

; method_try_mapping: map a file if that is possible, and faster than reading it.
;   in:    rdi = run*; rsi = the bytes to be read
;   out:   eax = 1 if it is now mapped, else 0
proc method_try_mapping
    save    self=rdi, left=rsi, is_huge

    mov     rax, [self + run.source]
    cmp     qword [rax + source.block_size], HUGE_PAGE_SIZE
    sete    is_huge.b
    mov     eax, LEAST_TO_SAMPLE
    mov     edx, LEAST_TO_MAP
    cmove   eax, edx
    cmp     left, rax
    jb      .no

    ; Under a limit, the job itself may need the address space.
    invoke  process_limit, RLIMIT_AS, RLIM_INFINITY
    cmp     rax, RLIM_INFINITY
    jne     .no
    invoke  map_open, self
    test    rax, rax
    js      .no
    mov     eax, 1
    test    is_huge.b, is_huge.b
    jnz     .done

    ; The middle is more typical than the start, where read-ahead begins small.
    shr     left, 1
    add     left, [self + run.begin]
    and     left, -HUGE_PAGE_SIZE
    invoke  method_sample, self, left
    test    eax, eax
    jnz     .done
    invoke  map_close, self
.no:
    xor     eax, eax
.done:
    restore
    ret
endproc

; method_sample: time the mapping of one sample against the copying of another.
;   in:    rdi = run*, mapped; rsi = the samples' offset
;   out:   eax = 1 if mapping wins; 0 if not, or the file is not cached there
proc method_sample
    save    self=rdi, offset=rsi, copying, mapping

    mov     rdi, [self + run.leader]
    add     rdi, reader.buffer
    mov     rax, [rdi + buffer.end]
    mov     [rdi + buffer.start], rax
    invoke  buffer_place, rdi, COPIED_CHUNK, 0
    test    rax, rax
    js      .loses

    ; The first copy brings the buffer's pages in, and fails if the file is not cached.
    invoke  method_copy_sample, self, &[offset - 2 * COPIED_SAMPLE]
    cmp     rax, -EAGAIN
    je      .loses
    ; Likewise the first mapping makes the upper page tables, and brings the kernel's code in.
    mov     rdi, [self + run.mapping]
    lea     rdi, [rdi + offset - PAGE_SIZE]
    sys     SYS_madvise, rdi, PAGE_SIZE, MADV_POPULATE_READ
    sys     SYS_madvise, rdi, rsi, MADV_DONTNEED
    call    clock_now
    mov     copying, rax
    invoke  method_copy_sample, self, &[offset - COPIED_SAMPLE]
    call    clock_now
    mov     mapping, rax
    sub     rax, copying
    imul    copying, rax, BREAK_EVEN

    mov     rdi, [self + run.mapping]
    add     rdi, offset
    sys     SYS_madvise, rdi, MAPPED_SAMPLE, MADV_POPULATE_READ
    test    rax, rax
    js      .loses
    sys     SYS_madvise, rdi, rsi, MADV_DONTNEED
    call    clock_now
    sub     rax, mapping
    cmp     rax, copying
    setb    al
    movzx   eax, al
    restore
    ret

.loses:
    xor     eax, eax
    restore
    ret
endproc

; method_copy_sample: read a sample into the leader's buffer, if it is cached.
;   in:    rdi = run*; rsi = the offset
;   out:   rax = bytes read
;   fails: rax = -EAGAIN if it is not cached, or another -errno
proc method_copy_sample
    frame   iovec_size

    mov     rax, [rdi + run.leader]
    mov     rax, [rax + reader.buffer + buffer.data]
    mov     [rsp + iovec.iov_base], rax
    mov     qword [rsp + iovec.iov_len], COPIED_SAMPLE
    mov     rax, [rdi + run.source]
    mov     rdi, [rax + source.fd]
    mov     r10, rsi
    sys     SYS_preadv2, rdi, rsp, 1, r10, 0, RWF_NOWAIT
    cmp     rax, -EOPNOTSUPP
    jne     .done

    ; Some file systems, tmpfs among them, do not know that flag.
    sys     SYS_preadv2, rdi, rsi, rdx, r10, r8, 0
.done:
    restore
    ret
endproc

; method_collapse: ask for a file's pages to be moved into huge pages. A refusal
; changes no result, so only --debug tells of it.
;   in:    rdi = run*
;   out:   nothing
proc method_collapse
    save    self=rdi, moved

    xor     moved.d, moved.d
    call    map_open
    test    rax, rax
    js      .tell
    invoke  map_collapse, self
    mov     moved, rax
    invoke  map_close, self
.tell:
    cmp     byte [settings_debug], 0
    je      .done
    mov     rsi, [self + run.source]
    invoke  error_print, "%q: collapsed into %u huge pages", [rsi + source.name], moved
.done:
    restore
    ret
endproc
