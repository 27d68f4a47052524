; The input layer: it cuts a file or a stream into chunks, and hands them to
; worker threads.
;
; A tool opens a source, may look at its first bytes, and runs a job on it. The
; job's routine is called on several threads at once, in no set order:
;
;   in:  rdi = start, rsi = end of a chunk that is not empty; edx = worker,
;        below INPUT_MAX_WORKERS, which no other thread is using; rcx = job.argument
;   out: rax = a count, such as of lines; edx = 0 to go on, 1 to stop
;
; A worker whose routine stops gets no further chunk. All earlier chunks are still
; finished, so the layer can tell which stop is the first in the input, and sum
; the counts before it.
;
; A chunk is read-only, and is gone when the routine returns. If a mapped file
; shrinks, the routine is abandoned at the instruction that faulted, so it must
; hold no lock while it touches the chunk.

%ifndef INPUT_INC
%define INPUT_INC

%include "include/linux.inc"
%include "input/buffer.inc"

INPUT_MAX_WORKERS equ 1024
ALL_WORKERS       equ -1

; This much is readable on both sides of a chunk. Its content is arbitrary.
INPUT_PADDING equ 256

; A chunk's last line lacks its line end only at the end of the input, or when
; it is longer than this, in which case the routine must stop.
INPUT_MAX_LINE equ 16 * MIB

; job.edges: where chunks may end. An edge is a boundary between two chunks.
EDGES_ANY  equ 0        ; anywhere
EDGES_LINE equ 1        ; after LF, or after a CR that no LF follows
EDGES_CUT  equ 2        ; where job.cut says

; job.cut is called on several threads at once. Its start may be a wrong guess,
; in which case its result is not used, so it must have no other effect:
;   in:  rdi = the start of a row, rsi = the end of the bytes at hand; rdx = job.argument
;   out: rax = the end of the last whole row; rdi if there is none yet
; What is left at the end of the input is the last chunk.

INPUT_TO_THE_END equ 0x7fffffffffffffff

struc job
    .routine:     resq 1
    .cut:         resq 1
    .argument:    resq 1
    .edges:       resq 1
    .range_start: resq 1    ; with EDGES_LINE: only the lines that begin in this
    .range_end:   resq 1    ; range of offsets; 0 and INPUT_TO_THE_END for all
    .ends_at_nul: resq 1    ; with EDGES_LINE: 1 if a line also ends after each NUL
    ; Results.
    .count:       resq 1    ; the sum of the counts, up to and with the first stop
    .bytes:       resq 1    ; the sum of the sizes of the chunks
endstruc

; Failures other than -errno. After INPUT_SHRANK and INPUT_FAULTED a job's
; results mean nothing; after any other they cover the input up to the failure.
INPUT_SHRANK        equ -MAX_ERRNO - 1
INPUT_FAULTED       equ -MAX_ERRNO - 2
INPUT_BAD_SURROGATE equ -MAX_ERRNO - 3
INPUT_ODD_BYTE      equ -MAX_ERRNO - 4
INPUT_RANGE_DECODED equ -MAX_ERRNO - 5
INPUT_PACKED_TWICE  equ -MAX_ERRNO - 6
INPUT_LZ4_FRAMES    equ -MAX_ERRNO - 7
INPUT_GZIP_CUT      equ -MAX_ERRNO - 8
INPUT_GZIP_STRAY    equ -MAX_ERRNO - 9
INPUT_GZIP_HEADER   equ -MAX_ERRNO - 10
INPUT_GZIP_BLOCK    equ -MAX_ERRNO - 11
INPUT_GZIP_CODE     equ -MAX_ERRNO - 12
INPUT_GZIP_DISTANCE equ -MAX_ERRNO - 13
INPUT_GZIP_CRC      equ -MAX_ERRNO - 14
INPUT_GZIP_SIZE     equ -MAX_ERRNO - 15
INPUT_BGZF_UNENDED  equ -MAX_ERRNO - 16
INPUT_UNPACK_FAILED equ -MAX_ERRNO - 17

; A job's offsets count from where the descriptor stood when the source was
; opened. All fields but the name belong to the layer.
struc source
    .name:       resq 1
    .fd:         resq 1
    .type:       resq 1     ; S_IFREG and so on; 0 if unknown
    .size:       resq 1     ; of a regular file when it was opened, else 0
    .allocated:  resq 1     ; bytes; fewer than .size if the file has holes
    .block_size: resq 1
    .whole_size: resq 1     ; if not 0, a short read of this size is the whole file
    .origin:     resq 1     ; the descriptor's offset when it was opened
    .position:   resq 1     ; the offset of the next byte to hand over
    .ending:     resq 1     ; how reading ended: 0 not yet, 1 at the end, or -errno
    .unpacker:   resq 1     ; of compressed input, else 0
    .ahead:      resb buffer_size   ; the bytes from .position on that are read already
    .undecoded:  resb buffer_size   ; UTF-16 that follows those
    .surplus:    resb buffer_size   ; bytes that a read returned beyond the caller's room
    .relayed:    resq 1     ; bytes that wait in the relay
    .relay:      resd 2     ; the two ends of a private pipe, or zeros
    .tried_relay: resd 1
    .spin_backoff: resw 1   ; reads to make without spinning after the next failed spin
    .spin_pause: resw 1     ; such reads still to make
    .is_utf16:   resb 1
    .big_endian: resb 1
    .is_shared:  resb 1     ; several workers take turns at reading
    .halted:     resb 1     ; no more chunks are to be handed out
                 resb 4
endstruc

extern input_open       ; (source*, path or "-", its size if stat found it small, or 0) -> 0 or -errno
extern input_peek       ; (source*, size) -> rax = the next bytes, padded, or a failure; rdx = how many, fewer only at the end
extern input_skip       ; (source*, size): pass over bytes that input_peek returned
extern input_skip_known ; (source*) -> bytes passed over unread: the rest of a regular file, going by its size
extern input_unpack     ; (source*), after a first input_peek -> 1 if it is compressed, and now yields the unpacked bytes; 0; or a failure
extern input_compression ; (source*) -> its format's name, or 0
extern input_verify     ; (source*, most bytes) -> 0, or a failure if the rest of a compressed source is damaged
extern input_decode_utf16 ; (source*, 1 if big-endian): from here on, the source yields UTF-8
extern input_run        ; (source*, job*, worker or ALL_WORKERS) -> 0, or a failure
extern input_fail       ; (source*, a negative result of any of these): report it, and exit
extern input_explain    ; (output*, such a result): print the reason alone
extern input_count_before ; (worker), within a routine -> the sum of the counts of all earlier chunks, or -1
extern input_foresee    ; (worker), within a routine -> the likely distance to its next chunk, if that is worth a prefetch; else 0
extern input_close      ; (source*)

; For many small sources at once. Each thread opens and runs its own.
extern input_share      ; (routine, most threads): call routine(worker) on each thread, and wait
extern pool_share       ; (routine, most threads): the same for any other work; from the main thread only

%endif
