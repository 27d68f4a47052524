; The tables that all threads share: any keys, as many as memory holds.
;
; The top bits of a key's hash choose one of the partitions, each a hash map with
; a lock. Rows reach a table through the workers' caches (cache.inc).

%ifndef TABLE_INC
%define TABLE_INC

%include "1brc/table/map.inc"

PARTITION_BITS equ 8
PARTITIONS     equ 1 << PARTITION_BITS

; A zeroed partition is empty, and is opened by its first owner.
struc partition
    .map:  resb map_size
    .lock: resd 1
    .is_listed: resb 1
           resb 2 * CACHE_LINE - ($ - partition)
endstruc

; An entry for each key.
extern the_groups

; partition_of REGISTER, TABLE: turn a hash into its partition*.
%macro partition_of 2
    shr     %1, 64 - PARTITION_BITS
    imul    %1, partition_size
    add     %1, %2
%endmacro

extern table_enter      ; (partition*, shape*, arena*): lock it, and make it at least that wide
extern table_count      ; (table*, partition) -> its entries
extern table_total      ; (table*) -> all its entries
extern table_walk       ; (table*, partition, routine, argument): routine(argument, entry*) for each
extern table_prefetch   ; (table*, key_batch*, hashed): ask for the slots of its keys
extern table_hold       ; (table*, key, size, shape*, arena*) -> rax = entry*, rdx = its partition*, locked
extern table_find       ; (table*, key, size, shape*) -> entry*, made with no rows if new; one thread only
extern table_is_wide    ; a byte: 1 once any partition is

; These turn a partition's slots into a list of its entries, after which no key can be found in it.
extern table_visit      ; as table_walk, for the entries on the list
extern table_list       ; (table*, partition) -> rax = the list, an array of entry*; rdx = its length
extern table_filter     ; as table_visit: keep on the list, and in the count, those for which it gives 1

; list_prefetch ADDRESS: in a loop over a list, ask for a later entry. An arena's padding lets
; the list be read so far. Clobbers rax.
%macro list_prefetch 1
    mov     rax, [%1 + ARENA_PADDING]
    prefetcht0 [rax - 16]
    prefetcht0 [rax + 48]
%endmacro

%endif
