; Reading the rows of a recognised file into the workers, and the workers into the table.

%ifndef SCAN_INC
%define SCAN_INC

%include "1brc/steps/pending.inc"

extern scan_prepare     ; (scan*, job*, layout*, findings*): then run the job
extern tail_fill        ; as format.fill, and look for a total at the chunk's end
extern finish_tables    ; (): after the last file, make the_groups and the_summary whole

%endif
