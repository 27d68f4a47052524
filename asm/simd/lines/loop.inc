; The loop of lines.inc, for every tier. A tier defines these macros, which may clobber rax
; and its own vectors:
;
;   mask_of MASK, ADDRESS, VECTOR    a bit for each of 64 bytes that is the vector's
;   keep_least ADDRESS               lower the bytes of `least` to any of those 64
;   test_least                       clear ZF if one of them is 0
;   record                           append `offset` + each bit's number of `ends` to `list`,
;                                    and advance that; may clobber `ends` and `returns`

%include "simd/lines.inc"

FETCH_AHEAD equ 4 * KIB

; lines_loop: the body, up to the ret. all_lf, all_cr and `least` are filled, with no zeros.
%macro lines_loop 0
    alias   text,     rdi               ; less 1, so that text + offset is the window
    alias   left,     rsi
    alias   list,     rdx
    alias   offset,   r8
    alias   ends,     r9
    alias   returns,  r10
    alias   has_cr,   r11
    save    first, enough

    mov     first, list
    lea     enough, [list + rcx * 4]
    sub     left, text
    dec     text
    mov     offset.d, 1
    xor     has_cr.d, has_cr.d
align 32
.next_window:
    prefetcht0 [text + offset + FETCH_AHEAD]
    mask_of ends, text + offset, all_lf
    mask_of returns, text + offset, all_cr
    keep_least text + offset
    or      has_cr, returns
    jnz     .with_returns
.has_ends:
    sub     left, LINES_WINDOW
    jbe     .last_window
.record:
    record
    add     offset.d, LINES_WINDOW
    cmp     list, enough
    jb      .next_window

    test_least
    setnz   cl
    mov     rax, list
    sub     rax, first
    shr     rax, 2
    movzx   edx, cl
    neg     has_cr
    adc     edx, edx                    ; LINES_NUL and LINES_CR
    restore
%endmacro

; lines_rare: what follows the ret.
%macro lines_rare 0
    ; Once a CR was seen, every window comes here, so the branch is predicted.
.with_returns:
    mask_of rcx, text + offset + 1, all_lf
    cmp     left, LINES_WINDOW
    jbe     .last_return
.pair_up:
    not     rcx
    and     returns, rcx
    or      ends, returns
    jmp     .has_ends
.last_return:
    lea     eax, [left - 1]
    btr     rcx, rax
    jmp     .pair_up

.last_window:
    mov     ecx, left.d
    neg     ecx
    shl     ends, cl
    shr     ends, cl
    xor     enough.d, enough.d
    jmp     .record
%endmacro
