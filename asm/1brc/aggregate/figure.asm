; Figures: the text and the order of what an aggregate's `finish` works out.

%include "include/macros.inc"
%include "1brc/aggregate/decimal.inc"
%include "1brc/aggregate/shape.inc"

; figure_kind: tell what kind of number a figure is.
;   in:    rdi = figure*
;   out:   eax = FIGURE_COUNTED, FIGURE_EXACT or FIGURE_ROUNDED
proc figure_kind
    mov     rdi, [rdi + figure.aggregate]
    call    aggregate_at
    mov     eax, [rax + aggregate.kind]
    ret
endproc

; figure_finish: work out a figure of an entry.
;   in:    rdi = ratio*; rsi = entry*; rdx = figure*
;   out:   ecx = a form, and the figure where that form has it
proc figure_finish
    alias   offsets_of_slot, rcx
    alias   values,          r8

    mov     values, [rsi + entry.rows]
    mov     offsets_of_slot, [rdx + figure.slot]
    test    offsets_of_slot, offsets_of_slot
    js      .rows
    mov     r9, [shape_in_use]
    imul    offsets_of_slot, SLOT_STATES * 4
    lea     offsets_of_slot, [r9 + shape.offsets + offsets_of_slot]
    mov     r9, [r9 + shape.value_size]
    movsxd  rax, dword [offsets_of_slot + AGGREGATE_COUNT * 4]
    test    eax, eax
    jz      .has_values
    sub     values, [rsi + rax]
.has_values:
    mov     r10, rdi
    mov     rdi, [rdx + figure.aggregate]
    call    aggregate_at
    mov     rdi, r10
    test    values, values
    jz      .no_values
.finish:
    follow  r10, rax + aggregate.finish
    jmp     r10

.no_values:
    cmp     dword [rax + aggregate.reads_numbers], 0
    je      .finish
    mov     ecx, FORM_NONE
    ret
.rows:
    mov     rax, values
    mov     ecx, FORM_COUNT
    ret
endproc

; figure_write: write a figure of an entry; nothing if it has no value.
;   in:    rdi = FIGURE_ROOM bytes; rsi = entry*; rdx = figure*; rcx = decimals, up
;          to FIGURE_MAX_DECIMALS, which a count ignores
;   out:   rax = the end of the text
proc figure_write
    frame   ratio_size + 16

    mov     [rsp + ratio_size], rdi
    mov     [rsp + ratio_size + 8], rcx
    mov     rdi, rsp
    call    figure_finish
    mov     rdi, [rsp + ratio_size]
    mov     rsi, rsp
    mov     r8, [rsp + ratio_size + 8]
    call    decimal_write_form
    restore
    ret
endproc

; figure_order: sum a figure up in a word, for sorting.
;   in:    rdi = entry*; rsi = figure*
;   out:   rax = an unsigned word that never falls as the figure rises; 0 only for no value
proc figure_order
    frame   ratio_size

    mov     rdx, rsi
    mov     rsi, rdi
    mov     rdi, rsp
    call    figure_finish
    cmp     ecx, FORM_COUNT
    ja      .number
    jb      .none
    add     rax, 1
    sbb     rax, 0                      ; the greatest count stays the greatest
    restore
    ret
.number:
    mov     rdi, rsp
    call    ratio_order
    restore
    ret
.none:
    xor     eax, eax
    restore
    ret
endproc

; figure_compare: compare a figure of two entries by its exact value. No value
; is less than any.
;   in:    rdi, rsi = entry* of each; rdx = figure*
;   out:   eax = -1, 0 or 1
proc figure_compare
    alias   wanted,    rbx
    alias   first,     rbp
    alias   form,      r12      ; these three are the second entry's
    alias   numerator, r13
    alias   divisor,   r14
    save    wanted, first, form, numerator, divisor
    frame   2 * ratio_size

    mov     wanted, rdx
    mov     first, rdi
    lea     rdi, [rsp + ratio_size]
    call    figure_finish
    mov     form.d, ecx
    mov     numerator, rax
    mov     divisor, rdx
    mov     rdi, rsp
    mov     rsi, first
    mov     rdx, wanted
    call    figure_finish

    test    ecx, ecx
    jz      .by_form
    test    form.d, form.d
    jz      .by_form
    cmp     ecx, form.d
    jne     .by_ratio
    cmp     ecx, FORM_SMALL
    ja      .by_ratio
    jb      .by_count
    cmp     rdx, divisor
    jne     .by_ratio
    btc     rax, 63                     ; signed numbers now compare as unsigned ones
    btc     numerator, 63
.by_count:
    cmp     rax, numerator
    jmp     .by_flags
.by_form:
    cmp     ecx, form.d
.by_flags:
    seta    al
    movzx   eax, al
    sbb     eax, 0
    restore
    ret

.by_ratio:
    mov     rdi, rsp
    call    ratio_from_form
    lea     rdi, [rsp + ratio_size]
    mov     ecx, form.d
    mov     rax, numerator
    mov     rdx, divisor
    call    ratio_from_form
    mov     rsi, rdi
    mov     rdi, rsp
    call    ratio_compare
    restore
    ret
endproc
