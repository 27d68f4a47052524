; Sifting a list of texts by a pattern's needles. Only those that have one can match.

%include "include/macros.inc"
%include "1brc/pattern/program.inc"

VECTOR equ 16

; pattern_sift: fill in matcher.places, and list the texts that may match in matcher.candidates.
;   in:    rdi = matcher*; rsi = pattern*; rdx = text_list*; rcx = their count, above 0
;   out:   rax = how many it listed
;   reads: SEEK_PADDING past each text
proc pattern_sift
    save    self=rdi, wanted=rsi, texts=rdx, count=rcx, left

    ; Without needles, each text may match from its start on.
    mov     left, [wanted + pattern.needle_count]
    pxor    xmm0, xmm0
    test    left, left
    jz      .next_vector
    pcmpeqb xmm0, xmm0                  ; NO_NEEDLE
.next_vector:
    dec     ecx
    and     ecx, -(VECTOR / 4)
    movdqa  [self + matcher.places + rcx * 4], xmm0
    jnz     .next_vector
    jmp     .check_needles
.next_needle:
    invoke  [the_seekers + seekers.needle_each], texts, count, \
            [wanted + pattern.needles + left * 8], &[self + matcher.places]
.check_needles:
    dec     left
    jns     .next_needle

    xor     eax, eax
    xor     ecx, ecx
.next_text:
    mov     [self + matcher.candidates + rax], cl
    cmp     dword [self + matcher.places + rcx * 4], NO_NEEDLE
    adc     eax, 0
    inc     ecx
    cmp     ecx, count.d
    jb      .next_text
    restore
    ret
endproc
