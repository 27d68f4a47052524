; distinct: the number of different texts that a key has in a column.
;
; The state is the address of a counter, the same in every entry of the key, or 0 before its
; first text: see table/pairs.inc. A partial lists the texts instead.

%include "include/macros.inc"
%include "1brc/aggregate/define.inc"

define_aggregate distinct, "distinct", FIGURE_COUNTED, NEEDS(DISTINCT)
define_form 8, state_keep, bits_merge
define_form 8, state_keep, bits_merge
define_state 0, state_keep, integer_widen, state_keep, state_keep, state_accept, state_accept

; bits_merge: set the bits that the other word has.
;   in:    as merge_loop
proc bits_merge
    merge_loop
    mov     rax, [OTHER]
    or      [STATE], rax
    end_merge_loop
endproc

; distinct_finish: give the count of texts.
;   in:    as `finish`
proc distinct_finish
    find_state rsi, DISTINCT
    mov     rdx, [rsi]
    mov     eax, edx
    and     eax, DISTINCT_NA
    xor     rdx, rax
    jz      .counted
    add     rax, [rdx]
.counted:
    mov     ecx, FORM_COUNT
    ret
endproc
