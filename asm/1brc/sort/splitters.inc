; Splitters: entries that divide the order into buckets.

%ifndef SPLITTERS_INC
%define SPLITTERS_INC

MAX_SPLITTERS equ 8191

extern splitters_build  ; (entries*, count from 1 to MAX_SPLITTERS, their order*) -> trie*; may fail for memory
extern splitters_bucket ; (trie*, entry*) -> its bucket, from 0 to that count; it never falls along the order

%endif
