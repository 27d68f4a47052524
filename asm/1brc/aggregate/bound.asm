; Comparing a figure with a number. A sum may have 39 digits, and a mean has no end of decimals,
; so the number is not read as a value is: all its digits count. The figure is scaled to the
; number's last decimal and rounded down, and whether that lost anything breaks a tie.

%include "include/macros.inc"
%include "runtime/number.inc"
%include "1brc/aggregate/bound.inc"
%include "1brc/aggregate/shape.inc"

; bound_read: read a number such as -12, 0.50, .5 or 1e6.
;   in:    rdi = bound*, zeroed; rsi, rdx = start and end of the text, after which no digit follows
;   out:   eax = 1, or 0 for any other text
proc bound_read
    save    self=rdi, cursor=rsi, limit=rdx, digits, has_point
    call    bound_read_sign
    mov     [self + bound.sign], rax
    xor     digits.d, digits.d
    xor     has_point.d, has_point.d
    dec     cursor
.next_byte:
    inc     cursor
    cmp     cursor, limit
    jae     .has_exponent
    movzx   r10d, byte [cursor]
    cmp     r10d, '.'
    je      .point
    sub     r10d, '0'
    cmp     r10d, 9
    ja      .exponent
    cmp     digits, BOUND_DIGITS
    je      .other
    inc     digits
    add     [self + bound.decimals], has_point
    invoke  words_multiply, &[self + bound.magnitude], RATIO_WORDS, 10
    add     [rdi], r10
.carry:
    lea     rdi, [rdi + 8]
    adc     qword [rdi], 0
    jc      .carry
    jmp     .next_byte
.point:
    bts     has_point, 0
    jnc     .next_byte
.other:
    xor     eax, eax
    restore
    ret

.exponent:
    movzx   eax, byte [cursor]
    or      eax, LOWER_CASE_BIT
    cmp     eax, 'e'
    jne     .other
    inc     cursor
    call    bound_read_sign
    push    rax
    invoke  number_read, cursor
    pop     rcx
    cmp     rdx, limit
    jne     .other
    cmp     rax, BOUND_DIGITS + BOUND_DECIMALS
    ja      .other
    imul    rax, rcx
    sub     [self + bound.decimals], rax
.has_exponent:
    mov     rax, [self + bound.decimals]
    add     rax, BOUND_DECIMALS
    cmp     rax, 2 * BOUND_DECIMALS
    ja      .other
    test    digits, digits
    jz      .other
    invoke  bound_finish, self
    mov     eax, 1
    restore
    ret
endproc

; bound_read_sign: pass a plus or a minus.
;   in:    rbp = the cursor
;   out:   rbp = the cursor; rax = -1 after a minus, else 1
proc bound_read_sign
    alias   cursor, rbp
    mov     eax, 1
    cmp     byte [cursor], '+'
    je      .pass
    cmp     byte [cursor], '-'
    jne     .done
    neg     rax
.pass:
    inc     cursor
.done:
    ret
endproc

; bound_of_value: make a bound of a wide value.
;   in:    rdi = bound*, zeroed; rsi, rdx = the value's low and high half
proc bound_of_value
    mov     [rdi + bound.magnitude], rsi
    mov     [rdi + bound.magnitude + 8], rdx
    mov     qword [rdi + bound.decimals], WIDE_DECIMALS
    invoke  words_absolute, rdi, WIDE_SIZE / 8
    or      rax, 1
    mov     [rdi + bound.sign], rax
    jmp     bound_finish
endproc

; bound_finish: work out the rest of a bound.
;   in:    rdi = bound*, with its magnitude, its decimals, and a sign of 1 or -1
proc bound_finish
    save    self=rdi
    frame   ROOT_WORDS * 8
    invoke  words_square, &[self + bound.square], RATIO_WORDS, &[self + bound.magnitude]
    invoke  words_extend, rsp, rsi, &[self + bound.magnitude], rsi
    call    words_trim
    cmp     qword [rsp + (rsi - 1) * 8], 0
    jne     .has_sign
    mov     qword [self + bound.sign], 0
.has_sign:
    mov     edx, NARROW_DECIMALS
    sub     rdx, [self + bound.decimals]
    call    words_scale
    dec     rsi
    or      rax, rsi
    jnz     .done
    or      rax, [rsp]
    js      .done
    imul    rax, [self + bound.sign]
    mov     [self + bound.narrow], rax
    mov     qword [self + bound.is_narrow], 1
.done:
    restore
    ret
endproc

; bound_compare: compare a figure of an entry with a bound.
;   in:    rdi = entry*; rsi = figure*; rdx = bound*
;   out:   eax = -1, 0 or 1 for a figure below, at or above it; or BOUND_NO_VALUE
proc bound_compare
    save    self=rdx
    frame   ratio_size
    invoke  figure_finish, rsp, rdi, rsi
    cmp     ecx, FORM_NONE
    je      .none
    cmp     ecx, FORM_SMALL
    ja      .large
    cmp     qword [self + bound.is_narrow], 0
    je      .large

    ; Both sides become products of two words, in narrow units.
    cmp     ecx, FORM_SMALL
    je      .small
    mov     ecx, NARROW_ONE
    mul     rcx
    mov     rsi, rax
    mov     rdi, rdx
    mov     eax, 1
    jmp     .multiply
.small:
    mov     rsi, rax
    mov     rdi, rax
    sar     rdi, 63
    mov     rax, rdx
.multiply:
    imul    qword [self + bound.narrow]
    sub     rsi, rax
    sbb     rdi, rdx
    or      rsi, rdi
    setnz   al
    movzx   eax, al
    sar     rdi, 63
    or      eax, edi
    restore
    ret

.large:
    invoke  ratio_from_form, rsp
    invoke  bound_compare_ratio, rdi, ecx, self
    restore
    ret
.none:
    mov     eax, BOUND_NO_VALUE
    restore
    ret
endproc

; bound_compare_ratio: compare a figure of any size with a bound.
;   in:    rdi = ratio*; esi = FORM_RATIO or FORM_ROOT; rdx = bound*
;   out:   eax = -1, 0 or 1
proc bound_compare_ratio
    save    self=rdx, other, lost, sign
    frame   ROOT_WORDS * 8
    lea     other, [self + bound.magnitude]
    mov     rdx, [self + bound.decimals]
    cmp     esi, FORM_ROOT
    jne     .scale
    lea     other, [self + bound.square]
    add     rdx, rdx
.scale:
    invoke  ratio_floor, rdi, rsp, rdx, 1
    mov     lost, rax
    or      rdx, 1
    or      rax, [rsp + (rsi - 1) * 8]
    cmovz   rdx, rax
    mov     sign, rdx
    mov     eax, 1
    cmp     sign, [self + bound.sign]
    jg      .done
    jl      .below

    cmp     rsi, RATIO_WORDS            ; no bound fills its last word
    jae     .by_sign
    mov     qword [rsp + rsi * 8], 0
    invoke  words_extend, rsp, RATIO_WORDS, rsp, &[rsi + 1]
    invoke  words_compare, rdi, rsi, other
    jnz     .by_sign
    test    lost, lost
    setnz   al
.by_sign:
    imul    eax, sign.d
.done:
    restore
    ret

.below:
    neg     eax
    jmp     .done
endproc
