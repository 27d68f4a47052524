; The frames of lz4 data, as far as its program cannot be left alone with them.
;
;   frame       magic, flags, 2 to 14 bytes; blocks, each after its size; 0; a checksum
;   legacy      magic; blocks, each after its size, up to the next magic or the end
;   skippable   magic, size, any bytes
;
; Before version 1.9.4, lz4 stops at a later frame whose magic is damaged, says nothing,
; and exits with 0. So the feeder follows the sizes, to see that frames fill the input.

%include "include/macros.inc"
%include "input/program.inc"

FRAME_MAGIC     equ 0x184d2204
LEGACY_MAGIC    equ 0x184c2102
SKIPPABLE_MAGIC equ 0x184d2a50      ; with any last digit

FIELD equ 4                         ; the size of a magic, a size, a checksum or an id

; A frame's flags. Each adds a field, of 8 bytes for the content's size.
HAS_DICTIONARY     equ 0x01
HAS_CHECKSUM       equ 0x04
HAS_CONTENT_SIZE   equ 0x08
HAS_BLOCK_CHECKSUM equ 0x10

LEAST_HEADER equ FIELD + 3
STORED_BIT   equ 31                 ; of a block's size

; What 8 MiB can grow to. A larger size is the next magic.
MOST_LEGACY_BLOCK equ 8 * MIB + 8 * MIB / 255 + 16

; Skippable frames at the start are held in memory, up to this size.
MOST_SKIPPABLE equ 16 * MIB

; is_skippable MAGIC: set ZF if it is that of a skippable frame. Clobbers rcx.
%macro is_skippable 1
    mov     ecx, %1
    and     ecx, ~0xf
    cmp     ecx, SKIPPABLE_MAGIC
%endmacro

; add_if FLAG, SIZE: add the size of an optional field to `ahead`. Clobbers rax.
%macro add_if 2
    lea     rax, [ahead + %2]
    test    flags.b, %1
    cmovnz  ahead, rax
%endmacro

; lz4_identify: tell lz4 from zstd, by the first frame that is not skippable.
;   in:    rdi = source*, at a skippable frame; rsi = the compression* of that signature
;   out:   rax = lz4's compression*, or else the one that was given
;   fails: rax = a failure
proc lz4_identify
    save    input=rdi, given=rsi, offset

    xor     offset.d, offset.d
.next_frame:
    invoke  input_peek, input, &[offset + 2 * FIELD]
    test    rax, rax
    js      .done
    sub     rdx, offset
    cmp     rdx, 2 * FIELD
    jl      .other
    add     rax, offset
    is_skippable [rax]
    jne     .found
    mov     eax, [rax + FIELD]
    lea     offset, [offset + 2 * FIELD + rax]
    cmp     offset, MOST_SKIPPABLE
    jbe     .next_frame
    jmp     .other

.found:
    invoke  compression_find, rax, rdx
    test    rax, rax
    jz      .other
    test    byte [rax + compression.traits], IS_LZ4
    jnz     .done
.other:
    mov     rax, given
.done:
    restore
    ret
endproc

; lz4_feed: give the program all whole frames. If anything else follows, note the flaw.
; A field that the end cuts off reads as anything, but then it cannot be passed.
;   in:    rdi = program*
;   out:   rax = 0
;   fails: rax = -errno
proc lz4_feed
    save    self=rdi, ahead, flags      ; `ahead` bytes lie before the next field to look at

    xor     ahead.d, ahead.d
.next_frame:
    invoke  lz4_advance, self, ahead
    test    rax, rax
    jle     .stopped
    cmp     edx, FRAME_MAGIC
    je      .frame
    mov     ahead.d, FIELD
    cmp     edx, LEGACY_MAGIC
    je      .next_legacy_block
    mov     rax, INPUT_LZ4_FRAMES
    is_skippable edx
    jne     .stopped
    shr     rdx, 8 * FIELD
    lea     ahead, [rdx + 2 * FIELD]
    jmp     .next_frame

.frame:
    shr     rdx, 8 * FIELD
    mov     flags, rdx
    mov     ahead.d, LEAST_HEADER
    add_if  HAS_CONTENT_SIZE, 8
    add_if  HAS_DICTIONARY, FIELD
.next_block:
    invoke  lz4_advance, self, ahead
    test    rax, rax
    js      .stopped
    mov     ahead.d, FIELD
    test    edx, edx
    jz      .end_of_frame
    btr     edx, STORED_BIT
    add     ahead.d, edx
    add_if  HAS_BLOCK_CHECKSUM, FIELD
    jmp     .next_block
.end_of_frame:
    add_if  HAS_CHECKSUM, FIELD
    jmp     .next_frame

.next_legacy_block:
    invoke  lz4_advance, self, ahead
    test    rax, rax
    jle     .stopped
    xor     ahead.d, ahead.d
    cmp     edx, MOST_LEGACY_BLOCK
    ja      .next_frame
    lea     ahead.d, [rdx + FIELD]
    jmp     .next_legacy_block

.stopped:
    cmp     rax, INPUT_LZ4_FRAMES
    jne     .done
    mov     [self + program.flaw], rax
    xor     eax, eax
.done:
    restore
    ret
endproc

; lz4_advance: give the program some bytes, and look at the next two fields.
;   in:    rdi = program*; rsi = how many bytes
;   out:   rax = how many of the fields' bytes are there; rdx = the fields
;   fails: rax = -errno, or INPUT_LZ4_FRAMES if there were too few to give
proc lz4_advance
    save    self=rdi

    call    feeder_pass
    test    rax, rax
    js      .done
    mov     rax, INPUT_LZ4_FRAMES
    jnz     .done
    invoke  input_peek, &[self + unpacker.packed], 2 * FIELD
    test    rax, rax
    js      .done
    mov     rax, [rax]
    xchg    rax, rdx
.done:
    restore
    ret
endproc
