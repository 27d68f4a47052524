; The rare end of matching a group, for the AVX2 and AVX-512 challenge kernels.

%include "include/macros.inc"
%include "simd/challenge/stages.inc"

; challenge_mend: deal with rows that were added to a sum but failed the match.
; One whose key is right has set a new limit. Any other is taken back.
;   in:    eax = a bit for each such row; ecx = a bit for each row whose key
;          equals its entry's; rbx = the entries; r15 = the group
;   out:   ecx = a bit for each of those rows that now counts; all but rax is kept
proc challenge_mend
    alias   failed,  rax
    alias   right,   rcx
    alias   entries, rbx
    alias   past,    r15
    alias   row,     rdx
    alias   found,   rsi
    alias   addend,  rdi
    save    row, found, addend

    and     right.d, failed.d
.next_row:
    tzcnt   row.d, failed.d
    mov     found.d, [past + group.places + row * 4]
    lea     found, [entries + found * SHORT_SCALE]
    movsxd  addend, dword [past + group.addends + row * 4]
    bt      right.d, row.d
    jnc     .take_back

    ; A key of no bytes equals that of a free entry.
    cmp     dword [found + cached.most], 0
    je      .take_back
    widen_limits found, addend.d, edx
.advance:
    blsr    failed.d, failed.d
    jnz     .next_row
    restore
    ret

.take_back:
    sub     [found + cached.sum], addend
    btr     right.d, row.d
    jmp     .advance
endproc
