; Compressed input. The source as it was opened moves into an `unpacker`, and what
; is left in its place is a stream of the unpacked bytes. They come from gzip.asm, or
; for any other format from program.asm.

%include "include/macros.inc"
%include "input/gzip.inc"
%include "input/program.inc"
%include "runtime/memory.inc"

; input_unpack: if the bytes that input_peek has returned begin with the signature
; of a compressed format, make the source yield the unpacked bytes instead. The
; calling thread must last until the source is closed.
;   in:    rdi = source*, of which nothing has been skipped
;   out:   rax = 1 if so, else 0
;   fails: rax = a failure; the source must still be closed
proc input_unpack
    save    input=rdi, format, self, size, opener

    mov     rdi, [input + source.ahead + buffer.start]
    mov     rsi, [input + source.ahead + buffer.end]
    sub     rsi, rdi
    call    compression_find
    mov     format, rax
    test    rax, rax
    jz      .done
    mov     rax, INPUT_PACKED_TWICE
    cmp     qword [input + source.unpacker], 0
    jne     .done

    mov     size.d, gzip_size
    lea     opener, [gzip_open]
    test    byte [format + compression.traits], IS_GZIP
    jnz     .make_unpacker
    mov     size.d, program_size
    lea     opener, [program_open]
    test    byte [format + compression.traits], IS_SKIPPABLE
    jz      .make_unpacker
    invoke  lz4_identify, input, format
    mov     format, rax
    test    rax, rax
    js      .done

.make_unpacker:
    invoke  memory_try, size
    mov     self, rax
    mov     rax, -ENOMEM
    test    self, self
    jz      .done
    mov     [self + unpacker.format], format
    mov     [self + unpacker.size], size
    lea     rdi, [self + unpacker.packed]
    mov     rsi, input
    mov     ecx, source_size
    rep movsb
    mov     rdi, input
    xor     eax, eax
    mov     ecx, source_size
    rep stosb
    mov     rax, [self + unpacker.packed + source.name]
    mov     [input + source.name], rax
    mov     [input + source.unpacker], self

    invoke  opener, input
    test    rax, rax
    js      .done
    mov     eax, 1
.done:
    restore
    ret
endproc

; input_verify: read on in a compressed source, only to learn whether it is
; damaged. A damaged archive may yield garbage long before its checksum fails.
;   in:    rdi = source*; rsi = about how many bytes to read at most
;   out:   rax = 0 if it is not compressed, or no damage was found
;   fails: rax = a failure
proc input_verify
    save    input=rdi, left=rsi, self

    xor     eax, eax
    mov     self, [input + source.unpacker]
    test    self, self
    jz      .done

    ; A run that stopped may have given up a read. Now there is nothing else to wait for.
    mov     [input + source.is_shared], al
    cmp     qword [input + source.ending], -ECANCELED
    jne     .discard
    mov     [input + source.ending], rax
.discard:
    invoke  source_read_raw, input, &[self + unpacker.discarded], IO_READ_SIZE
    test    rax, rax
    jle     .done
    sub     left, rax
    jg      .discard
    xor     eax, eax
.done:
    restore
    ret
endproc
