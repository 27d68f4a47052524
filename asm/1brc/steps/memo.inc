; Memos: the texts that a step has written for earlier values, so that it need not write them again.
; Each worker has one for each such column. A value has one place, which it shares with others.

%ifndef MEMO_INC
%define MEMO_INC

%include "1brc/steps/worker.inc"

NOTE_ROOM equ 48

struc note
    .value: resq 1
    .block: resd 1      ; the last in which a row was given this text
    .size:  resd 1      ; 0 in a free place
    .text:  resb NOTE_ROOM
endstruc

MEMO_BITS equ 13

struc memo
    .block:   resd 1    ; counts them
              resb CACHE_LINE - 4
    .notes:   resb note_size << MEMO_BITS
    .padding: resb KEY_PADDING
endstruc

extern no_text          ; where an empty text may start
extern memo_begin       ; (cells*): at the start of each block
extern memo_find        ; (worker*, cells*, value, its place) -> note*; CF is set if its text is yet to be written
extern memo_spare       ; (worker*) -> a note* that lasts as long as the block

%endif
