; A source that yields what a compressed one holds. Private to the input layer.

%ifndef UNPACK_INC
%define UNPACK_INC

%include "input/source.inc"
%include "runtime/io.inc"

MOST_SIGNATURE equ 10

; compression.traits
IS_GZIP      equ 1      ; it needs no program
IS_LZ4       equ 2
IS_SKIPPABLE equ 4      ; the signature is of a frame that zstd and lz4 share
ONLY_WARNS   equ 8      ; the program may drop data with a warning, and exit with 0

; A row of the table in compression.asm.
struc compression
    .name:      resb 8      ; and that of its program; ended by NUL
    .option:    resb 12     ; one more for the program, or empty
    .traits:    resb 1
    .size:      resb 1
    .signature: resb MOST_SIGNATURE
    .mask:      resb MOST_SIGNATURE     ; the bits of the signature that count
endstruc

; The first part of a `gzip` or a `program`. Its routines are called through pointers,
; so a tool that unpacks nothing links neither.
struc unpacker
    .packed:    resb source_size    ; the source as it was opened
    .format:    resq 1              ; compression*
    .size:      resq 1              ; of the whole record
    .read:      resq 1              ; as source_read. After a failure, each call repeats it
    .stop:      resq 1              ; (unpacker*): end all that reads .packed
    .discarded: resb IO_READ_SIZE
endstruc

extern compression_find ; (bytes, size) -> the compression* that they begin with, or 0

%endif
