; Dividing a table's entries into buckets.

%ifndef SCATTER_INC
%define SCATTER_INC

extern scatter_table    ; (sorted*, the splitters' trie*, buckets, entries wanted) -> those in them
extern scatter_take     ; (sorted*, entries, buckets, the most entries in one): give it empty buckets

%endif
