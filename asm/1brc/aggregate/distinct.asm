; distinct: the number of different texts that a key has in a column.
;
; Each pair of a key and a text is an entry of a table of its own. After the last
; row, the pairs are counted into this state. A partial lists the pairs instead.

%include "include/macros.inc"
%include "1brc/aggregate/define.inc"

define_aggregate distinct, "distinct", FIGURE_COUNTED, NEEDS(DISTINCT)
define_form 8, state_keep, integer_merge_1
define_form 8, state_keep, integer_merge_1
define_state 0, state_keep, integer_widen, state_keep, state_keep, state_accept, state_accept

; distinct_finish: give the count of pairs.
;   in:    as `finish`
proc distinct_finish
    find_state rsi, DISTINCT
    mov     rax, [rsi]
    mov     ecx, FORM_COUNT
    ret
endproc
