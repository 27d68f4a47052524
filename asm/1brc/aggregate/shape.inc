; Shapes: where an entry keeps each state of each column.
;
; A value is narrow (signed, 64 bits, in units of 10^-6) or wide (signed, 128
; bits, in units of 10^-18). States differ in size between the two, so there are
; two shapes. No value is the least or the greatest integer of its size: those
; stand for no value. Any thread may call these routines on entries that it owns.

%ifndef SHAPE_INC
%define SHAPE_INC

%include "1brc/aggregate/aggregate.inc"
%include "1brc/aggregate/entry.inc"

NARROW_SIZE     equ 8
NARROW_DECIMALS equ 6
NARROW_ONE      equ 1_000_000
WIDE_SIZE       equ 16
WIDE_DECIMALS   equ 18
WIDE_ONE        equ 1_000_000_000_000_000_000
; The most digits before a value's point.
VALUE_DIGITS    equ 19
; A narrow value times this is the wide one.
WIDEN_FACTOR    equ WIDE_ONE / NARROW_ONE

; A wide value whose upper half is within this has a narrow form that is far from
; the ends of 64 bits.
NARROW_REACH equ WIDEN_FACTOR / 2 - 2

; The entries of shape.offsets for each subject.
SUBJECT_STATES equ 12
; The most bytes that the states of one column take, with room for new aggregates.
SUBJECT_ROOM equ 256

struc shape
    .size:       resq 1     ; of all states, a multiple of 8
    .value_size: resq 1     ; NARROW_SIZE or WIDE_SIZE
    .blank:      resq 1     ; the address of .size bytes: the states of an entry with no rows
    ; At [subject * SUBJECT_STATES + state], the negative distance from an entry to
    ; that state, or 0 if there is none.
    .offsets:    resd MAX_SUBJECTS * SUBJECT_STATES
endstruc

; The rows of one key, already added up. All are narrow.
struc totals
    .rows:  resq 1
    .least: resq 1
    .most:  resq 1
    .sum:   resq 1
endstruc

; subject_offsets REGISTER, SUBJECT: point at a subject's part of [shape_in_use]'s offsets.
%macro subject_offsets 2
    imul    %1, %2, SUBJECT_STATES * 4
    add     %1, [shape_in_use]
    add     %1, shape.offsets
%endmacro

extern shape_narrow
extern shape_wide
extern shape_bare       ; all zeros: no states, and entry.rows is a set of bits
extern shape_in_use     ; shape*: that of all entries, from the report on

extern shape_start          ; (): empty shapes; once, before the first shape_add_subject
extern shape_add_subject    ; (subject, needs): lay out a column's states in both shapes
extern shape_add            ; (shape*, subject, entries*, values*, n >= 1) -> the change in bytes held outside them
extern shape_add_summary    ; (shape*, entry*, totals*): add rows of subject 0; only for min, max, sum and count
extern shape_merge          ; (shape*, intos*, froms*, n): add each of the froms, which are used up, to its into
extern shape_widen          ; (wide entry*, narrow entry*): move the rows and the states, but not the key
extern shape_run        ; (entry*, subject, state.write, .read or .check, state_text*) -> 0 if one fails

extern na_admit             ; (entry*, rcx = a text's part of shape.offsets): its NA cells are texts

%endif
