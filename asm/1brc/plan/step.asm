; The table of steps.

%include "include/macros.inc"
%include "1brc/plan/step.inc"

%macro list_step 2
    extern  %2_step
    offsets %2_step
%endmacro

constant step_kinds, 4
    each_step list_step

; step_kind_at: find a row of the table.
;   in:    rdi = a STEP other than STEP_NONE
;   out:   rax = step_kind*
;   keeps: all but rax and r11
proc step_kind_at
    offset_at rax, step_kinds - 4, rdi
    ret
endproc
