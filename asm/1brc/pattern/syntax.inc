; Reading a pattern into a tree. That happens on one thread, and one pattern at a time.

%ifndef PATTERN_SYNTAX_INC
%define PATTERN_SYNTAX_INC

%include "1brc/pattern/program.inc"

NODE_CHARACTER equ 0
NODE_SINGLE    equ 1    ; one instruction: a class, or a look at the place
NODE_SEQUENCE  equ 2
NODE_CHOICE    equ 3
NODE_GROUP     equ 4
NODE_REPEAT    equ 5

struc node
    .next:        resq 1    ; in its sequence or choice
    .child:       resq 1    ; the first
    .value:       resq 1    ; a character, a class* or a group's number
    .steps:       resq 1    ; at least the instructions that it becomes
    .least:       resd 1
    .most:        resd 1    ; or UNBOUNDED
    .kind:        resb 1
    .op:          resb 1
    .fold:        resb 1    ; LOWER_CASE_BIT if the character is a small letter that has either case
    .is_lazy:     resb 1
    .takes_text:  resb 1    ; 1 if it cannot be empty
                  alignb 8
endstruc

struc parser
    .text:         resq 1
    .end:          resq 1
    .cursor:       resq 1
    .option:       resq 1
    .trial:        resq 1   ; the stack of a call that a fault makes return 0, or 0
    .pattern:      resq 1
    .next_node:    resq 1
    .depth:        resq 1
    .ranges:       resq 1   ; room for those of one class
    .captures:     resb 1
    .ignores_case: resb 1
endstruc
extern the_parser

; Folding adds at most so many ranges to a class.
FOLDED_RANGES equ 4096

; refuse PLACE, REASON...: end the run at a fault in the pattern.
%macro refuse 2+
    mov     rdi, %1
    lea_string rsi, %2
    jmp     pattern_refuse
%endmacro

; What an escape stands for.
ESCAPE_CHARACTER equ 0
ESCAPE_SET       equ 1  ; it has been added to the class at hand
ESCAPE_PLACE     equ 2

; These move the cursor past what they read, and may end the run.
extern parse_pattern    ; () -> node*
extern repeat_read      ; (node*, where it starts) -> it, or the repeat of it that follows
extern repeat_is_next   ; () -> eax = 1 if a repeat's sign is at the cursor, which stays
extern escape_read      ; () -> edx = an ESCAPE; eax = the character, or the OP for a place
extern bracket_read     ; () -> class*

extern node_new         ; (kind) -> node*
extern node_of_class    ; (class*) -> node*
extern node_of_character ; (character) -> node*
extern node_add_steps   ; (node*, steps) -> it; or the end of the run, if it has too many

; Making one class at a time.
extern class_begin      ; ()
extern class_add        ; (first character, last)
extern class_add_named  ; (name, its size, 1 for the opposite) -> eax = 1 if there is such a class
extern class_fold       ; () -> eax = 1 if (?i) has added other cases of those characters
extern class_finish     ; (1 for the opposite) -> class*

extern emit_program     ; (node*, pattern*, 1 for the fast one) -> rax, rdx = its start and length

%endif
