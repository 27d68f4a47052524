; Arithmetic on two wide values. All take
;   rsi:rdi and rcx:rdx = the operands
; and give ecx = 0 and rdx:rax = the result, or ecx = a PROBLEM. Where that is rounded, it is to
; nearest, with ties away from zero.

%ifndef EXACT_INC
%define EXACT_INC

extern exact_add
extern exact_subtract
extern exact_multiply
extern exact_divide     ; both may have any one unit; PROBLEM_MISSING for a division by zero
extern exact_floor      ; the greatest multiple of the second, which is above 0, that is not above the first

extern exact_parse      ; (start, end) -> likewise: a constant, which is neither negative nor tiny

%endif
