; The groups of -e, as columns.

%ifndef GROUPS_INC
%define GROUPS_INC

%include "1brc/plan/question.inc"

; The term.group of \0. A walk by groups_next starts there.
FIRST_MATCH equ 1 << GROUP_BITS

extern groups_compiled  ; how many of plan.extractions have their pattern
extern groups_used      ; a byte for each term.group

extern groups_next      ; (term.group) -> that of the next group, or 0; sets the zero flag by it
extern groups_name      ; (term.group) -> rax, rdx = the name that its pattern gives it, which may be empty
extern groups_find      ; (term*): make it a group, if it names one of those patterns'; or a usage error
extern groups_take      ; (term*): the same for an operand, if there are patterns; note it in groups_used
extern groups_title     ; (term.group) -> rax, rdx = its name, or else like \2
extern groups_advise    ; (output*): list the groups, after a message about a column
extern groups_settle    ; (): once all options are known, compile the patterns and fill in the defaults

%endif
