; The plan's columns in the file at hand. Each routine takes its lookahead*, and
; all but the last take its first row* too. Every failure is fatal.

%ifndef COLUMNS_INC
%define COLUMNS_INC

extern columns_choose      ; (): bind every pick, and finish the layout; may set .has_header
extern columns_take_titles ; (): once .has_header is final; completes the plan
extern columns_strict      ; (): both steps, for the challenge's two columns

%endif
