; The loops of simd/seek.inc. Each tier defines these macros, with KIND as set or needle:
;
;   KIND_load           load what rdx points at into vectors, and a needle's offsets into r8 to r10
;   KIND_mask MASK, AT  set a bit for each of the 64 places from AT on that matches; may clobber r11
;   leave_vectors       what comes before a `ret`

STEP equ 64

; needle_offsets: the part of needle_load that all tiers share.
%macro needle_offsets 0
    mov     r8d, [rdx + needle.offsets]
    mov     r9d, [rdx + needle.offsets + 4]
    mov     r10d, [rdx + needle.offsets + 8]
%endmacro

%macro define_searches 2
; seek_KIND_first: find the first place that matches.
;   in:    as seek.inc says
proc seek_%1_first_%2
    cmp     rdi, rsi
    jae     .none
    %1_load
.next_vector:
    %1_mask rax, rdi
    test    rax, rax
    jz      .advance
    tzcnt   rax, rax
    add     rax, rdi
    cmp     rax, rsi
    cmova   rax, rsi
    leave_vectors
    ret

.advance:
    add     rdi, STEP
    cmp     rdi, rsi
    jb      .next_vector
    leave_vectors
.none:
    mov     rax, rsi
    ret
endproc

; seek_KIND_last: find the last place that matches.
;   in:    as seek.inc says
proc seek_%1_last_%2
    cmp     rdi, rsi
    jae     .none
    %1_load
    mov     rcx, rsi
.previous_vector:
    sub     rcx, STEP
    %1_mask rax, rcx
    bsr     rax, rax
    jz      .go_back
    add     rax, rcx
    leave_vectors
    cmp     rax, rdi
    jb      .none
    ret

.go_back:
    cmp     rcx, rdi
    ja      .previous_vector
    leave_vectors
.none:
    xor     eax, eax
    ret
endproc
%endmacro

%macro define_each 1
; seek_needle_each: search a list of texts. Each takes two masks at a time, of which the second
; moves back to stay in the text. So for most lines no branch depends on their size or their bytes.
;   in:    as seek.inc says
proc seek_needle_each_%1
    alias   texts, rdi
    alias   index, rsi
    alias   found, rax
    save    places=rcx, cursor, final, second, later, none
    needle_load
    mov     none, NO_NEEDLE
    push    index
    xor     index.d, index.d
.next_text:
    mov     cursor, [texts + text_list.starts + index * 8]
    mov     final.d, [texts + text_list.sizes + index * 4]
    sub     final.d, [rdx + needle.length]
    jb      .advance
    add     final, cursor
.next_pair:
    lea     second, [cursor + STEP]
    cmp     second, final
    cmova   second, final
    needle_mask rcx, second
    tzcnt   later, rcx
    add     later, second
    test    rcx, rcx
    cmovz   later, none
    needle_mask rcx, cursor
    tzcnt   found, rcx
    add     found, cursor
    test    rcx, rcx
    cmovz   found, later
    sub     cursor, -2 * STEP
    cmp     cursor, final
    jbe     .long_text
.settle:
    cmp     final, found
    sbb     ecx, ecx
    sub     found, [texts + text_list.starts + index * 8]
    or      found.d, ecx
    mov     ecx, [places + index * 4]
    cmp     found.d, ecx
    cmovb   ecx, found.d
    mov     [places + index * 4], ecx
.advance:
    inc     index
    cmp     index, [rsp]
    jb      .next_text
    pop     index
    leave_vectors
    restore
    ret

.long_text:
    cmp     found, none
    je      .next_pair
    jmp     .settle
endproc
%endmacro
