; Exact figures: making them from states, rounding them, and ordering them.
;
; A divisor is kept as its factors, each one word, since dividing by one after
; the other rounds down just as dividing by their product does. So only the total
; of a share may need a division by several words.

%include "include/macros.inc"
%include "1brc/aggregate/ratio.inc"
%include "1brc/aggregate/shape.inc"
%include "1brc/aggregate/share.inc"

; ratio_of_value: make a figure of one value.
;   in:    rdi = ratio*; rsi = the value's address; r9 = its size
;   out:   ecx = a form, and the figure where that form has it
proc ratio_of_value
    cmp     r9d, NARROW_SIZE
    jne     .wide
    mov     rax, [rsi]
    mov     edx, 1
    mov     ecx, FORM_SMALL
    ret

.wide:
    mov     edx, WIDE_SIZE / 8
    jmp     ratio_load
endproc

; ratio_of_sum: make a figure of a sum, which is one word longer than a value.
;   in:    rdi = ratio*; rsi = the sum's address; r8 = a divisor; r9 = the size of a value
;   out:   ecx = a form, and the figure where that form has it
proc ratio_of_sum
    cmp     r9d, NARROW_SIZE
    jne     .large
    mov     rax, [rsi]
    cqo
    cmp     rdx, [rsi + 8]
    jne     .large
    mov     rdx, r8
    test    rdx, rdx
    js      .large
    mov     ecx, FORM_SMALL
    ret

.large:
    push    r8
    lea     edx, [r9 + 8]
    shr     edx, 3
    call    ratio_load
    pop     qword [rdi + ratio.divisors]
    ret
endproc

; ratio_load: make a ratio of an integer in the units of a value.
;   in:    rdi = ratio*; rsi = a signed integer; rdx = its count of words; r9 = the size of a value
;   out:   ecx = FORM_RATIO; rdi is kept, and rsi = RATIO_WORDS, for the words_ routines
proc ratio_load
    mov     eax, NARROW_DECIMALS
    mov     ecx, WIDE_DECIMALS
    cmp     r9d, NARROW_SIZE
    cmovne  eax, ecx
    mov     [rdi + ratio.decimals], rax
    mov     qword [rdi + ratio.divisors], 1
    mov     qword [rdi + ratio.divisors + 8], 1
    mov     qword [rdi + ratio.whole], 0
    invoke  words_extend, rdi, RATIO_WORDS, rsi, rdx
    mov     ecx, FORM_RATIO
    ret
endproc

; ratio_from_form: put a figure that came in registers into a ratio.
;   in:    rdi = ratio*; ecx = a form other than FORM_NONE, with rax and rdx
;   out:   ecx = FORM_RATIO or FORM_ROOT; rdi is kept
proc ratio_from_form
    cmp     ecx, FORM_SMALL
    ja      .done
    mov     r9d, NARROW_SIZE
    jb      .count
    push    rdx
    push    rax
    invoke  ratio_load, rdi, rsp, 1
    pop     rax
    pop     qword [rdi + ratio.divisors]
.done:
    ret

.count:
    push    0
    push    rax
    invoke  ratio_load, rdi, rsp, 2
    add     rsp, 16
    mov     qword [rdi + ratio.decimals], 0
    ret
endproc

; ratio_floor: work out |ratio| * factor * 10^exponent, rounded down.
;   in:    rdi = ratio*; rsi = ROOT_WORDS words for the result; rdx = the exponent; rcx = the factor
;   out:   rdi, rsi = the result; rax = 0 if it is exact; rdx = -1 if the ratio is negative, else 0
proc ratio_floor
    save    source=rdi, exponent=rdx, lost, sign

    sub     exponent, [source + ratio.decimals]
    mov     r10, rcx
    mov     rdi, rsi
    mov     esi, RATIO_WORDS
    invoke  words_extend, rdi, rsi, source, esi
    call    words_absolute
    mov     sign, rax
    call    words_trim
    invoke  words_multiply, rdi, rsi, r10
    mov     [rdi + rsi * 8], rax
    inc     rsi
    call    words_trim

    invoke  words_scale, rdi, rsi, exponent
    mov     lost, rax
    invoke  words_divide, rdi, rsi, [source + ratio.divisors]
    or      lost, rax
    invoke  words_divide, rdi, rsi, [source + ratio.divisors + 8]
    mov     rdx, [source + ratio.whole]
    test    rdx, rdx
    jz      .divided
    or      lost, rax
    invoke  words_divide_long, rdi, rsi, &[rdx + whole.words], [rdx + whole.count]
.divided:
    or      rax, lost
    mov     rdx, sign
    restore
    ret
endproc

; ratio_round: round a figure to nearest, with ties towards +infinity.
;
; Let h be the number of whole half units in the magnitude. Then the result is
; (h + 1) / 2, or h / 2 for a negative figure that is just h half units. For a
; root, h is the integer root of the ratio times 4.
;   in:    rdi = ratio*; esi = FORM_RATIO or FORM_ROOT; rdx = decimals;
;          rcx = ROOT_WORDS words for the magnitude, in units of the last decimal
;   out:   rax = their count; rdx = -1 if the figure is negative, else 0
proc ratio_round
    save    sign, adding

    mov     adding.d, 1
    cmp     esi, FORM_ROOT
    mov     rsi, rcx
    je      .root
    invoke  ratio_floor, rdi, rsi, rdx, 2
    mov     sign, rdx
    test    rax, rax
    jnz     .halve
    add     adding, sign
.halve:
    mov     qword [rdi + rsi * 8], 0
    inc     rsi
    mov     rax, rdi
.carry:
    add     [rax], adding
    lea     rax, [rax + 8]
    jc      .carry
    call    words_trim
    invoke  words_divide, rdi, rsi, 2
    mov     rax, rsi
    mov     rdx, sign
    restore
    ret

.root:
    add     rdx, rdx
    invoke  ratio_floor, rdi, rsi, rdx, 4
    call    words_root
    xor     sign.d, sign.d
    jmp     .halve
endproc

; ratio_order: sum a figure up in a word that never falls as the figure rises.
;
; The word is like a floating-point number, cut off instead of rounded. Of the
; magnitude in wide units it has the bit length, 9 bits, and the 53 bits after
; the leading one. That is added to 2^63, or subtracted for a negative figure.
; A root ranks as its square does.
;   in:    rdi = ratio*; ecx = FORM_SMALL, FORM_RATIO or FORM_ROOT, with rax and rdx
;   out:   rax = the word, above 0
proc ratio_order
    alias   sign, r10
    frame   ROOT_WORDS * 8

    cmp     ecx, FORM_SMALL
    jne     .large
    mov     r8, rdx
    cqo
    mov     sign, rdx
    xor     rax, sign
    sub     rax, sign
    mov     rdx, WIDEN_FACTOR
    mul     rdx
    mov     [rsp], rax
    mov     [rsp + 8], rdx
    invoke  words_divide, rsp, 2, r8
    jmp     .encode
.large:
    invoke  ratio_floor, rdi, rsp, WIDE_DECIMALS, 1
    mov     sign, rdx

.encode:
    mov     rax, [rdi + rsi * 8 - 8]
    bsr     rcx, rax
    jz      .signed
    xor     edx, edx
    cmp     rsi, 1
    je      .has_two_words
    mov     rdx, [rdi + rsi * 8 - 16]
.has_two_words:
    shrd    rdx, rax, cl                ; the 64 bits after the leading one
    shl     rsi, 6
    lea     rax, [rsi + rcx - 63]       ; the bit length
    shld    rax, rdx, 53
.signed:
    xor     rax, sign
    sub     rax, sign
    btc     rax, 63
    restore
    ret
endproc

; ratio_compare: compare two ratios, by multiplying each with the other's divisors.
;   in:    rdi, rsi = ratio* of each, with the same decimals and whole; both are used up
;   out:   eax = -1, 0 or 1
proc ratio_compare
    alias   other, r10

    mov     other, rsi
    mov     esi, RATIO_WORDS
    %rep 2
        invoke  words_multiply, rdi, rsi, [other + ratio.divisors]
        invoke  words_multiply, rdi, rsi, [other + ratio.divisors + 8]
        xchg    rdi, other
    %endrep
    mov     rdx, other
    jmp     words_compare
endproc
