; The routines of a state that is one signed integer: a count, a value, or a sum
; of values or of their squares. Its degree gives its unit: that of a value, to
; the power of 0, 1 or 2.

%include "include/macros.inc"
%include "1brc/aggregate/decimal.inc"
%include "1brc/aggregate/define.inc"

; A sum has up to so many more digits than its terms.
COUNT_DIGITS equ 20

; state_keep: leave a state as it is.
;   in:    nothing
;   out:   rax = 0
proc state_keep
    xor     eax, eax
    ret
endproc

; state_accept: find nothing wrong with a state.
;   in:    nothing
;   out:   eax = 1
proc state_accept
    mov     eax, 1
    ret
endproc

%macro define_merge 1
; integer_merge_N: add integers of N words to others.
;   in:    as merge_loop
proc integer_merge_%1
    merge_loop
    mov     rax, [OTHER]
    add     [STATE], rax
    %assign place 8
    %rep %1 - 1
        mov     rax, [OTHER + place]
        adc     [STATE + place], rax
        %assign place place + 8
    %endrep
    end_merge_loop
endproc
%endmacro

define_merge 1
define_merge 2
define_merge 3
define_merge 5

; integer_widen: change an integer from narrow units to wide ones.
;   in:    rdi = the wide state; rsi = state*; rdx = the narrow state
;   out:   nothing
proc integer_widen
    alias   degree, r10

    mov     degree.d, [rsi + state.degree]
    mov     ecx, [rsi + state.narrow + form.size]
    mov     esi, [rsi + state.wide + form.size]
    shr     ecx, 3
    shr     esi, 3
    call    words_extend
    jmp     .check_end
.next_degree:
    invoke  words_multiply, rdi, rsi, WIDEN_FACTOR
.check_end:
    dec     degree
    jns     .next_degree
    ret
endproc

; integer_write: write a tab and the integer; only the tab if the column has no values.
;   in:    rdi = the state; rsi = state*; rdx = state_text*
;   out:   nothing
proc integer_write
    alias   degree, r10
    save    text=rdx
    frame   ratio_size + 1 + FIGURE_ROOM
    %define field rsp + ratio_size

    mov     byte [field], TAB
    lea     rax, [field + 1]
    cmp     qword [text + state_text.values], 0
    je      .written
    mov     degree.d, [rsi + state.degree]
    mov     r8, [text + state_text.decimals]
    imul    r8, degree
    mov     r9, [shape_in_use]
    mov     r9, [r9 + shape.value_size]
    cmp     r9d, NARROW_SIZE
    je      .narrow
    mov     edx, [rsi + state.wide + form.size]
    imul    ecx, degree.d, WIDE_DECIMALS
.any_size:
    shr     edx, 3
    invoke  decimal_write_integer, &[field + 1], rdi, rdx, rcx, r8
.written:
    lea     rsi, [field]
    mov     rdx, rax
    sub     rdx, rsi
    invoke  [text + state_text.append], [text + state_text.target]
    restore
    ret

.narrow:
    mov     r11d, [rsi + state.narrow + form.size]
    imul    ecx, degree.d, NARROW_DECIMALS
    mov     rax, [rdi]
    cqo
    xor     rdx, [rdi + r11 - 8]
    xchg    rdx, r11
    cmp     degree, 1
    jne     .any_size
    cmp     edx, NARROW_SIZE
    je      .small
    cmp     edx, 2 * NARROW_SIZE
    jne     .any_size
    test    r11, r11                    ; is the high word only the sign?
    jnz     .any_size
.small:
    invoke  decimal_write_form, &[field + 1], rsp, 1, FORM_SMALL, r8
    jmp     .written
    %undef field
endproc

; integer_read: read what integer_write writes.
;   in:    rdi = the wide state, cleared; rsi = state*; rdx = state_text*
;   out:   eax = 1
;   fails: eax = 0
proc integer_read
    alias   count, r12      ; of the result's words
    save    text=rdx, result=rdi, count
    frame   RATIO_WORDS * 8

    mov     rdi, [text + state_text.cursor]
    cmp     byte [rdi], TAB
    jne     .bad
    inc     rdi
    mov     [text + state_text.cursor], rdi
    cmp     qword [text + state_text.values], 0
    je      .done

    mov     count.d, [rsi + state.wide + form.size]
    shr     count.d, 3
    mov     ecx, [rsi + state.degree]
    imul    edx, ecx, VALUE_DIGITS
    imul    r8d, ecx, WIDE_DECIMALS
    imul    rcx, [text + state_text.decimals]
    cmp     count.d, WIDE_SIZE / 8
    je      .has_digits
    add     edx, COUNT_DIGITS           ; it is a sum
.has_digits:
    invoke  decimal_read, rdi, rsp, rdx, rcx, r8
    test    rax, rax
    jz      .bad
    mov     [text + state_text.cursor], rax
    invoke  words_extend, result, count, rsp, RATIO_WORDS ; so few digits always fit
.done:
    mov     eax, 1
    restore
    ret

.bad:
    xor     eax, eax
    restore
    ret
endproc

; integer_is_within: tell whether so many values can add up to an integer. Each is
; below 10^19, so no sum of checked states can overflow while its count does not.
;   in:    rdi = the wide state; rsi = state*; r8 = the count of values, above 0
;   out:   eax = 1 or 0
proc integer_is_within
    save    degree, values=r8
    frame   RATIO_WORDS * 8

    mov     degree.d, [rsi + state.degree]
    mov     ecx, [rsi + state.wide + form.size]
    shr     ecx, 3
    invoke  words_extend, rsp, RATIO_WORDS, rdi, rcx
    call    words_absolute
    call    words_trim
    imul    rdx, degree, -(VALUE_DIGITS + WIDE_DECIMALS)
    call    words_scale
    xor     eax, eax
    cmp     rsi, 1
    jne     .done
    cmp     [rdi], values
    setb    al
.done:
    restore
    ret
endproc
