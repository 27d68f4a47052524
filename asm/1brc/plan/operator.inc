; The operators of tests.

%ifndef OPERATOR_INC
%define OPERATOR_INC

%include "1brc/plan/plan.inc"

struc operator
    .text:       resb 4     ; a string
    .outcomes:   resb 1     ; these two as in a condition
    .is_negated: resb 1
    .is_pattern: resb 1
                 resb 1
endstruc

extern operator_find    ; (string) -> rax, rdx = start and end of its first, or rax = 0; rcx = operator*
extern operator_pass_piece ; (a place in a pattern) -> after the escape, class, group or byte there

%endif
