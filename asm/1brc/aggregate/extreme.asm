; min and max, which differ only in the direction of a comparison.
;
; Where a key has few rows, a new extreme is too common for a branch to be
; predicted, so these loops move conditionally.

%include "include/macros.inc"
%include "1brc/aggregate/define.inc"

; keep_narrow CONDITION: replace [STATE] by rax, unless rax is CONDITION to it.
%macro keep_narrow 1
    mov     r10, [STATE]
    cmp     rax, r10
    cmov%+1 rax, r10
    mov     [STATE], rax
%endmacro

; keep_wide CONDITION, HIGH: the same for HIGH:rax. Only l and ge can be told
; after a subtraction with borrow. Clobbers r10.
%macro keep_wide 2
    mov     r10, %2
    cmp     rax, [STATE]
    sbb     r10, [STATE + 8]
    cmov%+1 rax, [STATE]
    cmov%+1 %2, [STATE + 8]
    mov     [STATE], rax
    mov     [STATE + 8], %2
%endmacro

; define_extreme name, NAME, CHECK, CONDITION, NONE: CONDITION holds for a value that
; loses against the state. NONE is the top word of the state of no values, whose
; other words repeat its lowest bit.
%macro define_extreme 5
%defstr extreme_text %1
define_aggregate %1, extreme_text, FIGURE_EXACT, NEEDS(%2)
define_form NARROW_SIZE, %1_add_narrow, %1_merge_narrow
define_form WIDE_SIZE, %1_add_wide, %1_merge_wide
define_integer_state 1, %3, %1_clear, %1_widen

; extreme_clear: make a state that any value replaces.
;   in:    rdi = the state; rdx = its size
proc %1_clear
    mov     qword [rdi], -(%5 & 1)
    mov     rax, %5
    mov     [rdi + rdx - 8], rax
    ret
endproc

; extreme_widen: widen the state, if it has a value.
;   in:    as state.widen
proc %1_widen
    mov     rax, %5
    cmp     rax, [rdx]
    jne     integer_widen
    ret
endproc

; extreme_add_narrow: add narrow values.
;   in:    as add_loop
proc %1_add_narrow
    add_loop NARROW_SIZE
    keep_narrow %4
    end_add_loop
endproc

; extreme_add_wide: add wide values.
;   in:    as add_loop
proc %1_add_wide
    add_loop WIDE_SIZE
    keep_wide %4, rdx
    end_add_loop
endproc

; extreme_merge_narrow: merge narrow states.
;   in:    as merge_loop
proc %1_merge_narrow
    merge_loop
    mov     rax, [OTHER]
    keep_narrow %4
    end_merge_loop
endproc

; extreme_merge_wide: merge wide states.
;   in:    as merge_loop
proc %1_merge_wide
    merge_loop
    mov     rax, [OTHER]
    mov     r11, [OTHER + 8]
    keep_wide %4, r11
    end_merge_loop
endproc

; extreme_finish: give the value.
;   in:    as `finish`
proc %1_finish
    find_state rsi, %2
    jmp     ratio_of_value
endproc
%endmacro

define_extreme min, MIN, state_accept, ge, 0x7fff_ffff_ffff_ffff
define_extreme max, MAX, max_check, l, 0x8000_0000_0000_0000

; max_check: tell whether the maximum is at least the minimum, if that is known.
;   in:    as state.check
;   out:   eax = 1 or 0
proc max_check
    cmp     dword [rcx + AGGREGATE_MIN * 4], 0
    je      state_accept
    find_state rdx, MIN
    invoke  words_compare, rdi, WIDE_SIZE / 8
    setge   al
    movzx   eax, al
    ret
endproc
