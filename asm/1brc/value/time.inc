; Times, in the forms of docs/times.md. The calendar is the Gregorian one, in every year.

%ifndef VALUE_TIME_INC
%define VALUE_TIME_INC

MONTHS      equ 12
MINUTE      equ 60
HOUR        equ 60 * MINUTE
DAY         equ 24 * HOUR
NANOSECONDS equ 1_000_000_000           ; in a second

; The kinds of time. One kind cannot be compared with another.
TIME_DATED    equ 0
TIME_YEARLESS equ 1                     ; it lies in SOME_LEAP_YEAR
TIME_OF_DAY   equ 2                     ; it lies on 1970-01-01
TIME_NONE     equ 3                     ; in place of a kind
SOME_LEAP_YEAR equ 1972

; A grain is the last field that was written. Each digit of a fraction is one more.
GRAIN_YEAR      equ 0
GRAIN_MONTH     equ 1
GRAIN_DAY       equ 2
GRAIN_HOUR      equ 3
GRAIN_MINUTE    equ 4
GRAIN_SECOND    equ 5
FRACTION_DIGITS equ 9                   ; further ones are dropped

; How 01/02/2026 is read. The last also takes every number for Unix time.
DATES_UNKNOWN equ 0
DATES_DMY     equ 1
DATES_MDY     equ 2
DATES_UNIX    equ 4
%define DATES_NAMES "dmy|mdy|unix"      ; of those bits

; Up to the year 5138, Unix time counts seconds. Each three more digits make the unit finer.
UNIX_SECONDS_DIGITS equ 11

; In place of an offset. Both are above any real one.
OFFSET_NAMED equ DAY                    ; a name such as CST, which does not tell it
OFFSET_NONE  equ DAY + 1

struc moment
    .seconds:     resq 1                ; since 1970, on the clock as it was written
    .nanoseconds: resd 1
    .offset:      resd 1                ; of that clock from UTC, in seconds
    .kind:        resb 1
    .grain:       resb 1
    .orders:      resb 1                ; of a date like 1/2/2026: the DATES bits that fit it
    .is_number:   resb 1
    .zone:        resd 1                ; where in the text the offset starts, if it is written
    ; For each grain up to the second, and then for the fraction: its value, unless the text
    ; is Unix time; and where its digits end, or 0 if they are not that value. The whole part of
    ; Unix time ends as the seconds do.
    .fields:      resd GRAIN_SECOND + 1
    .ends:        resd GRAIN_SECOND + 2
                  alignb 16
endstruc

TIME_ROOM equ 32                        ; for what time_write writes

extern time_parse       ; (start, end, a DATES, moment*) -> eax = a PROBLEM, or 0
extern time_parse_zone  ; (start, end) -> eax = the offset that a zone alone has, or none
extern time_days        ; (year, month, day) -> rax = days since 1970
extern time_split       ; (rsi = moment*): its .fields, from its .seconds
extern time_write_digits ; (where, eax = a number, ecx = how many of its last digits)
extern time_value       ; (moment*) -> rdx:rax = its seconds, as a wide value
extern time_advance     ; (moment*): on to the next period of its grain
extern time_write       ; (TIME_ROOM bytes, moment*) -> the end of its ISO form, without an offset

%endif
