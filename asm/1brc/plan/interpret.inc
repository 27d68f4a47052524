; What the typed columns mean, given the first row of the first file.

%ifndef INTERPRET_INC
%define INTERPRET_INC

%include "1brc/plan/question.inc"

extern interpret_no_heading ; a heading without fields

extern interpret_columns ; (heading*): after it, no value_argument has pieces
extern interpret_visit   ; (heading*, routine, argument): routine(term*, heading*, argument) for each typed column

extern interpret_has_names      ; (heading*) -> eax = 1 if it has every column that was named
extern interpret_asks_names     ; () -> 1 if any column was asked for by name
extern interpret_asks_only_line ; () -> 1 if the question has the column 0, and needs no other
extern interpret_asks_only_first ; () -> 1 if it has the column 1 or -1, and no other field
extern interpret_lacks_value    ; () -> an item* that needs the default value column, or 0
extern plan_names_one_column    ; () -> eax = 1 if the question may need only the first field
extern interpret_needs_heading  ; () -> 1 if only a first row can tell what the question is
extern question_has_keys_alone  ; () -> eax = 1 after -k without -v and -a; keeps all else

%endif
