; A time as a value, which is its seconds since 1970, and as the period that its grain gives it.

%include "include/macros.inc"
%include "1brc/aggregate/shape.inc"
%include "1brc/value/number.inc"
%include "1brc/value/time.inc"

section .rodata
align 4, db 0
grain_seconds: dd DAY, HOUR, MINUTE, 1  ; from GRAIN_DAY on

; time_value: give a time's wide value.
;   in:    rdi = moment*
;   out:   rdx:rax = the value
;   keeps: all but rax, rcx and rdx
proc time_value
    mov     rax, WIDE_ONE
    imul    qword [rdi + moment.seconds]
    mov     ecx, [rdi + moment.nanoseconds]
    imul    rcx, WIDE_ONE / NANOSECONDS
    add     rax, rcx
    adc     rdx, 0
    ret
endproc

; time_advance: move a time that was just read to the start of the next period of its grain.
;   in:    rdi = moment*; only its .seconds and .nanoseconds change, and the latter may
;          become a whole second
proc time_advance
    alias   self, r8
    mov     self, rdi
    movzx   eax, byte [self + moment.grain]
    cmp     eax, GRAIN_SECOND
    ja      .fraction
    cmp     eax, GRAIN_DAY
    jb      .calendar
    lea     rcx, [grain_seconds]
    mov     eax, [rcx + (rax - GRAIN_DAY) * 4]
    add     [self + moment.seconds], rax
    ret

.fraction:
    neg     rax
    lea     rcx, [words_powers + (GRAIN_SECOND + FRACTION_DIGITS) * 8]
    mov     eax, [rcx + rax * 8]
    add     [self + moment.nanoseconds], eax
    ret

.calendar:
    mov     edi, [self + moment.fields + GRAIN_YEAR * 4]
    mov     esi, [self + moment.fields + GRAIN_MONTH * 4]
    cmp     eax, GRAIN_YEAR
    je      .next_year
    inc     esi
    cmp     esi, MONTHS
    jbe     .count
.next_year:
    inc     edi
    mov     esi, 1
.count:
    invoke  time_days, rdi, rsi, 1
    imul    rax, DAY
    mov     [self + moment.seconds], rax
    ret
endproc
