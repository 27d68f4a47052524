; The loop that the kernels of fields.inc share. It takes a window of 64 bytes at
; a time, as masks with a bit for each byte, and handles quotes and CRLF by
; arithmetic on those. With the first byte on the left:
;
;   bytes       a , " b , c " , d CR LF
;   quotes      . . 1 . . . 1 . . .  .
;   inside      . . 1 1 1 1 . . . .  .    the parity of the quotes so far
;   separators  . 1 . . 1 . . 1 . 1  1    delimiters and line ends
;   listed      . 1 . . . . . 1 . 1  .    less those inside, and an LF after a CR
;   not text    . 1 1 1 1 1 1 1 . 1  1    separators | quotes | inside
;
; "The byte before" is a mask shifted by one place. So a quote after text is
; quotes & ~shifted(not text), and text after a quote is shifted(quotes) & ~(not text).
;
; A tier supplies these macros, which may clobber rax:
;
;   repeat_byte VECTOR, VALUE   fill a vector with a byte
;   load_window                 load the bytes at `start + offset`
;   has_either VECTOR, VECTOR   clear ZF if a byte of the window equals either vector's;
;                               may clobber rcx and rdx
;   running_parity MASK         set each bit of rax to the parity of the mask's bits up
;                               to it; may clobber rcx
;   mask_of MASK, VECTOR        mark the window's bytes that equal the vector's
;   record                      append `offset` plus the position of each bit of
;                               `separators` and `line_ends` at `next_separator`
;                               and `next_line_end`; may clobber rcx and rdx
;
; It also names six vectors: all_delimiters, all_quotes, all_lf, all_cr, all_tabs
; and all_backslashes.

%ifndef FIELDS_LOOP_INC
%define FIELDS_LOOP_INC

%include "simd/fields.inc"

; What does not fit the registers.
struc fields_frame
    .index:             resq 1
    .quote_mask:        resq 1      ; all ones, or 0 for FIELDS_NO_QUOTES
    .separators_before: resq 1      ; of the last window
    .quotes_seen:       resq 1      ; not 0 after the first
    .rules:             resd 1
    .crowded:           resd 1      ; for `record`; 0 at first
endstruc

; shift_in MASK, BEFORE: move MASK up by a byte's place, and fill in the last
; bit of BEFORE, the same mask of the window before. Clobbers BEFORE.
%macro shift_in 2
    add     %2, %2
    adc     %1, %1
%endmacro

; parity_by_product MASK: running_parity for the tiers that have PCLMULQDQ. A product
; without carries, by a factor of all ones, XORs the mask shifted by every distance.
; Clobbers xmm14 and xmm15.
%macro parity_by_product 1
    vmovq   xmm14, %1
    vpcmpeqb xmm15, xmm15, xmm15
    vpclmulqdq xmm14, xmm14, xmm15, 0
    vmovq   rax, xmm14
%endmacro

; fields_kernel: a kernel's body, up to its results. `restore` is still due.
%macro fields_kernel 0
    alias   start,           rdi
    alias   size,            rsi
    alias   offset,          r8
    alias   separators,      r9
    alias   line_ends,       r10
    alias   quotes,          r11
    alias   next_separator,  rbx
    alias   next_line_end,   rbp
    alias   crs_before,      r12
    alias   quotes_before,   r13
    alias   not_text_before, r14
    alias   inside,          r15        ; between windows, all ones if the last byte was
    save    next_separator, next_line_end, crs_before, quotes_before, not_text_before, inside
    frame   fields_frame_size

    movzx   ecx, byte [rdx + field_index.delimiter]
    repeat_byte all_delimiters, ecx
    repeat_byte all_quotes, '"'
    repeat_byte all_lf, LF
    repeat_byte all_cr, CR
    repeat_byte all_tabs, TAB
    repeat_byte all_backslashes, '\'
    mov     [rsp + fields_frame.index], rdx
    mov     eax, [rdx + field_index.rules]
    mov     [rsp + fields_frame.rules], eax
    and     eax, FIELDS_NO_QUOTES
    dec     rax
    mov     [rsp + fields_frame.quote_mask], rax
    lea     next_separator, [rdx + field_index.separators]
    lea     next_line_end, [rdx + field_index.line_ends]
    xor     offset.d, offset.d
    xor     crs_before.d, crs_before.d
    xor     quotes_before.d, quotes_before.d
    xor     inside.d, inside.d
    mov     not_text_before, -1
    mov     [rsp + fields_frame.separators_before], not_text_before
    mov     [rsp + fields_frame.quotes_seen], offset
    mov     [rsp + fields_frame.crowded], offset.d
    sub     size, start
    jz      .done
    test    byte [rsp + fields_frame.rules], FIELDS_BLANK_RUNS
    jnz     .next_window
    sub     size, FIELDS_WINDOW
    jbe     .leave_plain

    ; Up to the first quote or CR, all windows but the last need none of the arithmetic.
align 32
.next_plain_window:
    load_window
    has_either all_quotes, all_cr
    jnz     .leave_plain
    mask_of separators, all_delimiters
    mask_of line_ends, all_lf
    or      separators, line_ends
    mov     not_text_before, separators
    record
    add     offset, FIELDS_WINDOW
    cmp     offset, size
    jb      .next_plain_window
.leave_plain:
    add     size, FIELDS_WINDOW

.next_window:
    prefetcht1 [start + offset + FIELDS_BLOCK]
    load_window
    mask_of separators, all_delimiters
    mask_of quotes, all_quotes
    mask_of line_ends, all_lf
    mask_of rcx, all_cr
    and     quotes, [rsp + fields_frame.quote_mask]

    ; rdx marks the bytes that may be listed: so far, all but the LF of each CRLF.
    mov     rdx, rcx
    shift_in rdx, crs_before
    mov     crs_before, rcx
    and     rdx, line_ends
    not     rdx
    or      line_ends, rcx
    or      separators, line_ends
    test    byte [rsp + fields_frame.rules], FIELDS_BLANK_RUNS
    jnz     .blank_runs
.classified:
    ; Which windows have quotes cannot be predicted, so after the first all are taken to.
    or      [rsp + fields_frame.quotes_seen], quotes
    jz      .unquoted
    running_parity quotes
    xor     inside, rax

    ; rax gathers the bytes before which the index must stop.
    mov     rcx, separators
    or      rcx, quotes
    or      rcx, inside
    mov     rax, rcx
    shift_in rax, not_text_before
    mov     not_text_before, rcx
    not     rax
    and     rax, quotes                 ; a quote after text
    mov     rcx, quotes
    shift_in rcx, quotes_before
    mov     quotes_before, quotes
    or      rcx, not_text_before
    xor     rcx, not_text_before
    or      rax, rcx                    ; text after a quote
    mov     rcx, line_ends
    test    byte [rsp + fields_frame.rules], FIELDS_BACKSLASH
    jnz     .backslashes
.forbidden_inside:
    and     rcx, inside
    or      rax, rcx
    or      separators, inside
    xor     separators, inside
    sar     inside, 63
    test    rax, rax
    jz      .check_end

    ; Keep the bits below the first stop, and make this window the last.
    lea     rcx, [rax - 1]
    not     rax
    and     rax, rcx
    and     rdx, rax
    lea     rax, [offset + FIELDS_WINDOW]
    cmp     size, rax
    cmova   size, rax
    jmp     .check_end

.backslashes:
    mov     quotes, rax
    mask_of rcx, all_backslashes
    or      rcx, line_ends
    mov     rax, quotes
    jmp     .forbidden_inside

    ; Of each run of blanks only the first is listed, and none at the start of a line.
.blank_runs:
    mask_of rcx, all_tabs
    or      separators, rcx
    mov     rax, [rsp + fields_frame.separators_before]
    mov     [rsp + fields_frame.separators_before], separators
    mov     rcx, separators
    shift_in rcx, rax
    not     rcx
    or      rcx, line_ends
    and     rdx, rcx
    jmp     .classified

.last_window:
    mov     ecx, offset.d
    sub     ecx, size.d
    mov     rax, -1
    shr     rax, cl
    and     rdx, rax
    jmp     .record

.unquoted:
    mov     not_text_before, separators
.check_end:
    lea     rax, [offset + FIELDS_WINDOW]
    cmp     rax, size
    ja      .last_window
.record:
    and     separators, rdx
    and     line_ends, rdx
    record
    add     offset, FIELDS_WINDOW
    cmp     offset, size
    jb      .next_window

.done:
    sub     next_line_end, [rsp + fields_frame.index]
    lea     rax, [next_line_end - field_index.line_ends]
    shr     rax, 1
    sub     next_separator, [rsp + fields_frame.index]
    lea     rdx, [next_separator - field_index.separators]
    shr     rdx, 1
%endmacro

%endif
