; The groups of -e, as columns.

%ifndef GROUPS_INC
%define GROUPS_INC

%include "1brc/plan/question.inc"

extern groups_compiled  ; how many of plan.extractions have their pattern
extern groups_used      ; a byte for each term.group

extern groups_find      ; (term*): make it a group, if it names one of those patterns'; or a usage error
extern groups_take      ; (term*): the same for an operand, if there are patterns; note it in groups_used
extern groups_title     ; (term.group) -> rax, rdx = its name, or else like \2
extern groups_advise    ; (output*): list the groups, after a message about a column
extern groups_settle    ; (): once all options are known, compile the patterns and fill in the defaults

%endif
