; What one thread works with: the block of rows in hand, its caches, and what it
; has noted about the chunk.
;
; A block holds its rows as arrays, so that each step is a short loop with no
; dependence between rows. The rows need not be in input order: each is known by
; its address, and a line number is worked out only for a message.

%ifndef WORKER_INC
%define WORKER_INC

%include "simd/fields.inc"
%include "simd/numbers.inc"
%include "1brc/table/cache.inc"
%include "1brc/row/findings.inc"
%include "1brc/row/layout.inc"
%include "1brc/row/seen.inc"

BLOCK_ROWS equ BATCH_KEYS
%if BLOCK_ROWS != TEXTS_AT_MOST
    %error a block must fit the arrays of the kernels
%endif

; How a column's values were read. Two columns compare by them if that is the same.
READ_NUMBERS equ 0
READ_NOTHING equ 1
READ_TIMES   equ 2      ; plus a ZONES

; What one column of the plan holds in a block: texts, or the values of numbers or times.
struc cells
    .texts:        resb text_list_size
    .numbers:      resb number_list_size
    .problems:     resb BLOCK_ROWS          ; why a cell is no value, or 0
    .has_problems: resq 1                   ; at least all of .problems, ORed
    .kinds:        resq 1                   ; a bit for each kind of time that it has had in any block
    .reading:      resq 1                   ; a READ, which only side_run changes
    .is_wide:      resq 1                   ; 1 from the first value that is not narrow on
    .is_uniform:   resq 1                   ; 1 if all rows are known to have one text
    .memo:         resq 1                   ; what its step keeps from block to block, or 0
                   resb -($ - cells) & (CACHE_LINE - 1)
endstruc
CELL_STARTS   equ cells.texts + text_list.starts
CELL_SIZES    equ cells.texts + text_list.sizes
CELL_VALUES   equ cells.numbers + number_list.values
CELL_DECIMALS equ cells.numbers + number_list.decimals  ; with number_parse's NUMBER bits
CELL_DECLINED equ cells.numbers + number_list.declined

; cells_of REGISTER, COLUMN: point at a column's cells, in the worker named `self`.
%macro cells_of 2
    imul    %1, %2, cells_size
    lea     %1, [self + worker.cells + %1]
%endmacro

; text_of START, SIZE, CELLS, ROW: load a cell's text. SIZE may be CELLS or ROW.
%macro text_of 4
    mov     %1, [%3 + CELL_STARTS + %4 * 8]
    mov     dword_of_%[%2], [%3 + CELL_SIZES + %4 * 4]
%endmacro

; clear_spare_decimals CELLS, ROWS, ZEROS: for a loop that takes whole cache lines of decimals.
%macro clear_spare_decimals 3
    %assign %%at 0
    %rep    CACHE_LINE / 16
        movdqu  [%1 + CELL_DECIMALS + %2 + %%at], %3
        %assign %%at %%at + 16
    %endrep
%endmacro

; pick_of REGISTER, COLUMN: find the pick that a column comes from. Clobbers r11.
%macro pick_of 2
    imul    %1, %2, column_size
    lea     r11, [the_plan + plan.columns]
    mov     %1, [r11 + %1 + column.pick]
%endmacro

; culprit_of REGISTER, COLUMN: find the pick that a message about its cell shows. Clobbers r11.
%macro culprit_of 2
    imul    %1, %2, column_size
    lea     r11, [the_plan + plan.columns]
    mov     %1, [r11 + %1 + column.culprit]
%endmacro

; state_offset REGISTER, SUBJECT, STATE: where the entries of the worker named `self`
; keep a state; 0 if they do not.
%macro state_offset 3
    imul    %1, %2, SUBJECT_STATES * 4
    add     %1, [self + worker.groups + map.shape]
    movsxd  %1, dword [%1 + shape.offsets + %3 * 4]
%endmacro

; The earliest row of the chunk that calls for some message.
struc pending
    .row:     resq 1    ; its address; 0 if there is none
    .problem: resd 1
    .pick:    resd 1    ; or NO_PICK
endstruc

; The offsets of a pick's times so far. Both are 0 until there is one.
struc spread
    .east: resd 1       ; a day, plus the greatest
    .west: resd 1       ; a day, less the least
endstruc

; Keys that are put together for a look-up.
struc key_list
    .batch: resb key_batch_size
    .texts: resb text_list_size
             resb -($ - key_list) & (CACHE_LINE - 1)
endstruc

struc worker
    .number:      resq 1            ; in the input layer
    .layout:      resq 1            ; of the file at hand
    .findings:    resq 1
    .chunk_end:   resq 1
    .reader:      resq 1            ; what a format keeps from chunk to chunk, or 0
    .close:       resq 1            ; its routine(reader), which adds what that holds to the caches
    .matcher:     resq 1            ; once a pattern has been used
    .unmatched:   resq 1            ; the rows that -e has left out
    .at_repeat:   resq 1            ; routine(worker*, a row's start), if that is the header again
    .tail:        resq 1            ; its state
    .filling:     resq 1            ; the streams for rows of members, or 0
    .groups:      resb cache_size
    .pairs:       resb cache_size
    .scratch:     resb arena_size   ; for texts that last as long as the block
    .decimals:    resb MAX_SUBJECTS ; the most that a value of each subject had
    .tested:      resb MAX_TESTS    ; what each test has met: see testing.inc
    .offsets:     resb MAX_PICKS * spread_size
    .regions:     resb MAX_PICKS * spread_size ; of named zones: the greatest, and the least inverted

    .rows:        resq 1            ; in the block
    .has_dropped: resq 1            ; 1 if any of .dropped may be set
                  resb -($ - worker) & (CACHE_LINE - 1)
    .dropped:     resb BLOCK_ROWS   ; 0xff for a row that is not to be counted, else 0
                  resb CACHE_LINE   ; for a vector that starts in it
    .row_starts:  resb text_list_size   ; only the starts count
    .keys:        resb key_list_size

    .stop:        resb pending_size ; the row that ends the run
    .counts:      resq COUNTED_FINDINGS
    .pending:     resb FINDING_KINDS * pending_size
                  resb -($ - worker) & (CACHE_LINE - 1)
    .cells:                             ; for each column of the plan
endstruc

extern worker_get           ; (number) -> worker*, made at its first use; the plan is complete
extern worker_close_reader  ; (worker*): close its reader, if it has one
extern worker_at            ; (number) -> worker*, or 0 if it was never used

%endif
