; Reading a time. This parser defines what every time means:
;
;   [Sat,]  2026-01-31     [T]  23:59:59.25  [PM]  [Z | +01:00 | CET]
;           31/Jan/2026
;           Jan 31[, 2026]                                              [2026]
;           1/31/2026
;
; or a clock alone, or a number. The routines of this file share their registers, and
; each leaves the byte at the cursor in `next`, which is 0 at the end.

%include "include/macros.inc"
%include "1brc/value/problem.inc"
%include "1brc/value/number.inc"
%include "1brc/value/time.inc"

%define cursor rdi
%define limit  rsi
%define next   ecx
%define self   r8                       ; moment*
%define start  r9

%define FIELD(grain) dword [self + moment.fields + (grain) * 4]
%define END(grain)   dword [self + moment.ends + (grain) * 4]

MONTHS    equ 12
NAMES     equ MONTHS + 7
NAME_SIZE equ 10
SHORT_NAME equ 3

; From 1973 on, Unix time has so many digits. A shorter number is more likely something else.
UNIX_DIGITS equ 9
; Up to the year 5138 it counts seconds. Each three more digits make the unit finer.
UNIX_SECONDS_DIGITS equ 11
FIRST_SECOND equ -62_135_596_800        ; of the year 1

%macro names 1-*
    %rep %0
        %strlen %%size %1
        db      %1
        times NAME_SIZE - %%size db 0
        %rotate 1
    %endrep
%endmacro

section .rodata
time_names:
    names   "january", "february", "march", "april", "may", "june", "july", "august"
    names   "september", "october", "november", "december"
    names   "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"
month_days:
    db      31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31

; look: load `next`. Clobbers r11.
%macro look 0
    movzx   next, byte [cursor]
    cmp     cursor, limit
    sbb     r11d, r11d
    and     next, r11d
%endmacro

; keep GRAIN: store what time_digits has read as a field. Keeps the flags; clobbers r11.
%macro keep 1
    mov     FIELD(%1), eax
    mov     r11, start
    not     r11
    lea     r11d, [cursor + r11 + 1]
    mov     END(%1), r11d
%endmacro

; time_step: pass one byte.
;   keeps: all but the cursor, `next` and r11
proc time_step
    inc     cursor
    look
    ret
endproc

; time_blanks: pass any spaces.
;   keeps: all but the cursor, `next` and r11
proc time_blanks
.next_byte:
    cmp     next, ' '
    jne     .done
    call    time_step
    jmp     .next_byte
.done:
    ret
endproc

; time_step_digits: pass one byte, and go on as time_digits.
proc time_step_digits
    inc     cursor
    jmp     time_digits
endproc

; time_digits: read a run of digits.
;   out:   rax = their value, which may wrap around; edx = their count; the flags are those
;          of comparing the count less 1 with 2, so "below" means one digit or two
proc time_digits
    xor     eax, eax
    xor     edx, edx
    jmp     .check_end
.next_digit:
    lea     rax, [rax + rax * 4]
    lea     rax, [r11 + rax * 2]
    inc     cursor
    inc     edx
.check_end:
    cmp     cursor, limit
    jae     .at_end
    movzx   next, byte [cursor]
    lea     r11d, [rcx - '0']
    cmp     r11d, 9
    jbe     .next_digit
.counted:
    lea     r11d, [rdx - 1]
    cmp     r11d, 2
    ret

.at_end:
    xor     next, next
    jmp     .counted
endproc

; time_name: read the English name of a month or a day, or at least three letters of it.
;   out:   eax = 1 to 12 for a month, or up to NAMES for a day; 0 if nothing was passed
;   reads: 4 bytes at the cursor
proc time_name
    alias   name, rdx
    xor     eax, eax
    lea     rdx, [cursor + SHORT_NAME]
    cmp     rdx, limit
    ja      .done
    mov     r11d, [cursor]
    test    r11b, '@'                   ; which every letter has, and no digit
    jz      .done
    or      r11d, LOWER_CASE_BIT * 0x010101
    lea     name, [time_names - NAME_SIZE]
.next_name:
    add     name, NAME_SIZE
    inc     eax
    cmp     eax, NAMES
    ja      .none
    cmp     r11w, [name]
    jne     .next_name
    mov     ecx, [name]
    xor     ecx, r11d
    shl     ecx, 8
    jnz     .next_name
    add     cursor, SHORT_NAME - 1
.next_letter:
    call    time_step
    inc     name
    mov     r11d, next
    or      r11d, LOWER_CASE_BIT
    cmp     r11b, [name + SHORT_NAME - 1]
    je      .next_letter
.done:
    ret

.none:
    xor     eax, eax
    look
    ret
endproc

; time_mark: pass what stands between a month's name and a number.
;   out:   the zero flag, set if there was such a mark
proc time_mark
    cmp     next, '-'
    je      .pass
    cmp     next, '/'
    je      .pass
    cmp     next, '.'
    je      .pass
    cmp     next, ','
    je      .pass
    cmp     next, ' '
    jne     .done
.pass:
    call    time_step
    call    time_blanks
    cmp     eax, eax
.done:
    ret
endproc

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
    mov     byte [self + moment.kind], TIME_OF_DAY
    mov     FIELD(GRAIN_YEAR), 1970
    jmp     time_clock

.name:
    call    time_name
    test    eax, eax
    jz      time_number
    cmp     eax, MONTHS
    jbe     time_month_first
    call    time_mark
    je      .date
    jmp     time_refuse
endproc

; The routines from here on each go on with a part of time_parse, and return for it.

; time_refuse: give up.
proc time_refuse
    mov     eax, PROBLEM_NOT_A_TIME
    ret
endproc

; time_year_first: read 2026-01-31 or 2026-01.
;   in:    eax = the year, which was just read
proc time_year_first
    keep    GRAIN_YEAR
    call    time_step_digits
    jnb     .named_month
    keep    GRAIN_MONTH
.has_month:
    cmp     cursor, limit
    je      .whole_month
    mov     eax, END(GRAIN_YEAR)
    cmp     cl, [start + rax]
    jne     time_number
    call    time_step_digits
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
    call    time_step_digits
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

; time_after_date: go on to the clock, if there is one.
;   keeps: r10
proc time_after_date
    cmp     cursor, limit
    je      time_finish
    cmp     next, 'T'
    je      .pass
    cmp     next, ' '
    je      .pass
    cmp     next, ':'
    je      .pass
    cmp     next, ','
    je      .pass
    cmp     next, '_'
    je      .pass
    cmp     next, 't'
    jne     time_refuse
.pass:
    call    time_step
    call    time_blanks
    call    time_digits
    jnb     time_refuse
    cmp     next, ':'
    je      time_clock

    ; An hour alone follows only a date whose year is first, as in 2026-01-31T10.
    keep    GRAIN_HOUR
    mov     byte [self + moment.grain], GRAIN_HOUR
    mov     eax, END(GRAIN_YEAR)
    dec     eax
    cmp     eax, END(GRAIN_DAY)
    jae     time_refuse
    jmp     time_after_clock
endproc

; time_clock: read 23:59, and any seconds.
;   in:    eax = the hour, which was just read; the cursor is at a colon
proc time_clock
    keep    GRAIN_HOUR
    call    time_step_digits
    cmp     edx, 2
    jne     time_refuse
    keep    GRAIN_MINUTE
    mov     byte [self + moment.grain], GRAIN_MINUTE
    cmp     next, ':'
    jne     time_after_clock
    call    time_step_digits
    cmp     edx, 2
    jne     time_refuse
    keep    GRAIN_SECOND
    call    time_fraction
    jmp     time_after_clock
endproc

; time_fraction: read the fraction of a second, if one follows, and set the grain.
proc time_fraction
    mov     byte [self + moment.grain], GRAIN_SECOND
    cmp     next, '.'
    je      .has_mark
    cmp     next, ','
    je      .has_mark
    ret

.has_mark:
    push    limit
    lea     rax, [cursor + 1 + FRACTION_DIGITS]
    cmp     rax, limit
    cmovb   limit, rax
    call    time_step_digits
    pop     limit
    add     [self + moment.grain], dl
    mov     r11, cursor
    sub     r11, start
    mov     END(GRAIN_SECOND + 1), r11d
    lea     r11, [number_powers + FRACTION_DIGITS * 8]
    neg     rdx
    imul    rax, [r11 + rdx * 8]
    mov     [self + moment.nanoseconds], eax
    jmp     time_digits
endproc

; time_after_clock: read any AM or PM, any zone, and the year that `date` puts last.
proc time_after_clock
    cmp     cursor, limit
    je      time_finish
    call    time_blanks
    movzx   eax, word [cursor]
    or      eax, LOWER_CASE_BIT * 0x0101
    xor     edx, edx
    cmp     eax, "am"
    je      .half
    mov     edx, 12
    cmp     eax, "pm"
    jne     .zone
.half:
    mov     eax, FIELD(GRAIN_HOUR)
    cmp     eax, 12
    ja      time_refuse
    jb      .has_hour
    xor     eax, eax
.has_hour:
    add     eax, edx
    mov     FIELD(GRAIN_HOUR), eax
    mov     END(GRAIN_HOUR), 0
    inc     cursor
    call    time_step
    call    time_blanks

    ; 9:00-10:00 has no offset.
.zone:
    cmp     byte [self + moment.kind], TIME_OF_DAY
    je      time_finish
    mov     rax, cursor
    sub     rax, start
    mov     [self + moment.zone], eax
    call    time_zone
    mov     [self + moment.offset], eax
    cmp     byte [self + moment.kind], TIME_YEARLESS
    jne     time_finish
    call    time_blanks
    call    time_digits
    test    edx, edx
    jz      .yearless
    keep    GRAIN_YEAR
    mov     byte [self + moment.kind], TIME_DATED
    cmp     edx, 4
    je      time_finish
    jmp     time_refuse

.yearless:
    cmp     dword [self + moment.offset], OFFSET_NONE
    je      time_finish
    jmp     time_refuse
endproc

; time_zone_name: read Z, or three to five capitals.
;   out:   eax = the offset that they stand for, OFFSET_NAMED, or OFFSET_NONE if nothing was passed
proc time_zone_name
    mov     rdx, cursor
    dec     cursor
.next_capital:
    call    time_step
    lea     eax, [rcx - 'A']
    cmp     eax, 'Z' - 'A'
    jbe     .next_capital
    mov     r11, cursor
    sub     r11, rdx
    jz      .none
    xor     eax, eax
    cmp     r11, 3
    jb      .letter
    ja      .long
    mov     edx, [rdx]
    shl     edx, 8
    cmp     edx, "UTC" << 8
    je      .done
    cmp     edx, "GMT" << 8
    je      .done
.named:
    mov     eax, OFFSET_NAMED
.done:
    ret

.long:
    cmp     r11, 5
    jbe     .named
    jmp     .none
.letter:
    cmp     byte [rdx], 'Z'
    jne     .none
    cmp     r11, 1
    je      .done
.none:
    mov     cursor, rdx
    look
    mov     eax, OFFSET_NONE
    ret
endproc

; time_zone: read a zone's name, or +01:00, +0100 or +01, which a name may follow.
;   out:   eax = the offset, OFFSET_NAMED, or OFFSET_NONE if nothing was passed
proc time_zone
    cmp     next, '+'
    je      .signed
    cmp     next, '-'
    jne     time_zone_name
.signed:
    save    sign=cursor, minutes
    call    time_step_digits
    imul    minutes.d, eax, 60
    cmp     edx, 4
    je      .joined
    cmp     edx, 2
    jne     .none
    cmp     next, ':'
    jne     .has_minutes
    call    time_step_digits
    cmp     edx, 2
    jne     .none
.add_minutes:
    cmp     eax, 60
    jae     .none
    add     minutes.d, eax
.has_minutes:
    cmp     minutes.d, DAY / MINUTE
    jae     .none
    call    time_blanks
    call    time_zone_name
    imul    eax, minutes.d, MINUTE
    cmp     byte [sign], '-'
    jne     .done
    neg     eax
.done:
    restore
    ret

.joined:
    xor     edx, edx
    mov     r11d, 100
    div     r11d
    imul    minutes.d, eax, 60
    mov     eax, edx
    jmp     .add_minutes
.none:
    mov     cursor, sign
    look
    mov     eax, OFFSET_NONE
    jmp     .done
endproc

; time_finish: check the fields against the calendar, and count the seconds.
;   keeps: r10
proc time_finish
    cmp     cursor, limit
    jne     time_refuse
    mov     edi, FIELD(GRAIN_YEAR)
    mov     esi, FIELD(GRAIN_MONTH)
    mov     edx, FIELD(GRAIN_DAY)
    test    edi, edi
    jz      time_refuse
    lea     eax, [rsi - 1]
    cmp     eax, MONTHS
    jae     time_refuse
    lea     rcx, [month_days]
    movzx   ecx, byte [rcx + rax]
    lea     eax, [rdx - 1]
    cmp     eax, ecx
    jae     time_refuse
    cmp     esi, 2
    je      .february
.has_day:
    call    time_days
    imul    rax, DAY

    ; A leap second counts as the one before it, and 24:00 is the end of the day.
    mov     edx, FIELD(GRAIN_SECOND)
    cmp     edx, 60
    ja      time_refuse
    adc     edx, -1
    mov     ecx, FIELD(GRAIN_MINUTE)
    cmp     ecx, 60
    jae     time_refuse
    imul    ecx, MINUTE
    add     edx, ecx
    imul    ecx, FIELD(GRAIN_HOUR), HOUR
    add     edx, ecx
    add     rax, rdx
    mov     [self + moment.seconds], rax
    cmp     dword [self + moment.nanoseconds], 1
    sbb     edx, -1
    cmp     edx, DAY
    ja      time_refuse
    xor     eax, eax
    ret

    ; A year that 100 divides is a leap year if 16 does too.
.february:
    cmp     edx, 29
    jne     .has_day
    test    edi, 3
    jnz     time_refuse
    test    edi, 15
    jz      .has_day
    imul    eax, edi, 5243
    shr     eax, 19
    imul    eax, 100
    cmp     eax, edi
    jne     .has_day
    jmp     time_refuse
endproc

; time_number: start again, and read a number.
;   in:    r10d = a DATES
proc time_number
    alias   dates, r10
    save    whole, size, first, end=limit
    mov     byte [self + moment.is_number], 1
    mov     cursor, start
    look
    call    time_blanks
    mov     first, cursor
    cmp     next, '-'
    jne     .digits
    inc     cursor
.digits:
    call    time_digits
    mov     whole, rax
    mov     size.d, edx
    dec     edx
    cmp     edx, WHOLE_DIGITS
    jae     .no_time
    call    time_fraction
    cmp     cursor, limit
    jne     .no_time
    test    dates.d, DATES_UNIX
    jnz     .unix

    lea     rax, [first + size]
    cmp     rax, end
    jne     .no_date
    invoke  time_unpack, whole, size
    test    eax, eax
    jz      .done
.no_date:
    cmp     size.d, UNIX_DIGITS
    jae     .unix
    mov     eax, [self + moment.nanoseconds]
    or      rax, whole
    mov     eax, PROBLEM_SHORT_UNIX
    jnz     .done

    ; The unit is 10 to the power of -size.
.unix:
    xor     size.d, size.d
    lea     r11, [number_powers]
.finer:
    cmp     size.d, FRACTION_DIGITS
    je      .has_unit
    cmp     whole, [r11 + (size + UNIX_SECONDS_DIGITS) * 8]
    jb      .has_unit
    add     size.d, 3
    jmp     .finer
.has_unit:
    mov     eax, [self + moment.nanoseconds]
    xor     edx, edx
    div     dword [r11 + size * 8]
    mov     ecx, eax
    mov     rax, whole
    xor     edx, edx
    div     qword [r11 + size * 8]
    mov     edi, FRACTION_DIGITS
    sub     edi, size.d
    imul    edx, [r11 + rdi * 8]
    add     edx, ecx
    cmp     byte [first], '-'
    jne     .store
    neg     rax
    neg     edx
    jz      .store
    dec     rax
    add     edx, NANOSECONDS
.store:
    mov     [self + moment.seconds], rax
    mov     [self + moment.nanoseconds], edx
    mov     dword [self + moment.offset], 0
    add     size.b, [self + moment.grain]
    mov     ecx, GRAIN_SECOND + FRACTION_DIGITS
    cmp     size.d, ecx
    cmova   size.d, ecx
    mov     [self + moment.grain], size.b
    mov     rcx, FIRST_SECOND
    cmp     rax, rcx
    jl      .no_time
    xor     eax, eax
.done:
    restore
    ret

.no_time:
    mov     eax, PROBLEM_NOT_A_TIME
    jmp     .done
endproc

; time_unpack: read a whole number as 20260131, 202601312359 or 20260131235959, in the
; years 1900 to 2099. One of four digits is filled in as a year, but is not taken.
;   in:    rdi = the number, esi = its digits
;   out:   eax = 0 if it is such a time
proc time_unpack
    alias   grain, r10
    mov     eax, 1 << 4 | 1 << 8 | 1 << 12 | 1 << 14
    bt      eax, esi
    jnc     .done
    lea     grain.d, [rsi - 4]
    shr     grain.d, 1
    mov     rax, rdi
    mov     ecx, grain.d
    mov     r11d, 100
    jrcxz   .year
.next_field:
    xor     edx, edx
    div     r11
    mov     FIELD(rcx), edx
    loop    .next_field
    lea     edx, [rax - 1900]
    cmp     edx, 200
    jae     .other
.year:
    mov     FIELD(GRAIN_YEAR), eax
    mov     cursor, limit
    call    time_finish
    test    eax, eax
    jnz     .done
    mov     [self + moment.grain], grain.b
    cmp     grain.d, GRAIN_YEAR
    sete    al
.done:
    ret

.other:
    mov     eax, 1
    ret
endproc
