; A buffer of values: a ring of chunks. It grows without copying, two of them join in one
; step, and whatever it gives back fits the next one. A zeroed buffer is empty.
;
;   | values ...    | free | chunk |      | values ...         | chunk |
;                   ^      ^   '- .next -----------------------^   |
;             .cursor      .limit <------------------------ .next -'

%ifndef VALUE_BUFFER_INC
%define VALUE_BUFFER_INC

struc buffer
    .cursor: resq 1
    .limit:  resq 1     ; the newest chunk*, or 0
endstruc

; It follows its values.
struc chunk
    .next:  resq 1
    .room:  resw 1      ; its bytes for values
    .used:  resw 1      ; of those; in the newest, the cursor tells
    .total: resd 1      ; in the newest: the room of all, in TOTAL_UNITs. It only steers, and may wrap
endstruc
TOTAL_UNIT equ 16

CHUNK_BLOCK equ 512     ; the bytes of a usual chunk, with its values

; close_chunk BUFFER, CHUNK, SPARE: point CHUNK at the newest, and fill in its .used.
%macro close_chunk 3
    mov     %2, [%1 + buffer.limit]
    mov     %3, [%1 + buffer.cursor]
    sub     %3, %2
    add     word_of_%[%3], [%2 + chunk.room]
    mov     [%2 + chunk.used], word_of_%[%3]
%endmacro

; each_chunk BUFFER ... end_each_chunk BUFFER: run the lines between for each chunk of a buffer
; that has any, with its values from `first` to `last`; some may have none. Those
; two and `other_chunk` must be names of registers.
%macro each_chunk 1
    close_chunk %1, other_chunk, first
.next_chunk:
    movzx   last, word [other_chunk + chunk.room]
    mov     first, other_chunk
    sub     first, last
    movzx   last, word [other_chunk + chunk.used]
    add     last, first
    mov     other_chunk, [other_chunk + chunk.next]
%endmacro

%macro end_each_chunk 1
    cmp     other_chunk, [%1 + buffer.limit]
    jne     .next_chunk
%endmacro

; each_value BUFFER ... end_each_value BUFFER, SIZE: likewise for each value, which is at `first`.
%macro each_value 1
    each_chunk %1
    cmp     first, last
    je      .end_of_chunk
    align   16
.next_value:
%endmacro

%macro end_each_value 2
    add     first, %2
    cmp     first, last
    jb      .next_value
.end_of_chunk:
    end_each_chunk %1
%endmacro

; In each, `size` is that of a value. Without memory they fail with a message and exit status 1.
extern buffer_grow      ; (buffer*) -> the bytes that it took: add a chunk to a full buffer
extern buffer_total     ; (buffer*) -> rdx = about the bytes that it has room for
extern buffer_is_due    ; (full buffer*) -> eax = 1 if it has about doubled since it last was; rdx as above
extern buffer_join      ; (buffer*, other): take the other's chunks; both have some
extern buffer_empty     ; (buffer*): give back all chunks but the newest, and empty that
extern buffer_free      ; (buffer*): give back all
extern buffer_measure   ; (buffer*) -> the bytes of its values, which are now on their way to the cache
extern buffer_repeats   ; (buffer*, size) -> eax = 1 if its values repeat about 4 times or more
extern buffer_gather    ; (buffer*, size, the bytes of its values, above 0) -> a block of them, sorted
extern buffer_sort      ; (buffer*, size, the same): after this each_value meets them in order
extern buffer_find      ; (sorted buffer*, size, place from 0) -> the address of that value

%endif
