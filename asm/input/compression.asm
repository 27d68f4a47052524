; The compressed formats, and how each is recognised by its first bytes.

%include "include/macros.inc"
%include "input/unpack.inc"

; format NAME, OPTION, TRAITS, {SIGNATURE...}, {MASK...}: a row of the table. The
; mask covers the signature's first bytes; the others count whole.
%macro format 4-5 0xff
%%row:  db  %1
        times compression.option - ($ - %%row) db 0
        db  %2
        times compression.traits - ($ - %%row) db 0
        db  %3, %%end - %%signature
%%signature: db %4
%%end:  times compression.mask - ($ - %%row) db 0
        db  %5
        times compression_size - ($ - %%row) db 0xff
%endmacro

; bzip2's fourth byte is its level, a digit. A block follows, or the end of the stream.
%define ANY_LEVEL 0xff, 0xff, 0xff, 0xf0

; If one of gzip's two ids is damaged, the other one, the method and the unused flags still
; show that this is no text. It must fail as an archive, or --skip-bad would excuse it.
%define ANY_FIRST_ID  0x00, 0xff, 0xff, 0xe0
%define ANY_SECOND_ID 0xff, 0x00, 0xff, 0xe0

; zstd refuses a window above 128 MiB unless it is allowed one. It takes only what a frame needs.
%define ANY_WINDOW "--long=31"

section .rodata
formats:
    format  "gzip",  0, IS_GZIP, {0x1f, 0x8b}
    format  "gzip",  0, IS_GZIP, {0x00, 0x8b, 8, 0}, {ANY_FIRST_ID}
    format  "gzip",  0, IS_GZIP, {0x1f, 0x00, 8, 0}, {ANY_SECOND_ID}
    format  "zstd",  ANY_WINDOW, 0, {0x28, 0xb5, 0x2f, 0xfd}
    format  "zstd",  ANY_WINDOW, IS_SKIPPABLE, {0x50, 0x2a, 0x4d, 0x18}, 0xf0   ; as from pzstd
    format  "xz",    0, 0, {0xfd, "7zXZ", 0}
    format  "bzip2", 0, ONLY_WARNS, {"BZh01AY&SY"}, {ANY_LEVEL}
    format  "bzip2", 0, ONLY_WARNS, {"BZh0", 0x17, 0x72, 0x45, 0x38, 0x50, 0x90}, {ANY_LEVEL}
    format  "lz4",   0, IS_LZ4 | ONLY_WARNS, {0x04, 0x22, 0x4d, 0x18}
    format  "lz4",   0, IS_LZ4 | ONLY_WARNS, {0x02, 0x21, 0x4c, 0x18}           ; the legacy frame
formats_end:

; compression_find: find the format whose signature some bytes begin with.
;   in:    rdi = the bytes; rsi = their count
;   out:   rax = compression*, or 0
proc compression_find
    alias   known, rax
    alias   index, rcx

    lea     known, [formats]
    lea     r8, [formats_end]
.next_format:
    movzx   index.d, byte [known + compression.size]
    cmp     index, rsi
    ja      .differs
.previous_byte:
    movzx   edx, byte [rdi + index - 1]
    and     dl, [known + compression.mask + index - 1]
    cmp     dl, [known + compression.signature + index - 1]
    jne     .differs
    dec     index.d
    jnz     .previous_byte
    ret

.differs:
    add     known, compression_size
    cmp     known, r8
    jb      .next_format
    xor     eax, eax
    ret
endproc

; input_compression: name the format that a source is unpacked from.
;   in:    rdi = source*
;   out:   rax = a string, such as "gzip"; 0 if it is not compressed
proc input_compression
    mov     rax, [rdi + source.unpacker]
    test    rax, rax
    jz      .done
    mov     rax, [rax + unpacker.format]
.done:
    ret
endproc
