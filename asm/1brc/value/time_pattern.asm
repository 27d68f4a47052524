; Making a pattern of one time, by which the others that are written like it are read fast.
; The digits of its fields may be any. Every other byte must be the same, so a month's name,
; a PM or an offset means what the parser found it to mean.

%include "include/macros.inc"
%include "1brc/value/digits.inc"
%include "1brc/value/number.inc"
%include "1brc/value/time_pattern.inc"

HALF equ 16

; The pairs of the year come first, so those of each later grain have this number.
%define PAIR_OF(grain) ((grain) + 1)

GRAIN_MICROSECOND equ GRAIN_SECOND + NARROW_DECIMALS

; Numbers of these sizes may be dates like 202601312359.
PACKED_SIZES equ 1 << 12 | 1 << 14

section .rodata
; From SHAPE_SIZE - n on: n times 0, and then 0xff.
shape_beyond:
    times SHAPE_SIZE db 0
    times SHAPE_SIZE db 0xff

; time_pattern_open: let some bytes be any digits, and make them digits of the pairs.
;   in:    rdi = time_shape*; rax = the index after the last byte; r9 = that after the last
;          digit of the pairs; ecx = how many, above 0
;   keeps: all but rax, rcx and r9
proc time_pattern_open
.next_digit:
    dec     eax
    dec     r9d
    mov     byte [rdi + time_shape.lowest + rax], '0'
    mov     byte [rdi + time_shape.spans + rax], 9
    mov     [rdi + time_shape.places + r9], al
    dec     ecx
    jnz     .next_digit
    ret
endproc

; time_pattern_make: fill in a pattern, but for its shape's length and shift.
;   in:    rdi = time_pattern*; rsi = the moment* of a text; rdx = that text; rcx = its size
;   out:   eax = 1, or 0 if such texts are left to time_parse
;   reads: SHAPE_SIZE bytes of the text
proc time_pattern_make
    alias   self,  rdi
    alias   found, rsi                  ; moment*
    alias   text,  rdx
    xor     eax, eax
    cmp     rcx, SHAPE_SIZE
    ja      .done
    lea     r11, [shape_beyond + SHAPE_SIZE]
    sub     r11, rcx
    pcmpeqb xmm1, xmm1
    %assign at 0
    %rep SHAPE_SIZE / HALF
        movdqu  xmm0, [text + at]
        movdqu  [self + time_shape.lowest + at], xmm0
        movdqu  xmm0, [r11 + at]
        movdqu  [self + time_shape.spans + at], xmm0
        movdqu  [self + time_shape.places + at], xmm1
        %assign at at + HALF
    %endrep
    mov     [self + time_shape.given], rax
    mov     [self + time_shape.given + 8], rax
    mov     [self + time_pattern.read], rax

    mov     eax, [found + moment.ends + (GRAIN_SECOND + 1) * 4]
    test    eax, eax
    cmovz   eax, [found + moment.ends + GRAIN_SECOND * 4]
    mov     [self + time_pattern.fine_end], rax
    mov     [self + time_pattern.fine_start], rax
    movzx   ecx, byte [found + moment.grain]
    sub     ecx, GRAIN_MICROSECOND
    jle     .has_fine
    sub     [self + time_pattern.fine_start], rcx
.has_fine:
    cmp     byte [found + moment.is_number], 0
    jne     time_pattern_of_number
    add     ecx, NARROW_DECIMALS
    jle     time_pattern_of_fields
    lea     r9d, [rcx + 2 * PAIR_OF(GRAIN_SECOND + 1)]
    call    time_pattern_open
    jmp     time_pattern_of_fields
.done:
    ret
endproc

; time_pattern_of_fields: finish time_pattern_make, from the seconds up.
proc time_pattern_of_fields
    alias   self,  rdi
    alias   found, rsi
    alias   text,  rdx
    alias   grain, r8
    mov     grain.d, GRAIN_SECOND
.next_field:
    mov     eax, [found + moment.ends + grain * 4]
    test    eax, eax
    jz      .given
    lea     r9d, [PAIR_OF(grain + 1) * 2]
    mov     ecx, 4
    test    grain.d, grain.d
    jz      .open
    mov     ecx, 1
    cmp     eax, ecx
    je      .open
    movzx   r11d, byte [text + rax - 2]
    sub     r11d, '0'
    cmp     r11d, 9 + 1
    adc     ecx, 0
.open:
    call    time_pattern_open
.advance:
    dec     grain.d
    jns     .next_field
    mov     eax, 1
    ret

.given:
    mov     eax, [found + moment.fields + grain * 4]
    mov     cl, 100
    div     cl
    movzx   ecx, ah
    mov     [self + time_shape.given + PAIR_OF(grain) * 2], cx
    add     [self + time_shape.given], al ; only a year has hundreds
    jmp     .advance
endproc

; time_pattern_of_number: finish time_pattern_make for Unix time. With as many digits, of which
; the first is not 0, another has the same unit.
proc time_pattern_of_number
    alias   self,  rdi
    alias   found, rsi
    alias   whole, r8
    xor     eax, eax
    cmp     [found + moment.offset], eax
    jne     .done
    cmp     byte [rdx], '1'
    jb      .done
    mov     whole.d, [found + moment.ends + GRAIN_SECOND * 4]
    mov     ecx, PACKED_SIZES
    bt      ecx, whole.d
    jc      .done
    mov     rcx, [self + time_pattern.fine_end]
    cmp     rcx, whole
    je      .next_digit
    cmp     whole, UNIX_SECONDS_DIGITS
    ja      .done
.next_digit:
    dec     ecx
    cmp     ecx, whole.d
    je      .next_digit
    mov     byte [self + time_shape.lowest + rcx], '0'
    mov     byte [self + time_shape.spans + rcx], 9
    test    ecx, ecx
    jnz     .next_digit
    inc     byte [self + time_shape.lowest]
    dec     byte [self + time_shape.spans]

    mov     ecx, GRAIN_MICROSECOND
    sub     cl, [found + moment.grain]
    cmovb   ecx, eax
    lea     rax, [words_powers]
    mov     rax, [rax + rcx * 8]
    mov     [self + time_pattern.scale], rax
    lea     rax, [time_pattern_read_numbers]
    mov     [self + time_pattern.read], rax
    mov     eax, 1
.done:
    ret
endproc

; time_pattern_read_numbers: read Unix times.
;   in:    as simd/times.inc says, with a time_pattern*
;   out:   likewise
;   reads: also 8 bytes past each text
proc time_pattern_read_numbers
    alias   self,     rdx
    alias   list,     r8
    alias   count,    r9
    alias   texts,    r10
    alias   text,     r11
    save    index, declined
    mov     list, rdi
    mov     count, rsi
    mov     texts, rcx
    movdqu  xmm2, [self + time_shape.lowest]
    movdqu  xmm3, [self + time_shape.lowest + HALF]
    movdqu  xmm4, [self + time_shape.spans]
    movdqu  xmm5, [self + time_shape.spans + HALF]
    pxor    xmm6, xmm6
    xor     index.d, index.d
    xor     declined.d, declined.d
.next_text:
    mov     text, [texts + text_list.starts + index * 8]
    movdqu  xmm0, [text]
    movdqu  xmm1, [text + HALF]
    psubb   xmm0, xmm2
    psubb   xmm1, xmm3
    psubusb xmm0, xmm4
    psubusb xmm1, xmm5
    por     xmm0, xmm1
    pcmpeqb xmm0, xmm6
    pmovmskb eax, xmm0
    mov     ecx, [texts + text_list.sizes + index * 4]
    xor     ecx, [self + time_shape.length]
    xor     eax, (1 << HALF) - 1
    or      eax, ecx
    jnz     .decline

    mov     rsi, [self + time_pattern.fine_start]
    invoke  digits_gather, text, &[text + rsi]
    inc     rdi
    cmp     rdi, rsi
    jae     .gathered
    call    digits_gather
.gathered:
    imul    rax, [self + time_pattern.scale]
    add     rax, [self + time_shape.shift]
    mov     [list + number_list.values + index * 8], rax
.advance:
    inc     index
    cmp     index, count
    jb      .next_text
    mov     rax, declined
    restore
    ret

.decline:
    mov     [list + number_list.declined + declined], index.b
    inc     declined
    jmp     .advance
endproc

; time_pattern_fine: read the digits that a pattern's routine leaves out.
;   in:    rdi = time_pattern*; rsi = a text
;   out:   rax = their wide value
;   reads: 3 bytes from .fine_start
;   keeps: all but rax, rcx and rdx
proc time_pattern_fine
    xor     eax, eax
    mov     rcx, [rdi + time_pattern.fine_start]
    %rep FRACTION_DIGITS - NARROW_DECIMALS
        cmp     rcx, [rdi + time_pattern.fine_end]
        sbb     edx, edx
        and     dl, [rsi + rcx]
        and     edx, 0x0f
        imul    eax, 10
        add     eax, edx
        inc     ecx
    %endrep
    imul    rax, WIDE_ONE / NANOSECONDS
    ret
endproc
