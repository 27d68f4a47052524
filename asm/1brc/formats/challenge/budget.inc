; What the input is worth: a scanner at all, and how much memory for its key caches.
; Any thread may call these.

%ifndef BUDGET_INC
%define BUDGET_INC

extern budget_add_file  ; (its size, or 0 for a stream)
extern budget_add_chunk ; (its size) -> the bytes of input, as far as they are known

extern budget_take      ; (size) -> pages for a cache, or 0
extern budget_give      ; (such pages or 0, their size)
extern budget_charge    ; (signed size): count it as spent, with no pages

%endif
