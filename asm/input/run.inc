; A job in progress, and the workers on it. Private to the input layer.
;
; A worker gets a chunk in two steps. run.claim decides which bytes are the
; worker's; it runs under the feed lock, so chunks are claimed in input order.
; run.load then fetches the bytes, in parallel with other workers. Both take a
; reader* and return 0 or a failure. Between them they set reader.start and
; reader.end, or leave the chunk empty.

%ifndef RUN_INC
%define RUN_INC

%include "input/serial.inc"
%include "input/settings.inc"
%include "input/source.inc"
%include "input/uring.inc"
%include "runtime/thread.inc"

; If this many bytes hold no line end, the line is certainly over the limit.
OVERLONG equ INPUT_MAX_LINE + PAGE_SIZE

; Bytes per chunk. A copy should stay in the second-level cache; a mapped chunk
; should be one huge page.
COPIED_CHUNK equ 256 * KIB
MAPPED_CHUNK equ HUGE_PAGE_SIZE

; Added to a -errno when the way that --io forces is refused.
MMAP_REFUSED  equ -2 * (MAX_ERRNO + 1)
URING_REFUSED equ -3 * (MAX_ERRNO + 1)

; A node of the ledger, which is a circular list of the chunks that are being
; processed, in input order. See ledger.asm.
struc tally
    .earlier: resq 1
    .later:   resq 1
    .count:   resq 1    ; the sums over the finished chunks between
    .bytes:   resq 1    ; this node and the next
endstruc

struc run
    .ledger:       resb tally_size  ; the list's head
    .ledger_lock:  resd 1
    .feed_lock:    resd 1
    .ledger_changed: resq 1     ; an event, signalled when a chunk finishes, stops or fails
    .source:       resq 1
    .job:          resq 1
    .claim:        resq 1
    .load:         resq 1
    .cut:          resq 1   ; as edges_last, for any kind of edges
    .method:       resq 1
    .chunk_size:   resq 1
    .begin:        resq 1   ; the offset of the first chunk
    .range_end:    resq 1   ; the offset from which no line may begin
    .leader:       resq 1   ; the calling thread's worker
    .pool_size:    resq 1   ; workers at work, the leader too
    .pool_limit:   resq 1   ; the most workers that may be started
    .most_workers: resq 1   ; the most that have run at once, for --debug
    ; A file read by offset.
    .cursor:       resq 1   ; the first offset not yet claimed
    .slices_end:   resq 1   ; the offset at which the last slice ends
    .mapping:      resq 1   ; where offset 0 is mapped, or 0
    .reservation:  resq 1   ; the pages around the mapping
    .dropped:      resq 1   ; the pages before this offset are unmapped again
    ; A file cut by job.cut: see chain.asm.
    .rows_end:     resq 1   ; the offset at which the rows handed out so far end
    .searched:     resq 1   ; no further row ends before this offset
    .look_behind:  resq 1   ; how far before its slice a worker's view begins
    .last_turn:    resq 1   ; reader.turn_over of the last slice's worker, or 0
    .last_turn_value: resq 1    ; that event's value before the turn
    ; A stream.
    .carry_start:  resq 1   ; the unfinished line, in the buffer of the
    .carry_end:    resq 1   ; worker that read last
    ; For --progress.
    .started_at:   resq 1
    .report_at:    resq 1   ; 0 if there are to be no reports
    .line_is_open: resq 1   ; a report is on the terminal, to be overwritten
endstruc

; A worker as this layer sees it: its chunk, its buffer and its thread.
struc reader
    .place:      resb tally_size
    .run:        resq 1
    .index:      resq 1
    .from:       resq 1     ; the offsets claimed in a file
    .to:         resq 1
    .reached:    resq 1     ; no line begins between .to and this offset
    .last_from:  resq 1     ; .from of the slice before
    .foreseen:   resq 1     ; for input_foresee
    .start:      resq 1     ; the chunk
    .end:        resq 1
    .count:      resq 1     ; what the routine returned for it
    .outcome:    resq 1     ; 1 after a stop, or a failure
    .holds_feed: resd 1
    .has_turn:   resd 1     ; its turn in the chain is still to end
    .fed_at:     resq 1     ; from serial_begin, when it took the feed lock
    .turn_over:  resd 1     ; an event, signalled at the end of that turn
    .awaited_value: resd 1  ; run.last_turn_value and run.last_turn, as they were
    .awaited:    resq 1     ; when it claimed its slice
    .guard:      resq 1     ; the stack pointer to go back to on SIGBUS, or 0
    .buffer:     resb buffer_size
    .thread:     resb thread_size
    .ring:       resb ring_size
                 resb ($$ - $) & (CACHE_LINE - 1)
endstruc

extern pool_readers     ; INPUT_MAX_WORKERS of them
extern pool_run         ; (run*, bytes known to come) -> 0, 1 after a stop, or a failure
extern pool_grow        ; (run*, bytes known to come)
extern pool_allow       ; (threads) -> as many of them as the process should run

extern reader_prepare   ; (reader*, run*) -> 0 or a failure
extern reader_work      ; (reader*)

extern ledger_enter     ; (reader*)
extern ledger_leave     ; (reader*)
extern ledger_stop      ; (reader*, 1 or a failure)
extern ledger_close     ; (run*) -> as pool_run

extern edges_next       ; (start, end, job*) -> the first edge after start, or 0
extern edges_last       ; (start, end, job*) -> the last edge; start if there is none
extern edges_anywhere   ; (start, end, job*) -> end
extern edges_by_job     ; (start, end, job*) -> what job.cut says

extern range_enter      ; (run*) -> 0 or a failure
extern file_run         ; (run*) -> as pool_run
extern file_claim_slice ; (reader*) -> 0
extern file_view        ; (reader*, from, to) -> rax, rdx = start and end of those bytes, or rax = a failure
extern stream_run       ; (run*) -> as pool_run

extern chain_claim      ; (reader*) -> 0
extern chain_load       ; (reader*) -> 0 or a failure
extern chain_break      ; (reader*)

extern serial_start     ; ()
extern serial_fork      ; ()
extern serial_join      ; (threads)

extern method_choose    ; (run*) -> 1 to read by offset, 0 as a stream, or a failure

extern map_open         ; (run*) -> 0 or -errno
extern map_collapse     ; (run*) -> huge pages
extern map_drop_behind  ; (run*)
extern map_close        ; (run*)

extern guard_install    ; () -> 0 or -errno
extern guard_call       ; (reader*, routine) -> what routine(reader*) returns, or INPUT_FAULTED

extern progress_begin   ; (run*)
extern progress_update  ; (run*)
extern progress_end     ; (run*)

%endif
