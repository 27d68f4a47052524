; Names that were read as derived columns.

%ifndef RIVALS_INC
%define RIVALS_INC

extern rivals_terms, rivals_count

extern rivals_offer         ; (parser*, start, end): keep a text, if that could be a member's name
extern rivals_offer_longer  ; (parser*, the start of an operand): so for each longer name there
extern rivals_refuse        ; (a pick from plan.first_rival on): exit, since a row has filled it

%endif
