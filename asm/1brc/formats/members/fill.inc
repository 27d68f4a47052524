; What the fast way through rows of members works with.

%ifndef MEMBERS_FILL_INC
%define MEMBERS_FILL_INC

%include "simd/members.inc"
%include "1brc/steps/block.inc"
%include "1brc/formats/members/members.inc"

; The index comes first, so a filling* also serves as one.
struc filling
    .index:     resb member_index_size
    .worker:    resq 1
    .find:      resq 1      ; the tier's kernels
    .element:   resq 1
    .path_end:  resq 1      ; of the pick at hand,
    .cells:     resq 1      ; and its text_list*
    .odd_count: resq 1
    .odd_lines: resq 2 * MEMBERS_ROWS       ; the start and the end of each
endstruc

extern paths_are_plain  ; (layout*, 1 for JSON) -> 1 if the kernels can look for every pick
extern paths_note_endings ; (member_index*, layout*): fill .endings
extern paths_fill_pick  ; (filling*, pick): fill its cells for the rows of the window

%endif
