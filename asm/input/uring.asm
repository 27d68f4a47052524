; Reading through io_uring, on raw rings.
;
; Each worker has a ring of its own, so nothing here is shared. A read is split
; into up to DEPTH pieces that are in flight together, and returns when all have
; completed. Like pread, it yields the bytes up to the first that is missing.
;
; x86 keeps stores in order, and loads too, so the counters need no fences.

%include "include/macros.inc"
%include "input/run.inc"
%include "runtime/error.inc"
%include "runtime/io.inc"

DEPTH_BITS  equ 3
DEPTH       equ 1 << DEPTH_BITS
COMPLETIONS equ 2 * DEPTH   ; the kernel's choice for that depth
LEAST_PIECE equ 64 * KIB

IORING_OP_READ         equ 22
IORING_ENTER_GETEVENTS equ 1
IORING_OFF_SQ_RING     equ 0
IORING_OFF_SQES        equ 0x10000000

; A kernel with this feature (5.6) also has IORING_OP_READ, and one mapping for both rings.
IORING_FEAT_RW_CUR_POS equ 8

struc io_uring_params
    .sq_entries: resd 1
    .cq_entries: resd 1
    .flags:      resd 3
    .features:   resd 5
    .sq_head:    resd 1     ; from here on, offsets into the rings' mapping
    .sq_tail:    resd 5
    .sq_array:   resd 4
    .cq_head:    resd 1
    .cq_tail:    resd 4
    .cq_cqes:    resd 5
endstruc

struc io_uring_sqe
    .opcode:    resd 1
    .fd:        resd 1
    .off:       resq 1
    .addr:      resq 1
    .len:       resd 2
    .user_data: resq 4
endstruc

struc io_uring_cqe
    .user_data: resq 1
    .res:       resd 2
endstruc

; uring_open: set a ring up, unless it is open already.
;   in:    rdi = ring*
;   out:   rax = 0
;   fails: rax = URING_REFUSED - errno
proc uring_open
    save    self=rdi, rings
    frame   io_uring_params_size

    xor     eax, eax
    cmp     [self + ring.submissions], rax
    jne     .done
    mov     rdi, rsp
    mov     ecx, io_uring_params_size
    rep stosb
    sys     SYS_io_uring_setup, DEPTH, rsp
    invoke  io_lift, rax
    test    rax, rax
    js      .refused
    mov     [self + ring.fd], rax
    mov     rax, -ENOSYS
    test    byte [rsp + io_uring_params.features], IORING_FEAT_RW_CUR_POS
    jz      .close

    ; The array of indexes is the last thing in the rings' mapping.
    mov     esi, [rsp + io_uring_params.sq_array]
    add     esi, DEPTH * 4
    invoke  uring_map, self, rsi, IORING_OFF_SQ_RING
    test    rax, rax
    js      .close
    mov     rings, rax
    invoke  uring_map, self, DEPTH * io_uring_sqe_size, IORING_OFF_SQES
    test    rax, rax
    js      .close
    mov     [self + ring.submissions], rax

    %macro locate 2
        mov     eax, [rsp + io_uring_params.%2]
        add     rax, rings
        mov     [self + ring.%1], rax
    %endmacro
    locate  submission_tail, sq_tail
    locate  completion_head, cq_head
    locate  completion_tail, cq_tail
    locate  completions, cq_cqes

    ; Slot N of the ring always stands for entry N.
    mov     eax, [rsp + io_uring_params.sq_array]
    add     rings, rax
    mov     eax, DEPTH
.next_slot:
    dec     eax
    mov     [rings + rax * 4], eax
    jnz     .next_slot
.done:
    restore
    ret

.close:
    push    rax
    invoke  io_close, [self + ring.fd]
    pop     rax
.refused:
    add     rax, URING_REFUSED
    jmp     .done
endproc

; uring_map: map a part of a ring.
;   in:    rdi = ring*; rsi = the part's size; rdx = its IORING_OFF constant
;   out:   rax = its address
;   fails: rax = -errno
proc uring_map
    mov     r8, [rdi + ring.fd]
    mov     r9, rdx
    sys     SYS_mmap, 0, rsi, PROT_READ | PROT_WRITE, MAP_SHARED
    ret
endproc

; uring_read: read at an offset, in several pieces at once.
;   in:    rdi = ring*; rsi = destination; rdx = its size, below 2 GiB;
;          rcx = the offset; r8 = descriptor
;   out:   rax = bytes read, 0 at the end of the file
;   fails: rax = -errno
proc uring_read
    save    self=rdi, piece, pieces
    frame   DEPTH * 4

    lea     piece, [rdx + DEPTH * LEAST_PIECE - 1]
    and     piece, -DEPTH * LEAST_PIECE
    shr     piece, DEPTH_BITS
    invoke  uring_queue, rdi, rsi, rdx, rcx, r8, piece
    mov     pieces, rax
    invoke  uring_complete, self, pieces, rsp

    ; Pieces after a short one do not count, and a failure counts only in the first.
    xor     eax, eax
    xor     ecx, ecx
.next_piece:
    movsxd  rdx, dword [rsp + rcx * 4]
    test    rdx, rdx
    js      .failed
    add     rax, rdx
    cmp     rdx, piece
    jne     .done
    inc     ecx
    cmp     rcx, pieces
    jb      .next_piece
.done:
    restore
    ret

.failed:
    test    rax, rax
    cmovz   rax, rdx
    jmp     .done
endproc

; uring_queue: put the pieces of a read into the submission ring.
;   in:    rdi to r8 = as uring_read; r9 = the size of a piece
;   out:   rax = how many pieces there are; each carries its number
proc uring_queue
    alias   self,        rdi
    alias   destination, rsi
    alias   left,        rdx
    alias   offset,      rcx
    alias   fd,          r8
    alias   piece,       r9
    alias   tail,        r10
    alias   entry,       r11

    mov     tail, [self + ring.submission_tail]
    xor     eax, eax
.next_piece:
    mov     entry.d, [tail]
    and     entry.d, DEPTH - 1
    imul    entry.d, entry.d, io_uring_sqe_size
    add     entry, [self + ring.submissions]
    cmp     piece, left
    cmova   piece, left
    mov     dword [entry + io_uring_sqe.opcode], IORING_OP_READ
    mov     [entry + io_uring_sqe.fd], fd.d
    mov     [entry + io_uring_sqe.off], offset
    mov     [entry + io_uring_sqe.addr], destination
    mov     [entry + io_uring_sqe.len], piece.d
    mov     [entry + io_uring_sqe.user_data], rax
    inc     dword [tail]
    inc     eax
    add     destination, piece
    add     offset, piece
    sub     left, piece
    jnz     .next_piece
    ret
endproc

; uring_complete: submit the queued pieces, and wait for the result of each.
;   in:    rdi = ring*; rsi = how many; rdx = an array for their 32-bit results
;   out:   nothing
;   fails: with a message and exit status 1, since reads in flight could land
;          in the buffer at any later time
proc uring_complete
    alias   head, rsi
    save    self=rdi, unsubmitted=rsi, awaited=rsi, results=rdx

.enter:
    sys     SYS_io_uring_enter, [self + ring.fd], unsubmitted, awaited, IORING_ENTER_GETEVENTS, 0, 0
    test    rax, rax
    js      .interrupted
    sub     unsubmitted, rax

.reap:
    mov     head, [self + ring.completion_head]
    mov     rax, [self + ring.completion_tail]
    mov     ecx, [head]
    cmp     ecx, [rax]
    je      .enter
    and     ecx, COMPLETIONS - 1
    imul    ecx, ecx, io_uring_cqe_size
    add     rcx, [self + ring.completions]
    mov     rax, [rcx + io_uring_cqe.user_data]
    mov     edx, [rcx + io_uring_cqe.res]
    mov     [results + rax * 4], edx
    inc     dword [head]
    dec     awaited
    jnz     .reap
    restore
    ret

.interrupted:
    cmp     rax, -EINTR
    je      .reap
    cmp     rax, -EAGAIN
    je      .reap
    cmp     rax, -EBUSY
    je      .reap
    pass    "cannot use io_uring: %e", rax
    jmp     error_fatal
endproc
