; The words of the partial format, and what its reader and writer share. Files of
; every version must stay readable for good: old.asm does that for the earlier ones.

%ifndef GRAMMAR_INC
%define GRAMMAR_INC

%include "1brc/aggregate/define.inc"
%include "1brc/plan/clauses.inc"
%include "1brc/row/facts.inc"

PARTIAL_VERSION equ 3

; How each kind of line starts, besides the clauses.
%define PARTIAL_START    "1brc-partial"
%define PARTIAL_OPEN     "undecided"
%define PARTIAL_KEYS     "keys"
%define PARTIAL_NAMES    "names"
%define PARTIAL_DECIMALS "decimals"
%define PARTIAL_FACT     "fact"
%define PARTIAL_TITLES   "titles"
%define PARTIAL_ROW      "row"
%define PARTIAL_PAIR     "distinct"
%define PARTIAL_END      "end"

; The end of the fact about a name that rows of members have.
%define PARTIAL_SEEN `\tseen\t1\t1`

%endif
