; Reading the parts of a partial. Each starts at the current line of lines.inc, and
; refuses what breaks the grammar.

%ifndef READ_INC
%define READ_INC

%include "1brc/partial/grammar.inc"
%include "1brc/partial/lines.inc"

; The text of some fields, with the escapes undone. There is one such text, which
; grows until it is emptied. ENTRY_PADDING bytes after it are readable.
struc unescaped
    .start:    resq 1
    .size:     resq 1
    .capacity: resq 1
endstruc

extern the_text
extern text_read_key    ; (the tab before it, columns) -> rdi = after it; the_text = the key as it is stored
extern text_read_more   ; (the tab before a field) -> rdi = after it; append it to the_text
extern text_keep        ; () -> rax = a copy of the_text that lasts, rdx = its size

extern question_read        ; (version): the lines from `keys` to before `decimals`
extern question_read_figure ; (the rest of a `figure` line) -> rdi = where reading stopped
extern question_read_names  ; (): the line `names`, if the question has figures
extern question_has_row     ; (): the partial has a row
extern question_subject     ; (the number of a column, from 1) -> its subject
extern question_column      ; (subject) -> term*

extern row_decimals     ; for each subject, the `decimals` of the current partial
extern row_read         ; (the rest of a `row` line): add it to the_groups
extern row_read_pair    ; (the rest of a `distinct` line): add it to the_pairs

%endif
