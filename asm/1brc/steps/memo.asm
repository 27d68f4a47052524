; Finding a value's note. Cells point into the notes, so one that the block in hand has used stays.

%include "include/macros.inc"
%include "runtime/memory.inc"
%include "1brc/steps/memo.inc"

VECTOR equ 16

section .rodata
    times KEY_PADDING db 0xff
constant no_text
    times KEY_PADDING db 0xff

; memo_begin: count a block, and make the memo if it is the first.
;   in:    rdi = cells*
;   fails: with a message, without memory
proc memo_begin
    save    column=rdi
    mov     rax, [column + cells.memo]
    test    rax, rax
    jnz     .count
    invoke  memory_take, memo_size
    mov     [column + cells.memo], rax
.count:
    inc     dword [rax + memo.block]
    restore
    ret
endproc

; memo_find: find a value's note, or begin one.
;   in:    rdi = worker*; rsi = cells*; rdx = the value; ecx = its place, in the low MEMO_BITS
;   out:   rax = note*; CF is set if it is new, and then the caller fills in .text and .size
;   fails: with a message, without memory
proc memo_find
    alias   value, rdx
    alias   block, rcx
    and     ecx, (1 << MEMO_BITS) - 1
    imul    eax, ecx, note_size
    mov     rsi, [rsi + cells.memo]
    mov     block.d, [rsi + memo.block]
    lea     rax, [rsi + memo.notes + rax]
    cmp     [rax + note.value], value
    jne     .other
    cmp     dword [rax + note.size], 0
    je      .other
    mov     [rax + note.block], block.d
    ret

.other:
    cmp     [rax + note.block], block.d
    je      memo_spare
    mov     [rax + note.value], value
    mov     [rax + note.block], block.d
    jmp     memo_blank
endproc

; memo_spare: take a note outside the memo.
;   in:    rdi = worker*
;   out:   as memo_blank
;   fails: with a message, without memory
proc memo_spare
    invoke  arena_take, &[rdi + worker.scratch], note_size
    jmp     memo_blank
endproc

; memo_blank: fill a note's text with ones, since zeros after a text would slow keys_join down.
;   in:    rax = note*
;   out:   rax is kept, and CF is set
proc memo_blank
    pcmpeqb xmm0, xmm0
    %assign at note.text
    %rep    NOTE_ROOM / VECTOR
        movdqu  [rax + at], xmm0
        %assign at at + VECTOR
    %endrep
    stc
    ret
endproc
