; Dividing a table's entries into buckets.

%ifndef SCATTER_INC
%define SCATTER_INC

extern scatter_table    ; (table*, buckets, entries wanted) -> sorted*, with no bucket finished
extern scatter_take     ; (entries, buckets, the most entries in one) -> an empty sorted*

%endif
