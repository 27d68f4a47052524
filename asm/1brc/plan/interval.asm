; Every test on a number or a time asks whether a value lies in an interval. A bound is a period
; from its first value to its last; for a number the two are the same:
;
;          first         last
;   <  ───┘├────────────────┤└───  >
;                  =

%include "include/macros.inc"
%include "1brc/aggregate/shape.inc"
%include "1brc/plan/interval.inc"

FARTHEST equ 2 << INTERVAL_BEYOND_BITS  ; the upper half of an open end

; interval_floor: find the greatest narrow value that is not above a wide one.
;   in:    rdx:rax = the wide value
;   out:   rax = the narrow one; beyond all that rows can have, if it is
;   keeps: all but rax, rcx, rdx and r11
proc interval_floor
    mov     rcx, NARROW_REACH
    lea     r11, [rdx + rcx]
    add     rcx, rcx
    cmp     r11, rcx
    ja      .beyond
    mov     rcx, WIDEN_FACTOR
    idiv    rcx
    sar     rdx, 63                     ; the division rounds towards 0
    add     rax, rdx
    ret

.beyond:
    sar     rdx, 63
    mov     rax, 0x7fff_ffff_ffff_fffe
    xor     rax, rdx
    ret
endproc

; interval_make: fill in an interval.
;   in:    rdi = interval*; esi = the outcomes that are wanted; rdx, rcx = the addresses of the
;          bound's first and last wide values
proc interval_make
    alias   self,     rdi
    alias   outcomes, rsi
    alias   first,    r8
    alias   last,     r9
    mov     first, rdx
    mov     last, rcx

    ; The value just below the interval.
    mov     rdx, -FARTHEST
    xor     eax, eax
    test    outcomes.d, OUTCOME_LESS
    jnz     .has_below
    mov     rax, [last]
    mov     rdx, [last + 8]
    test    outcomes.d, OUTCOME_EQUAL
    jz      .has_below
    call    interval_before
.has_below:
    mov     [self + interval.least], rax
    mov     [self + interval.least + 8], rdx
    add     qword [self + interval.least], 1
    adc     qword [self + interval.least + 8], 0
    call    interval_floor
    inc     rax
    mov     [self + interval.narrow_least], rax

    mov     rdx, FARTHEST
    xor     eax, eax
    test    outcomes.d, OUTCOME_GREATER
    jnz     .has_greatest
    mov     rax, [last]
    mov     rdx, [last + 8]
    test    outcomes.d, OUTCOME_EQUAL
    jnz     .has_greatest
    call    interval_before
.has_greatest:
    mov     [self + interval.greatest], rax
    mov     [self + interval.greatest + 8], rdx
    call    interval_floor
    mov     [self + interval.narrow_greatest], rax
    ret
endproc

; interval_before: give the wide value before another.
;   in:    r8 = the address of that
;   out:   rdx:rax = the value
;   keeps: all else
proc interval_before
    mov     rax, [r8]
    mov     rdx, [r8 + 8]
    sub     rax, 1
    sbb     rdx, 0
    ret
endproc
