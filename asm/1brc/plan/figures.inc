; The figures of the result, and the subjects that they and the tests read.

%ifndef PLAN_FIGURES_INC
%define PLAN_FIGURES_INC

%include "1brc/plan/question.inc"

extern figures_count_alone ; the value of -a that counts the rows

extern figures_choose   ; (heading* or 0): a figure for each item and column; their subjects are left open
extern figures_entitle  ; (figure*): once its subject's column has a title
extern preset_choose    ; () -> rdi = the preset's value of -a; only then do the next two act
extern preset_apply     ; (): turn its figures' usual settings into the preset's
extern preset_abridge   ; (what clauses_record gave): drop the clauses that it does without
extern uses_choose      ; (heading* or 0): fix the figures, subjects, keys, tests and picks, once
extern tests_place      ; (heading* or 0): for that, move the tests into the plan
extern uses_may_hide    ; a byte: heading.may_hide of that file
extern schedule_steps   ; (): then, with the subjects' needs final, the columns and steps

%endif
