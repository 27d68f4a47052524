; Blocks of rows: filling one, and running the steps of plan/step.inc on it.

%ifndef BLOCK_INC
%define BLOCK_INC

%include "1brc/steps/worker.inc"

; Filling a block. These, and each format.fill, stop early once worker.stop is set, and
; leave the last block to their caller's block_run.
extern rows_take_all    ; (worker*, start, end) -> line ends; by the general splitter
extern rows_take        ; (worker*, start, end) -> rax = the first row's line ends, rdx = the next row
extern rows_count_one   ; the same, and run it alone -> rcx = 1 if it was counted

extern learnt_gather        ; (): after the last file, make facts of the workers' notes on times and tests
extern operand_units_check  ; (): and then refuse expressions whose units do not go together
extern block_run            ; (worker*): count the block's rows, and empty it -> how many counted
extern block_count_names    ; (worker*): under --strict, at the end of a chunk that had a new name
extern whole_line_fill      ; (worker*): before the steps, fill the cells of the column 0

; What the steps share.
extern cells_rewrite        ; (worker*, field*) -> rax, rdx = its real text, and the size of that
extern cells_bytes          ; (32-bit sizes, how many) -> their sum
extern cells_clear_problems ; (cells*)
extern cells_widen          ; (cells*, rows): make a narrow column wide
extern cells_value          ; (cells*, index) -> rdx:rax = its value, wide
extern cells_put_number     ; (cells*, index, and a value as number_parse gives it) -> CF if too wide
extern units_read           ; (worker*, the texts' cells*, the numbers', pick) -> CF if one is too wide
extern codes_is_one         ; (text, size) -> 1 if it is two capitals
extern codes_is_na          ; (worker*, column, row) -> the zero flag, set if a test takes that NA for a code
extern points_kind          ; (start, end, layout*) -> the SEEN bit that a value shows of a point, or 0
extern points_run           ; (worker*): before a test drops rows, see whether any casts doubt on a point
extern codes_count          ; (worker*, subject, cells*): count its NA cells in their entries
extern keys_join            ; (worker*): hash the rows' keys into worker.keys
extern missing_mark         ; (worker*, cells*): find the numbers of --missing

%endif
