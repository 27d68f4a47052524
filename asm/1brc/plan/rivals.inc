; Names that were read as arithmetic.

%ifndef RIVALS_INC
%define RIVALS_INC

extern rivals_terms, rivals_count

extern rivals_offer     ; (term*): keep its text, if that could be a name
extern rivals_refuse    ; (a pick from plan.first_rival on): exit, since a row has filled it

%endif
