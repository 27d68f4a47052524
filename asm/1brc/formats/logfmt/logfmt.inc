; logfmt: lines of name=value.

%ifndef LOGFMT_INC
%define LOGFMT_INC

%include "1brc/formats/members/members.inc"

extern logfmt_walk      ; as format.walk
extern logfmt_walk_any  ; the same, passing other words
extern logfmt_word      ; as format.word

%endif
