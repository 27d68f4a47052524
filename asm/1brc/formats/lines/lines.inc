; Formats whose rows are single lines can fill blocks from a list of those.

%ifndef FORMATS_LINES_INC
%define FORMATS_LINES_INC

%include "1brc/row/row.inc"
%include "1brc/steps/block.inc"

; (worker*, start, end, take) -> as format.fill. For each batch of lines, without their line ends,
; take(worker*, text_list*, their count) adds rows to the empty block. The list is
; worker.row_starts, so a line may stay where it is. Under layout.ends_at_nul, no listed line has a NUL.
extern lines_fill_by

%endif
