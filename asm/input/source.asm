; A source: an open descriptor, what fstat says of it, and the bytes that were
; read ahead so that a tool could look at them. Those come first in any later
; read, so looking loses nothing from a pipe.

%include "include/macros.inc"
%include "input/settings.inc"
%include "input/unpack.inc"
%include "runtime/io.inc"
%include "runtime/memory.inc"

; The unit of st_blocks.
SECTOR_SIZE equ 512

; input_open: open a source. If stat has shown it to be a small regular file, passing
; its size saves an fstat, and the read that would only find its end.
;   in:    rdi = source*; rsi = a path, or "-" for standard input; rdx = that size, or 0
;   out:   rax = 0
;   fails: rax = -errno, and there is nothing to close
proc input_open
    save    self=rdi, size=rdx
    frame   stat_size

    xor     eax, eax
    mov     ecx, source_size / 8
    rep     stosq
    mov     [self + source.name], rsi
    invoke  io_open_operand, rsi
    test    rax, rax
    js      .done
    mov     [self + source.fd], rax
    cmp     byte [settings_method], METHOD_AUTO
    jne     .examine
    mov     [self + source.whole_size], size
    test    size, size
    jnz     .opened

    ; If fstat fails, the source is read as a stream, which works for any kind of file.
.examine:
    sys     SYS_fstat, [self + source.fd], rsp
    test    rax, rax
    js      .opened
    mov     eax, [rsp + stat.st_mode]
    and     eax, S_IFMT
    mov     [self + source.type], rax
    cmp     eax, S_IFREG
    jne     .opened

    cmp     edi, STDIN_FILENO
    jne     .note_size
    sys     SYS_lseek, rdi, 0, SEEK_CUR
    test    rax, rax
    js      .opened
    mov     [self + source.origin], rax
    mov     [self + source.position], rax
.note_size:
    mov     rax, [rsp + stat.st_size]
    mov     [self + source.size], rax
    imul    rax, [rsp + stat.st_blocks], SECTOR_SIZE
    mov     [self + source.allocated], rax
    mov     rax, [rsp + stat.st_blksize]
    mov     [self + source.block_size], rax
.opened:
    xor     eax, eax
.done:
    restore
    ret
endproc

; input_close: close a source. Standard input stays open.
;   in:    rdi = source*
;   out:   nothing
proc input_close
    save    self=rdi, unpacking

    call    descriptor_close
    invoke  buffer_release, &[self + source.undecoded]
    xor     unpacking.d, unpacking.d
    xchg    unpacking, [self + source.unpacker]
    test    unpacking, unpacking
    jz      .done
    invoke  [unpacking + unpacker.stop], unpacking
    invoke  input_close, &[unpacking + unpacker.packed]
    invoke  memory_release, unpacking, [unpacking + unpacker.size]
.done:
    lea     rdi, [self + source.ahead]
    restore
    jmp     buffer_set_aside
endproc

; input_peek: look at the next bytes, and leave them to be read.
;   in:    rdi = source*; rsi = how many
;   out:   rax = the bytes, padded, valid until the next call on this source;
;          rdx = their count, which is smaller only at the end of the input
;   fails: rax = a failure
proc input_peek
    alias   held, rdx
    save    self=rdi, wanted=rsi

    invoke  buffer_reuse, &[self + source.ahead]
    jmp     .check

.fetch:
    mov     rsi, wanted
    sub     rsi, held
    invoke  source_fetch, self, rsi
    test    rax, rax
    js      .done
    jnz     .check
    mov     wanted, [self + source.ahead + buffer.end]
    sub     wanted, [self + source.ahead + buffer.start]
.check:
    mov     rax, [self + source.ahead + buffer.start]
    mov     held, [self + source.ahead + buffer.end]
    sub     held, rax
    cmp     held, wanted
    jb      .fetch
    mov     rdx, wanted
.done:
    restore
    ret
endproc

; source_fetch: add bytes to the look-ahead.
;   in:    rdi = source*; rsi = about how many, at least 1
;   out:   rax = bytes added, 0 at the end of the input
;   fails: rax = a failure
proc source_fetch
    alias   self, rbx
    alias   room, rbp

    cmp     byte [rdi + source.is_utf16], 0
    jne     utf16_fetch
    save    self=rdi, room=rsi

    invoke  buffer_reserve, &[self + source.ahead], rsi
    test    rax, rax
    js      .done
    invoke  source_read_raw, self, [self + source.ahead + buffer.end], room
    test    rax, rax
    js      .done
    add     [self + source.ahead + buffer.end], rax
.done:
    restore
    ret
endproc

; input_skip: pass over bytes that input_peek has returned.
;   in:    rdi = source*; rsi = how many
;   out:   nothing
proc input_skip
    add     [rdi + source.ahead + buffer.start], rsi
    add     [rdi + source.position], rsi
    ret
endproc

; input_decode_utf16: take the rest of the source as UTF-16, and yield UTF-8.
;   in:    rdi = source*; esi = 1 if it is big-endian, else 0
;   out:   nothing
proc input_decode_utf16
    mov     byte [rdi + source.is_utf16], 1
    mov     [rdi + source.big_endian], sil
    pxor    xmm1, xmm1
%assign half 0
%rep buffer_size / 16
    movups  xmm0, [rdi + source.ahead + half]
    movups  [rdi + source.undecoded + half], xmm0
    movups  [rdi + source.ahead + half], xmm1
    %assign half half + 16
%endrep

    ; Decoded bytes have no offsets in the file, so it is a stream from here on.
    mov     qword [rdi + source.size], 0
    ret
endproc

; source_read: read the next bytes. The caller advances .position.
;   in:    rdi = source*; rsi = destination; rdx = its size, at least 1
;   out:   rax = bytes read, 0 at the end of the input
;   fails: rax = a failure
proc source_read
    alias   self, r8

.again:
    mov     rax, [rdi + source.ahead + buffer.end]
    sub     rax, [rdi + source.ahead + buffer.start]
    jnz     .from_ahead
    cmp     [rdi + source.is_utf16], al
    je      source_read_raw

    push    rdi
    push    rsi
    push    rdx
    call    utf16_fetch
    pop     rdx
    pop     rsi
    pop     rdi
    test    rax, rax
    jg      .again
    ret

.from_ahead:
    mov     self, rdi
    cmp     rax, rdx
    cmova   rax, rdx
    mov     rdi, rsi
    mov     rsi, [self + source.ahead + buffer.start]
    mov     rcx, rax
    rep movsb
    mov     [self + source.ahead + buffer.start], rsi
    ret
endproc

; source_read_raw: read from the descriptor, or from the unpacker if there is one.
;   in:    as source_read
;   out:   as source_read
proc source_read_raw
    mov     rax, [rdi + source.unpacker]
    test    rax, rax
    jz      descriptor_read
    jmp     [rax + unpacker.read]
endproc

; source_seek: go on reading a regular file at another offset.
;   in:    rdi = source*; rsi = the offset
;   out:   rax = 0
;   fails: rax = -errno, and nothing has changed
proc source_seek
    alias   self, r8

    mov     self, rdi
    sys     SYS_lseek, [self + source.fd], rsi, SEEK_SET
    test    rax, rax
    js      .done
    mov     [self + source.position], rsi
    mov     rax, [self + source.ahead + buffer.end]
    mov     [self + source.ahead + buffer.start], rax
    xor     eax, eax
    mov     [self + source.ending], rax
.done:
    ret
endproc

; source_has_size: test a file's size, which those under /sys overstate.
;   in:    rdi = source*, with a size above 0
;   out:   eax = 1 if the last byte that the size promises can be read, else 0
proc source_has_size
    frame   1

    mov     r10, [rdi + source.size]
    dec     r10
    sys     SYS_pread64, [rdi + source.fd], rsp, 1
    cmp     rax, rdx
    sete    al
    movzx   eax, al
    restore
    ret
endproc

; input_skip_known: pass over the rest of a regular file without reading it, if
; its size can be trusted. If none are passed, a job must read the file to size it.
;   in:    rdi = source*
;   out:   rax = bytes passed over
proc input_skip_known
    save    self=rdi, known

    mov     known, [self + source.size]
    sub     known, [self + source.position]
    jbe     .none

    ; Files under /proc and /sys report a false size, and have no blocks allocated.
    cmp     qword [self + source.allocated], 0
    jne     .seek
    call    source_has_size
    test    eax, eax
    jz      .none
.seek:
    invoke  source_seek, self, [self + source.size]
    test    rax, rax
    js      .none
    mov     qword [self + source.ending], ENDED
    mov     rax, known
    restore
    ret

.none:
    xor     eax, eax
    restore
    ret
endproc
