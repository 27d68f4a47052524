; Searching the buckets of a hash map for the tags of some keys.
;
; A slot is 0, or an address above a 16-bit tag from its key's hash. A probe thus passes
; other keys without touching their entries. A key's *bucket* is the four slots from
; (hash >> shift) & firsts on.

%ifndef BUCKETS_INC
%define BUCKETS_INC

SLOT_SIZE    equ 8
TAG_BITS     equ 16
TAG_SHIFT    equ 24                     ; where a hash has its tag
BUCKET_SLOTS equ 4
BUCKETS_SPARE equ 4

; buckets_search: give each key the address in the first slot of its bucket that has its tag,
; or 0; and prefetch that. It needs AVX2.
;   in:    rdi = the slots, aligned to a bucket; rsi = the hashes; rdx = room for the addresses;
;          rcx = their count, from 1; r8 = shift; r9 = firsts, a multiple of BUCKET_SLOTS
;   reads: BUCKETS_SPARE further hashes, and writes as many further addresses
extern buckets_search_avx2

%endif
