; The clock of a time, and what may follow it.

%include "include/macros.inc"
%include "1brc/value/time_scan.inc"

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
    call    time_pass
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
    call    time_pass_digits
    cmp     edx, 2
    jne     time_refuse
    keep    GRAIN_MINUTE
    mov     byte [self + moment.grain], GRAIN_MINUTE
    cmp     next, ':'
    jne     time_after_clock
    call    time_pass_digits
    cmp     edx, 2
    jne     time_refuse
    keep    GRAIN_SECOND
    call    time_fraction
    jmp     time_after_clock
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
    call    time_pass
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
