; The tests of --having.

%ifndef PLAN_HAVING_INC
%define PLAN_HAVING_INC

%include "1brc/aggregate/bound.inc"
%include "1brc/plan/plan.inc"

MAX_DEMANDS equ 64

; A demand is a test on a figure. Its bound may be both a number and a time, as 2026 is.
struc demand
    .title:     resq 1      ; a string
    .typed:     resq 1      ; the bound, a string
    .figure:    resq 1      ; figure*, once the plan is complete
    .outcomes:  resq 1      ; those that pass, as in a condition
    .join:      resq 1      ; JOIN_AND, JOIN_OR, or JOIN_NONE for the last of its option
    .is_number: resq 1
    .kind:      resq 1      ; of the time, or TIME_NONE
    .number:    resb bound_size
    .first:     resb bound_size ; the time's period
    .last:      resb bound_size
endstruc

extern having_demands, having_count

extern having_bind      ; (demand*): find its figure; or a usage error

%endif
