; Partials: the exact state of a run as text, which docs/partials.md defines.

%ifndef PARTIAL_INC
%define PARTIAL_INC

extern partial_print    ; (printer*): the format `partial`
extern merge_files      ; (paths, count above 0): read partials into the tables, the_summary and
                        ; the_plan, and complete that; "-" is standard input; a bad one is fatal

%endif
