; The text of a number that a step has made, for a key or whatever else takes texts. It has no
; needless zeros, so equal numbers are one key. A missing one is empty.

%include "include/macros.inc"
%include "1brc/aggregate/decimal.inc"
%include "1brc/steps/memo.inc"

GOLDEN equ 0x9e37_79b9_7f4a_7c15        ; 2^64 over the golden ratio, which spreads even steps evenly

define_step spell

; spell_run: give each row the text of its number.
;   in:    as a step
;   fails: with a message, without memory
proc spell_run
    save    self=rdi, numbers, texts, index
    cells_of numbers, [rsi + step.input]
    cells_of texts, [rsi + step.output]
    invoke  memo_begin, texts
    mov     index, [self + worker.rows]
.next_row:
    dec     index
    js      .done
    cmp     byte [numbers + cells.problems + index], 0
    jne     .missing
    cmp     qword [numbers + cells.is_wide], 0
    jne     .wide
    mov     rdx, [numbers + CELL_VALUES + index * NARROW_SIZE]
    mov     rcx, GOLDEN
    imul    rcx, rdx
    shr     rcx, 64 - MEMO_BITS
    invoke  memo_find, self, texts, rdx, rcx
    jnc     .has_note
    invoke  spell_note, rax, &[numbers + CELL_VALUES + index * NARROW_SIZE], NARROW_SIZE / 8, \
            NARROW_DECIMALS
.has_note:
    mov     ecx, [rax + note.size]
    add     rax, note.text
.store:
    mov     [texts + CELL_STARTS + index * 8], rax
    mov     [texts + CELL_SIZES + index * 4], ecx
    jmp     .next_row
.done:
    restore
    ret

.wide:
    invoke  memo_spare, self
    imul    esi, index.d, WIDE_SIZE
    invoke  spell_note, rax, &[numbers + CELL_VALUES + rsi], WIDE_SIZE / 8, WIDE_DECIMALS
    jmp     .has_note
.missing:
    lea     rax, [no_text]
    xor     ecx, ecx
    jmp     .store
endproc

; spell_note: write a number into a note.
;   in:    rdi = note*; rsi, rdx = the value and its count of words; rcx = the decimals of its unit
;   out:   rax = the note*
proc spell_note
    save    made=rdi
    frame   FIGURE_ROOM
    invoke  decimal_write_shortest, rsp
    mov     [made + note.size], eax
    mov     ecx, eax
    lea     rdi, [made + note.text]
    mov     rsi, rsp
    rep     movsb
    mov     rax, made
    restore
    ret
endproc
