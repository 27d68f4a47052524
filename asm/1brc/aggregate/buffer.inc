; A buffer of values: a list of chunks, the newest first. It grows without
; copying, and whatever it gives back fits the next one. A zeroed buffer is empty.
;
;   | values ...    | free | chunk |      | values ...         | chunk |
;                   ^      ^   '- .previous -------------------^
;             .cursor      .limit

%ifndef BUFFER_INC
%define BUFFER_INC

struc buffer
    .cursor: resq 1
    .limit:  resq 1     ; chunk*, or 0
endstruc

; It follows its values. All chunks but the newest are full.
struc chunk
    .previous: resq 1
    .total:    resq 1   ; the bytes for values in it and in those before it
endstruc

CHUNK_BLOCK equ 512     ; the bytes of a usual chunk, with its values

; each_chunk BUFFER ... end_each_chunk: run the lines between for each chunk of a
; buffer that is not empty, with its values from `first` to `last`. Those two and
; `older` must be names of registers.
%macro each_chunk 1
    mov     last, [%1 + buffer.cursor]
    mov     older, [%1 + buffer.limit]
.next_chunk:
    mov     first, older
    sub     first, [older + chunk.total]
    mov     older, [older + chunk.previous]
    test    older, older
    jz      .has_chunk
    ; The next chunk is far away, so ask for it early.
    %assign %%distance CACHE_LINE
    %rep CHUNK_BLOCK / CACHE_LINE - 1
        prefetcht0 [older - %%distance]
        %assign %%distance %%distance + CACHE_LINE
    %endrep
    add     first, [older + chunk.total]
.has_chunk:
%endmacro

%macro end_each_chunk 0
    mov     last, older
    test    older, older
    jnz     .next_chunk
%endmacro

; In each, `size` is that of a value. Without memory they fail with a message and exit status 1.
extern buffer_grow      ; (buffer*) -> the bytes that it took: add a chunk to a full buffer
extern buffer_is_due    ; (full buffer*) -> eax = 1 if it has about doubled since it last was
extern buffer_free      ; (buffer*): make it empty
extern buffer_repeats   ; (full buffer*, size) -> eax = 1 if its values repeat about 4 times or more
extern buffer_gather    ; (buffer*, not empty; size) -> rax = a block of its values, sorted; rdx = their bytes
extern buffer_sort      ; (buffer*, size): after this each_chunk meets them in order, and none may be added
extern buffer_find      ; (sorted buffer*, size, place from 0) -> the address of that value

%endif
