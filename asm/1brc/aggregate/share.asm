; share: a group's percentage of all rows, or of the sum of a column.
;
; It is 100 * part / whole whatever their signs, so the shares of all groups add up to 100.
; A whole of 0 has no shares. The result stage adds the wholes up, before it chooses any rows.

%include "include/macros.inc"
%include "1brc/aggregate/define.inc"
%include "1brc/aggregate/share.inc"

PERCENT equ 100

variable share_wholes, (1 + MAX_SUBJECTS) * whole_size

define_aggregate share, "share", FIGURE_PERCENT, NEEDS(SUM)

; share_whole: find the total of a subject.
;   in:    rdi = the subject, or NO_SUBJECT for the rows
;   out:   rax = whole*
;   keeps: all but rax and r11
proc share_whole
    imul    rax, rdi, whole_size
    lea     r11, [share_wholes - NO_SUBJECT * whole_size]
    add     rax, r11
    ret
endproc

; share_add: add an entry's part to a total.
;   in:    rdi = WHOLE_WORDS words; rsi = entry*; rdx = the subject, or NO_SUBJECT for the rows
proc share_add
    cmp     rdx, NO_SUBJECT
    je      .rows
    mov     r9, [shape_in_use]
    imul    rcx, rdx, SUBJECT_STATES * 4
    lea     rcx, [r9 + shape.offsets + rcx]
    find_state rsi, SUM
    mov     rdx, [r9 + shape.value_size]
    mov     rdx, [rsi + rdx]            ; the sum's last word
    sar     rdx, 63
    mov     r8, rdx
    cmp     qword [r9 + shape.value_size], WIDE_SIZE
    jne     .has_words
    mov     r8, [rsi + 16]
.has_words:
    mov     rax, [rsi]
    mov     rcx, [rsi + 8]
    add     [rdi], rax
    adc     [rdi + 8], rcx
    adc     [rdi + 16], r8
    adc     [rdi + 24], rdx
    ret

.rows:
    mov     rax, [rsi + entry.rows]
    add     [rdi], rax
    adc     qword [rdi + 8], 0
    ret
endproc

; share_settle: make a total fit to divide by.
;   in:    rdi = whole*
proc share_settle
    invoke  words_absolute, rdi, WHOLE_WORDS
    mov     [rdi + whole.is_negative], rax
    call    words_trim
    mov     [rdi + whole.count], rsi
    ret
endproc

; share_finish: give the share of a column's sum.
;   in:    as `finish`
proc share_finish
    mov     r10, [rdx + figure.subject]
    find_state rsi, SUM
    lea     edx, [r9 + 8]
    shr     edx, 3
    invoke  ratio_load, rdi, rsi, rdx, rcx, r8, NARROW_SIZE
    pass    rdi, r10
    jmp     share_divide
endproc

; share_of_rows: give the share of the rows.
;   in:    rdi = ratio*; r8 = the entry's rows
;   out:   as `finish`
proc share_of_rows
    mov     rax, r8
    mov     ecx, FORM_COUNT
    call    ratio_from_form
    mov     qword [rdi + ratio.decimals], NARROW_DECIMALS
    pass    rdi, NO_SUBJECT
    jmp     share_divide
endproc

; share_divide: turn a part into its percentage. The units of part and whole cancel.
;   in:    rdi = ratio* with the part, and with NARROW_DECIMALS; rsi = the subject
;   out:   as `finish`
proc share_divide
    alias   total, r10
    xchg    rdi, rsi
    call    share_whole
    mov     total, rax
    invoke  words_multiply, rsi, RATIO_WORDS, PERCENT * NARROW_ONE
    cmp     qword [total + whole.is_negative], 0
    je      .has_sign
    call    words_negate
.has_sign:
    cmp     qword [total + whole.count], 1
    ja      .long
    mov     r8, [total + whole.words]
    test    r8, r8
    jz      .none
    mov     [rdi + ratio.divisors], r8
    js      .ratio

    ; The numerator is small if its other words only repeat its sign.
    mov     rax, [rdi + ratio.numerator]
    cqo
.next_word:
    cmp     rdx, [rdi + ratio.numerator + (rsi - 1) * 8]
    jne     .ratio
    dec     esi
    cmp     esi, 1
    ja      .next_word
    mov     rdx, r8
    mov     ecx, FORM_SMALL
    ret

.long:
    mov     [rdi + ratio.whole], total
.ratio:
    mov     ecx, FORM_RATIO
    ret
.none:
    mov     ecx, FORM_NONE
    ret
endproc
