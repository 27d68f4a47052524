; The loop that the kernels of fields.inc share. It takes 64 bytes at a time, as
; masks with a bit for each byte, and settles quotes and CRLF by arithmetic on
; those. A tier supplies two macros, which may clobber rax, rcx and rdx:
;
;   CLASSIFY  set `separators`, `quotes`, `line_ends` and rcx to the masks of the
;             delimiters, quotes, LFs and CRs at `start + offset`
;   RECORD    append `offset` plus the position of each bit of `separators` and
;             `line_ends` at `next_separator` and `next_line_end`

%ifndef FIELDS_LOOP_INC
%define FIELDS_LOOP_INC

%include "simd/fields.inc"

; shift_in MASK, BEFORE: move MASK up by a byte's place, and fill in the last
; bit of BEFORE, the same mask of the window before. Clobbers BEFORE.
%macro shift_in 2
    add     %2, %2
    adc     %1, %1
%endmacro

; fields_kernel CLASSIFY, RECORD: a kernel's body, from after it has taken the
; delimiter from dl up to its results. `restore` is still due.
%macro fields_kernel 2
    alias   start,          rdi
    alias   size,           rsi
    alias   offset,         r8
    alias   separators,     r9
    alias   line_ends,      r10
    alias   quotes,         r11
    alias   next_separator, rbx
    alias   next_line_end,  rbp
    alias   crs_before,     r12
    alias   quotes_before,  r13
    alias   calm_before,    r14     ; the bytes that were not text
    alias   inside,         r15     ; all ones if the last byte was
    save    next_separator, next_line_end, crs_before, quotes_before, calm_before, inside
    frame   8

    mov     [rsp], rcx
    lea     next_separator, [rcx + field_index.separators]
    lea     next_line_end, [rcx + field_index.line_ends]
    xor     offset.d, offset.d
    xor     crs_before.d, crs_before.d
    xor     quotes_before.d, quotes_before.d
    xor     inside.d, inside.d
    mov     calm_before, -1
    sub     size, start
    jz      .done

.next_window:
    %1
    ; rdx keeps all but the LF of each CRLF.
    mov     rdx, rcx
    shift_in rdx, crs_before
    mov     crs_before, rcx
    and     rdx, line_ends
    not     rdx
    or      line_ends, rcx
    or      separators, line_ends

    mov     rax, quotes
    or      rax, quotes_before
    or      rax, inside
    jz      .unquoted

    ; Each bit becomes the parity of the quotes up to it.
    mov     rax, quotes
    %assign %%distance 1
    %rep 6
        mov     rcx, rax
        shl     rcx, %%distance
        xor     rax, rcx
        %assign %%distance %%distance * 2
    %endrep
    xor     inside, rax

    ; rax gathers the bytes before which the index must stop.
    mov     rcx, separators
    or      rcx, quotes
    or      rcx, inside
    mov     rax, rcx
    shift_in rax, calm_before
    mov     calm_before, rcx
    not     rax
    and     rax, quotes
    mov     rcx, quotes
    shift_in rcx, quotes_before
    mov     quotes_before, quotes
    or      rcx, calm_before
    xor     rcx, calm_before
    or      rax, rcx
    mov     rcx, line_ends
    and     rcx, inside
    or      rax, rcx

    or      separators, inside
    xor     separators, inside
    sar     inside, 63
    test    rax, rax
    jz      .settled
    lea     rcx, [rax - 1]
    not     rax
    and     rax, rcx
    and     rdx, rax
    lea     rax, [offset + FIELDS_WINDOW]
    cmp     size, rax
    cmova   size, rax
    jmp     .settled

.last_window:
    mov     ecx, offset.d
    sub     ecx, size.d
    mov     rax, -1
    shr     rax, cl
    and     rdx, rax
    jmp     .record

.unquoted:
    mov     calm_before, separators
.settled:
    lea     rax, [offset + FIELDS_WINDOW]
    cmp     rax, size
    ja      .last_window
.record:
    and     separators, rdx
    and     line_ends, rdx
    %2
    add     offset, FIELDS_WINDOW
    cmp     offset, size
    jb      .next_window

.done:
    sub     next_line_end, [rsp]
    lea     rax, [next_line_end - field_index.line_ends]
    shr     rax, 1
    sub     next_separator, [rsp]
    lea     rdx, [next_separator - field_index.separators]
    shr     rdx, 1
%endmacro

%endif
