; JSON Lines: one object a line.

%ifndef FORMATS_JSON_INC
%define FORMATS_JSON_INC

%include "1brc/formats/members/members.inc"

extern json_walk            ; as format.walk
extern json_walk_any        ; the same, passing any text before the first {
extern json_word            ; as format.word
extern json_more_text       ; the reason for a whole object that other text follows

%endif
