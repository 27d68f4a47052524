; Regular expressions. docs/patterns.md has their syntax, and docs/engine.md the method.
;
;   text ─► parse ─► tree ─► emit ─┬► a program with literals and runs ─► study ─► backtrack
;                                  └► a program of single characters ───────────► lockstep
;
; Both programs find the same match. The first is fast, and gives up on a text once it has taken
; too many steps for that text's size. The second is linear, and an automaton can be made of it.

%ifndef PATTERN_INC
%define PATTERN_INC

%include "simd/seek.inc"

PATTERN_MAX_SIZE    equ 64 * KIB
PATTERN_MAX_NESTING equ 250
PATTERN_MAX_GROUPS  equ 250
PATTERN_MAX_REPEAT  equ 1000
PATTERN_MAX_STEPS   equ 100_000         ; instructions, with each repeat written out
PATTERN_MAX_STATES  equ 4_000_000       ; those, times what lockstep keeps for each
PATTERN_MAX_NEEDLES equ 16

struc span
    .start: resq 1
    .end:   resq 1
endstruc

struc pattern
    .program:       resq 1
    .allowance:     resq 1              ; the steps that it may take for each byte
    .leading_run:   resq 1              ; the class* of the unbounded run that it starts with, or 0
    .group_count:   resq 1
    .captures:      resb 1              ; 0 if it only matters whether it matches
    .is_anchored:   resb 1              ; it starts with ^
    .has_optional:  resb 1              ; a match may leave some group out
    .has_lead:      resb 1              ; a match may have bytes before its needle
                    alignb 8
    .barriers:      resb BYTE_SET_SIZE  ; the bytes that it cannot have there
    .needle_count:  resq 1              ; every match has one of these, unless there is none
    .needles:       resq PATTERN_MAX_NEEDLES
    .plain_program: resq 1
    .plain_count:   resq 1
    .loop_depth:    resq 1              ; of the loops whose body may be empty
    .names:         resb (PATTERN_MAX_GROUPS + 1) * span_size ; of each group, or 0
endstruc

; A text's place is an offset before which it has no needle, or no match starts; or NO_NEEDLE.
; This is added where it is known to match.
SURE_BIT   equ 30
SURE_MATCH equ 1 << SURE_BIT

BACKTRACK_ROOM equ 256 * KIB

; What one thread matches with, for any pattern.
struc matcher
    .text:       resq 1
    .limit:      resq 1
    .pattern:    resq 1
    .room:       resq 1                 ; for lockstep, once that has run
    .records:    resq 1                 ; see sift.asm
    .excess:     resq 1                 ; the steps of backtracking, less a fair share for the bytes
    .places:     resd TEXTS_AT_MOST     ; for each text that was sifted
    .candidates: resb TEXTS_AT_MOST + 8 ; the numbers of those that may match
    ; The whole match, and then each group: both ends are 0 for one that took no part.
    .groups:     resb (PATTERN_MAX_GROUPS + 1) * span_size
                 resq PATTERN_MAX_NESTING + 1 ; where each open loop's body began
    .choices:    resb BACKTRACK_ROOM
endstruc

; (a string with 8 zeros after it, the option for messages, 1 if groups capture) -> pattern*;
; or a usage error
extern pattern_compile
extern pattern_is_valid ; (such a string) -> eax = 1 if =~ would take it, else 0
extern pattern_refuse   ; (a place in the last of those strings, a reason): show it, and exit

; A text has SEEK_PADDING readable bytes on both sides.
extern pattern_sift     ; (matcher*, pattern*, text_list*, count above 0) -> how many candidates
extern pattern_match    ; (matcher*, pattern*, text, size, its place from that or 0) -> eax = 1 or 0

%endif
