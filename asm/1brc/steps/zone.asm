; Times with an offset, in a field whose text is used: as a key, in a test or for a part. That
; text is the clock of some zone. So either --zone rewrites it, or its offset is noted.

%include "include/macros.inc"
%include "1brc/steps/block.inc"
%include "1brc/steps/clock.inc"
%include "1brc/steps/pending.inc"

VECTOR equ 16

%strlen SHORTEST_WITH_ZONE "2026-01-31T10Z"

define_step zone

section .rodata
zone_blanks: times VECTOR db ' '

; zone_run: do one or the other to a pick's cells, if the file calls for it.
;   in:    as a step
proc zone_run
    mov     rdx, [rsi + step.input]
    mov     rax, [rdi + worker.layout]
    test    byte [rax + layout.shown + rdx], SHOWN_OFFSETS
    jnz     .has_offsets
    ret

.has_offsets:
    element rcx, picks, term, rdx
    test    byte [rcx + term.needs], ASKS_OFFSETS
    jnz     .needed
    movzx   eax, byte [rax + layout.shown + rdx]
    and     eax, SHOWN_HIDDEN
    or      rax, [the_plan + plan.zone_name]
    jnz     .needed
    ret

.needed:
    save    self=rdi
    frame   clock_size
    invoke  clock_open, rsp, self, rdx
    lea     rax, [zone_note]
    lea     rcx, [zone_rewrite]
    cmp     qword [the_plan + plan.zone_name], 0
    cmovne  rax, rcx
    invoke  rax, rsp, [self + worker.rows]
    restore
    ret
endproc

; zone_parse: read a cell, and tell whether it is a time with a zone. A number is none here.
;   in:    rdi = clock*; rsi = the row
;   out:   the zero flag, set if it is none; else eax = 0, or its problem with the order
proc zone_parse
    save    reader=rdi
    call    clock_parse
    lea     ecx, [rax - 1]
    cmp     ecx, PROBLEM_LAST_SKIPPABLE
    jb      .none
    cmp     byte [reader + moment.is_number], 0
    jne     .none
    cmp     dword [reader + moment.offset], OFFSET_NONE
    restore
    ret

.none:
    xor     eax, eax
    restore
    ret
endproc

; zone_note: note the offsets. A text that ends like the last one noted needs no reading.
;   in:    rdi = clock*; rsi = the rows
;   reads: 8 bytes before the end of each text
proc zone_note
    alias   mask, r14                   ; the last bytes of a text that were its zone,
    alias   tail, r15                   ; and what they were
    save    reader=rdi, index=rsi, texts, hidden, mask, tail
    mov     texts, [reader + clock.texts]
    mov     hidden, [reader + clock.hidden]
    xor     mask.d, mask.d
    mov     tail.d, 1
.next_row:
    dec     index
    js      .done
    text_of rax, rcx, texts, index
    add     rcx, hidden
    mov     rax, [rax + rcx - 8]
    and     rax, mask
    cmp     rax, tail
    je      .next_row

    invoke  zone_parse, reader, index
    jz      .next_row
    invoke  clock_convert, reader
    text_of rax, rdx, texts, index
    add     rdx, hidden
    mov     ecx, [reader + moment.zone]
    add     ecx, 8
    sub     ecx, edx
    jb      .next_row
    shl     ecx, 3
    mov     mask, -1
    shl     mask, cl
    mov     tail, [rax + rdx - 8]
    and     tail, mask
    jmp     .next_row
.done:
    restore
    ret
endproc

; zone_rewrite: put the ISO form in the zone of --zone in the place of each time that has a zone.
;   in:    rdi = clock*; rsi = the rows
;   fails: with a message, without memory
proc zone_rewrite
    save    reader=rdi, index=rsi, texts, self, target
    mov     texts, [reader + clock.texts]
    mov     self, [reader + clock.worker]
    imul    rsi, TIME_ROOM + VECTOR
    invoke  arena_take, &[self + worker.scratch], rsi
    mov     target, rax
.next_row:
    dec     index
    js      .done
    cmp     dword [texts + CELL_SIZES + index * 4], SHORTEST_WITH_ZONE
    jb      .next_row
    invoke  zone_parse, reader, index
    jz      .next_row
    test    eax, eax
    jnz     .refuse
    invoke  clock_convert, reader
    test    eax, eax
    jnz     .refuse
    invoke  time_write, target, reader
    movdqu  xmm0, [zone_blanks]         ; no offset is hidden now
    movdqu  [rax], xmm0
    sub     rax, target
    mov     [texts + CELL_STARTS + index * 8], target
    mov     [texts + CELL_SIZES + index * 4], eax
    add     target, TIME_ROOM + VECTOR
    jmp     .next_row
.done:
    restore
    ret

    ; No option skips these problems, so the row need not be dropped.
.refuse:
    invoke  pending_reject, self, [self + worker.row_starts + index * 8], eax, [reader + clock.pick]
    jmp     .next_row
endproc
