; The fields of a partial's lines. Every line ends with LF, which no field
; takes, so these routines need no limit.
;
; The checksum finds damage, but anyone can write a partial with a good one. So
; a row must also be one that real values could have made, which is what keeps
; sums within their 192 bits.

%include "include/macros.inc"
%include "runtime/number.inc"
%include "1brc/output/key.inc"
%include "1brc/partial/partial.inc"
%include "1brc/aggregate/stats.inc"

; The most digits before the point.
VALUE_DIGITS equ 19
SUM_DIGITS   equ 39

; Here every figure is a signed number of three words.
WIDE equ 24

struc figures
    .min:   resb WIDE
    .max:   resb WIDE
    .sum:   resb WIDE
    .count: resq 1
endstruc

section .rodata
align 8, db 0
powers_of_ten:
%assign power 1
%rep STATS_DECIMALS + 1
    dq      power
    %assign power power * 10
%endrep

; load_wide ADDRESS, and the others: work on the number in r11:r10:r9.
%macro load_wide 1
    mov     r9, [%1]
    mov     r10, [%1 + 8]
    mov     r11, [%1 + 16]
%endmacro

%macro add_wide 1
    add     r9, [%1]
    adc     r10, [%1 + 8]
    adc     r11, [%1 + 16]
%endmacro

%macro subtract_wide 1
    sub     r9, [%1]
    sbb     r10, [%1 + 8]
    sbb     r11, [%1 + 16]
%endmacro

; multiply_wide FACTOR: by an unsigned word. Clobbers rax and rdx.
%macro multiply_wide 1
    imul    r11, %1
    mov     rax, r10
    mul     %1
    mov     r10, rax
    add     r11, rdx
    mov     rax, r9
    mul     %1
    mov     r9, rax
    add     r10, rdx
    adc     r11, 0
%endmacro

; partial_read_key: read the columns of a key, each after a tab, and join them
; as table.inc says.
;   in:    rdi = text; rsi = the size of its line; rdx = the number of columns
;   out:   rax = the byte after them; rdx = the key, in key_reserve's space; rcx = its size
;   fails: rax = 0
proc partial_read_key
    alias   cursor,  rsi
    alias   target,  rdi
    alias   columns, r8
    alias   left,    r9
    alias   key,     r10

    push    rdi
    push    rdx
    lea     rdi, [rsi * 2]              ; a tab becomes two bytes
    call    key_reserve
    pop     columns
    pop     cursor
    mov     key, rax
    mov     target, rax
    mov     left, columns
    test    left, left
    jz      .done
.next_column:
    cmp     byte [cursor], TAB
    jne     .bad
    inc     cursor
.next_byte:
    movzx   eax, byte [cursor]
    cmp     eax, ' '
    jb      .column_ends
    inc     cursor
    cmp     eax, PARTIAL_ESCAPE
    je      .escape
.keep:
    mov     [target], al
    inc     target
    jmp     .next_byte
.column_ends:
    dec     left
    jz      .done
    mov     word [target], 0
    add     target, 2
    jmp     .next_column
.done:
    mov     rax, cursor
    mov     rdx, key
    mov     rcx, target
    sub     rcx, key
    ret

.escape:
    cmp     byte [cursor], 'x'
    jne     .bad
    xor     eax, eax
    mov     ecx, 2
.next_digit:
    inc     cursor
    movzx   edx, byte [cursor]
    sub     edx, '0'
    cmp     edx, 9
    jbe     .has_digit
    sub     edx, 'a' - '0'
    cmp     edx, 'f' - 'a'
    ja      .bad
    add     edx, 0xa
.has_digit:
    shl     eax, 4
    or      eax, edx
    loop    .next_digit
    inc     cursor
    test    eax, eax
    jnz     .keep
    cmp     columns, 1
    je      .keep
    mov     [target], al
    inc     target
    inc     eax
    jmp     .keep

.bad:
    xor     eax, eax
    ret
endproc

; partial_read_stats: read min, max, count and sum, each after a tab.
;   in:    rdi = text; rsi = the most decimals that one may have; rdx = stats* to fill
;   out:   rax = the byte after them
;   fails: rax = 0
proc partial_read_stats
    alias   decimals, rbx
    alias   result,   rbp
    save    decimals, result
    frame   figures_size

    mov     decimals, rsi
    mov     result, rdx
    mov     edx, VALUE_DIGITS
    lea     rcx, [rsp + figures.min]
    call    partial_read_figure
    jz      .done
    mov     rdi, rax
    mov     rsi, decimals
    mov     edx, VALUE_DIGITS
    lea     rcx, [rsp + figures.max]
    call    partial_read_figure
    jz      .done

    cmp     byte [rax], TAB
    jne     .bad
    lea     rdi, [rax + 1]
    call    number_read
    test    rdx, rdx
    jz      .bad
    mov     [rsp + figures.count], rax

    mov     rdi, rdx
    mov     rsi, decimals
    mov     edx, SUM_DIGITS
    lea     rcx, [rsp + figures.sum]
    call    partial_read_figure
    jz      .done
    mov     rsi, rax
    mov     rdi, rsp
    call    partial_is_possible
    test    eax, eax
    jz      .done

    movdqu  xmm0, [rsp + figures.min]
    movdqu  [result + stats.min], xmm0
    movdqu  xmm0, [rsp + figures.max]
    movdqu  [result + stats.max], xmm0
    movdqu  xmm0, [rsp + figures.sum]
    movdqu  [result + stats.sum], xmm0
    movdqu  xmm0, [rsp + figures.sum + 16]      ; with the count, in both layouts
    movdqu  [result + stats.sum + 16], xmm0
    mov     rax, rsi
.done:
    restore
    ret

.bad:
    xor     eax, eax
    jmp     .done
endproc

; partial_is_possible: tell whether some values have these figures. One is the
; minimum, one the maximum, and the others lie between.
;   in:    rdi = figures*
;   out:   eax = 1 or 0; rsi is kept
proc partial_is_possible
    alias   others, rcx

    mov     others, [rdi + figures.count]
    sub     others, 1
    jc      .impossible
    load_wide rdi + figures.max
    subtract_wide rdi + figures.min
    jl      .impossible

    load_wide rdi + figures.max
    multiply_wide others
    add_wide rdi + figures.min
    subtract_wide rdi + figures.sum
    jl      .impossible

    ; The least sum, less one, must be below the sum.
    load_wide rdi + figures.min
    multiply_wide others
    add_wide rdi + figures.max
    stc
    sbb     r9, [rdi + figures.sum]
    sbb     r10, [rdi + figures.sum + 8]
    sbb     r11, [rdi + figures.sum + 16]
    jge     .impossible
    mov     eax, 1
    ret

.impossible:
    xor     eax, eax
    ret
endproc

; partial_read_figure: read a tab and a number with an optional minus and point.
;   in:    rdi = text; rsi, rdx = the most digits after and before the point;
;          rcx = where the number goes, in the units of stats.inc
;   out:   rax = the byte after it; the flags of `test rax, rax`
;   fails: rax = 0
proc partial_read_figure
    alias   cursor,   rdi
    alias   result,   rbx
    alias   decimals, rbp
    alias   negative, r12
    save    result, decimals, negative

    mov     result, rcx
    mov     decimals, rsi
    cmp     byte [cursor], TAB
    jne     .bad
    xor     negative.d, negative.d
    cmp     byte [cursor + 1], '-'
    sete    negative.b
    lea     cursor, [cursor + 1 + negative]
    xor     r9d, r9d
    xor     r10d, r10d
    xor     r11d, r11d
    mov     rsi, rdx
    call    partial_read_digits
    jae     .bad
    xor     eax, eax
    cmp     byte [cursor], '.'
    jne     .scale
    inc     cursor
    mov     rsi, decimals
    call    partial_read_digits
    jae     .bad
.scale:
    neg     rax
    lea     rcx, [powers_of_ten + STATS_DECIMALS * 8]
    mov     rcx, [rcx + rax * 8]
    multiply_wide rcx

    neg     negative
    xor     r9, negative
    xor     r10, negative
    xor     r11, negative
    sub     r9, negative
    sbb     r10, negative
    sbb     r11, negative
    mov     [result], r9
    mov     [result + 8], r10
    mov     [result + 16], r11
    mov     rax, cursor
    test    rax, rax
    restore
    ret

.bad:
    xor     eax, eax
    restore
    ret
endproc

; partial_read_digits: append digits to the number in r11:r10:r9.
;   in:    rdi = text; rsi = the most digits that may be there
;   out:   rdi = the byte after them; rax = their count; the carry flag is set
;   fails: the carry flag is clear, for none or too many
proc partial_read_digits
    alias   cursor, rdi
    alias   count,  r8

    xor     count.d, count.d
    mov     ecx, 10
.next_digit:
    movzx   eax, byte [cursor]
    sub     eax, '0'
    cmp     eax, 9
    ja      .done
    multiply_wide rcx
    movzx   eax, byte [cursor]
    sub     eax, '0'
    add     r9, rax
    adc     r10, 0
    adc     r11, 0
    inc     cursor
    inc     count
    jmp     .next_digit
.done:
    mov     rax, count
    dec     count
    cmp     count, rsi
    ret
endproc
