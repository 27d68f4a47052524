; A source of gzip data (RFC 1952). Private to the input layer.
;
;   gzip_header.asm   what stands between the members' DEFLATE streams
;   gzip_fill.asm     inflating members into a batch, and checking them
;   gzip.asm          handing batches to the reader, and the thread that works ahead

%ifndef GZIP_INC
%define GZIP_INC

%include "input/unpack.inc"
%include "runtime/thread.inc"
%include "simd/inflate.inc"

; A batch is about one chunk.
BATCH_SIZE equ 256 * KIB
BATCHES    equ 4        ; a power of 2

; Inflated bytes, after a copy of those that matches may refer to.
struc gzip_batch
    .start:   resq 1    ; the bytes that are still to be read
    .end:     resq 1
    .ending:  resq 1    ; what follows them: 0 for another batch, ENDED, or a failure
              alignb CACHE_LINE
    .history: resb INFLATE_WINDOW
    .data:    resb BATCH_SIZE
endstruc

struc gzip
                  resb unpacker_size
    .inflate:     resq 1    ; the kernels
    .crc32:       resq 1
    ; The member at hand.
    .size:        resq 1    ; of its bytes so far
    .crc:         resd 1    ; and theirs
    .header_crc:  resd 1
    .is_open:     resb 1    ; its header has been read, and its trailer has not
    .is_bgzf:     resb 1
    .owes_marker: resb 1    ; the last member was BGZF, and not the empty one that ends a file
                  alignb CACHE_LINE
    .inflater:    resb inflater_size
    ; The ring of batches.
                  alignb CACHE_LINE
    .filled:      resq 1    ; counts of batches
    .emptied:     resq 1
    .changed:     resd 1    ; an event, signalled when either has, or the thread is to end
    .has_thread:  resd 1
    .thread:      resb thread_size
                  alignb CACHE_LINE
    .batches:     resb BATCHES * gzip_batch_size
endstruc

; The packed bytes that are at hand. The page after a buffer is the kernel's padding.
AHEAD equ unpacker.packed + source.ahead

extern gzip_open        ; (source*, with its unpacker) -> 0
extern gzip_fill        ; (gzip*, gzip_batch*)
extern gzip_begin_member ; (gzip*) -> 0, ENDED or a failure
extern gzip_end_member  ; (gzip*) -> 0 or a failure
extern gzip_fetch       ; (gzip*) -> bytes added to the packed source's look-ahead, or a failure

%endif
