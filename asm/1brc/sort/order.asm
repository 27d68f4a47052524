; The words by which entries are ordered. Each kind of word is a step, with a routine in
; words.asm that reads the word, and one here that moves a group of ties to the next.
;
;   with --per       each of its columns, as below
;   with --sort      FIGURE, then PIVOT until the figures are known to be equal
;   then, by key     for each column, WHOLE, or HIGH, LOW and TEXT..., or TEXT...
;                    and BYTES... once no numeric column is left

%include "include/macros.inc"
%include "1brc/plan/plan.inc"
%include "1brc/sort/key_column.inc"
%include "1brc/sort/order.inc"

; words.asm
extern order_words, order_per_word, order_pivot_word, order_column

; order_choose: set the order.
;   in:    rdi = order*, zeroed but for .numeric and .whole; rsi = the figure* that ranks
;          the entries, or 0; rdx = 1 to reverse the figures or, without one, the keys;
;          rcx = order.per, which needs a figure
proc order_choose
    mov     [rdi + order.first + place.order], rdi
    mov     [rdi + order.figure], rsi
    test    rsi, rsi
    jz      .by_key
    dec     rdx
    mov     [rdi + order.figure_flip], rdx
    mov     [rdi + order.per], rcx
    mov     qword [rdi + order.quota], -1
    xor     esi, esi
    jmp     order_enter_per

.by_key:
    neg     rdx
    mov     [rdi + order.key_flip], rdx
    jmp     order_enter_column
endproc

; order_advance: move a place on to the next word.
;   in:    rdi = place*; rsi = one of the entries that tie at that place
;   out:   nothing
proc order_advance
    save    here=rdi, row=rsi

    xchg    rdi, rsi
    movzx   eax, word [here + place.step]
    offset_at rax, .steps, rax
    jmp     rax

.after_pivot:
    call    order_pivot_word
    cmp     rax, EQUALS_PIVOT
    je      .enter_column
.after_figure:
    mov     [here + place.pivot], row
    mov     esi, BY_PIVOT
    jmp     .enter_step
.after_high:
    mov     esi, BY_LOW
    jmp     .enter_step
.after_low:
    mov     rdi, here
    restore
    jmp     order_enter_text
.after_whole:
    call    order_column
    sub     rsi, rdi
    mov     ecx, esi
    jmp     .next_column
.after_text:
    call    [here + place.word]
    mov     rcx, [here + place.order]
    xor     rax, [rcx + order.key_flip]
    movzx   ecx, al                     ; the word's count of bytes
    cmp     ecx, WORD_BYTES
    jbe     .next_column
.after_bytes:
    add     dword [here + place.offset], WORD_BYTES
    restore
    ret

.next_column:
    add     ecx, JOINT_SIZE
    add     [here + place.offset], ecx
    inc     word [here + place.column]
.enter_column:
    mov     rdi, here
    restore
    jmp     order_enter_column
.enter_step:
    mov     rdi, here
    restore
    jmp     order_enter_step

.after_per_high:
    mov     esi, BY_PER + BY_LOW
    jmp     .enter_step
.after_per_low:
    mov     rdi, here
    restore
    jmp     order_enter_per_text
.after_per_text:
    call    [here + place.word]
    cmp     al, WORD_BYTES              ; keys never fall where a figure ranks them
    ja      .after_bytes
.after_per_whole:
    movzx   esi, word [here + place.column]
    pass    here, &[rsi + 1]
    restore
    jmp     order_enter_per

section .rodata
.steps:
    offsets .after_figure, .after_pivot, .after_whole, .after_high
    offsets .after_low, .after_text, .after_bytes
    offsets .after_per_whole, .after_per_high, .after_per_low, .after_per_text, .after_per_text
section .text
endproc

; order_enter_per: go on to the next column of order.per, or after the last to the figure.
;   in:    rdi = place*; esi = the first column that may be next
proc order_enter_per
    mov     dword [rdi + place.offset], 0
    mov     word [rdi + place.column], 0
    mov     rdx, [rdi + place.order]
    mov     rax, [rdx + order.per]
    mov     ecx, esi
    shr     rax, cl
    bsf     rax, rax
    mov     esi, BY_FIGURE
    jz      order_enter_step
    add     ecx, eax
    mov     [rdi + place.column], cx
    mov     rax, [rdx + order.numeric]
    bt      rax, rcx
    jnc     order_enter_per_text
    mov     rax, [rdx + order.whole]
    bt      rax, rcx
    mov     esi, BY_PER + BY_WHOLE
    jc      order_enter_step
    mov     esi, BY_PER + BY_HIGH
    jmp     order_enter_step
endproc

; order_enter_per_text: order such a column by its bytes. The last has no joint to end it.
;   in:    rdi = place*
proc order_enter_per_text
    movzx   ecx, word [rdi + place.column]
    inc     ecx
    cmp     rcx, [the_plan + plan.key_count]
    mov     esi, BY_PER + BY_TEXT
    jb      order_enter_step
    mov     esi, BY_PER + BY_BYTES
    jmp     order_enter_step
endproc

; order_enter_column: choose the first step of the column that a place has reached.
;   in:    rdi = place*
;   out:   nothing
proc order_enter_column
    movzx   ecx, word [rdi + place.column]
    mov     rdx, [rdi + place.order]
    mov     rax, [rdx + order.numeric]
    bt      rax, rcx
    jnc     order_enter_text
    mov     rax, [rdx + order.whole]
    bt      rax, rcx
    mov     esi, BY_WHOLE
    jc      order_enter_step
    mov     esi, BY_HIGH
    jmp     order_enter_step
endproc

; order_enter_text: order a column by its bytes. If no numeric column follows,
; the joints need no care, since they are below any text.
;   in:    rdi = place*
;   out:   nothing
proc order_enter_text
    movzx   ecx, word [rdi + place.column]
    mov     rax, [rdi + place.order]
    mov     rax, [rax + order.numeric]
    shr     rax, cl
    cmp     rax, 1
    mov     esi, BY_TEXT
    ja      order_enter_step
    mov     esi, BY_BYTES
    jmp     order_enter_step
endproc

; order_enter_step: set the step of a place.
;   in:    rdi = place*; rsi = the kind of word
;   out:   nothing
proc order_enter_step
    mov     [rdi + place.step], si
    cmp     esi, BY_BYTES
    ja      .per
.direct:
    offset_at rax, order_words, rsi
.chosen:
    mov     [rdi + place.word], rax
    ret

    ; The first column starts at the same offset in every key.
.per:
    sub     esi, BY_PER
    cmp     word [rdi + place.column], 0
    je      .direct
    lea     rax, [order_per_word]
    jmp     .chosen
endproc
