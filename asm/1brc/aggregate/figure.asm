; Figures: the text and the order of what an aggregate's `finish` works out.

%include "include/macros.inc"
%include "1brc/aggregate/decimal.inc"
%include "1brc/aggregate/shape.inc"
%include "1brc/aggregate/share.inc"

; figure_finish: work out a figure of an entry.
;   in:    rdi = ratio*; rsi = entry*; rdx = figure*
;   out:   ecx = a form, and the figure where that form has it
proc figure_finish
    alias   offsets_of_subject, rcx
    alias   values,             r8

    mov     values, [rsi + entry.rows]
    mov     offsets_of_subject, [rdx + figure.subject]
    test    offsets_of_subject, offsets_of_subject
    js      .rows
    mov     r9, [shape_in_use]
    imul    offsets_of_subject, SUBJECT_STATES * 4
    lea     offsets_of_subject, [r9 + shape.offsets + offsets_of_subject]
    mov     r9, [r9 + shape.value_size]
    movsxd  rax, dword [offsets_of_subject + AGGREGATE_COUNT * 4]
    test    eax, eax
    jz      .has_values
    sub     values, [rsi + rax]
.has_values:
    invoke  aggregate_at, [rdx + figure.aggregate], rsi, rdx, rcx, r8, r9, rdi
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
    cmp     qword [rdx + figure.aggregate], AGGREGATE_SHARE
    je      share_of_rows
    mov     rax, values
    mov     ecx, FORM_COUNT
    ret
endproc

; figure_write: write a figure of an entry; nothing if it has no value.
;   in:    rdi = FIGURE_ROOM bytes; rsi = entry*; rdx = figure*; rcx = decimals, up
;          to FIGURE_MAX_DECIMALS, which a count ignores
;   out:   rax = the end of the text
proc figure_write
    save    text=rdi, decimals=rcx
    frame   ratio_size
    invoke  figure_finish, rsp, rsi, rdx
    invoke  decimal_write_form, text, rsp, rdx, rcx, decimals
    restore
    ret
endproc

; figure_write_stretched: the same, but a figure that would falsely print as zero gets the decimals
; that show it, and EXTRA_DECIMALS more. The least is a share, of about 10^-73.
;   in:    as figure_write
;   out:   rax = the end of the text
proc figure_write_stretched
    save    text=rdi, row=rsi, wanted=rdx, decimals=rcx
    call    figure_write
    cmp     byte [text], '0'
    jne     .done
    invoke  figure_shows_zero, text, rax
    jne     .done
    push    rax
    invoke  figure_is_zero, row, wanted
    pop     rax
    je      .done
.next_decimal:
    inc     decimals
    invoke  figure_write, text, row, wanted, decimals
    invoke  figure_shows_zero, text, rax
    je      .next_decimal
    add     decimals, EXTRA_DECIMALS
    invoke  figure_write, text, row, wanted, decimals
.done:
    restore
    ret
endproc

; figure_shows_zero: tell whether a figure's text has digits, and all are zeros.
;   in:    rdi, rsi = its start and end
;   out:   ZF is set if so; rax is kept
proc figure_shows_zero
    cmp     rdi, rsi
    je      .no
.next_byte:
    cmp     byte [rdi], '0'
    ja      .done
    inc     rdi
    cmp     rdi, rsi
    jb      .next_byte
.done:
    ret

.no:
    test    rsi, rsi
    ret
endproc

; figure_is_zero: tell whether a figure of an entry has a value, and that is just 0.
;   in:    rdi = entry*; rsi = figure*
;   out:   ZF is set if so
proc figure_is_zero
    frame   ratio_size
    invoke  figure_finish, rsp, rdi, rsi
    cmp     ecx, FORM_SMALL
    ja      .ratio
    cmp     ecx, FORM_COUNT
    sbb     ecx, ecx                    ; all ones for FORM_NONE
    or      rax, rcx
    restore
    ret

.ratio:
    xor     eax, eax
    mov     ecx, RATIO_WORDS
.next_word:
    or      rax, [rsp + ratio.numerator + (rcx - 1) * 8]
    dec     ecx
    jnz     .next_word
    test    rax, rax
    restore
    ret
endproc

; figure_order: sum a figure up in a word, for sorting.
;   in:    rdi = entry*; rsi = figure*
;   out:   rax = an unsigned word that never falls as the figure rises; 0 only for no value
proc figure_order
    frame   ratio_size

    invoke  figure_finish, rsp, rdi, rsi
    cmp     ecx, FORM_COUNT
    ja      .number
    jb      .none
    add     rax, 1
    sbb     rax, 0                      ; the greatest count stays the greatest
    restore
    ret
.number:
    invoke  ratio_order, rsp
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
    alias   form, r12                   ; these three are the second entry's
    save    wanted=rdx, first=rdi, form, numerator, divisor
    frame   2 * ratio_size

    invoke  figure_finish, &[rsp + ratio_size], rsi, rdx
    mov     form.d, ecx
    mov     numerator, rax
    mov     divisor, rdx
    invoke  figure_finish, rsp, first, wanted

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
    invoke  ratio_from_form, rsp
    mov     rax, numerator
    invoke  ratio_from_form, &[rsp + ratio_size], rsi, divisor, form.d
    invoke  ratio_compare, rsp, rdi
    restore
    ret
endproc
