; What lockstep.asm and follow.asm share.

%ifndef PATTERN_LOCKSTEP_INC
%define PATTERN_LOCKSTEP_INC

%include "1brc/pattern/program.inc"

; A way that waits for the next character.
struc way
    .now:    resq 1                     ; instruction*
    .groups:                            ; as in the matcher
endstruc

; What lockstep_follow has yet to do: follow a second way, or restore the end of a group.
struc task
    .where: resq 1                      ; instruction*; or that end's address, plus IS_UNDO
    .value: resq 1                      ; the fresh loops; or the end
endstruc
IS_UNDO equ 1

struc lockstep
    .matcher:     resq 1
    .place:       resq 1                ; that the new ways have reached
    .visits:      resq 1                ; for each state, the last place that it had
    .tasks:       resq 1
    .ways:        resq 1
    .ways_end:    resq 1
    .new:         resq 1
    .new_end:     resq 1
    .first:       resq 1                ; the way* that starts a match
    .way_bytes:   resq 1
    .has_matched: resq 1
endstruc

extern lockstep_follow      ; (lockstep*, way*, instruction*): add the ways that lead on from there

%endif
