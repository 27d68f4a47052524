; What the routines of the test step share. Each kind of bound has one, which takes a testing*
; and fills in .misses for the test at hand.

%ifndef TESTING_INC
%define TESTING_INC

%include "1brc/steps/worker.inc"

MISS equ 0xff

; The bits of worker.tested.
TESTED_MATCH equ 1      ; some cell had an outcome that the operator wants, or under != and !~ shuns
TESTED_ODD   equ 2      ; some cell was unlike the bound: no such time, or not UTF-8
TESTED_LIKE  equ 4      ; some cell was a time like the bound

struc testing
    .worker:      resq 1
    .rows:        resq 1
    .check:       resq 1                ; condition*
    .verdicts:    resq 1                ; for test_join: an aligned byte for each row, at first 0
    .tested:      resb 1                ; its TESTED bits in this block
    .has_doubts:  resb 1                ; if 0, .doubts is not even cleared
                  alignb 8
    .misses:      resb BLOCK_ROWS + 16  ; MISS where the outcome is another, else 0
    .doubts:      resb BLOCK_ROWS       ; the problem that kept a test from judging a row, or 0
    .doubt_picks: resb BLOCK_ROWS
    ; For test_join. In `a and b or c and d`, while d is at hand:
    .failed:      resb BLOCK_ROWS       ; how far c has failed
    .saved:       resb BLOCK_ROWS       ; how far `a and b` has passed
endstruc

extern test_texts, test_numbers, test_times, test_pairs

extern testing_guard    ; (testing*): after one of those, if the test has guards
extern test_begin       ; (testing*, worker*, its .verdicts): before the first test of a block
extern test_compare     ; (testing*, the index of a condition): make it .check, and do both
extern test_join        ; (testing*, that index): then add its .misses to the verdicts
extern test_reject      ; (testing*, with doubts): reject and flag their rows, unless those are flagged

; These take a testing* and a row, and keep rdi.
extern testing_settle   ; (.., -1, 0 or 1): the cell is less than its bound, equal or greater
extern testing_doubt    ; (.., problem, column): the row passes for now, and is bad if it passes all
extern testing_judge    ; (.., text, its size, bound, its size): settle it by bytes

%endif
