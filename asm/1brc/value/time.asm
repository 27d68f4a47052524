; Reading a time. This parser defines what every time means:
;
;   [Sat,]  2026-01-31     [T]  23:59:59.25  [PM]  [Z | +01:00 | CET]
;           31/Jan/2026
;           Jan 31[, 2026]                                              [2026]
;           1/31/2026
;
; or a clock alone, or a number. This file has the dates, and time_scan.inc leads to the rest.

%include "include/macros.inc"
%include "1brc/value/time_scan.inc"

; time_parse: read a time, with any spaces around it.
;   in:    rdi = start, rsi = end; edx = a DATES; rcx = moment*
;   out:   eax = 0, with the moment filled in, or one of these:
;          PROBLEM_NOT_A_TIME
;          PROBLEM_EITHER_ORDER, PROBLEM_OTHER_ORDER: moment.orders is set
;          PROBLEM_SHORT_UNIX: if it has four digits, the moment is that year, by GRAIN_YEAR
;   reads: 4 bytes past the end
proc time_parse
    alias   dates, r10
    mov     self, rcx
    mov     dates.d, edx
    mov     start, cursor
    pxor    xmm0, xmm0
    %assign at 0
    %rep moment_size / 16
        movdqu  [self + at], xmm0
        %assign at at + 16
    %endrep
    mov     dword [self + moment.offset], OFFSET_NONE
    mov     byte [self + moment.grain], GRAIN_DAY
    inc     FIELD(GRAIN_MONTH)
    inc     FIELD(GRAIN_DAY)
    inc     limit
.trim:
    dec     limit
    cmp     cursor, limit
    jae     time_refuse
    cmp     byte [limit - 1], ' '
    je      .trim
    look
    call    time_blanks

.date:
    call    time_digits
    jb      .short_start
    test    edx, edx
    jz      .name
    cmp     edx, 4
    jne     time_number
    cmp     next, '-'
    jb      time_number
    cmp     next, '/'                   ; the bytes - . / are neighbours
    ja      time_number
    jmp     time_year_first

.short_start:
    cmp     next, ':'
    jne     time_year_last
    cmp     FIELD(GRAIN_YEAR), 0
    jne     time_refuse
    mov     byte [self + moment.kind], TIME_OF_DAY
    mov     FIELD(GRAIN_YEAR), 1970
    jmp     time_clock

.name:
    call    time_name
    test    eax, eax
    jz      time_number
    cmp     eax, MONTHS
    jbe     time_month_first
    mov     FIELD(GRAIN_YEAR), eax      ; to show that a date must follow: Mon 9:30 is no time of day
    call    time_mark
    je      .date
    jmp     time_refuse
endproc

; time_year_first: read 2026-01-31 or 2026-01.
;   in:    eax = the year, which was just read
proc time_year_first
    keep    GRAIN_YEAR
    call    time_pass_digits
    jnb     .named_month
    keep    GRAIN_MONTH
.has_month:
    cmp     cursor, limit
    je      .whole_month
    mov     eax, END(GRAIN_YEAR)
    cmp     cl, [start + rax]
    jne     time_number
    call    time_pass_digits
    jnb     time_refuse
    keep    GRAIN_DAY
    jmp     time_after_date

.named_month:
    test    edx, edx
    jnz     time_number
    call    time_name
    mov     FIELD(GRAIN_MONTH), eax
    mov     edx, 2
    jmp     .has_month

    ; 2026.01 is a number.
.whole_month:
    mov     eax, END(GRAIN_YEAR)
    cmp     byte [start + rax], '.'
    je      time_number
    cmp     edx, 2
    jne     time_refuse
    mov     byte [self + moment.grain], GRAIN_MONTH
    jmp     time_finish
endproc

; time_year_last: read 31-Jan-2026, 31.01.2026 or 1/31/2026.
;   in:    eax = the first number, which was just read; r10d = a DATES
proc time_year_last
    alias   dates, r10
    keep    GRAIN_DAY
    call    time_mark
    jne     time_number
    call    time_name
    test    eax, eax
    jz      .numbered_month
    mov     FIELD(GRAIN_MONTH), eax
    call    time_mark
    jne     time_refuse
    call    time_digits
    keep    GRAIN_YEAR
    cmp     edx, 4
    je      time_after_date
    jmp     time_refuse

.numbered_month:
    call    time_digits
    jnb     time_number
    keep    GRAIN_MONTH
    mov     eax, END(GRAIN_DAY)
    cmp     cl, [start + rax]
    jne     time_number
    cmp     next, '-'
    jb      time_refuse
    call    time_pass_digits
    keep    GRAIN_YEAR
    cmp     edx, 4
    jne     time_refuse
    cmp     byte [cursor - 5], '.'
    je      time_after_date

    ; The date is read in an order that fits it. Only then is it clear that it is a date.
    xor     eax, eax
    cmp     FIELD(GRAIN_MONTH), MONTHS + 1
    adc     eax, 0
    cmp     FIELD(GRAIN_DAY), MONTHS
    ja      .has_orders
    or      eax, DATES_MDY
.has_orders:
    mov     [self + moment.orders], al
    and     dates.d, DATES_DMY | DATES_MDY
    test    eax, dates.d
    cmovnz  eax, dates.d
    cmp     eax, DATES_MDY
    jne     .ordered
    rol     qword [self + moment.fields + GRAIN_MONTH * 4], 32
    rol     qword [self + moment.ends + GRAIN_MONTH * 4], 32
.ordered:
    call    time_after_date
    test    eax, eax
    jnz     .done
    test    dates.d, dates.d
    jz      .unknown_order
    test    [self + moment.orders], dates.b
    jnz     .done
    mov     eax, PROBLEM_OTHER_ORDER
.done:
    ret

.unknown_order:
    cmp     byte [self + moment.orders], DATES_DMY | DATES_MDY
    jne     .done
    mov     edx, FIELD(GRAIN_DAY)
    cmp     edx, FIELD(GRAIN_MONTH)
    je      .done
    mov     eax, PROBLEM_EITHER_ORDER
    ret
endproc

; time_month_first: read Jan 31, 2026 or Jan 31 or Jan 2026.
;   in:    eax = the month, whose name was just read
proc time_month_first
    mov     FIELD(GRAIN_MONTH), eax
    call    time_mark
    jne     time_refuse
    call    time_digits
    jnb     .whole_month
    keep    GRAIN_DAY
    push    cursor
    call    time_mark
    call    time_digits
    cmp     edx, 4
    pop     rdx
    jne     .yearless
    keep    GRAIN_YEAR
    jmp     time_after_date

.yearless:
    mov     byte [self + moment.kind], TIME_YEARLESS
    mov     FIELD(GRAIN_YEAR), SOME_LEAP_YEAR
    mov     cursor, rdx
    look
    jmp     time_after_date

.whole_month:
    keep    GRAIN_YEAR
    mov     byte [self + moment.grain], GRAIN_MONTH
    cmp     edx, 4
    je      time_finish
    jmp     time_refuse
endproc
