; Where the next rows leave a doubt about a row, the rest of the preview is searched for its
; words. One that comes again in its column shows a row of data.

%include "include/macros.inc"
%include "runtime/text.inc"
%include "1brc/formats/delimited/evidence.inc"
%include "1brc/formats/delimited/delimited.inc"

; evidence_look_further: note the words that come again.
;   in: rdi = evidence*, as evidence_gather left it; esi = the BELOW bit for a first time
proc evidence_look_further
    save    found=rdi, head, left

    mov     [found + evidence.again], esi
    lea     head, [found + evidence.fields - head_field_size]
    mov     left.d, [found + evidence.count]

    ; A header's words are seldom anywhere below, which shows far sooner than rows are split.
.next_head:
    dec     left.d
    js      .done
    add     head, head_field_size
    mov     eax, [head + head_field.kind]
    and     eax, [head + head_field.below]
    test    eax, KIND_WORD
    jz      .next_head
    invoke  preview_limit, [found + evidence.preview + preview.file]
    invoke  further_may_hold, [found + evidence.preview + preview.row + row.next], rax, head
    jnz     .next_head
    mov     qword [found + evidence.preview + preview.left], ALL_ROWS
    invoke  preview_walk, &[found + evidence.preview], &[further_read_row], found
.done:
    restore
    ret
endproc

; further_may_hold: search a text for the first 8 bytes of a word.
;   in:    rdi = start, rsi = end, rdx = head_field*
;   out:   the zero flag, set if they may be there
;   reads: 8 bytes past both
proc further_may_hold
    alias   mask, r8
    mov     mask, -1
    mov     ecx, 8
    sub     rcx, [rdx + head_field.size]
    jbe     .has_mask
    shl     ecx, 3
    shr     mask, cl
.has_mask:
    mov     rdx, [rdx + head_field.text]
    mov     rdx, [rdx]
.next_byte:
    cmp     rsi, rdi
    jb      .done
    mov     rax, [rdi]
    inc     rdi
    xor     rax, rdx
    test    rax, mask
    jnz     .next_byte
.done:
    ret
endproc

; further_read_row: compare the fields of a row with the words above them.
;   in:  rdi = preview*, rsi = evidence*
;   out: eax = 0
proc further_read_row
    save    found=rsi, head, left

    invoke  evidence_passes_row, found
    test    eax, eax
    jnz     .done
    lea     head, [found + evidence.fields - head_field_size]
    mov     left.d, [found + evidence.count]
.next_field:
    dec     left.d
    js      .done
    add     head, head_field_size
    invoke  delimited_next_field, &[found + evidence.preview]
    test    eax, eax
    jz      .done
    mov     eax, [head + head_field.kind]
    and     eax, [head + head_field.below]
    test    eax, KIND_WORD
    jz      .next_field
    sub     rsi, rdi
    invoke  text_compare, rdi, rsi, [head + head_field.text], [head + head_field.size]
    jne     .next_field
    mov     eax, BELOW_AGAIN
    test    dword [head + head_field.below], BELOW_ONCE
    cmovz   eax, [found + evidence.again]
    or      [head + head_field.below], eax
    jmp     .next_field
.done:
    xor     eax, eax
    restore
    ret
endproc
