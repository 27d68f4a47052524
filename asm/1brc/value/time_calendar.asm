; From dates to days and back, and the ISO form of a time.
;
; The years here start in March, so that a leap day is the last of its year, and the
; months before any other have 153 days to each five.

%include "include/macros.inc"
%include "1brc/value/time.inc"

CYCLE_YEARS equ 400                     ; after which the calendar repeats
CYCLE_DAYS  equ 146_097
; From March of the year -400 to 1970. No count from there is negative.
EPOCH_DAYS  equ 719_468 + CYCLE_DAYS

section .rodata
time_marks: db 0, "--T::."              ; before each field, and before the fraction

; time_days: count the days from 1970-01-01 to a date.
;   in:    edi = year, up to 10000; esi = month, from 1 to 12; edx = day
;   out:   rax = the days
;   keeps: all but rax, rcx, rsi and rdi
proc time_days
    sub     esi, 3
    lea     eax, [rsi + 12]
    cmovb   esi, eax
    sbb     edi, -CYCLE_YEARS
    imul    eax, edi, 365 * 4 + 1
    shr     eax, 2
    imul    ecx, edi, 5243              ; 2^19 / 100
    shr     ecx, 19
    sub     eax, ecx
    shr     ecx, 2
    add     eax, ecx
    imul    esi, 979                    ; 2^5 * 153 / 5
    add     esi, 15
    shr     esi, 5
    add     eax, esi
    lea     eax, [rax + rdx - 1 - EPOCH_DAYS]
    cdqe
    ret
endproc

; divide DIVISOR: eax = eax / DIVISOR, and edx = the rest. Clobbers ecx.
%macro divide 1
    xor     edx, edx
    mov     ecx, %1
    div     ecx
%endmacro

; time_split: work out the fields of a moment from its seconds.
;   in:    rsi = moment*
;   keeps: all but rax, rcx, rdx and r11
proc time_split
    alias   year, r11
    mov     rax, EPOCH_DAYS * DAY
    add     rax, [rsi + moment.seconds]
    xor     edx, edx
    mov     ecx, DAY
    div     rcx
    mov     year.d, eax
    mov     eax, edx
    divide  MINUTE
    mov     [rsi + moment.fields + GRAIN_SECOND * 4], edx
    divide  HOUR / MINUTE
    mov     [rsi + moment.fields + GRAIN_MINUTE * 4], edx
    mov     [rsi + moment.fields + GRAIN_HOUR * 4], eax

    ; In quarters of a day, every century is as long as the others, and so is every year.
    lea     eax, [year * 4 + 3]
    divide  CYCLE_DAYS
    imul    year.d, eax, 100
    mov     eax, edx
    or      eax, 3
    divide  365 * 4 + 1
    lea     year.d, [year + rax - CYCLE_YEARS]
    shr     edx, 2
    lea     eax, [rdx * 5 + 2]
    divide  153
    add     eax, 3
    cmp     eax, 12
    jbe     .has_month
    sub     eax, 12
    inc     year.d
.has_month:
    mov     [rsi + moment.fields + GRAIN_YEAR * 4], year.d
    mov     [rsi + moment.fields + GRAIN_MONTH * 4], eax
    mov     eax, edx
    divide  5
    inc     eax
    mov     [rsi + moment.fields + GRAIN_DAY * 4], eax
    ret
endproc

; time_write_digits: write the last digits of a number.
;   in:    rdi = where; eax = the number; ecx = how many, above 0
;   out:   rdi = after them
;   keeps: all but rax, rcx, rdx, rdi and r11
proc time_write_digits
    lea     r11, [rdi + rcx]
.next_digit:
    mov     edx, 0xcccccccd             ; 2^35 / 10
    imul    rdx, rax
    shr     rdx, 35
    add     eax, '0'
    mov     [rdi + rcx - 1], al
    mov     eax, edx
    imul    edx, 10
    sub     [rdi + rcx - 1], dl
    dec     ecx
    jnz     .next_digit
    mov     rdi, r11
    ret
endproc

; time_write: write a time in the ISO form, from the first field that its kind has to its
; grain. An hour has its minutes.
;   in:    rdi = TIME_ROOM bytes; rsi = moment*, with .seconds, .nanoseconds, .kind and .grain;
;          its .fields change
;   out:   rax = the end of the text
proc time_write
    alias   field, r8
    alias   last,  r9
    call    time_split
    movzx   last.d, byte [rsi + moment.grain]
    cmp     last.d, GRAIN_HOUR
    jne     .has_last
    inc     last.d
.has_last:
    mov     field.d, GRAIN_MONTH
    cmp     byte [rsi + moment.kind], TIME_YEARLESS
    je      .two_digits
    ja      .of_day
    mov     field.d, GRAIN_YEAR
    cmp     dword [rsi + moment.fields + GRAIN_YEAR * 4], 10_000
    mov     ecx, 5
    sbb     ecx, 0
    jmp     .digits

.of_day:
    mov     field.d, GRAIN_HOUR
    cmp     qword [rsi + moment.seconds], DAY
    jne     .two_digits
    mov     dword [rsi + moment.fields + GRAIN_HOUR * 4], 24
.two_digits:
    mov     ecx, 2
.digits:
    mov     eax, [rsi + moment.fields + field * 4]
    call    time_write_digits
    inc     field.d
    cmp     field.d, last.d
    ja      .done
    lea     rax, [time_marks]
    mov     al, [rax + field]
    stosb
    cmp     field.d, GRAIN_SECOND
    jbe     .two_digits

    mov     eax, [rsi + moment.nanoseconds]
    mov     ecx, FRACTION_DIGITS
    call    time_write_digits
    lea     rdi, [rdi + last - GRAIN_SECOND - FRACTION_DIGITS]
.done:
    mov     rax, rdi
    ret
endproc
