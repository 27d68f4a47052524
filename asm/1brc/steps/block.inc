; The steps that a block of rows goes through. Each takes a worker*.

%ifndef BLOCK_INC
%define BLOCK_INC

%include "1brc/steps/worker.inc"

; Filling a block. These, and each format.fill, stop early once worker.stop is set, and
; leave the last block to their caller's block_run.
extern rows_take_all    ; (worker*, start, end) -> line ends; by the general splitter
extern rows_take        ; (worker*, start, end) -> rax = the first row's line ends, rdx = the next row

extern block_run        ; (worker*): count the block's rows, and empty it
extern block_count_names ; (worker*): under --strict, at the end of a chunk that had a new name

; The steps of block_run, in their order.
extern parts_cut        ; narrow the cells down to their COL:FROM-TO
extern filter_rows      ; drop the rows that fail a test
extern values_take      ; read the value columns, and drop the rows that have a bad one
extern keys_join        ; list the rows' keys in worker.keys
extern update_entries   ; add each column to the entries of worker.keys

; What the steps share.
extern values_read      ; (worker*, slot, value size) -> 0, or 1 if a value is too wide for it
extern missing_mark     ; (worker*, cells*, value size): find the numbers of --missing
extern values_reject    ; (worker*, slot, a PROBLEM that is allowed or 0): reject the others' rows
extern values_note      ; (worker*, slot): note what their NUMBER bits say
extern cells_rewrite    ; (worker*, field*) -> rax, rdx = its real text, and the size of that
extern cells_bytes      ; (32-bit sizes, how many) -> their sum
extern cells_clear_problems ; (cells*)
extern drop_rows        ; (worker*, bytes of a value or 0): close up the dropped rows
extern distinct_add     ; (worker*, slot): record its texts under the rows' keys
extern distinct_count   ; (worker*, partition): count a partition of the_pairs into the groups

%endif
