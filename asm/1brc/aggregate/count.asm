; count: the rows of a key, or the values that it has in one column.
;
; The state counts the column's missing values. They are rare, so the pipeline
; counts them where it meets them, and there is no loop over the other rows.

%include "include/macros.inc"
%include "1brc/aggregate/define.inc"

define_aggregate count, "count", FIGURE_COUNTED, 0
define_form 8, state_keep, integer_merge_1
define_form 8, state_keep, integer_merge_1
; A partial's row gives the count of values itself, as the other states need it.
define_state 0, state_keep, integer_widen, state_keep, state_keep, state_accept, state_accept

; count_finish: give the count of a column's values.
;   in:    as `finish`
proc count_finish
    mov     rax, r8
    mov     ecx, FORM_COUNT
    ret
endproc
