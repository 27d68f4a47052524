; What the file of an aggregate defines: its row of the table, its state if it
; keeps one, and their routines. docs/extending.md has a worked example.

%ifndef DEFINE_INC
%define DEFINE_INC

%include "1brc/aggregate/shape.inc"
%include "1brc/aggregate/ratio.inc"

; finish: work out a figure. It is not called for a column of numbers that has
; no values.
;   in:    rdi = ratio* to fill; rsi = entry*; rdx = figure*; rcx = the column's
;          part of shape.offsets; r8 = the count of its values; r9 = shape.value_size
;   out:   ecx = a FORM, and the figure where that form has it

; How a state is kept in one shape.
struc form
    .size:  resd 1      ; a multiple of 8
    .add:   resd 1      ; `offsets`: a routine made with add_loop
    .merge: resd 1      ; `offsets`: a routine made with merge_loop
endstruc

; The other routines take rdi = the address of the state in an entry, and
; rsi = state*.
struc state
    .narrow:  resb form_size
    .wide:    resb form_size
    .degree:  resd 1    ; of an integer: 0 for a count, 1 for values, 2 for their squares
    .clear:   resd 1    ; (.., size): make the state of no rows out of zeros
    .widen:   resd 1    ; (.., narrow state): move it into this cleared wide one
    .prepare: resd 1    ; (..): get ready for `finish` and .write
    .write:   resd 1    ; (.., state_text*): write its fields of a partial's row
    .read:    resd 1    ; (.., state_text*) -> eax = 1 if they are in order; wide and cleared
    .check:   resd 1    ; (.., entry*, offsets, count of values) -> eax = 1 if values can have made it
endstruc

; A row of a partial, while its states are written or read.
struc state_text
    .cursor:     resq 1 ; reading: at the tab before the next field
    .append:     resq 1 ; writing: a routine(.target, bytes, size)
    .target:     resq 1
    .decimals:   resq 1 ; the most that a value of the column has
    .values:     resq 1 ; their count
endstruc

; define_aggregate NAME, TEXT, KIND, NEEDS: a row whose figure NAME_finish works out.
%macro define_aggregate 4
    string  %%name, %2
    constant %1_aggregate, 4
    offsets %%name
    dd      %4, %3 != FIGURE_COUNTED, %3
    offsets %1_finish
%endmacro

; define_form SIZE, ADD, MERGE: after define_aggregate, the narrow form of its
; state and then the wide one.
%macro define_form 3
    dd      %1
    offsets %2, %3
%endmacro

; define_state DEGREE, CLEAR, WIDEN, PREPARE, WRITE, READ, CHECK: after the forms.
%macro define_state 7
    dd      %1
    offsets %2, %3, %4, %5, %6, %7
%endmacro

; define_integer_state DEGREE, CHECK[, CLEAR, WIDEN]: the same for a state that
; is one signed integer, by default 0 at first.
%macro define_integer_state 2-4 state_keep, integer_widen
    define_state %1, %3, %4, state_keep, integer_write, integer_read, %2
%endmacro

%define NEEDS(name) (1 << AGGREGATE_ %+ name)

; find_state REGISTER, NAME: in `finish` or .check, with the column's offsets in
; rcx, turn the entry* in REGISTER into the address of a state. Clobbers rax.
%macro find_state 2
    movsxd  rax, dword [rcx + AGGREGATE_%2 * 4]
    add     %1, rax
%endmacro

; add_loop VALUE_SIZE ... end_add_loop [RESULT]: the body of a routine that adds a block
; of rows to a state.
;   in:    rdi = entry* of each row; rsi = their values; rdx = their count, at
;          least 1; rcx = the state's offset
;   out:   rax = the change in the bytes that the states hold outside the entries
; Between the two, [STATE] is the row's state and rax its value, with the high
; half of a wide one in rdx. rax, rdx and r9 to r11 are free. The index counts up
; to 0, which saves a comparison.
%define STATE r8 + rcx
%macro add_loop 1
    lea     rdi, [rdi + rdx * 8]
    %if %1 == NARROW_SIZE
        lea     rsi, [rsi + rdx * 8]
    %endif
    push    rbx
    mov     rbx, rdx
    neg     rbx
    align   16
.next_row:
    mov     r8, [rdi + rbx * 8]
    %if %1 == NARROW_SIZE
        mov     rax, [rsi + rbx * 8]
    %else
        mov     rax, [rsi]
        mov     rdx, [rsi + 8]
        add     rsi, WIDE_SIZE
    %endif
%endmacro

%macro end_add_loop 0-1 0
    inc     rbx
    jnz     .next_row
    pop     rbx
    mov     rax, %1
    ret
%endmacro

; add_in_fours BODY: the same for narrow values, where the loop would cost as much as its body.
; BODY is a macro, which may clobber rax and rdx. The rows are taken from the last to the first,
; so ROWS_LEFT is also the index of the one at hand.
%macro add_in_fours 1
    mov     r9, rdx
    jmp     %%check_rest
%%next_one:
    dec     r9
    add_row %1, 0
%%check_rest:
    test    r9d, 3
    jnz     %%next_one
    jmp     %%check_fours
    align   16
%%next_four:
    %assign %%row 3
    %rep    4
        add_row %1, %%row
        %assign %%row %%row - 1
    %endrep
%%check_fours:
    sub     r9, 4
    jae     %%next_four
    xor     eax, eax
    ret
%endmacro

%macro add_row 2
    %xdefine ROWS_LEFT r9 + %2
    mov     r8, [rdi + (ROWS_LEFT) * 8]
    mov     rax, [rsi + (ROWS_LEFT) * 8]
    %1
%endmacro

; add_to_sum: such a body, for a state of two words.
%macro add_to_sum 0
    cqo
    add     [STATE], rax
    adc     [STATE + 8], rdx
%endmacro

; merge_loop ... end_merge_loop: the body of a routine that adds states to others.
;   in:    rdi = the entries that grow; rsi = those to add, which are used up;
;          rdx = their count, at least 1; rcx = the state's offset
; Between the two, [OTHER] is to be added to [STATE]. rax, r10 and r11 are free.
%define OTHER r9 + rcx
%macro merge_loop 0
.next_entry:
    mov     r8, [rdi + rdx * 8 - 8]
    mov     r9, [rsi + rdx * 8 - 8]
%endmacro

%macro end_merge_loop 0
    dec     rdx
    jnz     .next_entry
    ret
%endmacro

; In the state of `distinct`, this bit counts the text NA, which is no pair.
DISTINCT_NA equ 1

; Routines that many states share. integer_merge_N adds integers of N words.
extern state_keep, state_accept, bits_merge
extern totals_add_narrow, totals_add_wide
extern integer_widen, integer_write, integer_read, integer_is_within
extern integer_merge_1, integer_merge_2, integer_merge_3, integer_merge_5

%endif
