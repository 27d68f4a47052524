; The table of aggregates, made from the list in aggregate.inc.

%include "include/macros.inc"
%include "1brc/aggregate/aggregate.inc"

%macro list_aggregate 2
    extern  %2_aggregate
    offsets %2_aggregate
%endmacro

section .rodata
align 4, db 0
aggregate_table:
    each_aggregate list_aggregate

; aggregate_at: find a row of the table.
;   in:    rdi = its index, below AGGREGATES
;   out:   rax = aggregate*; only r11 is changed besides
proc aggregate_at
    offset_at rax, aggregate_table, rdi
    ret
endproc
