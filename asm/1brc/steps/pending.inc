; Rows that call for a message. While a chunk is read, a worker only notes their
; addresses. At its end, the earliest of each kind becomes a finding with a line.

%ifndef PENDING_INC
%define PENDING_INC

%include "1brc/steps/worker.inc"

; What the workers on one file share.
struc scan
    .layout:      resq 1
    .findings:    resq 1
    .stop:        resb finding_size   ; the row that ended the run; its problem is 0 if none did
    .doubt:       resq 1              ; lookahead.doubt, until the first chunk has taken it
    .total:       resb finding_size   ; the last row so far, if it may be a total
    .total_end:   resq 1              ; the line ends up to which no ordinary row follows that
    .ends_table:  resq 1              ; 1 once the header has come again below it, so that it stays
    .common:      resq 1              ; a bit for each of the first columns whose labels proved common
    ; The workers count lines from the first row that they get, and pending_add_lines adds the rest.
    .needs_lines: resq 1            ; 1 if they have made any finding
    .is_theirs:   resb FINDING_KINDS
endstruc

extern pending_add        ; (worker*, FINDING kind, row's address, problem, pick)
extern pending_reject     ; (worker*, row's address, problem, pick): skip the row, or stop at it
extern pending_have       ; (worker*, FINDING kind) -> the zero flag, clear if an earlier block had one
extern pending_publish    ; (worker*, scan*, the chunk's start): at the end of a chunk
extern pending_make_finding ; (worker*, pending*, finding*, the chunk's start) -> 1 if it did
extern pending_add_lines  ; (scan*, the line ends before the first chunk): after the last chunk

%endif
