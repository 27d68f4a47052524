; Reading the parts of a partial. Each starts at the current line of lines.inc, and
; refuses what breaks the grammar.

%ifndef READ_INC
%define READ_INC

%include "runtime/list.inc"
%include "1brc/partial/grammar.inc"
%include "1brc/partial/lines.inc"

extern the_text         ; a list: the text of some fields, with the escapes undone
extern text_read_key    ; (the tab before it, columns) -> rdi = after it; the_text = the key as it is stored
extern text_read_field  ; (the tab before a field, 0) -> rdi = after it; append it to the_text

extern old_adapters     ; `offsets`: the lines.adapter for each earlier version, from 1

extern question_is_known ; a byte: 1 once that has been called
extern question_read    ; (): the lines from `keys` to the last clause
extern names_read       ; (): the line `names`, if the question has one
extern names_are_final  ; a byte, to be set once a partial has a row

extern row_decimals     ; for each subject, the `decimals` of the current partial
extern row_read         ; (the rest of a `row` line): add it to the_groups
extern row_read_pair    ; (the rest of a `distinct` line): add it to the_pairs

%endif
