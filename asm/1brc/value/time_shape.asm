; Making a shape of one time, by which a kernel reads the others that are written like it.
; The digits of its fields may be any. Every other byte must be the same, so a month's name,
; a PM or an offset means what the parser found it to mean.

%include "include/macros.inc"
%include "simd/times.inc"
%include "1brc/value/time.inc"

HALF equ 16

; The pairs of the year come first, so those of each later grain have this number.
%define PAIR_OF(grain) ((grain) + 1)
MOST_FRACTION equ 2 * (SHAPE_PAIRS - PAIR_OF(GRAIN_SECOND + 1))

section .rodata
; From SHAPE_SIZE - n on: n times 0, and then 0xff.
shape_beyond:
    times SHAPE_SIZE db 0
    times SHAPE_SIZE db 0xff

; time_shape_open: let some bytes be any digits, and make them digits of the pairs.
;   in:    rdi = time_shape*; rax = the index after the last byte; r9 = that after the last
;          digit of the pairs; ecx = how many, above 0
;   keeps: all but rax, rcx and r9
proc time_shape_open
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

; time_shape_make: fill in a shape, but for its length and its shift.
;   in:    rdi = time_shape*; rsi = the moment* of a text; rdx = that text; rcx = its size
;   out:   eax = 1, or 0 if no kernel can read such a text
;   reads: SHAPE_SIZE bytes of the text
proc time_shape_make
    alias   self,  rdi
    alias   found, rsi                  ; moment*
    alias   text,  rdx
    alias   grain, r8
    xor     eax, eax
    cmp     rcx, SHAPE_SIZE
    ja      .done
    cmp     [found + moment.is_number], al
    jne     .done
    cmp     byte [found + moment.grain], GRAIN_SECOND + MOST_FRACTION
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

    movzx   ecx, byte [found + moment.grain]
    sub     ecx, GRAIN_SECOND
    jle     .whole_seconds
    mov     eax, [found + moment.ends + (GRAIN_SECOND + 1) * 4]
    lea     r9d, [rcx + 2 * PAIR_OF(GRAIN_SECOND + 1)]
    call    time_shape_open
.whole_seconds:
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
    call    time_shape_open
.advance:
    dec     grain.d
    jns     .next_field
    mov     eax, 1
.done:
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
