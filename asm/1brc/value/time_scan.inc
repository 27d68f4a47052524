; What the files of the time parser share. Their routines have these registers in common, and
; each leaves the byte at the cursor in `next`, which is 0 at the end.

%ifndef TIME_SCAN_INC
%define TIME_SCAN_INC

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

; Passing a piece of the text.
extern time_pass, time_blanks, time_digits, time_pass_digits, time_name, time_mark
extern time_fraction, time_zone

; Each of these goes on with a part of time_parse, and returns for it.
extern time_after_date, time_clock, time_number, time_finish, time_refuse

%endif
