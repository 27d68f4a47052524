; Choosing how to read a source.
;
; Mapping saves a copy, but costs a page-table entry for each folio, the unit in
; which the page cache holds the file. With large folios mapping wins by far, with
; 4 KiB ones it loses, and no system call tells their size. So unless the file
; system announces huge pages, one sample is mapped and another read, and both are timed.

%include "include/macros.inc"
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
    alias   self,   rbx
    alias   input,  rbp
    alias   left,   r12
    alias   forced, r13
    save    self, input, left, forced

    mov     self, rdi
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
    mov     rdi, input
    call    source_has_size
    test    eax, eax
    jz      .done

    ; This doubles the read-ahead of a file that is not cached; a refusal costs only speed.
    mov     rdi, [input + source.fd]
    xor     esi, esi
    xor     edx, edx
    mov     r10d, POSIX_FADV_SEQUENTIAL
    sys     SYS_fadvise64

    ; On tmpfs, reading a mapped hole would fill it, and so would a collapse.
    mov     rax, [input + source.allocated]
    cmp     rax, [input + source.size]
    jb      .copy
    cmp     byte [settings_collapse], 0
    je      .choose
    mov     rdi, self
    call    method_collapse
.choose:
    cmp     forced.d, METHOD_MMAP
    ja      .copy
    je      .must_map
    mov     rdi, self
    mov     rsi, left
    call    method_try_mapping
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
    mov     rdi, self
    call    map_open
    test    rax, rax
    jz      .mapped
    add     rax, MMAP_REFUSED
    jmp     .done
endproc

; method_try_mapping: map a file if that is possible, and faster than reading it.
;   in:    rdi = run*; rsi = the bytes to be read
;   out:   eax = 1 if it is now mapped, else 0
proc method_try_mapping
    alias   self,    rbx
    alias   left,    rbp
    alias   is_huge, r12
    save    self, left, is_huge

    mov     self, rdi
    mov     left, rsi
    mov     rax, [self + run.source]
    cmp     qword [rax + source.block_size], HUGE_PAGE_SIZE
    sete    is_huge.b
    mov     eax, LEAST_TO_SAMPLE
    mov     edx, LEAST_TO_MAP
    cmove   eax, edx
    cmp     left, rax
    jb      .no

    ; Under a limit, the job itself may need the address space.
    call    pool_space
    cmp     rax, RLIM_INFINITY
    jne     .no
    mov     rdi, self
    call    map_open
    test    rax, rax
    js      .no
    mov     eax, 1
    test    is_huge.b, is_huge.b
    jnz     .done

    ; The middle is more typical than the start, where read-ahead begins small.
    shr     left, 1
    add     left, [self + run.begin]
    and     left, -HUGE_PAGE_SIZE
    mov     rdi, self
    mov     rsi, left
    call    method_sample
    test    eax, eax
    jnz     .done
    mov     rdi, self
    call    map_close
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
    alias   self,    rbx
    alias   offset,  rbp
    alias   copying, r12
    alias   mapping, r13
    save    self, offset, copying, mapping

    mov     self, rdi
    mov     offset, rsi
    mov     rdi, [self + run.leader]
    add     rdi, reader.buffer
    mov     rax, [rdi + buffer.end]
    mov     [rdi + buffer.start], rax
    mov     esi, COPIED_CHUNK
    xor     edx, edx
    call    buffer_place
    test    rax, rax
    js      .loses

    ; The first copy brings the buffer's pages in, and fails if the file is not cached.
    mov     rdi, self
    lea     rsi, [offset - 2 * COPIED_SAMPLE]
    call    method_copy_sample
    cmp     rax, -EAGAIN
    je      .loses
    call    clock_now
    mov     copying, rax
    mov     rdi, self
    lea     rsi, [offset - COPIED_SAMPLE]
    call    method_copy_sample
    call    clock_now
    mov     mapping, rax
    sub     rax, copying
    imul    copying, rax, BREAK_EVEN

    mov     rdi, [self + run.mapping]
    add     rdi, offset
    mov     esi, MAPPED_SAMPLE
    mov     edx, MADV_POPULATE_READ
    sys     SYS_madvise
    test    rax, rax
    js      .loses
    mov     edx, MADV_DONTNEED
    sys     SYS_madvise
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
    mov     rsi, rsp
    mov     edx, 1
    xor     r8d, r8d
    mov     r9d, RWF_NOWAIT
    sys     SYS_preadv2
    cmp     rax, -EOPNOTSUPP
    jne     .done

    ; Some file systems, tmpfs among them, do not know that flag.
    xor     r9d, r9d
    sys     SYS_preadv2
.done:
    restore
    ret
endproc

; method_collapse: ask for a file's pages to be moved into huge pages. A refusal
; changes no result, so only --debug tells of it.
;   in:    rdi = run*
;   out:   nothing
proc method_collapse
    alias   self,  rbx
    alias   moved, rbp
    save    self, moved

    mov     self, rdi
    xor     moved.d, moved.d
    call    map_open
    test    rax, rax
    js      .tell
    mov     rdi, self
    call    map_collapse
    mov     moved, rax
    mov     rdi, self
    call    map_close
.tell:
    cmp     byte [settings_debug], 0
    je      .done
    lea_string rdi, "%q: collapsed into %u huge pages"
    mov     rsi, [self + run.source]
    mov     rsi, [rsi + source.name]
    mov     rdx, moved
    call    error_print
.done:
    restore
    ret
endproc
