; The programs that patterns become, and the classes of characters in them.
;
; A character is a UTF-8 sequence, or a byte that belongs to none. Such a byte is read as Latin-1.

%ifndef PATTERN_PROGRAM_INC
%define PATTERN_PROGRAM_INC

%include "1brc/pattern/pattern.inc"

FIRST_WIDE     equ 0x80
LAST_LATIN1    equ 0xff
LAST_CHARACTER equ 0x10ffff

; is_member SET, BYTE: set CF if a byte, in a 32-bit register, is in a set. Clobbers r11.
%macro is_member 2
    mov     r11d, %2
    shr     r11d, 5
    mov     r11d, [%1 + r11 * 4]
    bt      r11d, %2
%endmacro

struc range
    .first: resd 1
    .last:  resd 1
endstruc

struc class
    .firsts:     resb BYTE_SET_SIZE     ; the bytes that a member may have
    .stops:      resb BYTE_SET_SIZE     ; those that another character may have
    .pauses:     resb BYTE_SET_SIZE     ; the stops and all beyond ASCII: up to one, bytes are characters
    .ranges:     resq 1                 ; for characters beyond ASCII, in no order
    .ranges_end: resq 1
    .is_negated: resq 1                 ; 1 if the members are those outside the ranges
endstruc
class.is_wide equ class.firsts + FIRST_WIDE / 8 ; a byte, 0 if all members are ASCII

; each_op MACRO: the table of operations, as `MACRO NAME, name, ways`. The ways say where one
; may go without taking a character.
GOES_NEXT   equ 1
GOES_TARGET equ 2
%macro each_op 1
    ; These take characters. The plain program has only the first two.
    %1 CHARACTER, literal, 0            ; .value; fast programs have a literal in its place
    %1 CLASS, class, 0                  ; .value is the class*
    %1 LITERAL, literal, 0
    %1 GREEDY, greedy, 0                ; a run: from .least bytes to .most characters of a class
    %1 LAZY, lazy, 0
    %1 WHOLE_RUN, whole_run, 0          ; one that gains nothing by being shorter
    %1 MATCH, match, 0
    ; These look at the place.
    %1 START, start, GOES_NEXT
    %1 END, end, 0
    %1 LINE_END, line_end, 0            ; the end, or before an LF there
    %1 BOUNDARY, boundary, GOES_NEXT
    %1 INSIDE, inside, GOES_NEXT
    ; These note it, at the offset .value of matcher.groups.
    %1 SAVE, save, GOES_NEXT
    %1 MARK, mark, GOES_NEXT            ; every match comes by here, so it is never undone
    %1 ENTER, save, GOES_NEXT           ; the start of a loop's body that may be empty
    ; These choose the way.
    %1 LEAVE, leave, GOES_NEXT | GOES_TARGET ; its end: as in Perl, an empty round is the last
    %1 JUMP, jump, GOES_TARGET
    %1 TRY_NEXT, try_next, GOES_NEXT | GOES_TARGET ; and else the target
    %1 TRY_TARGET, try_target, GOES_NEXT | GOES_TARGET
%endmacro

%assign OP_KINDS 0
%macro number_op 3
    OP_%1 equ OP_KINDS
    %assign OP_KINDS OP_KINDS + 1
%endmacro
each_op number_op
%unmacro number_op 3

LITERAL_SIZE equ 16
UNBOUNDED    equ 0x7fffffff
AT_END       equ 256                    ; in place of the next byte
FIRSTS_SIZE  equ BYTE_SET_SIZE + 16

struc instruction
    .run:        resq 1                 ; the code for it in pattern_match
    .target:     resq 1
    .value:      resq 1
    .least:      resd 1
    .most:       resd 1
    .measure:    resq 1                 ; of a run: the kernel that finds its longest end,
    .stops:      resq 1                 ; and that one's set
    .seek:       resq 1                 ; the kernel that finds where it may end
    .sought:     resq 1                 ; that one's set or needle*
    .length:     resq 1                 ; the bytes of that, or of a literal
    .number:     resd 1                 ; in its program
    .op:         resb 1
    .is_needle:  resb 1                 ; a literal that is searched for first
    .is_reached: resb 1                 ; by some match, before such a one
                 alignb 16
    .bytes:      resb LITERAL_SIZE      ; of a literal; beyond it, these two are 0xff
    .folds:      resb LITERAL_SIZE      ; LOWER_CASE_BIT for a letter of either case
    .firsts:     resb FIRSTS_SIZE       ; the bytes at which a match may go on from here, and AT_END
    .needle:     resb needle_size
    .required:   resq 1                 ; a bit for some literals, of which it must then have one
endstruc
instruction.may_end equ instruction.firsts + AT_END / 8

; The kernels of the CPU's tier.
struc seekers
    .set_first:    resq 1
    .set_last:     resq 1
    .needle_first: resq 1
    .needle_last:  resq 1
    .needle_each:  resq 1
endstruc
extern the_seekers

extern character_words      ; the set of \w
extern character_read       ; (text, its end, which is later) -> eax = the character, rdx = after it
extern character_is_cut     ; (matcher*, a place) -> CF if it lies within a character
extern character_is_edge    ; (matcher*, a place) -> eax = 1 if \b holds there, else 0
extern class_has            ; (class*, character) -> CF if it is a member
extern class_extend         ; (class*, text, its end, the most to pass) -> the end of its members there

extern study_program        ; (pattern*, the end of its fast program)
extern needles_choose       ; (pattern*, the same)
extern needles_probe        ; (a literal's instruction*): fill in its needle
extern backtrack_handlers   ; for each operation, `offsets`
extern lockstep_reserve     ; (pattern*) -> the states that it keeps
extern lockstep_match       ; (matcher*) -> as pattern_match, from the start of the whole match on
extern sift_take_over       ; the same, by the automaton where that can tell
extern lockstep_advance     ; one character, from a set of ways to another
extern automaton_open       ; (pattern*) -> an automaton, or 0 without memory
extern automaton_run        ; (matcher*, that) -> the place of the matcher's text, for matcher.places

%endif
