; Tests whose text matched no row.

%ifndef UNMATCHED_INC
%define UNMATCHED_INC

%include "1brc/plan/plan.inc"

extern unmatched_sample ; (pick, text, size): offer a value of the first file, for the notice
extern unmatched_add    ; (condition*): it matched no row of this run
extern unmatched_note   ; (condition*, a FACT of tests, 1 if it matched): for all runs together
extern unmatched_excuse ; (): some rows, of which nothing is known, may have matched any test
extern unmatched_report ; (): refuse those that were meant otherwise, and give notice of the others
extern meant_print      ; (output*, a test as a string, a FACT of suspects): what it may have meant

%endif
