; What a file's rows showed that did not stop the run, but that the user should
; hear of. For each kind of finding, the file's first such row is kept as a finding,
; with its line. A zeroed `findings` is empty.

%ifndef FINDINGS_INC
%define FINDINGS_INC

%include "1brc/plan/plan.inc"
%include "1brc/row/bad_row.inc"

; The kinds, and the problem that each is recorded with.
FINDING_BAD     equ 0   ; skipped by --skip-bad: its own problem
FINDING_MISSING equ 1   ; skipped for a missing value: PROBLEM_MISSING
FINDING_REPEAT  equ 2   ; ROW_REPEAT: PROBLEM_REPEAT
FINDING_TINY    equ 3   ; NUMBER_TINY: PROBLEM_TINY
COUNTED_FINDINGS equ 4
; Each pick has these two, at the kind + 2 * its pick.
FINDING_COMMA   equ 4   ; NUMBER_COMMA: PROBLEM_MIXED_MARKS
FINDING_GROUPED equ 5   ; NUMBER_GROUPED: PROBLEM_MIXED_MARKS
FINDING_KINDS   equ FINDING_COMMA + 2 * MAX_PICKS

struc findings
    .counts: resq COUNTED_FINDINGS              ; of rows, but of values for FINDING_TINY
    .units:  resq MAX_PICKS                     ; of each, as steps/units.asm decides it
    .firsts: resb FINDING_KINDS * finding_size    ; finding.problem is 0 where there is none
endstruc

extern findings_unmatched       ; how many rows -e has left out
extern findings_report          ; (findings*, layout*): for each file, in order; may end the run
extern findings_report_skipped  ; (): after the last file

%endif
