; The question as clauses: the lines in which a partial records it. They are one text,
; plan.clauses, and two questions are the same if their texts are. With → for a tab:
;
;   option→key→city             what changes the question, but needs no action from a merge
;   subject→number→ms           a subject's type, and its column as it was typed
;   option→where→status→<→500
;   figure→p99→1                an aggregate, and its subject from 1
;
; So a new suffix needs nothing here, a new type only its name in TYPE_NAMES, and a new
; option one more clause in clauses_record.

%ifndef CLAUSES_INC
%define CLAUSES_INC

%include "1brc/plan/plan.inc"

%define CLAUSE_OPTION  "option"
%define CLAUSE_SUBJECT "subject"
%define CLAUSE_FIGURE  "figure"

; In a field, bytes below a space and these two are written as \xNN.
FIELD_ESCAPE equ BACKSLASH
FIELD_DELETE equ 0x7f

; Why a partial's question is refused.
CLAUSE_DAMAGED equ 1
CLAUSE_UNKNOWN equ 2        ; a newer 1brc may know its type or figure

extern clauses_types    ; TYPE_NAMES in 8 bytes each, and then zeros
extern clauses_record   ; () -> the size before the figures: write the clauses of a complete plan
extern clauses_append   ; (bytes, size): add them to plan.clauses

; Making the plan from a partial. The first four give 0, or why they refuse.
extern recall_subject       ; (the fields of its clause)
extern recall_figure        ; (the fields of its clause)
extern recall_finish        ; (the number of key columns)
extern plan_complete_recall ; (the number of key columns): that, and lay out the shapes
extern recall_option        ; (the fields of its clause)
extern recall_key_title     ; (the index of a key column, a text that lasts, its size)
extern recall_title         ; (the index of a figure, a text that lasts, its size)

%endif
